/* The module's entry point, and what it tells OpenSSL about itself. */
#include "provider/provider.h"

#include <openssl/provider.h>

#include "base/cpu.h"
#include "base/version.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* Without the default provider, ecjet offers nothing, and asks to be asked again. */
static const OSSL_ALGORITHM *query_operation(void *context, int operation, int *no_cache)
{
    static const OSSL_ALGORITHM keys[] = {{"EC:id-ecPublicKey:1.2.840.10045.2.1", ECJET_PROPERTIES,
                                           ecjet_keymgmt_functions, "ecjet EC keys"},
                                          {0}};
    static const OSSL_ALGORITHM signatures[] = {
        {"ECDSA", ECJET_PROPERTIES, ecjet_signature_functions, "ecjet ECDSA"}, {0}};
    static const OSSL_ALGORITHM exchanges[] = {
        {"ECDH", ECJET_PROPERTIES, ecjet_exchange_functions, "ecjet ECDH"}, {0}};
    ecjet_provider *provider = context;
    const OSSL_ALGORITHM *offered = operation == OSSL_OP_KEYMGMT     ? keys
                                    : operation == OSSL_OP_SIGNATURE ? signatures
                                    : operation == OSSL_OP_KEYEXCH   ? exchanges
                                    : operation == OSSL_OP_ENCODER   ? provider->encoders.algorithms
                                                                     : NULL;

    *no_cache = offered != NULL && !ecjet_bind_stock(provider);
    return *no_cache ? NULL : offered;
}

typedef struct {
    OSSL_CALLBACK *callback;
    void *argument;
} listener;

static int pass_on_if_ec(const OSSL_PARAM group[], void *argument)
{
    const listener *to = argument;
    const char *algorithm = "";

    OSSL_PARAM_get_utf8_string_ptr(OSSL_PARAM_locate_const(group, OSSL_CAPABILITY_TLS_GROUP_ALG),
                                   &algorithm);
    return strcmp(algorithm, "EC") != 0 || to->callback(group, to->argument);
}

/* OpenSSL 3.0 uses a group only if the provider that lists it is the one that manages its keys. */
static int get_capabilities(void *context, const char *capability, OSSL_CALLBACK *callback,
                            void *argument)
{
    ecjet_provider *provider = context;

    if (strcmp(capability, "TLS-GROUP") != 0 || !ecjet_bind_stock(provider))
        return 1;
    return OSSL_PROVIDER_get_capabilities(provider->stock.provider, capability, pass_on_if_ec,
                                          &(listener){callback, argument});
}

static const OSSL_PARAM *gettable_params(void *context)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };

    (void)context;
    return gettable;
}

static bool tell(OSSL_PARAM params[], const char *name, const char *value)
{
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, name);

    return asked == NULL || OSSL_PARAM_set_utf8_ptr(asked, value);
}

static int get_params(void *context, OSSL_PARAM params[])
{
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);

    return tell(params, OSSL_PROV_PARAM_NAME, "ecjet") &&
           tell(params, OSSL_PROV_PARAM_VERSION, ECJET_VERSION) &&
           tell(params, OSSL_PROV_PARAM_BUILDINFO, ((ecjet_provider *)context)->build_info) &&
           (status == NULL || OSSL_PARAM_set_int(status, 1));
}

static void teardown(void *context)
{
    ecjet_provider *provider = context;

    ecjet_release_stock(provider);
    OSSL_LIB_CTX_free(provider->libctx);
    CRYPTO_THREAD_lock_free(provider->binding);
    OPENSSL_free(provider->trace_path);
    OPENSSL_free(provider);
}

/* OpenSSL reports the processor as "OPENSSL_ia32cap=0xA:0xB...", after applying the mask. */
static void read_settings(void)
{
    const char *report = OPENSSL_info(OPENSSL_INFO_CPU_SETTINGS);
    const char *vector = report != NULL ? strstr(report, "OPENSSL_ia32cap=") : NULL;
    ecjet_table_memory memory = {ECJET_DEFAULT_TABLE_MEMORY, malloc, free};
    char *next = NULL;

    if (vector != NULL) {
        const uint64_t basic = strtoull(strchr(vector, '=') + 1, &next, 16);
        const uint64_t extended = *next == ':' ? strtoull(next + 1, NULL, 16) : 0;

        ecjet_cpu_mask((const unsigned[4]){(unsigned)basic, (unsigned)(basic >> 32),
                                           (unsigned)extended, (unsigned)(extended >> 32)});
    }
    ecjet_parse_table_memory(&memory.limit, secure_getenv(ECJET_TABLE_MEMORY_VARIABLE));
    ecjet_key_cache_configure(&memory);
}

static void describe_backends(ecjet_provider *provider)
{
    const char *names[2] = {"none", "none"};

    for (const ecjet_curve *curve = NULL; (curve = ecjet_next_curve(curve)) != NULL;)
        names[curve->is_binary] = ecjet_backend_for(curve)->name;
    snprintf(provider->build_info, sizeof provider->build_info,
             "back end: %s on prime curves, %s on binary curves", names[0], names[1]);
}

/* The secure heap is the caller's, even if this module is linked with another libcrypto. */
static bool take_upcalls(ecjet_provider *provider, const OSSL_CORE_HANDLE *handle,
                         const OSSL_DISPATCH *in)
{
    char *trace_path = NULL;

    for (; in->function_id != 0; in++) {
        if (in->function_id == OSSL_FUNC_CRYPTO_SECURE_ZALLOC)
            provider->secure_zalloc = OSSL_FUNC_CRYPTO_secure_zalloc(in);
        if (in->function_id == OSSL_FUNC_CRYPTO_SECURE_CLEAR_FREE)
            provider->secure_clear_free = OSSL_FUNC_CRYPTO_secure_clear_free(in);
        if (in->function_id == OSSL_FUNC_CORE_GET_PARAMS)
            OSSL_FUNC_core_get_params(in)(
                handle,
                (OSSL_PARAM[]){OSSL_PARAM_utf8_ptr("trace", &trace_path, 0), OSSL_PARAM_END});
    }
    return provider->secure_zalloc != NULL && provider->secure_clear_free != NULL &&
           (trace_path == NULL || (provider->trace_path = OPENSSL_strdup(trace_path)) != NULL);
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    static const OSSL_DISPATCH functions[] = {
        ECJET_ENTRY(PROVIDER_QUERY_OPERATION, query_operation),
        ECJET_ENTRY(PROVIDER_GET_CAPABILITIES, get_capabilities),
        ECJET_ENTRY(PROVIDER_GETTABLE_PARAMS, gettable_params),
        ECJET_ENTRY(PROVIDER_GET_PARAMS, get_params),
        ECJET_ENTRY(PROVIDER_TEARDOWN, teardown),
        {0},
    };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    ecjet_provider *provider = OPENSSL_zalloc(sizeof *provider);

    if (provider == NULL)
        return 0;
    if (pthread_once(&once, read_settings) != 0 || !take_upcalls(provider, handle, in) ||
        (provider->binding = CRYPTO_THREAD_lock_new()) == NULL ||
        (provider->libctx = OSSL_LIB_CTX_new_child(handle, in)) == NULL) {
        teardown(provider);
        return 0;
    }
    describe_backends(provider);
    *out = functions;
    *provctx = provider;
    return 1;
}
