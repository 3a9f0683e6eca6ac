/* A key's contents, and their way to and from its twin. */
#include "provider/provider.h"

#include <openssl/ec.h>

#include "schemes/keys.h"

ecjet_key *ecjet_key_new(ecjet_provider *provider)
{
    ecjet_key *key = OPENSSL_malloc(sizeof *key);

    if (key != NULL)
        *key = (ecjet_key){.provider = provider, .references = 1};
    return key;
}

ecjet_key *ecjet_key_share(ecjet_key *key)
{
    if (key != NULL)
        __atomic_add_fetch(&key->references, 1, __ATOMIC_RELAXED);
    return key;
}

/* All but the twin. */
static void forget(ecjet_key *key)
{
    ecjet_key_cache_clear(&key->slot);
    if (key->secret != NULL)
        key->provider->secure_clear_free(key->secret, sizeof *key->secret, NULL, 0);
    key->secret = NULL;
    key->backend = NULL;
    key->is_plain = key->has_point = false;
}

void ecjet_key_free(ecjet_key *key)
{
    if (key == NULL || __atomic_sub_fetch(&key->references, 1, __ATOMIC_ACQ_REL) > 0)
        return;
    forget(key);
    if (key->twin != NULL)
        key->provider->stock.keymgmt_free(key->twin);
    OPENSSL_free(key);
}

bool ecjet_key_allocate_secret(ecjet_key *key)
{
    key->secret = key->provider->secure_zalloc(sizeof *key->secret, __FILE__, __LINE__);
    return key->secret != NULL;
}

static bool has_text(const OSSL_PARAM *param, const char *text)
{
    return param->data_type == OSSL_PARAM_UTF8_STRING && param->data != NULL &&
           strnlen(param->data, param->data_size) == strlen(text) &&
           memcmp(param->data, text, strlen(text)) == 0;
}

const ecjet_backend *ecjet_served_backend(ecjet_provider *provider, const OSSL_PARAM *name)
{
    char text[32] = "";

    if (name == NULL || name->data_type != OSSL_PARAM_UTF8_STRING || name->data == NULL ||
        name->data_size >= sizeof text)
        return NULL;
    memcpy(text, name->data, name->data_size);

    const ecjet_curve *curve = ecjet_curve_named(text);
    /* Keys on SM2's curve are of another type, and OpenSSL does not know all of ecjet's aliases. */
    if (curve == NULL || strcmp(curve->name, "SM2") == 0 ||
        (strcmp(curve->name, text) != 0 && EC_curve_nist2nid(text) == NID_undef))
        return NULL;
    return ecjet_blank_key(provider, curve) != NULL ? ecjet_backend_for(curve) : NULL;
}

static bool is_plain(const OSSL_PARAM *param)
{
    /* Beside a curve's name, OpenSSL ignores its explicit parameters. */
    static const char *const free_to_vary[] = {
        OSSL_PKEY_PARAM_GROUP_NAME, OSSL_PKEY_PARAM_PUB_KEY,       OSSL_PKEY_PARAM_PRIV_KEY,
        OSSL_PKEY_PARAM_EC_P,       OSSL_PKEY_PARAM_EC_A,          OSSL_PKEY_PARAM_EC_B,
        OSSL_PKEY_PARAM_EC_ORDER,   OSSL_PKEY_PARAM_EC_GENERATOR,  OSSL_PKEY_PARAM_EC_COFACTOR,
        OSSL_PKEY_PARAM_EC_SEED,    OSSL_PKEY_PARAM_EC_FIELD_TYPE,
    };
    static const struct {
        const char *name, *text; /* a number is zero */
    } defaults[] = {
        {OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PKEY_EC_ENCODING_GROUP},
        {OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
         OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED},
        {OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, OSSL_PKEY_EC_GROUP_CHECK_DEFAULT},
        {OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL},
        {OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, NULL},
    };

    for (size_t i = 0; i < sizeof free_to_vary / sizeof *free_to_vary; i++)
        if (strcmp(param->key, free_to_vary[i]) == 0)
            return true;
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++)
        if (strcmp(param->key, defaults[i].name) == 0)
            return defaults[i].text != NULL
                       ? has_text(param, defaults[i].text)
                       : param->data_type == OSSL_PARAM_INTEGER && param->data != NULL &&
                             param->data_size == sizeof(int) && *(const int *)param->data == 0;
    return false;
}

bool ecjet_are_plain(const OSSL_PARAM params[])
{
    for (; params != NULL && params->key != NULL; params++)
        if (!is_plain(params))
            return false;
    return true;
}

/* Where the byte of this weight lies in one of OpenSSL's integers, which are in native order. */
static size_t place_of(size_t weight, size_t size)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? weight : size - 1 - weight;
}

static bool read_secret(ecjet_key *key, const OSSL_PARAM *number)
{
    const ecjet_modulus *n = &key->backend->curve->order;
    const size_t size = 8 * n->limbs;
    uint8_t bytes[sizeof(ecjet_scalar)] = {0}, excess = 0;

    if (number->data_type != OSSL_PARAM_UNSIGNED_INTEGER || number->data == NULL ||
        !ecjet_key_allocate_secret(key))
        return false;
    for (size_t i = 0; i < number->data_size; i++)
        *(i < size ? &bytes[size - 1 - i] : &excess) |=
            ((const uint8_t *)number->data)[place_of(i, number->data_size)];
    const bool is_valid =
        ecjet_reveal(ecjet_mask_if_zero(excess), "that a number is out of range") &&
        ecjet_scalar_from_bytes(key->secret, bytes, size, n);
    ecjet_wipe(bytes, sizeof bytes);
    return is_valid;
}

static bool read_point(ecjet_point *r, const ecjet_backend *backend, const OSSL_PARAM *encoding)
{
    return encoding->data_type == OSSL_PARAM_OCTET_STRING && encoding->data != NULL &&
           ecjet_decode_point_vartime(r, backend, encoding->data, encoding->data_size) ==
               ECJET_NO_FAULT &&
           ecjet_is_in_subgroup_vartime(backend, r);
}

/* Fills an empty key's copy of the contents, or returns false and leaves it empty. */
static bool read_contents(ecjet_key *key, const OSSL_PARAM *name, const OSSL_PARAM *point,
                          const OSSL_PARAM *secret)
{
    ERR_set_mark();
    key->backend = ecjet_served_backend(key->provider, name);
    key->has_point = point != NULL;
    if (key->backend == NULL || (point != NULL && !read_point(&key->point, key->backend, point)) ||
        (secret != NULL && !read_secret(key, secret)))
        forget(key);
    ERR_pop_to_mark();
    return key->backend != NULL;
}

static const OSSL_PARAM *selected(const OSSL_PARAM params[], const char *name, int selection)
{
    return selection != 0 ? OSSL_PARAM_locate_const(params, name) : NULL;
}

/* OpenSSL's versions differ in what they make of a secret without its point. */
bool ecjet_key_read_plain(ecjet_key *key, int selection, const OSSL_PARAM params[])
{
    const OSSL_PARAM *name = selected(params, OSSL_PKEY_PARAM_GROUP_NAME,
                                      selection & OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS);
    const OSSL_PARAM *point =
        selected(params, OSSL_PKEY_PARAM_PUB_KEY, selection & OSSL_KEYMGMT_SELECT_KEYPAIR);
    const OSSL_PARAM *secret =
        selected(params, OSSL_PKEY_PARAM_PRIV_KEY, selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY);

    key->is_plain = (point != NULL || secret == NULL) && ecjet_are_plain(params) &&
                    read_contents(key, name, point, secret);
    return key->is_plain;
}

/* Any other form would become the key's option. */
bool ecjet_key_replace_point(ecjet_key *key, const OSSL_PARAM *encoding)
{
    ecjet_point point;

    if (!read_point(&point, key->backend, encoding) ||
        *(const uint8_t *)encoding->data != ECJET_FORM_UNCOMPRESSED)
        return false;
    ecjet_key_cache_clear(&key->slot);
    key->point = point;
    key->has_point = true;
    return true;
}

static bool fill_twin(void *twin, const ecjet_key *key)
{
    const ecjet_curve *curve = key->backend->curve;
    const size_t size = 8 * curve->order.limbs;
    uint8_t point[1 + 2 * sizeof(ecjet_element)], secret[sizeof(ecjet_scalar)];
    char name[32];
    OSSL_PARAM params[4] = {{0}}, *next = params;

    OPENSSL_strlcpy(name, curve->name, sizeof name);
    *next++ = OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, 0);
    if (key->has_point) {
        ecjet_encode_point_vartime(point, key->backend, &key->point, ECJET_FORM_UNCOMPRESSED);
        *next++ = OSSL_PARAM_construct_octet_string(
            OSSL_PKEY_PARAM_PUB_KEY, point, ecjet_encoding_size(curve, ECJET_FORM_UNCOMPRESSED));
    }
    if (key->secret != NULL) {
        for (size_t i = 0; i < size; i++)
            secret[place_of(i, size)] = (uint8_t)(key->secret->limb[i / 8] >> 8 * (i % 8));
        *next = OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, secret, size);
    }
    const int done = key->provider->stock.keymgmt_import(twin, OSSL_KEYMGMT_SELECT_ALL, params);
    ecjet_wipe(secret, sizeof secret);
    return done;
}

void *ecjet_key_twin(ecjet_key *key)
{
    const ecjet_stock *stock = &key->provider->stock;
    void *twin = __atomic_load_n(&key->twin, __ATOMIC_ACQUIRE);

    if (twin != NULL || (twin = stock->keymgmt_new(stock->context)) == NULL)
        return twin;
    if (!key->is_plain || fill_twin(twin, key))
        return ecjet_publish_stock_key(key->provider, &key->twin, twin);
    stock->keymgmt_free(twin);
    return NULL;
}

void *ecjet_key_outline(ecjet_key *key)
{
    return key->is_plain ? ecjet_blank_key(key->provider, key->backend->curve)
                         : ecjet_key_twin(key);
}

static int read_exported(const OSSL_PARAM params[], void *key)
{
    return read_contents(key, OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME),
                         OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY),
                         OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY));
}

/* If the export fails, the default provider serves the key alone. */
void ecjet_key_follow_twin(ecjet_key *key)
{
    char name[ECJET_NAME_LIMIT] = "";
    OSSL_PARAM group[] = {OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, sizeof name),
                          OSSL_PARAM_END};

    forget(key);
    ERR_set_mark();
    if (key->provider->stock.keymgmt_get_params(key->twin, group) &&
        ecjet_curve_named(name) != NULL)
        key->provider->stock.keymgmt_export(key->twin, OSSL_KEYMGMT_SELECT_ALL, read_exported, key);
    ERR_pop_to_mark();
}
