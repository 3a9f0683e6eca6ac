/*
 * Unsigned integers as little-endian arrays of 64-bit limbs. Time depends on the limb count and
 * on bit positions alone. A result may be the same array as an operand.
 */
#ifndef ECJET_BASE_LIMBS_H
#define ECJET_BASE_LIMBS_H

#include "base/secret.h"

/* Room for the widest field or order that OpenSSL reads from a file: 661 bits and 662. */
enum { ECJET_MAX_LIMBS = 11 };

__extension__ typedef unsigned __int128 ecjet_u128;
__extension__ typedef __int128 ecjet_i128;

/* r = a + b; returns the carry. */
ECJET_INLINE uint64_t ecjet_limbs_add(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n)
{
    uint64_t carry = 0;

    for (size_t i = 0; i < n; i++) {
        ecjet_u128 sum = (ecjet_u128)a[i] + b[i] + carry;
        r[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    return carry;
}

/* r = a - b; returns the borrow. */
ECJET_INLINE uint64_t ecjet_limbs_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n)
{
    uint64_t borrow = 0;

    for (size_t i = 0; i < n; i++) {
        ecjet_u128 difference = (ecjet_u128)a[i] - b[i] - borrow;
        r[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 64) & 1;
    }
    return borrow;
}

/* r += a * factor; returns the limb that does not fit. */
ECJET_INLINE uint64_t ecjet_limbs_add_product(uint64_t *r, const uint64_t *a, uint64_t factor,
                                              size_t n)
{
    uint64_t carry = 0;

    for (size_t i = 0; i < n; i++) {
        ecjet_u128 sum = (ecjet_u128)a[i] * factor + r[i] + carry;
        r[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
    return carry;
}

ECJET_INLINE void ecjet_limbs_select(uint64_t *r, ecjet_mask mask, const uint64_t *if_set,
                                     const uint64_t *if_clear, size_t n)
{
    for (size_t i = 0; i < n; i++)
        r[i] = ecjet_select(mask, if_set[i], if_clear[i]);
}

ECJET_INLINE ecjet_mask ecjet_limbs_is_zero(const uint64_t *a, size_t n)
{
    uint64_t any = 0;

    for (size_t i = 0; i < n; i++)
        any |= a[i];
    return ecjet_mask_if_zero(any);
}

ECJET_INLINE ecjet_mask ecjet_limbs_equal(const uint64_t *a, const uint64_t *b, size_t n)
{
    uint64_t any = 0;

    for (size_t i = 0; i < n; i++)
        any |= a[i] ^ b[i];
    return ecjet_mask_if_zero(any);
}

ECJET_INLINE ecjet_mask ecjet_limbs_less(const uint64_t *a, const uint64_t *b, size_t n)
{
    uint64_t borrow = 0;

    for (size_t i = 0; i < n; i++)
        borrow = (uint64_t)(((ecjet_u128)a[i] - b[i] - borrow) >> 64) & 1;
    return ecjet_mask_from_bit(borrow);
}

/* The `count` < 64 bits from `position` up. Bits past the last limb read as zero. */
ECJET_INLINE uint64_t ecjet_limbs_bits(const uint64_t *a, size_t n, size_t position, unsigned count)
{
    size_t index = position / 64;
    unsigned shift = position % 64;
    uint64_t bits = index < n ? a[index] >> shift : 0;

    if (shift + count > 64 && index + 1 < n)
        bits |= a[index + 1] << (64 - shift);
    return bits & (((uint64_t)1 << count) - 1);
}

/* r = a >> shift, for 0 < shift < 64. */
ECJET_INLINE void ecjet_limbs_shift_right(uint64_t *r, const uint64_t *a, unsigned shift, size_t n)
{
    for (size_t i = 0; i < n; i++)
        r[i] = a[i] >> shift | (i + 1 < n ? a[i + 1] << (64 - shift) : 0);
}

/* Reads `size` <= 8n big-endian bytes. */
void ecjet_limbs_from_bytes(uint64_t *r, size_t n, const uint8_t *bytes, size_t size);

/* Writes the low `size` bytes, big-endian. */
void ecjet_limbs_to_bytes(uint8_t *bytes, size_t size, const uint64_t *a);

/* These read and write the 8n bytes of n limbs, lowest first. */
void ecjet_limbs_from_little_endian(uint64_t *r, size_t n, const uint8_t *bytes);
void ecjet_limbs_to_little_endian(uint8_t *bytes, const uint64_t *a, size_t n);

#endif
