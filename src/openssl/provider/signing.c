/* A signature with either kind of nonce. */
#include "openssl/provider/provider.h"

#include <openssl/proverr.h>

#include "services/sha512.h"

/* A hedged nonce is unusable with a chance of about 2/n, so there is no retry. */
bool ecjet_sign_hedged(ecjet_signature *signature, const ecjet_key *key, const ecjet_scalar *digest)
{
    const ecjet_curve *curve = key->backend->curve;
    const size_t seed_size = ecjet_nonce_seed_size(&curve->order);
    struct {
        uint8_t random[ECJET_MAX_NONCE_SEED + sizeof(ecjet_element)];
        ecjet_scalar nonce;
        ecjet_element blind;
    } secrets;
    bool done =
        ecjet_provider_draw(key->provider, secrets.random, seed_size + ecjet_blind_size(curve));

    if (done) {
        ecjet_hedged_nonce(&secrets.nonce, curve, key->secret, digest, secrets.random,
                           ecjet_sha512_digest);
        done =
            ecjet_ecdsa_sign(signature, key->backend, key->secret, digest, &secrets.nonce,
                             ecjet_blinding_for(&secrets.blind, curve, secrets.random + seed_size));
    }
    ecjet_wipe(&secrets, sizeof secrets);
    if (!done)
        ERR_raise(ERR_LIB_PROV, PROV_R_FAILED_TO_SIGN);
    return done;
}

/* The generator of RFC 6979, section 3.2, with its K and V. */
typedef struct {
    EVP_MAC_CTX *hmac;
    size_t size;
    uint8_t k[EVP_MAX_MD_SIZE], v[EVP_MAX_MD_SIZE];
    uint8_t seed[2 * sizeof(ecjet_scalar)], stream[sizeof(ecjet_scalar) + EVP_MAX_MD_SIZE];
    ecjet_scalar nonce;
    ecjet_element blind;
} nonce_generator;

/* out = HMAC(K, V), followed by the separator and part of the seed if there is a separator. */
static bool authenticate(nonce_generator *g, uint8_t *out, const uint8_t *separator,
                         size_t seed_size)
{
    size_t written = 0;

    return EVP_MAC_init(g->hmac, g->k, g->size, NULL) && EVP_MAC_update(g->hmac, g->v, g->size) &&
           (separator == NULL || (EVP_MAC_update(g->hmac, separator, 1) &&
                                  EVP_MAC_update(g->hmac, g->seed, seed_size))) &&
           EVP_MAC_final(g->hmac, out, &written, g->size);
}

static bool stir(nonce_generator *g, uint8_t separator, size_t seed_size)
{
    return authenticate(g, g->k, &separator, seed_size) && authenticate(g, g->v, NULL, 0);
}

static bool start(nonce_generator *g, const ecjet_key *key, const ecjet_scalar *digest,
                  const char *hash, const char *properties)
{
    const size_t order_size = ecjet_order_size(key->backend->curve);
    EVP_MAC *hmac = EVP_MAC_fetch(key->provider->libctx, OSSL_MAC_NAME_HMAC, properties);
    char name[ECJET_NAME_LIMIT];

    OPENSSL_strlcpy(name, hash, sizeof name);
    const OSSL_PARAM choice[] = {OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, name, 0),
                                 OSSL_PARAM_END};
    g->hmac = hmac != NULL ? EVP_MAC_CTX_new(hmac) : NULL;
    EVP_MAC_free(hmac);
    if (g->hmac == NULL || !EVP_MAC_init(g->hmac, g->k, 1, choice))
        return false;
    g->size = EVP_MAC_CTX_get_mac_size(g->hmac);
    memset(g->v, 1, sizeof g->v);
    ecjet_limbs_to_bytes(g->seed, order_size, key->secret->limb);
    ecjet_limbs_to_bytes(g->seed + order_size, order_size, digest->limb);
    return g->size > 0 && g->size <= sizeof g->v && stir(g, 0, 2 * order_size) &&
           stir(g, 1, 2 * order_size);
}

/* The next candidate: as many bits as the order has. */
static bool advance(nonce_generator *g, const ecjet_curve *curve)
{
    const size_t size = ecjet_order_size(curve), excess = 8 * size - curve->order.bits;

    for (size_t filled = 0; filled < size; filled += g->size) {
        if (!authenticate(g, g->v, NULL, 0))
            return false;
        memcpy(g->stream + filled, g->v, g->size);
    }
    ecjet_limbs_from_bytes(g->nonce.limb, ECJET_MAX_LIMBS, g->stream, size);
    if (excess > 0)
        ecjet_limbs_shift_right(g->nonce.limb, g->nonce.limb, (unsigned)excess, curve->order.limbs);
    return true;
}

bool ecjet_sign_deterministic(ecjet_signature *signature, const ecjet_key *key,
                              const ecjet_scalar *digest, const char *hash, const char *properties)
{
    const ecjet_curve *curve = key->backend->curve;
    const ecjet_element *blind = NULL;
    nonce_generator g = {0};
    bool works = ecjet_provider_blind(key->provider, curve, &g.blind, &blind) &&
                 start(&g, key, digest, hash, properties);

    while (works && (works = advance(&g, curve))) {
        const ecjet_mask fits =
            ecjet_limbs_less(g.nonce.limb, curve->order.value, curve->order.limbs);

        if (ecjet_reveal(fits, "that a candidate nonce is discarded") &&
            ecjet_ecdsa_sign(signature, key->backend, key->secret, digest, &g.nonce, blind))
            break;
        works = stir(&g, 0, 0);
    }
    EVP_MAC_CTX_free(g.hmac);
    ecjet_wipe(&g, sizeof g);
    if (!works)
        ERR_raise(ERR_LIB_PROV, PROV_R_FAILED_TO_SIGN);
    return works;
}
