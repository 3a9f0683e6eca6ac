#define _GNU_SOURCE
#include "provider/ec/key.h"

#include <openssl/engine.h>
#include <openssl/sha.h>

#include "support/internals.h"

#include <dlfcn.h>

/* The test program's libcrypto is static, so the provider cannot look its functions up. */
static __attribute__((constructor)) void introduce_host(void)
{
    Dl_info program;

#define POINT_AT(name) .name = (name),
#define POINT_AT_OPTIONAL(type, name, parameters)                                                  \
    .name = (__typeof__(ecjet_host.name))(void (*)(void))(name),
    ecjet_host =
        (ecjet_libcrypto){ECJET_HOST_CALLS(POINT_AT) ECJET_OPTIONAL_HOST_CALLS(POINT_AT_OPTIONAL)};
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
