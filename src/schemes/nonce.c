#include "schemes/nonce.h"

enum {
    HEAD = 1 + 4,
    BLOCK_LIMBS = 8,
    SPARE_LIMBS = 2,
    MAX_BLOCKS = (ECJET_MAX_LIMBS + SPARE_LIMBS + BLOCK_LIMBS - 1) / BLOCK_LIMBS,
    NONCE_STACK = ECJET_SHA512_STACK + 1024,
};

static ECJET_NOINLINE void derive(ecjet_scalar *nonce, const ecjet_curve *curve,
                                  const ecjet_scalar *key, const ecjet_scalar *digest,
                                  const uint8_t *seed, ecjet_sha512 *sha512)
{
    const ecjet_modulus *n = &curve->order;
    const size_t scalar_size = 8 * n->limbs, seed_size = ecjet_nonce_seed_size(n);
    uint8_t message[HEAD + 2 * sizeof(ecjet_scalar) + ECJET_MAX_NONCE_SEED], block[8 * BLOCK_LIMBS];
    uint64_t wide[MAX_BLOCKS * BLOCK_LIMBS];
    size_t filled = 0;

    ecjet_limbs_to_bytes(message + 1, HEAD - 1, curve->generator.x.limb);
    ecjet_limbs_to_bytes(message + HEAD, scalar_size, key->limb);
    ecjet_limbs_to_bytes(message + HEAD + scalar_size, scalar_size, digest->limb);
    memcpy(message + HEAD + 2 * scalar_size, seed, seed_size);
    for (message[0] = 0; filled < n->limbs + SPARE_LIMBS; message[0]++) {
        sha512(block, &(ecjet_piece){message, HEAD + 2 * scalar_size + seed_size}, 1);
        ecjet_limbs_from_bytes(wide + filled, BLOCK_LIMBS, block, sizeof block);
        filled += BLOCK_LIMBS;
    }
    ecjet_scalar_reduce(nonce, wide, filled, n);
}

void ecjet_hedged_nonce(ecjet_scalar *nonce, const ecjet_curve *curve, const ecjet_scalar *key,
                        const ecjet_scalar *digest, const uint8_t *seed, ecjet_sha512 *sha512)
{
    derive(nonce, curve, key, digest, seed, sha512);
    ecjet_wipe_stack(NONCE_STACK);
}
