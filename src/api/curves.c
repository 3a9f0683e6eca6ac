#include "api/curve25519.h"

static const ecjet_curve *curve_named(const char *name)
{
    if (ECJET_HAS_25519 && ecjet_has_name(&ecjet_x25519_curve, name))
        return &ecjet_x25519_curve;
    if (ECJET_HAS_25519 && ecjet_has_name(&ecjet_ed25519_curve, name))
        return &ecjet_ed25519_curve;
    return ecjet_curve_named(name);
}

ecjet_status ecjet_curve_find(const ecjet_curve **curve, const char *name)
{
    if (curve == NULL)
        return ECJET_ERROR_NULL;
    *curve = name != NULL ? curve_named(name) : NULL;
    if (name == NULL)
        return ECJET_ERROR_NULL;
    return *curve != NULL ? ECJET_OK : ECJET_ERROR_UNKNOWN_CURVE;
}

const ecjet_curve *ecjet_curve_at(size_t index)
{
    const ecjet_curve *curve = ecjet_next_curve(NULL);

    for (; curve != NULL && index > 0; index--)
        curve = ecjet_next_curve(curve);
    return curve;
}

const char *ecjet_curve_name(const ecjet_curve *curve)
{
    return curve != NULL ? curve->name : NULL;
}
