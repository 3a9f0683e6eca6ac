/* The fixture of the tests that lay out the lane kernels' operands themselves. */
#pragma once

#include "kernels/prime_fixture.h"

#include <array>

/* Room for five elements of any curve, end to end as in lane_coz_pair. */
struct LaneMemory {
    alignas(32) uint64_t word[5 * 11][4];
};

/* As lane_addends. */
struct LaneAddends {
    alignas(32) const uint64_t *point[4];
    uint64_t negate[4], skip[4], first[4];
};

class LaneKernelTest : public CurveTest
{
protected:
    /* The start of element number `index`. */
    uint64_t (*element(LaneMemory &memory, size_t index) const)[4]
    {
        return &memory.word[index * kernels.vectors];
    }

    uint64_t some_mask() { return 0 - (inputs.word() & 1); }

    const lane_set &kernels = *set_of(&backend, lane_sets);
    const size_t words = curve.field.limbs;
    const Int &p = parameters.field;
};
