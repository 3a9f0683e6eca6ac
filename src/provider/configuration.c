/*
 * Loads the provider as a module of the configuration file, which is how ecjet-config names it.
 *
 * An entry under `providers` would stop OpenSSL from falling back on the default provider, so the
 * file would have to activate that one too. It would then outrank any that a program loads itself.
 */
#include "provider/entry.h"

#include <string.h>

/* A setting's name may have a prefix, as in "1.default". */
static const char *without_prefix(const char *name)
{
    const char *dot = strchr(name, '.');

    return dot != NULL ? dot + 1 : name;
}

static const CONF_VALUE *setting_at(const CONF *file, const char *section, int index)
{
    const void *settings = section != NULL ? ecjet_host.NCONF_get_section(file, section) : NULL;

    return index < ecjet_host.OPENSSL_sk_num(settings)
               ? ecjet_host.OPENSSL_sk_value(settings, index)
               : NULL;
}

static const char *value_of(const CONF *file, const char *section, const char *name)
{
    const CONF_VALUE *each = NULL;

    for (int i = 0; (each = setting_at(file, section, i)) != NULL; i++)
        if (strcmp(without_prefix(each->name), name) == 0)
            return each->value;
    return NULL;
}

static bool is_openssls_own(const char *name)
{
    return ecjet_names_include("base:default:legacy:null", name, strlen(name));
}

/*
 * Loading a provider sorts the earlier ones by name, and their order decides which is chosen. All
 * but the last are sorted already. OpenSSL's own give the same results in any order.
 */
static bool would_reorder_providers(const CONF *file)
{
    const char *init = ecjet_host.NCONF_get_string(file, NULL, "openssl_conf");
    const char *section = value_of(file, init, "providers"), *greatest = "";
    bool has_third_party = false, is_last_out_of_order = false;
    const CONF_VALUE *each = NULL;

    for (int i = 0; (each = setting_at(file, section, i)) != NULL; i++) {
        const char *identity = value_of(file, each->value, "identity");
        const char *name = identity != NULL ? identity : without_prefix(each->name);

        if (value_of(file, each->value, "activate") == NULL)
            continue;
        has_third_party |= !is_openssls_own(name);
        is_last_out_of_order = strcmp(name, greatest) < 0;
        if (!is_last_out_of_order)
            greatest = name;
    }
    return has_third_party && is_last_out_of_order;
}

static void load(OSSL_LIB_CTX *libctx, const char *trace_path)
{
    const int keeps_fallback = 1;
    OSSL_PROVIDER *handle =
        ecjet_host.OSSL_PROVIDER_add_builtin(libctx, "ecjet", ecjet_provider_init)
            ? ecjet_host.OSSL_PROVIDER_try_load(libctx, "ecjet", keeps_fallback)
            : NULL;
    ecjet_provider *provider = handle != NULL ? ecjet_provider_in(libctx) : NULL;

    if (provider != NULL) {
        if (provider->trace_path == NULL)
            provider->trace_path = ecjet_copy_text(trace_path);
        provider->is_configured = true;
        /* It stays active, and the library context frees it. */
        provider->drop_reference(provider->handle, 0);
    } else if (handle != NULL) {
        /* The name was taken by another copy of the module. */
        ecjet_host.OSSL_PROVIDER_unload(handle);
    }
}

/*
 * The linker exports this as OPENSSL_init, a name that OpenSSL's headers give another type. It
 * always succeeds, since a failure could stop the program.
 */
__attribute__((visibility("default"))) int ecjet_configure(CONF_IMODULE *module, const CONF *file)
{
    if (!ecjet_find_host(__builtin_return_address(0)))
        return 1;
    OSSL_LIB_CTX *libctx = ecjet_concrete_context(ecjet_host.NCONF_get0_libctx(file));

    ecjet_host.ERR_set_mark();
    if (!would_reorder_providers(file))
        load(libctx, value_of(file, ecjet_host.CONF_imodule_get_value(module), "trace"));
    ecjet_host.ERR_pop_to_mark();
    return 1;
}
