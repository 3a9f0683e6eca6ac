/*
 * Turns on AVX-512 for the rest of a file that has included kernels/binary_kernels.inc. Valgrind
 * cannot run it, so a build for Valgrind compiles the same C for AVX2.
 */

/* clang-format off */
#if defined(ECJET_VALGRIND)
#pragma GCC diagnostic ignored "-Wpsabi"
#elif defined(__clang__)
#pragma clang attribute pop
#pragma clang attribute push(__attribute__((target("avx512f,avx512vl,pclmul,vpclmulqdq"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512vl")
#endif
/* clang-format on */

/* Other code seldom overwrites the upper sixteen registers, so secrets would stay there. */
ECJET_INLINE void wipe_upper_registers(void)
{
#ifndef ECJET_VALGRIND
    __asm__ volatile(".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                     "vpxorq %%xmm\\n, %%xmm\\n, %%xmm\\n\n"
                     ".endr\n"
                     ".irp n,0,1,2,3,4,5,6,7\n"
                     "kxorw %%k\\n, %%k\\n, %%k\\n\n"
                     ".endr"
                     :
                     :
                     : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                       "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0",
                       "k1", "k2", "k3", "k4", "k5", "k6", "k7", "memory");
    _mm256_zeroall();
#endif
}
