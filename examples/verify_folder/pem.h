/* Reads the public keys that `openssl pkey -pubout` writes (RFC 7468, RFC 5480). */
#ifndef PEM_H
#define PEM_H

#include <ecjet/ecjet.h>

/* Skips white space, and stops at `end`. Returns the bytes written, or 0 if it is not base64. */
size_t base64_decode(uint8_t *out, size_t capacity, const char *text, const char *end);

/* Takes the first key in the null-terminated text. Returns null, or why there is none. */
const char *pem_public_key(ecjet_public_key *key, const char *text);

#endif
