/* ECDH. As in signature.c, a context of the default provider keeps and checks the options. */
#include "provider/provider.h"

#include <openssl/kdf.h>
#include <openssl/proverr.h>

#include "schemes/ecdh.h"

typedef struct {
    ecjet_provider *provider;
    void *stock;
    ecjet_key *key, *peer;
    bool is_served;
    int cofactor_mode; /* -1 follows the key, which the stock context may know only in outline */
} context;

typedef struct {
    int cofactor_mode;
    char kdf[ECJET_NAME_LIMIT], hash[ECJET_NAME_LIMIT];
    size_t kdf_size, shared_info_size;
    void *shared_info;
} options;

#define STOCK(c) (&(c)->provider->stock)

static void free_context(void *ctx)
{
    context *c = ctx;

    if (c->stock != NULL)
        STOCK(c)->keyexch_freectx(c->stock);
    ecjet_key_free(c->key);
    ecjet_key_free(c->peer);
    OPENSSL_free(c);
}

/* Takes over the stock context, which may be null, and shares the keys. */
static void *allocate(context contents)
{
    context *c = contents.stock != NULL ? OPENSSL_memdup(&contents, sizeof contents) : NULL;

    if (c != NULL) {
        ecjet_key_share(c->key);
        ecjet_key_share(c->peer);
    } else if (contents.stock != NULL) {
        STOCK(&contents)->keyexch_freectx(contents.stock);
    }
    return c;
}

static void *new_context(void *provctx)
{
    ecjet_provider *provider = provctx;

    return allocate((context){.provider = provider,
                              .stock = provider->stock.keyexch_newctx(provider->stock.context)});
}

static void *duplicate(void *ctx)
{
    context copy = *(context *)ctx;

    copy.stock = STOCK(&copy)->keyexch_dupctx(copy.stock);
    return allocate(copy);
}

static void replace(ecjet_key **slot, ecjet_key *key)
{
    ecjet_key *before = *slot;

    *slot = ecjet_key_share(key);
    ecjet_key_free(before);
}

static void *stock_key(const context *c, ecjet_key *key)
{
    return c->is_served ? ecjet_key_outline(key) : ecjet_key_twin(key);
}

/* Takes the stock context's answer to the same parameters. */
static int note_mode(context *c, const OSSL_PARAM params[], int answer)
{
    const OSSL_PARAM *mode =
        OSSL_PARAM_locate_const(params, OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE);

    return answer > 0 && (mode == NULL || OSSL_PARAM_get_int(mode, &c->cofactor_mode));
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    context *c = ctx;

    if (key == NULL)
        return 0;
    replace(&c->key, key);
    replace(&c->peer, NULL);
    c->is_served = c->key->secret != NULL;
    c->cofactor_mode = -1;
    return note_mode(c, params, STOCK(c)->keyexch_init(c->stock, stock_key(c, key), params));
}

/* The default provider checks that the curves match. */
static int set_peer(void *ctx, void *peer)
{
    context *c = ctx;

    if (peer == NULL || STOCK(c)->keyexch_set_peer(c->stock, stock_key(c, peer)) <= 0)
        return 0;
    replace(&c->peer, peer);
    return 1;
}

static bool read_options(options *o, const context *c)
{
    OSSL_PARAM asked[] = {
        OSSL_PARAM_octet_ptr(OSSL_EXCHANGE_PARAM_KDF_UKM, &o->shared_info, 0),
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &o->cofactor_mode),
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, o->kdf, sizeof o->kdf),
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST, o->hash, sizeof o->hash),
        OSSL_PARAM_size_t(OSSL_EXCHANGE_PARAM_KDF_OUTLEN, &o->kdf_size),
        OSSL_PARAM_END,
    };
    OSSL_PARAM of_key[] = {OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, &o->cofactor_mode),
                           OSSL_PARAM_END};
    const bool done = STOCK(c)->keyexch_get_ctx_params(c->stock, asked) > 0 &&
                      (c->cofactor_mode != -1 || c->key->is_plain ||
                       STOCK(c)->keymgmt_get_params(c->key->twin, of_key));

    o->shared_info_size = o->shared_info != NULL ? asked[0].return_size : 0;
    return done;
}

/* For a peer that ecjet does not serve, such as one outside the subgroup. */
static bool agree_by_twins(uint8_t *shared, size_t *size, const context *c, int cofactor_mode)
{
    const OSSL_PARAM mode[] = {
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &cofactor_mode), OSSL_PARAM_END};
    void *stock = STOCK(c)->keyexch_newctx(STOCK(c)->context);
    const bool done = stock != NULL &&
                      STOCK(c)->keyexch_init(stock, ecjet_key_twin(c->key), mode) > 0 &&
                      STOCK(c)->keyexch_set_peer(stock, ecjet_key_twin(c->peer)) > 0 &&
                      STOCK(c)->keyexch_derive(stock, shared, size, *size) > 0;

    if (stock != NULL)
        STOCK(c)->keyexch_freectx(stock);
    return done;
}

/* `size` comes as the capacity. */
static bool agree(uint8_t *shared, size_t *size, const context *c, int cofactor_mode)
{
    const ecjet_backend *backend = c->key->backend;

    if (c->key->secret == NULL || c->peer->backend != backend || !c->peer->has_point)
        return agree_by_twins(shared, size, c, cofactor_mode);

    ecjet_term term = {c->peer->point, *c->key->secret};
    ecjet_element storage;
    const ecjet_element *blind = NULL;

    if (cofactor_mode != 0)
        ecjet_scale_by_cofactor(&term.scalar, backend->curve);
    const bool done = ecjet_provider_blind(c->provider, backend->curve, &storage, &blind) &&
                      ecjet_ecdh(shared, backend, &term, blind);
    ecjet_wipe(&term, sizeof term);
    ecjet_wipe(&storage, sizeof storage);
    *size = ecjet_field_size(backend->curve);
    ecjet_trace(c->provider, "derive", backend->curve);
    return done;
}

static bool apply_kdf(unsigned char *out, const context *c, options *o, uint8_t *shared,
                      size_t size)
{
    EVP_KDF *kdf = EVP_KDF_fetch(c->provider->libctx, o->kdf, NULL);
    EVP_KDF_CTX *deriving = kdf != NULL ? EVP_KDF_CTX_new(kdf) : NULL;
    const OSSL_PARAM inputs[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, o->hash, 0),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, shared, size),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, o->shared_info, o->shared_info_size),
        OSSL_PARAM_END,
    };
    const bool done = deriving != NULL && EVP_KDF_derive(deriving, out, o->kdf_size, inputs) > 0;

    EVP_KDF_CTX_free(deriving);
    EVP_KDF_free(kdf);
    return done;
}

/* Without a KDF, a short buffer gets the start of the secret, as from the default provider. */
static int derive(void *ctx, unsigned char *out, size_t *size, size_t capacity)
{
    const context *c = ctx;
    uint8_t shared[sizeof(ecjet_element)];
    size_t shared_size = sizeof shared;
    options o = {0};

    if (!c->is_served || out == NULL)
        return STOCK(c)->keyexch_derive(c->stock, out, size, capacity);
    if (!read_options(&o, c))
        return 0;
    const bool has_kdf = o.kdf[0] != '\0';
    if (c->peer == NULL || capacity < (has_kdf ? o.kdf_size : 1)) {
        ERR_raise(ERR_LIB_PROV,
                  c->peer == NULL ? PROV_R_MISSING_KEY : PROV_R_OUTPUT_BUFFER_TOO_SMALL);
        return 0;
    }
    const bool done = agree(shared, &shared_size, c, o.cofactor_mode) &&
                      (!has_kdf || apply_kdf(out, c, &o, shared, shared_size));
    if (done && has_kdf) {
        *size = o.kdf_size;
    } else if (done) {
        *size = capacity < shared_size ? capacity : shared_size;
        memcpy(out, shared, *size);
    }
    ecjet_wipe(shared, sizeof shared);
    return done;
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    const context *c = ctx;

    return STOCK(c)->keyexch_get_ctx_params(c->stock, params);
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    context *c = ctx;

    return note_mode(c, params, STOCK(c)->keyexch_set_ctx_params(c->stock, params));
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provider)
{
    const ecjet_stock *stock = &((ecjet_provider *)provider)->stock;

    return stock->keyexch_gettable_ctx_params(ctx != NULL ? ((context *)ctx)->stock : NULL,
                                              stock->context);
}

static const OSSL_PARAM *settable_params(void *ctx, void *provider)
{
    const ecjet_stock *stock = &((ecjet_provider *)provider)->stock;

    return stock->keyexch_settable_ctx_params(ctx != NULL ? ((context *)ctx)->stock : NULL,
                                              stock->context);
}

const OSSL_DISPATCH ecjet_exchange_functions[] = {
    ECJET_ENTRY(KEYEXCH_NEWCTX, new_context),
    ECJET_ENTRY(KEYEXCH_FREECTX, free_context),
    ECJET_ENTRY(KEYEXCH_DUPCTX, duplicate),
    ECJET_ENTRY(KEYEXCH_INIT, init),
    ECJET_ENTRY(KEYEXCH_SET_PEER, set_peer),
    ECJET_ENTRY(KEYEXCH_DERIVE, derive),
    ECJET_ENTRY(KEYEXCH_GET_CTX_PARAMS, get_params),
    ECJET_ENTRY(KEYEXCH_GETTABLE_CTX_PARAMS, gettable_params),
    ECJET_ENTRY(KEYEXCH_SET_CTX_PARAMS, set_params),
    ECJET_ENTRY(KEYEXCH_SETTABLE_CTX_PARAMS, settable_params),
    {0},
};
