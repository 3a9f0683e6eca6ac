/* DHKEM is the default provider's. ../ec/dhkem.c says why ecjet offers it. */
#include "provider/curve25519/algorithms.h"

static void *new_context(const ecjet_slot *slot, const char *properties)
{
    (void)properties;
    return slot->stock.kem.create(slot->binding->provider->stock_context);
}

static const OSSL_PARAM *settable_params(void *ctx, void *provctx)
{
    return ecjet_stock_for(provctx, &ecjet_x25519_dhkem)
        ->kem.settable_params(ctx, ecjet_stock_context(provctx));
}

static const OSSL_DISPATCH functions[] = {
    ECJET_ENTRY(KEM_SETTABLE_CTX_PARAMS, settable_params),
    ECJET_INHERITED(KEM_ENCAPSULATE_INIT),
    ECJET_INHERITED(KEM_DECAPSULATE_INIT),
    ECJET_INHERITED(KEM_AUTH_ENCAPSULATE_INIT),
    ECJET_INHERITED(KEM_AUTH_DECAPSULATE_INIT),
    ECJET_INHERITED(KEM_ENCAPSULATE),
    ECJET_INHERITED(KEM_DECAPSULATE),
    ECJET_INHERITED(KEM_SET_CTX_PARAMS),
    ECJET_INHERITED(KEM_DUPCTX),
    ECJET_INHERITED(KEM_FREECTX),
    {0},
};

const ecjet_algorithm ecjet_x25519_dhkem = {OSSL_OP_KEM, "X25519",  false,
                                            new_context, functions, 0};
