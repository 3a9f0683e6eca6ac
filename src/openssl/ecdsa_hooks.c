/* The ECDSA hooks. Stock keeps sign_setup, so that it draws randomness as it always has. */
#include "openssl/frontend.h"

#include <openssl/sha.h>

#include "fields/divide.h"
#include "schemes/ecdsa.h"
#include "schemes/nonce.h"

/* A retry has a chance of 2/n, so reaching this limit means that something is broken. */
enum { MAX_ATTEMPTS = 8 };

typedef struct {
    ecjet_scalar key, digest, nonce;
    uint8_t seed[ECJET_MAX_NONCE_SEED];
    ecjet_blinding blinding;
} signing_secrets;

static void sha512(uint8_t digest[SHA512_DIGEST_LENGTH], const uint8_t *message, size_t size)
{
    SHA512_CTX context;

    SHA512_Init(&context);
    SHA512_Update(&context, message, size);
    SHA512_Final(digest, &context);
}

static bool nonzero_scalar_from_bn(ecjet_scalar *r, const ecjet_modulus *n, const BIGNUM *number)
{
    return number != NULL && !BN_is_zero(number) && ecjet_reduced_from_bn(r->limb, n, number);
}

static ECDSA_SIG *new_signature(const ecjet_signature *signature, const ecjet_modulus *n)
{
    ECDSA_SIG *result = ECDSA_SIG_new();

    if (result == NULL) {
        ERR_raise(ERR_LIB_EC, ERR_R_ECDSA_LIB);
        return NULL;
    }
    result->r = BN_new();
    result->s = BN_new();
    if (result->r != NULL && result->s != NULL &&
        ecjet_bn_set(result->r, signature->r.limb, n->limbs) &&
        ecjet_bn_set(result->s, signature->s.limb, n->limbs))
        return result;
    ECDSA_SIG_free(result);
    ERR_raise(ERR_LIB_EC, ERR_R_BN_LIB);
    return NULL;
}

static ECDSA_SIG *sign_with_fresh_nonce(const ecjet_backend *backend, const EC_KEY *key,
                                        signing_secrets *secrets)
{
    const ecjet_modulus *n = &backend->curve->order;
    ecjet_signature signature;

    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        if (!ecjet_draw_blinding(&secrets->blinding, secrets->seed, ecjet_nonce_seed_size(n),
                                 key->group, key->libctx)) {
            ERR_raise(ERR_LIB_EC, EC_R_RANDOM_NUMBER_GENERATION_FAILED);
            ERR_raise(ERR_LIB_EC, ERR_R_ECDSA_LIB);
            return NULL;
        }
        ecjet_hedged_nonce(&secrets->nonce, n, &secrets->key, &secrets->digest, secrets->seed,
                           sha512);
        if (ecjet_ecdsa_sign(&signature, backend, &secrets->key, &secrets->digest, &secrets->nonce,
                             secrets->blinding.factor))
            return new_signature(&signature, n);
    }
    ERR_raise(ERR_LIB_EC, EC_R_TOO_MANY_RETRIES);
    return NULL;
}

/* secrets->nonce holds the nonce's inverse. */
static ECDSA_SIG *sign_prepared(const ecjet_curve *curve, ecjet_signature *signature,
                                const signing_secrets *secrets)
{
    if (ecjet_ecdsa_sign_prepared(signature, curve, &secrets->key, &secrets->digest,
                                  &secrets->nonce))
        return new_signature(signature, &curve->order);
    ERR_raise(ERR_LIB_EC, EC_R_NEED_NEW_SETUP_VALUES);
    return NULL;
}

static ECDSA_SIG *sign(const unsigned char *digest, int digest_size, const BIGNUM *nonce_inverse,
                       const BIGNUM *r, EC_KEY *key)
{
    const ecjet_backend *backend = ecjet_group_backend(key->group);
    const ecjet_modulus *n = backend != NULL ? &backend->curve->order : NULL;
    const bool prepared = nonce_inverse != NULL && r != NULL;
    signing_secrets secrets;
    ecjet_signature signature;
    ECDSA_SIG *result = NULL;

    if (backend != NULL && digest_size >= 0 && key->priv_key != NULL &&
        ecjet_reduced_from_bn(secrets.key.limb, n, key->priv_key) &&
        (!prepared || (nonzero_scalar_from_bn(&signature.r, n, r) &&
                       ecjet_reduced_from_bn(secrets.nonce.limb, n, nonce_inverse)))) {
        ecjet_scalar_from_digest(&secrets.digest, digest, (size_t)digest_size, n);
        result = prepared ? sign_prepared(backend->curve, &signature, &secrets)
                          : sign_with_fresh_nonce(backend, key, &secrets);
    } else {
        result = key->group->ecjet.stock->ecdsa_sign_sig(digest, digest_size, nonce_inverse, r, key);
    }
    ecjet_wipe(&secrets, sizeof secrets);
    return result;
}

static int verify(const unsigned char *digest, int digest_size, const ECDSA_SIG *sig, EC_KEY *key)
{
    const ecjet_backend *backend = ecjet_group_backend(key->group);
    ecjet_signature signature;
    ecjet_scalar e;
    ecjet_point q;

    if (backend == NULL || digest_size < 0 || sig == NULL || key->pub_key == NULL ||
        !nonzero_scalar_from_bn(&signature.r, &backend->curve->order, sig->r) ||
        !nonzero_scalar_from_bn(&signature.s, &backend->curve->order, sig->s) ||
        !ec_point_is_compat(key->pub_key, key->group) ||
        !ecjet_point_from_ec(&q, backend, key->pub_key))
        return key->group->ecjet.stock->ecdsa_verify_sig(digest, digest_size, sig, key);

    ecjet_scalar_from_digest(&e, digest, (size_t)digest_size, &backend->curve->order);
    ecjet_verdict verdict =
        ecjet_ecdsa_verify_vartime(backend, &q, &key->group->ecjet.key, &e, &signature);
    if (verdict != ECJET_AT_INFINITY)
        return verdict == ECJET_MATCH;
    ERR_raise(ERR_LIB_EC, EC_R_POINT_AT_INFINITY);
    ERR_raise(ERR_LIB_EC, ERR_R_EC_LIB);
    return -1;
}

static int invert_mod_order(const EC_GROUP *group, BIGNUM *r, const BIGNUM *x, BN_CTX *ctx)
{
    static const ecjet_scalar one = {{1}};
    const ecjet_backend *backend = ecjet_group_backend(group);
    ecjet_scalar value;
    int done = 0;

    if (backend != NULL && ecjet_reduced_from_bn(value.limb, &backend->curve->order, x)) {
        ecjet_divide(value.limb, one.limb, value.limb, &backend->curve->order);
        ecjet_wipe_stack(ECJET_DIVIDE_STACK);
        done = ecjet_bn_set_padded(r, value.limb, backend->curve->order.limbs);
    } else {
        /* Stock's default is private to its dispatcher, so that gets a group of stock's method. */
        const EC_GROUP view = {.meth = group->ecjet.stock,
                               .order = group->order,
                               .mont_data = group->mont_data,
                               .libctx = group->libctx};
        done = ossl_ec_group_do_inverse_ord(&view, r, x, ctx);
    }
    ecjet_wipe(&value, sizeof value);
    return done;
}

void ecjet_install_ecdsa_hooks(EC_METHOD *method)
{
    method->ecdsa_sign_sig = sign;
    method->ecdsa_verify_sig = verify;
    method->field_inverse_mod_ord = invert_mod_order;
}
