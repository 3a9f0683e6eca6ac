/* The hash that the schemes take from their front end. */
#ifndef ECJET_SCHEMES_HASH_H
#define ECJET_SCHEMES_HASH_H

#include <stddef.h>
#include <stdint.h>

/* `data` may be null if the size is zero. */
typedef struct {
    const uint8_t *data;
    size_t size;
} ecjet_piece;

/* SHA-512 of the pieces, end to end. */
typedef void ecjet_sha512(uint8_t digest[64], const ecjet_piece *pieces, size_t count);

/* A caller wipes this much stack after hashing a secret. OpenSSL's aligns its frame to 2 KiB. */
enum { ECJET_SHA512_STACK = 4096 };

#endif
