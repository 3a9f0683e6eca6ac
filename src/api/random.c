#include "api/api.h"

#include "services/entropy.h"

ecjet_status ecjet_draw(const ecjet_random *random, uint8_t *bytes, size_t size)
{
    if (random != NULL && random->fill == NULL)
        return ECJET_ERROR_NULL;
    if (random == NULL)
        return ecjet_draw_from_system(bytes, size) ? ECJET_OK : ECJET_ERROR_RANDOM;
    for (size_t piece = 0; size > 0; bytes += piece, size -= piece) {
        piece = size < ECJET_MAX_RANDOM_REQUEST ? size : ECJET_MAX_RANDOM_REQUEST;
        if (random->fill(random->context, bytes, piece) != 0)
            return ECJET_ERROR_RANDOM;
    }
    return ECJET_OK;
}
