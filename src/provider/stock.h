/*
 * The default provider's functions, which do all that ecjet does not: other keys, every option and
 * its checks, and the verdict on bad input. So behaviour follows whichever OpenSSL is running.
 * They are called through its dispatch tables, because a fetch would find ecjet itself.
 */
#ifndef ECJET_PROVIDER_STOCK_H
#define ECJET_PROVIDER_STOCK_H

#include <openssl/core_dispatch.h>

#include <stdbool.h>

/* What OpenSSL 3.0's headers lack, with the numbers that later versions give it. */
#ifndef OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS
#define OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS 15
#define OSSL_FUNC_KEYMGMT_GEN_GETTABLE_PARAMS 16
#endif
#ifndef OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES
#define OSSL_FUNC_SIGNATURE_QUERY_KEY_TYPES 26
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT 27
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_UPDATE 28
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_FINAL 29
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_INIT 30
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_UPDATE 31
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL 32
#endif
#ifndef OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT
#define OSSL_FUNC_KEM_AUTH_ENCAPSULATE_INIT 12
#define OSSL_FUNC_KEM_AUTH_DECAPSULATE_INIT 13
#endif
typedef int OSSL_FUNC_ecjet_message_final_fn(void *ctx);
typedef int OSSL_FUNC_ecjet_auth_init_fn(void *ctx, void *key, void *sender,
                                         const OSSL_PARAM params[]);

/* Each row has the member's name, the name of a type that fits it, and its number. */
// clang-format off
#define ECJET_KEYMGMT_CALLS(X) \
    X(create, keymgmt_new, KEYMGMT_NEW) X(free, keymgmt_free, KEYMGMT_FREE) \
    X(load, keymgmt_load, KEYMGMT_LOAD) X(dup, keymgmt_dup, KEYMGMT_DUP) \
    X(has, keymgmt_has, KEYMGMT_HAS) X(match, keymgmt_match, KEYMGMT_MATCH) \
    X(validate, keymgmt_validate, KEYMGMT_VALIDATE) \
    X(import, keymgmt_import, KEYMGMT_IMPORT) X(export, keymgmt_export, KEYMGMT_EXPORT) \
    X(get_params, keymgmt_get_params, KEYMGMT_GET_PARAMS) \
    X(gettable_params, keymgmt_gettable_params, KEYMGMT_GETTABLE_PARAMS) \
    X(set_params, keymgmt_set_params, KEYMGMT_SET_PARAMS) \
    X(settable_params, keymgmt_settable_params, KEYMGMT_SETTABLE_PARAMS) \
    X(gen_init, keymgmt_gen_init, KEYMGMT_GEN_INIT) X(gen, keymgmt_gen, KEYMGMT_GEN) \
    X(gen_set_template, keymgmt_gen_set_template, KEYMGMT_GEN_SET_TEMPLATE) \
    X(gen_get_params, keymgmt_get_params, KEYMGMT_GEN_GET_PARAMS) \
    X(gen_gettable_params, keymgmt_gen_settable_params, KEYMGMT_GEN_GETTABLE_PARAMS) \
    X(gen_set_params, keymgmt_gen_set_params, KEYMGMT_GEN_SET_PARAMS) \
    X(gen_settable_params, keymgmt_gen_settable_params, KEYMGMT_GEN_SETTABLE_PARAMS) \
    X(gen_cleanup, keymgmt_gen_cleanup, KEYMGMT_GEN_CLEANUP)
#define ECJET_SIGNATURE_CALLS(X) \
    X(create, signature_newctx, SIGNATURE_NEWCTX) X(free, signature_freectx, SIGNATURE_FREECTX) \
    X(dup, signature_dupctx, SIGNATURE_DUPCTX) \
    X(sign_init, signature_sign_init, SIGNATURE_SIGN_INIT) X(sign, signature_sign, SIGNATURE_SIGN) \
    X(verify_init, signature_verify_init, SIGNATURE_VERIFY_INIT) \
    X(verify, signature_verify, SIGNATURE_VERIFY) \
    X(digest_sign_init, signature_digest_sign_init, SIGNATURE_DIGEST_SIGN_INIT) \
    X(digest_sign_update, signature_digest_sign_update, SIGNATURE_DIGEST_SIGN_UPDATE) \
    X(digest_sign_final, signature_digest_sign_final, SIGNATURE_DIGEST_SIGN_FINAL) \
    X(digest_verify_init, signature_digest_verify_init, SIGNATURE_DIGEST_VERIFY_INIT) \
    X(digest_verify_update, signature_digest_verify_update, SIGNATURE_DIGEST_VERIFY_UPDATE) \
    X(digest_verify_final, signature_digest_verify_final, SIGNATURE_DIGEST_VERIFY_FINAL) \
    X(digest_sign, signature_digest_sign, SIGNATURE_DIGEST_SIGN) \
    X(digest_verify, signature_digest_verify, SIGNATURE_DIGEST_VERIFY) \
    X(sign_message_init, signature_sign_init, SIGNATURE_SIGN_MESSAGE_INIT) \
    X(sign_message_update, signature_digest_sign_update, SIGNATURE_SIGN_MESSAGE_UPDATE) \
    X(sign_message_final, signature_digest_sign_final, SIGNATURE_SIGN_MESSAGE_FINAL) \
    X(verify_message_init, signature_verify_init, SIGNATURE_VERIFY_MESSAGE_INIT) \
    X(verify_message_update, signature_digest_verify_update, SIGNATURE_VERIFY_MESSAGE_UPDATE) \
    X(verify_message_final, ecjet_message_final, SIGNATURE_VERIFY_MESSAGE_FINAL) \
    X(get_params, signature_get_ctx_params, SIGNATURE_GET_CTX_PARAMS) \
    X(gettable_params, signature_gettable_ctx_params, SIGNATURE_GETTABLE_CTX_PARAMS) \
    X(set_params, signature_set_ctx_params, SIGNATURE_SET_CTX_PARAMS) \
    X(settable_params, signature_settable_ctx_params, SIGNATURE_SETTABLE_CTX_PARAMS) \
    X(get_md_params, signature_get_ctx_md_params, SIGNATURE_GET_CTX_MD_PARAMS) \
    X(gettable_md_params, signature_gettable_ctx_md_params, SIGNATURE_GETTABLE_CTX_MD_PARAMS) \
    X(set_md_params, signature_set_ctx_md_params, SIGNATURE_SET_CTX_MD_PARAMS) \
    X(settable_md_params, signature_settable_ctx_md_params, SIGNATURE_SETTABLE_CTX_MD_PARAMS)
#define ECJET_KEYEXCH_CALLS(X) \
    X(create, keyexch_newctx, KEYEXCH_NEWCTX) X(free, keyexch_freectx, KEYEXCH_FREECTX) \
    X(dup, keyexch_dupctx, KEYEXCH_DUPCTX) X(init, keyexch_init, KEYEXCH_INIT) \
    X(set_peer, keyexch_set_peer, KEYEXCH_SET_PEER) X(derive, keyexch_derive, KEYEXCH_DERIVE) \
    X(get_params, keyexch_get_ctx_params, KEYEXCH_GET_CTX_PARAMS) \
    X(gettable_params, keyexch_gettable_ctx_params, KEYEXCH_GETTABLE_CTX_PARAMS) \
    X(set_params, keyexch_set_ctx_params, KEYEXCH_SET_CTX_PARAMS) \
    X(settable_params, keyexch_settable_ctx_params, KEYEXCH_SETTABLE_CTX_PARAMS)
#define ECJET_KEM_CALLS(X) \
    X(create, kem_newctx, KEM_NEWCTX) \
    X(encapsulate_init, kem_encapsulate_init, KEM_ENCAPSULATE_INIT) \
    X(decapsulate_init, kem_decapsulate_init, KEM_DECAPSULATE_INIT) \
    X(auth_encapsulate_init, ecjet_auth_init, KEM_AUTH_ENCAPSULATE_INIT) \
    X(auth_decapsulate_init, ecjet_auth_init, KEM_AUTH_DECAPSULATE_INIT) \
    X(settable_params, kem_settable_ctx_params, KEM_SETTABLE_CTX_PARAMS)
/* Encoders and decoders give the same numbers to the first five. */
#define ECJET_CODEC_CALLS(X) \
    X(create, encoder_newctx, ENCODER_NEWCTX) X(free, encoder_freectx, ENCODER_FREECTX) \
    X(does_selection, encoder_does_selection, ENCODER_DOES_SELECTION) \
    X(set_params, encoder_set_ctx_params, ENCODER_SET_CTX_PARAMS) \
    X(settable_params, encoder_settable_ctx_params, ENCODER_SETTABLE_CTX_PARAMS) \
    X(encode, encoder_encode, ENCODER_ENCODE) X(decode, decoder_decode, DECODER_DECODE) \
    X(export_object, decoder_export_object, DECODER_EXPORT_OBJECT)

/* One algorithm's functions. Those that the running OpenSSL lacks are null, and are not offered. */
#define DECLARE(name, type, number) OSSL_FUNC_##type##_fn *name; // NOLINT(bugprone-macro-parentheses)
typedef struct { ECJET_KEYMGMT_CALLS(DECLARE) } ecjet_stock_keymgmt;
typedef struct { ECJET_SIGNATURE_CALLS(DECLARE) } ecjet_stock_signature;
typedef struct { ECJET_KEYEXCH_CALLS(DECLARE) } ecjet_stock_keyexch;
typedef struct { ECJET_KEM_CALLS(DECLARE) } ecjet_stock_kem;
typedef struct { ECJET_CODEC_CALLS(DECLARE) } ecjet_stock_codec;
#undef DECLARE
// clang-format on

typedef union {
    ecjet_stock_keymgmt keymgmt;
    ecjet_stock_signature signature;
    ecjet_stock_keyexch keyexch;
    ecjet_stock_kem kem;
    ecjet_stock_codec codec;
} ecjet_stock_calls;

/* Fills the member that suits this kind of operation. */
void ecjet_read_stock_calls(ecjet_stock_calls *calls, int operation, const OSSL_DISPATCH *table);

/* Returns the table's entry with this number, or else its terminator. */
const OSSL_DISPATCH *ecjet_entry_numbered(const OSSL_DISPATCH *table, int number);

/* Returns whether a list such as "EC:id-ecPublicKey" has this name, in either case. */
bool ecjet_names_include(const char *names, const char *name, size_t length);

#endif
