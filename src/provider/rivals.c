#include "provider/rivals.h"

#include <link.h>
#include <stdio.h>
#include <string.h>

/* No reference is needed: a provider lasts as long as its library context, unloaded or not. */
static int note_if_default(OSSL_PROVIDER *candidate, void *found)
{
    if (strcmp(ecjet_host.OSSL_PROVIDER_get0_name(candidate), "default") == 0)
        *(const OSSL_PROVIDER **)found = candidate;
    return 1;
}

const OSSL_PROVIDER *ecjet_find_default_provider(const ecjet_provider *provider)
{
    const OSSL_PROVIDER *found = NULL;

    ecjet_host.OSSL_PROVIDER_do_all(provider->libctx, note_if_default, &found);
    return found;
}

static void stand_aside(ecjet_binding *binding, const char *kind, const char *name)
{
    pthread_mutex_lock(&binding->provider->lock);
    if (!binding->stands_aside) {
        snprintf(binding->obstacle, sizeof binding->obstacle, "the %s '%.48s' may hold %s keys too",
                 kind, name, binding->type->name);
        __atomic_store_n(&binding->stands_aside, true, __ATOMIC_RELEASE);
    }
    pthread_mutex_unlock(&binding->provider->lock);
}

static bool share_a_name(const char *names, const char *others)
{
    while (*names != '\0') {
        const size_t length = strcspn(names, ":");

        if (ecjet_names_include(others, names, length))
            return true;
        names += length + (names[length] == ':');
    }
    return false;
}

static int yield_to_provider(OSSL_PROVIDER *candidate, void *argument)
{
    ecjet_provider *provider = argument;

    if (candidate == provider->stock)
        return 1;
    const OSSL_ALGORITHM *managers =
        ecjet_host.OSSL_PROVIDER_query_operation(candidate, OSSL_OP_KEYMGMT, &(int){0});
    for (const OSSL_ALGORITHM *each = managers; each != NULL && each->algorithm_names != NULL;
         each++)
        for (ecjet_binding *b = provider->bindings; b < provider->bindings + ECJET_KEY_TYPES; b++)
            if (b->names != NULL && share_a_name(b->names, each->algorithm_names))
                stand_aside(b, "provider", ecjet_host.OSSL_PROVIDER_get0_name(candidate));
    ecjet_host.OSSL_PROVIDER_unquery_operation(candidate, OSSL_OP_KEYMGMT, managers);
    return 1;
}

static bool names_symbol(const struct dl_phdr_info *file, const char *symbol)
{
    uintptr_t names = 0;
    size_t size = 0;

    // NOLINTBEGIN(performance-no-int-to-ptr)
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++)
        for (const ElfW(Dyn) *entry = (const void *)(file->dlpi_addr + part->p_vaddr);
             part->p_type == PT_DYNAMIC && entry->d_tag != DT_NULL; entry++) {
            if (entry->d_tag == DT_STRTAB)
                names = entry->d_un.d_ptr;
            if (entry->d_tag == DT_STRSZ)
                size = entry->d_un.d_val;
        }
    if (names == 0)
        return false;
    /* The loader has made the address absolute in most files, but not in all. */
    if (names < file->dlpi_addr)
        names += file->dlpi_addr;
    return memmem((const void *)names, size, symbol, strlen(symbol) + 1) != NULL;
    // NOLINTEND(performance-no-int-to-ptr)
}

static int yield_to_method_maker(struct dl_phdr_info *file, size_t size, void *binding)
{
    (void)size;
    if (file->dlpi_addr == (uintptr_t)ecjet_host.base || !names_symbol(file, "EC_KEY_METHOD_new"))
        return 0;
    const char *slash = strrchr(file->dlpi_name, '/');
    stand_aside(binding, "EC_KEY_METHOD of", slash != NULL ? slash + 1 : "this program");
    return 1;
}

/*
 * OpenSSL 4 honours a key's own EC_KEY_METHOD only in the provider named "default", and gives any
 * other a bare copy of the key. So a program that can make such a method counts as a rival there.
 */
void ecjet_yield_to_rivals(ecjet_provider *provider)
{
    ecjet_host.OSSL_PROVIDER_do_all(provider->libctx, yield_to_provider, provider);
    if (ecjet_host.OPENSSL_version_major() >= 4 && provider->bindings[ECJET_EC_KEYS].stock != NULL)
        dl_iterate_phdr(yield_to_method_maker, &provider->bindings[ECJET_EC_KEYS]);
}
