#include "api/api.h"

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
