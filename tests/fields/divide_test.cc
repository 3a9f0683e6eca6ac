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

class Division : public testing::TestWithParam<unsigned>
{
protected:
    ForcedFeatures forced{GetParam()};
    Inputs inputs;
};

INSTANTIATE_TEST_SUITE_P(, Division, testing::Values(0U, unsigned{ECJET_CPU_X86_64}),
                         [](const auto &info) { return info.param ? "assembly" : "portable"; });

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

TEST_P(Division, IsRightForAllOfASmallField)
{
    const ecjet_modulus modulus = to_modulus(61);

    for (int a = 0; a < 61; a++)
        for (int b = 0; b < 61 && !HasFailure(); b++)
            check_division(a, b, modulus);
}

} // namespace
