/*
 * The field of one binary curve, of odd degree m, over one set of kernels. Everything takes
 * constant time, and a result may be an operand.
 */
#include "base/limbs.h"
#include "kernels/binary_kernels.inc"

static const fe fe_zero = {{{0, 0}}}, fe_one = {{{1, 0}}};

enum { TOP_BITS = CURVE_DEGREE % 64 };

ECJET_INLINE fe fe_load(const uint64_t *limbs)
{
    fe r;

    EACH_CHUNK (i) {
        if (2 * i + 1 < CURVE_LIMBS)
            memcpy(&r.part[i], &limbs[2 * i], sizeof(chunk));
        else
            r.part[i] = (chunk){limbs[2 * i], 0};
    }
    return r;
}

/* Reduces fully. The excess bits are too few to spill over again. */
static ECJET_NOINLINE void fe_store(uint64_t *limbs, const fe *a)
{
    memcpy(limbs, a, CURVE_LIMBS * sizeof *limbs);
    const uint64_t excess = limbs[CURVE_LIMBS - 1] >> TOP_BITS;

    limbs[CURVE_LIMBS - 1] ^= excess << TOP_BITS;
    for (size_t i = 0; i < polynomial.terms; i++) {
        const size_t limb = polynomial.tail[i] / 64, shift = polynomial.tail[i] % 64;

        limbs[limb] ^= excess << shift;
        if (shift > TOP_BITS && limb + 1 < CURVE_LIMBS)
            limbs[limb + 1] ^= excess >> (64 - shift);
    }
}

static ECJET_NOINLINE ecjet_mask fe_is_zero(const fe *a)
{
    uint64_t limbs[CURVE_LIMBS];

    fe_store(limbs, a);
    return ecjet_limbs_is_zero(limbs, CURVE_LIMBS);
}

/* r = mask ? a : r */
ECJET_INLINE void fe_move_if(fe *r, const fe *a, ecjet_mask mask)
{
    EACH_CHUNK (i)
        r->part[i] ^= (r->part[i] ^ a->part[i]) & mask;
}

/* For code outside the main loops, which gains nothing from inline products. */
static ECJET_NOINLINE __attribute__((unused)) fe fe_product(const fe *a, const fe *b)
{
    fe r;

    fe_mul(&r, a, b);
    return r;
}

/* a^(2^times) */
static ECJET_NOINLINE fe fe_frobenius(const fe *a, size_t times)
{
    fe r = *a;

    for (; times > 0; times--)
        fe_sqr(&r, &r);
    return r;
}

/* Zero gives zero. */
static ECJET_NOINLINE fe fe_inverse(const fe *a)
{
    uint64_t limbs[CURVE_LIMBS];

    fe_store(limbs, a);
    POLYNOMIAL_KERNELS.invert(limbs, limbs, &polynomial);
    return fe_load(limbs);
}

/* Whether the trace is 1. */
static inline ecjet_mask fe_trace(const fe *a)
{
    static const uint64_t traces_of_powers[CURVE_LIMBS] = CURVE_TRACE_MASK;
    uint64_t limbs[CURVE_LIMBS], bits = 0;

    fe_store(limbs, a);
    for (size_t i = 0; i < CURVE_LIMBS; i++)
        bits ^= limbs[i] & traces_of_powers[i];
    for (unsigned shift = 32; shift > 0; shift /= 2)
        bits ^= bits >> shift;
    return ecjet_mask_from_bit(bits);
}

ECJET_INLINE uint64_t even_bits(uint64_t bits)
{
    bits &= 0x5555555555555555;
    bits = (bits | bits >> 1) & 0x3333333333333333;
    bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
    bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
    return (bits | bits >> 16) & 0xffffffff;
}

/*
 * For a = e(z^2) + z o(z^2), the root is e + o sqrt(z). Fong, Hankerson, Lopez and Menezes, "Field
 * inversion and point halving revisited" (2004).
 */
static ECJET_NOINLINE __attribute__((unused)) fe fe_sqrt(const fe *a)
{
    static const uint64_t root_of_z[CURVE_LIMBS] = CURVE_ROOT_OF_Z;
    uint64_t limbs[CURVE_LIMBS], even[CURVE_LIMBS] = {0}, odd[CURVE_LIMBS] = {0};

    fe_store(limbs, a);
    for (size_t i = 0; i < CURVE_LIMBS; i++) {
        even[i / 2] |= even_bits(limbs[i]) << 32 * (i % 2);
        odd[i / 2] |= even_bits(limbs[i] >> 1) << 32 * (i % 2);
    }
    fe root = fe_load(root_of_z), e = fe_load(even), o = fe_load(odd);
    root = fe_product(&root, &o);
    fe_add(&root, &root, &e);
    return root;
}

/* The sum of a^(2^(stride i)) for i from 0 to (m - 1) / 2. The stride is 1 or 2. */
static ECJET_NOINLINE __attribute__((unused)) fe fe_conjugate_sum(const fe *a, size_t stride)
{
    fe sum = *a, conjugate = *a;

    for (size_t i = 1; i <= stride * (CURVE_DEGREE - 1) / 2; i++) {
        fe_sqr(&conjugate, &conjugate);
        if ((i & (stride - 1)) == 0)
            fe_add(&sum, &sum, &conjugate);
    }
    return sum;
}

/* An h with h^2 + h = a + trace(a). */
static inline fe fe_half_trace(const fe *a)
{
    return fe_conjugate_sum(a, 2);
}
