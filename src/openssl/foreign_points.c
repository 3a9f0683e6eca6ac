/*
 * Stock gives named P-256 a method of its own, and so refuses to mix its points with those of
 * unnamed groups. That refusal stops invalid-curve attacks by explicit parameters. ecjet has one
 * method for both, and keeps the refusal for every point that is not on the curve.
 */
#include "openssl/frontend.h"

static bool has_special_method(int nid)
{
    return nid == NID_X9_62_prime256v1;
}

static bool is_point_of(const ecjet_curve *curve, const EC_POINT *point)
{
    ecjet_point p;
    const bool is_on_it =
        BN_is_zero(point->Z) ||
        (curve != NULL && ecjet_point_from_ec(&p, ecjet_backend_for(curve), point));

    ecjet_wipe(&p, sizeof p);
    return is_on_it;
}

bool ecjet_is_special(const EC_GROUP *group)
{
    return group->ecjet.stock != NULL && group->ecjet.stock != ecjet_generic_method(group->meth);
}

int ecjet_point_may_mix(const EC_POINT *point, const EC_GROUP *group)
{
    if (group->ecjet.stock == NULL ||
        !(ecjet_is_special(group) || has_special_method(point->curve_name)))
        return 1;
    return is_point_of(group->ecjet.curve, point);
}

static int copy(EC_POINT *to, const EC_POINT *from)
{
    if (from->curve_name == 0 && has_special_method(to->curve_name) &&
        !is_point_of(ecjet_curve_named(to->curve_name), from)) {
        ERR_raise(ERR_LIB_EC, EC_R_INCOMPATIBLE_OBJECTS);
        return 0;
    }
    return ecjet_generic_method(to->meth)->point_copy(to, from);
}

void ecjet_install_foreign_point_hooks(EC_METHOD *method)
{
    method->point_copy = copy;
}
