/* Intel's crypto_mb, loaded by path, on operands that libecjet made. */
#ifndef ECJET_BENCH_CRYPTO_MB_H
#define ECJET_BENCH_CRYPTO_MB_H

#include <ecjet/ecjet.h>

#include <stdbool.h>

enum { MB_WIDTH = 8, MB_WORDS = 9, MB_DIGEST_SIZE = 32 };

typedef enum { MB_SIGN, MB_VERIFY, MB_AGREE } mb_operation;

/* One item, with its numbers in the library's byte orders. Signatures are r and then s. */
typedef struct {
    uint64_t secret[MB_WORDS], x[MB_WORDS], y[MB_WORDS], nonce[MB_WORDS];
    uint8_t digest[8 * MB_WORDS], signature[ECJET_MAX_SIGNATURE_SIZE];
    uint8_t shared[ECJET_MAX_SECRET_SIZE];
} mb_item;

typedef struct {
    unsigned (*call)(void *, void *, void *, void *, void *, void *, void *);
    mb_operation operation;
    bool is_25519;
    size_t size; /* of a coordinate */
} mb_function;

/* Quits if the library lacks the operation. `prefix` is the curve's part of its symbols. */
mb_function mb_find(void *library, const char *prefix, mb_operation operation, size_t size);

/* The public key is the signer's, or the peer's to agree with. The nonce is a new private key. */
void mb_fill(mb_item *item, const mb_function *function, const ecjet_private_key *own,
             const ecjet_public_key *public_key, const ecjet_private_key *nonce,
             const uint8_t digest[MB_DIGEST_SIZE]);

/* Returns whether all items succeeded. */
bool mb_run(const mb_function *function, mb_item items[MB_WIDTH]);

#endif
