/*
 * The four-lane back end of one prime curve. A generated file includes the curve's constants
 * (CURVE_*) and its lanes' (LANE_*), defines KERNEL(name) for the scalar kernels, and then includes
 * this.
 */
#include "curves/prime/operations.inc"

#include "curves/prime/lanes/elements.inc"
#include "curves/prime/lanes/sums.inc"
#include "curves/prime/lanes/fixed_base.inc"
#if LANE_LADDER
#include "curves/prime/lanes/ladder.inc"
#endif
#include "curves/prime/lanes/verify.inc"

const ecjet_backend LANES(backend) = {
    .curve = &CURVE(curve),
    .name = "avx2",
    .features = BACKEND_FEATURES,
    .is_on_curve = is_on_curve,
    .encode = encode,
    .decode = decode,
    .to_affine = to_affine,
    .x_denominator = x_denominator,
    .add = add,
    .mul_base = mul_base_in_lanes,
#if LANE_LADDER
    .mul = mul_by_ladder,
    .check_vartime = check_by_ladder_vartime,
#else
    .mul = mul,
    .check_vartime = check_vartime,
#endif
    .decompress_vartime = DECOMPRESS_OR_NULL,
    .key_table_size = sizeof(comb_table),
    .build_key_table_vartime = build_key_table_vartime,
    .check_with_table_vartime = check_with_table_in_lanes_vartime,
};
