/* Tools for code that handles secrets: masks, selection, wiping, declassification. */
#ifndef ECJET_BASE_SECRET_H
#define ECJET_BASE_SECRET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef ECJET_VALGRIND
#include <valgrind/memcheck.h>
#endif

/* A file whose speed matters little defines this as `cold`, to be compiled for size. */
#ifndef ECJET_TEMPERATURE
#define ECJET_TEMPERATURE
#endif

#define ECJET_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define ECJET_NOINLINE __attribute__((noinline, ECJET_TEMPERATURE))
#else
#define ECJET_NOINLINE __attribute__((noinline, noclone, ECJET_TEMPERATURE))
#endif

/* For a loop whose count is a small constant after inlining. Clang does better without a hint. */
#ifdef __clang__
#define ECJET_UNROLL
#else
#define ECJET_UNROLL _Pragma("GCC unroll 16")
#endif

/* All ones for true, all zeros for false. A secret one is never branched on. */
typedef uint64_t ecjet_mask;

/* Hides a value from the optimiser, which would otherwise turn masks back into branches. */
ECJET_INLINE uint64_t ecjet_opaque(uint64_t value)
{
    __asm__("" : "+r"(value));
    return value;
}

ECJET_INLINE ecjet_mask ecjet_mask_from_bit(uint64_t bit)
{
    return ecjet_opaque(0 - (bit & 1));
}

ECJET_INLINE ecjet_mask ecjet_mask_if_negative(int64_t value)
{
    return ecjet_opaque((uint64_t)(value >> 63));
}

ECJET_INLINE ecjet_mask ecjet_mask_if_zero(uint64_t value)
{
    return ecjet_mask_if_negative((int64_t)(~value & (value - 1)));
}

ECJET_INLINE uint64_t ecjet_select(ecjet_mask mask, uint64_t if_set, uint64_t if_clear)
{
    return if_clear ^ (mask & (if_set ^ if_clear));
}

/*
 * Marks bytes that were computed from secrets as public. The reason is for the reader, and
 * docs/security.md lists every use.
 */
ECJET_INLINE void ecjet_declassify(void *data, size_t size, const char *reason)
{
    (void)reason;
#ifdef ECJET_VALGRIND
    (void)VALGRIND_MAKE_MEM_DEFINED(data, size);
#else
    (void)data;
    (void)size;
#endif
}

/* The only way from a secret mask to a branch. */
ECJET_INLINE bool ecjet_reveal(ecjet_mask mask, const char *reason)
{
    ecjet_declassify(&mask, sizeof mask, reason);
    return mask != 0;
}

ECJET_INLINE void ecjet_wipe(void *data, size_t size)
{
    memset(data, 0, size);
    __asm__ volatile("" : : "r"(data) : "memory");
}

/*
 * Zeroes `size` bytes below the caller's frame, where its callees left their temporaries and
 * register spills. Those callees must not have been inlined.
 */
void ecjet_wipe_stack(size_t size);

#endif
