#include "reference.h"

#include "choice.h"
#include "transcript.h"

#include <openssl/err.h>
#include <openssl/objects.h>

#include <string.h>

OSSL_LIB_CTX *reference;
static BN_CTX *numbers;
static curve curves[CURVES];
static bool has_random_keys;

static const char *any_curve_name(void)
{
    if (one_in(6)) /* not tuned, or not served by the provider */
        return ONE_OF("secp160r1", "secp112r2", "prime239v1", "c2pnb163v1", "sect193r1", "SM2");
    if (one_in(3))
        return one_in(8) ? ONE_OF("sect409k1", "sect571r1", "sect239k1")
                         : ONE_OF("sect163k1", "sect163r2", "sect233k1", "sect233r1", "sect283k1");
    return one_in(2) ? ONE_OF("prime256v1")
                     : ONE_OF("prime192v1", "secp224r1", "secp384r1", "secp521r1", "secp256k1",
                              "brainpoolP256r1", "brainpoolP384t1");
}

/* From 1 to the order less 2, which SM2 allows too. */
static BIGNUM *seeded_scalar(const curve *c)
{
    unsigned char bytes[80];
    BIGNUM *range = BN_dup(EC_GROUP_get0_order(c->group));

    fill(bytes, sizeof bytes);
    BIGNUM *scalar = BN_bin2bn(bytes, one_in(8) ? 9 : sizeof bytes, NULL);

    REQUIRE(BN_sub_word(range, 2) && BN_mod(scalar, scalar, range, numbers) &&
            BN_add_word(scalar, 1));
    BN_free(range);
    return scalar;
}

static void set_scalar(pair *p, BIGNUM *scalar)
{
    BN_free(p->scalar);
    p->scalar = scalar;
    REQUIRE(EC_POINT_mul(p->curve->group, p->point, scalar, NULL, NULL, numbers));
}

void start_reference(bool may_generate)
{
    has_random_keys = may_generate;
    reference = OSSL_LIB_CTX_new();
    numbers = BN_CTX_new_ex(reference);
    for (curve *c = curves; c < curves + CURVES; c++) {
        const char *name;

        do
            name = any_curve_name();
        while (curve_named(name) != NULL);
        c->name = name;
        c->group = EC_GROUP_new_by_curve_name_ex(reference, NULL, OBJ_sn2nid(name));
        REQUIRE(c->group != NULL);
        for (pair *p = c->pairs; p < c->pairs + PAIRS; p++) {
            *p = (pair){c, NULL, EC_POINT_new(c->group)};
            set_scalar(p, seeded_scalar(c));
        }
    }
}

const curve *any_curve(void)
{
    const curve *c = &curves[one_in(7)];

    note("on %s", c->name);
    return c;
}

const curve *other_curve(const curve *c)
{
    return &curves[c == curves];
}

const pair *any_pair(const curve *c)
{
    const size_t index = below(PAIRS);

    note("pair %zu", index);
    return &c->pairs[index];
}

const curve *curve_named(const char *name)
{
    for (const curve *c = curves; c < curves + CURVES; c++)
        if (c->name != NULL && strcmp(c->name, name) == 0)
            return c;
    return NULL;
}

const pair *adopt_scalar(const curve *c, const BIGNUM *scalar)
{
    pair *last = &curves[c - curves].pairs[PAIRS - 1];

    set_scalar(last, BN_dup(scalar));
    return last;
}

blob point_of(const pair *p, point_conversion_form_t form)
{
    blob point;

    point.size = EC_POINT_point2oct(p->curve->group, p->point, form, point.bytes,
                                    sizeof point.bytes, numbers);
    REQUIRE(point.size > 0);
    return point;
}

/* Bad points come from seeded pairs alone: whether one decodes can depend on its value. */
static blob bad_point(const curve *c)
{
    blob point = point_of(&c->pairs[0], POINT_CONVERSION_UNCOMPRESSED);
    const size_t width = point.size / 2, kind = below(has_random_keys ? 5 : 6);

    note("bad point %zu", kind);
    switch (kind) {
    case 0:
        point.bytes[point.size - 1] ^= 1;
        return point;
    case 1:
        point.size--;
        return point;
    case 2:
        return point_of(&other_curve(c)->pairs[0], POINT_CONVERSION_COMPRESSED);
    case 3: /* infinity */
        return (blob){{0}, 1};
    case 4: /* any x, which may be off the curve or outside the subgroup */
        point = (blob){{POINT_CONVERSION_COMPRESSED}, 1 + width};
        fill(point.bytes + 2, width - 1);
        return point;
    default: /* x = 0: of order 2 on a binary curve, where ECDH would show a random key's parity */
        return (blob){{POINT_CONVERSION_COMPRESSED}, 1 + width};
    }
}

blob good_point(const curve *c)
{
    static const point_conversion_form_t forms[] = {
        POINT_CONVERSION_UNCOMPRESSED, POINT_CONVERSION_UNCOMPRESSED, POINT_CONVERSION_COMPRESSED,
        POINT_CONVERSION_HYBRID};

    const point_conversion_form_t form = forms[below(COUNT_OF(forms))];

    note("form %d", form);
    return point_of(any_pair(c), form);
}

blob any_point(const curve *c)
{
    return one_in(7) ? bad_point(c) : good_point(c);
}

static EC_KEY *key_of(const pair *p)
{
    EC_KEY *key = EC_KEY_new_ex(reference, NULL);

    REQUIRE(EC_KEY_set_group(key, p->curve->group) && EC_KEY_set_private_key(key, p->scalar) &&
            EC_KEY_set_public_key(key, p->point));
    return key;
}

ECDSA_SIG *reference_signature(const pair *p, const blob *digest)
{
    const EC_GROUP *group = p->curve->group;
    const BIGNUM *order = EC_GROUP_get0_order(group);
    BIGNUM *nonce = seeded_scalar(p->curve), *r = BN_new();
    EC_POINT *point = EC_POINT_new(group);
    EC_KEY *key = key_of(p);

    REQUIRE(EC_POINT_mul(group, point, nonce, NULL, NULL, numbers) &&
            EC_POINT_get_affine_coordinates(group, point, r, NULL, numbers) &&
            BN_nnmod(r, r, order, numbers) && BN_mod_inverse(nonce, nonce, order, numbers));

    ECDSA_SIG *signature = ECDSA_do_sign_ex(digest->bytes, (int)digest->size, nonce, r, key);

    REQUIRE(signature != NULL);
    EC_KEY_free(key);
    EC_POINT_free(point);
    BN_free(r);
    BN_free(nonce);
    return signature;
}

bool reference_accepts(const pair *p, const blob *digest, const blob *signature)
{
    EC_KEY *key = key_of(p);
    const int verdict = ECDSA_verify(0, digest->bytes, (int)digest->size, signature->bytes,
                                     (int)signature->size, key);

    EC_KEY_free(key);
    ERR_clear_error();
    return verdict == 1;
}

blob reference_secret(const pair *own, const pair *peer)
{
    blob secret;
    EC_KEY *key = key_of(own);
    const int size = ECDH_compute_key(secret.bytes, sizeof secret.bytes, peer->point, key, NULL);

    REQUIRE(size > 0);
    secret.size = (size_t)size;
    EC_KEY_free(key);
    return secret;
}
