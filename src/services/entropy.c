#include "services/entropy.h"

#include <errno.h>
#include <sys/random.h>

bool ecjet_draw_from_system(uint8_t *bytes, size_t size)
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
