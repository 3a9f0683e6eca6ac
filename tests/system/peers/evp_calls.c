#include "evp_calls.h"

#include <openssl/err.h>
#include <openssl/x509.h>

#include <unistd.h>

OSSL_LIB_CTX *library;
const char *query;

static const unsigned char digest[32] = "a digest of thirty-two bytes";

void give_up(const char *condition, const char *file, int line)
{
    fflush(stdout);
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    ERR_print_errors_fp(stderr);
    _exit(1);
}

EVP_PKEY *generate(const char *curve)
{
    return EVP_PKEY_Q_keygen(library, query, "EC", curve);
}

EVP_PKEY *imported_copy(const EVP_PKEY *key)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, "EC", query);
    OSSL_PARAM *list = NULL;
    EVP_PKEY *copy = NULL;

    if (EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &list) == 1 && EVP_PKEY_fromdata_init(context) == 1)
        EVP_PKEY_fromdata(context, &copy, EVP_PKEY_KEYPAIR, list);
    OSSL_PARAM_free(list);
    EVP_PKEY_CTX_free(context);
    return copy;
}

EVP_PKEY *decoded_copy(const EVP_PKEY *key)
{
    unsigned char *der = NULL;
    const int size = i2d_PrivateKey(key, &der);
    const unsigned char *next = der;
    EVP_PKEY *copy =
        size > 0 ? d2i_PrivateKey_ex(EVP_PKEY_EC, NULL, &next, size, library, query) : NULL;

    OPENSSL_free(der);
    return copy;
}

bool take_point_of(EVP_PKEY *key, EVP_PKEY *source)
{
    unsigned char *point = NULL;
    const size_t size = EVP_PKEY_get1_encoded_public_key(source, &point);
    const bool taken = size > 0 && EVP_PKEY_set1_encoded_public_key(key, point, size) == 1;

    OPENSSL_free(point);
    return taken;
}

bool sign(signature *made, EVP_PKEY *key)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, query);

    made->size = sizeof made->bytes;

    const bool done = EVP_PKEY_sign_init(context) == 1 &&
                      EVP_PKEY_sign(context, made->bytes, &made->size, digest, sizeof digest) == 1;

    EVP_PKEY_CTX_free(context);
    return done;
}

bool accepts(EVP_PKEY *key, const signature *given)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, query);
    const bool valid =
        EVP_PKEY_verify_init(context) == 1 &&
        EVP_PKEY_verify(context, given->bytes, given->size, digest, sizeof digest) == 1;

    EVP_PKEY_CTX_free(context);
    return valid;
}

bool derives(EVP_PKEY *own, EVP_PKEY *peer)
{
    unsigned char secret[80];
    size_t size = sizeof secret;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, own, query);
    const bool done = EVP_PKEY_derive_init(context) == 1 &&
                      EVP_PKEY_derive_set_peer(context, peer) == 1 &&
                      EVP_PKEY_derive(context, secret, &size) == 1;

    EVP_PKEY_CTX_free(context);
    return done;
}

bool works(EVP_PKEY *key)
{
    signature made;

    return key != NULL && sign(&made, key) && accepts(key, &made) && derives(key, key);
}
