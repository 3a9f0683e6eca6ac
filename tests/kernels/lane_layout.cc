#include "kernels/lane_layout.h"

#include <gtest/gtest.h>

#include <sstream>

namespace
{

Int from_decimal(const std::string &text)
{
    Int magnitude;

    for (const char digit : text.substr(text[0] == '-'))
        magnitude = magnitude * 10 + (digit - '0');
    return text[0] == '-' ? -magnitude : magnitude;
}

int64_t small(const Int &a)
{
    return static_cast<int64_t>((a % power_of_two(64)).limbs(1)[0]);
}

Int pick(const Int &low, const Int &high, size_t style, Inputs &inputs)
{
    if (style == 3)
        return low + inputs.below(high - low + 1);
    return (style == 2 ? inputs.index(2) : style) == 0 ? low : high;
}

} // namespace

LaneLayout::LaneLayout(Shape shape) : kernels(shape)
{
    std::istringstream lines(shape.bounds);

    for (std::string line, name, low, high; getline(lines, line);) {
        std::istringstream words(line);

        for (words >> name; words >> low >> high;)
            ranges[name].push_back({from_decimal(low), from_decimal(high)});
    }
}

const LaneLayout::Range &LaneLayout::range(const std::string &bounds, size_t entry,
                                           size_t lane) const
{
    return ranges.at(bounds).at(entry * std::extent_v<Vector> + lane);
}

Int LaneLayout::read(const Vector *element, size_t lane, const std::string &bounds) const
{
    const auto expect_within = [&](const Int &a, size_t entry) {
        const auto &[low, high] = range(bounds, entry, lane);
        EXPECT_FALSE(a < low || high < a) << a << " breaks bound " << entry << " of " << bounds;
    };
    Int value;

    for (size_t i = kernels.limbs; i-- > 0;) {
        const int64_t limb = is_paired() ? static_cast<int32_t>(element[i / 2][lane] >> i % 2 * 32)
                                         : static_cast<int64_t>(element[i][lane]);

        expect_within(limb, has_a_range_for_each_limb() ? i : 0);
        value = value * power_of_two(kernels.width) + limb;
    }
    if (!has_a_range_for_each_limb())
        expect_within(value, 1);
    return value;
}

std::vector<int64_t> LaneLayout::limbs_within(const std::string &bounds, size_t lane,
                                              Inputs &inputs) const
{
    const size_t style = inputs.index(4);
    const Int base = power_of_two(kernels.width);
    const auto pick_in = [&](size_t entry) {
        return pick(range(bounds, entry, lane).low, range(bounds, entry, lane).high, style, inputs);
    };
    std::vector<int64_t> limbs;

    if (has_a_range_for_each_limb()) {
        for (size_t i = 0; i < kernels.limbs; i++)
            limbs.push_back(small(pick_in(i)));
        return limbs;
    }

    /* Each limb is the one nearest to a pick that has the right low bits. */
    Int rest = pick_in(1);
    for (size_t i = 0; i + 1 < kernels.limbs; i++) {
        const Int wanted = pick_in(0), above = wanted + (rest - wanted) % base;
        const Int limb = range(bounds, 0, lane).high < above ? above - base : above;

        limbs.push_back(small(limb));
        rest = rest - limb;
        rest = rest < 0 ? -(-rest >> kernels.width) : rest >> kernels.width;
    }
    limbs.push_back(small(rest));
    return limbs;
}

void LaneLayout::fill(Vector *element, size_t lane, const std::string &bounds, Inputs &inputs) const
{
    const std::vector<int64_t> limbs = limbs_within(bounds, lane, inputs);

    for (size_t i = 0; i < limbs.size(); i++) {
        const auto bits = static_cast<uint64_t>(limbs[i]);

        if (!is_paired())
            element[i][lane] = bits;
        else if (i % 2 == 0)
            element[i / 2][lane] = static_cast<uint32_t>(bits);
        else
            element[i / 2][lane] |= bits << 32;
    }
}
