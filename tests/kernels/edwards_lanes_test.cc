/* The lane kernels of 2^255 - 19 against their formulas, with limbs at the bounds of their
 * contracts. */
#include "kernels/edwards_lane_shapes.h"
#include "support/edwards.h"

#include <array>

namespace
{

using Element = LaneLayout::Vector[LANE_VECTORS];
using Values = std::array<Int, 4>;
using Kernel = void(uintptr_t, uintptr_t, uintptr_t, uintptr_t);

} // namespace

// clang-format off
#define EACH_KERNEL(X, set) \
    X(set, from_words) X(set, to_words) X(set, mul) X(set, ladder) X(set, double_spread) \
    X(set, prepare) X(set, add_spread) X(set, square_often) X(set, scan_rows) X(set, start_sums) \
    X(set, add_to_sums) X(set, ladders) X(set, double_sums) X(set, make_multiple) \
    X(set, add_multiples)
// clang-format on
#define DECLARE(set, name) Kernel ecjet_c25519_##set##_##name;
#define LIST(set, name) {#set " " #name, ecjet_c25519_##set##_##name},
#define EACH(X) EACH_KERNEL(X, avx2) EACH_KERNEL(X, ifma) EACH_KERNEL(X, rendered)

extern "C" {
EACH(DECLARE)
}

namespace
{

std::vector<EdwardsSetting> lane_backends()
{
    std::vector<EdwardsSetting> settings;

    for (const EdwardsSetting &each : every_edwards_backend())
        if (each.backend->features & (ECJET_CPU_AVX2 | ECJET_CPU_RENDERED_IFMA))
            settings.push_back(each);
    return settings;
}

struct alignas(32) Addends {
    const void *entry[4];
    ecjet_mask negate[4];
};

class EdwardsLanes : public EdwardsTest
{
protected:
    template <class... Arguments> void run(const char *name, Arguments... arguments) const
    {
        static const std::map<std::string, Kernel *> kernels = {EACH(LIST)};
        const uintptr_t words[4] = {(uintptr_t)arguments...};

        kernels.at(backend.name + std::string(" ") + name)(words[0], words[1], words[2], words[3]);
    }

    Values read(const Element &element, const char *bounds) const
    {
        Values values;

        for (size_t lane = 0; lane < 4; lane++)
            values[lane] = layout.read(element, lane, bounds);
        return reduced(values);
    }

    Values fill(Element &element, const char *bounds)
    {
        for (size_t lane = 0; lane < 4; lane++)
            layout.fill(element, lane, bounds, inputs);
        return read(element, bounds);
    }

    Values reduced(Values values) const
    {
        for (Int &value : values)
            value = value % curve.p;
        return values;
    }

    /* Neighbouring elements hold a point in each lane. These give the points, lane by lane. */
    using Points = std::array<Values, 4>;

    Points read_points(const Element *elements, const char *bounds) const
    {
        Points points;

        for (size_t lane = 0; lane < 4; lane++)
            for (size_t i = 0; i < 4; i++)
                points[lane][i] = layout.read(elements[i], lane, bounds) % curve.p;
        return points;
    }

    Points fill_points(Element *elements, const char *bounds)
    {
        for (size_t i = 0; i < 4; i++)
            fill(elements[i], bounds);
        return read_points(elements, bounds);
    }

    /* x, y, t and z of twice the point with these. */
    Values doubled(const Values &v) const
    {
        const Int h = v[0] * v[0] + v[1] * v[1], g = v[0] * v[0] - v[1] * v[1];
        const Int f = g + 2 * v[3] * v[3], twice = -2 * v[0] * v[1];

        return reduced({twice * f, g * h, twice * h, g * f});
    }

    /* x, y, t and z of a sum, from the four products that start it. */
    Values finished(const Int &b, const Int &a, const Int &c, const Int &d) const
    {
        return reduced(
            {(b - a) * (d - c), (b + a) * (d + c), (b - a) * (b + a), (d - c) * (d + c)});
    }

    const LaneLayout layout{backend.name == std::string("avx2") ? AVX2_SHAPE : IFMA_SHAPE};
    const size_t turns = multiplications(400);
    const Int word_limit = power_of_two(256);
    alignas(32) Element e[40] = {};
};

RUN_OVER(EdwardsLanes, lane_backends());

TEST_P(EdwardsLanes, Converts)
{
    alignas(32) uint64_t words[4][4];

    for (size_t turn = 0; turn < turns; turn++) {
        const Values product = fill(e[0], "product");
        Values given;

        run("to_words", words, e[0]);
        for (size_t lane = 0; lane < 4; lane++) {
            const ecjet_folded next = to_folded(given[lane] = inputs.below(word_limit));

            ASSERT_EQ(value_of({{words[0][lane], words[1][lane], words[2][lane], words[3][lane]}}) %
                          curve.p,
                      product[lane]);
            for (size_t i = 0; i < 4; i++)
                words[i][lane] = next.limb[i];
        }
        run("from_words", e[0], words);
        ASSERT_EQ(read(e[0], "factor"), reduced(given));
    }
}

TEST_P(EdwardsLanes, Multiplies)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const Values a = fill(e[0], "either"), b = fill(e[1], "either");

        run("mul", e[2], e[0], e[1]);
        ASSERT_EQ(read(e[2], "product"),
                  reduced({a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}));
    }
}

TEST_P(EdwardsLanes, Squares)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const size_t count = 1 + turn % 2;
        Values v = fill(e[0], "product");

        run("square_often", e[0], count);
        for (size_t i = 0; i < count; i++)
            v = reduced({v[0] * v[0], v[1] * v[1], v[2] * v[2], v[3] * v[3]});
        ASSERT_EQ(read(e[0], "product"), v);
    }
}

TEST_P(EdwardsLanes, ScansEveryEntryOfEveryRow)
{
    constexpr size_t ENTRY = 96, ROW_ENTRIES = 16;
    const Bytes rows = inputs.bytes(4 * ROW_ENTRIES * ENTRY), neutral = inputs.bytes(ENTRY);
    Bytes found(4 * ENTRY);

    for (uint64_t first = 0; first <= ROW_ENTRIES; first++) {
        uint64_t indices[4];

        for (size_t row = 0; row < 4; row++)
            indices[row] = (first + 5 * row) % (ROW_ENTRIES + 1);
        run("scan_rows", found.data(), rows.data(), indices, neutral.data());
        for (size_t row = 0; row < 4; row++) {
            const uint8_t *expected = indices[row] == 0
                                          ? neutral.data()
                                          : &rows[(row * ROW_ENTRIES + indices[row] - 1) * ENTRY];

            ASSERT_EQ(memcmp(&found[row * ENTRY], expected, ENTRY), 0) << indices[row];
        }
    }
}

TEST_P(EdwardsLanes, Climbs)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const ecjet_mask swaps[] = {0 - (inputs.word() & 1), 0 - (inputs.word() & 1)};
        const size_t count = 1 + turn % 2;
        const Values k = fill(e[1], "factor");
        Values v = fill(e[0], "factor");

        run("ladder", e, swaps, count);
        for (size_t i = 0; i < count; i++) {
            const Int &a = v[swaps[i] & 2], &b = v[(swaps[i] & 2) + 1];
            const Int gap = a * a - b * b, sum = v[2] * v[1] + v[3] * v[0],
                      cross = v[2] * v[1] - v[3] * v[0];
            const Int x = a * a * b * b, z = gap * (a * a + k[0] * gap);

            v = reduced(
                {x + z, x - z, sum * sum + k[2] * cross * cross, sum * sum + k[3] * cross * cross});
        }
        ASSERT_EQ(read(e[0], "factor"), v);
    }
}

TEST_P(EdwardsLanes, Doubles)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const size_t count = 1 + turn % 2;
        Values v = fill(e[0], "product");

        run("double_spread", e[0], count);
        for (size_t i = 0; i < count; i++)
            v = doubled(v);
        ASSERT_EQ(read(e[0], "product"), v);
    }
}

TEST_P(EdwardsLanes, Prepares)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const Values p = fill(e[2], "product"), k = fill(e[3], "factor");
        const Values q =
            reduced({(p[1] + p[0]) * k[0], (p[1] - p[0]) * k[1], p[2] * k[2], p[3] * k[3]});

        run("prepare", e, e[2], e[3]);
        ASSERT_EQ(read(e[0], "factor"), q);
        ASSERT_EQ(read(e[1], "factor"), reduced({q[1], q[0], -q[2], q[3]}));
    }
}

TEST_P(EdwardsLanes, AddsSpreadPoints)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const Values p = fill(e[0], "product"), q = fill(e[1], "factor");

        run("add_spread", e[0], e[1]);
        ASSERT_EQ(read(e[0], "product"),
                  finished((p[1] + p[0]) * q[0], (p[1] - p[0]) * q[1], p[2] * q[2], p[3] * q[3]));
    }
}

TEST_P(EdwardsLanes, AddsEntries)
{
    ecjet_folded entries[4][3];
    Addends addends = {{entries[0], entries[1], entries[2], entries[3]}, {}};

    for (size_t turn = 0; turn < turns; turn++) {
        const bool starts = turn % 2 == 0;
        const Points before = fill_points(e, "product");

        for (size_t i = 0; i < 4; i++) {
            addends.negate[i] = 0 - (inputs.word() & 1);
            for (ecjet_folded &part : entries[i])
                part = to_folded(inputs.below(word_limit));
        }
        run(starts ? "start_sums" : "add_to_sums", e, &addends);
        const Points after = read_points(e, "product");
        for (size_t lane = 0; lane < 4; lane++) {
            const size_t negated = addends.negate[lane] & 1;
            const Int sum = value_of(entries[lane][negated]),
                      difference = value_of(entries[lane][1 - negated]);
            const Int &x = before[lane][0], &y = before[lane][1],
                      c = before[lane][2] * value_of(entries[lane][2]);

            ASSERT_EQ(after[lane], starts ? reduced({sum - difference, sum + difference,
                                                     sum * sum - difference * difference, 1})
                                          : finished((y + x) * sum, (y - x) * difference,
                                                     negated ? -c : c, before[lane][3]));
        }
    }
}

TEST_P(EdwardsLanes, ClimbsInEachLane)
{
    constexpr int64_t A24 = 121665;
    alignas(32) ecjet_mask swaps[2][4];

    for (size_t turn = 0; turn < turns; turn++) {
        const size_t count = 1 + turn % 2;
        const Values u = fill(e[4], "factor");
        Points points = fill_points(e, "product");

        for (size_t i = 0; i < 4 * count; i++) {
            Values &v = points[i % 4];
            const size_t chosen = (swaps[i / 4][i % 4] = 0 - (inputs.word() & 1)) & 2;
            const Int &x = v[chosen], &z = v[chosen + 1];
            const Int sum = 2 * (v[0] * v[2] - v[1] * v[3]),
                      cross = 2 * (v[0] * v[3] - v[1] * v[2]);

            v = reduced({(x * x - z * z) * (x * x - z * z),
                         4 * x * z * ((x + z) * (x + z) + 4 * A24 * x * z), sum * sum,
                         u[i % 4] * cross * cross});
        }
        run("ladders", e, swaps, count);
        ASSERT_EQ(read_points(e, "product"), points);
    }
}

TEST_P(EdwardsLanes, DoublesInEachLane)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const size_t count = 1 + turn % 2;
        Points points = fill_points(e, "product");

        for (size_t i = 0; i < 4 * count; i++)
            points[i % 4] = doubled(points[i % 4]);
        run("double_sums", e, e[4], count);
        read(e[4], "factor");
        read(e[5], "factor");
        run("mul", e[2], e[4], e[5]);
        ASSERT_EQ(read_points(e, "product"), points);
    }
}

TEST_P(EdwardsLanes, MakesMultiples)
{
    for (size_t turn = 0; turn < turns; turn++) {
        const Values twice_d = fill(e[8], "factor");
        Points points = fill_points(e + 4, "product");

        for (size_t lane = 0; lane < 4; lane++) {
            Values &p = points[lane];

            p = reduced({p[1] + p[0], p[1] - p[0], p[2] * twice_d[lane], 2 * p[3]});
        }
        run("make_multiple", e, e + 4, e[8]);
        ASSERT_EQ(read_points(e, "factor"), points);
    }
}

TEST_P(EdwardsLanes, AddsMultiples)
{
    struct alignas(32) {
        uint64_t index[4], negate[4];
    } digits = {};

    for (size_t turn = 0; turn < turns; turn++) {
        Points points = fill_points(e, "product");

        for (size_t entry = 0; entry < 9; entry++)
            if (turn == 0 || entry == turn % 9)
                fill_points(e + 4 + 4 * entry, "factor");
        for (size_t lane = 0; lane < 4; lane++) {
            const size_t index = digits.index[lane] = inputs.index(9);
            const Values q = read_points(e + 4 + 4 * index, "factor")[lane];
            const size_t negated = (digits.negate[lane] = 0 - (inputs.word() & 1)) & 1;
            Values &p = points[lane];

            p = finished((p[1] + p[0]) * q[negated], (p[1] - p[0]) * q[1 - negated],
                         p[2] * (negated ? -q[2] : q[2]), p[3] * q[3]);
        }
        run("add_multiples", e, e + 4, &digits);
        ASSERT_EQ(read_points(e, "product"), points);
    }
}

} // namespace
