#include "schemes/deterministic.h"

/* The generator of RFC 6979, section 3.2. */
typedef struct {
    const ecjet_hmac *hmac;
    uint8_t k[ECJET_MAX_HMAC_SIZE];
    /* V, then a separator, the key and the digest. Each HMAC reads a prefix of this. */
    uint8_t message[ECJET_MAX_HMAC_SIZE + 1 + 2 * sizeof(ecjet_scalar)];
    uint8_t stream[sizeof(ecjet_scalar) + ECJET_MAX_HMAC_SIZE];
    ecjet_scalar nonce;
    ecjet_blinding blinding;
} nonce_generator;

/* V = HMAC(K, V). The result passes through `out`. */
static bool step(nonce_generator *g, uint8_t *out)
{
    if (!g->hmac->compute(g->hmac->context, out, g->k, g->message, g->hmac->size))
        return false;
    memcpy(g->message, out, g->hmac->size);
    return true;
}

/* K = HMAC(K, V || separator || the first `seed_size` bytes of the key and digest), then a step. */
static bool stir(nonce_generator *g, uint8_t separator, size_t seed_size)
{
    g->message[g->hmac->size] = separator;
    return g->hmac->compute(g->hmac->context, g->k, g->k, g->message,
                            g->hmac->size + 1 + seed_size) &&
           step(g, g->stream);
}

static bool start(nonce_generator *g, const ecjet_curve *curve, const ecjet_scalar *key,
                  const ecjet_scalar *digest)
{
    const size_t order_size = ecjet_order_size(curve);
    uint8_t *seed = g->message + g->hmac->size + 1;

    memset(g->message, 1, g->hmac->size);
    ecjet_limbs_to_bytes(seed, order_size, key->limb);
    ecjet_limbs_to_bytes(seed + order_size, order_size, digest->limb);
    return stir(g, 0, 2 * order_size) && stir(g, 1, 2 * order_size);
}

/* Makes the next candidate, which has as many bits as the order. */
static bool advance(nonce_generator *g, const ecjet_curve *curve)
{
    const size_t size = ecjet_order_size(curve), excess = 8 * size - curve->order.bits;

    for (size_t filled = 0; filled < size; filled += g->hmac->size)
        if (!step(g, g->stream + filled))
            return false;
    ecjet_limbs_from_bytes(g->nonce.limb, ECJET_MAX_LIMBS, g->stream, size);
    if (excess > 0)
        ecjet_limbs_shift_right(g->nonce.limb, g->nonce.limb, (unsigned)excess, curve->order.limbs);
    return true;
}

bool ecjet_sign_deterministic(ecjet_signature *signature, const ecjet_signer *signer,
                              const ecjet_scalar *key, const ecjet_scalar *digest,
                              const ecjet_hmac *hmac)
{
    const ecjet_curve *curve = signer->backend->curve;
    nonce_generator g = {.hmac = hmac};
    bool works = hmac->size > 0 && hmac->size <= ECJET_MAX_HMAC_SIZE &&
                 ecjet_draw_blinding(&g.blinding, curve, &signer->source) &&
                 start(&g, curve, key, digest);

    while (works && (works = advance(&g, curve))) {
        const ecjet_mask fits =
            ecjet_limbs_less(g.nonce.limb, curve->order.value, curve->order.limbs);

        if (ecjet_reveal(fits, "that a candidate nonce is discarded") &&
            ecjet_ecdsa_sign(signature, signer->backend, key, digest, &g.nonce, g.blinding.factor))
            break;
        works = stir(&g, 0, 0);
    }
    ecjet_wipe(&g, sizeof g);
    return works;
}
