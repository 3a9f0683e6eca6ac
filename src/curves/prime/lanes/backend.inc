/*
 * One back end with lanes, of one prime curve. A generated file includes the curve's constants
 * (CURVE_*) and the lanes' (LANE_*), and defines BACKEND_NAME, BACKEND_FEATURES, LANES(name) for
 * this back end's symbols and KERNEL(name) for those of the scalar one. Then it includes this.
 */
#include "curves/prime/comb.inc"
#include "kernels/lane_kernels.inc"

#include "curves/prime/lanes/scalar.inc"

#include "curves/prime/lanes/elements.inc"
#include "curves/prime/lanes/sums.inc"
#include "curves/prime/lanes/fixed_base.inc"
#if LANE_LADDER
#include "curves/prime/lanes/ladder.inc"
#endif
#include "curves/prime/lanes/verify.inc"
#include "curves/prime/lanes/multiples.inc"
#if LANE_KEY_TABLES
#include "curves/prime/lanes/key_table.inc"
#endif
#ifdef ECJET_BATCHES
#include "curves/prime/lanes/batch_rows.inc"

#include "curves/prime/lanes/batch.inc"
#include "curves/prime/lanes/batch_verify.inc"

extern const ecjet_batch_lanes LANES(wide_batch_lanes);
#endif

const ecjet_backend LANES(backend) = {
    .curve = &CURVE(curve),
    .name = BACKEND_NAME,
    .features = BACKEND_FEATURES,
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
    .key_table_size = sizeof(key_comb),
#if LANE_KEY_TABLES
    .build_key_table_vartime = build_key_table_in_lanes_vartime,
#else
    .build_key_table_vartime = build_key_table_vartime,
#endif
    .check_with_table_vartime = check_with_table_in_lanes_vartime,
#if defined(ECJET_BATCHES) && BACKEND_HAS_WIDE_LANES
    .batch_lanes = &LANES(wide_batch_lanes),
#elif defined(ECJET_BATCHES)
    .batch_lanes = &LANES(batch_lanes),
#endif
};
