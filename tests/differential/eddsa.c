/* Signing and verifying with Ed25519, in each form and by each of EVP's routes. */
#include "choice.h"
#include "pool.h"
#include "raw.h"
#include "steps.h"
#include "transcript.h"

enum { USES_FOR_A_TABLE = 50, HASH_SIZE = 64 };

typedef struct {
    blob text, context;
    OSSL_PARAM options[3];
} message;

static void choose_message(message *m)
{
    const bool has_options = one_in(2);
    OSSL_PARAM *option = m->options;

    m->text.size = one_in(3) ? HASH_SIZE : below(sizeof m->text.bytes);
    m->context.size = one_in(4) ? 255 * below(2) : below(20);
    fill(m->text.bytes, m->text.size);
    fill(m->context.bytes, m->context.size);
    if (has_options && !one_in(4))
        *option++ = OSSL_PARAM_construct_utf8_string(
            "instance", (char *)ONE_OF("Ed25519", "Ed25519ctx", "Ed25519ph", "ed25519PH", "Ed448"),
            0);
    if (has_options && one_in(2))
        *option++ =
            OSSL_PARAM_construct_octet_string("context-string", m->context.bytes, m->context.size);
    *option = OSSL_PARAM_construct_end();
}

/* Zeros, if the options allow no signature. */
static blob signature_by(size_t index, const message *m)
{
    EVP_PKEY *key = raw_reference_key("ED25519", index);
    EVP_MD_CTX *stream = EVP_MD_CTX_new();
    blob signature = {.size = HASH_SIZE};

    if (CALL(EVP_DigestSignInit_ex, stream, NULL, NULL, reference, NULL, key, m->options))
        (void)CALL(EVP_DigestSign, stream, signature.bytes, &signature.size, m->text.bytes,
                   m->text.size);
    signature.size = HASH_SIZE;
    EVP_MD_CTX_free(stream);
    EVP_PKEY_free(key);
    return signature;
}

/* Stock crashes on a key that lacks even its public half. */
static bool has_public_half(const EVP_PKEY *key)
{
    size_t size = 0;

    return CALL(EVP_PKEY_get_raw_public_key, key, NULL, &size);
}

static bool start(EVP_MD_CTX *stream, bool signs, EVP_PKEY *key, const message *m)
{
    const char *hash = one_in(16) ? ONE_OF("SHA512", "") : NULL, *query = any_query();

    return signs ? CALL(EVP_DigestSignInit_ex, stream, NULL, hash, NULL, query, key, m->options)
                 : CALL(EVP_DigestVerifyInit_ex, stream, NULL, hash, NULL, query, key, m->options);
}

static void sign_or_verify(EVP_MD_CTX *stream, bool signs, const message *m)
{
    blob signature = signature_by(below(PAIRS), m);

    if (one_in(8))
        signature.size = HASH_SIZE - 1 + 2 * below(2);
    if (one_in(8))
        signature.bytes[below(HASH_SIZE)] ^= 0x80;
    if (!signs)
        (void)CALL(EVP_DigestVerify, stream, signature.bytes, signature.size, m->text.bytes,
                   m->text.size);
    else if (CALL(EVP_DigestSign, stream, signature.bytes, &signature.size, m->text.bytes,
                  m->text.size))
        show_bytes("signature", signature.bytes, signature.size);
}

/* The stream is sometimes copied, started again with its old key, or given other options. */
void step_use_eddsa(void)
{
    EVP_PKEY *key = any_key().key;
    EVP_MD_CTX *stream = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    const bool signs = one_in(2);
    message m;

    choose_message(&m);
    for (bool ready = has_public_half(key) && start(stream, signs, key, &m); ready;
         ready = one_in(3) && start(stream, signs, one_in(2) ? key : NULL, &m)) {
        if (one_in(4)) {
            choose_message(&m);
            (void)CALL(EVP_PKEY_CTX_set_params, EVP_MD_CTX_get_pkey_ctx(stream), m.options);
        }
        sign_or_verify(one_in(3) && CALL(EVP_MD_CTX_copy_ex, copy, stream) ? copy : stream, signs,
                       &m);
    }
    EVP_MD_CTX_free(copy);
    EVP_MD_CTX_free(stream);
}

#if OPENSSL_VERSION_PREREQ(3, 4)
static bool start_fetched(EVP_PKEY_CTX *context, bool signs, const message *m)
{
    EVP_SIGNATURE *algorithm =
        MAKE(EVP_SIGNATURE_fetch, NULL, ONE_OF("ED25519", "ED25519", "ED25519ph", "ED25519ctx"),
             any_query());
    bool ready;

    if (one_in(3))
        ready = signs ? CALL(EVP_PKEY_sign_init_ex2, context, algorithm, m->options)
                      : CALL(EVP_PKEY_verify_init_ex2, context, algorithm, m->options);
    else
        ready = signs ? CALL(EVP_PKEY_sign_message_init, context, algorithm, m->options)
                      : CALL(EVP_PKEY_verify_message_init, context, algorithm, m->options);
    EVP_SIGNATURE_free(algorithm);
    return ready;
}
#else
static bool start_fetched(EVP_PKEY_CTX *context, bool signs, const message *m)
{
    return signs ? CALL(EVP_PKEY_sign_init_ex, context, m->options)
                 : CALL(EVP_PKEY_verify_init_ex, context, m->options);
}
#endif

void step_use_fetched_eddsa(void)
{
    EVP_PKEY *key = any_key().key;
    EVP_PKEY_CTX *context = context_for(key);
    const bool signs = one_in(2);
    message m;

    choose_message(&m);

    blob signature = signature_by(below(PAIRS), &m);

    if (EVP_PKEY_is_a(key, "ED25519") && has_public_half(key) &&
        start_fetched(context, signs, &m)) {
        if (!signs)
            (void)CALL(EVP_PKEY_verify, context, signature.bytes, signature.size, m.text.bytes,
                       m.text.size);
        else if (CALL(EVP_PKEY_sign, context, signature.bytes, &signature.size, m.text.bytes,
                      m.text.size))
            show_bytes("signature", signature.bytes, signature.size);
    }
    EVP_PKEY_CTX_free(context);
}

/* Earns the key a table. */
void step_verify_eddsa_often(void)
{
    EVP_PKEY *key = any_key().key;
    const message m = {.text = {.size = 1}};
    const blob signature = signature_by(below(PAIRS), &m);
    int accepted = 0;

    for (int i = has_public_half(key) ? 0 : USES_FOR_A_TABLE; i < USES_FOR_A_TABLE; i++) {
        EVP_MD_CTX *stream = EVP_MD_CTX_new();

        accepted += EVP_DigestVerifyInit(stream, NULL, NULL, NULL, key) == 1 &&
                    EVP_DigestVerify(stream, signature.bytes, signature.size, m.text.bytes, 1) == 1;
        EVP_MD_CTX_free(stream);
    }
    show_number("verdicts", accepted);
}
