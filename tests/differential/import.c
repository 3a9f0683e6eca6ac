/* Keys from parameter lists, and back. */
#include "choice.h"
#include "exceptions.h"
#include "pool.h"
#include "raw.h"
#include "steps.h"
#include "transcript.h"

#include <openssl/core_names.h>
#include <openssl/param_build.h>

static const int selections[] = {EVP_PKEY_KEYPAIR, EVP_PKEY_KEYPAIR, EVP_PKEY_KEYPAIR,
                                 EVP_PKEY_PUBLIC_KEY, EVP_PKEY_KEY_PARAMETERS};

static int any_selection(void)
{
    const int selection = selections[below(COUNT_OF(selections))];

    note("selection %#x", selection);
    return selection;
}

EVP_PKEY *reference_key(const pair *p)
{
    const blob point = point_of(p, POINT_CONVERSION_UNCOMPRESSED);
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    EVP_PKEY_CTX *context =
        EVP_PKEY_CTX_new_from_name(reference, p->curve == curve_named("SM2") ? "SM2" : "EC", NULL);
    EVP_PKEY *key = NULL;

    OSSL_PARAM_BLD_push_utf8_string(builder, "group", p->curve->name, 0);
    OSSL_PARAM_BLD_push_octet_string(builder, "pub", point.bytes, point.size);
    OSSL_PARAM_BLD_push_BN(builder, "priv", p->scalar);

    OSSL_PARAM *list = OSSL_PARAM_BLD_to_param(builder);

    REQUIRE(EVP_PKEY_fromdata_init(context) == 1 &&
            EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, list) == 1);
    OSSL_PARAM_free(list);
    OSSL_PARAM_BLD_free(builder);
    EVP_PKEY_CTX_free(context);
    return key;
}

void import_and_hold(const char *type, OSSL_PARAM *list, const curve *c)
{
    EVP_PKEY_CTX *context = MAKE(EVP_PKEY_CTX_new_from_name, NULL, type, any_query());
    EVP_PKEY *key = NULL;

    if (CALL(EVP_PKEY_fromdata_init, context) &&
        CALL(EVP_PKEY_fromdata, context, &key, any_selection(), list))
        hold(key, c);
    EVP_PKEY_CTX_free(context);
}

/* The builder keeps pointers to its numbers, so they are made once. */
static void push_explicit_curve(OSSL_PARAM_BLD *builder, const curve *c, bool may_alter)
{
    static BIGNUM *p, *a, *b;
    static blob generator;
    const bool prime = EC_GROUP_get_field_type(c->group) == NID_X9_62_prime_field;

    if (p == NULL)
        p = BN_new(), a = BN_new(), b = BN_new();
    REQUIRE(EC_GROUP_get_curve(c->group, p, a, b, NULL));
    generator = point_of(&(pair){c, NULL, (EC_POINT *)EC_GROUP_get0_generator(c->group)},
                         POINT_CONVERSION_UNCOMPRESSED);
    note("explicit parameters");
    if (may_alter && one_in(5)) {
        note("with another generator");
        generator = point_of(&c->pairs[0], POINT_CONVERSION_UNCOMPRESSED);
    }
    OSSL_PARAM_BLD_push_utf8_string(builder, "field-type",
                                    prime ? "prime-field" : "characteristic-two-field", 0);
    OSSL_PARAM_BLD_push_BN(builder, "p", p);
    OSSL_PARAM_BLD_push_BN(builder, "a", a);
    OSSL_PARAM_BLD_push_BN(builder, "b", b);
    OSSL_PARAM_BLD_push_BN(builder, "order", EC_GROUP_get0_order(c->group));
    OSSL_PARAM_BLD_push_BN(builder, "cofactor", EC_GROUP_get0_cofactor(c->group));
    OSSL_PARAM_BLD_push_octet_string(builder, "generator", generator.bytes, generator.size);
}

static void push_options(OSSL_PARAM_BLD *builder, bool may_alter)
{
    static const char seed[20] = "not the curve's seed";

    if (one_in(6))
        OSSL_PARAM_BLD_push_utf8_string(builder, "point-format", any_point_format(), 0);
    if (one_in(6))
        OSSL_PARAM_BLD_push_utf8_string(builder, "encoding", any_encoding(), 0);
    if (may_alter && one_in(6))
        OSSL_PARAM_BLD_push_octet_string(builder, ONE_OF("seed"), seed, sizeof seed);
    if (one_in(4))
        OSSL_PARAM_BLD_push_int(builder, ONE_OF("use-cofactor-flag", "include-public"),
                                (int)below(2));
}

void step_import(void)
{
    const curve *c = any_curve();
    const pair *p = any_pair(c);
    const blob point = one_in(4) ? any_point(c) : point_of(p, POINT_CONVERSION_UNCOMPRESSED);
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    const bool by_value = one_in(6);
    const bool may_alter = !(by_value && avoids_unnamed_variants(c));

    if (by_value)
        push_explicit_curve(builder, c, may_alter);
    else
        OSSL_PARAM_BLD_push_utf8_string(builder, "group", c->name, 0);
    if (!one_in(8))
        OSSL_PARAM_BLD_push_octet_string(builder, ONE_OF("pub"), point.bytes, point.size);
    if (one_in(16)) {
        note("a scalar that is too large");
        OSSL_PARAM_BLD_push_BN(builder, "priv", EC_GROUP_get0_order(c->group));
    } else if (!one_in(5)) {
        OSSL_PARAM_BLD_push_BN(builder, ONE_OF("priv"), p->scalar);
    }
    push_options(builder, may_alter);

    OSSL_PARAM *list = OSSL_PARAM_BLD_to_param(builder);

    import_and_hold("EC", list, c);
    OSSL_PARAM_free(list);
    OSSL_PARAM_BLD_free(builder);
}

void step_export(void)
{
    const held_key held = any_key();
    OSSL_PARAM *list = NULL;

    if (!CALL(EVP_PKEY_todata, held.key, any_selection(), &list))
        return;
    for (const OSSL_PARAM *entry = list; entry->key != NULL; entry++)
        show_bytes(entry->key, entry->data, entry->data_size);
    if (one_in(3))
        import_and_hold(main_type, list, held.curve);
    OSSL_PARAM_free(list);
}
