/* The kernels for moduli that are known only at run time. They need not be prime. */
#include "support/ring_fixture.h"

namespace
{

class Montgomery : public RingTest
{
protected:
    /* Tries each aliasing, and looks for writes to the operands or past the result. */
    static bool gives(ecjet_montgomery_kernel *kernel, const ecjet_modulus &m, const Int &a,
                      const Int &b, const Int &expected)
    {
        for (size_t target = 0; target < 3; target++) {
            std::vector<Limbs> slots = {a.limbs(m.limbs), b.limbs(m.limbs), Limbs(m.limbs)};

            for (Limbs &slot : slots)
                slot.push_back(0x5a5a5a5a5a5a5a5a);
            std::vector<Limbs> after = slots;
            std::copy_n(expected.limbs(m.limbs).begin(), m.limbs, after[target].begin());
            kernel(slots[target].data(), slots[0].data(), slots[a == b ? 0 : 1].data(), &m);
            if (slots != after)
                return false;
        }
        return true;
    }

    void check_modulus(const Int &m)
    {
        const auto [modulus, kernels] = ring_of(m);
        const Int radix = power_of_two(64 * modulus.limbs), inverse_radix = divide(1, radix, m);
        const std::vector<Int> edges = edges_below(m);
        const auto some_value = [&] {
            return inputs.index(3) == 0 ? edges[inputs.index(edges.size())] : inputs.below(m);
        };

        SCOPED_TRACE(text(m));
        for (size_t i = 0; i < rounds(60); i++) {
            const Int a = some_value(), target = some_value(), wide = inputs.below(radix);
            const Int b = i % 3 == 0 ? (target - a) % m : target;

            ASSERT_TRUE(gives(kernels->mul, modulus, a, b, a * b * inverse_radix % m)) << a << b;
            ASSERT_TRUE(gives(kernels->sqr, modulus, a, a, a * a * inverse_radix % m)) << a;
            ASSERT_TRUE(gives(kernels->add, modulus, a, b, (a + b) % m)) << a << " + " << b;
            ASSERT_TRUE(gives(kernels->sub, modulus, a, b, (a - b) % m)) << a << " - " << b;
            ASSERT_TRUE(gives(kernels->mul, modulus, wide, b, wide * b * inverse_radix % m))
                << wide << " * " << b;
        }
    }
};

RUN_OVER_RING_KERNELS(Montgomery);

TEST_P(Montgomery, EverySizeWithFullAndNearlyEmptyTopLimbs)
{
    for (size_t limbs = 1; limbs <= ECJET_MAX_LIMBS && !HasFailure(); limbs++) {
        const Int radix = power_of_two(64 * limbs), least = (radix >> 64) * 4;

        for (const Int &m : {radix - 1, (radix >> 1) + 1, least + 1})
            check_modulus(m);
        for (size_t i = 0; i < rounds(5); i++)
            check_modulus(least + 2 * inputs.below((radix - least) >> 1) + 1);
    }
}

TEST_P(Montgomery, FeaturesChooseTheKernels)
{
    const ecjet_montgomery_kernels *chosen = ecjet_montgomery_kernels_for(4);

    for (const unsigned fewer : {0U, unsigned{ECJET_CPU_X86_64}}) {
        const ForcedFeatures forced(GetParam() & fewer);

        EXPECT_EQ(ecjet_montgomery_kernels_for(4)->mul == chosen->mul, (GetParam() & ~fewer) == 0);
    }
}

} // namespace
