#include "api/api.h"

ecjet_status ecjet_curve_find(const ecjet_curve **curve, const char *name)
{
    if (curve == NULL)
        return ECJET_ERROR_NULL;
    *curve = name != NULL ? ecjet_curve_named(name) : NULL;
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
