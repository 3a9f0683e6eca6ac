/*
 * A back end with lanes, of an Edwards curve. A generated file includes the curve's constants
 * (CURVE_*) and the lanes' (LANE_*), and defines BACKEND_NAME, BACKEND_FEATURES, LANES(name) for
 * this back end's symbols and KERNEL(name) for those of the scalar one. Then it includes this.
 */
#include "curves/edwards/point.inc"

#include "curves/edwards/halving.inc"
#include "curves/edwards/lanes/elements.inc"
#include "curves/edwards/picks.inc"

#include "curves/edwards/lanes/ladder.inc"
#include "curves/edwards/lanes/roots.inc"
#include "curves/edwards/lanes/sums.inc"
#include "curves/edwards/lanes/verify.inc"

#ifdef ECJET_BATCHES
#include "kernels/edwards_batch_kernels.inc"

#include "curves/edwards/lanes/batch_ladder.inc"
#include "curves/edwards/lanes/batch_sums.inc"
#include "curves/edwards/lanes/batch_verify.inc"

static const ecjet_edwards_four_lanes four_lanes = {
    ladder_four, multiply_base_four, check_four_vartime, combine_four_with_tables_vartime};
#endif

const ecjet_edwards_backend LANES(backend) = {
    BORROWED_OPERATIONS,
    .ladder = ladder,
    .multiply_base = multiply_base,
    .decompress_vartime = decompress_vartime,
    .check_vartime = check_vartime,
    .combine_with_table_vartime = combine_with_table_vartime,
#ifdef ECJET_BATCHES
    .four = &four_lanes,
#endif
};
