/* The PCLMULQDQ kernels for any polynomial. Limbs travel in the low halves of vectors. */
#include "base/cpu.h"
#include "kernels/polynomial.inc"

#if ECJET_X86_64
#include <smmintrin.h>
#include <wmmintrin.h>

#define WITH_PCLMUL __attribute__((target("pclmul,sse4.1")))

ECJET_INLINE WITH_PCLMUL __m128i limb(const uint64_t *from)
{
    return _mm_loadl_epi64((const __m128i *)(const void *)from);
}

/* Limb i of a sum whose column i starts at limb i. Only the low half is meaningful. */
ECJET_INLINE WITH_PCLMUL __m128i limb_of(const __m128i *columns, size_t i)
{
    if (i == 0)
        return columns[0];
    return _mm_xor_si128(columns[i], _mm_srli_si128(columns[i - 1], 8));
}

/*
 * Reduces 2n columns by Barrett's method, which is exact for polynomials: with h = wide / z^m,
 * the quotient is h z^m / p. Zero limbs of the public constants cost no product.
 */
ECJET_INLINE WITH_PCLMUL void reduce(uint64_t *r, __m128i *wide, const ecjet_polynomial *p,
                                     size_t n)
{
    const size_t spare = 64 * n - p->degree;
    const __m128i up = _mm_cvtsi64_si128((long long)spare);
    const __m128i down = _mm_cvtsi64_si128((long long)(64 - spare));
    __m128i high[MAX_LIMBS], correction[MAX_LIMBS + 1];

    ECJET_UNROLL
    for (size_t i = 0; i < n; i++) {
        high[i] =
            _mm_srl_epi64(limb_of(wide, n + i - 1), down) ^ _mm_sll_epi64(limb_of(wide, n + i), up);
        correction[i] = correction[i + 1] = _mm_setzero_si128();
    }
    ECJET_UNROLL
    for (size_t j = 0; j < n; j++)
        if (p->reciprocal[j] != 0) {
            ECJET_UNROLL
            for (size_t i = 0; i <= j; i++)
                correction[i] ^=
                    _mm_clmulepi64_si128(high[n - 1 - j + i], limb(&p->reciprocal[j]), 0);
        }
    ECJET_UNROLL
    for (size_t i = 0; i < n; i++)
        high[i] ^= limb_of(correction, i + 1);
    ECJET_UNROLL
    for (size_t j = 0; j < n; j++)
        if (p->low[j] != 0) {
            ECJET_UNROLL
            for (size_t i = 0; i + j < n; i++)
                wide[i + j] ^= _mm_clmulepi64_si128(high[i], limb(&p->low[j]), 0);
        }
    ECJET_UNROLL
    for (size_t i = 0; i < n; i++) {
        const __m128i excess = i + 1 < n ? _mm_setzero_si128() : up;

        _mm_storel_epi64((__m128i *)(void *)&r[i],
                         _mm_srl_epi64(_mm_sll_epi64(limb_of(wide, i), excess), excess));
    }
}

/* A null b stands for a. */
ECJET_INLINE WITH_PCLMUL void product(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                      const ecjet_polynomial *p, size_t n)
{
    __m128i wide[2 * MAX_LIMBS], x[MAX_LIMBS], y[MAX_LIMBS], own[MAX_LIMBS];

    ECJET_UNROLL
    for (size_t i = 0; i < n; i++) {
        x[i] = limb(&a[i]);
        y[i] = limb(b != NULL ? &b[i] : &a[i]);
        wide[2 * i] = own[i] = _mm_clmulepi64_si128(x[i], y[i], 0);
        wide[2 * i + 1] = _mm_setzero_si128();
    }
    /* Karatsuba's step for each two limbs. */
    if (b != NULL) {
        ECJET_UNROLL
        for (size_t i = 1; i < n; i++) {
            ECJET_UNROLL
            for (size_t j = 0; j < i; j++)
                wide[i + j] ^= _mm_clmulepi64_si128(x[i] ^ x[j], y[i] ^ y[j], 0) ^ own[i] ^ own[j];
        }
    }
    reduce(r, wide, p, n);
}

/* With the size a constant, the loops unroll. They would cost more than the products. */
#define SIZE(n)                                                                                    \
    case n:                                                                                        \
        product(r, a, b, p, n);                                                                    \
        break

static WITH_PCLMUL void mul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                            const ecjet_polynomial *p)
{
    switch (ecjet_polynomial_limbs(p)) {
        SIZE(1);
        SIZE(2);
        SIZE(3);
        SIZE(4);
        SIZE(5);
        SIZE(6);
        SIZE(7);
        SIZE(8);
        SIZE(9);
        SIZE(10);
    default:
        product(r, a, b, p, MAX_LIMBS);
    }
}

static void sqr(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p)
{
    mul(r, a, NULL, p);
}

static inline WITH_PCLMUL limb_pair dot(limb_pair a, limb_pair b)
{
    return (limb_pair)(_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00) ^
                       _mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11));
}

static WITH_PCLMUL ecjet_mask invert_pclmul(uint64_t *r, const uint64_t *a,
                                            const ecjet_polynomial *p)
{
    return invert(r, a, p, dot);
}

const ecjet_polynomial_kernels ecjet_polynomial_pclmul = {mul, sqr, invert_pclmul};
#endif
