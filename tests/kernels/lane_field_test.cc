/*
 * The four-lane field kernels. Their unreduced results are fed back in, and read through to_words.
 * The generator proves the bounds of the limbs, and lane_bounds_test.cc calls the point kernels.
 */
#include "kernels/lane_fixture.h"

namespace
{

using Values = std::array<Int, 4>;

class LaneField : public LaneKernelTest
{
protected:
    LaneMemory load(const Values &values) const
    {
        LaneMemory words = {}, result;

        for (size_t lane = 0; lane < 4; lane++) {
            const Limbs each = values[lane].limbs(limbs);
            for (size_t i = 0; i < limbs; i++)
                words.word[i][lane] = each[i];
        }
        kernels.from_words(&result, &words);
        return result;
    }

    Values store(const LaneMemory &lanes) const
    {
        LaneMemory words;

        kernels.to_words(&words, &lanes);
        return in_each_lane([&](size_t lane) {
            Limbs each(limbs);
            for (size_t i = 0; i < limbs; i++)
                each[i] = words.word[i][lane];
            return Int::from_limbs(each.data(), limbs);
        });
    }

    static Values in_each_lane(const std::function<Int(size_t)> &value)
    {
        return {value(0), value(1), value(2), value(3)};
    }

    Values some_values()
    {
        return in_each_lane([&](size_t) {
            return inputs.index(4) == 0 ? edges[inputs.index(edges.size())] : inputs.below(p);
        });
    }

    Values product(const Values &a, const Values &b) const
    {
        return in_each_lane([&](size_t i) { return a[i] * b[i] * inverse_radix % p; });
    }

    const size_t limbs = curve.field.limbs,
                 count = rounds(is_tuned(&curve) && !is_rendered(backend) ? 3000 : 300);
    const Int inverse_radix = decoded(1, curve);
    const std::vector<Int> edges = edges_below(p);
};

RUN_OVER(LaneField, settings_for(lane_sets));

TEST_P(LaneField, ConvertsAndMultipliesTowardsEdgeValues)
{
    for (size_t round = 0; round < count; round++) {
        const Values a = some_values(), target = some_values();
        const Values b = in_each_lane([&](size_t i) {
            return i % 2 == round % 2 || a[i] == 0 ? target[i]
                                                   : divide(target[i], a[i] * inverse_radix, p);
        });
        LaneMemory slots[3] = {load(a), load(b)};
        LaneMemory &r = slots[round % 3];

        ASSERT_EQ(store(slots[0]), a);
        kernels.mul(&r, &slots[0], &slots[1]);
        ASSERT_EQ(store(r), product(a, b));
    }
}

/* Operands and results are drawn from a few slots, so every aliasing occurs. */
TEST_P(LaneField, TakesItsOwnResultsWithAnyAliasing)
{
    std::array<Values, 4> values;
    LaneMemory slots[4];

    for (size_t round = 0; round < count; round++) {
        for (size_t i = 0; i < 4 && round % 6 == 0; i++)
            slots[i] = load(values[i] = some_values());
        const size_t r = inputs.index(4), a = inputs.index(4), b = inputs.index(4),
                     c = inputs.index(4), d = inputs.index(4);
        const Values ab = product(values[a], values[b]), cd = product(values[c], values[d]);

        if (round % 3 == 0) {
            kernels.sqr(&slots[r], &slots[a]);
            values[r] = product(values[a], values[a]);
        } else if (round % 3 == 1) {
            kernels.mul(&slots[r], &slots[a], &slots[b]);
            values[r] = ab;
        } else {
            kernels.mul_sub(&slots[r], &slots[a], &slots[b], &slots[c], &slots[d]);
            values[r] = in_each_lane([&](size_t i) { return (ab[i] - cd[i]) % p; });
        }
        ASSERT_EQ(store(slots[r]), values[r]) << "round " << round;
    }
}

TEST_P(LaneField, ScansARowWhileItMultiplies)
{
    const size_t entries = size_t{1} << (kernels.comb_width - 1), size = 2 * limbs;
    Limbs row(entries * size);

    std::generate(row.begin(), row.end(), [&] { return inputs.word(); });
    for (uint64_t index = 0; index <= entries; index++) {
        const Values a = some_values(), b = some_values();
        LaneMemory r = load(a), other = load(b);
        Limbs out(size + 1, 7), expected = out;
        const struct {
            uint64_t *out, *row, index;
        } scan = {out.data(), row.data(), index};

        for (size_t i = 0; i < size; i++)
            expected[i] = index == 0 ? 0 : row[(index - 1) * size + i];
        kernels.mul_and_scan(&r, &r, &other, &scan);
        ASSERT_EQ(out, expected) << index;
        ASSERT_EQ(store(r), product(a, b));
    }
}

} // namespace
