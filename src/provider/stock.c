/*
 * Reaches the default provider through its dispatch tables. A fetch would find ecjet itself, and
 * would cost more than some operations.
 */
#include "provider/provider.h"

#include <openssl/provider.h>

static OSSL_FUNC_keymgmt_import_types_fn *import_types;
static OSSL_FUNC_keymgmt_export_types_fn *export_types;

/* No reference is needed: a provider lasts as long as its library context, unloaded or not. */
static int note_if_default(OSSL_PROVIDER *candidate, void *found)
{
    if (strcmp(OSSL_PROVIDER_get0_name(candidate), "default") == 0)
        *(const OSSL_PROVIDER **)found = candidate;
    return 1;
}

/* Never null: a missing algorithm has no functions. */
static const OSSL_DISPATCH *functions_of(const OSSL_PROVIDER *provider, int operation,
                                         const char *name)
{
    static const OSSL_DISPATCH none = {0};
    int no_cache = 0;
    const OSSL_ALGORITHM *each = OSSL_PROVIDER_query_operation(provider, operation, &no_cache);

    for (; each != NULL && each->algorithm_names != NULL; each++)
        if (strcspn(each->algorithm_names, ":") == strlen(name) &&
            strncmp(each->algorithm_names, name, strlen(name)) == 0)
            return each->implementation;
    return &none;
}

void (*ecjet_function_numbered(const OSSL_DISPATCH *table, int number))(void)
{
    while (table->function_id != 0 && table->function_id != number)
        table++;
    return table->function;
}

static bool bind_functions(ecjet_stock *stock)
{
    const OSSL_DISPATCH *table = NULL;
    bool has_all = true;

#define BIND(name, number)                                                                         \
    stock->name = (OSSL_FUNC_##name##_fn *)ecjet_function_numbered(table, OSSL_FUNC_##number);     \
    has_all &= stock->name != NULL;
    table = functions_of(stock->provider, OSSL_OP_KEYMGMT, "EC");
    stock->keymgmt_gen_get_params = (OSSL_FUNC_keymgmt_get_params_fn *)ecjet_function_numbered(
        table, OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS);
    stock->keymgmt_gen_gettable_params =
        (OSSL_FUNC_keymgmt_gen_settable_params_fn *)ecjet_function_numbered(
            table, OSSL_FUNC_KEYMGMT_GEN_GETTABLE_PARAMS);
    ECJET_KEYMGMT_CALLS(BIND)
    table = functions_of(stock->provider, OSSL_OP_SIGNATURE, "ECDSA");
    ECJET_SIGNATURE_CALLS(BIND)
    table = functions_of(stock->provider, OSSL_OP_KEYEXCH, "ECDH");
    ECJET_KEYEXCH_CALLS(BIND)
    return has_all;
}

static bool bind(ecjet_provider *provider)
{
    ecjet_stock *stock = &provider->stock;

    OSSL_PROVIDER_do_all(provider->libctx, note_if_default, &stock->provider);
    if (stock->provider == NULL || !bind_functions(stock))
        return false;
    stock->context = OSSL_PROVIDER_get0_provider_ctx(stock->provider);
    ecjet_mirror_encoders(&provider->encoders, OSSL_PROVIDER_query_operation(
                                                   stock->provider, OSSL_OP_ENCODER, &(int){0}));
    __atomic_store_n(&import_types, stock->keymgmt_import_types, __ATOMIC_RELAXED);
    __atomic_store_n(&export_types, stock->keymgmt_export_types, __ATOMIC_RELAXED);
    return true;
}

bool ecjet_bind_stock(ecjet_provider *provider)
{
    if (!__atomic_load_n(&provider->is_bound, __ATOMIC_ACQUIRE) &&
        CRYPTO_THREAD_write_lock(provider->binding)) {
        if (!provider->is_bound)
            __atomic_store_n(&provider->is_bound, bind(provider), __ATOMIC_RELEASE);
        CRYPTO_THREAD_unlock(provider->binding);
    }
    return __atomic_load_n(&provider->is_bound, __ATOMIC_ACQUIRE);
}

void ecjet_release_stock(ecjet_provider *provider)
{
    for (size_t i = 0; i < ECJET_CURVE_LIMIT; i++)
        if (provider->blanks[i] != NULL)
            provider->stock.keymgmt_free(provider->blanks[i]);
}

const OSSL_PARAM *ecjet_stock_import_types(int selection)
{
    return __atomic_load_n(&import_types, __ATOMIC_RELAXED)(selection);
}

const OSSL_PARAM *ecjet_stock_export_types(int selection)
{
    return __atomic_load_n(&export_types, __ATOMIC_RELAXED)(selection);
}

static void *new_blank(const ecjet_stock *stock, const ecjet_curve *curve)
{
    char name[32];
    void *blank = stock->keymgmt_new(stock->context);

    OPENSSL_strlcpy(name, curve->name, sizeof name);
    const OSSL_PARAM group[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, 0), OSSL_PARAM_END};
    if (blank != NULL && stock->keymgmt_import(blank, OSSL_KEYMGMT_SELECT_ALL_PARAMETERS, group))
        return blank;
    stock->keymgmt_free(blank);
    return NULL;
}

/* If there is none, the default provider meets the same error when it is given the real key. */
void *ecjet_blank_key(ecjet_provider *provider, const ecjet_curve *curve)
{
    void **slot = provider->blanks;

    for (const ecjet_curve *each = NULL; (each = ecjet_next_curve(each)) != curve;)
        slot++;
    if (slot >= provider->blanks + ECJET_CURVE_LIMIT)
        return NULL;
    void *blank = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
    return blank != NULL
               ? blank
               : ecjet_publish_stock_key(provider, slot, new_blank(&provider->stock, curve));
}

void *ecjet_publish_stock_key(ecjet_provider *provider, void **slot, void *key)
{
    void *earlier = NULL;

    if (__atomic_compare_exchange_n(slot, &earlier, key, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return key;
    provider->stock.keymgmt_free(key);
    return earlier;
}
