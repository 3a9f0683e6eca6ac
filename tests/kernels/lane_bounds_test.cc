/*
 * The lane kernels on limbs at the bounds that the generator assumes, against the formulas in
 * BIGNUM. The formulas are polynomials, so the operands need not be points.
 */
#include "kernels/lane_fixture.h"
#include "kernels/lane_layout.h"

namespace
{

using Limits = const char *;
constexpr Limits TIGHT = "tight", LOOSE = "loose", CARRIED = "carried", SIGNED = "signed";
constexpr Limits LADDER_LEFT = "ladder_left", LADDER_RIGHT = "ladder_right";

using Four = std::array<Int, 4>;

class LaneBounds : public LaneKernelTest
{
protected:
    /* The plain residue in a lane, which must be within the limits. */
    Int read(LaneMemory &memory, size_t index, size_t lane, Limits limits = TIGHT) const
    {
        return layout.read(element(memory, index), lane, limits) * inverse_radix % p;
    }

    Int fill(LaneMemory &memory, size_t index, size_t lane, Limits limits = TIGHT)
    {
        layout.fill(element(memory, index), lane, limits, inputs);
        return read(memory, index, lane, limits);
    }

    /* The sum of two points given as x, y, zz and zzz, unless a mask picks one. */
    Four sum_of(const Four &a, const Four &b, uint64_t skip, uint64_t first) const
    {
        const Int u = a[0] * b[2], s = a[1] * b[3];
        const Int h = (b[0] * a[2] - u) % p, r = (b[1] * a[3] - s) % p;
        const Int x = (r * r - h * h * (h + u + u)) % p;

        if (skip || first)
            return skip ? a : b;
        return {x, (r * (u * h * h - x) - s * h * h * h) % p, a[2] * b[2] * h * h % p,
                a[3] * b[3] * h * h * h % p};
    }

    const LaneLayout layout{kernels};
    const Int inverse_radix = divide(1, power_of_two(kernels.width *kernels.limbs), p);
    const size_t count = rounds(is_tuned(&curve) && !is_rendered(backend) ? 500 : 60);
};

RUN_OVER(LaneBounds, settings_for(lane_sets));

TEST_P(LaneBounds, Products)
{
    for (size_t round = 0; round < count && !HasFailure(); round++) {
        LaneMemory in = {}, out = {};
        Four x[4];

        for (size_t i = 0; i < 16; i++)
            x[i / 4][i % 4] = fill(in, i / 4, i % 4);
        kernels.mul(element(out, 0), element(in, 0), element(in, 1));
        kernels.sqr(element(out, 1), element(in, 0));
        kernels.mul_sub(element(out, 2), element(in, 0), element(in, 1), element(in, 2),
                        element(in, 3));
        for (size_t i = 0; i < 4; i++) {
            EXPECT_EQ(read(out, 0, i), x[0][i] * x[1][i] % p);
            EXPECT_EQ(read(out, 1, i), x[0][i] * x[0][i] % p);
            EXPECT_EQ(read(out, 2, i), (x[0][i] * x[1][i] - x[2][i] * x[3][i]) % p);
        }
    }
}

TEST_P(LaneBounds, AnyElementLeavesFullyReduced)
{
    for (size_t round = 0; round < count && !HasFailure(); round++) {
        LaneMemory in = {}, out = {};
        Four x;

        for (size_t lane = 0; lane < 4; lane++)
            x[lane] = fill(in, 0, lane, LOOSE);
        kernels.to_words(&out, &in);
        for (size_t lane = 0; lane < 4; lane++)
            for (size_t i = 0; i < words; i++)
                EXPECT_EQ(out.word[i][lane], encoded(x[lane], curve).limbs(words)[i]);
    }
}

TEST_P(LaneBounds, AffineAdditions)
{
    const Limbs row(64 * 2 * words);
    Limbs scanned(2 * words);
    const std::vector<const uint64_t *> scans = {
        scanned.data(), row.data(), nullptr, scanned.data(), row.data(), nullptr,
        scanned.data(), row.data(), nullptr, scanned.data(), row.data(), nullptr};

    for (size_t round = 0; round < count && !HasFailure(); round++) {
        const bool starts = round % 3 == 0, scanning = round % 3 == 1;
        LaneMemory sums = {};
        LaneAddends addends;
        Limbs points[4];
        Four expected[4];

        for (size_t lane = 0; lane < 4; lane++) {
            const Int x = inputs.below(p), y = inputs.below(p);
            Four before, point = {decoded(x, curve), decoded(y, curve), 1, 1};

            points[lane] = (x + (y << 64 * words)).limbs(2 * words);
            addends.point[lane] = points[lane].data();
            addends.negate[lane] = some_mask();
            addends.skip[lane] = 0 - uint64_t{inputs.index(4) == 0};
            addends.first[lane] = 0 - uint64_t{inputs.index(4) == 0};
            if (addends.negate[lane])
                point[1] = -point[1] % p;
            for (size_t i = 0; i < 4; i++)
                before[i] = fill(sums, i, lane);
            if (scanning && addends.first[lane])
                point = {point[0] * before[2] % p, point[1] * before[3] % p, before[2], before[3]};
            expected[lane] =
                starts ? point
                       : sum_of(before, point, addends.skip[lane], scanning && addends.first[lane]);
        }
        if (scanning)
            kernels.add_and_scan(&sums, &addends, scans.data());
        else
            (starts ? kernels.start_sums : kernels.add_to_sums)(&sums, &addends);
        for (size_t i = 0; i < 16; i++)
            EXPECT_EQ(read(sums, i % 4, i / 4), expected[i / 4][i % 4]) << "round " << round;
    }
}

TEST_P(LaneBounds, AdditionAcrossTheLanes)
{
    for (size_t round = 0; round < count && !HasFailure(); round++) {
        const uint64_t masks[2] = {0 - uint64_t{round % 5 == 0}, 0 - uint64_t{round % 4 == 0}};
        LaneMemory points = {};
        Four a, b;

        for (size_t lane = 0; lane < 4; lane++) {
            a[lane] = fill(points, 0, lane);
            b[lane] = fill(points, 1, lane);
        }
        kernels.add_points(element(points, 0), element(points, 1), masks);
        const Four expected = sum_of(a, b, masks[0], masks[1]);
        for (size_t lane = 0; lane < 4; lane++)
            EXPECT_EQ(read(points, 0, lane), expected[lane]);
    }
}

TEST_P(LaneBounds, BatchDoubling)
{
    for (size_t round = 0; round < count && !HasFailure(); round++) {
        LaneMemory points = {};
        Four expected[4];

        for (size_t lane = 0; lane < 4; lane++) {
            const Int x = fill(points, 0, lane, CARRIED), y = fill(points, 1, lane);
            const Int z = fill(points, 2, lane), s = 4 * x * y * y % p;
            const Int m = (3 * x * x + parameters.a * z * z * z * z) % p, x2 = (m * m - s - s) % p;

            expected[lane] = {x2, (m * (s - x2) - 8 * y * y * y * y) % p, 2 * y * z % p};
        }
        kernels.double_points(&points, 1);
        for (size_t i = 0; i < 12; i++)
            EXPECT_EQ(read(points, i / 4, i % 4, i < 4 ? CARRIED : TIGHT), expected[i % 4][i / 4]);
    }
}

TEST_P(LaneBounds, BatchAddition)
{
    for (size_t round = 0; round < count && !HasFailure(); round++) {
        LaneMemory sums = {}, points = {};
        Four expected[4];

        for (size_t lane = 0; lane < 4; lane++) {
            const Int x = fill(sums, 0, lane, CARRIED), y = fill(sums, 1, lane);
            const Int z = fill(sums, 2, lane);
            const Four point = {fill(points, 0, lane), fill(points, 1, lane, SIGNED), 1, 1};

            expected[lane] = sum_of({x, y, z * z, z * z * z}, point, 0, 0);
            expected[lane][2] = z * (point[0] * z * z - x) % p;
        }
        kernels.add_affine(&sums, &points);
        for (size_t i = 0; i < 12; i++)
            EXPECT_EQ(read(sums, i / 4, i % 4, i < 4 ? CARRIED : TIGHT), expected[i % 4][i / 4]);
    }
}

TEST_P(LaneBounds, BatchCoZStep)
{
    for (size_t round = 0; round < count && !HasFailure(); round++) {
        LaneMemory pair = {}, ratio = {};
        std::array<Int, 6> expected[4];

        for (size_t lane = 0; lane < 4; lane++) {
            const Four term = {fill(pair, 0, lane), fill(pair, 1, lane), 1, 1};
            const Four step = {fill(pair, 2, lane), fill(pair, 3, lane), 1, 1};
            const Four sum = sum_of(step, term, 0, 0);
            const Int h = (term[0] - step[0]) % p, z = fill(pair, 4, lane) * h % p;

            expected[lane] = {sum[0], sum[1], step[0] * sum[2] % p, step[1] * sum[3] % p, z, h};
        }
        kernels.coz_step(&pair, &ratio);
        for (size_t i = 0; i < 24; i++)
            EXPECT_EQ(read(i < 20 ? pair : ratio, i / 4 % 5, i % 4), expected[i % 4][i / 4]);
    }
}

/* The kernel's products, in the paper's form. The state keeps g and w = +-v twice each. */
TEST_P(LaneBounds, LadderStep)
{
    if (kernels.ladder == nullptr)
        GTEST_SKIP() << "the curve has no ladder";
    for (size_t round = 0; round < count && !HasFailure(); round++) {
        const uint64_t swap = some_mask();
        LaneMemory state = {};
        Four first;

        for (size_t lane = 0; lane < 4; lane++) {
            const Int left = fill(state, 0, lane, LADDER_LEFT);
            first[lane] = left * fill(state, 1, lane, LADDER_RIGHT) % p;
        }
        const auto &[B, L, A, H] = first;
        const Int J = B - L, m = J + B - H, a = H * L % p, b = (B * J + A * H) % p, d = b - a;
        const Int u = (d - J * J) * H % p, v = (u + m * d) % p, g = d * d % p;
        const Int w = swap ? u : -v % p;
        const Four left = {swap ? a : b, u, swap ? b : a, w}, right = {g, v, g, w};

        kernels.ladder(&state, &swap, 1);
        for (size_t lane = 0; lane < 4; lane++) {
            EXPECT_EQ(read(state, 0, lane, LADDER_LEFT), left[lane]);
            EXPECT_EQ(read(state, 1, lane, LADDER_RIGHT), right[lane]);
        }
        EXPECT_EQ(read(state, 2, 1, LOOSE), -m % p);
    }
}

} // namespace
