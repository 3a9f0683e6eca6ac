/* Defines the prime_set of the curve CURVE(name) and the kernels KERNEL(name). */
#include "kernels/prime_kernels.inc"
#include "kernels/prime_set.h"

extern const ecjet_backend KERNEL(backend);
extern const uint64_t CURVE(comb)[], CURVE(odd_multiples)[];

const prime_set KERNEL(set) = {
    .backend = &KERNEL(backend),
    .comb_width = CURVE_COMB_WIDTH,
    .key_comb_width = CURVE_KEY_COMB_WIDTH,
    .comb = CURVE(comb),
#if CURVE_A != 0
    .odd_multiples = CURVE(odd_multiples),
#endif
    .mul = KERNEL(mul),
    .add = KERNEL(add),
    .sub = KERNEL(sub),
    .sqr = KERNEL(sqr),
    .half = KERNEL(half),
    .jacobian_double = KERNEL(jacobian_double),
    .jacobian_add = KERNEL(jacobian_add),
    .jacobian_add_complete = KERNEL(jacobian_add_complete),
    .xyzz_add = KERNEL(xyzz_add),
    .xyzz_add_or_skip = KERNEL(xyzz_add_or_skip),
    .coz_step = KERNEL(coz_step),
};
