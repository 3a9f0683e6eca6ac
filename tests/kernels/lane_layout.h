/* The limbs of one lane of an element, within the bounds that the generator gives by name. */
#pragma once

#include "support/inputs.h"

extern "C" {
#include "kernels/lane_set.h"
}

#include <map>
#include <string>
#include <vector>

class LaneLayout
{
public:
    using Vector = uint64_t[4];

    /* `limbs` and `width` are those of the LANE_ macros, and so are the others. */
    struct Shape {
        size_t limbs, width, vectors;
        const char *bounds;
    };

    explicit LaneLayout(Shape shape);
    explicit LaneLayout(const lane_set &set)
        : LaneLayout({set.limbs, set.width, set.vectors, set.bounds})
    {
    }

    /* The integer in the limbs. It is a failure if they are out of bounds. */
    Int read(const Vector *element, size_t lane, const std::string &bounds) const;
    /* All limbs least, all greatest, each at either end, or each anywhere. */
    void fill(Vector *element, size_t lane, const std::string &bounds, Inputs &inputs) const;

private:
    struct Range {
        Int low, high;
    };

    bool is_paired() const { return kernels.vectors < kernels.limbs; }
    /* Otherwise there is one range for all limbs, and one for the integer. */
    bool has_a_range_for_each_limb() const { return is_paired() || kernels.width == 51; }
    const Range &range(const std::string &bounds, size_t entry, size_t lane) const;
    std::vector<int64_t> limbs_within(const std::string &bounds, size_t lane, Inputs &inputs) const;

    Shape kernels;
    std::map<std::string, std::vector<Range>> ranges;
};
