/*
 * secure_heap usage CURVE...   prints the secure bytes of a key that has been used, by origin
 * secure_heap exhaustion CURVE prints how often each call fails, and how often without an error
 */
#include "evp_calls.h"

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/x509.h>

#include <string.h>

enum { KEYS = 8, SMALLEST_BLOCK = 16, SMALL_HEAP = 1 << 13 };

static const char *curve;
static EVP_PKEY *model;

static EVP_PKEY *generated(void)
{
    return generate(curve);
}

static EVP_PKEY *imported(void)
{
    return imported_copy(model);
}

static EVP_PKEY *decoded(void)
{
    return decoded_copy(model);
}

static EVP_PKEY *duplicated(void)
{
    return EVP_PKEY_dup(model);
}

static EVP_PKEY *kept_if(bool condition, EVP_PKEY *key)
{
    if (condition)
        return key;
    EVP_PKEY_free(key);
    return NULL;
}

static EVP_PKEY *encoded(void)
{
    EVP_PKEY *key = generated();

    return kept_if(key != NULL && i2d_PrivateKey(key, NULL) > 0 && i2d_PUBKEY(key, NULL) > 0, key);
}

static EVP_PKEY *changed(void)
{
    EVP_PKEY *key = decoded();

    if (key != NULL && !EVP_PKEY_is_a(key, "EC")) /* a new point would drop the private half */
        return key;
    return kept_if(works(key) && take_point_of(key, model) &&
                       EVP_PKEY_set_utf8_string_param(key, "point-format", "compressed") &&
                       i2d_PUBKEY(key, NULL) > 0,
                   key);
}

static EVP_PKEY *unwrapped(void)
{
    EVP_PKEY *key = generated();

    return kept_if(key != NULL && (!EVP_PKEY_is_a(key, "EC") || EVP_PKEY_get0_EC_KEY(key) != NULL),
                   key);
}

#define ORIGIN(function)                                                                           \
    {                                                                                              \
#function, function                                                                        \
    }

static const struct {
    const char *name;
    EVP_PKEY *(*make)(void);
} origins[] = {ORIGIN(generated), ORIGIN(imported), ORIGIN(decoded),  ORIGIN(duplicated),
               ORIGIN(encoded),   ORIGIN(changed),  ORIGIN(unwrapped)};

/* The first key is not counted, since OpenSSL's generators take some of the heap once. */
static size_t bytes_per_key(EVP_PKEY *(*make)(void))
{
    EVP_PKEY *keys[1 + KEYS];
    size_t before = 0;

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        REQUIRE(works(keys[i] = make()));
        if (i == 0)
            before = CRYPTO_secure_used();
    }

    const size_t taken = CRYPTO_secure_used() - before;

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        EVP_PKEY_free(keys[i]);
    return taken / KEYS;
}

static void show_usage(char **curves)
{
    REQUIRE(CRYPTO_secure_malloc_init(1 << 16, SMALLEST_BLOCK));
    for (; *curves != NULL; curves++) {
        curve = *curves;
        model = generated();
        for (size_t i = 0; i < COUNT_OF(origins); i++)
            printf("%s %s %zu\n", curve, origins[i].name, bytes_per_key(origins[i].make));
        EVP_PKEY_free(model);
    }
}

/* Fills the heap, and tries again after each block that it gives back, until a key works. */
static void show_failures(const char *name, EVP_PKEY *(*make)(void))
{
    static void *blocks[SMALL_HEAP / SMALLEST_BLOCK + 1];
    size_t count = 0, failures = 0, silent = 0;

    while ((blocks[count] = OPENSSL_secure_malloc(SMALLEST_BLOCK)) != NULL)
        count++;
    for (;; failures++) {
        ERR_clear_error();

        EVP_PKEY *key = make();
        const bool worked = works(key);

        silent += !worked && ERR_peek_error() == 0;
        EVP_PKEY_free(key);
        if (worked)
            break;
        REQUIRE(count > 0);
        OPENSSL_secure_free(blocks[--count]);
    }
    while (count > 0)
        OPENSSL_secure_free(blocks[--count]);
    printf("%s: %zu failures, %zu silent\n", name, failures, silent);
}

static void show_exhaustion(void)
{
    REQUIRE(CRYPTO_secure_malloc_init(SMALL_HEAP, SMALLEST_BLOCK) && works(model = generated()));
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        show_failures(origins[i].name, origins[i].make);
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    curve = argv[2];
    if (strcmp(argv[1], "usage") == 0)
        show_usage(argv + 2);
    else
        show_exhaustion();
    return 0;
}
