#include "schemes/nonce.h"

enum {
    BLOCK_LIMBS = 8,
    SPARE_LIMBS = 2,
    MAX_BLOCKS = (ECJET_MAX_LIMBS + SPARE_LIMBS + BLOCK_LIMBS - 1) / BLOCK_LIMBS,
    /* Covers derive, the reduction, and a SHA-512 that aligns its frame to 2 KiB, as OpenSSL's. */
    NONCE_STACK = 5120,
};

static ECJET_NOINLINE void derive(ecjet_scalar *nonce, const ecjet_modulus *n,
                                  const ecjet_scalar *key, const ecjet_scalar *digest,
                                  const uint8_t *seed, ecjet_sha512 *sha512)
{
    const size_t scalar_size = 8 * n->limbs, seed_size = ecjet_nonce_seed_size(n);
    uint8_t message[1 + 2 * sizeof(ecjet_scalar) + ECJET_MAX_NONCE_SEED], block[8 * BLOCK_LIMBS];
    uint64_t wide[MAX_BLOCKS * BLOCK_LIMBS];
    size_t filled = 0;

    ecjet_limbs_to_bytes(message + 1, scalar_size, key->limb);
    ecjet_limbs_to_bytes(message + 1 + scalar_size, scalar_size, digest->limb);
    memcpy(message + 1 + 2 * scalar_size, seed, seed_size);
    for (message[0] = 0; filled < n->limbs + SPARE_LIMBS; message[0]++) {
        sha512(block, message, 1 + 2 * scalar_size + seed_size);
        ecjet_limbs_from_bytes(wide + filled, BLOCK_LIMBS, block, sizeof block);
        filled += BLOCK_LIMBS;
    }
    ecjet_scalar_reduce(nonce, wide, filled, n);
}

void ecjet_hedged_nonce(ecjet_scalar *nonce, const ecjet_modulus *n, const ecjet_scalar *key,
                        const ecjet_scalar *digest, const uint8_t *seed, ecjet_sha512 *sha512)
{
    derive(nonce, n, key, digest, seed, sha512);
    ecjet_wipe_stack(NONCE_STACK);
}
