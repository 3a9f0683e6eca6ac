/* The layouts of 2^255 - 19 in the lanes of each back end. */
#pragma once

#include "kernels/lane_layout.h"

#include "c25519_lanes_avx2.h"
constexpr LaneLayout::Shape AVX2_SHAPE = {LANE_LIMBS, LANE_WIDTH, LANE_VECTORS, LANE_BOUNDS};
#undef LANE_LIMBS
#undef LANE_WIDTH
#undef LANE_BOUNDS
#undef LANE_FEWEST_ROOTS
#include "c25519_lanes_ifma.h"
constexpr LaneLayout::Shape IFMA_SHAPE = {LANE_LIMBS, LANE_WIDTH, LANE_VECTORS, LANE_BOUNDS};
