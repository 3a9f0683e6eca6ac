/*
 * A back end with lanes, of an Edwards curve. A generated file includes the curve's constants
 * (CURVE_*) and the lanes' (LANE_*), and defines BACKEND_NAME, BACKEND_FEATURES, LANES(name) for
 * this back end's symbols and KERNEL(name) for those of the scalar one. Then it includes this.
 */
#include "curves/edwards/point.inc"
#include "kernels/edwards_lane_kernels.inc"

#include "curves/edwards/halving.inc"
#include "curves/edwards/lanes/elements.inc"
#include "curves/edwards/picks.inc"

#include "curves/edwards/lanes/ladder.inc"
#include "curves/edwards/lanes/roots.inc"
#include "curves/edwards/lanes/sums.inc"
#include "curves/edwards/lanes/verify.inc"

#ifdef ECJET_BATCHES
#include "curves/edwards/lanes/batch_rows.inc"

#include "curves/edwards/lanes/batch.inc"

extern const ecjet_edwards_lanes LANES(wide_batch_lanes);
#endif

const ecjet_edwards_backend LANES(backend) = {
    BORROWED_OPERATIONS,
    .ladder = ladder,
    .multiply_base = multiply_base,
    .decompress_vartime = decompress_vartime,
    .check_vartime = check_vartime,
    .combine_with_table_vartime = combine_with_table_vartime,
#if defined(ECJET_BATCHES) && BACKEND_HAS_WIDE_LANES
    .batch_lanes = &LANES(wide_batch_lanes),
#elif defined(ECJET_BATCHES)
    .batch_lanes = &LANES(batch_lanes),
#endif
};
