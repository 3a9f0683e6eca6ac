/*
 * Constant-time arithmetic modulo an m of n limbs. Operands and results are below m unless
 * stated, and a result may be the same array as an operand.
 */
#ifndef ECJET_BASE_MODULAR_H
#define ECJET_BASE_MODULAR_H

#include "base/limbs.h"

/* r = a + (mask ? m : 0), unreduced; returns the carry. */
ECJET_INLINE uint64_t ecjet_modular_add_if(uint64_t *r, const uint64_t *a, ecjet_mask mask,
                                           const uint64_t *m, size_t n)
{
    uint64_t masked[ECJET_MAX_LIMBS];

    for (size_t i = 0; i < n; i++)
        masked[i] = m[i] & mask;
    return ecjet_limbs_add(r, a, masked, n);
}

/* Reduces a + carry 2^(64n), which must be below 2m. */
ECJET_INLINE void ecjet_modular_reduce_once(uint64_t *r, const uint64_t *a, uint64_t carry,
                                            const uint64_t *m, size_t n)
{
    uint64_t difference[ECJET_MAX_LIMBS];
    uint64_t borrow = ecjet_limbs_sub(difference, a, m, n);

    ecjet_limbs_select(r, ecjet_mask_from_bit(borrow & ~carry), a, difference, n);
}

ECJET_INLINE void ecjet_modular_add(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                    const uint64_t *m, size_t n)
{
    ecjet_modular_reduce_once(r, r, ecjet_limbs_add(r, a, b, n), m, n);
}

ECJET_INLINE void ecjet_modular_sub(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                    const uint64_t *m, size_t n)
{
    ecjet_modular_add_if(r, r, ecjet_mask_from_bit(ecjet_limbs_sub(r, a, b, n)), m, n);
}

/*
 * r = a b / 2^(64n) for an odd m, with neg_inverse = -1/m mod 2^64. One operand may be any n
 * limbs. Montgomery, "Modular multiplication without trial division" (1985).
 */
ECJET_INLINE void ecjet_modular_mul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                    const uint64_t *m, uint64_t neg_inverse, size_t n)
{
    uint64_t sum[2 * ECJET_MAX_LIMBS];
    uint64_t carry = 0;

    memset(sum, 0, n * sizeof *sum);
    for (size_t i = 0; i < n; i++) {
        ecjet_u128 top = (ecjet_u128)carry + ecjet_limbs_add_product(sum + i, a, b[i], n);
        top += ecjet_limbs_add_product(sum + i, m, sum[i] * neg_inverse, n);
        sum[i + n] = (uint64_t)top;
        carry = (uint64_t)(top >> 64);
    }
    ecjet_modular_reduce_once(r, sum + n, carry, m, n);
}

#endif
