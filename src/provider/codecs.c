#include "provider/codecs.h"

#include <openssl/core_object.h>

#include <string.h>

typedef struct {
    const ecjet_slot *slot;
    void *stock;
} context;

static void *new_context(const ecjet_slot *slot, const char *properties)
{
    const context contents = {slot,
                              slot->stock.codec.create(slot->binding->provider->stock_context)};

    (void)properties;
    return ecjet_wrap(&contents, sizeof contents, contents.stock, slot->stock.codec.free);
}

static void free_context(void *ctx)
{
    context *c = ctx;

    if (c != NULL)
        c->slot->stock.codec.free(c->stock);
    ecjet_release(c);
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    const context *c = ctx;

    return c->slot->stock.codec.set_params(c->stock, params);
}

/* OpenSSL passes as constant a key whose stock key may still have to be made. */
static int encode(void *ctx, OSSL_CORE_BIO *out, void *key, const OSSL_PARAM abstract[],
                  int selection, OSSL_PASSPHRASE_CALLBACK *ask, void *argument)
{
    const context *c = ctx;
    const ecjet_key_type *type = c->slot->binding->type;
    void *stock_key = key != NULL ? type->lend(key, selection) : NULL;

    if (stock_key == NULL)
        return 0;
    const int done =
        c->slot->stock.codec.encode(c->stock, out, stock_key, abstract, selection, ask, argument);
    type->take_back(key, stock_key);
    return done;
}

typedef struct {
    ecjet_binding *binding;
    OSSL_CALLBACK *callback;
    void *argument;
} recipient;

/* A key of another type, as SM2's is, is left to the default provider's decoder. */
static int pass_on_as_own(const OSSL_PARAM decoded[], void *argument)
{
    const recipient *to = argument;
    const ecjet_key_type *type = to->binding->type;
    const OSSL_PARAM *name =
        ecjet_host.OSSL_PARAM_locate_const(decoded, OSSL_OBJECT_PARAM_DATA_TYPE);
    const OSSL_PARAM *reference =
        ecjet_host.OSSL_PARAM_locate_const(decoded, OSSL_OBJECT_PARAM_REFERENCE);

    if (name == NULL || reference == NULL || strcmp(name->data, type->name) != 0)
        return 1;
    void *stock_key = to->binding->stock->load(reference->data, reference->data_size);
    if (stock_key == NULL)
        return 1;

    void *key = type->adopt(to->binding, stock_key);
    int kind = OSSL_OBJECT_PKEY;
    const OSSL_PARAM object[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &kind),
        *name,
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof key),
        OSSL_PARAM_END,
    };
    const int answer = key != NULL && to->callback(object, to->argument);
    (type->free != NULL ? type->free : to->binding->stock->free)(key);
    return answer;
}

/* Success without a call of `callback` sends OpenSSL on to the next decoder. */
static int decode(void *ctx, OSSL_CORE_BIO *in, int selection, OSSL_CALLBACK *callback,
                  void *argument, OSSL_PASSPHRASE_CALLBACK *ask, void *ask_argument)
{
    const context *c = ctx;
    recipient to = {c->slot->binding, callback, argument};

    return ecjet_stands_aside(to.binding)
               ? 1
               : c->slot->stock.codec.decode(c->stock, in, selection, pass_on_as_own, &to, ask,
                                             ask_argument);
}

void *ecjet_load_decoded(const void *reference, size_t size)
{
    void **holder = (void **)(uintptr_t)reference; // NOLINT(performance-no-int-to-ptr)
    void *key = size == sizeof key ? *holder : NULL;

    if (key != NULL)
        *holder = NULL;
    return key;
}

static int export_decoded(void *ctx, const void *reference, size_t size, OSSL_CALLBACK *callback,
                          void *argument)
{
    const context *c = ctx;
    const ecjet_key_type *type = c->slot->binding->type;
    void *key = size == sizeof key ? *(void *const *)reference : NULL;
    void *stock_key = key != NULL ? type->lend(key, OSSL_KEYMGMT_SELECT_ALL) : NULL;

    if (stock_key == NULL)
        return 0;
    const int done = c->slot->stock.codec.export_object(c->stock, &stock_key, sizeof stock_key,
                                                        callback, argument);
    type->take_back(key, stock_key);
    return done;
}

/* With no function to import, an encoder is given only ecjet's keys. */
static const OSSL_DISPATCH encoder_functions[] = {
    ECJET_ENTRY(ENCODER_FREECTX, free_context),
    ECJET_ENTRY(ENCODER_SET_CTX_PARAMS, set_params),
    ECJET_ENTRY(ENCODER_ENCODE, encode),
    {0},
};

static const OSSL_DISPATCH decoder_functions[] = {
    ECJET_ENTRY(DECODER_FREECTX, free_context),
    ECJET_ENTRY(DECODER_SET_CTX_PARAMS, set_params),
    ECJET_ENTRY(DECODER_DECODE, decode),
    ECJET_ENTRY(DECODER_EXPORT_OBJECT, export_decoded),
    {0},
};

const ecjet_algorithm ecjet_encoder = {OSSL_OP_ENCODER,   NULL, false, new_context,
                                       encoder_functions, 0};
const ecjet_algorithm ecjet_decoder = {OSSL_OP_DECODER,   NULL, false, new_context,
                                       decoder_functions, 0};
