#include "curves/binary/tau.h"

#include <stdlib.h>

/* a + b tau */
typedef struct {
    int64_t a, b;
} small_number;

typedef struct {
    uint64_t a[ECJET_TAU_LIMBS], b[ECJET_TAU_LIMBS];
} long_number;

/*
 * Digits depend on a number's low bits only, so they are drawn in runs of word arithmetic from
 * low + high unit. A run starts with unit = 2^LOW_BITS and divides low and unit alike. The bits
 * left free in a word hold a factor of up to the conjugate of tau^MAX_STEP.
 */
enum { LOW_BITS = 54, MAX_STEP = 8 };

typedef struct {
    small_number low, unit;
    long_number high;
} split_number;

/* r += a b modulo 2^(64n), where b has `b_limbs` limbs. */
static void add_product(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t b_limbs, size_t n)
{
    for (size_t i = 0; i < b_limbs && i < n; i++)
        ecjet_limbs_add_product(r + i, a, b[i], n - i);
}

/* r = first + x a + y b modulo 2^(64n). The three words are below 2^60 in magnitude. */
static void combine(uint64_t *r, int64_t first, int64_t x, const uint64_t *a, int64_t y,
                    const uint64_t *b, size_t n)
{
    ecjet_i128 sum = first;

    for (size_t i = 0; i < n; i++, sum >>= 64) {
        sum += (ecjet_i128)x * a[i] + (ecjet_i128)y * b[i];
        r[i] = (uint64_t)sum;
    }
}

/*
 * k - q (tau^m - 1), for the nearest q. Each coefficient of q is off by at most 17/32, so the
 * result's absolute value is at most 17/16 of the modulus's, which is about 2^(m/2).
 */
static long_number reduce(const ecjet_tau_ring *ring, const ecjet_scalar *k)
{
    const size_t limbs = ring->limbs, half = ring->half_limbs;
    uint64_t wide[2][ECJET_MAX_LIMBS + ECJET_TAU_LIMBS] = {{0}};
    uint64_t top_product[ECJET_TAU_LIMBS] = {0};
    long_number product = {{0}, {0}}, r;

    for (size_t i = 0; i < 2; i++) {
        wide[i][limbs - 1] = (uint64_t)1 << 63;
        add_product(wide[i], ring->reciprocal[i], k->limb, limbs, limbs + half);
    }
    const uint64_t *qa = wide[0] + limbs, *qb = wide[1] + limbs;
    add_product(product.a, qa, ring->modulus[0], half, half);
    add_product(product.b, qa, ring->modulus[1], half, half);
    add_product(product.b, qb, ring->modulus[0], half, half);
    add_product(top_product, qb, ring->modulus[1], half, half);
    combine(r.a, 0, -1, product.a, 2, top_product, half);
    combine(r.b, 0, -1, product.b, -ring->mu, top_product, half);
    ecjet_limbs_add(r.a, r.a, k->limb, half);
    return r;
}

/* Moves a coefficient's low bits out as a signed word, and shifts the rest down. */
static int64_t split_coefficient(uint64_t *limbs, size_t n)
{
    const int64_t low = (int64_t)(limbs[0] << (64 - LOW_BITS)) >> (64 - LOW_BITS);
    const uint64_t sign = ecjet_mask_if_negative((int64_t)limbs[n - 1]);

    ecjet_limbs_shift_right(limbs, limbs, LOW_BITS, n);
    limbs[n - 1] |= sign << (64 - LOW_BITS);
    combine(limbs, (int64_t)((uint64_t)low >> 63), 1, limbs, 0, limbs, n);
    return low;
}

static void split(split_number *x, long_number whole, size_t n)
{
    x->high = whole;
    x->low = (small_number){split_coefficient(x->high.a, n), split_coefficient(x->high.b, n)};
    x->unit = (small_number){(int64_t)1 << LOW_BITS, 0};
}

static long_number join(const split_number *x, int64_t mu, size_t n)
{
    const small_number unit = x->unit;
    long_number r = {{0}, {0}};

    combine(r.a, x->low.a, unit.a, x->high.a, -2 * unit.b, x->high.b, n);
    combine(r.b, x->low.b, unit.b, x->high.a, unit.a + mu * unit.b, x->high.b, n);
    return r;
}

ECJET_INLINE small_number small_product(small_number x, small_number y, int64_t mu)
{
    return (small_number){x.a * y.a + x.b * (-2 * y.b), x.a * y.b + x.b * (y.a + mu * y.b)};
}

/* x / tau^count, which must be exact. tau times its conjugate mu - tau is 2. */
ECJET_INLINE small_number divide(small_number x, small_number conjugate_power, unsigned count,
                                 int64_t mu)
{
    small_number scaled = small_product(x, conjugate_power, mu);

    return (small_number){scaled.a >> count, scaled.b >> count};
}

static void list_conjugate_powers(small_number powers[MAX_STEP + 1], int64_t mu)
{
    powers[0] = (small_number){1, 0};
    for (size_t i = 0; i < MAX_STEP; i++)
        powers[i + 1] = small_product(powers[i], (small_number){mu, -1}, mu);
}

/* An integer that equals x modulo tau^8: -90 mu is the even root of t^2 - mu t + 2 modulo 2^8. */
ECJET_INLINE int64_t residue(small_number x, int64_t mu)
{
    return x.a + x.b * (-90 * mu);
}

/*
 * An odd number stays odd, that is, not divisible by tau, and its absolute value falls from
 * 33/16 2^(m/2) towards (2^4 - 1) / (2^2 - 1). It ends below 11, and neither coefficient
 * exceeds 1.07 times that.
 */
void ecjet_tau_regular(int8_t *digits, const ecjet_tau_ring *ring, const ecjet_scalar *k)
{
    const unsigned shift = ECJET_TAU_SHIFT;
    const size_t n = ring->half_limbs, count = ECJET_TAU_DIGITS(ring->degree);
    const size_t run = (LOW_BITS - 1) / shift;
    const int64_t mu = ring->mu, middle = (int64_t)1 << shift;
    small_number powers[MAX_STEP + 1];
    long_number whole = reduce(ring, k);
    split_number x;

    /* The modulus is odd. */
    const int64_t even = (int64_t)(~whole.a[0] & 1);
    combine(whole.a, 0, 1, whole.a, even, ring->modulus[0], n);
    combine(whole.b, 0, 1, whole.b, even, ring->modulus[1], n);

    list_conjugate_powers(powers, mu);
    for (size_t start = 0; start < count; start += run) {
        split(&x, whole, n);
        for (size_t i = start; i < start + run && i < count; i++) {
            const int64_t digit = (residue(x.low, mu) & (2 * middle - 1)) - middle;

            digits[i] = (int8_t)digit;
            x.low.a -= digit;
            x.low = divide(x.low, powers[shift], shift, mu);
            x.unit = divide(x.unit, powers[shift], shift, mu);
        }
        whole = join(&x, mu, n);
    }
    digits[count] = (int8_t)whole.a[0];
    digits[count + 1] = (int8_t)whole.b[0];
}

size_t ecjet_tau_naf_vartime(ecjet_sparse_digit *digits, const ecjet_tau_ring *ring,
                             const ecjet_scalar *k, unsigned width)
{
    const size_t n = ring->half_limbs;
    const int64_t mu = ring->mu, small = (int64_t)4 << width / 2;
    small_number powers[MAX_STEP + 1];
    long_number whole = reduce(ring, k);
    size_t count = 0, position = 0;
    split_number x;

    list_conjugate_powers(powers, mu);
    for (;; whole = join(&x, mu, n)) {
        split(&x, whole, n);
        const bool is_all_low = ecjet_limbs_is_zero(x.high.a, n) & ecjet_limbs_is_zero(x.high.b, n);

        for (const size_t end = position + LOW_BITS - MAX_STEP; position <= end;) {
            const int64_t size = is_all_low ? llabs(x.low.a) + llabs(x.low.b) : small;
            /* Wide digits could keep a small number from reaching zero. Width 2 cannot. */
            const unsigned spare = 64 - (size < small ? 2 : width);
            const int64_t low_bits = residue(x.low, mu);
            const int64_t digit = (int64_t)((uint64_t)low_bits << spare) >> spare & -(low_bits & 1);
            const unsigned zeros = (unsigned)__builtin_ctzll((uint64_t)(low_bits - digit) | 256);

            if (size == 0)
                return count;
            digits[count] = (ecjet_sparse_digit){(int16_t)position, (int16_t)digit};
            count += (size_t)(low_bits & 1);
            x.low.a -= digit;
            x.low = divide(x.low, powers[zeros], zeros, mu);
            x.unit = divide(x.unit, powers[zeros], zeros, mu);
            position += zeros;
        }
    }
}
