/* Keys that pass through EC_KEY. */
#include "choice.h"
#include "pool.h"
#include "steps.h"
#include "transcript.h"

/* The EC_KEY last wrapped, which its EVP_PKEY shares. */
static EC_KEY *shared;
static const curve *shared_curve;

static void wrap_and_hold(EC_KEY *inner, const curve *c)
{
    EVP_PKEY *key = EVP_PKEY_new();

    if (CALL(EVP_PKEY_set1_EC_KEY, key, inner))
        hold(key, c);
    else
        EVP_PKEY_free(key);
}

void step_wrap_legacy(void)
{
    const pair *p = any_pair(any_curve());

    EC_KEY_free(shared);
    shared_curve = p->curve;
    shared = EC_KEY_new_by_curve_name(EC_GROUP_get_curve_name(p->curve->group));
    REQUIRE(shared != NULL && EC_KEY_set_public_key(shared, p->point) &&
            (one_in(4) || EC_KEY_set_private_key(shared, p->scalar)));
    wrap_and_hold(shared, p->curve);
}

void step_change_legacy(void)
{
    if (shared == NULL)
        return;

    const pair *p = any_pair(shared_curve);

    drop_contexts_on_copies();
    (void)CALL(EC_KEY_set_public_key, shared, p->point);
    if (one_in(2))
        (void)CALL(EC_KEY_set_private_key, shared, p->scalar);
    if (one_in(3)) {
        note("with the cofactor flag");
        EC_KEY_set_flags(shared, EC_FLAG_COFACTOR_ECDH);
    }
}

static void show_legacy(const EC_KEY *inner)
{
    unsigned char *bytes = NULL;
    size_t size;

    (void)CALL(EC_KEY_get_flags, inner);
    (void)CALL(EC_KEY_get_enc_flags, inner);
    (void)CALL(EC_KEY_get_conv_form, inner);
    (void)CALL(EC_GROUP_get_asn1_flag, EC_KEY_get0_group(inner));
    show_bytes("seed", EC_GROUP_get0_seed(EC_KEY_get0_group(inner)),
               EC_GROUP_get_seed_len(EC_KEY_get0_group(inner)));
    size = EC_KEY_key2buf(inner, POINT_CONVERSION_UNCOMPRESSED, &bytes, NULL);
    show_bytes("point", bytes, size);
    OPENSSL_free(bytes);
    bytes = NULL;
    size = EC_KEY_priv2buf(inner, &bytes);
    show_bytes("scalar", bytes, size);
    OPENSSL_free(bytes);
    (void)CALL(EC_KEY_check_key, inner);
}

void step_unwrap_legacy(void)
{
    const held_key held = any_key();
    EC_KEY *inner = MAKE(EVP_PKEY_get1_EC_KEY, held.key);

    if (inner != NULL && EC_KEY_get0_group(inner) != NULL) {
        show_legacy(inner);
        if (one_in(2))
            wrap_and_hold(inner, held.curve);
    }
    EC_KEY_free(inner);
}
