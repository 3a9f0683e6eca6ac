/* X25519's key exchange. */
#include "provider/curve25519/algorithms.h"
#include "provider/curve25519/key.h"
#include "provider/services.h"

#include <openssl/proverr.h>

/* The default provider's context holds the references to the keys. */
typedef struct {
    const ecjet_slot *slot;
    void *stock, *key, *peer;
} context;

static void *wrap(context contents)
{
    return ecjet_wrap(&contents, sizeof contents, contents.stock,
                      contents.slot->stock.keyexch.free);
}

static void *new_context(const ecjet_slot *slot, const char *properties)
{
    (void)properties;
    return wrap((context){
        .slot = slot, .stock = slot->stock.keyexch.create(slot->binding->provider->stock_context)});
}

static void *duplicate(void *ctx)
{
    const context *c = ctx;

    return wrap((context){c->slot, c->slot->stock.keyexch.dup(c->stock), c->key, c->peer});
}

static void free_context(void *ctx)
{
    context *c = ctx;

    if (c != NULL)
        c->slot->stock.keyexch.free(c->stock);
    ecjet_release(c);
}

static int init(void *ctx, void *key, const OSSL_PARAM params[])
{
    context *c = ctx;
    const int answer = c->slot->stock.keyexch.init(c->stock, key, params);

    c->key = answer > 0 ? key : NULL;
    return answer;
}

static int set_peer(void *ctx, void *peer)
{
    context *c = ctx;
    const int answer = c->slot->stock.keyexch.set_peer(c->stock, peer);

    c->peer = answer > 0 ? peer : NULL;
    return answer;
}

static int derive(void *ctx, unsigned char *secret, size_t *size, size_t capacity)
{
    const context *c = ctx;
    const ecjet_binding *binding = c->slot->binding;
    ecjet_key_bytes halves;
    ecjet_x25519_exchange exchange = {secret, halves.private_key, halves.public_key, false};

    if (c->slot->relays || secret == NULL || capacity < ECJET_25519_SIZE ||
        !ecjet_25519_read(&halves, binding, c->peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY) ||
        !ecjet_25519_read(&halves, binding, c->key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        return c->slot->stock.keyexch.derive(c->stock, secret, size, capacity);
    ecjet_x25519_agree(ecjet_edwards_backend_in_use(), &exchange, 1);
    ecjet_wipe(&halves, sizeof halves);
    ecjet_trace(binding->provider, "derive", binding->type->name);
    if (exchange.has_failed) {
        ecjet_raise(PROV_R_FAILED_DURING_DERIVATION);
        return 0;
    }
    *size = ECJET_25519_SIZE;
    return 1;
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    const context *c = ctx;

    return c->slot->stock.keyexch.get_params(c->stock, params);
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provctx)
{
    const context *c = ctx;

    return ecjet_stock_for(provctx, &ecjet_x25519_exchanges)
        ->keyexch.gettable_params(c != NULL ? c->stock : NULL, ecjet_stock_context(provctx));
}

static const OSSL_DISPATCH functions[] = {
    ECJET_ENTRY(KEYEXCH_DUPCTX, duplicate),
    ECJET_ENTRY(KEYEXCH_FREECTX, free_context),
    ECJET_ENTRY(KEYEXCH_INIT, init),
    ECJET_ENTRY(KEYEXCH_SET_PEER, set_peer),
    ECJET_ENTRY(KEYEXCH_DERIVE, derive),
    ECJET_ENTRY(KEYEXCH_GET_CTX_PARAMS, get_params),
    ECJET_ENTRY(KEYEXCH_GETTABLE_CTX_PARAMS, gettable_params),
    {0},
};

const ecjet_algorithm ecjet_x25519_exchanges = {OSSL_OP_KEYEXCH, "X25519",  false,
                                                new_context,     functions, 0};
