#include "crypto_mb.h"

#include "support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

mb_function mb_find(void *library, const char *prefix, mb_operation operation, size_t size)
{
    static const char *const nist_names[] = {"_ecdsa_sign", "_ecdsa_verify", "_ecdh"};
    static const char *const other_names[] = {"_sign", "_verify", ""};
    mb_function function = {NULL, operation, strstr(prefix, "25519") != NULL, size};
    char symbol[64];

    snprintf(symbol, sizeof symbol, "mbx_%s%s_mb8", prefix,
             (function.is_25519 ? other_names : nist_names)[operation]);
    void *address = dlsym(library, symbol);
    if (address == NULL)
        quit(EXIT_FAILED, "the library is not a usable crypto_mb: it lacks %s", symbol);
    memcpy(&function.call, &address, sizeof address);
    return function;
}

/* The library takes all numbers least significant byte first, as 25519 encodes them. */
static void set_number(uint64_t *words, const uint8_t *bytes, const mb_function *function)
{
    for (size_t i = 0; i < function->size; i++)
        ((uint8_t *)words)[i] = bytes[function->is_25519 ? i : function->size - 1 - i];
}

static void set_secret(uint64_t *words, const ecjet_private_key *key, const mb_function *function)
{
    uint8_t bytes[8 * MB_WORDS];
    size_t size;

    require(ecjet_private_key_export(bytes, sizeof bytes, &size, key) == ECJET_OK, "export a key");
    set_number(words, bytes, function);
}

void mb_fill(mb_item *item, const mb_function *function, const ecjet_private_key *own,
             const ecjet_public_key *public_key, const ecjet_private_key *nonce,
             const uint8_t digest[MB_DIGEST_SIZE])
{
    uint8_t point[1 + 16 * MB_WORDS];
    size_t size;

    memset(item, 0, sizeof *item);
    set_secret(item->secret, own, function);
    set_secret(item->nonce, nonce, function);
    require(ecjet_public_key_export(point, sizeof point, &size, public_key,
                                    ECJET_POINT_UNCOMPRESSED) == ECJET_OK,
            "export a point");
    set_number(item->x, point + !function->is_25519, function);
    if (!function->is_25519)
        set_number(item->y, point + 1 + function->size, function);
    memcpy(item->digest + function->size - MB_DIGEST_SIZE, digest, MB_DIGEST_SIZE);
}

bool mb_run(const mb_function *function, mb_item items[MB_WIDTH])
{
    void *r[MB_WIDTH], *s[MB_WIDTH], *digest[MB_WIDTH], *nonce[MB_WIDTH], *secret[MB_WIDTH];
    void *x[MB_WIDTH], *y[MB_WIDTH], *shared[MB_WIDTH];
    uint32_t sizes[MB_WIDTH];
    void *const nist_arguments[][5] = {
        {r, s, digest, nonce, secret}, {r, s, digest, x, y}, {shared, secret, x, y}};
    void *const other_arguments[][6] = {
        {r, s, digest, sizes, secret, x}, {r, s, digest, sizes, x}, {shared, secret, x}};
    void *const *given = function->is_25519 ? other_arguments[function->operation]
                                            : nist_arguments[function->operation];

    for (size_t i = 0; i < MB_WIDTH; i++) {
        r[i] = items[i].signature;
        s[i] = items[i].signature + function->size;
        digest[i] = items[i].digest;
        nonce[i] = items[i].nonce;
        secret[i] = items[i].secret;
        x[i] = items[i].x;
        y[i] = items[i].y;
        shared[i] = items[i].shared;
        sizes[i] = MB_DIGEST_SIZE;
    }
    /* The NIST curves' last arguments, z and a scratch buffer, are optional. */
    return function->call(given[0], given[1], given[2], given[3], given[4],
                          function->is_25519 ? given[5] : NULL, NULL) == 0;
}
