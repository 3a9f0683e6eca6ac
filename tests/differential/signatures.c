/* Signing and verifying, by each of EVP's routes. */
#include "choice.h"
#include "exceptions.h"
#include "pool.h"
#include "steps.h"
#include "transcript.h"

#include <stdlib.h>

#define HAS_NONCE_TYPE OPENSSL_VERSION_PREREQ(3, 2)
#define HAS_MESSAGE_CALLS OPENSSL_VERSION_PREREQ(3, 4)

enum { USES_FOR_A_TABLE = 50 };

typedef struct {
    const char *hash;
    blob text, digest;
} message;

static message any_message(void)
{
    message m = {.hash = ONE_OF("SHA256", "SHA256", "SHA1", "SHA384", "SHA512", "SHA3-224")};

    m.text.size = below(100);
    fill(m.text.bytes, m.text.size);
    REQUIRE(EVP_Q_digest(reference, m.hash, NULL, m.text.bytes, m.text.size, m.digest.bytes,
                         &m.digest.size));
    return m;
}

/* Room for a signature: enough, or now and then too little for any. */
static blob any_room(void)
{
    blob room = {.size = one_in(12) ? 8 : sizeof room.bytes};

    note("room %zu", room.size);
    return room;
}

static void show_signer(const blob *signature, const message *m, const curve *c)
{
    for (size_t i = 0; i < PAIRS; i++)
        if (reference_accepts(&c->pairs[i], &m->digest, signature))
            note("signed by pair %zu", i);
}

static void spoil_numbers(ECDSA_SIG *signature, const BIGNUM *order)
{
    BIGNUM *r = BN_dup(ECDSA_SIG_get0_r(signature)), *s = BN_dup(ECDSA_SIG_get0_s(signature));
    const size_t kind = below(6);

    note("spoiled number %zu", kind);
    if (kind < 2)
        BN_zero(kind == 0 ? r : s);
    else if (kind == 2)
        BN_copy(r, order);
    else if (kind == 3)
        BN_add(s, s, order);
    else if (kind == 4)
        BN_sub(s, order, s); /* still valid */
    else
        BN_add_word(r, 1);
    ECDSA_SIG_set0(signature, r, s);
}

static void spoil_encoding(blob *der)
{
    const size_t kind = below(5), header = der->bytes[1] < 0x80 ? 2 : 3;

    note("spoiled encoding %zu", kind);
    if (kind == 0)
        der->bytes[der->size++] = 0;
    else if (kind == 1)
        der->size--;
    else if (kind == 2)
        der->size = 0;
    else if (kind == 3)
        der->bytes[0] = V_ASN1_CONSTRUCTED | V_ASN1_SET;
    else
        der->bytes[header + 2] = 0x80; /* makes r negative */
}

static blob signature_by(const pair *p, const message *m, bool may_spoil)
{
    ECDSA_SIG *signature = reference_signature(p, &m->digest);
    blob der;
    unsigned char *end = der.bytes;

    if (may_spoil && one_in(6))
        spoil_numbers(signature, EC_GROUP_get0_order(p->curve->group));
    der.size = (size_t)i2d_ECDSA_SIG(signature, &end);
    if (may_spoil && one_in(8))
        spoil_encoding(&der);
    ECDSA_SIG_free(signature);
    return der;
}

/* Now and then names a digest, which need not be the message's. */
static void maybe_set_digest(EVP_PKEY_CTX *context, const message *m)
{
    if (one_in(4))
        (void)CALL(EVP_PKEY_CTX_set_signature_md, context,
                   EVP_get_digestbyname(ONE_OF(m->hash, m->hash, "SHA224", "MD5", "SHAKE128")));
}

static void sign_digest(EVP_PKEY_CTX *signer, const message *m, const curve *c)
{
    blob signature = any_room();
    size_t most = 0;

    maybe_set_digest(signer, m);
    if (CALL(EVP_PKEY_sign, signer, NULL, &most, m->digest.bytes, m->digest.size))
        note("at most %zu bytes", most);
    if (CALL(EVP_PKEY_sign, signer, signature.bytes, &signature.size, m->digest.bytes,
             m->digest.size))
        show_signer(&signature, m, c);
}

void sign_and_show(EVP_PKEY_CTX *signer, const curve *c)
{
    const message m = any_message();

    sign_digest(signer, &m, c);
}

/* Tries each pair's signature, so that the verdicts tell which point the key has. */
void verify_and_show(EVP_PKEY_CTX *verifier, const curve *c)
{
    const message m = any_message();

    maybe_set_digest(verifier, &m);
    for (size_t i = 0; i < PAIRS; i++) {
        const blob signature = signature_by(&c->pairs[i], &m, true);

        (void)CALL(EVP_PKEY_verify, verifier, signature.bytes, signature.size, m.digest.bytes,
                   m.digest.size);
    }
}

static void show_context_parameters(EVP_PKEY_CTX *context)
{
    unsigned char identifier[64] = {0};
    char digest[64] = "";
    OSSL_PARAM wanted[] = {OSSL_PARAM_octet_string("algorithm-id", identifier, sizeof identifier),
                           OSSL_PARAM_utf8_string("digest", digest, sizeof digest), OSSL_PARAM_END};

    if (CALL(EVP_PKEY_CTX_get_params, context, wanted))
        show_bytes(digest, identifier, sizeof identifier);
}

/* Goes on with a copy now and then, which must carry all the state. */
static EVP_MD_CTX *maybe_copy(EVP_MD_CTX *stream)
{
    if (!one_in(3))
        return stream;

    EVP_MD_CTX *copy = EVP_MD_CTX_new();
    const bool copied = CALL(EVP_MD_CTX_copy_ex, copy, stream);

    EVP_MD_CTX_free(copied ? stream : copy);
    return copied ? copy : stream;
}

static void sign_text(held_key held)
{
    const message m = any_message();
    unsigned deterministic = HAS_NONCE_TYPE && one_in(3);
    const OSSL_PARAM options[] = {OSSL_PARAM_uint("nonce-type", &deterministic), OSSL_PARAM_END};
    blob signature = any_room();
    EVP_MD_CTX *stream = EVP_MD_CTX_new();
    EVP_PKEY_CTX *context = NULL;
    bool made = CALL(EVP_DigestSignInit_ex, stream, &context, m.hash, NULL, any_query(), held.key,
                     deterministic ? options : NULL);

    if (made)
        show_context_parameters(context);
    if (made && one_in(2)) {
        made = CALL(EVP_DigestSign, stream, signature.bytes, &signature.size, m.text.bytes,
                    m.text.size);
    } else if (made) {
        (void)CALL(EVP_DigestSignUpdate, stream, m.text.bytes, m.text.size);
        stream = maybe_copy(stream);
        made = CALL(EVP_DigestSignFinal, stream, signature.bytes, &signature.size);
    }
    if (made)
        show_signer(&signature, &m, held.curve);
    if (made && deterministic && !random_key_in_play && EVP_PKEY_is_a(held.key, "EC"))
        show_bytes("signature", signature.bytes, signature.size);
    EVP_MD_CTX_free(stream);
}

static void verify_text(held_key held)
{
    const message m = any_message();
    const blob signature = signature_by(any_pair(held.curve), &m, true);
    EVP_MD_CTX *stream = EVP_MD_CTX_new();
    const bool ready =
        CALL(EVP_DigestVerifyInit_ex, stream, NULL, m.hash, NULL, any_query(), held.key, NULL);

    if (ready && one_in(2)) {
        (void)CALL(EVP_DigestVerify, stream, signature.bytes, signature.size, m.text.bytes,
                   m.text.size);
    } else if (ready) {
        (void)CALL(EVP_DigestVerifyUpdate, stream, m.text.bytes, m.text.size);
        stream = maybe_copy(stream);
        (void)CALL(EVP_DigestVerifyFinal, stream, signature.bytes, signature.size);
    }
    EVP_MD_CTX_free(stream);
}

#if HAS_MESSAGE_CALLS
/* Plain ECDSA, or the algorithm that is named after the message's digest. */
static EVP_SIGNATURE *fetch_for(const message *m)
{
    char name[32];

    snprintf(name, sizeof name, "ECDSA-%s", m->hash);
    return MAKE(EVP_SIGNATURE_fetch, NULL, ONE_OF("ECDSA", name, name), any_query());
}

static void sign_with_fetched(EVP_PKEY_CTX *context, const curve *c)
{
    const message m = any_message();
    EVP_SIGNATURE *algorithm = fetch_for(&m);
    blob signature = any_room();

    if (one_in(2)) {
        if (CALL(EVP_PKEY_sign_init_ex2, context, algorithm, NULL))
            sign_digest(context, &m, c);
    } else if (CALL(EVP_PKEY_sign_message_init, context, algorithm, NULL)) {
        show_context_parameters(context);
        if (one_in(2)
                ? CALL(EVP_PKEY_sign, context, signature.bytes, &signature.size, m.text.bytes,
                       m.text.size)
                : CALL(EVP_PKEY_sign_message_update, context, m.text.bytes, m.text.size) &&
                      CALL(EVP_PKEY_sign_message_final, context, signature.bytes, &signature.size))
            show_signer(&signature, &m, c);
        if (one_in(4)) /* after the end */
            (void)CALL(EVP_PKEY_sign_message_update, context, m.text.bytes, m.text.size);
    }
    EVP_SIGNATURE_free(algorithm);
}

static void verify_with_fetched(EVP_PKEY_CTX *context, const curve *c)
{
    const message m = any_message();
    EVP_SIGNATURE *algorithm = fetch_for(&m);
    const blob signature = signature_by(any_pair(c), &m, true);

    if (one_in(2)) {
        if (CALL(EVP_PKEY_verify_init_ex2, context, algorithm, NULL))
            (void)CALL(EVP_PKEY_verify, context, signature.bytes, signature.size, m.digest.bytes,
                       m.digest.size);
    } else if (CALL(EVP_PKEY_verify_message_init, context, algorithm, NULL)) {
        if (one_in(2))
            (void)CALL(EVP_PKEY_verify, context, signature.bytes, signature.size, m.text.bytes,
                       m.text.size);
        else if (CALL(EVP_PKEY_CTX_set_signature, context, signature.bytes, signature.size) &&
                 CALL(EVP_PKEY_verify_message_update, context, m.text.bytes, m.text.size))
            (void)CALL(EVP_PKEY_verify_message_final, context);
    }
    EVP_SIGNATURE_free(algorithm);
}
#else
#define sign_with_fetched(context, c) abort()
#define verify_with_fetched(context, c) abort()
#endif

void step_sign(void)
{
    const held_key held = any_key();

    if (one_in(3)) {
        sign_text(held);
        return;
    }

    EVP_PKEY_CTX *context = context_for(held.key);

    if (HAS_MESSAGE_CALLS && one_in(2) && !avoids_fetched_ecdsa(held.key))
        sign_with_fetched(context, held.curve);
    else if (CALL(EVP_PKEY_sign_init, context))
        sign_and_show(context, held.curve);
    EVP_PKEY_CTX_free(context);
}

void step_verify(void)
{
    const held_key held = any_key();

    if (one_in(3)) {
        verify_text(held);
        return;
    }

    EVP_PKEY_CTX *context = context_for(held.key);

    if (HAS_MESSAGE_CALLS && one_in(2) && !avoids_fetched_ecdsa(held.key))
        verify_with_fetched(context, held.curve);
    else if (CALL(EVP_PKEY_verify_init, context))
        verify_and_show(context, held.curve);
    EVP_PKEY_CTX_free(context);
}

/* Earns the key a table, and then gives it another point, for which the table is wrong. */
void step_verify_often(void)
{
    const held_key held = any_key();
    const message m = any_message();
    const blob signature = signature_by(any_pair(held.curve), &m, false);
    const blob point = point_of(any_pair(held.curve), POINT_CONVERSION_UNCOMPRESSED);
    EVP_PKEY_CTX *context = context_for(held.key);
    int accepted = 0;

    if (EC_GROUP_get_degree(held.curve->group) <= 256 && CALL(EVP_PKEY_verify_init, context)) {
        for (int i = 0; i < USES_FOR_A_TABLE; i++)
            accepted += EVP_PKEY_verify(context, signature.bytes, signature.size, m.digest.bytes,
                                        m.digest.size);
        show_number("verdicts", accepted);
        (void)CALL(EVP_PKEY_set1_encoded_public_key, held.key, point.bytes, point.size);
        if (is_copied_unlike_stock(held.key)) {
            drop_contexts_on_copies();
            (void)CALL(EVP_PKEY_verify_init, context);
        }
        verify_and_show(context, held.curve);
    }
    EVP_PKEY_CTX_free(context);
}
