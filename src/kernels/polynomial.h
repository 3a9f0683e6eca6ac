/*
 * Constant-time arithmetic modulo any trinomial or pentanomial over GF(2). It serves the curves
 * that have no kernels of their own, and is the portable rendering of those that have.
 */
#ifndef ECJET_KERNELS_POLYNOMIAL_H
#define ECJET_KERNELS_POLYNOMIAL_H

#include "base/limbs.h"

/* z^degree + z^tail[0] + ..., with falling exponents that end in 0. */
typedef struct {
    size_t degree, terms, tail[4];
    /*
     * Set by ecjet_polynomial_prepare, and needed only by the PCLMULQDQ products: the polynomial
     * and z^(2 degree) over it, both without their top term, the latter shifted to the top limb.
     */
    uint64_t low[ECJET_MAX_LIMBS], reciprocal[ECJET_MAX_LIMBS + 1];
} ecjet_polynomial;

void ecjet_polynomial_prepare(ecjet_polynomial *p);

ECJET_INLINE size_t ecjet_polynomial_limbs(const ecjet_polynomial *p)
{
    return (p->degree + 63) / 64;
}

/* Operands and results have a degree below p's, and r may be an operand. */
typedef struct {
    void (*mul)(uint64_t *r, const uint64_t *a, const uint64_t *b, const ecjet_polynomial *p);
    void (*sqr)(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p);
    /* Returns whether a has an inverse; p may be reducible. Zero gives zero. */
    ecjet_mask (*invert)(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p);
} ecjet_polynomial_kernels;

extern const ecjet_polynomial_kernels ecjet_polynomial_portable, ecjet_polynomial_pclmul;

/* The fastest kernels with the processor features in use. */
const ecjet_polynomial_kernels *ecjet_polynomial_kernels_in_use(void);

#endif
