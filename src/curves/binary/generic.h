/* Binary curves without kernels of their own: any polynomial, a and b. */
#ifndef ECJET_CURVES_BINARY_GENERIC_H
#define ECJET_CURVES_BINARY_GENERIC_H

#include "curves/curve.h"
#include "kernels/polynomial.h"

/* The affine x is x / z, and z is zero at infinity. */
typedef struct {
    ecjet_element x, z;
} ecjet_x_only;

/*
 * (r, s) = (2r, r + s) in constant time, where s - r has the affine coordinate x. All elements
 * are reduced. The formulas are Lopez and Dahab's, as in ladder.inc. The caller wipes the stack.
 */
void ecjet_generic_ladder_step(ecjet_x_only *r, ecjet_x_only *s, const ecjet_element *x,
                               const ecjet_element *b, const ecjet_polynomial *p);

#endif
