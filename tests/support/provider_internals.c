#define _GNU_SOURCE
#include "provider/ec/key.h"

#include <openssl/engine.h>
#include <openssl/sha.h>

#include "support/internals.h"

#include <dlfcn.h>

void test_hide_deprecated_functions(int hide)
{
#define POINT_AT_OPTIONAL(type, name, parameters)                                                  \
    ecjet_host.name = hide ? NULL : (__typeof__(ecjet_host.name))(void (*)(void))(name);
    ECJET_OPTIONAL_HOST_CALLS(POINT_AT_OPTIONAL)
}

/* The test program's libcrypto is static, so the provider cannot look its functions up. */
static __attribute__((constructor)) void introduce_host(void)
{
    Dl_info program;

#define POINT_AT(name) ecjet_host.name = (name);
    ECJET_HOST_CALLS(POINT_AT)
    test_hide_deprecated_functions(0);
    if (dladdr(&ecjet_host, &program))
        ecjet_host.base = program.dli_fbase;
}

const void *test_served_secret(const EVP_PKEY *key, size_t *size)
{
    const ecjet_ec_key *inner = (const ecjet_ec_key *)test_provider_key(key);

    if (strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), "ecjet") != 0 ||
        inner->secret == NULL || inner->stock != NULL)
        return NULL;
    *size = inner->secret->size;
    return inner->secret->bytes;
}
