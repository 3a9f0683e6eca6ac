#include "base/limbs.h"

static uint64_t swap_to_big_endian(uint64_t limb)
{
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return __builtin_bswap64(limb);
#else
    return limb;
#endif
}

void ecjet_limbs_from_bytes(uint64_t *r, size_t n, const uint8_t *bytes, size_t size)
{
    memset(r, 0, n * sizeof *r);
    for (; size >= 8; size -= 8, r++) {
        memcpy(r, bytes + size - 8, 8);
        *r = swap_to_big_endian(*r);
    }
    for (size_t i = 0; i < size; i++)
        *r = *r << 8 | bytes[i];
}

void ecjet_limbs_to_bytes(uint8_t *bytes, size_t size, const uint64_t *a)
{
    for (; size >= 8; size -= 8, a++) {
        uint64_t limb = swap_to_big_endian(*a);
        memcpy(bytes + size - 8, &limb, 8);
    }
    for (size_t i = 0; i < size; i++)
        bytes[size - 1 - i] = (uint8_t)(*a >> 8 * i);
}

void ecjet_limbs_from_little_endian(uint64_t *r, size_t n, const uint8_t *bytes)
{
    memcpy(r, bytes, n * sizeof *r);
    for (size_t i = 0; i < n; i++)
        r[i] = __builtin_bswap64(swap_to_big_endian(r[i]));
}

void ecjet_limbs_to_little_endian(uint8_t *bytes, const uint64_t *a, size_t n)
{
    for (size_t i = 0; i < n; i++)
        memcpy(bytes + 8 * i, &(uint64_t){__builtin_bswap64(swap_to_big_endian(a[i]))}, 8);
}
