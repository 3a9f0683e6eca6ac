/*
 * One back end of one prime curve. A generated file includes the curve's constants (CURVE_*),
 * defines KERNEL(name), BACKEND_NAME and BACKEND_FEATURES, and then includes this.
 */
#include "curves/prime/operations.inc"

#include "curves/prime/fixed_base.inc"

const ecjet_backend KERNEL(backend) = {
    .curve = &CURVE(curve),
    .name = BACKEND_NAME,
    .features = BACKEND_FEATURES,
    .is_on_curve = is_on_curve,
    .encode = encode,
    .decode = decode,
    .to_affine = to_affine,
    .x_denominator = x_denominator,
    .add = add,
    .multiply_base = multiply_base,
    .multiply = multiply,
#ifndef ECJET_SMALL
    .summation = {sum_size, add_product, NULL, total_of_sum},
#endif
    .check_vartime = check_vartime,
    .decompress_vartime = decompress_vartime,
    .key_table_size = sizeof(key_comb),
    .build_key_table_vartime = build_key_table_vartime,
    .check_with_table_vartime = check_with_table_vartime,
};
