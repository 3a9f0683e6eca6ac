#include "api/api.h"

#include <errno.h>
#include <sys/random.h>

/* Nothing is kept between calls, so a fork or a restored snapshot cannot repeat bytes from here. */
static bool draw_from_system(uint8_t *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t drawn = getrandom(bytes, size, 0);

        if (drawn < 0 && errno == EINTR)
            continue;
        if (drawn <= 0)
            return false;
        bytes += drawn;
        size -= (size_t)drawn;
    }
    return true;
}

ecjet_status ecjet_draw(const ecjet_random *random, uint8_t *bytes, size_t size)
{
    if (random != NULL && random->fill == NULL)
        return ECJET_ERROR_NULL;
    if (random == NULL)
        return draw_from_system(bytes, size) ? ECJET_OK : ECJET_ERROR_RANDOM;
    for (size_t piece = 0; size > 0; bytes += piece, size -= piece) {
        piece = size < ECJET_MAX_RANDOM_REQUEST ? size : ECJET_MAX_RANDOM_REQUEST;
        if (random->fill(random->context, bytes, piece) != 0)
            return ECJET_ERROR_RANDOM;
    }
    return ECJET_OK;
}
