/*
 * ECDSA. A context of the default provider takes every call that sets something up, and so applies
 * that OpenSSL's rules for digests. If ecjet serves the key, that context holds only its outline.
 */
#include "provider/provider.h"

#include <openssl/proverr.h>

#include "schemes/der.h"

enum { RFC_6979 = 1 }; /* OpenSSL takes any other nonce type as random */

typedef struct {
    ecjet_provider *provider;
    void *stock;
    ecjet_key *key;
    bool is_served;
    char *properties;

    /* As the stock context has them. These and `hashing` matter only while the key is served. */
    char hash[ECJET_NAME_LIMIT];
    size_t hash_size;
    unsigned nonce_type;
    EVP_MD_CTX *hashing;
    bool has_finished; /* and the stock context has yet to hear of it */
} context;

#define STOCK(c) (&(c)->provider->stock)

static void free_context(void *ctx)
{
    context *c = ctx;

    if (c->stock != NULL)
        STOCK(c)->signature_freectx(c->stock);
    ecjet_key_free(c->key);
    EVP_MD_CTX_free(c->hashing);
    OPENSSL_free(c->properties);
    OPENSSL_free(c);
}

/* Ends the making of a context, whose `properties` are not yet its own. */
static context *finish(context *c, const char *properties, bool is_sound)
{
    c->properties = properties != NULL ? OPENSSL_strdup(properties) : NULL;
    if (is_sound && c->stock != NULL && (properties == NULL || c->properties != NULL))
        return c;
    free_context(c);
    return NULL;
}

static void *new_context(void *provider, const char *properties)
{
    context *c = OPENSSL_zalloc(sizeof *c);

    if (c == NULL)
        return NULL;
    c->provider = provider;
    c->stock = STOCK(c)->signature_newctx(STOCK(c)->context, properties);
    return finish(c, properties, true);
}

static void *duplicate(void *ctx)
{
    const context *from = ctx;
    context *c = OPENSSL_memdup(from, sizeof *from);

    if (c == NULL)
        return NULL;
    c->stock = STOCK(c)->signature_dupctx(from->stock);
    ecjet_key_share(c->key);
    c->hashing = from->hashing != NULL ? EVP_MD_CTX_new() : NULL;
    return finish(c, from->properties,
                  from->hashing == NULL ||
                      (c->hashing != NULL && EVP_MD_CTX_copy_ex(c->hashing, from->hashing)));
}

/* An OpenSSL without deterministic nonces leaves their type at zero. */
static bool follow_stock(context *c)
{
    OSSL_PARAM settings[] = {
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, c->hash, sizeof c->hash),
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &c->hash_size),
        OSSL_PARAM_uint("nonce-type", &c->nonce_type),
        OSSL_PARAM_END,
    };

    return !c->is_served || STOCK(c)->signature_get_ctx_params(c->stock, settings);
}

/* The stock context allows another digest only after a final call. Asking for the size is one. */
static void report_finish(context *c)
{
    size_t size = 0;

    if (c->has_finished) {
        ERR_set_mark();
        STOCK(c)->signature_digest_sign_final(c->stock, NULL, &size, 0);
        ERR_pop_to_mark();
    }
    c->has_finished = false;
}

/* Returns what the stock context should be given. No key means the previous one. */
static void *take_key(context *c, ecjet_key *given, bool signs)
{
    ecjet_key *key = ecjet_key_share(given != NULL ? given : c->key);

    report_finish(c);
    ecjet_key_free(c->key);
    EVP_MD_CTX_free(c->hashing);
    c->key = key;
    c->hashing = NULL;
    c->is_served = key != NULL && (signs ? key->secret != NULL : key->has_point);
    void *stock_key = key == NULL    ? NULL
                      : c->is_served ? ecjet_key_outline(key)
                                     : ecjet_key_twin(key);
    if (stock_key == NULL)
        ERR_raise(ERR_LIB_PROV, PROV_R_NO_KEY_SET);
    return stock_key;
}

static int start_raw(context *c, bool signs, void *key, const OSSL_PARAM params[])
{
    void *stock_key = take_key(c, key, signs);

    return stock_key != NULL &&
           (signs ? STOCK(c)->signature_sign_init
                  : STOCK(c)->signature_verify_init)(c->stock, stock_key, params) > 0 &&
           follow_stock(c);
}

static int sign_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return start_raw(ctx, true, key, params);
}

static int verify_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return start_raw(ctx, false, key, params);
}

static int start_hashing(context *c, bool signs, const char *hash, void *key,
                         const OSSL_PARAM params[])
{
    void *stock_key = take_key(c, key, signs);
    const char *properties = c->properties;

    if (stock_key == NULL ||
        (signs ? STOCK(c)->signature_digest_sign_init
               : STOCK(c)->signature_digest_verify_init)(c->stock, hash, stock_key, params) <= 0 ||
        !follow_stock(c))
        return 0;
    if (!c->is_served)
        return 1;
    if (OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST) != NULL)
        OSSL_PARAM_get_utf8_string_ptr(
            OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_PROPERTIES), &properties);
    EVP_MD *md = EVP_MD_fetch(c->provider->libctx, c->hash, properties);
    const bool done = md != NULL && (c->hashing = EVP_MD_CTX_new()) != NULL &&
                      EVP_DigestInit_ex2(c->hashing, md, params);
    EVP_MD_free(md);
    if (!done) {
        EVP_MD_CTX_free(c->hashing);
        c->hashing = NULL;
    }
    return done;
}

static int digest_sign_init(void *ctx, const char *hash, void *key, const OSSL_PARAM params[])
{
    return start_hashing(ctx, true, hash, key, params);
}

static int digest_verify_init(void *ctx, const char *hash, void *key, const OSSL_PARAM params[])
{
    return start_hashing(ctx, false, hash, key, params);
}

static bool suits_the_hash(const context *c, size_t digest_size)
{
    return c->hash_size == 0 || digest_size == c->hash_size;
}

static int sign(void *ctx, unsigned char *der, size_t *size, size_t capacity,
                const unsigned char *digest, size_t digest_size)
{
    const context *c = ctx;
    ecjet_signature signature;
    ecjet_scalar e;

    if (!c->is_served)
        return STOCK(c)->signature_sign(c->stock, der, size, capacity, digest, digest_size);
    /* The key may have been changed since the set-up. */
    if (c->key->secret == NULL) {
        ERR_raise(ERR_LIB_PROV, PROV_R_INVALID_KEY);
        return 0;
    }
    const ecjet_curve *curve = c->key->backend->curve;
    if (der == NULL) {
        *size = ecjet_der_limit(&curve->order);
        return 1;
    }
    if (capacity < ecjet_der_limit(&curve->order) || !suits_the_hash(c, digest_size))
        return 0;
    ecjet_scalar_from_digest(&e, digest, digest_size, &curve->order);
    if (!ecjet_provider_sign(&signature, c->key, &e, c->nonce_type == RFC_6979 ? c->hash : NULL,
                             c->hash_size, c->properties))
        return 0;
    *size = ecjet_der_encode_vartime(der, &signature, &curve->order);
    ecjet_trace(c->provider, "sign", curve);
    return 1;
}

/* For the default provider's verdict and errors on what is not well formed. */
static int verify_with_twin(const context *c, const unsigned char *der, size_t size,
                            const unsigned char *digest, size_t digest_size)
{
    void *twin = ecjet_key_twin(c->key);
    void *stock =
        twin != NULL ? STOCK(c)->signature_newctx(STOCK(c)->context, c->properties) : NULL;
    int answer = 0;

    if (stock == NULL)
        return 0;
    if (STOCK(c)->signature_verify_init(stock, twin, NULL) > 0)
        answer = STOCK(c)->signature_verify(stock, der, size, digest, digest_size);
    STOCK(c)->signature_freectx(stock);
    return answer;
}

static int verify(void *ctx, const unsigned char *der, size_t size, const unsigned char *digest,
                  size_t digest_size)
{
    const context *c = ctx;
    ecjet_signature signature;
    ecjet_scalar e;

    if (!c->is_served)
        return STOCK(c)->signature_verify(c->stock, der, size, digest, digest_size);
    if (!suits_the_hash(c, digest_size))
        return 0;
    ecjet_key *key = c->key;
    if (key->has_point && der != NULL &&
        ecjet_der_decode_vartime(&signature, der, size, &key->backend->curve->order) ==
            ECJET_NO_FAULT) {
        const void *table = ecjet_key_cache_use(&key->slot, key->backend, &key->point);

        ecjet_scalar_from_digest(&e, digest, digest_size, &key->backend->curve->order);
        const ecjet_verdict verdict =
            ecjet_ecdsa_verify_vartime(key->backend, &key->point, table, &e, &signature);
        ecjet_trace(c->provider, table != NULL ? "verify-with-table" : "verify",
                    key->backend->curve);
        if (verdict != ECJET_AT_INFINITY)
            return verdict == ECJET_MATCH;
    }
    return verify_with_twin(c, der, size, digest, digest_size);
}

static int digest_sign_update(void *ctx, const unsigned char *data, size_t size)
{
    const context *c = ctx;

    return c->is_served ? c->hashing != NULL && EVP_DigestUpdate(c->hashing, data, size)
                        : STOCK(c)->signature_digest_sign_update(c->stock, data, size);
}

static int digest_verify_update(void *ctx, const unsigned char *data, size_t size)
{
    const context *c = ctx;

    return c->is_served ? digest_sign_update(ctx, data, size)
                        : STOCK(c)->signature_digest_verify_update(c->stock, data, size);
}

static int digest_sign_final(void *ctx, unsigned char *der, size_t *size, size_t capacity)
{
    context *c = ctx;
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned digest_size = 0;

    if (!c->is_served)
        return STOCK(c)->signature_digest_sign_final(c->stock, der, size, capacity);
    c->has_finished = true;
    return c->hashing != NULL &&
           (der == NULL || EVP_DigestFinal_ex(c->hashing, digest, &digest_size)) &&
           sign(ctx, der, size, capacity, digest, digest_size);
}

static int digest_verify_final(void *ctx, const unsigned char *der, size_t size)
{
    context *c = ctx;
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned digest_size = 0;

    if (!c->is_served)
        return STOCK(c)->signature_digest_verify_final(c->stock, der, size);
    c->has_finished = true;
    if (c->hashing == NULL || !EVP_DigestFinal_ex(c->hashing, digest, &digest_size))
        return 0;
    return verify(ctx, der, size, digest, digest_size);
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    const context *c = ctx;

    return STOCK(c)->signature_get_ctx_params(c->stock, params);
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    context *c = ctx;

    report_finish(c);
    const int done = STOCK(c)->signature_set_ctx_params(c->stock, params);
    return follow_stock(c) ? done : 0;
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provider)
{
    const ecjet_stock *stock = &((ecjet_provider *)provider)->stock;

    return stock->signature_gettable_ctx_params(ctx != NULL ? ((context *)ctx)->stock : NULL,
                                                stock->context);
}

static const OSSL_PARAM *settable_params(void *ctx, void *provider)
{
    const ecjet_stock *stock = &((ecjet_provider *)provider)->stock;

    return stock->signature_settable_ctx_params(ctx != NULL ? ((context *)ctx)->stock : NULL,
                                                stock->context);
}

static int get_hash_params(void *ctx, OSSL_PARAM params[])
{
    const context *c = ctx;

    return c->hashing != NULL ? EVP_MD_CTX_get_params(c->hashing, params)
                              : STOCK(c)->signature_get_ctx_md_params(c->stock, params);
}

static int set_hash_params(void *ctx, const OSSL_PARAM params[])
{
    const context *c = ctx;

    return c->hashing != NULL ? EVP_MD_CTX_set_params(c->hashing, params)
                              : STOCK(c)->signature_set_ctx_md_params(c->stock, params);
}

static const OSSL_PARAM *gettable_hash_params(void *ctx)
{
    const context *c = ctx;

    return STOCK(c)->signature_gettable_ctx_md_params(c->stock);
}

static const OSSL_PARAM *settable_hash_params(void *ctx)
{
    const context *c = ctx;

    return STOCK(c)->signature_settable_ctx_md_params(c->stock);
}

const OSSL_DISPATCH ecjet_signature_functions[] = {
    ECJET_ENTRY(SIGNATURE_NEWCTX, new_context),
    ECJET_ENTRY(SIGNATURE_FREECTX, free_context),
    ECJET_ENTRY(SIGNATURE_DUPCTX, duplicate),
    ECJET_ENTRY(SIGNATURE_SIGN_INIT, sign_init),
    ECJET_ENTRY(SIGNATURE_SIGN, sign),
    ECJET_ENTRY(SIGNATURE_VERIFY_INIT, verify_init),
    ECJET_ENTRY(SIGNATURE_VERIFY, verify),
    ECJET_ENTRY(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
    ECJET_ENTRY(SIGNATURE_DIGEST_SIGN_UPDATE, digest_sign_update),
    ECJET_ENTRY(SIGNATURE_DIGEST_SIGN_FINAL, digest_sign_final),
    ECJET_ENTRY(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
    ECJET_ENTRY(SIGNATURE_DIGEST_VERIFY_UPDATE, digest_verify_update),
    ECJET_ENTRY(SIGNATURE_DIGEST_VERIFY_FINAL, digest_verify_final),
    ECJET_ENTRY(SIGNATURE_GET_CTX_PARAMS, get_params),
    ECJET_ENTRY(SIGNATURE_GETTABLE_CTX_PARAMS, gettable_params),
    ECJET_ENTRY(SIGNATURE_SET_CTX_PARAMS, set_params),
    ECJET_ENTRY(SIGNATURE_SETTABLE_CTX_PARAMS, settable_params),
    ECJET_ENTRY(SIGNATURE_GET_CTX_MD_PARAMS, get_hash_params),
    ECJET_ENTRY(SIGNATURE_GETTABLE_CTX_MD_PARAMS, gettable_hash_params),
    ECJET_ENTRY(SIGNATURE_SET_CTX_MD_PARAMS, set_hash_params),
    ECJET_ENTRY(SIGNATURE_SETTABLE_CTX_MD_PARAMS, settable_hash_params),
    {0},
};
