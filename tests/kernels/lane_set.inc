/* Defines the lane_set of the kernels LANES(name). Each curve needs a file of its own. */
#include "kernels/lane_kernels.inc"

#include "kernels/batch_kernels.inc"
#include "kernels/lane_set.h"

extern const ecjet_backend LANES(backend);

const lane_set LANES(set) = {
    .backend = &LANES(backend),
    .width = LANE_WIDTH,
    .limbs = LANE_LIMBS,
    .vectors = LANE_VECTORS,
    .bounds = LANE_BOUNDS,
    .comb_width = CURVE_COMB_WIDTH,
    .from_words = (lane_unary *)LANES(from_words),
    .to_words = (lane_unary *)LANES(to_words),
    .sqr = (lane_unary *)LANES(sqr),
    .mul = (lane_binary *)LANES(mul),
    .mul_sub = (lane_mul_sub *)LANES(mul_sub),
    .mul_and_scan = (lane_mul_and_scan *)LANES(mul_and_scan),
    .start_sums = (lane_unary *)LANES(start_sums),
    .add_to_sums = (lane_unary *)LANES(add_to_sums),
    .add_and_scan = (lane_binary *)LANES(add_and_scan),
    .add_points = (lane_binary *)LANES(add_points),
    .add_affine = (lane_unary *)LANES(add_affine),
    .double_points = (lane_doublings *)LANES(double_points),
    .coz_step = (lane_coz_step *)LANES(coz_step),
#if LANE_LADDER
    .ladder = (lane_steps *)LANES(ladder),
#endif
};
