#include "method/random.h"

#include <openssl/rand.h>

static bool draw(void *libctx, uint8_t *bytes, size_t size)
{
    return RAND_priv_bytes_ex(libctx, bytes, size, 0) > 0;
}

/* Stock's generic ladders randomise coordinates, and its special methods do not. */
ecjet_source ecjet_source_for(const EC_GROUP *group, OSSL_LIB_CTX *libctx)
{
    return (ecjet_source){draw, libctx,
                          group->ecjet.stock->ladder_pre != NULL && group->ecjet.plain == NULL};
}
