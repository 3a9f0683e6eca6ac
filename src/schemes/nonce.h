/* Hedged ECDSA nonces, which stay unpredictable and distinct even if the random source fails. */
#ifndef ECJET_SCHEMES_NONCE_H
#define ECJET_SCHEMES_NONCE_H

#include "curves/curve.h"
#include "schemes/hash.h"

enum { ECJET_MAX_NONCE_SEED = 8 * (ECJET_MAX_LIMBS + 1) };

/* The random bytes that one nonce takes: at least 64 bits more than the order has. */
ECJET_INLINE size_t ecjet_nonce_seed_size(const ecjet_modulus *n)
{
    return 8 * (n->limbs + 1);
}

/*
 * Reduces SHA-512(block number, curve, key, digest, seed) modulo n, in constant time, taking enough
 * blocks that the bias is below 2^-128. The curve counts because two may have one order. It enters
 * as the low four bytes of its generator's encoded x, which leaves P-256 with one block to hash.
 */
void ecjet_hedged_nonce(ecjet_scalar *nonce, const ecjet_curve *curve, const ecjet_scalar *key,
                        const ecjet_scalar *digest, const uint8_t *seed, ecjet_sha512 *sha512);

#endif
