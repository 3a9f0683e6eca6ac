#include "base/secret.h"

/* AddressSanitizer would move the array and surround it with bytes that stay unwiped. */
ECJET_NOINLINE __attribute__((no_sanitize_address)) void ecjet_wipe_stack(size_t size)
{
    unsigned char below[size];

    memset(below, 0, size);
    __asm__ volatile("" : : "r"(below) : "memory");
}
