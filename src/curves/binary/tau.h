/*
 * Scalars as polynomials in tau, the Frobenius map of a Koblitz curve: tau^2 = mu tau - 2.
 * Solinas, "Efficient arithmetic on Koblitz curves" (2000).
 *
 * Scalars are reduced modulo tau^m - 1, which vanishes on every point of the curve, and not modulo
 * its factor that vanishes on the subgroup only. Digits are odd integers, so one table of odd
 * multiples serves. A scalar is below 2^(m+1).
 */
#ifndef ECJET_CURVES_BINARY_TAU_H
#define ECJET_CURVES_BINARY_TAU_H

#include "curves/recode.h"

enum { ECJET_TAU_LIMBS = ECJET_MAX_LIMBS / 2 + 1 };

/* Signed numbers are in two's complement, and pairs are the coefficients of 1 and tau. */
typedef struct {
    int64_t mu;
    size_t degree;
    size_t limbs;      /* of a scalar */
    size_t half_limbs; /* of a reduced scalar's coefficient */
    uint64_t modulus[2][ECJET_TAU_LIMBS];
    /* 2^(64 limbs) / modulus, rounded, in limbs + half_limbs limbs */
    uint64_t reciprocal[2][ECJET_MAX_LIMBS + ECJET_TAU_LIMBS];
} ecjet_tau_ring;

/* The powers of tau from one regular digit to the next. */
enum { ECJET_TAU_SHIFT = 4 };

/* Odd, so that a sum splits into two halves with equally many additions. */
#define ECJET_TAU_DIGITS(degree) ((degree) / ECJET_TAU_SHIFT | 1)
#define ECJET_TAU_NAF_DIGITS(degree) ((degree) / 2 + 16)

/*
 * In constant time, writes D = ECJET_TAU_DIGITS odd digits d[i] and two more, an odd r0 and any r1,
 * with k = sum of d[i] tau^(4 i) + (r0 + r1 tau) tau^(4 D). All are below 16 in
 * magnitude, and the last two below 14. Oliveira, Aranha, Lopez and
 * Rodriguez-Henriquez, "Fast point multiplication algorithms for binary elliptic curves with and
 * without precomputation" (SAC 2014).
 */
void ecjet_tau_regular(int8_t *digits, const ecjet_tau_ring *ring, const ecjet_scalar *k);

/* As ecjet_wnaf_vartime with tau for 2, for widths 2 to 8: at most ECJET_TAU_NAF_DIGITS digits. */
size_t ecjet_tau_naf_vartime(ecjet_sparse_digit *digits, const ecjet_tau_ring *ring,
                             const ecjet_scalar *k, unsigned width);

#endif
