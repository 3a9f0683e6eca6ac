/* Hooks that convert and check points. EC_POINT keeps stock's representation. */
#include "openssl/frontend.h"

static bool element_from_bn(ecjet_element *r, const ecjet_curve *curve, const BIGNUM *number)
{
    return ecjet_reduced_from_bn(r->limb, &curve->field, number);
}

/* A point without a curve name may come from another field, so the ranges need checking. */
static bool load_finite(ecjet_point *r, const ecjet_curve *curve, const EC_POINT *point)
{
    return !BN_is_zero(point->Z) && element_from_bn(&r->x, curve, point->X) &&
           element_from_bn(&r->y, curve, point->Y) && element_from_bn(&r->z, curve, point->Z);
}

static bool lies_on_curve(const ecjet_backend *backend, const ecjet_point *point)
{
    return ecjet_reveal(backend->is_on_curve(point), "whether a point is on the curve");
}

bool ecjet_point_from_ec(ecjet_point *r, const ecjet_backend *backend, const EC_POINT *point)
{
    return load_finite(r, backend->curve, point) && lies_on_curve(backend, r);
}

bool ecjet_point_to_ec(EC_POINT *r, const ecjet_curve *curve, const ecjet_point *point)
{
    const size_t limbs = curve->field.limbs;

    r->Z_is_one = 0;
    return ecjet_bn_set(r->X, point->x.limb, limbs) && ecjet_bn_set(r->Y, point->y.limb, limbs) &&
           ecjet_bn_set(r->Z, point->z.limb, limbs);
}

static int set_affine(const EC_GROUP *group, EC_POINT *point, const BIGNUM *x, const BIGNUM *y,
                      BN_CTX *ctx)
{
    const ecjet_backend *backend = ecjet_equation_backend(group);
    ecjet_point p;
    int done = 0;

    if (backend != NULL && x != NULL && y != NULL && element_from_bn(&p.x, backend->curve, x) &&
        element_from_bn(&p.y, backend->curve, y)) {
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

void ecjet_install_point_hooks(EC_METHOD *method)
{
    method->point_set_affine_coordinates = set_affine;
    method->point_get_affine_coordinates = get_affine;
    method->is_on_curve = is_on_curve;
}
