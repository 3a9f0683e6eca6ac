/* Keys, signatures and secrets on the current curve. A call that the library fails quits. */
#ifndef ECJET_BENCH_KEYS_H
#define ECJET_BENCH_KEYS_H

#include "libcrypto.h"

/* Room for a point, signature or secret on any curve of up to 571 bits. */
typedef struct {
    uint8_t data[160];
    size_t length;
} blob;

typedef struct {
    uint8_t digest[32];
    blob signature;
} signed_digest;

bool blobs_equal(const blob *a, const blob *b);

/* What a curve's keys do. X25519 and Ed25519 do one each, and every other curve both. */
enum { SIGNS = 1, AGREES = 2, IS_WEIERSTRASS = SIGNS | AGREES };

/* This goes by the name alone, so it needs no library. */
unsigned curve_abilities(const char *name);

/* Takes an OpenSSL short name or a NIST name. Returns false if the library lacks the curve. */
bool curve_select(const char *name);
int curve_nid(void);
bool curve_can(unsigned abilities);

/* OpenSSL's name for the type of the curve's keys. */
const char *key_type(void);

EVP_PKEY *key_generate(void);
blob key_point(EVP_PKEY *key);

/* `init` may be null. */
EVP_PKEY_CTX *key_context(EVP_PKEY *key, int (*init)(EVP_PKEY_CTX *));

/* Ed25519 has no context to use again. Its context only holds the key, and each call sets up. */
EVP_PKEY_CTX *signer_of(EVP_PKEY *key);

/* The context owns a new public key, which has verified nothing yet. */
EVP_PKEY_CTX *verifier_from_point(const blob *point);
EVP_PKEY_CTX *deriver_from_point(EVP_PKEY *own, const blob *peer_point);

/* Ed25519 signs the digest as its message. */
void draw_digest(signed_digest *message);
void sign_digest(EVP_PKEY_CTX *signer, signed_digest *message);
bool verify_digest(EVP_PKEY_CTX *verifier, const signed_digest *message);
blob derive_secret(EVP_PKEY_CTX *deriver);

/* One-shot forms, which make and free their contexts. */
signed_digest sign_new_digest(EVP_PKEY *key);
bool verify_with_point(const blob *point, const signed_digest *message);
blob agree_with_point(EVP_PKEY *own, const blob *peer_point);

#endif
