#include "kernels/polynomial.h"

#include "base/cpu.h"

typedef uint64_t limb_pair __attribute__((vector_size(16)));
typedef limb_pair limb_multiplier(uint64_t a, uint64_t b);
typedef limb_pair limb_squarer(uint64_t a);
/* a[0] b[0] + a[1] b[1] */
typedef limb_pair pair_multiplier(limb_pair a, limb_pair b);

enum { MAX_LIMBS = ECJET_POLYNOMIAL_LIMBS };

/* r += a / z^shift over n limbs, where a has n + 1. */
ECJET_INLINE void add_shifted_down(uint64_t *r, const uint64_t *a, size_t shift, size_t n)
{
    const size_t skipped = shift / 64, bits = shift % 64;

    for (size_t i = 0; i + skipped < n; i++)
        r[i] ^= a[i + skipped] >> bits | a[i + skipped + 1] << 1 << (63 - bits);
}

/* r += a z^shift over n limbs. */
ECJET_INLINE void add_shifted_up(uint64_t *r, const uint64_t *a, size_t shift, size_t n)
{
    const size_t skipped = shift / 64, bits = shift % 64;
    uint64_t below = 0;

    for (size_t i = skipped; i < n; below = a[i++ - skipped])
        r[i] ^= a[i - skipped] << bits | below >> 1 >> (63 - bits);
}

/*
 * `wide` is a product of 2n limbs and a zero one. With p = z^m (1 + u), the quotient is
 * wide / z^m times (1 + u)(1 + u^2)(1 + u^4)..., and for most polynomials only 1 + u matters.
 */
ECJET_INLINE void reduce(uint64_t *r, uint64_t *wide, const ecjet_polynomial *p, size_t n)
{
    const size_t m = p->degree;
    uint64_t quotient[MAX_LIMBS + 1] = {0}, before[MAX_LIMBS + 1];

    add_shifted_down(quotient, wide + m / 64, m % 64, n);
    for (size_t power = 1; (m - p->tail[0]) * power < m; power *= 2) {
        memcpy(before, quotient, (n + 1) * sizeof *before);
        for (size_t i = 0; i + 1 < p->terms; i++)
            add_shifted_down(quotient, before, (m - p->tail[i]) * power, n);
    }
    for (size_t i = 0; i + 1 < p->terms; i++)
        add_shifted_up(wide, quotient, p->tail[i], n);
    for (size_t i = 0; i < n; i++)
        r[i] = wide[i] ^ quotient[i];
    r[n - 1] &= UINT64_MAX >> (64 * n - m);
}

/* One level of Karatsuba over all limbs: n (n + 1) / 2 products. */
ECJET_INLINE void multiply(uint64_t *r, const uint64_t *a, const uint64_t *b,
                           const ecjet_polynomial *p, size_t n, limb_multiplier *clmul)
{
    limb_pair own[MAX_LIMBS], own_in_column = {0, 0};
    uint64_t wide[2 * MAX_LIMBS + 1], carry = 0;

    for (size_t i = 0; i < n; i++)
        own[i] = clmul(a[i], b[i]);
#pragma GCC unroll 7
    for (size_t column = 0; column < 2 * n - 1; column++) {
        limb_pair sum = own_in_column ^= own[column < n ? column : column - n];

        for (size_t i = column < n ? 0 : column - n + 1, j = column - i; i < j; i++, j--)
            sum ^= clmul(a[i] ^ a[j], b[i] ^ b[j]);
        wide[column] = sum[0] ^ carry;
        carry = sum[1];
    }
    wide[2 * n - 1] = carry;
    wide[2 * n] = 0;
    reduce(r, wide, p, n);
}

ECJET_INLINE void square(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p, size_t n,
                         limb_squarer *spread)
{
    uint64_t wide[2 * MAX_LIMBS + 1];

    for (size_t i = 0; i < n; i++) {
        limb_pair limbs = spread(a[i]);
        wide[2 * i] = limbs[0];
        wide[2 * i + 1] = limbs[1];
    }
    wide[2 * n] = 0;
    reduce(r, wide, p, n);
}

/*
 * Runs up to 63 division steps on the top limbs of f and g, and gives the rows of their matrix.
 * `excess` is a bound on g's degree, minus f's degree. If g's top coefficient is set, a step
 * cancels it with f, and f becomes the shorter of the two; then it shifts g up.
 */
ECJET_INLINE void division_steps(limb_pair rows[2], int64_t *excess, limb_pair tops, size_t count)
{
    limb_pair f_row = {1, 0}, g_row = {0, 1};
    uint64_t f = tops[0], g = tops[1];

    for (; count > 0; count--) {
        const ecjet_mask cancel = ecjet_mask_if_negative((int64_t)g);
        const ecjet_mask swap = cancel & ecjet_mask_if_negative(*excess);

        g ^= f & cancel;
        f ^= g & swap;
        g <<= 1;
        g_row ^= f_row & cancel;
        f_row ^= g_row & swap;
        g_row += g_row;
        *excess = (*excess ^ (int64_t)swap) + (int64_t)~swap;
    }
    rows[0] = f_row;
    rows[1] = g_row;
}

/* Applies the matrix to two polynomials that are stored limb by limb in pairs. */
ECJET_INLINE void transform(limb_pair *pairs, size_t n, const limb_pair rows[2],
                            pair_multiplier *dot)
{
    limb_pair carry = {0, 0};

    for (size_t i = 0; i < n; i++) {
        const limb_pair first = dot(rows[0], pairs[i]), second = dot(rows[1], pairs[i]);

        pairs[i] = carry ^ (limb_pair){first[0], second[0]};
        carry = (limb_pair){first[1], second[1]};
    }
}

/*
 * Euclid's algorithm in 2m - 1 uniform steps: Bernstein and Yang, "Fast constant-time gcd
 * computation and modular inversion" (TCHES 2019). f and g start as p and a, and stay shifted to
 * the top. f's degree and the bound on g's end with a sum of zero, so f is 1 if they are equal,
 * and then f's cofactor of a is the inverse times z^(m-1).
 */
ECJET_INLINE ecjet_mask invert(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p,
                               pair_multiplier *dot)
{
    enum { BATCH = 63, ROOM = MAX_LIMBS + 1 };
    const size_t m = p->degree, n = m / 64 + 1, limbs = ecjet_polynomial_limbs(p);
    const size_t headroom = 64 * n - 1 - m;
    uint64_t plain[2 * ROOM + 1], f[ROOM] = {0}, g[ROOM] = {0};
    limb_pair remainders[ROOM], cofactors[2 * ROOM], rows[2];
    int64_t excess = -1;

    f[n - 1] = (uint64_t)1 << 63;
    for (size_t i = 0; i < p->terms; i++)
        f[(p->tail[i] + headroom) / 64] |= (uint64_t)1 << (p->tail[i] + headroom) % 64;
    plain[n - 1] = 0;
    memcpy(plain, a, limbs * sizeof *a);
    add_shifted_up(g, plain, headroom + 1, n);
    for (size_t i = 0; i < n; i++)
        remainders[i] = (limb_pair){f[i], g[i]};
    memset(cofactors, 0, 2 * n * sizeof *cofactors);
    cofactors[0][1] = 1;

    for (size_t done = 0; done < 2 * m - 1;) {
        const size_t count = 2 * m - 1 - done < BATCH ? 2 * m - 1 - done : BATCH;
        /* Only as many top bits as steps remain can still matter. */
        const size_t needed = (2 * m - 1 - done) / 64 + 1, kept = needed < n ? needed : n;

        division_steps(rows, &excess, remainders[n - 1], count);
        done += count;
        transform(remainders + n - kept, kept, rows, dot);
        transform(cofactors, done / 64 + 1, rows, dot);
    }

    for (size_t i = 0; i < 2 * n; i++)
        plain[i] = cofactors[i][0];
    plain[2 * n] = 0;
    memset(r, 0, limbs * sizeof *r);
    add_shifted_down(r, plain + (m - 1) / 64, (m - 1) % 64, limbs);
    return ecjet_mask_if_zero((uint64_t)excess);
}

/*
 * By integer products of operands that keep only every fifth bit. At most 13 ones meet in a
 * column, so its carries stay within the four empty bits above it.
 */
static limb_pair clmul_portable(uint64_t a, uint64_t b)
{
    const uint64_t fifths = 0x1084210842108421;
    limb_pair result = {0, 0};

#pragma GCC unroll 5
    for (unsigned column = 0; column < 5; column++) {
        ecjet_u128 sum = 0;

#pragma GCC unroll 5
        for (unsigned i = 0; i < 5; i++)
            sum ^= (ecjet_u128)(a & fifths << i) * (b & fifths << (column + 5 - i) % 5);
        result |= (limb_pair){(uint64_t)sum & fifths << column,
                              (uint64_t)(sum >> 64) & fifths << (column + 1) % 5};
    }
    return result;
}

static inline limb_pair spread_portable(uint64_t a)
{
    limb_pair bits = {a & 0xffffffff, a >> 32};

    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
}

static void mul_portable(uint64_t *r, const uint64_t *a, const uint64_t *b,
                         const ecjet_polynomial *p)
{
    multiply(r, a, b, p, ecjet_polynomial_limbs(p), clmul_portable);
}

static void sqr_portable(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p)
{
    square(r, a, p, ecjet_polynomial_limbs(p), spread_portable);
}

static limb_pair dot_portable(limb_pair a, limb_pair b)
{
    return clmul_portable(a[0], b[0]) ^ clmul_portable(a[1], b[1]);
}

static ecjet_mask invert_portable(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p)
{
    return invert(r, a, p, dot_portable);
}

const ecjet_polynomial_kernels ecjet_polynomial_portable = {mul_portable, sqr_portable,
                                                            invert_portable};

#if ECJET_X86_64
#include <wmmintrin.h>

#define WITH_PCLMUL __attribute__((target("pclmul,sse4.1")))

static inline WITH_PCLMUL limb_pair clmul_instruction(uint64_t a, uint64_t b)
{
    return (limb_pair)_mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)a),
                                           _mm_cvtsi64_si128((long long)b), 0);
}

static inline WITH_PCLMUL limb_pair spread_instruction(uint64_t a)
{
    return clmul_instruction(a, a);
}

/* In the small fields, loops over the limbs would cost more than the arithmetic. */
static WITH_PCLMUL void mul_pclmul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                   const ecjet_polynomial *p)
{
    const size_t n = ecjet_polynomial_limbs(p);

    if (n == 2)
        multiply(r, a, b, p, 2, clmul_instruction);
    else if (n == 3)
        multiply(r, a, b, p, 3, clmul_instruction);
    else if (n == 4)
        multiply(r, a, b, p, 4, clmul_instruction);
    else
        multiply(r, a, b, p, n, clmul_instruction);
}

static WITH_PCLMUL void sqr_pclmul(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p)
{
    const size_t n = ecjet_polynomial_limbs(p);

    if (n == 2)
        square(r, a, p, 2, spread_instruction);
    else if (n == 3)
        square(r, a, p, 3, spread_instruction);
    else if (n == 4)
        square(r, a, p, 4, spread_instruction);
    else
        square(r, a, p, n, spread_instruction);
}

static inline WITH_PCLMUL limb_pair dot_instruction(limb_pair a, limb_pair b)
{
    return (limb_pair)(_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00) ^
                       _mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11));
}

static WITH_PCLMUL ecjet_mask invert_pclmul(uint64_t *r, const uint64_t *a,
                                            const ecjet_polynomial *p)
{
    return invert(r, a, p, dot_instruction);
}

const ecjet_polynomial_kernels ecjet_polynomial_pclmul = {mul_pclmul, sqr_pclmul, invert_pclmul};
#endif

const ecjet_polynomial_kernels *ecjet_polynomial_kernels_in_use(void)
{
#if ECJET_X86_64
    if (ecjet_cpu_features() & ECJET_CPU_PCLMUL)
        return &ecjet_polynomial_pclmul;
#endif
    return &ecjet_polynomial_portable;
}
