#include "method/hash.h"

#include "method/internals.h"

#include <openssl/sha.h>

void ecjet_openssl_sha512(uint8_t digest[SHA512_DIGEST_LENGTH], const ecjet_piece *pieces,
                          size_t count)
{
    SHA512_CTX context;

    SHA512_Init(&context);
    for (size_t i = 0; i < count; i++)
        SHA512_Update(&context, pieces[i].data, pieces[i].size);
    SHA512_Final(digest, &context);
}
