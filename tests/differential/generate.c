/* Generating keys and parameters, often with a context that has generated before. */
#include "choice.h"
#include "pool.h"
#include "steps.h"
#include "transcript.h"

#include <openssl/core_names.h>
#include <openssl/err.h>

static EVP_PKEY_CTX *generator;

static void set_any_option(void)
{
    unsigned char bytes[66];
    int flag = (int)below(2);
    OSSL_PARAM option[] = {OSSL_PARAM_END, OSSL_PARAM_END};

    fill(bytes, sizeof bytes);
    switch (below(6)) {
    case 0:
        *option = OSSL_PARAM_construct_utf8_string("point-format", (char *)any_point_format(), 0);
        break;
    case 1:
        *option = OSSL_PARAM_construct_utf8_string("encoding", (char *)any_encoding(), 0);
        break;
    case 2:
        *option = OSSL_PARAM_construct_utf8_string(
            "group-check", (char *)ONE_OF("default", "named", "named-nist", "none"), 0);
        break;
    case 3:
        *option = OSSL_PARAM_construct_int("use-cofactor-flag", &flag);
        break;
    case 4:
        *option = OSSL_PARAM_construct_octet_string("seed", bytes, 20);
        break;
    default:
        *option = OSSL_PARAM_construct_octet_string("dhkem-ikm", bytes, sizeof bytes);
    }
    note("option %s, flag %d", option->key, flag);
    (void)CALL(EVP_PKEY_CTX_set_params, generator, option);
}

/* Holds the key, and lets later steps make other keys of the same pair. */
static void adopt(EVP_PKEY *key)
{
    char name[64] = "";
    BIGNUM *scalar = NULL;

    (void)CALL(EVP_PKEY_get_group_name, key, name, sizeof name, NULL);
    note("group %s", name);

    const curve *c = curve_named(name);

    if (c == NULL) {
        EVP_PKEY_free(key);
        return;
    }
    random_key_in_play = true;
    if (CALL(EVP_PKEY_get_bn_param, key, OSSL_PKEY_PARAM_PRIV_KEY, &scalar)) {
        const blob point = point_of(adopt_scalar(c, scalar), POINT_CONVERSION_UNCOMPRESSED);

        show_bytes("its scalar's point", point.bytes, point.size);
    }
    BN_free(scalar);
    hold(key, c);
}

/* Returns whether the new context still lacks a group. */
static bool renew_generator(void)
{
    const bool from_template = keys_held() > 0 && one_in(3);

    EVP_PKEY_CTX_free(generator);
    if (from_template)
        generator = context_for(any_key().key);
    else if (one_in(4))
        generator = MAKE(EVP_PKEY_CTX_new_id, EVP_PKEY_EC, NULL);
    else
        generator = MAKE(EVP_PKEY_CTX_new_from_name, NULL, "EC", any_query());
    (void)(one_in(8) ? CALL(EVP_PKEY_paramgen_init, generator)
                     : CALL(EVP_PKEY_keygen_init, generator));
    return !from_template;
}

void step_generate(void)
{
    EVP_PKEY *key = NULL;

    if (one_in(5)) {
        key = MAKE(EVP_PKEY_Q_keygen, NULL, any_query(), "EC", any_curve()->name);
    } else {
        const bool lacks_group = (generator == NULL || one_in(2)) && renew_generator();

        if (generator == NULL)
            return;
        if (lacks_group ? !one_in(16) : one_in(2)) {
            const curve *c = any_curve();

            (void)CALL(EVP_PKEY_CTX_set_group_name, generator,
                       lacks_group ? c->name : ONE_OF(c->name, other_curve(c)->name, "P-255"));
        }
        while (one_in(3))
            set_any_option();
        (void)CALL(EVP_PKEY_generate, generator, &key);
    }
    if (key != NULL)
        adopt(key);
}
