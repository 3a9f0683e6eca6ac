/* The fixture of the tests that run on each set of generic binary kernels. */
#pragma once

#include "support/fixture.h"
#include "support/polynomials.h"

/* Forces the features in the parameter and asserts that they choose the set, or skips the test. */
class PolynomialTest : public FeatureTest
{
protected:
    void SetUp() override
    {
        FeatureTest::SetUp();
        if (IsSkipped())
            return;
        kernels = ecjet_polynomial_kernels_in_use();
        ASSERT_EQ(kernels == &ecjet_polynomial_portable, GetParam() == 0);
    }

    const ecjet_polynomial_kernels *kernels = nullptr;
};

#define RUN_OVER_POLYNOMIAL_KERNELS(Suite)                                                         \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(unsigned{ECJET_CPU_PCLMUL}, 0U),             \
                             [](const auto &info) { return info.param ? "pclmul" : "portable"; })
