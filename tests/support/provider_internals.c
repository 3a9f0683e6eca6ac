#include "provider/provider.h"

#include <openssl/provider.h>

#include "support/internals.h"

const void *test_served_secret(const EVP_PKEY *key, size_t *size)
{
    const ecjet_key *inner = (const ecjet_key *)test_provider_key(key);

    if (strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), "ecjet") != 0 ||
        inner->secret == NULL || inner->twin != NULL)
        return NULL;
    *size = 8 * inner->backend->curve->order.limbs;
    return inner->secret;
}
