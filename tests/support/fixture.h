/* The fixture of every test that runs over curves and back ends. */
#pragma once

#include "support/convert.h"
#include "support/inputs.h"
#include "support/settings.h"

#include <gtest/gtest.h>

/* Forces features while it lives. */
class ForcedFeatures
{
public:
    explicit ForcedFeatures(unsigned features) { ecjet_cpu_use(features); }
    ForcedFeatures(const ForcedFeatures &) = delete;
    ~ForcedFeatures() { ecjet_cpu_use(before); }

private:
    unsigned before = ecjet_cpu_features();
};

/* Forces the features in the parameter, or skips the test. */
class FeatureTest : public testing::TestWithParam<unsigned>
{
protected:
    void SetUp() override;

    Inputs inputs;

private:
    std::optional<ForcedFeatures> forced;
};

/* The member of a null-terminated list that is for this back end, or null. */
template <class Set> const Set *set_of(const ecjet_backend *backend, const Set *const *sets)
{
    while (*sets != nullptr && (*sets)->backend != backend)
        sets++;
    return *sets;
}

/*
 * Forces the setting's features and asserts that they choose its back end, or skips the test.
 * Afterwards, neither library may have an error queued.
 */
class CurveTest : public testing::TestWithParam<Setting>
{
protected:
    void SetUp() override;
    void TearDown() override;

    /* As rounds(), for scalar multiplications: fewer on big curves and slow back ends. */
    size_t multiplications(size_t usual) const;
    /* A finite point of the subgroup. Without a cofactor, its encoded x provokes carries. */
    Point some_point();
    /* The point in the core's form, with a z that provokes carries. */
    ecjet_point with_some_z(const Point &p);
    ecjet_scalar scalar(const Int &k) const { return to_scalar(k, curve.order); }
    ecjet_element some_blind();

    const ecjet_backend &backend = *GetParam().backend;
    const ecjet_curve &curve = *backend.curve;
    const Group &reference = reference_for(curve);
    const Parameters parameters = reference.parameters();
    const Int &n = parameters.order;
    const Point &generator = parameters.generator;
    Inputs inputs;

private:
    std::optional<ForcedFeatures> forced;
};

/* Runs the suite, a class derived from CurveTest or an alias of it, over a list of settings. */
#define RUN_OVER(Suite, settings)                                                                  \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(settings),                                 \
                             testing::PrintToStringParamName())

/* Runs the steps on each library. They must give the same text and queue the same errors. */
void expect_like_stock(const std::function<std::string(const Library &)> &steps);

/* For checks that change the process for good. */
void in_child_process(const std::function<void()> &checks);
