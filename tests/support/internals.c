#include "method/internals.h"

#include "method/generic_prime.h"
#include "method/group.h"
#include "crypto/bn/bn_local.h"
#include "crypto/evp.h"
#include "support/internals.h"

const char *test_backend_name(const EC_GROUP *group)
{
    const ecjet_backend *backend = ecjet_group_backend(group);

    return backend != NULL ? backend->name : "stock";
}

static void fell_back(void)
{
    OPENSSL_die("well-formed input fell back to stock code", __FILE__, __LINE__);
}

/* The group's method is a copy that it shares with the groups that forbid the same. */
static void forbid(EC_GROUP *group, bool schemes_too)
{
    static EC_METHOD copies[32];
    static size_t count;
    EC_METHOD method;
    size_t i = 0;

    memcpy(&method, group->ecjet.stock, sizeof method);
    method.mul = (__typeof__(method.mul))fell_back;
    if (group->ecjet.plain != NULL)
        method.ladder_pre = NULL;
    if (schemes_too) {
        method.ecdh_compute_key = (__typeof__(method.ecdh_compute_key))fell_back;
        method.ecdsa_sign_sig = (__typeof__(method.ecdsa_sign_sig))fell_back;
        method.ecdsa_verify_sig = (__typeof__(method.ecdsa_verify_sig))fell_back;
        method.field_inverse_mod_ord = (__typeof__(method.field_inverse_mod_ord))fell_back;
    }
    while (i < count && memcmp((const char *)&copies[i], (const char *)&method, sizeof method) != 0)
        i++;
    OPENSSL_assert(i < sizeof copies / sizeof *copies);
    if (i == count)
        memcpy(&copies[count++], &method, sizeof method);
    group->ecjet.plain = NULL;
    group->ecjet.stock = &copies[i];
}

void test_forbid_stock_mul(EC_GROUP *group)
{
    forbid(group, false);
}

void test_forbid_stock(EC_GROUP *group)
{
    forbid(group, true);
}

static void print_number(BIO *out, const char *name, const BIGNUM *number)
{
    BIO_printf(out, "%s ", name);
    if (number != NULL)
        BN_print(out, number);
    BIO_printf(out, "\n");
}

static void print_montgomery_context(BIO *out, const BN_MONT_CTX *context)
{
    if (context == NULL)
        return;
    BIO_printf(out, "radix bits %d, n0 %lx, words of RR %d\n", context->ri, context->n0[0],
               context->RR.top);
    print_number(out, "N", &context->N);
    print_number(out, "RR", &context->RR);
}

void test_print_group(BIO *out, const EC_GROUP *group)
{
    /* ecjet clears one flag, which only says where the encoding hooks are found. */
    const int flags = group->meth->flags & ~EC_FLAGS_DEFAULT_OCT;
    /* Stock's special methods for these keep plain coordinates. */
    const int with_encoding = group->curve_name != NID_secp224r1 &&
                              group->curve_name != NID_secp384r1 &&
                              group->curve_name != NID_secp521r1;

    BIO_printf(out, "name %d, field type %d, method flags %d, ASN.1 %d %d %d, a = -3: %d\n",
               group->curve_name, group->meth->field_type, flags, group->asn1_flag,
               group->asn1_form, group->decoded_from_explicit_params, group->a_is_minus3);
    for (size_t i = 0; i < OSSL_NELEM(group->poly); i++)
        BIO_printf(out, "term %d\n", group->poly[i]);
    BIO_printf(out, "has a seed: %d\n", group->seed != NULL);
    BIO_dump(out, group->seed, (int)group->seed_len);
    print_number(out, "field", group->field);
    print_number(out, "order", group->order);
    print_number(out, "cofactor", group->cofactor);
    BIO_printf(out, "Z = 1: %d\n", group->generator->Z_is_one);
    if (with_encoding) {
        print_number(out, "a", group->a);
        print_number(out, "b", group->b);
        print_number(out, "X", group->generator->X);
        print_number(out, "Y", group->generator->Y);
        print_number(out, "Z", group->generator->Z);
        print_number(out, "one", group->field_data2);
        print_montgomery_context(out, group->field_data1);
    }
    print_montgomery_context(out, group->mont_data);
}

EC_KEY *test_provider_key(const EVP_PKEY *key)
{
    return key->keydata;
}

void *test_bignum_words(const BIGNUM *number, size_t *size)
{
    *size = (size_t)number->top * sizeof *number->d;
    return number->d;
}

const BIGNUM *test_point_coordinate(const EC_POINT *point, int index)
{
    return index == 0 ? point->X : index == 1 ? point->Y : point->Z;
}

int test_invert_mod_order(const EC_GROUP *group, BIGNUM *r, const BIGNUM *x)
{
    BN_CTX *ctx = BN_CTX_new();
    int done = ctx != NULL && ossl_ec_group_do_inverse_ord(group, r, x, ctx);

    BN_CTX_free(ctx);
    return done;
}

int test_leaves_mul_to_stock(const EC_GROUP *group)
{
    EC_POINT *r = EC_POINT_new(group);
    const ecjet_products generator = {BN_value_one(), 0, NULL, NULL};
    const int declined = ecjet_generic_prime_mul(group, r, &generator, NULL) == ECJET_DECLINED;

    EC_POINT_free(r);
    return declined;
}
