/*
 * DHKEM is the default provider's, on its own contexts. ecjet offers it only so that OpenSSL does
 * not copy a key to that provider, where the copy would miss later changes.
 */
#include "provider/ec/algorithms.h"
#include "provider/ec/stock_key.h"

enum { PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY, PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY };

static const ecjet_stock_kem *stock_for(const ecjet_ec_key *key)
{
    return &ecjet_stock_for(key->binding->provider, &ecjet_ec_dhkem)->kem;
}

static void *new_context(const ecjet_slot *slot, const char *properties)
{
    (void)properties;
    return slot->stock.kem.create(slot->binding->provider->stock_context);
}

/* The context takes references of its own to the stock keys. */
static int start(OSSL_FUNC_kem_encapsulate_init_fn *init, void *ctx, void *recipient, int selection,
                 const OSSL_PARAM params[])
{
    void *stock_key = ecjet_ec_lend(recipient, selection);
    const int answer = stock_key != NULL ? init(ctx, stock_key, params) : 0;

    ecjet_ec_take_back(recipient, stock_key);
    return answer;
}

static int encapsulate_init(void *ctx, void *recipient, const OSSL_PARAM params[])
{
    return start(stock_for(recipient)->encapsulate_init, ctx, recipient, PUBLIC, params);
}

static int decapsulate_init(void *ctx, void *recipient, const OSSL_PARAM params[])
{
    return start(stock_for(recipient)->decapsulate_init, ctx, recipient, PRIVATE, params);
}

static int start_with_sender(void *ctx, void *recipient, void *sender, bool sends,
                             const OSSL_PARAM params[])
{
    const ecjet_stock_kem *stock = stock_for(recipient);
    void *to = ecjet_ec_lend(recipient, sends ? PUBLIC : PRIVATE);
    void *from = ecjet_ec_lend(sender, sends ? PRIVATE : PUBLIC);
    int answer = 0;

    if (to != NULL && from != NULL)
        answer = (sends ? stock->auth_encapsulate_init
                        : stock->auth_decapsulate_init)(ctx, to, from, params);
    ecjet_ec_take_back(recipient, to);
    ecjet_ec_take_back(sender, from);
    return answer;
}

static int auth_encapsulate_init(void *ctx, void *recipient, void *sender,
                                 const OSSL_PARAM params[])
{
    return start_with_sender(ctx, recipient, sender, true, params);
}

static int auth_decapsulate_init(void *ctx, void *recipient, void *sender,
                                 const OSSL_PARAM params[])
{
    return start_with_sender(ctx, recipient, sender, false, params);
}

static const OSSL_PARAM *settable_params(void *ctx, void *provctx)
{
    const ecjet_provider *provider = provctx;

    return ecjet_stock_for(provider, &ecjet_ec_dhkem)
        ->kem.settable_params(ctx, provider->stock_context);
}

static const OSSL_DISPATCH functions[] = {
    ECJET_ENTRY(KEM_ENCAPSULATE_INIT, encapsulate_init),
    ECJET_ENTRY(KEM_DECAPSULATE_INIT, decapsulate_init),
    ECJET_ENTRY(KEM_AUTH_ENCAPSULATE_INIT, auth_encapsulate_init),
    ECJET_ENTRY(KEM_AUTH_DECAPSULATE_INIT, auth_decapsulate_init),
    ECJET_ENTRY(KEM_SETTABLE_CTX_PARAMS, settable_params),
    ECJET_INHERITED(KEM_ENCAPSULATE),
    ECJET_INHERITED(KEM_DECAPSULATE),
    ECJET_INHERITED(KEM_SET_CTX_PARAMS),
    ECJET_INHERITED(KEM_DUPCTX),
    ECJET_INHERITED(KEM_FREECTX),
    {0},
};

const ecjet_algorithm ecjet_ec_dhkem = {OSSL_OP_KEM, "EC", false, new_context, functions, 0};
