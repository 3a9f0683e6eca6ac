/* EC key management. Each call answers for a plain key if it can, and otherwise asks the twin. */
#include "provider/provider.h"

#include "schemes/keys.h"

enum {
    PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
    PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY,
    DOMAIN = OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS,
};

static void *new_key(void *provider)
{
    return ecjet_key_new(provider);
}

static void free_key(void *key)
{
    ecjet_key_free(key);
}

static int has(const void *keydata, int selection)
{
    const ecjet_key *key = keydata;

    if (key == NULL)
        return 0;
    if (key->backend != NULL)
        return (!(selection & PUBLIC) || key->has_point) &&
               (!(selection & PRIVATE) || key->secret != NULL);
    void *twin = ecjet_key_twin(ecjet_key_of(key));
    return twin != NULL && key->provider->stock.keymgmt_has(twin, selection);
}

static bool are_equal(const ecjet_curve *curve, const ecjet_point *a, const ecjet_point *b)
{
    return ecjet_limbs_equal(a->x.limb, b->x.limb, curve->field.limbs) &&
           ecjet_limbs_equal(a->y.limb, b->y.limb, curve->field.limbs);
}

static int match(const void *first, const void *second, int selection)
{
    ecjet_key *a = ecjet_key_of(first), *b = ecjet_key_of(second);

    if (a->is_plain && b->is_plain && a->backend == b->backend) {
        if (!(selection & (PUBLIC | PRIVATE)))
            return 1;
        if ((selection & PUBLIC) && a->has_point && b->has_point)
            return are_equal(a->backend->curve, &a->point, &b->point);
    }
    void *a_twin = ecjet_key_twin(a), *b_twin = ecjet_key_twin(b);
    return a_twin != NULL && b_twin != NULL &&
           a->provider->stock.keymgmt_match(a_twin, b_twin, selection);
}

/* Each half was checked when it was read. */
static int validate(const void *keydata, int selection, int depth)
{
    ecjet_key *key = ecjet_key_of(keydata);
    const bool wants_pair = (selection & PUBLIC) && (selection & PRIVATE);
    ecjet_point derived;

    if (key->backend != NULL && (key->is_plain || !(selection & DOMAIN)) && has(key, selection) &&
        (!wants_pair || (ecjet_key_derive_point(&derived, key) &&
                         are_equal(key->backend->curve, &derived, &key->point))))
        return 1;
    void *twin = ecjet_key_twin(key);
    return twin != NULL && key->provider->stock.keymgmt_validate(twin, selection, depth);
}

static void *duplicate(const void *keydata, int selection)
{
    ecjet_key *from = ecjet_key_of(keydata), *to = ecjet_key_new(from->provider);
    const int keypair = selection & (PUBLIC | PRIVATE);

    if (to == NULL)
        return NULL;
    if (from->is_plain && (selection & DOMAIN) && keypair != PRIVATE) {
        const bool takes_secret = (keypair & PRIVATE) && from->secret != NULL;

        to->backend = from->backend;
        to->is_plain = true;
        to->has_point = keypair != 0 && from->has_point;
        to->point = from->point;
        if (!takes_secret)
            return to;
        if (ecjet_key_allocate_secret(to)) {
            *to->secret = *from->secret;
            return to;
        }
    } else if (ecjet_key_twin(from) != NULL && (to->twin = from->provider->stock.keymgmt_dup(
                                                    ecjet_key_twin(from), selection)) != NULL) {
        ecjet_key_follow_twin(to);
        return to;
    }
    ecjet_key_free(to);
    return NULL;
}

static int import(void *keydata, int selection, const OSSL_PARAM params[])
{
    ecjet_key *key = keydata;

    if (key->backend == NULL && key->twin == NULL && ecjet_key_read_plain(key, selection, params))
        return 1;
    if (ecjet_key_twin(key) == NULL)
        return 0;
    const int done = key->provider->stock.keymgmt_import(key->twin, selection, params);
    ecjet_key_follow_twin(key);
    return done;
}

static int export(void *keydata, int selection, OSSL_CALLBACK *callback, void *argument)
{
    ecjet_key *key = keydata;
    void *source = selection & (PUBLIC | PRIVATE) ? ecjet_key_twin(key) : ecjet_key_outline(key);

    return source != NULL &&
           key->provider->stock.keymgmt_export(source, selection, callback, argument);
}

static bool is_only_the_encoded_point(const OSSL_PARAM params[])
{
    return params != NULL && params[0].key != NULL && params[1].key == NULL &&
           strcmp(params[0].key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) == 0;
}

/* What libssl and every new key ask for. Anything unknown may depend on the key's halves. */
static bool are_in_outline(const OSSL_PARAM params[])
{
    static const char *const names[] = {OSSL_PKEY_PARAM_BITS,
                                        OSSL_PKEY_PARAM_SECURITY_BITS,
                                        OSSL_PKEY_PARAM_MAX_SIZE,
                                        OSSL_PKEY_PARAM_GROUP_NAME,
                                        OSSL_PKEY_PARAM_DEFAULT_DIGEST,
                                        OSSL_PKEY_PARAM_MANDATORY_DIGEST,
                                        OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
                                        OSSL_PKEY_PARAM_EC_FIELD_TYPE,
                                        OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS,
                                        "security-category",
                                        NULL};

    for (; params != NULL && params->key != NULL; params++) {
        const char *const *name = names;

        while (*name != NULL && strcmp(*name, params->key) != 0)
            name++;
        if (*name == NULL)
            return false;
    }
    return true;
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    ecjet_key *key = keydata;

    if (key->is_plain && key->has_point && is_only_the_encoded_point(params)) {
        uint8_t point[1 + 2 * sizeof(ecjet_element)];

        ecjet_encode_point_vartime(point, key->backend, &key->point, ECJET_FORM_UNCOMPRESSED);
        return OSSL_PARAM_set_octet_string(
            params, point, ecjet_encoding_size(key->backend->curve, ECJET_FORM_UNCOMPRESSED));
    }
    void *source = are_in_outline(params) ? ecjet_key_outline(key) : ecjet_key_twin(key);
    return source != NULL && key->provider->stock.keymgmt_get_params(source, params);
}

static int set_params(void *keydata, const OSSL_PARAM params[])
{
    ecjet_key *key = keydata;

    if (key->is_plain && is_only_the_encoded_point(params) && ecjet_key_replace_point(key, params))
        return key->twin == NULL || key->provider->stock.keymgmt_set_params(key->twin, params);
    if (ecjet_key_twin(key) == NULL)
        return 0;
    const int done = key->provider->stock.keymgmt_set_params(key->twin, params);
    ecjet_key_follow_twin(key);
    return done;
}

static const OSSL_PARAM *gettable_params(void *provider)
{
    const ecjet_stock *stock = &((ecjet_provider *)provider)->stock;

    return stock->keymgmt_gettable_params(stock->context);
}

static const OSSL_PARAM *settable_params(void *provider)
{
    const ecjet_stock *stock = &((ecjet_provider *)provider)->stock;

    return stock->keymgmt_settable_params(stock->context);
}

static const char *operation_name(int operation)
{
    return operation == OSSL_OP_KEYEXCH ? "ECDH" : operation == OSSL_OP_SIGNATURE ? "ECDSA" : NULL;
}

const OSSL_DISPATCH ecjet_keymgmt_functions[] = {
    ECJET_ENTRY(KEYMGMT_NEW, new_key),
    ECJET_ENTRY(KEYMGMT_FREE, free_key),
    ECJET_ENTRY(KEYMGMT_DUP, duplicate),
    ECJET_ENTRY(KEYMGMT_HAS, has),
    ECJET_ENTRY(KEYMGMT_MATCH, match),
    ECJET_ENTRY(KEYMGMT_VALIDATE, validate),
    ECJET_ENTRY(KEYMGMT_IMPORT, import),
    ECJET_ENTRY(KEYMGMT_IMPORT_TYPES, ecjet_stock_import_types),
    ECJET_ENTRY(KEYMGMT_EXPORT, export),
    ECJET_ENTRY(KEYMGMT_EXPORT_TYPES, ecjet_stock_export_types),
    ECJET_ENTRY(KEYMGMT_GET_PARAMS, get_params),
    ECJET_ENTRY(KEYMGMT_GETTABLE_PARAMS, gettable_params),
    ECJET_ENTRY(KEYMGMT_SET_PARAMS, set_params),
    ECJET_ENTRY(KEYMGMT_SETTABLE_PARAMS, settable_params),
    ECJET_ENTRY(KEYMGMT_GEN_INIT, ecjet_gen_init),
    ECJET_ENTRY(KEYMGMT_GEN_SET_TEMPLATE, ecjet_gen_set_template),
    ECJET_ENTRY(KEYMGMT_GEN_SET_PARAMS, ecjet_gen_set_params),
    ECJET_ENTRY(KEYMGMT_GEN_SETTABLE_PARAMS, ecjet_gen_settable_params),
    ECJET_ENTRY(KEYMGMT_GEN_GET_PARAMS, ecjet_gen_get_params),
    ECJET_ENTRY(KEYMGMT_GEN_GETTABLE_PARAMS, ecjet_gen_gettable_params),
    ECJET_ENTRY(KEYMGMT_GEN, ecjet_gen),
    ECJET_ENTRY(KEYMGMT_GEN_CLEANUP, ecjet_gen_cleanup),
    ECJET_ENTRY(KEYMGMT_QUERY_OPERATION_NAME, operation_name),
    {0},
};
