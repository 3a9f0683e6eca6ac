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

size_t ecjet_next_group(size_t *indices, const ecjet_curve **curve, const ecjet_curve **curves,
                        size_t count)
{
    size_t found = 0;

    for (size_t i = 0; i < count; i++) {
        if (curves[i] != NULL && (found == 0 || curves[i] == *curve)) {
            *curve = curves[i];
            curves[i] = NULL;
            indices[found++] = i;
        }
    }
    return found;
}
