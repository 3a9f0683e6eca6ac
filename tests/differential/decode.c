/* Keys from their encodings: through decoders, the older functions, certificates and stores. */
#include "choice.h"
#include "pool.h"
#include "raw.h"
#include "steps.h"
#include "transcript.h"

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/pem.h>
#include <openssl/store.h>

#include <string.h>
#include <unistd.h>

typedef struct {
    const char *structure;
    int selection;
} layout;

static const layout *any_layout(void)
{
    static const layout layouts[] = {
        {"PrivateKeyInfo", EVP_PKEY_KEYPAIR},
        {"PrivateKeyInfo", EVP_PKEY_KEYPAIR},
        {"type-specific", EVP_PKEY_KEYPAIR},
        {"type-specific", EVP_PKEY_KEYPAIR},
        {"SubjectPublicKeyInfo", EVP_PKEY_PUBLIC_KEY},
        {"SubjectPublicKeyInfo", EVP_PKEY_PUBLIC_KEY},
        {"type-specific", EVP_PKEY_KEY_PARAMETERS},
    };
    const layout *chosen;

    do /* Raw keys have no encoding of their own. */
        chosen = &layouts[below(COUNT_OF(layouts))];
    while (has_raw_keys() && strcmp(chosen->structure, "type-specific") == 0);

    note("%s, selection %#x", chosen->structure, chosen->selection);
    return chosen;
}

/* A reference key, now and then with options that change its encoding. */
static EVP_PKEY *key_to_encode(const curve *c)
{
    if (has_raw_keys())
        return raw_reference_key(any_raw_type(), below(PAIRS));

    EVP_PKEY *key = reference_key(any_pair(c));

    if (one_in(4))
        REQUIRE(
            EVP_PKEY_set_utf8_string_param(key, "point-format", ONE_OF("compressed", "hybrid")));
    if (one_in(6))
        REQUIRE(EVP_PKEY_set_utf8_string_param(key, "encoding", ONE_OF("explicit")));
    return key;
}

static void write_key(BIO *out, const curve *c, const layout *l, const char *format)
{
    EVP_PKEY *key = key_to_encode(c);

    if (l->selection == EVP_PKEY_KEYPAIR && one_in(6))
        REQUIRE(EVP_PKEY_set_int_param(key, ONE_OF("include-public"), 0));

    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(key, l->selection, format, l->structure, NULL);

    (void)CALL(OSSL_ENCODER_to_bio, encoder, out);
    OSSL_ENCODER_CTX_free(encoder);
    EVP_PKEY_free(key);
}

static void write_certificate(BIO *out, const curve *c, bool pem)
{
    EVP_PKEY *key = key_to_encode(c);
    EVP_PKEY *issuer = EVP_PKEY_is_a(key, "X25519") ? raw_reference_key("ED25519", 0) : NULL;
    X509 *certificate = X509_new_ex(reference, NULL);

    REQUIRE(X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
            X509_gmtime_adj(X509_getm_notAfter(certificate), 60) &&
            X509_set_pubkey(certificate, key) &&
            X509_sign(certificate, issuer != NULL ? issuer : key, NULL) > 0 &&
            (pem ? PEM_write_bio_X509(out, certificate) : i2d_X509_bio(out, certificate)));
    X509_free(certificate);
    EVP_PKEY_free(issuer);
    EVP_PKEY_free(key);
}

static EVP_PKEY *read_with_decoder(BIO *in, const layout *l, const char *format)
{
    EVP_PKEY *key = NULL;
    const char *format_hint = ONE_OF(format, NULL), *structure_hint = ONE_OF(l->structure, NULL);
    const char *type_hint = ONE_OF(main_type, NULL), *query = any_query();
    OSSL_DECODER_CTX *decoder =
        MAKE(OSSL_DECODER_CTX_new_for_pkey, &key, format_hint, structure_hint, type_hint,
             one_in(2) ? l->selection : 0, NULL, query);

    (void)CALL(OSSL_DECODER_from_bio, decoder, in);
    OSSL_DECODER_CTX_free(decoder);
    return key;
}

static EVP_PKEY *read_pem(BIO *in, int selection)
{
    if (selection == EVP_PKEY_KEYPAIR)
        return MAKE(PEM_read_bio_PrivateKey_ex, in, NULL, NULL, NULL, NULL, any_query());
    if (selection == EVP_PKEY_PUBLIC_KEY)
        return MAKE(PEM_read_bio_PUBKEY_ex, in, NULL, NULL, NULL, NULL, any_query());
    return MAKE(PEM_read_bio_Parameters_ex, in, NULL, NULL, any_query());
}

static EVP_PKEY *read_der(BIO *in, int selection)
{
    const unsigned char *der = NULL;
    const long size = BIO_get_mem_data(in, &der);

    if (selection == EVP_PKEY_KEY_PARAMETERS)
        return MAKE(d2i_KeyParams, EVP_PKEY_EC, NULL, &der, size);
    if (selection == EVP_PKEY_PUBLIC_KEY)
        return MAKE(d2i_PUBKEY_ex, NULL, &der, size, NULL, any_query());
    if (one_in(2))
        return MAKE(d2i_PrivateKey_ex, has_raw_keys() ? OBJ_sn2nid(main_type) : EVP_PKEY_EC, NULL,
                    &der, size, NULL, any_query());
    return MAKE(d2i_AutoPrivateKey_ex, NULL, &der, size, NULL, any_query());
}

/* The last byte belongs to the point or the scalar, whose value then decides the result. */
static void damage_last_byte(BIO *encoding)
{
    char *bytes = NULL;
    const long size = BIO_get_mem_data(encoding, &bytes);

    note("damaged");
    if (size > 0)
        bytes[size - 1] ^= 2;
}

void step_decode(void)
{
    const curve *c = any_curve();
    const layout *l = any_layout();
    const char *format = ONE_OF("DER", "PEM");
    const bool pem = strcmp(format, "PEM") == 0;
    BIO *encoding = BIO_new(BIO_s_mem());

    write_key(encoding, c, l, format);
    if (!pem && l->selection != EVP_PKEY_KEY_PARAMETERS && !random_key_in_play && one_in(5))
        damage_last_byte(encoding);
    if (one_in(2))
        hold(read_with_decoder(encoding, l, format), c);
    else
        hold(pem ? read_pem(encoding, l->selection) : read_der(encoding, l->selection), c);
    BIO_free(encoding);
}

static void hold_key_of(X509 *certificate, const curve *c)
{
    EVP_PKEY *key = MAKE(X509_get_pubkey, certificate);

    if (key != NULL)
        (void)CALL(X509_verify, certificate, key);
    hold(key, c);
}

void step_certificate(void)
{
    const curve *c = any_curve();
    BIO *encoding = BIO_new(BIO_s_mem());
    X509 *certificate = X509_new_ex(NULL, any_query());

    write_certificate(encoding, c, false);
    if (MAKE(d2i_X509_bio, encoding, &certificate) != NULL)
        hold_key_of(certificate, c);
    X509_free(certificate);
    BIO_free(encoding);
}

static void hold_stored(const OSSL_STORE_INFO *found, const curve *c)
{
    switch (show_number("type", OSSL_STORE_INFO_get_type(found))) {
    case OSSL_STORE_INFO_PKEY:
        hold(OSSL_STORE_INFO_get1_PKEY(found), c);
        break;
    case OSSL_STORE_INFO_PUBKEY:
        hold(OSSL_STORE_INFO_get1_PUBKEY(found), c);
        break;
    case OSSL_STORE_INFO_PARAMS:
        hold(OSSL_STORE_INFO_get1_PARAMS(found), c);
        break;
    case OSSL_STORE_INFO_CERT:
        hold_key_of(OSSL_STORE_INFO_get0_CERT(found), c);
        break;
    default:
        break;
    }
}

void step_store(void)
{
    const curve *c = any_curve();
    char path[] = "stored.XXXXXX";
    const int descriptor = mkstemp(path);

    REQUIRE(descriptor >= 0);

    BIO *file = BIO_new_fd(descriptor, BIO_CLOSE);

    if (one_in(5)) {
        write_certificate(file, c, one_in(2));
    } else {
        const layout *l = any_layout();

        write_key(file, c, l, ONE_OF("DER", "PEM"));
    }
    BIO_free(file);

    OSSL_STORE_CTX *store =
        MAKE(OSSL_STORE_open_ex, path, NULL, any_query(), NULL, NULL, NULL, NULL, NULL);
    OSSL_STORE_INFO *found = store != NULL ? MAKE(OSSL_STORE_load, store) : NULL;

    unlink(path);
    if (found != NULL)
        hold_stored(found, c);
    OSSL_STORE_INFO_free(found);
    OSSL_STORE_close(store);
}
