/*
 * What the files of the provider share.
 *
 * ecjet does the arithmetic for valid keys on its tuned curves. The default provider's own
 * functions do everything else: other keys, every option and its checks, and the verdict on bad
 * input. So behaviour and policy follow whichever OpenSSL is running.
 */
#ifndef ECJET_OPENSSL_PROVIDER_H
#define ECJET_OPENSSL_PROVIDER_H

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>

#include "schemes/ecdsa.h"
#include "schemes/key_cache.h"

// clang-format off
#define ECJET_KEYMGMT_CALLS(X) \
    X(keymgmt_new, KEYMGMT_NEW) X(keymgmt_free, KEYMGMT_FREE) X(keymgmt_dup, KEYMGMT_DUP) \
    X(keymgmt_has, KEYMGMT_HAS) X(keymgmt_match, KEYMGMT_MATCH) \
    X(keymgmt_validate, KEYMGMT_VALIDATE) X(keymgmt_import, KEYMGMT_IMPORT) \
    X(keymgmt_import_types, KEYMGMT_IMPORT_TYPES) X(keymgmt_export, KEYMGMT_EXPORT) \
    X(keymgmt_export_types, KEYMGMT_EXPORT_TYPES) X(keymgmt_get_params, KEYMGMT_GET_PARAMS) \
    X(keymgmt_gettable_params, KEYMGMT_GETTABLE_PARAMS) X(keymgmt_set_params, KEYMGMT_SET_PARAMS) \
    X(keymgmt_settable_params, KEYMGMT_SETTABLE_PARAMS) X(keymgmt_gen_init, KEYMGMT_GEN_INIT) \
    X(keymgmt_gen, KEYMGMT_GEN) X(keymgmt_gen_set_template, KEYMGMT_GEN_SET_TEMPLATE) \
    X(keymgmt_gen_set_params, KEYMGMT_GEN_SET_PARAMS) \
    X(keymgmt_gen_settable_params, KEYMGMT_GEN_SETTABLE_PARAMS) \
    X(keymgmt_gen_cleanup, KEYMGMT_GEN_CLEANUP)
#define ECJET_SIGNATURE_CALLS(X) \
    X(signature_newctx, SIGNATURE_NEWCTX) X(signature_freectx, SIGNATURE_FREECTX) \
    X(signature_dupctx, SIGNATURE_DUPCTX) X(signature_sign_init, SIGNATURE_SIGN_INIT) \
    X(signature_sign, SIGNATURE_SIGN) X(signature_verify_init, SIGNATURE_VERIFY_INIT) \
    X(signature_verify, SIGNATURE_VERIFY) \
    X(signature_digest_sign_init, SIGNATURE_DIGEST_SIGN_INIT) \
    X(signature_digest_sign_update, SIGNATURE_DIGEST_SIGN_UPDATE) \
    X(signature_digest_sign_final, SIGNATURE_DIGEST_SIGN_FINAL) \
    X(signature_digest_verify_init, SIGNATURE_DIGEST_VERIFY_INIT) \
    X(signature_digest_verify_final, SIGNATURE_DIGEST_VERIFY_FINAL) \
    X(signature_get_ctx_params, SIGNATURE_GET_CTX_PARAMS) \
    X(signature_gettable_ctx_params, SIGNATURE_GETTABLE_CTX_PARAMS) \
    X(signature_set_ctx_params, SIGNATURE_SET_CTX_PARAMS) \
    X(signature_settable_ctx_params, SIGNATURE_SETTABLE_CTX_PARAMS) \
    X(signature_get_ctx_md_params, SIGNATURE_GET_CTX_MD_PARAMS) \
    X(signature_gettable_ctx_md_params, SIGNATURE_GETTABLE_CTX_MD_PARAMS) \
    X(signature_set_ctx_md_params, SIGNATURE_SET_CTX_MD_PARAMS) \
    X(signature_settable_ctx_md_params, SIGNATURE_SETTABLE_CTX_MD_PARAMS) \
    X(signature_digest_verify_update, SIGNATURE_DIGEST_VERIFY_UPDATE)
#define ECJET_KEYEXCH_CALLS(X) \
    X(keyexch_newctx, KEYEXCH_NEWCTX) X(keyexch_freectx, KEYEXCH_FREECTX) \
    X(keyexch_dupctx, KEYEXCH_DUPCTX) X(keyexch_init, KEYEXCH_INIT) \
    X(keyexch_set_peer, KEYEXCH_SET_PEER) X(keyexch_derive, KEYEXCH_DERIVE) \
    X(keyexch_set_ctx_params, KEYEXCH_SET_CTX_PARAMS) \
    X(keyexch_settable_ctx_params, KEYEXCH_SETTABLE_CTX_PARAMS) \
    X(keyexch_get_ctx_params, KEYEXCH_GET_CTX_PARAMS) \
    X(keyexch_gettable_ctx_params, KEYEXCH_GETTABLE_CTX_PARAMS)
// clang-format on

#ifndef OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS
#define OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS 15
#define OSSL_FUNC_KEYMGMT_GEN_GETTABLE_PARAMS 16
#endif

/* The default provider's EC functions, and its context. */
typedef struct {
#define DECLARE(name, number) OSSL_FUNC_##name##_fn *name; // NOLINT(bugprone-macro-parentheses)
    ECJET_KEYMGMT_CALLS(DECLARE)
    ECJET_SIGNATURE_CALLS(DECLARE)
    ECJET_KEYEXCH_CALLS(DECLARE)
#undef DECLARE
    /* These two are null before 3.4. */
    OSSL_FUNC_keymgmt_get_params_fn *keymgmt_gen_get_params;
    OSSL_FUNC_keymgmt_gen_settable_params_fn *keymgmt_gen_gettable_params;
    void *context;
    const OSSL_PROVIDER *provider;
} ecjet_stock;

enum { ECJET_CURVE_LIMIT = 32, ECJET_ENCODER_LIMIT = 18, ECJET_NAME_LIMIT = 64 };

/* With no fips property, a query for fips=yes never matches. */
#define ECJET_PROPERTIES "provider=ecjet"

typedef struct {
    OSSL_ALGORITHM algorithms[ECJET_ENCODER_LIMIT + 1];
    const OSSL_DISPATCH *stock[ECJET_ENCODER_LIMIT];
    char properties[ECJET_ENCODER_LIMIT][2 * ECJET_NAME_LIMIT];
} ecjet_encoders;

/* One for each library context that loads the module. */
typedef struct {
    OSSL_LIB_CTX *libctx; /* a child of that context */
    OSSL_FUNC_CRYPTO_secure_zalloc_fn *secure_zalloc;
    OSSL_FUNC_CRYPTO_secure_clear_free_fn *secure_clear_free;
    char *trace_path; /* or null */
    char build_info[96];

    CRYPTO_RWLOCK *binding;
    bool is_bound;
    ecjet_stock stock;
    ecjet_encoders encoders;
    void *blanks[ECJET_CURVE_LIMIT];
} ecjet_provider;

#define ECJET_ENTRY(id, function)                                                                  \
    {                                                                                              \
        OSSL_FUNC_##id, (void (*)(void))(function)                                                 \
    }

extern const OSSL_DISPATCH ecjet_keymgmt_functions[], ecjet_signature_functions[],
    ecjet_exchange_functions[];

/* stock.c */

/* Null if the table lacks it. */
void (*ecjet_function_numbered(const OSSL_DISPATCH *table, int number))(void);

/* Fills provider->stock once. Fails while there is no default provider. Safe from any thread. */
bool ecjet_bind_stock(ecjet_provider *provider);
void ecjet_release_stock(ecjet_provider *provider);

/* For the two calls that are given no provider. They return static tables. */
const OSSL_PARAM *ecjet_stock_import_types(int selection);
const OSSL_PARAM *ecjet_stock_export_types(int selection);

/* A shared stock key with this curve and nothing else, or null if this OpenSSL lacks the curve. */
void *ecjet_blank_key(ecjet_provider *provider, const ecjet_curve *curve);

/* Fills an empty slot that threads share, and returns its key. The loser of a race is freed. */
void *ecjet_publish_stock_key(ecjet_provider *provider, void **slot, void *key);

/* encoders.c */

void ecjet_mirror_encoders(ecjet_encoders *mirror, const OSSL_ALGORITHM *stock);

/* services.c */

/* Both raise an error if they fail. A blinding factor is null where the curve takes none. */
bool ecjet_provider_draw(ecjet_provider *provider, uint8_t *bytes, size_t size);
bool ecjet_provider_blind(ecjet_provider *provider, const ecjet_curve *curve,
                          ecjet_element *storage, const ecjet_element **factor);

/* Records work that ecjet itself has done. */
void ecjet_trace(const ecjet_provider *provider, const char *operation, const ecjet_curve *curve);

/* key.c */

/*
 * `backend` is null unless the curve is tuned and each half that the key has is valid. A plain key
 * also has default options, so the members here say all about it, and its twin is made on demand.
 * For any other key, the twin is the original and these are a copy.
 */
typedef struct {
    ecjet_provider *provider;
    unsigned references;
    const ecjet_backend *backend;
    bool is_plain, has_point;
    ecjet_point point;
    ecjet_scalar *secret; /* in the secure heap, or null */
    ecjet_key_slot slot;
    void *twin; /* the same key in the default provider */
} ecjet_key;

/* OpenSSL passes as constant a key whose twin may still have to be made. */
static inline ecjet_key *ecjet_key_of(const void *keydata)
{
    return (ecjet_key *)(uintptr_t)keydata; // NOLINT(performance-no-int-to-ptr)
}

ecjet_key *ecjet_key_new(ecjet_provider *provider);
/* These two take null. */
ecjet_key *ecjet_key_share(ecjet_key *key);
void ecjet_key_free(ecjet_key *key);

/* Gives the key zeroed room for a secret. Returns false for want of memory. */
bool ecjet_key_allocate_secret(ecjet_key *key);

/* The back end for a group's name, or null if ecjet does not serve it. */
const ecjet_backend *ecjet_served_backend(ecjet_provider *provider, const OSSL_PARAM *name);

/* Whether a named curve's key that is given these parameters is plain. */
bool ecjet_are_plain(const OSSL_PARAM params[]);

/* Makes an empty key plain, or returns false and leaves it empty. Raises no error. */
bool ecjet_key_read_plain(ecjet_key *key, int selection, const OSSL_PARAM params[]);

/* Gives a plain key, but not its twin, another point, or returns false. Raises no error. */
bool ecjet_key_replace_point(ecjet_key *key, const OSSL_PARAM *encoding);

/* Null for want of memory. Safe from any thread. */
void *ecjet_key_twin(ecjet_key *key);

/* A stock key with the same curve and options, at least. */
void *ecjet_key_outline(ecjet_key *key);

/* Makes the twin the original. Call this after changing it. */
void ecjet_key_follow_twin(ecjet_key *key);

/* keygen.c */

OSSL_FUNC_keymgmt_gen_init_fn ecjet_gen_init;
OSSL_FUNC_keymgmt_gen_set_template_fn ecjet_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn ecjet_gen_set_params;
OSSL_FUNC_keymgmt_gen_settable_params_fn ecjet_gen_settable_params;
int ecjet_gen_get_params(void *genctx, OSSL_PARAM params[]);
const OSSL_PARAM *ecjet_gen_gettable_params(void *genctx, void *provctx);
OSSL_FUNC_keymgmt_gen_fn ecjet_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ecjet_gen_cleanup;

/* The point of the key's secret. Raises an error if it fails. */
bool ecjet_key_derive_point(ecjet_point *r, const ecjet_key *key);

/* signing.c: these raise an error if they fail */

bool ecjet_provider_sign(ecjet_signature *signature, const ecjet_key *key,
                         const ecjet_scalar *digest, const char *hash, size_t hash_size,
                         const char *properties);

#endif
