#include "provider/ec/ecdsa_digest.h"

#include <openssl/proverr.h>

#include "provider/ec/stock_key.h"
#include "provider/services.h"
#include "schemes/der.h"
#include "schemes/deterministic.h"
#include "schemes/table_keys.h"

enum { HEDGED, RFC_6979 };

static bool suits_the_hash(const ecjet_ecdsa_setup *setup, size_t digest_size)
{
    return setup->hash_size == 0 || digest_size == setup->hash_size;
}

static void *new_stock_context(const ecjet_ecdsa_setup *setup)
{
    return setup->slot->stock.signature.create(setup->key->binding->provider->stock_context,
                                               setup->properties);
}

/* OpenSSL's versions differ in what they make of an unknown kind of nonce, or one with no hash. */
static int sign_by_stock(const ecjet_ecdsa_setup *setup, unsigned char *der, size_t *size,
                         size_t capacity, const unsigned char *digest, size_t digest_size)
{
    const ecjet_stock_signature *stock = &setup->slot->stock.signature;
    ecjet_ecdsa_setup copy = *setup;
    OSSL_PARAM options[] = {
        OSSL_PARAM_uint("nonce-type", &copy.nonce_type),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, copy.hash, strlen(copy.hash)),
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &copy.hash_size),
        OSSL_PARAM_END,
    };
    void *context = new_stock_context(setup);

    if (context == NULL)
        return 0;
    if (copy.hash[0] == '\0')
        options[1] = options[3];
    void *key = ecjet_ec_lend(setup->key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
    const int done = key != NULL && stock->sign_init(context, key, options) > 0 &&
                     stock->sign(context, der, size, capacity, digest, digest_size) > 0;
    ecjet_ec_take_back(setup->key, key);
    stock->free(context);
    return done;
}

typedef struct {
    EVP_MAC_CTX *context;
    size_t size;
} keyed_hash;

static bool compute_hmac(void *argument, uint8_t *out, const uint8_t *key, const uint8_t *message,
                         size_t message_size)
{
    const keyed_hash *hmac = argument;

    return ecjet_host.EVP_MAC_init(hmac->context, key, hmac->size, NULL) &&
           ecjet_host.EVP_MAC_update(hmac->context, message, message_size) &&
           ecjet_host.EVP_MAC_final(hmac->context, out, &(size_t){0}, hmac->size);
}

static bool sign_deterministic(ecjet_signature *signature, const ecjet_signer *signer,
                               const ecjet_scalar *key, const ecjet_scalar *digest,
                               const ecjet_ecdsa_setup *setup)
{
    EVP_MAC *mac = ecjet_host.EVP_MAC_fetch(setup->key->binding->provider->libctx,
                                            OSSL_MAC_NAME_HMAC, setup->properties);
    keyed_hash hmac = {mac != NULL ? ecjet_host.EVP_MAC_CTX_new(mac) : NULL, 0};
    ecjet_ecdsa_setup copy = *setup;
    const OSSL_PARAM choice[] = {
        OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, copy.hash, strlen(copy.hash)),
        OSSL_PARAM_END};

    ecjet_host.EVP_MAC_free(mac);
    /* The size is known only once there is some key. */
    if (hmac.context != NULL && ecjet_host.EVP_MAC_init(hmac.context, &(uint8_t){0}, 1, choice))
        hmac.size = ecjet_host.EVP_MAC_CTX_get_mac_size(hmac.context);
    const bool done = ecjet_sign_deterministic(signature, signer, key, digest,
                                               &(ecjet_hmac){hmac.size, compute_hmac, &hmac});
    ecjet_host.EVP_MAC_CTX_free(hmac.context);
    return done;
}

int ecjet_ec_sign_digest(const ecjet_ecdsa_setup *setup, unsigned char *der, size_t *size,
                         size_t capacity, const unsigned char *digest, size_t digest_size)
{
    const ecjet_provider *provider = setup->key->binding->provider;
    const ecjet_curve *curve = setup->key->domain->curve;
    const ecjet_signer signer = ecjet_provider_signer(provider, setup->key->domain->backend);
    ecjet_signature signature;
    ecjet_scalar key, e;

    if (der == NULL) {
        *size = ecjet_der_limit(&curve->order);
        return 1;
    }
    if (capacity < ecjet_der_limit(&curve->order) || !suits_the_hash(setup, digest_size))
        return 0;
    if (setup->nonce_type != HEDGED && (setup->nonce_type != RFC_6979 || setup->hash[0] == '\0'))
        return sign_by_stock(setup, der, size, capacity, digest, digest_size);
    ecjet_scalar_from_digest(&e, digest, digest_size, &curve->order);
    ecjet_secret_value(&key, setup->key->secret);
    const bool done = setup->nonce_type == HEDGED
                          ? ecjet_sign_hedged(&signature, &signer, &key, &e)
                          : sign_deterministic(&signature, &signer, &key, &e, setup);
    ecjet_wipe(&key, sizeof key);
    if (!done) {
        ecjet_raise(PROV_R_FAILED_TO_SIGN);
        return 0;
    }
    *size = ecjet_der_encode_vartime(der, &signature, &curve->order);
    ecjet_trace(provider, "sign", curve->name);
    return 1;
}

static bool decode(ecjet_signature *signature, const ecjet_ec_key *key, const unsigned char *der,
                   size_t size)
{
    return der != NULL && ecjet_der_decode_vartime(signature, der, size,
                                                   &key->domain->curve->order) == ECJET_NO_FAULT;
}

bool ecjet_ec_is_refused_unseen(const ecjet_ecdsa_setup *setup, const unsigned char *der,
                                size_t size)
{
    ecjet_signature signature;

    return der == NULL || size == 0 ||
           (ecjet_ec_read_parts(setup->key)->has_point &&
            !decode(&signature, setup->key, der, size));
}

static int verify_by_stock(const ecjet_ecdsa_setup *setup, const unsigned char *der, size_t size,
                           const unsigned char *digest, size_t digest_size)
{
    const ecjet_stock_signature *stock = &setup->slot->stock.signature;
    void *key = ecjet_ec_stock_key(setup->key);
    void *context = key != NULL ? new_stock_context(setup) : NULL;
    int answer = 0;

    if (context == NULL)
        return 0;
    if (stock->verify_init(context, key, NULL) > 0)
        answer = stock->verify(context, der, size, digest, digest_size);
    stock->free(context);
    return answer;
}

int ecjet_ec_verify_digest(const ecjet_ecdsa_setup *setup, const unsigned char *der, size_t size,
                           const unsigned char *digest, size_t digest_size)
{
    ecjet_ec_key *key = ecjet_ec_read_parts(setup->key);
    ecjet_signature signature;
    ecjet_scalar e;

    if (!suits_the_hash(setup, digest_size))
        return 0;
    if (key->has_point && decode(&signature, key, der, size)) {
        const ecjet_backend *backend = key->domain->backend;
        ecjet_table_key tabled;
        const ecjet_table_loan loan =
            ecjet_key_cache_borrow(ecjet_table_key_of_point(&tabled, backend, &key->point));

        ecjet_scalar_from_digest(&e, digest, digest_size, &backend->curve->order);
        const ecjet_verdict verdict =
            ecjet_ecdsa_verify_vartime(backend, &key->point, loan.table, &e, &signature);
        ecjet_key_cache_give_back(loan);
        ecjet_trace(key->binding->provider, loan.table != NULL ? "verify-with-table" : "verify",
                    backend->curve->name);
        if (verdict != ECJET_AT_INFINITY)
            return verdict == ECJET_MATCH;
    }
    return verify_by_stock(setup, der, size, digest, digest_size);
}
