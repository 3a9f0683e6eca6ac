/*
 * Each of the default provider's EC encoders, on a key's twin. OpenSSL would otherwise reach them
 * by an export and an import, which lose a point's form, restore a dropped seed and refuse some
 * keys. With no import of their own, these serve only ecjet's keys.
 */
#include "provider/provider.h"

#include <stdio.h>

typedef struct {
    const OSSL_DISPATCH *functions;
    void *stock;
} context;

#define CALL(functions, name, number)                                                              \
    ((OSSL_FUNC_encoder_##name##_fn *)ecjet_function_numbered(functions,                           \
                                                              OSSL_FUNC_ENCODER_##number))

static void *new_context(ecjet_provider *provider, size_t index)
{
    const OSSL_DISPATCH *functions = provider->encoders.stock[index];
    context *c = OPENSSL_malloc(sizeof *c);

    if (c != NULL)
        *c = (context){functions, CALL(functions, newctx, NEWCTX)(provider->stock.context)};
    if (c != NULL && c->stock != NULL)
        return c;
    OPENSSL_free(c);
    return NULL;
}

static void free_context(void *ctx)
{
    context *c = ctx;

    if (c != NULL)
        CALL(c->functions, freectx, FREECTX)(c->stock);
    OPENSSL_free(c);
}

static int does_selection(ecjet_provider *provider, size_t index, int selection)
{
    OSSL_FUNC_encoder_does_selection_fn *does =
        CALL(provider->encoders.stock[index], does_selection, DOES_SELECTION);

    return does == NULL || does(provider->stock.context, selection);
}

static const OSSL_PARAM *settable_params(ecjet_provider *provider, size_t index)
{
    OSSL_FUNC_encoder_settable_ctx_params_fn *settable =
        CALL(provider->encoders.stock[index], settable_ctx_params, SETTABLE_CTX_PARAMS);

    return settable != NULL ? settable(provider->stock.context) : NULL;
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    const context *c = ctx;
    OSSL_FUNC_encoder_set_ctx_params_fn *set = CALL(c->functions, set_ctx_params, SET_CTX_PARAMS);

    return set == NULL || set(c->stock, params);
}

static int encode(void *ctx, OSSL_CORE_BIO *out, const void *key, const OSSL_PARAM abstract[],
                  int selection, OSSL_PASSPHRASE_CALLBACK *ask, void *argument)
{
    const context *c = ctx;
    void *twin = key != NULL ? ecjet_key_twin(ecjet_key_of(key)) : NULL;

    return twin != NULL && CALL(c->functions, encode, ENCODE)(c->stock, out, twin, abstract,
                                                              selection, ask, argument);
}

/* Three calls do not say which encoder they are for, so each encoder needs its own. */
// clang-format off
#define EACH_INDEX(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17)
#define DEFINE(i) \
    static void *new_##i(void *provider) { return new_context(provider, i); } \
    static int does_##i(void *provider, int wanted) { return does_selection(provider, i, wanted); } \
    static const OSSL_PARAM *settable_##i(void *provider) { return settable_params(provider, i); }
#define LIST(i) { \
    ECJET_ENTRY(ENCODER_NEWCTX, new_##i), ECJET_ENTRY(ENCODER_DOES_SELECTION, does_##i), \
    ECJET_ENTRY(ENCODER_SETTABLE_CTX_PARAMS, settable_##i), \
    ECJET_ENTRY(ENCODER_SET_CTX_PARAMS, set_params), ECJET_ENTRY(ENCODER_ENCODE, encode), \
    ECJET_ENTRY(ENCODER_FREECTX, free_context), {0}},

EACH_INDEX(DEFINE)
static const OSSL_DISPATCH tables[ECJET_ENCODER_LIMIT][7] = {EACH_INDEX(LIST)};
// clang-format on

/* The default provider's properties end with the output and the structure, after its name and fips.
 */
void ecjet_mirror_encoders(ecjet_encoders *mirror, const OSSL_ALGORITHM *stock)
{
    for (size_t i = 0; stock != NULL && stock->algorithm_names != NULL && i < ECJET_ENCODER_LIMIT;
         stock++) {
        const char *format = strstr(stock->property_definition, ",output=");
        char *properties = mirror->properties[i];

        if (strcmp(stock->algorithm_names, "EC") != 0 || format == NULL ||
            strstr(format, "fips") != NULL ||
            snprintf(properties, sizeof *mirror->properties, ECJET_PROPERTIES "%s", format) >=
                (int)sizeof *mirror->properties)
            continue;
        mirror->stock[i] = stock->implementation;
        mirror->algorithms[i] = (OSSL_ALGORITHM){"EC", properties, tables[i], NULL};
        i++;
    }
}
