/* Hooks that convert and check points. EC_POINT keeps stock's representation. */
#include "method/point.h"

#include "method/bignum.h"
#include "method/group.h"

bool ecjet_element_from_bn(ecjet_element *r, const ecjet_curve *curve, const BIGNUM *number)
{
    return ecjet_limbs_from_bn(r->limb, curve->field.limbs, number) &&
           ecjet_reveal(ecjet_is_in_field(curve, r), "that a number is out of range");
}

/* A point without a curve name may come from another field, so the ranges need checking. */
static bool load_finite(ecjet_point *r, const ecjet_curve *curve, const EC_POINT *point)
{
    return !BN_is_zero(point->Z) && ecjet_element_from_bn(&r->x, curve, point->X) &&
           ecjet_element_from_bn(&r->y, curve, point->Y) &&
           ecjet_element_from_bn(&r->z, curve, point->Z);
}

static bool lies_on_curve(const ecjet_backend *backend, const ecjet_point *point)
{
    return ecjet_reveal(backend->is_on_curve(point), "whether a point is on the curve");
}

bool ecjet_point_from_ec(ecjet_point *r, const ecjet_backend *backend, const EC_POINT *point)
{
    return load_finite(r, backend->curve, point) && lies_on_curve(backend, r);
}

bool ecjet_set_coordinates(EC_POINT *r, const ecjet_point *point, size_t limbs)
{
    r->Z_is_one = 0;
    return ecjet_bn_set(r->X, point->x.limb, limbs) && ecjet_bn_set(r->Y, point->y.limb, limbs) &&
           ecjet_bn_set(r->Z, point->z.limb, limbs);
}

bool ecjet_point_to_ec(EC_POINT *r, const ecjet_curve *curve, const ecjet_point *point)
{
    const bool done = ecjet_set_coordinates(r, point, curve->field.limbs);

    r->Z_is_one = done && curve->is_binary && !BN_is_zero(r->Z);
    return done;
}

static int set_affine(const EC_GROUP *group, EC_POINT *point, const BIGNUM *x, const BIGNUM *y,
                      BN_CTX *ctx)
{
    const ecjet_backend *backend = ecjet_equation_backend(group);
    ecjet_point p;
    int done = 0;

    if (backend != NULL && x != NULL && y != NULL &&
        ecjet_element_from_bn(&p.x, backend->curve, x) &&
        ecjet_element_from_bn(&p.y, backend->curve, y)) {
        backend->encode(&p.x, &p.x);
        backend->encode(&p.y, &p.y);
        p.z = backend->curve->generator.z;
        done = point->Z_is_one = ecjet_point_to_ec(point, backend->curve, &p);
    } else {
        done = group->ecjet.stock->point_set_affine_coordinates(group, point, x, y, ctx);
    }
    ecjet_wipe(&p, sizeof p);
    return done;
}

static int get_affine(const EC_GROUP *group, const EC_POINT *point, BIGNUM *x, BIGNUM *y,
                      BN_CTX *ctx)
{
    const ecjet_backend *backend = ecjet_equation_backend(group);
    ecjet_point p;
    int done = 0;

    if (backend != NULL && load_finite(&p, backend->curve, point)) {
        const size_t limbs = backend->curve->field.limbs;

        if (point->Z_is_one) {
            backend->decode(&p.x, &p.x);
            backend->decode(&p.y, &p.y);
        } else {
            backend->to_affine(&p.x, y != NULL ? &p.y : NULL, &p);
        }
        done = (x == NULL || ecjet_bn_set(x, p.x.limb, limbs)) &&
               (y == NULL || ecjet_bn_set(y, p.y.limb, limbs));
    } else {
        done = group->ecjet.stock->point_get_affine_coordinates(group, point, x, y, ctx);
    }
    ecjet_wipe(&p, sizeof p);
    return done;
}

static int is_on_curve(const EC_GROUP *group, const EC_POINT *point, BN_CTX *ctx)
{
    const ecjet_backend *backend = ecjet_equation_backend(group);
    ecjet_point p;
    int answer = backend != NULL && load_finite(&p, backend->curve, point)
                     ? lies_on_curve(backend, &p)
                     : group->ecjet.stock->is_on_curve(group, point, ctx);

    ecjet_wipe(&p, sizeof p);
    return answer;
}

static int decompress(const EC_GROUP *group, EC_POINT *point, const BIGNUM *x, int y_bit,
                      BN_CTX *ctx)
{
    const ecjet_backend *backend = ecjet_equation_backend(group);
    ecjet_element plain_x;
    ecjet_point p;

    if (backend != NULL && ecjet_element_from_bn(&plain_x, backend->curve, x)) {
        if (backend->decompress_vartime(&p, &plain_x, y_bit != 0))
            return point->Z_is_one = ecjet_point_to_ec(point, backend->curve, &p);
        ERR_raise(ERR_LIB_EC, EC_R_INVALID_COMPRESSED_POINT);
        return 0;
    }
#ifndef OPENSSL_NO_EC2M
    if (group->meth->field_type != NID_X9_62_prime_field)
        return ossl_ec_GF2m_simple_set_compressed_coordinates(group, point, x, y_bit, ctx);
#endif
    return ossl_ec_GFp_simple_set_compressed_coordinates(group, point, x, y_bit, ctx);
}

static int copy(EC_POINT *to, const EC_POINT *from)
{
    if (ECJET_MAY_MIX(to, from))
        return ecjet_generic_method(to->meth)->point_copy(to, from);
    ERR_raise(ERR_LIB_EC, EC_R_INCOMPATIBLE_OBJECTS);
    return 0;
}

static int set_to_infinity(const EC_GROUP *group, EC_POINT *point)
{
    if (ECJET_MAY_MIX(group, point))
        return group->ecjet.stock->point_set_to_infinity(group, point);
    ERR_raise(ERR_LIB_EC, EC_R_INCOMPATIBLE_OBJECTS);
    return 0;
}

void ecjet_install_point_hooks(EC_METHOD *method)
{
    method->point_copy = copy;
    method->point_set_to_infinity = set_to_infinity;
    /* The flag would bypass the decompression hook, along with the two that it stands for. */
    method->flags &= ~EC_FLAGS_DEFAULT_OCT;
    method->point2oct = ossl_ec_GFp_simple_point2oct;
    method->oct2point = ossl_ec_GFp_simple_oct2point;
    method->point_set_compressed_coordinates = decompress;
    method->point_set_affine_coordinates = set_affine;
    method->point_get_affine_coordinates = get_affine;
    method->is_on_curve = is_on_curve;
}
