/* Residues modulo a number that is known only at run time, reduced and in Montgomery form. */
#ifndef ECJET_FIELDS_RESIDUE_H
#define ECJET_FIELDS_RESIDUE_H

#include "kernels/montgomery.h"

typedef struct {
    ecjet_modulus modulus;
    const ecjet_montgomery_kernels *kernels;
} ecjet_ring;

/* These take constant time, and r may be an operand. */

ECJET_INLINE void ecjet_ring_mul(const ecjet_ring *ring, uint64_t *r, const uint64_t *a,
                                 const uint64_t *b)
{
    ring->kernels->mul(r, a, b, &ring->modulus);
}

ECJET_INLINE void ecjet_ring_sqr(const ecjet_ring *ring, uint64_t *r, const uint64_t *a)
{
    ring->kernels->sqr(r, a, a, &ring->modulus);
}

ECJET_INLINE void ecjet_ring_add(const ecjet_ring *ring, uint64_t *r, const uint64_t *a,
                                 const uint64_t *b)
{
    ring->kernels->add(r, a, b, &ring->modulus);
}

ECJET_INLINE void ecjet_ring_sub(const ecjet_ring *ring, uint64_t *r, const uint64_t *a,
                                 const uint64_t *b)
{
    ring->kernels->sub(r, a, b, &ring->modulus);
}

ECJET_INLINE ecjet_mask ecjet_ring_is_zero(const ecjet_ring *ring, const uint64_t *a)
{
    return ecjet_limbs_is_zero(a, ring->modulus.limbs);
}

ECJET_INLINE ecjet_mask ecjet_ring_equal(const ecjet_ring *ring, const uint64_t *a,
                                         const uint64_t *b)
{
    return ecjet_limbs_equal(a, b, ring->modulus.limbs);
}

ECJET_INLINE void ecjet_ring_set_small(const ecjet_ring *ring, uint64_t *r, uint64_t value)
{
    const uint64_t plain[ECJET_MAX_LIMBS] = {value};

    ecjet_ring_mul(ring, r, plain, ring->modulus.r_squared);
}

#endif
