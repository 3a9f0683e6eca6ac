#include "pem.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { BIT_STRING = 0x03, OBJECT = 0x06, SEQUENCE = 0x30 };

/* Object identifiers, as the hexadecimal of their DER contents. */
#define EC_PUBLIC_KEY "2a8648ce3d0201"
#define X9_62 "2a8648ce3d0301"
#define SEC "2b810400"
#define BRAINPOOL "2b24030302080101"

static const struct {
    const char *identifier, *name;
} curves[] = {
    {X9_62 "01", "P-192"},
    {SEC "21", "P-224"},
    {X9_62 "07", "P-256"},
    {SEC "22", "P-384"},
    {SEC "23", "P-521"},
    {SEC "0a", "secp256k1"},
    {BRAINPOOL "07", "brainpoolP256r1"},
    {BRAINPOOL "08", "brainpoolP256t1"},
    {BRAINPOOL "0b", "brainpoolP384r1"},
    {BRAINPOOL "0c", "brainpoolP384t1"},
    {BRAINPOOL "0d", "brainpoolP512r1"},
    {BRAINPOOL "0e", "brainpoolP512t1"},
    {SEC "01", "K-163"},
    {SEC "0f", "B-163"},
    {SEC "1a", "K-233"},
    {SEC "1b", "B-233"},
    {SEC "03", "sect239k1"},
    {SEC "10", "K-283"},
    {SEC "11", "B-283"},
    {SEC "24", "K-409"},
    {SEC "25", "B-409"},
    {SEC "26", "K-571"},
    {SEC "27", "B-571"},
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} span;

size_t base64_decode(uint8_t *out, size_t capacity, const char *text, const char *end)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0, digits = 0, padding = 0;
    uint32_t bits = 0;

    for (; text < end; text++) {
        const char *digit = memchr(alphabet, *text, sizeof alphabet - 1);

        if (*text == '=') {
            padding++;
        } else if (digit != NULL && padding == 0 && size < capacity) {
            bits = bits << 6 | (uint32_t)(digit - alphabet);
            if (digits++ % 4 != 0)
                out[size++] = (uint8_t)(bits >> (8 - 2 * digits % 8) % 8);
        } else if (*text == '\0' || strchr(" \t\r\n", *text) == NULL) {
            return 0;
        }
    }
    return padding <= 2 && (digits + padding) % 4 == 0 ? size : 0;
}

/* Moves the contents of the next DER element, which must have this tag, from `rest` to `contents`.
 */
static bool take(span *contents, span *rest, uint8_t tag)
{
    if (rest->size < 2 || rest->bytes[0] != tag || rest->bytes[1] == 0x80 || rest->bytes[1] > 0x82)
        return false;
    const size_t header = rest->bytes[1] > 0x80 ? 2 + (rest->bytes[1] & 3U) : 2;
    size_t size = header == 2 ? rest->bytes[1] : 0;

    for (size_t i = 2; i < header && i < rest->size; i++)
        size = size << 8 | rest->bytes[i];
    if (header + size > rest->size)
        return false;
    *contents = (span){rest->bytes + header, size};
    *rest = (span){rest->bytes + header + size, rest->size - header - size};
    return true;
}

static bool equals(span value, const char *hexadecimal)
{
    char text[32] = "";

    for (size_t i = 0; i < value.size && 2 * i + 2 < sizeof text; i++)
        snprintf(text + 2 * i, 3, "%02x", value.bytes[i]);
    return strcmp(text, hexadecimal) == 0;
}

static const char *read_key_info(ecjet_public_key *key, span der)
{
    span info, algorithm, type, identifier, point;
    const ecjet_curve *curve = NULL;

    if (!take(&info, &der, SEQUENCE) || !take(&algorithm, &info, SEQUENCE) ||
        !take(&type, &algorithm, OBJECT) || !take(&point, &info, BIT_STRING) || der.size > 0 ||
        info.size > 0 || point.size == 0 || point.bytes[0] != 0)
        return "the key is damaged";
    if (!equals(type, EC_PUBLIC_KEY))
        return "the key is not an ECDSA key";
    if (!take(&identifier, &algorithm, OBJECT) || algorithm.size > 0)
        return "the key does not name its curve; rewrite it with -ec_param_enc named_curve";
    for (size_t i = 0; i < sizeof curves / sizeof *curves; i++) {
        if (equals(identifier, curves[i].identifier) &&
            ecjet_curve_find(&curve, curves[i].name) == ECJET_OK) {
            const ecjet_status status =
                ecjet_public_key_import(key, curve, point.bytes + 1, point.size - 1);

            return status == ECJET_OK ? NULL : ecjet_status_message(status);
        }
    }
    return "the key's curve is not supported";
}

const char *pem_public_key(ecjet_public_key *key, const char *text)
{
    static const char heading[] = "-----BEGIN PUBLIC KEY-----";
    const char *start = strstr(text, heading);
    const char *end =
        start != NULL ? strstr(start + strlen(heading), "-----END PUBLIC KEY-----") : NULL;
    uint8_t der[4096];

    if (start == NULL && strstr(text, "PRIVATE KEY-----") != NULL)
        return "this is a private key; take its public half with: openssl pkey -pubout";
    if (start == NULL && strstr(text, "CERTIFICATE-----") != NULL)
        return "this is a certificate; take its key with: openssl x509 -noout -pubkey";
    if (start == NULL)
        return "this is not a PEM public key";
    if (end == NULL)
        return "the key is cut short";
    return read_key_info(key,
                         (span){der, base64_decode(der, sizeof der, start + strlen(heading), end)});
}
