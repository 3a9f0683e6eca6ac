/*
 * The hooks that only the binary method replaces. Through them, stock's own code runs on ecjet's
 * kernels, which is how curves that are not tuned gain speed and keep every check and error.
 */
#include "method/install.h"

#include "curves/binary/generic.h"
#include "method/bignum.h"
#include "method/group.h"

#ifndef OPENSSL_NO_EC2M

/* Returns false for a group whose curve is unset, or was refused and left half written. */
static bool polynomial_of(ecjet_polynomial *p, const EC_GROUP *group)
{
    const int *exponents = group->poly;

    if (exponents[0] <= 0 || exponents[0] > 64 * ECJET_MAX_LIMBS)
        return false;
    p->degree = (size_t)exponents[0];
    for (p->terms = 0; exponents[p->terms] != 0; p->terms++) {
        if (p->terms == 4 || exponents[p->terms + 1] < 0 ||
            exponents[p->terms + 1] >= exponents[p->terms])
            return false;
        p->tail[p->terms] = (size_t)exponents[p->terms + 1];
    }
    ecjet_polynomial_prepare(p);
    return true;
}

static bool load(ecjet_element *r, const ecjet_polynomial *p, const BIGNUM *number)
{
    const size_t limbs = ecjet_polynomial_limbs(p);

    return ecjet_limbs_from_bn(r->limb, limbs, number) &&
           ecjet_reveal(ecjet_mask_if_zero(r->limb[limbs - 1] >> 1 >> (p->degree - 1) % 64),
                        "that a number is out of range");
}

static bool store(BIGNUM *number, const ecjet_polynomial *p, const ecjet_element *a)
{
    return ecjet_bn_set(number, a->limb, ecjet_polynomial_limbs(p));
}

/* r = a b, or a / b. A null a stands for b in a product, and for 1 in a quotient. */
static ECJET_NOINLINE ecjet_outcome compute(const EC_GROUP *group, BIGNUM *r, const BIGNUM *a,
                                            const BIGNUM *b, bool divide)
{
    const ecjet_polynomial_kernels *generic = ecjet_polynomial_kernels_in_use();
    const ecjet_backend *tuned = ecjet_equation_backend(group);
    ecjet_element x, y;
    ecjet_polynomial p;

    if (!polynomial_of(&p, group) || (a != NULL && !load(&x, &p, a)) || !load(&y, &p, b) ||
        (divide && !ecjet_reveal(generic->invert(y.limb, y.limb, &p), "a division's failure")))
        return ECJET_DECLINED;
    if (a != NULL && tuned != NULL)
        tuned->field_mul(y.limb, x.limb, y.limb);
    else if (a != NULL)
        generic->mul(y.limb, x.limb, y.limb, &p);
    else if (!divide && tuned != NULL)
        tuned->field_sqr(y.limb, y.limb);
    else if (!divide)
        generic->sqr(y.limb, y.limb, &p);
    return store(r, &p, &y) ? ECJET_DONE : ECJET_FAILED;
}

static ecjet_outcome field_operation(const EC_GROUP *group, BIGNUM *r, const BIGNUM *a,
                                     const BIGNUM *b, bool divide)
{
    const ecjet_outcome result = compute(group, r, a, b, divide);

    ecjet_wipe_stack(ECJET_FIELD_STACK + 512);
    return result;
}

static int field_mul(const EC_GROUP *group, BIGNUM *r, const BIGNUM *a, const BIGNUM *b,
                     BN_CTX *ctx)
{
    const ecjet_outcome result = field_operation(group, r, a, b, false);

    return result != ECJET_DECLINED ? result == ECJET_DONE
                                    : group->ecjet.stock->field_mul(group, r, a, b, ctx);
}

static int field_sqr(const EC_GROUP *group, BIGNUM *r, const BIGNUM *a, BN_CTX *ctx)
{
    const ecjet_outcome result = field_operation(group, r, NULL, a, false);

    return result != ECJET_DECLINED ? result == ECJET_DONE
                                    : group->ecjet.stock->field_sqr(group, r, a, ctx);
}

static int field_div(const EC_GROUP *group, BIGNUM *r, const BIGNUM *a, const BIGNUM *b,
                     BN_CTX *ctx)
{
    const ecjet_outcome result = field_operation(group, r, a, b, true);

    return result != ECJET_DECLINED ? result == ECJET_DONE
                                    : group->ecjet.stock->field_div(group, r, a, b, ctx);
}

static int field_inv(const EC_GROUP *group, BIGNUM *r, const BIGNUM *a, BN_CTX *ctx)
{
    const ecjet_outcome result = field_operation(group, r, NULL, a, true);

    return result != ECJET_DECLINED ? result == ECJET_DONE
                                    : group->ecjet.stock->field_inv(group, r, a, ctx);
}

/* The mul hook wipes the stack after the whole ladder. */
static int ladder_step(const EC_GROUP *group, EC_POINT *r, EC_POINT *s, EC_POINT *difference,
                       BN_CTX *ctx)
{
    ecjet_element x, b;
    ecjet_x_only pair[2];
    ecjet_polynomial p;
    int done = 0;

    if (polynomial_of(&p, group) && load(&x, &p, difference->X) && load(&b, &p, group->b) &&
        load(&pair[0].x, &p, r->X) && load(&pair[0].z, &p, r->Z) && load(&pair[1].x, &p, s->X) &&
        load(&pair[1].z, &p, s->Z)) {
        ecjet_generic_ladder_step(&pair[0], &pair[1], &x, &b, &p);
        done = store(r->X, &p, &pair[0].x) && store(r->Z, &p, &pair[0].z) &&
               store(s->X, &p, &pair[1].x) && store(s->Z, &p, &pair[1].z);
    } else {
        done = group->ecjet.stock->ladder_step(group, r, s, difference, ctx);
    }
    return done;
}

/* The negative of (x, y) is (x, x + y). Stock takes a point with y = 0 for its own negative. */
static int negate(const EC_GROUP *group, EC_POINT *point, BN_CTX *ctx)
{
    if (!BN_is_zero(point->Z) && BN_is_zero(point->Y))
        return BN_copy(point->Y, point->X) != NULL;
    return group->ecjet.stock->invert(group, point, ctx);
}

void ecjet_install_binary_hooks(EC_METHOD *method)
{
    method->point2oct = ossl_ec_GF2m_simple_point2oct;
    method->oct2point = ossl_ec_GF2m_simple_oct2point;
    method->invert = negate;
    method->field_mul = field_mul;
    method->field_sqr = field_sqr;
    method->field_div = field_div;
    method->field_inv = field_inv;
    method->ladder_step = ladder_step;
}

#endif
