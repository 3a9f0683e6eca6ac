#include "provider/entry.h"

#include "base/version.h"
#include "provider/binding.h"
#include "provider/offers.h"
#include "provider/settings.h"
#include "schemes/key_cache.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static ecjet_provider *loaded;

ecjet_provider *ecjet_provider_in(const OSSL_LIB_CTX *libctx)
{
    pthread_mutex_lock(&list_lock);
    ecjet_provider *provider = loaded;
    while (provider != NULL && provider->libctx != libctx)
        provider = provider->next;
    pthread_mutex_unlock(&list_lock);
    return provider;
}

typedef struct {
    const ecjet_provider *provider;
    OSSL_CALLBACK *callback;
    void *argument;
} listener;

static int pass_on_if_managed(const OSSL_PARAM group[], void *argument)
{
    const listener *to = argument;
    const char *algorithm = "";

    ecjet_host.OSSL_PARAM_get_utf8_string_ptr(
        ecjet_host.OSSL_PARAM_locate_const(group, OSSL_CAPABILITY_TLS_GROUP_ALG), &algorithm);
    for (size_t i = 0; i < ECJET_KEY_TYPES; i++)
        if (to->provider->bindings[i].stock != NULL &&
            strcmp(algorithm, to->provider->bindings[i].type->name) == 0)
            return to->callback(group, to->argument);
    return 1;
}

/*
 * An older libssl uses a group only if the provider that lists it also manages its keys. From 3.5
 * on, the default provider's list serves, and a second one would show each group twice.
 */
static int get_capabilities(void *context, const char *capability, OSSL_CALLBACK *callback,
                            void *argument)
{
    ecjet_provider *provider = context;
    const bool needs_groups =
        ecjet_host.OPENSSL_version_major() == 3 && ecjet_host.OPENSSL_version_minor() < 5;

    if (!needs_groups || strcmp(capability, "TLS-GROUP") != 0 || !ecjet_survey(provider))
        return 1;
    return ecjet_host.OSSL_PROVIDER_get_capabilities(
        provider->stock, capability, pass_on_if_managed, &(listener){provider, callback, argument});
}

static const OSSL_PARAM *gettable_params(void *context)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_utf8_ptr("obstacle", NULL, 0),
        OSSL_PARAM_END,
    };

    (void)context;
    return gettable;
}

/* Returns why ecjet is not chosen for EC keys, or an empty string. */
static const char *obstacle(ecjet_provider *provider)
{
    const ecjet_binding *ec = &provider->bindings[ECJET_EC_KEYS];

    if (!ecjet_survey(provider) || ec->stock == NULL)
        return "no default provider with EC keys is active";
    if (ecjet_stands_aside(ec))
        return ec->obstacle;
    return ecjet_host_has_key_method() ? "an ENGINE or an EC_KEY_METHOD is the default" : "";
}

static bool tell(OSSL_PARAM params[], const char *name, const char *value)
{
    OSSL_PARAM *asked = ecjet_host.OSSL_PARAM_locate(params, name);

    return asked == NULL || ecjet_host.OSSL_PARAM_set_utf8_ptr(asked, value);
}

/* Looking for an obstacle can activate the default provider, so it is done only on request. */
static int get_params(void *context, OSSL_PARAM params[])
{
    ecjet_provider *provider = context;
    OSSL_PARAM *status = ecjet_host.OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);

    return tell(params, OSSL_PROV_PARAM_NAME, "ecjet") &&
           tell(params, OSSL_PROV_PARAM_VERSION, ECJET_VERSION) &&
           tell(params, OSSL_PROV_PARAM_BUILDINFO, provider->build_info) &&
           (status == NULL || ecjet_host.OSSL_PARAM_set_int(status, 1)) &&
           (ecjet_host.OSSL_PARAM_locate(params, "obstacle") == NULL ||
            tell(params, "obstacle", obstacle(provider)));
}

/* The last key can outlive its library context and OPENSSL_cleanup, so this touches neither. */
static void teardown(void *context)
{
    ecjet_provider *provider = context, **link = &loaded;

    pthread_mutex_lock(&list_lock);
    while (*link != provider)
        link = &(*link)->next;
    *link = provider->next;
    if (loaded == NULL)
        ecjet_key_cache_flush();
    pthread_mutex_unlock(&list_lock);
    ecjet_unbind(provider);
    ecjet_release(provider->trace_path);
    free(provider);
}

#define UPCALL(name, number) OSSL_FUNC_##name(ecjet_entry_numbered(in, OSSL_FUNC_##number))

static ecjet_provider *new_provider(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in)
{
    ecjet_provider *provider = calloc(1, sizeof *provider);
    char *trace_path = NULL;

    UPCALL(core_get_params, CORE_GET_PARAMS)
    (handle, (OSSL_PARAM[]){OSSL_PARAM_utf8_ptr("trace", &trace_path, 0), OSSL_PARAM_END});
    if (provider == NULL)
        return NULL;
    provider->libctx =
        ecjet_concrete_context((OSSL_LIB_CTX *)UPCALL(core_get_libctx, CORE_GET_LIBCTX)(handle));
    provider->handle = handle;
    provider->drop_reference = UPCALL(provider_free, PROVIDER_FREE);
    provider->trace_path = ecjet_copy_text(trace_path);
    pthread_mutex_init(&provider->lock, NULL);
    ecjet_apply_host_settings();
    ecjet_describe_backends(provider->build_info, sizeof provider->build_info);

    pthread_mutex_lock(&list_lock);
    provider->next = loaded;
    loaded = provider;
    pthread_mutex_unlock(&list_lock);
    return provider;
}

/* Under a libcrypto that it cannot call, the provider loads and offers nothing. */
int ecjet_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                        const OSSL_DISPATCH **out, void **provctx)
{
    static const OSSL_DISPATCH nothing[] = {{0}};
    static const OSSL_DISPATCH functions[] = {
        ECJET_ENTRY(PROVIDER_QUERY_OPERATION, ecjet_query_operation),
        ECJET_ENTRY(PROVIDER_GET_CAPABILITIES, get_capabilities),
        ECJET_ENTRY(PROVIDER_GETTABLE_PARAMS, gettable_params),
        ECJET_ENTRY(PROVIDER_GET_PARAMS, get_params),
        ECJET_ENTRY(PROVIDER_TEARDOWN, teardown),
        {0},
    };
    const bool has_host = ecjet_find_host(in);

    *out = has_host ? functions : nothing;
    *provctx = has_host ? new_provider(handle, in) : NULL;
    return !has_host || *provctx != NULL;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    return ecjet_provider_init(handle, in, out, provctx);
}
