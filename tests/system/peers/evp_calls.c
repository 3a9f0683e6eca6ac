#include "evp_calls.h"

#include <openssl/err.h>
#include <openssl/x509.h>

#include <string.h>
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
    return EVP_PKEY_Q_keygen(library, query, strstr(curve, "25519") != NULL ? curve : "EC", curve);
}

bool can_sign(const EVP_PKEY *key)
{
    return !EVP_PKEY_is_a(key, "X25519");
}

bool can_derive(const EVP_PKEY *key)
{
    return !EVP_PKEY_is_a(key, "ED25519");
}

EVP_PKEY *imported_copy(const EVP_PKEY *key)
{
    EVP_PKEY_CTX *context =
        EVP_PKEY_CTX_new_from_name(library, EVP_PKEY_get0_type_name(key), query);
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
        size > 0 ? d2i_PrivateKey_ex(EVP_PKEY_get_base_id(key), NULL, &next, size, library, query)
                 : NULL;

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

/* Ed25519 takes the digest as its message. */
static bool sign_message(signature *made, EVP_PKEY *key)
{
    EVP_MD_CTX *stream = EVP_MD_CTX_new();
    const bool done = EVP_DigestSignInit_ex(stream, NULL, NULL, library, query, key, NULL) == 1 &&
                      EVP_DigestSign(stream, made->bytes, &made->size, digest, sizeof digest) == 1;

    EVP_MD_CTX_free(stream);
    return done;
}

static bool accepts_message(EVP_PKEY *key, const signature *given)
{
    EVP_MD_CTX *stream = EVP_MD_CTX_new();
    const bool valid =
        EVP_DigestVerifyInit_ex(stream, NULL, NULL, library, query, key, NULL) == 1 &&
        EVP_DigestVerify(stream, given->bytes, given->size, digest, sizeof digest) == 1;

    EVP_MD_CTX_free(stream);
    return valid;
}

bool sign(signature *made, EVP_PKEY *key)
{
    made->size = sizeof made->bytes;
    if (EVP_PKEY_is_a(key, "ED25519"))
        return sign_message(made, key);

    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, query);
    const bool done = EVP_PKEY_sign_init(context) == 1 &&
                      EVP_PKEY_sign(context, made->bytes, &made->size, digest, sizeof digest) == 1;

    EVP_PKEY_CTX_free(context);
    return done;
}

bool accepts(EVP_PKEY *key, const signature *given)
{
    if (EVP_PKEY_is_a(key, "ED25519"))
        return accepts_message(key, given);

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

    return key != NULL && (!can_sign(key) || (sign(&made, key) && accepts(key, &made))) &&
           (!can_derive(key) || derives(key, key));
}
