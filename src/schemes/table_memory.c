/* Reads the cap on per-key tables. */
#include "schemes/key_cache.h"

bool ecjet_parse_table_memory(size_t *size, const char *text)
{
    static const char units[] = "KkMmGg";
    const char *next = text;
    size_t value = 0;

    if (text == NULL || *text == '\0')
        return true;
    for (; *next >= '0' && *next <= '9'; next++)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *next - '0', &value))
            return false;
    if (next == text)
        return false;
    if (*next != '\0') {
        const char *unit = strchr(units, *next);
        if (unit == NULL || next[1] != '\0' ||
            __builtin_mul_overflow(value, (size_t)1024 << 10 * ((unit - units) / 2), &value))
            return false;
    }
    *size = value;
    return true;
}
