/* The portable kernels, which reduce by shifts. */
#include "base/cpu.h"
#include "kernels/polynomial.inc"

/*
 * a = a z^m / p, rounded down, for an a of n limbs and a zero one, and of at most this degree.
 * With p = z^m (1 + u), that is a (1 + u)(1 + u^2)(1 + u^4)..., and mostly only 1 + u matters.
 */
static void divide_by_tail(uint64_t *a, size_t degree, const ecjet_polynomial *p)
{
    const size_t m = p->degree, n = ecjet_polynomial_limbs(p);
    uint64_t before[MAX_LIMBS + 1];

    for (size_t power = 1; (m - p->tail[0]) * power <= degree; power *= 2) {
        memcpy(before, a, (n + 1) * sizeof *before);
        for (size_t i = 0; i + 1 < p->terms; i++)
            add_shifted_down(a, before, (m - p->tail[i]) * power, n);
    }
}

void ecjet_polynomial_prepare(ecjet_polynomial *p)
{
    const size_t n = ecjet_polynomial_limbs(p), spare = 64 * n - p->degree;

    memset(p->low, 0, sizeof p->low);
    memset(p->reciprocal, 0, sizeof p->reciprocal);
    for (size_t i = 0; i < p->terms; i++) {
        p->low[p->tail[i] / 64] |= (uint64_t)1 << p->tail[i] % 64;
        p->reciprocal[(p->tail[i] + spare) / 64] |= (uint64_t)1 << (p->tail[i] + spare) % 64;
    }
    divide_by_tail(p->reciprocal, p->tail[0], p);
}

/* `wide` is a product of 2n limbs and a zero one. */
static void reduce(uint64_t *r, uint64_t *wide, const ecjet_polynomial *p)
{
    const size_t m = p->degree, n = ecjet_polynomial_limbs(p);
    uint64_t quotient[MAX_LIMBS + 1] = {0};

    add_shifted_down(quotient, wide + m / 64, m % 64, n);
    divide_by_tail(quotient, m - 1, p);
    for (size_t i = 0; i < p->terms; i++)
        add_shifted_up(wide, quotient, p->tail[i], n);
    wide[n - 1] &= UINT64_MAX >> (64 * n - m);
    memcpy(r, wide, n * sizeof *r);
}

/*
 * By integer products of operands that keep only every fifth bit. At most 13 ones meet in a
 * column, so its carries stay within the four empty bits above it.
 */
static limb_pair clmul_portable(uint64_t a, uint64_t b)
{
    const uint64_t fifths = 0x1084210842108421;
    limb_pair result = {0, 0};

    ECJET_UNROLL
    for (unsigned column = 0; column < 5; column++) {
        ecjet_u128 sum = 0;

        ECJET_UNROLL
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

/* One level of Karatsuba over all limbs: n (n + 1) / 2 products. */
static void mul(uint64_t *r, const uint64_t *a, const uint64_t *b, const ecjet_polynomial *p)
{
    const size_t n = ecjet_polynomial_limbs(p);
    limb_pair own[MAX_LIMBS] = {{0}}, own_in_column = {0, 0};
    uint64_t wide[2 * MAX_LIMBS + 1] = {0};

    for (size_t i = 0; i < n; i++)
        own[i] = clmul_portable(a[i], b[i]);
    for (size_t column = 0; column + 1 < 2 * n; column++) {
        limb_pair sum = own_in_column ^= own[column < n ? column : column - n];

        for (size_t i = column < n ? 0 : column - n + 1, j = column - i; i < j; i++, j--)
            sum ^= clmul_portable(a[i] ^ a[j], b[i] ^ b[j]);
        wide[column] ^= sum[0];
        wide[column + 1] = sum[1];
    }
    reduce(r, wide, p);
}

static void sqr(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p)
{
    uint64_t wide[2 * MAX_LIMBS + 1] = {0};

    for (size_t i = 0; i < ecjet_polynomial_limbs(p); i++) {
        const limb_pair limbs = spread_portable(a[i]);

        wide[2 * i] = limbs[0];
        wide[2 * i + 1] = limbs[1];
    }
    reduce(r, wide, p);
}

static limb_pair dot(limb_pair a, limb_pair b)
{
    return clmul_portable(a[0], b[0]) ^ clmul_portable(a[1], b[1]);
}

static ecjet_mask invert_portable(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p)
{
    return invert(r, a, p, dot);
}

const ecjet_polynomial_kernels ecjet_polynomial_portable = {mul, sqr, invert_portable};

const ecjet_polynomial_kernels *ecjet_polynomial_kernels_in_use(void)
{
#if ECJET_X86_64
    if (ecjet_cpu_features() & ECJET_CPU_PCLMUL)
        return &ecjet_polynomial_pclmul;
#endif
    return &ecjet_polynomial_portable;
}
