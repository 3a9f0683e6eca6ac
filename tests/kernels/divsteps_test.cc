#include "support/fixture.h"

namespace
{

/* The definition, on whole integers, with delta doubled so that it is one too. */
std::vector<int64_t> plain_divsteps(int64_t zeta, ecjet_i128 f, ecjet_i128 g)
{
    int64_t twice_delta = -2 * zeta - 1, ff = 1, fg = 0, gf = 0, gg = 1;

    for (int step = 0; step < ECJET_DIVSTEPS; step++) {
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

TEST(Divsteps, AssemblyFollowsTheDefinition)
{
    check_against_definition(ecjet_divsteps_x86_64);
}

} // namespace
