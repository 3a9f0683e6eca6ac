/* Conversions that show no more of a value than its BIGNUM's length already does. */
#ifndef ECJET_METHOD_BIGNUM_H
#define ECJET_METHOD_BIGNUM_H

#include "method/internals.h"

/* Returns false if the number is negative or longer than `count` limbs. */
bool ecjet_limbs_from_bn(uint64_t *limbs, size_t count, const BIGNUM *number);
/* Reads the number without its sign. Returns false unless that fits r and is below 2^bits. */
bool ecjet_short_magnitude_from_bn(ecjet_scalar *r, size_t bits, const BIGNUM *number);
/* Returns false unless the number lies in [0, m - 1]. */
bool ecjet_reduced_from_bn(uint64_t *limbs, const ecjet_modulus *m, const BIGNUM *number);
bool ecjet_bn_equals_vartime(const BIGNUM *number, const uint64_t *limbs, size_t count);

/* Both setters fail only for want of memory. */
bool ecjet_bn_set(BIGNUM *number, const uint64_t *limbs, size_t count);
/* Keeps leading zero limbs. Use it only where stock's generic code gives a "fixed top" number. */
bool ecjet_bn_set_padded(BIGNUM *number, const uint64_t *limbs, size_t count);

/* Returns null for want of memory. */
BN_MONT_CTX *ecjet_new_montgomery_context(const ecjet_modulus *m);
/* `one` is the Montgomery form of 1. Returns false if the modulus is too long. */
bool ecjet_modulus_from_context(ecjet_modulus *m, const BN_MONT_CTX *context, const BIGNUM *one);

#endif
