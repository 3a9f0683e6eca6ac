/* The bytes of an X25519 or Ed25519 key. */
#ifndef ECJET_PROVIDER_CURVE25519_KEY_H
#define ECJET_PROVIDER_CURVE25519_KEY_H

#include "provider/provider.h"
#include "schemes/x25519.h"

/* Whoever has the private half wipes this. */
typedef struct {
    uint8_t private_key[ECJET_25519_SIZE], public_key[ECJET_25519_SIZE];
} ecjet_key_bytes;

/* Reads the selected halves. Returns false, and raises no error, if the key lacks one. */
bool ecjet_25519_read(ecjet_key_bytes *bytes, const ecjet_binding *binding, void *key,
                      int selection);

/* Computes the public half, for keys of this ECJET_*_KEYS type. */
void ecjet_25519_complete(ecjet_key_bytes *bytes, int type);

/* Gives an empty key both halves. */
bool ecjet_25519_write(OSSL_FUNC_keymgmt_import_fn *import, void *key, ecjet_key_bytes *bytes);

#endif
