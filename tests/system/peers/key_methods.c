/*
 * key_methods default|engine|per-key
 * Routes EC work to a counting EC_KEY_METHOD in that way, and prints which calls reach it. On 4.0
 * the provider stays out of a program that makes such a method, so no other case belongs here.
 */
#include "evp_calls.h"

#include <openssl/ec.h>
#ifndef OPENSSL_NO_ENGINE
#include <openssl/engine.h>
#endif

#include <string.h>

static struct {
    int keygen, sign, verify, compute_key;
} calls;

static int (*inner_keygen)(EC_KEY *);
static int (*inner_compute_key)(unsigned char **, size_t *, const EC_POINT *, const EC_KEY *);
static ECDSA_SIG *(*inner_sign)(const unsigned char *, int, const BIGNUM *, const BIGNUM *,
                                EC_KEY *);
static int (*inner_verify)(const unsigned char *, int, const ECDSA_SIG *, EC_KEY *);

static int count_keygen(EC_KEY *key)
{
    calls.keygen++;
    return inner_keygen(key);
}

static int count_compute_key(unsigned char **out, size_t *size, const EC_POINT *peer,
                             const EC_KEY *key)
{
    calls.compute_key++;
    return inner_compute_key(out, size, peer, key);
}

static ECDSA_SIG *count_sign(const unsigned char *digest, int size, const BIGNUM *inverse,
                             const BIGNUM *r, EC_KEY *key)
{
    calls.sign++;
    return inner_sign(digest, size, inverse, r, key);
}

static int count_verify(const unsigned char *digest, int size, const ECDSA_SIG *given, EC_KEY *key)
{
    calls.verify++;
    return inner_verify(digest, size, given, key);
}

static EC_KEY_METHOD *counting_method(void)
{
    EC_KEY_METHOD *method = EC_KEY_METHOD_new(EC_KEY_OpenSSL());
    int (*sign_der)(int, const unsigned char *, int, unsigned char *, unsigned *, const BIGNUM *,
                    const BIGNUM *, EC_KEY *);
    int (*set_up)(EC_KEY *, BN_CTX *, BIGNUM **, BIGNUM **);
    int (*verify_der)(int, const unsigned char *, int, const unsigned char *, int, EC_KEY *);

    EC_KEY_METHOD_get_keygen(method, &inner_keygen);
    EC_KEY_METHOD_set_keygen(method, count_keygen);
    EC_KEY_METHOD_get_compute_key(method, &inner_compute_key);
    EC_KEY_METHOD_set_compute_key(method, count_compute_key);
    EC_KEY_METHOD_get_sign(method, &sign_der, &set_up, &inner_sign);
    EC_KEY_METHOD_set_sign(method, sign_der, set_up, count_sign);
    EC_KEY_METHOD_get_verify(method, &verify_der, &inner_verify);
    EC_KEY_METHOD_set_verify(method, verify_der, count_verify);
    return method;
}

static bool signs_a_message(EVP_PKEY *key)
{
    signature made = {.size = sizeof made.bytes};
    EVP_MD_CTX *stream = EVP_MD_CTX_new();
    const bool done = EVP_DigestSignInit_ex(stream, NULL, "SHA256", NULL, NULL, key, NULL) == 1 &&
                      EVP_DigestSign(stream, made.bytes, &made.size, (unsigned char *)"m", 1) == 1;

    EVP_MD_CTX_free(stream);
    return done;
}

/* Uses the key, and prints the calls since the last line. */
static EVP_PKEY *show(const char *what, EVP_PKEY *key)
{
    const bool worked = works(key) && signs_a_message(key);

    printf("%s: %s, keygen %d, sign %d, verify %d, compute_key %d\n", what,
           worked ? "works" : "fails", calls.keygen, calls.sign, calls.verify, calls.compute_key);
    memset(&calls, 0, sizeof calls);
    return key;
}

/* Null undoes it. */
static void set_default_engine(const EC_KEY_METHOD *method)
{
#ifdef OPENSSL_NO_ENGINE
    (void)method;
    give_up("this OpenSSL has engines", __FILE__, __LINE__);
#else
    static ENGINE *engine;

    if (method == NULL) {
        ENGINE_unregister_EC(engine);
        return;
    }
    engine = ENGINE_new();
    REQUIRE(ENGINE_set_id(engine, "counting") && ENGINE_set_EC(engine, method) &&
            ENGINE_set_default_EC(engine));
#endif
}

static void show_default(void (*set_default)(const EC_KEY_METHOD *))
{
    EVP_PKEY *earlier = show("before", generate("P-256"));
    EVP_PKEY *unused = decoded_copy(earlier);
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_pkey(NULL, earlier, NULL);
    EVP_PKEY *from_generator = NULL;

    REQUIRE(EVP_PKEY_keygen_init(generator) == 1);
    set_default(counting_method());

    EVP_PKEY *during = show("generated", generate("P-256"));

    show("imported", imported_copy(during));
    show("decoded", decoded_copy(during));
    show("duplicated", EVP_PKEY_dup(during));
    REQUIRE(EVP_PKEY_keygen(generator, &from_generator) == 1);
    show("from an earlier generator", from_generator);
    show("earlier", earlier);
    show("earlier and unused", unused);
    show("duplicate of an earlier one", EVP_PKEY_dup(earlier));
    REQUIRE(derives(earlier, during) && derives(during, earlier));
    show("earlier, after an exchange each way", earlier);

    set_default(NULL);
    show("outlasting the default", during);
    show("duplicate of that", EVP_PKEY_dup(during));
    show("after", generate("P-256"));
}

static EVP_PKEY *with_method(EC_KEY *inner, const EC_KEY_METHOD *method, bool renew)
{
    EVP_PKEY *key = EVP_PKEY_new();

    REQUIRE(inner != NULL && EC_KEY_set_method(inner, method) &&
            (!renew || EC_KEY_generate_key(inner)) && EVP_PKEY_assign_EC_KEY(key, inner));
    return key;
}

static void show_per_key(void)
{
    const EC_KEY_METHOD *method = counting_method();
    EVP_PKEY *plain = show("before", generate("P-256"));
    EVP_PKEY *own = with_method(EC_KEY_new_by_curve_name(NID_X9_62_prime256v1), method, true);

    show("generated", own);
    show("imported", with_method(EVP_PKEY_get1_EC_KEY(imported_copy(plain)), method, false));
    show("decoded", with_method(EVP_PKEY_get1_EC_KEY(decoded_copy(plain)), method, false));
    show("duplicated", EVP_PKEY_dup(own));
    show("earlier", plain);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    if (strcmp(argv[1], "per-key") == 0)
        show_per_key();
    else
        show_default(strcmp(argv[1], "engine") ? EC_KEY_set_default_method : set_default_engine);
    return 0;
}
