#include "base/secret.h"

/*
 * AddressSanitizer would move the array and surround it with bytes that stay unwiped. So would a
 * size off the stack's alignment. The volatile pointer keeps the call: with a barrier after it,
 * Clang saves the array's address, and pads the frame with whatever secret RAX still holds.
 */
ECJET_NOINLINE __attribute__((no_sanitize_address)) void ecjet_wipe_stack(size_t size)
{
    static void *(*const volatile fill)(void *, int, size_t) = memset;
    unsigned char below[(size + 15) / 16 * 16];

    fill(below, 0, sizeof below);
}
