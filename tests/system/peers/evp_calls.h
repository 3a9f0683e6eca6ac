/* Whole EVP operations, for the programs that check the provider from outside. */
#ifndef ECJET_PEERS_EVP_CALLS_H
#define ECJET_PEERS_EVP_CALLS_H

#include <openssl/evp.h>

#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))

typedef struct {
    unsigned char bytes[160];
    size_t size;
} signature;

/* The library context and property query of every call below. Both start as null. */
extern OSSL_LIB_CTX *library;
extern const char *query;

/* Prints the condition and the error queue, and exits with 1 at once. */
_Noreturn void give_up(const char *condition, const char *file, int line);

/* These return null, or false, on failure. X25519 and ED25519 count as curves. */
EVP_PKEY *generate(const char *curve);
EVP_PKEY *imported_copy(const EVP_PKEY *key);
EVP_PKEY *decoded_copy(const EVP_PKEY *key);
bool take_point_of(EVP_PKEY *key, EVP_PKEY *source);
bool sign(signature *made, EVP_PKEY *key);
bool accepts(EVP_PKEY *key, const signature *given);
bool derives(EVP_PKEY *own, EVP_PKEY *peer);

bool can_sign(const EVP_PKEY *key);
bool can_derive(const EVP_PKEY *key);

/* Signs, verifies that signature, and derives with the key as both sides, as far as it can. */
bool works(EVP_PKEY *key);

#endif
