/*
 * Any prime curve, with parameters that are known only at run time. Nothing here relies on the
 * number of points: every addition handles equal and opposite operands and infinity, and a point
 * of order 2 doubles to z = 0. Points are Jacobian in Montgomery form, as on the tuned curves.
 */
#ifndef ECJET_CURVES_PRIME_GENERIC_H
#define ECJET_CURVES_PRIME_GENERIC_H

#include "curves/curve.h"
#include "fields/residue.h"

typedef struct {
    ecjet_ring field;
    ecjet_element a, b; /* encoded like coordinates */
} ecjet_generic_curve;

/* Whether the field is prime and the curve is not singular, as the functions below need. */
bool ecjet_generic_is_elliptic_vartime(const ecjet_generic_curve *curve);

/* For a finite point with reduced coordinates, in constant time. */
ecjet_mask ecjet_generic_is_on_curve(const ecjet_generic_curve *curve, const ecjet_point *p);

/*
 * Multiplies a finite point of the curve by a scalar below 2^bits, in constant time. The result's z
 * is the encoding of 1, or zero. All limbs of the scalar count. `blind` is as in curve.h, not null.
 */
void ecjet_generic_mul(const ecjet_generic_curve *curve, ecjet_point *r, const ecjet_term *term,
                       size_t bits, const ecjet_element *blind);

/*
 * A sum of any number of public products. Column i sums the multiples that the scalars' digits at
 * bit i pick, so all terms share one run of doublings and none of them needs to be kept.
 */
typedef struct ecjet_generic_sum ecjet_generic_sum;

/* Returns the bytes that a sum takes if its scalars are below 2^bits. All zeros is an empty sum. */
size_t ecjet_generic_sum_size(const ecjet_generic_curve *curve, size_t bits);

/* Adds the product of a finite point to the sum, or subtracts it. All limbs of the scalar count. */
void ecjet_generic_add_product_vartime(const ecjet_generic_curve *curve, ecjet_generic_sum *sum,
                                       const ecjet_term *term, bool subtract);

/* Sets r to the sum. */
void ecjet_generic_total_vartime(const ecjet_generic_curve *curve, ecjet_point *r,
                                 const ecjet_generic_sum *sum);

#endif
