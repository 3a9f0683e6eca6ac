#include "base/cpu.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#if ECJET_X86_64
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

/* The bits of XCR0 for XMM and YMM registers, and for those with the masks and all of ZMM. */
enum { AVX_STATE = 0x06, AVX512_STATE = 0xe6 };

enum { SERIALIZE_BIT = 1 << 14 }; /* which older compilers' cpuid.h lacks */

/* Faults unless CPUID reports OSXSAVE. */
static bool system_saves(unsigned state)
{
    unsigned low = 0, high = 0;

    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return has_all(low, state);
}

unsigned ecjet_cpu_detect(void)
{
    unsigned unused = 0, vendor = 0, basic = 0, extended_b = 0, extended_c = 0, extended_d = 0;
    unsigned features = ECJET_CPU_X86_64;

    __get_cpuid(0, &unused, &vendor, &unused, &unused);
    __get_cpuid(1, &unused, &unused, &basic, &unused);
    __get_cpuid_count(7, 0, &unused, &extended_b, &extended_c, &extended_d);
    if (has_all(extended_b, bit_BMI2 | bit_ADX))
        features |= ECJET_CPU_MULX;
    if (has_all(basic, bit_PCLMUL | bit_SSSE3 | bit_SSE4_1))
        features |= ECJET_CPU_PCLMUL;
    if (has_all(basic, bit_OSXSAVE | bit_AVX) && has_all(extended_b, bit_AVX2) &&
        system_saves(AVX_STATE))
        features |= ECJET_CPU_AVX2;
    if (has_all(features, ECJET_CPU_AVX2 | ECJET_CPU_PCLMUL) && has_all(extended_c, bit_VPCLMULQDQ))
        features |= ECJET_CPU_VPCLMUL;
    if (has_all(features, ECJET_CPU_AVX2) && has_all(extended_b, bit_AVX512F | bit_AVX512VL) &&
        system_saves(AVX512_STATE))
        features |= ECJET_CPU_AVX512;
    if (has_all(features, ECJET_CPU_AVX512) && has_all(extended_b, bit_AVX512IFMA))
        features |= ECJET_CPU_IFMA;
    if (has_all(extended_d, SERIALIZE_BIT))
        features |= ECJET_CPU_WIDE_SCALAR;
    if (vendor == signature_INTEL_ebx)
        features |= ECJET_CPU_NARROW_VECTOR;
    return features;
}
#else
unsigned ecjet_cpu_detect(void)
{
    return 0;
}
#endif

#define NOT_CHOSEN UINT_MAX

static atomic_uint features_in_use = NOT_CHOSEN;

unsigned ecjet_cpu_features(void)
{
    unsigned features = atomic_load_explicit(&features_in_use, memory_order_relaxed);

    if (features == NOT_CHOSEN) {
        unsigned detected = ecjet_cpu_detect();
        if (atomic_compare_exchange_strong(&features_in_use, &features, detected))
            features = detected;
    }
    return features;
}

void ecjet_cpu_use(unsigned features)
{
    atomic_store(&features_in_use, features);
}

void ecjet_cpu_mask(const unsigned vector[4])
{
    enum { NEEDS_AVX512 = ECJET_CPU_AVX512 | ECJET_CPU_IFMA };
    enum { NEEDS_AVX2 = ECJET_CPU_AVX2 | ECJET_CPU_VPCLMUL | NEEDS_AVX512 };
    static const struct {
        unsigned word, bit, lost;
    } needs[] = {
        {1, 1, ECJET_CPU_PCLMUL | ECJET_CPU_VPCLMUL},  /* PCLMULQDQ */
        {1, 9, ECJET_CPU_PCLMUL | ECJET_CPU_VPCLMUL},  /* SSSE3 */
        {1, 19, ECJET_CPU_PCLMUL | ECJET_CPU_VPCLMUL}, /* SSE4.1 */
        {1, 28, NEEDS_AVX2},                           /* AVX */
        {2, 5, NEEDS_AVX2},                            /* AVX2 */
        {2, 8, ECJET_CPU_MULX},                        /* BMI2 */
        {2, 16, NEEDS_AVX512},                         /* AVX512F */
        {2, 19, ECJET_CPU_MULX},                       /* ADX */
        {2, 21, ECJET_CPU_IFMA},                       /* AVX512IFMA */
        {2, 31, NEEDS_AVX512},                         /* AVX512VL */
        {3, 10, ECJET_CPU_VPCLMUL},                    /* VPCLMULQDQ */
    };
    unsigned features = ecjet_cpu_features();

    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++)
        if ((vector[needs[i].word] >> needs[i].bit & 1) == 0)
            features &= ~needs[i].lost;
    ecjet_cpu_use(features);
}
