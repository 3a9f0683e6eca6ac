#include "fields/moduli.h"

namespace
{

void check_division(const Int &a, const Int &b, const ecjet_modulus &m)
{
    const Limbs expected = (b == 0 ? b : divide(a, b, value_of(m))).limbs(m.limbs);

    for (const auto function : {ecjet_divide, ecjet_divide_vartime}) {
        for (size_t target = 0; target < 3; target++) {
            Limbs slots[] = {a.limbs(m.limbs), b.limbs(m.limbs), Limbs(m.limbs, 1)};

            function(slots[target].data(), slots[0].data(), slots[1].data(), &m);
            ASSERT_EQ(slots[target], expected) << a << " / " << b << " mod " << value_of(m);
        }
    }
}

using Division = FeatureTest;

INSTANTIATE_TEST_SUITE_P(, Division,
                         testing::Values(0U, unsigned{ECJET_CPU_X86_64},
                                         unsigned{ECJET_CPU_X86_64 | ECJET_CPU_AVX2}),
                         [](const auto &info) {
                             return info.param & ECJET_CPU_AVX2 ? "avx2"
                                    : info.param                ? "baseline"
                                                                : "portable";
                         });

TEST_P(Division, MatchesBignum)
{
    for (const Int &m : test_moduli()) {
        const ecjet_modulus modulus = to_modulus(m);
        const std::vector<Int> edges = edges_below(m);

        for (size_t i = 0; i < rounds(120) && !HasFailure(); i++) {
            const Int b = inputs.below(m), &edge = edges[i % edges.size()];

            check_division(inputs.below(m), b, modulus);
            check_division(inputs.below(m), edge, modulus);
            check_division(edge * b % m, b, modulus);
        }
    }
}

/* A power of two spends its first steps on halvings alone, which drives delta furthest. */
TEST_P(Division, InvertsEveryPowerOfTwo)
{
    for (const Int &m : test_moduli()) {
        const ecjet_modulus modulus = to_modulus(m);

        for (size_t bit = 0; bit < m.bits() && !HasFailure(); bit += under_slow_tool() ? 59 : 1)
            check_division(1, power_of_two(bit), modulus);
    }
}

/* Mostly with equal limbs on both sides, as the kernels need. */
TEST_P(Division, TwoAtOnceEqualEachAlone)
{
    std::vector<ecjet_modulus> any, with_limbs[ECJET_MAX_LIMBS + 1];

    for (const Int &m : test_moduli()) {
        any.push_back(to_modulus(m));
        with_limbs[any.back().limbs].push_back(any.back());
    }
    for (size_t i = 0; i < rounds(6000); i++) {
        const std::vector<ecjet_modulus> &moduli =
            i % 8 == 0 ? any : with_limbs[any[inputs.index(any.size())].limbs];
        ecjet_division divisions[2];
        Limbs slots[2][3], expected[2];

        for (size_t half = 0; half < 2; half++) {
            const ecjet_modulus &m = moduli[inputs.index(moduli.size())];
            const Int a = inputs.below(value_of(m)), b = inputs.below(value_of(m));
            Limbs *own = slots[half];

            own[0] = a.limbs(m.limbs);
            own[1] = own[2] = b.limbs(m.limbs);
            expected[half] = (b == 0 ? b : divide(a, b, value_of(m))).limbs(m.limbs);
            divisions[half] = {own[i % 3].data(), own[0].data(), own[1].data(), &m};
        }
        ecjet_divide_two(divisions);
        ASSERT_EQ(slots[0][i % 3], expected[0]) << "round " << i;
        ASSERT_EQ(slots[1][i % 3], expected[1]) << "round " << i;
    }
}

TEST_P(Division, IsRightForAllOfASmallField)
{
    const ecjet_modulus modulus = to_modulus(61);

    for (int a = 0; a < 61; a++)
        for (int b = 0; b < 61 && !HasFailure(); b++)
            check_division(a, b, modulus);
}

} // namespace
