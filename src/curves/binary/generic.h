/* Binary curves without kernels of their own: any polynomial, a and b. */
#ifndef ECJET_CURVES_BINARY_GENERIC_H
#define ECJET_CURVES_BINARY_GENERIC_H

#include "kernels/polynomial.h"

typedef struct {
    uint64_t limb[ECJET_POLYNOMIAL_LIMBS];
} ecjet_generic_element;

/* The affine x is x / z, and z is zero at infinity. */
typedef struct {
    ecjet_generic_element x, z;
} ecjet_x_only;

/*
 * (r, s) = (2r, r + s) in constant time, where s - r has the affine coordinate x. All elements
 * are reduced. The formulas are Lopez and Dahab's, as in ladder.inc. The caller wipes the stack.
 */
void ecjet_generic_ladder_step(ecjet_x_only *r, ecjet_x_only *s, const ecjet_generic_element *x,
                               const ecjet_generic_element *b, const ecjet_polynomial *p);

#endif
