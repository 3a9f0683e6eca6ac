/* Hooks on keys: ECDH, and keeping a key's table in step with the key. */
#include "openssl/frontend.h"

#include "schemes/ecdh.h"
#include "schemes/key_cache.h"

void ecjet_prepare_key(const EC_KEY *key)
{
    const ecjet_backend *backend = ecjet_group_backend(key->group);
    ecjet_point q;

    if (backend != NULL && key->pub_key != NULL && ecjet_point_from_ec(&q, backend, key->pub_key))
        ecjet_key_cache_prepare(&key->group->ecjet.key, backend, &q);
}

void ecjet_forget_key(const EC_KEY *key)
{
    if (key->group != NULL)
        ecjet_key_cache_clear(&key->group->ecjet.key);
}

/* Stock draws the private key, and comes back through the mul hook. */
static int generate(EC_KEY *key)
{
    ecjet_forget_key(key);
    return key->group->ecjet.stock->keygen(key);
}

static int generate_public(EC_KEY *key)
{
    ecjet_forget_key(key);
    return key->group->ecjet.stock->keygenpub(key);
}

/* Returns null, with no error of its own, for whatever stock should handle or refuse. */
static unsigned char *tuned_secret(const ecjet_backend *backend, const EC_POINT *peer,
                                   const EC_KEY *key)
{
    const ecjet_curve *curve = backend->curve;
    unsigned char *secret = NULL;
    ecjet_blinding blinding;
    ecjet_term exchange;

    if (peer != NULL && key->priv_key != NULL && ec_point_is_compat(peer, key->group) &&
        ecjet_point_from_ec(&exchange.point, backend, peer) &&
        ecjet_reduced_from_bn(exchange.scalar.limb, &curve->order, key->priv_key) &&
        ecjet_draw_blinding(&blinding, NULL, 0, key->group, key->libctx)) {
        if (key->flags & EC_FLAG_COFACTOR_ECDH)
            ecjet_scale_by_cofactor(&exchange.scalar, curve);
        secret = CRYPTO_malloc(ecjet_field_size(curve), NULL, 0);
    }
    if (secret != NULL && !ecjet_ecdh(secret, backend, &exchange, blinding.factor)) {
        OPENSSL_free(secret);
        secret = NULL;
    }
    ecjet_wipe(&exchange, sizeof exchange);
    ecjet_wipe(&blinding, sizeof blinding);
    return secret;
}

static int compute_key(unsigned char **out, size_t *size, const EC_POINT *peer, const EC_KEY *key)
{
    const ecjet_backend *backend = ecjet_group_backend(key->group);
    unsigned char *secret = backend != NULL ? tuned_secret(backend, peer, key) : NULL;

    if (secret == NULL)
        return key->group->ecjet.stock->ecdh_compute_key(out, size, peer, key);
    *out = secret;
    *size = ecjet_field_size(backend->curve);
    return 1;
}

void ecjet_install_key_hooks(EC_METHOD *method)
{
    method->keygen = generate;
    method->keygenpub = generate_public;
    method->ecdh_compute_key = compute_key;
}
