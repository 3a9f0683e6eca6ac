#include "provider/host.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

ecjet_libcrypto ecjet_host;

/* The library stays open, since the module is never unloaded either. */
static void read_calls(const Dl_info *file)
{
    ecjet_libcrypto found = {.base = file->dli_fbase};
    void *library = dlopen(file->dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    void *address = NULL;
    bool has_all = true;
    Dl_info origin;

    /* Only the program itself has no name to be opened by. */
    if (library == NULL && (library = dlopen(NULL, RTLD_LAZY)) == NULL)
        return;
#define READ_OPTIONAL(type, name, parameters)                                                      \
    address = dlsym(library, #name);                                                               \
    memcpy(&found.name, &address, sizeof address);
#define READ(name)                                                                                 \
    READ_OPTIONAL(, name, )                                                                        \
    has_all &= address != NULL;
    ECJET_OPTIONAL_HOST_CALLS(READ_OPTIONAL)
    ECJET_HOST_CALLS(READ)
    /* A program with a static libcrypto may have loaded a shared one too. */
    if (has_all && dladdr(address, &origin) && origin.dli_fbase == found.base)
        ecjet_host = found;
    dlerror();
}

bool ecjet_find_host(const void *address)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Dl_info file;

    if (!dladdr(address, &file))
        return false;
    pthread_mutex_lock(&lock);
    if (ecjet_host.base == NULL)
        read_calls(&file);
    const bool is_host = ecjet_host.base == file.dli_fbase;
    pthread_mutex_unlock(&lock);
    return is_host;
}

bool ecjet_host_has_key_method(void)
{
    if (ecjet_host.EC_KEY_OpenSSL == NULL)
        return false;
    void *engine =
        ecjet_host.ENGINE_get_default_EC != NULL ? ecjet_host.ENGINE_get_default_EC() : NULL;
    if (engine != NULL)
        ecjet_host.ENGINE_finish(engine);
    return engine != NULL || ecjet_host.EC_KEY_get_default_method() != ecjet_host.EC_KEY_OpenSSL();
}

OSSL_LIB_CTX *ecjet_concrete_context(OSSL_LIB_CTX *libctx)
{
    return libctx != NULL ? libctx : ecjet_host.OSSL_LIB_CTX_set0_default(NULL);
}

void ecjet_raise(int reason)
{
    ecjet_host.ERR_new();
    ecjet_host.ERR_set_error(ERR_LIB_PROV, reason, NULL);
}

void *ecjet_copy_bytes(const void *bytes, size_t size)
{
    return ecjet_host.CRYPTO_memdup(bytes, size, __FILE__, __LINE__);
}

char *ecjet_copy_text(const char *text)
{
    return ecjet_host.CRYPTO_strdup(text, __FILE__, __LINE__);
}

void ecjet_release(void *memory)
{
    ecjet_host.CRYPTO_free(memory, __FILE__, __LINE__);
}

void *ecjet_wrap(const void *contents, size_t size, void *stock, void (*free_stock)(void *))
{
    void *copy = stock != NULL ? ecjet_copy_bytes(contents, size) : NULL;

    if (copy == NULL && stock != NULL)
        free_stock(stock);
    return copy;
}
