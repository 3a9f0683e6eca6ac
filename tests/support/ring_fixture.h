/* The fixture of the tests that run on each set of kernels for moduli known only at run time. */
#pragma once

#include "support/fixture.h"
#include "support/internals.h"

class RingTest : public FeatureTest
{
protected:
    static ecjet_ring ring_of(const Int &m)
    {
        const ecjet_modulus modulus = to_modulus(m);

        return {modulus, ecjet_montgomery_kernels_for(modulus.limbs)};
    }

    static bool is_prime(const Int &m) { return BN_check_prime(m.get(), nullptr, nullptr) == 1; }

    /* With limbs that provoke carries. Candidates meet one round of Fermat's test first. */
    Int some_prime(size_t bits)
    {
        const auto context = own(BN_CTX_new(), BN_CTX_free);

        for (;;) {
            const Int m = power_of_two(bits - 1) + 2 * inputs.below(power_of_two(bits - 2)) + 1;
            Int power;

            BN_mod_exp(power.get(), Int(3).get(), m.get(), m.get(), context.get());
            if (power == 3 && is_prime(m))
                return m;
        }
    }

    /* b is solved for. The order is made up, which a multiplication has to bear. */
    Parameters some_curve(const Int &p)
    {
        for (;;) {
            const Int choices[] = {0, p - 3, inputs.below(p), inputs.uniform(p)};
            const Int a = choices[inputs.index(4)], x = inputs.below(p),
                      y = 1 + inputs.uniform(p - 1);
            const Int b = (y * y - x * x * x - a * x) % p;

            if ((4 * a * a * a + 27 * b * b) % p != 0)
                return {false, p, a, b, {x, y}, p + 2, 1};
        }
    }

    /* Aborts if a multiplication falls back to stock code. */
    static Group strict_group(const Parameters &parameters)
    {
        Group result(patched(), parameters);

        test_forbid_stock_mul(result.get());
        return result;
    }
};

#define RUN_OVER_RING_KERNELS(Suite)                                                               \
    INSTANTIATE_TEST_SUITE_P(                                                                      \
        , Suite, testing::Values(ECJET_CPU_X86_64 | ECJET_CPU_MULX, ECJET_CPU_X86_64, 0U),         \
        [](const auto &info) { return scalar_kernels_for(info.param); })
