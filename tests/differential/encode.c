/* Encoding and printing keys. */
#include "choice.h"
#include "pool.h"
#include "steps.h"
#include "transcript.h"

#include <openssl/encoder.h>
#include <openssl/pem.h>

static void write_with_encoder(BIO *out, const EVP_PKEY *key)
{
    static const int selections[] = {EVP_PKEY_KEYPAIR, EVP_PKEY_PUBLIC_KEY,
                                     EVP_PKEY_KEY_PARAMETERS};
    const int selection = selections[below(COUNT_OF(selections))];
    const char *format = ONE_OF("DER", "PEM", "TEXT", "blob");
    const char *structure = ONE_OF("PrivateKeyInfo", "SubjectPublicKeyInfo", "type-specific", NULL);
    OSSL_ENCODER_CTX *encoder =
        MAKE(OSSL_ENCODER_CTX_new_for_pkey, key, selection, format, structure, any_query());

    note("selection %#x", selection);
    (void)CALL(OSSL_ENCODER_to_bio, encoder, out);
    OSSL_ENCODER_CTX_free(encoder);
}

static void write_through_certificate(BIO *out, EVP_PKEY *key)
{
    X509 *certificate = X509_new_ex(NULL, any_query());

    if (CALL(X509_set_pubkey, certificate, key)) {
        (void)CALL(i2d_X509_PUBKEY_bio, out, X509_get_X509_PUBKEY(certificate));
        (void)CALL(X509_check_private_key, certificate, key);
    }
    X509_free(certificate);
}

/* The salt is random, so what is written is the key that the ciphertext gives back. */
static void write_through_encryption(BIO *out, const EVP_PKEY *key)
{
    char password[] = "password";
    BIO *sealed = BIO_new(BIO_s_mem());
    EVP_PKEY *opened = NULL;

    if (CALL(PEM_write_bio_PrivateKey, sealed, key, EVP_aes_128_cbc(), NULL, 0, NULL, password))
        opened = MAKE(PEM_read_bio_PrivateKey, sealed, NULL, NULL, password);
    if (opened != NULL)
        (void)CALL(i2d_PrivateKey_bio, out, opened);
    EVP_PKEY_free(opened);
    BIO_free(sealed);
}

static void write_any_way(BIO *out, EVP_PKEY *key)
{
    switch (below(15)) {
    case 0:
        (void)CALL(i2d_PUBKEY_bio, out, key);
        break;
    case 1:
        (void)CALL(i2d_PrivateKey_bio, out, key);
        break;
    case 2:
        (void)CALL(i2d_PKCS8PrivateKeyInfo_bio, out, key);
        break;
    case 3:
        (void)CALL(i2d_KeyParams_bio, out, key);
        break;
    case 4:
        (void)CALL(PEM_write_bio_PUBKEY_ex, out, key, NULL, any_query());
        break;
    case 5:
        (void)CALL(PEM_write_bio_PrivateKey_ex, out, key, NULL, NULL, 0, NULL, NULL, NULL,
                   any_query());
        break;
    case 6:
        (void)CALL(PEM_write_bio_PrivateKey_traditional, out, key, NULL, NULL, 0, NULL, NULL);
        break;
    case 7:
        (void)CALL(EVP_PKEY_print_private, out, key, 0, NULL);
        break;
    case 8:
        (void)CALL(EVP_PKEY_print_public, out, key, 2, NULL);
        break;
    case 9:
        write_through_certificate(out, key);
        break;
    case 10:
        write_through_encryption(out, key);
        break;
    default:
        write_with_encoder(out, key);
    }
}

void step_encode(void)
{
    BIO *out = BIO_new(BIO_s_mem());
    char *bytes = NULL;

    write_any_way(out, any_key().key);

    const long size = BIO_get_mem_data(out, &bytes);

    show_bytes("encoding", bytes, (size_t)size);
    BIO_free(out);
}
