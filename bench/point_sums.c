#include "point_sums.h"

#include "keys.h"
#include "openssl3.h"
#include "support.h"

static void *group, *result, *points[MAX_TERMS], *scalars[MAX_TERMS];
static size_t terms;

static void *random_scalar(int bits)
{
    void *scalar = openssl.BN_new();
    require(openssl.BN_rand(scalar, bits, 0, 0) == 1, "draw a scalar");
    return scalar;
}

/* Point i is i + 1 times the first, so that the sum is a known multiple of the first. */
void sum_prepare(size_t count, bool full_scalars)
{
    group = openssl.EC_GROUP_new_by_curve_name(curve_nid());
    require(group != NULL, "make a group");
    result = openssl.EC_POINT_new(group);
    terms = count;

    const int full = openssl.EC_GROUP_order_bits(group) - 1;
    void *logarithm = random_scalar(full);
    for (size_t i = 0; i < terms; i++) {
        scalars[i] = random_scalar(full_scalars ? full : 32);
        points[i] = openssl.EC_POINT_new(group);
        require((i == 0 ? openssl.EC_POINT_mul(group, points[0], logarithm, NULL, NULL, NULL)
                        : openssl.EC_POINT_add(group, points[i], points[i - 1], points[0], NULL)) &&
                    openssl.EC_POINT_make_affine(group, points[i], NULL),
                "make a point");
    }
    openssl.BN_free(logarithm);
}

bool sum_compute(void)
{
    return openssl.EC_POINTs_mul(group, result, NULL, terms, points, scalars, NULL) == 1;
}

bool sum_finish(void)
{
    void *tail = openssl.BN_new(), *multiple = openssl.BN_new();
    void *expected = openssl.EC_POINT_new(group);

    /* Scalar i is in i + 1 of the tails. */
    for (size_t i = terms; i-- > 0;)
        require(openssl.BN_add(tail, tail, scalars[i]) && openssl.BN_add(multiple, multiple, tail),
                "add scalars");
    const bool right = openssl.EC_POINT_mul(group, expected, NULL, points[0], multiple, NULL) &&
                       openssl.EC_POINT_cmp(group, expected, result, NULL) == 0;

    for (size_t i = 0; i < terms; i++) {
        openssl.BN_free(scalars[i]);
        openssl.EC_POINT_free(points[i]);
    }
    openssl.EC_POINT_free(expected);
    openssl.EC_POINT_free(result);
    openssl.BN_free(multiple);
    openssl.BN_free(tail);
    openssl.EC_GROUP_free(group);
    return right;
}
