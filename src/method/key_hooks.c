/* Hooks on keys: ECDH, and keeping a key's table in step with the key. */
#include "method/install.h"

#include "schemes/ecdh.h"
#include "schemes/key_cache.h"
#include "method/bignum.h"
#include "method/group.h"
#include "method/point.h"
#include "method/random.h"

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

typedef struct {
    ecjet_term exchange;
    ecjet_blinding blinding;
    uint8_t shared[sizeof(ecjet_element)];
} exchange_secrets;

static ecjet_outcome tuned_exchange(exchange_secrets *secrets, const ecjet_backend *backend,
                                    const EC_POINT *peer, const EC_KEY *key)
{
    const ecjet_source source = ecjet_source_for(key->group, key->libctx);
    ecjet_term *exchange = &secrets->exchange;

    if (peer == NULL || key->priv_key == NULL || !ec_point_is_compat(peer, key->group) ||
        !ecjet_point_from_ec(&exchange->point, backend, peer) ||
        !ecjet_reduced_from_bn(exchange->scalar.limb, &backend->curve->order, key->priv_key))
        return ECJET_DECLINED;
    if (key->flags & EC_FLAG_COFACTOR_ECDH)
        ecjet_scale_by_cofactor(&exchange->scalar, backend->curve);
    if (ecjet_draw_blinding(&secrets->blinding, backend->curve, &source)) {
        if (ecjet_ecdh(secrets->shared, backend, exchange, secrets->blinding.factor))
            return ECJET_DONE;
        ERR_raise(ERR_LIB_EC, EC_R_POINT_AT_INFINITY);
    }
    ERR_raise(ERR_LIB_EC, EC_R_POINT_ARITHMETIC_FAILURE);
    return ECJET_FAILED;
}

static int compute_key(unsigned char **out, size_t *size, const EC_POINT *peer, const EC_KEY *key)
{
    const ecjet_backend *backend = ecjet_group_backend(key->group);
    exchange_secrets secrets;
    const ecjet_outcome outcome =
        backend != NULL ? tuned_exchange(&secrets, backend, peer, key) : ECJET_DECLINED;
    unsigned char *secret = NULL;

    if (outcome == ECJET_DONE)
        secret = OPENSSL_memdup(secrets.shared, ecjet_field_size(backend->curve));
    ecjet_wipe(&secrets, sizeof secrets);
    if (outcome == ECJET_DECLINED)
        return key->group->ecjet.stock->ecdh_compute_key(out, size, peer, key);
    if (secret == NULL)
        return 0;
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
