#include "support/fixture.h"

extern "C" {
#include "kernels/divide_pair.h"
}

namespace
{

/* The definition, on whole integers, with delta doubled so that it is one too. */
std::vector<int64_t> plain_divsteps(int64_t zeta, ecjet_i128 f, ecjet_i128 g,
                                    int count = ECJET_DIVSTEPS)
{
    int64_t twice_delta = -2 * zeta - 1, ff = 1, fg = 0, gf = 0, gg = 1;

    for (int step = 0; step < count; step++) {
        if (twice_delta > 0 && g % 2 != 0) {
            twice_delta = -twice_delta;
            g = -std::exchange(f, g);
            gf = -std::exchange(ff, gf);
            gg = -std::exchange(fg, gg);
        }
        if (g % 2 != 0) {
            g += f;
            gf += ff;
            gg += fg;
        }
        twice_delta += 2;
        g /= 2;
        ff *= 2;
        fg *= 2;
    }
    return {-(twice_delta + 1) / 2, ff, fg, gf, gg};
}

void check_against_definition(ecjet_divsteps *divsteps)
{
    const uint64_t low_bits = (uint64_t{1} << ECJET_DIVSTEPS) - 1;
    Inputs inputs;

    for (size_t i = rounds(100000); i > 0; i--) {
        const size_t spread = i % 4 == 0 ? 1400 : i % 4 == 1 ? 65 : 3;
        const auto zeta = static_cast<int64_t>(inputs.index(2 * spread) - spread);
        const uint64_t f = inputs.limb() | 1, near_f = f + (inputs.limb() << inputs.index(64));
        const uint64_t g = i % 3 == 0 ? near_f : inputs.limb();
        ecjet_transition t;
        const int64_t next = divsteps(&t, zeta, f, g);

        ASSERT_EQ(std::vector<int64_t>({next, t.ff, t.fg, t.gf, t.gg}),
                  plain_divsteps(zeta, f & low_bits, g & low_bits))
            << "zeta " << zeta << ", f " << f << ", g " << g;
    }
}

TEST(Divsteps, PortableTwinFollowsTheDefinition)
{
    check_against_definition(ecjet_divsteps_portable);
}

#if ECJET_X86_64
TEST(Divsteps, AssemblyFollowsTheDefinition)
{
    check_against_definition(ecjet_divsteps_x86_64);
}

/* One half of an ecjet_division_pair, as integers. */
class PairHalf
{
public:
    PairHalf(ecjet_division_pair &pair, size_t digits, size_t half, const Int &m, Inputs &inputs)
        : pair(pair), digits(digits), half(half), m(m), f(m), g(inputs.below(m)), e(inputs.below(m))
    {
        write(&Digit::f_and_d, 0, f);
        write(&Digit::g_and_e, 0, g);
        write(&Digit::g_and_e, 1, e);
        write(&Digit::modulus, 1, m);
        pair.inverse[2 * half + 1] = inverse.limbs(1)[0];
        pair.f_row[half][2] = pair.g_row[half][3] = 1 << ECJET_PAIR_BITS;
        std::fill_n(pair.zeta[half], 4, 4 * -1 + 1);
    }

    /* Takes one turn by the definition, and compares it with the kernel's. */
    void check_turn()
    {
        const Int lifted_d = d < 0 ? d + m : d, lifted_e = e < 0 ? e + m : e;
        const auto divided = [&](const Int &x) {
            return (x - x * inverse % base * m) >> ECJET_PAIR_BITS;
        };
        const Int old_f = f;

        f = divided(steps[1] * old_f + steps[2] * g);
        g = divided(steps[3] * old_f + steps[4] * g);
        d = divided(steps[1] * lifted_d + steps[2] * lifted_e);
        e = divided(steps[3] * lifted_d + steps[4] * lifted_e);
        steps = plain_divsteps(steps[0], (f % base).limbs(1)[0], (g % base).limbs(1)[0],
                               ECJET_PAIR_BITS);

        EXPECT_EQ(std::vector<Int>({read(&Digit::f_and_d, 0), read(&Digit::g_and_e, 0),
                                    read(&Digit::f_and_d, 1), read(&Digit::g_and_e, 1)}),
                  std::vector<Int>({f, g, d, e}));
        EXPECT_EQ(
            std::vector<int64_t>({pair.zeta[half][0] >> 2, pair.f_row[half][2], pair.f_row[half][3],
                                  pair.g_row[half][2], pair.g_row[half][3]}),
            steps);
    }

private:
    using Digit = std::remove_extent_t<decltype(ecjet_division_pair::digit)>;
    using Member = int64_t (Digit::*)[4];

    int64_t &at(Member number, size_t side, size_t i) const
    {
        return (pair.digit[i].*number)[2 * half + side];
    }

    void write(Member number, size_t side, const Int &value) const
    {
        for (size_t i = 0; i < digits; i++)
            at(number, side, i) =
                static_cast<int64_t>(((value >> ECJET_PAIR_BITS * i) % base).limbs(1)[0]);
    }

    Int read(Member number, size_t side) const
    {
        Int value = static_cast<int32_t>(at(number, side, digits - 1));

        for (size_t i = digits - 1; i-- > 0;)
            value = value * base + at(number, side, i);
        return value;
    }

    ecjet_division_pair &pair;
    const size_t digits, half;
    const Int m, base = power_of_two(ECJET_PAIR_BITS), inverse = divide(1, m, base);
    Int f, g, d, e;
    std::vector<int64_t> steps = {-1, 1 << ECJET_PAIR_BITS, 0, 0, 1 << ECJET_PAIR_BITS};
};

/*
 * Right quotients show too little: other steps also reach them on nearly every input, but without
 * the proven bounds on their count and on d and e.
 */
TEST(Divsteps, PairsInLanesFollowTheDefinitionAtEveryTurn)
{
    constexpr std::pair<ecjet_pair_kernel *, size_t> KERNELS[] = {{ecjet_divide_pair7_avx2, 7},
                                                                  {ecjet_divide_pair9_avx2, 9},
                                                                  {ecjet_divide_pair13_avx2, 13},
                                                                  {ecjet_divide_pair18_avx2, 18}};
    const std::string obstacle = obstacle_to(ECJET_CPU_AVX2);
    Inputs inputs;

    if (!obstacle.empty())
        GTEST_SKIP() << obstacle;
    for (size_t round = rounds(200); round > 0 && !HasFailure(); round--) {
        const auto [kernel, digits] = KERNELS[round % std::size(KERNELS)];
        const Int limit = power_of_two(ECJET_PAIR_BITS * digits - 2);
        const auto some_modulus = [&] { return 2 * inputs.nonzero_below(limit) + 1; };
        ecjet_division_pair pair = {};
        PairHalf halves[] = {{pair, digits, 0, some_modulus(), inputs},
                             {pair, digits, 1, some_modulus(), inputs}};

        for (size_t turn = 0; turn < 5 * digits / 2; turn++) {
            kernel(&pair, 1);
            for (PairHalf &half : halves)
                half.check_turn();
        }
    }
}
#endif

} // namespace
