/* Comparing and checking keys, and reading their parameters. */
#include "choice.h"
#include "pool.h"
#include "raw.h"
#include "steps.h"
#include "transcript.h"

#include <openssl/params.h>

void step_compare(void)
{
    const held_key held = any_key();
    EVP_PKEY *foreign = NULL;

    if (one_in(4))
        foreign = has_raw_keys() ? raw_reference_key(any_raw_type(), below(PAIRS))
                                 : reference_key(any_pair(held.curve));

    const EVP_PKEY *other = foreign != NULL ? foreign : any_key().key;

    (void)CALL(EVP_PKEY_eq, held.key, other);
    (void)CALL(EVP_PKEY_eq, other, held.key);
    (void)CALL(EVP_PKEY_parameters_eq, held.key, other);
    EVP_PKEY_free(foreign);
}

void step_check(void)
{
    static const struct {
        const char *name;
        int (*run)(EVP_PKEY_CTX *);
    } checks[] = {
        {"EVP_PKEY_check", EVP_PKEY_check},
        {"EVP_PKEY_param_check", EVP_PKEY_param_check},
        {"EVP_PKEY_param_check_quick", EVP_PKEY_param_check_quick},
        {"EVP_PKEY_public_check", EVP_PKEY_public_check},
        {"EVP_PKEY_public_check_quick", EVP_PKEY_public_check_quick},
        {"EVP_PKEY_private_check", EVP_PKEY_private_check},
        {"EVP_PKEY_pairwise_check", EVP_PKEY_pairwise_check},
    };
    EVP_PKEY_CTX *context = context_for(any_key().key);

    for (size_t i = 0; context != NULL && i < COUNT_OF(checks); i++)
        if (one_in(3))
            show_number(checks[i].name, checks[i].run(context));
    EVP_PKEY_CTX_free(context);
}

/* A number's own size would show a random key's leading zeros, so all its room is compared. */
static void show_parameter(const EVP_PKEY *key, const char *name, unsigned type, size_t room)
{
    _Alignas(long) unsigned char value[256] = {0};
    OSSL_PARAM wanted[] = {{name, type, room > 0 ? value : NULL, room, OSSL_PARAM_UNMODIFIED},
                           OSSL_PARAM_END};

    if (show_number(name, EVP_PKEY_get_params(key, wanted)) != 1 || !OSSL_PARAM_modified(wanted))
        return;
    if (type != OSSL_PARAM_UNSIGNED_INTEGER || !random_key_in_play)
        note("size %zu", wanted->return_size);
    show_bytes(name, value, room);
}

static void show_any_parameter(const EVP_PKEY *key)
{
    static const struct {
        const char *name;
        unsigned type;
    } parameters[] = {
        {"bits", OSSL_PARAM_INTEGER},
        {"security-bits", OSSL_PARAM_INTEGER},
        {"max-size", OSSL_PARAM_INTEGER},
        {"use-cofactor-flag", OSSL_PARAM_INTEGER},
        {"include-public", OSSL_PARAM_INTEGER},
        {"decoded-from-explicit", OSSL_PARAM_INTEGER},
        {"m", OSSL_PARAM_INTEGER},
        {"group", OSSL_PARAM_UTF8_STRING},
        {"encoding", OSSL_PARAM_UTF8_STRING},
        {"point-format", OSSL_PARAM_UTF8_STRING},
        {"group-check", OSSL_PARAM_UTF8_STRING},
        {"field-type", OSSL_PARAM_UTF8_STRING},
        {"default-digest", OSSL_PARAM_UTF8_STRING},
        {"pub", OSSL_PARAM_OCTET_STRING},
        {"encoded-pub-key", OSSL_PARAM_OCTET_STRING},
        {"generator", OSSL_PARAM_OCTET_STRING},
        {"seed", OSSL_PARAM_OCTET_STRING},
        {"priv", OSSL_PARAM_UNSIGNED_INTEGER},
        {"qx", OSSL_PARAM_UNSIGNED_INTEGER},
        {"qy", OSSL_PARAM_UNSIGNED_INTEGER},
        {"p", OSSL_PARAM_UNSIGNED_INTEGER},
        {"order", OSSL_PARAM_UNSIGNED_INTEGER},
        {"cofactor", OSSL_PARAM_UNSIGNED_INTEGER},
    };
    const size_t index = below(COUNT_OF(parameters));
    size_t room = parameters[index].type == OSSL_PARAM_INTEGER ? sizeof(int) : 256;

    /* Stock crashes on the coordinates of a legacy key that has no point. */
    if (*parameters[index].name == 'q' && EVP_PKEY_get0_provider(key) == NULL)
        return;
    if (one_in(8)) /* a query for the size, or too little room */
        room = below(2) * 4;
    show_parameter(key, parameters[index].name, parameters[index].type, room);
}

void step_get_parameters(void)
{
    EVP_PKEY *key = any_key().key;
    unsigned char *point = NULL;

    for (int i = 0; i < 6; i++)
        show_any_parameter(key);
    if (one_in(2))
        return;
    (void)CALL(EVP_PKEY_get_id, key);
    (void)CALL(EVP_PKEY_get_base_id, key);
    (void)CALL(EVP_PKEY_get_bits, key);
    (void)CALL(EVP_PKEY_get_security_bits, key);
    (void)CALL(EVP_PKEY_get_size, key);
    (void)CALL(EVP_PKEY_is_a, key, "EC");
    (void)CALL(EVP_PKEY_can_sign, key);
    (void)CALL(EVP_PKEY_missing_parameters, key);
    (void)CALL(EVP_PKEY_get_ec_point_conv_form, key);
    (void)CALL(EVP_PKEY_get_field_type, key);
    (void)CALL(EVP_PKEY_digestsign_supports_digest, key, NULL, "SHA384", any_query());
    note("type %s", EVP_PKEY_get0_type_name(key));

    const long size = show_number("EVP_PKEY_get1_encoded_public_key",
                                  (long)EVP_PKEY_get1_encoded_public_key(key, &point));

    show_bytes("point", point, (size_t)size);
    OPENSSL_free(point);
}
