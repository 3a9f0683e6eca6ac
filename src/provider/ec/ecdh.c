/*
 * ECDH. A context of the default provider keeps and checks the options. It has the key's outline,
 * and a peer only if that needed its verdict. What ecjet cannot derive goes to a copy of it.
 */
#include "schemes/ecdh.h"

#include "provider/ec/algorithms.h"
#include "provider/ec/stock_key.h"
#include "provider/services.h"

enum { AS_THE_KEY = -1 };

typedef struct {
    const ecjet_slot *slot;
    void *stock;
    ecjet_ec_key *key, *peer;
    bool has_options;
    int cofactor_mode;
} context;

typedef struct {
    char kdf[ECJET_NAME_LIMIT], hash[ECJET_NAME_LIMIT];
    size_t kdf_size, shared_info_size;
    void *shared_info;
} kdf_options;

#define STOCK(c) (&(c)->slot->stock.keyexch)

static void free_context(void *ctx)
{
    context *c = ctx;

    STOCK(c)->free(c->stock);
    ecjet_ec_key_free(c->key);
    ecjet_ec_key_free(c->peer);
    ecjet_release(c);
}

/* Takes over the stock context, which may be null, and shares the keys. */
static void *allocate(context contents)
{
    context *c = contents.stock != NULL ? ecjet_copy_bytes(&contents, sizeof contents) : NULL;

    if (c != NULL) {
        ecjet_ec_key_share(c->key);
        ecjet_ec_key_share(c->peer);
    } else if (contents.stock != NULL) {
        STOCK(&contents)->free(contents.stock);
    }
    return c;
}

static void *new_context(const ecjet_slot *slot, const char *properties)
{
    (void)properties;
    return allocate((context){
        .slot = slot, .stock = slot->stock.keyexch.create(slot->binding->provider->stock_context)});
}

static void *duplicate(void *ctx)
{
    context copy = *(context *)ctx;

    copy.stock = STOCK(&copy)->dup(copy.stock);
    return allocate(copy);
}

static void replace(ecjet_ec_key **holder, ecjet_ec_key *key)
{
    ecjet_ec_key *before = *holder;

    *holder = ecjet_ec_key_share(key);
    ecjet_ec_key_free(before);
}

/* The stock context takes the mode first, so it keeps a valid one even if it refuses the rest. */
static void note_options(context *c, const OSSL_PARAM params[])
{
    const OSSL_PARAM *given =
        ecjet_host.OSSL_PARAM_locate_const(params, OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE);
    int mode = 0;

    c->has_options |= params != NULL;
    if (given == NULL)
        return;
    ecjet_host.ERR_set_mark();
    if (ecjet_host.OSSL_PARAM_get_int(given, &mode) && mode >= AS_THE_KEY && mode <= 1)
        c->cofactor_mode = mode;
    ecjet_host.ERR_pop_to_mark();
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    context *c = ctx;

    if (key == NULL)
        return 0;
    replace(&c->key, key);
    c->cofactor_mode = AS_THE_KEY;
    note_options(c, params);
    return STOCK(c)->init(c->stock, ecjet_ec_outline(key), params);
}

static int set_peer(void *ctx, void *peer)
{
    context *c = ctx;

    if (peer == NULL)
        return 0;
    if ((c->slot->relays ||
         !ecjet_ec_share_a_curve(ecjet_ec_read_parts(c->key), ecjet_ec_read_parts(peer))) &&
        STOCK(c)->set_peer(c->stock, ecjet_ec_outline(peer)) <= 0)
        return 0;
    replace(&c->peer, peer);
    return 1;
}

static bool read_kdf_options(kdf_options *o, const context *c)
{
    OSSL_PARAM asked[] = {
        OSSL_PARAM_octet_ptr(OSSL_EXCHANGE_PARAM_KDF_UKM, &o->shared_info, 0),
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, o->kdf, sizeof o->kdf),
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST, o->hash, sizeof o->hash),
        OSSL_PARAM_size_t(OSSL_EXCHANGE_PARAM_KDF_OUTLEN, &o->kdf_size),
        OSSL_PARAM_END,
    };
    const bool done = !c->has_options || STOCK(c)->get_params(c->stock, asked) > 0;

    o->shared_info_size = o->shared_info != NULL ? asked[0].return_size : 0;
    return done;
}

/* Resolves AS_THE_KEY, for which the key's present flag counts. */
static bool read_cofactor_mode(int *mode, const context *c)
{
    OSSL_PARAM asked[] = {OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, mode), OSSL_PARAM_END};

    *mode = c->cofactor_mode == 1;
    return c->cofactor_mode != AS_THE_KEY || c->key->is_compact ||
           c->key->binding->stock->get_params(c->key->stock, asked);
}

/* Starting a context resets only its mode and its kind of KDF. */
static int derive_by_stock(const context *c, kdf_options *o, unsigned char *out, size_t *size,
                           size_t capacity)
{
    int mode = c->cofactor_mode;
    const OSSL_PARAM options[] = {
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &mode),
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, o->kdf, strlen(o->kdf)),
        OSSL_PARAM_END,
    };
    void *stock = STOCK(c)->dup(c->stock);

    if (stock == NULL)
        return 0;
    void *key = ecjet_ec_lend(c->key, out != NULL ? OSSL_KEYMGMT_SELECT_PRIVATE_KEY : 0);
    const int done = STOCK(c)->init(stock, key, options) > 0 &&
                     STOCK(c)->set_peer(stock, ecjet_ec_stock_key(c->peer)) > 0 &&
                     STOCK(c)->derive(stock, out, size, capacity) > 0;
    ecjet_ec_take_back(c->key, key);
    STOCK(c)->free(stock);
    return done;
}

static bool agree(uint8_t *shared, const context *c)
{
    const ecjet_provider *provider = c->key->binding->provider;
    const ecjet_curve *curve = c->key->domain->curve;
    const ecjet_source source = ecjet_provider_source(provider, curve);
    ecjet_term term = {.point = c->peer->point};
    ecjet_blinding blinding;
    int uses_cofactor = 0;

    if (curve->cofactor > 1 && !read_cofactor_mode(&uses_cofactor, c))
        return false;
    ecjet_secret_value(&term.scalar, c->key->secret);
    if (uses_cofactor)
        ecjet_scale_by_cofactor(&term.scalar, curve);
    const bool done = ecjet_draw_blinding(&blinding, curve, &source) &&
                      ecjet_ecdh(shared, c->key->domain->backend, &term, blinding.factor);
    ecjet_wipe(&term, sizeof term);
    ecjet_wipe(&blinding, sizeof blinding);
    ecjet_trace(provider, "derive", curve->name);
    return done;
}

static bool apply_kdf(unsigned char *out, const context *c, kdf_options *o, uint8_t *shared,
                      size_t size)
{
    EVP_KDF *kdf = ecjet_host.EVP_KDF_fetch(c->key->binding->provider->libctx, o->kdf, NULL);
    EVP_KDF_CTX *deriving = kdf != NULL ? ecjet_host.EVP_KDF_CTX_new(kdf) : NULL;
    const OSSL_PARAM inputs[] = {
        OSSL_PARAM_utf8_string(OSSL_KDF_PARAM_DIGEST, o->hash, strlen(o->hash)),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, shared, size),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, o->shared_info, o->shared_info_size),
        OSSL_PARAM_END,
    };
    const bool done =
        deriving != NULL && ecjet_host.EVP_KDF_derive(deriving, out, o->kdf_size, inputs) > 0;

    ecjet_host.EVP_KDF_CTX_free(deriving);
    ecjet_host.EVP_KDF_free(kdf);
    return done;
}

static bool can_agree(const context *c)
{
    return !c->slot->relays &&
           ecjet_ec_share_a_curve(ecjet_ec_read_parts(c->key), ecjet_ec_read_parts(c->peer)) &&
           c->key->secret != NULL && c->peer->has_point;
}

/* Without a KDF, a short buffer gets the start of the secret, as from the default provider. */
static int derive(void *ctx, unsigned char *out, size_t *size, size_t capacity)
{
    const context *c = ctx;
    uint8_t shared[sizeof(ecjet_element)];
    kdf_options o = {0};

    if (c->peer == NULL)
        return STOCK(c)->derive(c->stock, out, size, capacity);
    if (!read_kdf_options(&o, c))
        return 0;
    const bool has_kdf = o.kdf[0] != '\0';
    const bool is_sound = has_kdf ? o.hash[0] != '\0' && capacity >= o.kdf_size : capacity > 0;
    if (!can_agree(c) || (out != NULL && !is_sound))
        return derive_by_stock(c, &o, out, size, capacity);

    const size_t shared_size = ecjet_field_size(c->key->domain->curve);
    const size_t result_size = has_kdf                                 ? o.kdf_size
                               : out != NULL && capacity < shared_size ? capacity
                                                                       : shared_size;
    const bool done =
        out == NULL || (agree(shared, c) && (has_kdf ? apply_kdf(out, c, &o, shared, shared_size)
                                                     : memcpy(out, shared, result_size) != NULL));
    ecjet_wipe(shared, sizeof shared);
    if (done)
        *size = result_size;
    return done;
}

/* The outline has the key's flag as it was at the start. */
static int get_params(void *ctx, OSSL_PARAM params[])
{
    const context *c = ctx;
    OSSL_PARAM *asked =
        ecjet_host.OSSL_PARAM_locate(params, OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE);
    int mode = 0;

    return STOCK(c)->get_params(c->stock, params) &&
           (asked == NULL ||
            (read_cofactor_mode(&mode, c) && ecjet_host.OSSL_PARAM_set_int(asked, mode)));
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    context *c = ctx;

    note_options(c, params);
    return STOCK(c)->set_params(c->stock, params);
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provctx)
{
    const ecjet_provider *provider = provctx;

    return ecjet_stock_for(provider, &ecjet_ec_ecdh)
        ->keyexch.gettable_params(ctx != NULL ? ((context *)ctx)->stock : NULL,
                                  provider->stock_context);
}

static const OSSL_PARAM *settable_params(void *ctx, void *provctx)
{
    const ecjet_provider *provider = provctx;

    return ecjet_stock_for(provider, &ecjet_ec_ecdh)
        ->keyexch.settable_params(ctx != NULL ? ((context *)ctx)->stock : NULL,
                                  provider->stock_context);
}

static const OSSL_DISPATCH functions[] = {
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

const ecjet_algorithm ecjet_ec_ecdh = {OSSL_OP_KEYEXCH, "ECDH", false, new_context, functions, 0};
