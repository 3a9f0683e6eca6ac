/* A signature with either kind of nonce. */
#include "provider/provider.h"

#include <openssl/proverr.h>

#include "schemes/deterministic.h"
#include "services/sha512.h"

static bool draw(void *provider, uint8_t *bytes, size_t size)
{
    return ecjet_provider_draw(provider, bytes, size);
}

typedef struct {
    const ecjet_key *key;
    const char *hash, *properties;
    size_t size;
} hmac_choice;

static bool hmac(void *context, uint8_t *out, const uint8_t *key, const uint8_t *message,
                 size_t size)
{
    const hmac_choice *c = context;

    return EVP_Q_mac(c->key->provider->libctx, "HMAC", c->properties, c->hash, NULL, key, c->size,
                     message, size, out, c->size, NULL) != NULL;
}

bool ecjet_provider_sign(ecjet_signature *signature, const ecjet_key *key,
                         const ecjet_scalar *digest, const char *hash, size_t hash_size,
                         const char *properties)
{
    const ecjet_signer signer = {
        key->backend, {draw, key->provider, key->backend->curve->is_blinded}, ecjet_sha512_digest};
    hmac_choice choice = {key, hash, properties, hash_size};
    const bool done = hash == NULL
                          ? ecjet_sign_hedged(signature, &signer, key->secret, digest)
                          : ecjet_sign_deterministic(signature, &signer, key->secret, digest,
                                                     &(ecjet_hmac){hash_size, hmac, &choice});

    if (!done)
        ERR_raise(ERR_LIB_PROV, PROV_R_FAILED_TO_SIGN);
    return done;
}
