/*
 * The four-lane back end of one prime curve, and the scalar one whose code it shares. A generated
 * file prepares for the latter, includes the lanes' constants (LANE_*), and then includes this.
 */
#include "curves/prime/backend.inc"

#include "curves/prime/lanes/elements.inc"
#include "curves/prime/lanes/sums.inc"
#include "curves/prime/lanes/fixed_base.inc"
#if LANE_LADDER
#include "curves/prime/lanes/ladder.inc"
#endif
#include "curves/prime/lanes/verify.inc"
#ifdef ECJET_BATCHES
#include "curves/prime/lanes/batch.inc"
#endif

const ecjet_backend LANES(backend) = {
    .curve = &CURVE(curve),
    .name = "avx2",
    .features = LANE_FEATURES,
    .is_on_curve = is_on_curve,
    .encode = encode,
    .decode = decode,
    .to_affine = to_affine,
    .x_denominator = x_denominator,
    .add = add,
    .multiply_base = multiply_base_in_lanes,
#if LANE_LADDER
    .multiply = multiply_by_ladder,
#else
    .multiply = multiply,
#endif
    .summation = {sum_size, add_product, NULL, total_of_sum},
#if LANE_LADDER || CURVE_A == 0
    .check_vartime = check_in_lanes_vartime,
#else
    .check_vartime = check_vartime,
#endif
    .decompress_vartime = decompress_vartime,
    .key_table_size = sizeof(comb_table),
    .build_key_table_vartime = build_key_table_vartime,
    .check_with_table_vartime = check_with_table_in_lanes_vartime,
#ifdef ECJET_BATCHES
    .four = &four_lanes,
#endif
};
