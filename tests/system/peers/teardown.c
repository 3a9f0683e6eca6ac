/*
 * teardown CURVE:OBJECT MOMENT [engine]
 * Makes and uses an object, and frees it at an awkward moment. With "engine", it does so under a
 * default ENGINE.
 */
#include "evp_calls.h"

#include <openssl/conf.h>
#include <openssl/ec.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>
#ifndef OPENSSL_NO_ENGINE
#include <openssl/engine.h>
#endif

#include <string.h>

static struct {
    EVP_PKEY *key;
    EVP_PKEY_CTX *context;
    EVP_MD_CTX *stream;
    SSL_CTX *server;
} held;

static const char *moment = "";

static bool is(const char *word, const char *wanted)
{
    return strcmp(word, wanted) == 0;
}

static void release(void)
{
    SSL_CTX_free(held.server);
    EVP_MD_CTX_free(held.stream);
    EVP_PKEY_CTX_free(held.context);
    EVP_PKEY_free(held.key);
    puts("released");
}

__attribute__((destructor)) static void release_in_destructor(void)
{
    if (is(moment, "destructor"))
        release();
}

static void hold_context(EVP_PKEY *key, int (*start)(EVP_PKEY_CTX *))
{
    held.context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    REQUIRE(start(held.context) == 1);
}

/* Leaves the object as the only owner of its key. */
static void make(const char *curve, const char *object)
{
    EVP_PKEY *key = generate(curve);
    signature made;

    REQUIRE(works(key) && (!can_sign(key) || sign(&made, key)));
    if (is(object, "generated-key")) {
        held.key = key;
        return;
    }
    if (is(object, "decoded-key")) {
        held.key = decoded_copy(key);
        REQUIRE(works(held.key));
    } else if (is(object, "key-with-table")) {
        held.key = imported_copy(key);
        for (int i = 0; i < 50; i++)
            REQUIRE(accepts(held.key, &made));
    } else if (is(object, "generator")) {
        hold_context(key, EVP_PKEY_keygen_init);
    } else if (is(object, "signer")) {
        hold_context(key, EVP_PKEY_sign_init);
    } else if (is(object, "deriver")) {
        hold_context(key, EVP_PKEY_derive_init);
        REQUIRE(EVP_PKEY_derive_set_peer(held.context, key) == 1);
    } else if (is(object, "stream")) {
        held.stream = EVP_MD_CTX_new();
        REQUIRE(EVP_DigestSignInit_ex(held.stream, NULL, can_derive(key) ? "SHA256" : NULL, library,
                                      NULL, key, NULL) == 1);
    } else {
        REQUIRE(is(object, "SSL_CTX"));
        held.server = SSL_CTX_new_ex(library, NULL, TLS_server_method());
        REQUIRE(held.server != NULL && SSL_CTX_use_PrivateKey(held.server, key) == 1);
    }
    EVP_PKEY_free(key);
}

static void set_default_engine(void)
{
#ifdef OPENSSL_NO_ENGINE
    give_up("this OpenSSL has engines", __FILE__, __LINE__);
#else
    ENGINE *engine = ENGINE_new();

    REQUIRE(ENGINE_set_id(engine, "plain") && ENGINE_set_name(engine, "plain") &&
            ENGINE_set_EC(engine, EC_KEY_OpenSSL()) && ENGINE_add(engine) &&
            ENGINE_set_default_EC(engine) && ENGINE_free(engine));
#endif
}

/* Gives back all that the program and its configuration have loaded. */
static void unload_providers(void)
{
    OSSL_PROVIDER *standard = OSSL_PROVIDER_load(library, "default");

    if (OSSL_PROVIDER_available(library, "ecjet"))
        REQUIRE(OSSL_PROVIDER_unload(OSSL_PROVIDER_load(library, "ecjet")));
    REQUIRE(OSSL_PROVIDER_unload(standard));
    CONF_modules_unload(1);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3 || argc == 4);
    moment = argv[2];
    if (is(moment, "atexit")) /* before OpenSSL registers its own handler, so it runs after */
        REQUIRE(atexit(release) == 0);
    if (strstr(moment, "context") != NULL) {
        library = OSSL_LIB_CTX_new();
        REQUIRE(OSSL_LIB_CTX_load_config(library, CONF_get1_default_config_file()));
    }
    if (argc == 4)
        set_default_engine();

    const char *curve = strsep(&argv[1], ":");

    make(curve, argv[1]);
    if (is(moment, "atexit") || is(moment, "destructor"))
        return 0;

    if (strstr(moment, "unloading") != NULL)
        unload_providers();
    if (strstr(moment, "freeing") != NULL)
        OSSL_LIB_CTX_free(library);
    if (strstr(moment, "cleanup") != NULL)
        OPENSSL_cleanup();
    release();
    return 0;
}
