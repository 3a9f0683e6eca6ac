/* X25519 (RFC 7748), in constant time. Any 32 bytes are a private key, and any are a public one. */
#ifndef ECJET_SCHEMES_X25519_H
#define ECJET_SCHEMES_X25519_H

#include "curves/edwards.h"

enum { ECJET_25519_SIZE = 32 };

/* Clears and sets the bits of a private key that count as fixed. */
ECJET_INLINE void ecjet_25519_clamp(uint8_t key[ECJET_25519_SIZE])
{
    key[0] &= 0xf8;
    key[ECJET_25519_SIZE - 1] = (key[ECJET_25519_SIZE - 1] & 0x7f) | 0x40;
}

void ecjet_x25519_public_key(uint8_t public_key[ECJET_25519_SIZE],
                             const ecjet_edwards_backend *backend,
                             const uint8_t private_key[ECJET_25519_SIZE]);

/* A peer of small order gives a secret of zeros, which is a failure. */
typedef struct {
    uint8_t *secret;
    const uint8_t *private_key, *peer;
    bool has_failed;
} ecjet_x25519_exchange;

/* Does 1 to ECJET_EDWARDS_SHARERS exchanges, with stack in proportion to their count. */
void ecjet_x25519_agree(const ecjet_edwards_backend *backend, ecjet_x25519_exchange *exchanges,
                        size_t count);

#endif
