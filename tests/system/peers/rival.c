/*
 * rival early|late NAME call|default QUERY
 * Loads a mock token under NAME, before any other use of OpenSSL or after EC keys have been used.
 * Then prints who does each job under QUERY, given with each call or as the default.
 */
#include "evp_calls.h"
#include "mock_token.h"

#include <string.h>

static const char *token_name;

static void show_signer(const char *what, EVP_PKEY *key)
{
    signature made;
    const char *signer = "nobody";

    if (key != NULL && sign(&made, key))
        signer = memcmp(made.bytes, TOKEN_SIGNATURE, sizeof TOKEN_SIGNATURE) ? "software" : "token";
    printf("%s key: signed by %s\n", what, signer);
}

static void show_and_free(const char *what, EVP_PKEY *key)
{
    const char *holder = "nobody";

    if (key != NULL) {
        const char *name = OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key));

        holder = name != NULL && strcmp(name, token_name) == 0 ? "token" : "software";
    }
    printf("%s key: held by %s\n", what, holder);
    show_signer(what, key);
    EVP_PKEY_free(key);
}

static void choose(const char *how, const char *wanted)
{
    if (strcmp(how, "call") == 0)
        query = wanted;
    else
        REQUIRE(EVP_set_default_properties(NULL, wanted));
}

/*
 * A key that ecjet held before the token came misses its changes, so the change goes to a
 * duplicate: see docs/provider.md, "What a provider cannot make right".
 */
static void show_change(EVP_PKEY *key, EVP_PKEY *other, bool predates_token)
{
    signature before, after;

    REQUIRE(sign(&before, key) && accepts(key, &before) && sign(&after, other));
    if (predates_token)
        key = EVP_PKEY_dup(key);
    REQUIRE(take_point_of(key, other));
    printf("changed key: accepts the old signer %d, the new %d\n", accepts(key, &before),
           accepts(key, &after));
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 5);
    token_name = argv[2];

    const bool early = strcmp(argv[1], "early") == 0;
    OSSL_PROVIDER *token = early ? load_mock_token(token_name) : NULL;

    if (early) {
        printf("the default provider is active: %d\n", OSSL_PROVIDER_available(NULL, "default"));
        REQUIRE(OSSL_PROVIDER_load(NULL, "default") != NULL);
        query = "provider=default";
    }

    EVP_PKEY *earlier = generate("P-256"), *decoded = decoded_copy(earlier);
    EVP_PKEY *changed = generate("P-256"), *edwards = generate("ED25519"),
             *montgomery = generate("X25519");

    REQUIRE(works(earlier) && works(decoded) && works(changed) && works(edwards) &&
            works(montgomery));
    query = NULL;
    if (!early)
        token = load_mock_token(token_name);
    REQUIRE(token != NULL);

    choose(argv[3], argv[4]);
    show_and_free("generated", generate("P-256"));
    show_and_free("imported", imported_copy(earlier));
    show_signer("earlier generated", earlier);
    show_signer("earlier decoded", decoded);
    show_and_free("generated X25519", generate("X25519"));
    show_and_free("generated Ed25519", generate("ED25519"));
    show_and_free("imported Ed25519", imported_copy(edwards));
    show_signer("earlier Ed25519", edwards);

    choose(argv[3], "provider=default");
    REQUIRE(works(earlier) && works(decoded) && derives(earlier, generate("P-256")));
    REQUIRE(works(edwards) && works(montgomery));
    show_change(changed, earlier, !early);
    show_change(generate("P-256"), earlier, false);

    choose(argv[3], "");
    REQUIRE(OSSL_PROVIDER_unload(token));
    show_and_free("after unloading, generated", generate("P-256"));
    return 0;
}
