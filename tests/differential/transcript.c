#include "transcript.h"

#include <openssl/err.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_VALUES = 1 << 14 };

bool random_key_in_play;

void note(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fputs("  ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

long show_number(const char *name, long result)
{
    printf("  %s = %ld", name, result);
    for (unsigned long error; (error = ERR_get_error()) != 0;) {
        const char *reason = ERR_reason_error_string(error);

        printf(" [%d:%d %s]", ERR_GET_LIB(error), ERR_GET_REASON(error), reason ? reason : "?");
    }
    putchar('\n');
    return result;
}

void *show_pointer(const char *name, void *result)
{
    show_number(name, result != NULL);
    return result;
}

void give_up(const char *condition)
{
    show_number(condition, 0);
    exit(1);
}

static size_t order_of_appearance(uint64_t hash)
{
    static uint64_t seen[MAX_VALUES];
    static size_t count;

    for (size_t i = 0; i < count; i++)
        if (seen[i] == hash)
            return i;
    REQUIRE(count < MAX_VALUES);
    seen[count] = hash;
    return count++;
}

void show_bytes(const char *name, const void *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;

    const size_t order = order_of_appearance(hash);

    if (random_key_in_play)
        note("%s: %zu bytes, value %zu", name, size, order);
    else
        note("%s: %zu bytes, hash %016" PRIx64, name, size, hash);
}
