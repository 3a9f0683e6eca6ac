#include "curves/prime/generic.h"

#include "curves/recode.h"
#include "fields/divide.h"
#include "fields/primality.h"

#include <stdlib.h>

#define MUL(r, a, b) ecjet_ring_mul(&curve->field, (r).limb, (a).limb, (b).limb)
#define SQR(r, a) ecjet_ring_sqr(&curve->field, (r).limb, (a).limb)
#define ADD(r, a, b) ecjet_ring_add(&curve->field, (r).limb, (a).limb, (b).limb)
#define SUB(r, a, b) ecjet_ring_sub(&curve->field, (r).limb, (a).limb, (b).limb)
#define IS_ZERO(a) ecjet_ring_is_zero(&curve->field, (a).limb)

enum {
    WIDTH = 5,
    WINDOW_ENTRIES = 1 << (WIDTH - 1),
    MAX_WNAF_ENTRIES = 1 << (WIDTH - 2),
    /* Covers an operation's small locals and the frames of kernels and inversion. */
    FORMULA_STACK = 2048 + 24 * sizeof(ecjet_element),
};

static const ecjet_element zero = {{0}};

/* 4 a^3 + 27 b^2 */
bool ecjet_generic_is_elliptic_vartime(const ecjet_generic_curve *curve)
{
    ecjet_element left, right;

    ecjet_ring_set_small(&curve->field, left.limb, 4);
    ecjet_ring_set_small(&curve->field, right.limb, 27);
    for (int i = 0; i < 3; i++)
        MUL(left, left, curve->a);
    for (int i = 0; i < 2; i++)
        MUL(right, right, curve->b);
    ADD(left, left, right);
    return !IS_ZERO(left) && ecjet_is_prime_vartime(&curve->field);
}

/* y^2 = x (x^2 + a z^4) + b z^6 */
static ECJET_NOINLINE ecjet_mask satisfies_equation(const ecjet_generic_curve *curve,
                                                    const ecjet_point *p)
{
    ecjet_element zz, z4, right, t;

    SQR(zz, p->z);
    SQR(z4, zz);
    SQR(right, p->x);
    MUL(t, z4, curve->a);
    ADD(right, right, t);
    MUL(right, right, p->x);
    MUL(t, z4, zz);
    MUL(t, t, curve->b);
    ADD(right, right, t);
    SQR(t, p->y);
    return ecjet_ring_equal(&curve->field, t.limb, right.limb);
}

ecjet_mask ecjet_generic_is_on_curve(const ecjet_generic_curve *curve, const ecjet_point *p)
{
    const ecjet_mask result = satisfies_equation(curve, p);

    ecjet_wipe_stack(FORMULA_STACK);
    return result;
}

/*
 * p = 2^times p, carrying w = a z^4 along. Cohen, Miyaji and Ono, "Efficient elliptic curve
 * exponentiation using mixed coordinates" (Asiacrypt 1998).
 */
static void double_point(const ecjet_generic_curve *curve, ecjet_point *p, size_t times)
{
    const bool has_a = !IS_ZERO(curve->a);
    ecjet_element w, m, s, t;

    if (has_a && times > 0) {
        SQR(w, p->z);
        SQR(w, w);
        MUL(w, w, curve->a);
    }
    for (; times > 0; times--) {
        ADD(t, p->y, p->y);
        SQR(m, p->x);
        MUL(p->z, p->z, t);
        MUL(t, t, p->y);
        ADD(s, m, m);
        ADD(m, m, s);
        if (has_a)
            ADD(m, m, w);
        ADD(s, t, t);
        MUL(t, t, s); /* 8 y^4 */
        MUL(s, s, p->x);
        SQR(p->x, m);
        SUB(p->x, p->x, s);
        SUB(p->x, p->x, s);
        SUB(s, s, p->x);
        MUL(s, s, m);
        if (has_a && times > 1) {
            MUL(w, w, t);
            ADD(w, w, w);
        }
        SUB(p->y, s, t);
    }
}

/*
 * r = p + q for finite points, unless they are equal, which the result says. r may be p. The caller
 * may say that q's z is 1, which saves five products.
 */
static ecjet_mask add_by_chord(const ecjet_generic_curve *curve, ecjet_point *r,
                               const ecjet_point *p, const ecjet_point *q, bool q_is_affine)
{
    ecjet_element u, s, h, rise, t, v;

    if (q_is_affine) {
        SQR(v, p->z);
        MUL(h, q->x, v);
        MUL(v, v, p->z);
        u = p->x;
        s = p->y;
    } else {
        SQR(t, q->z);
        SQR(v, p->z);
        MUL(u, p->x, t);
        MUL(h, q->x, v);
        MUL(t, t, q->z);
        MUL(v, v, p->z);
        MUL(s, p->y, t);
    }
    MUL(rise, q->y, v);
    SUB(h, h, u);
    SUB(rise, rise, s);

    const ecjet_mask equal = IS_ZERO(h) & IS_ZERO(rise);
    MUL(r->z, p->z, h);
    SQR(t, h);
    if (!q_is_affine)
        MUL(r->z, r->z, q->z);
    MUL(v, u, t);
    MUL(h, h, t);
    SQR(t, rise);
    SUB(t, t, v);
    SUB(t, t, v);
    SUB(r->x, t, h);
    SUB(v, v, r->x);
    MUL(s, s, h);
    MUL(v, v, rise);
    SUB(r->y, v, s);
    return equal;
}

static void take_if(const ecjet_generic_curve *curve, ecjet_point *r, ecjet_mask mask,
                    const ecjet_point *p)
{
    const size_t limbs = curve->field.modulus.limbs;

    ecjet_limbs_select(r->x.limb, mask, p->x.limb, r->x.limb, limbs);
    ecjet_limbs_select(r->y.limb, mask, p->y.limb, r->y.limb, limbs);
    ecjet_limbs_select(r->z.limb, mask, p->z.limb, r->z.limb, limbs);
}

/* p = p + q for any points, in constant time. */
static void add_point(const ecjet_generic_curve *curve, ecjet_point *p, const ecjet_point *q)
{
    ecjet_point sum, twice = *p;
    const ecjet_mask equal = add_by_chord(curve, &sum, p, q, false);

    double_point(curve, &twice, 1);
    take_if(curve, &sum, equal, &twice);
    take_if(curve, &sum, IS_ZERO(p->z), q);
    take_if(curve, p, ~IS_ZERO(q->z), &sum);
}

/* The lowest limb nearly always settles the question. */
ECJET_INLINE bool has_z_vartime(const ecjet_generic_curve *curve, const ecjet_point *p,
                                const uint64_t *z)
{
    return p->z.limb[0] == z[0] && ecjet_ring_equal(&curve->field, p->z.limb, z);
}

static void add_point_vartime(const ecjet_generic_curve *curve, ecjet_point *p,
                              const ecjet_point *q)
{
    if (has_z_vartime(curve, q, zero.limb))
        return;
    if (has_z_vartime(curve, p, zero.limb)) {
        *p = *q;
    } else if (add_by_chord(curve, p, p, q, has_z_vartime(curve, q, curve->field.modulus.r))) {
        *p = *q;
        double_point(curve, p, 1);
    }
}

/* (x factor^2, y factor^3, z factor) */
static void rescale(const ecjet_generic_curve *curve, ecjet_point *p, const ecjet_element *factor)
{
    ecjet_element power;

    SQR(power, *factor);
    MUL(p->x, p->x, power);
    MUL(power, power, *factor);
    MUL(p->y, p->y, power);
    MUL(p->z, p->z, *factor);
}

/* The digit's multiple, from a table of 1, 2, 3... times a point. */
static void look_up(const ecjet_generic_curve *curve, ecjet_point *r,
                    const ecjet_point table[WINDOW_ENTRIES], ecjet_digit digit)
{
    ecjet_element negated;

    *r = (ecjet_point){zero, zero, zero};
    for (size_t i = 0; i < WINDOW_ENTRIES; i++)
        take_if(curve, r, ecjet_mask_if_zero(ecjet_opaque(i + 1) ^ digit.index), &table[i]);
    SUB(negated, zero, r->y);
    ecjet_limbs_select(r->y.limb, digit.negative, negated.limb, r->y.limb,
                       curve->field.modulus.limbs);
}

static ECJET_NOINLINE void windows(const ecjet_generic_curve *curve, ecjet_point *r,
                                   const ecjet_term *term, size_t bits, const ecjet_element *blind)
{
    const ecjet_modulus *p = &curve->field.modulus;
    ecjet_point table[WINDOW_ENTRIES], entry;
    ecjet_element z_inverse;
    size_t window = bits / WIDTH;

    table[0] = term->point;
    rescale(curve, &table[0], blind);
    for (size_t multiple = 2; multiple <= WINDOW_ENTRIES; multiple++) {
        ecjet_point *next = &table[multiple - 1];

        *next = table[multiple % 2 == 0 ? multiple / 2 - 1 : multiple - 2];
        if (multiple % 2 == 0)
            double_point(curve, next, 1);
        else
            add_point(curve, next, &table[0]);
    }
    look_up(curve, r, table, ecjet_booth_digit(&term->scalar, ECJET_MAX_LIMBS, window, WIDTH));
    while (window-- > 0) {
        look_up(curve, &entry, table,
                ecjet_booth_digit(&term->scalar, ECJET_MAX_LIMBS, window, WIDTH));
        double_point(curve, r, WIDTH);
        add_point(curve, r, &entry);
    }
    ecjet_divide(z_inverse.limb, p->r_squared, r->z.limb, p);
    rescale(curve, r, &z_inverse);
}

void ecjet_generic_mul(const ecjet_generic_curve *curve, ecjet_point *r, const ecjet_term *term,
                       size_t bits, const ecjet_element *blind)
{
    windows(curve, r, term, bits, blind);
    ecjet_wipe_stack((WINDOW_ENTRIES + 1) * sizeof(ecjet_point) + FORMULA_STACK);
}

/* A scalar's sparse form can be one bit longer than the scalar. */
enum { MAP_WORDS = ECJET_MAX_LIMBS + 1 };

/* A column is a point without its spare limbs: each limb of x, then that of y and of z. */
struct ecjet_generic_sum {
    uint64_t in_use[MAP_WORDS]; /* a bit for each column */
    uint64_t columns[][3];
};

size_t ecjet_generic_sum_size(const ecjet_generic_curve *curve, size_t bits)
{
    return sizeof(ecjet_generic_sum) +
           (bits + 1) * curve->field.modulus.limbs * sizeof(uint64_t[3]);
}

static void load_column(const ecjet_generic_curve *curve, ecjet_point *p,
                        const ecjet_generic_sum *sum, size_t position)
{
    const size_t limbs = curve->field.modulus.limbs;

    for (size_t i = 0; i < limbs; i++) {
        const uint64_t *words = sum->columns[position * limbs + i];

        p->x.limb[i] = words[0];
        p->y.limb[i] = words[1];
        p->z.limb[i] = words[2];
    }
}

static void add_to_column_vartime(const ecjet_generic_curve *curve, ecjet_generic_sum *sum,
                                  size_t position, const ecjet_point *p)
{
    const size_t limbs = curve->field.modulus.limbs;
    const uint64_t bit = (uint64_t)1 << position % 64;
    ecjet_point total;

    if (sum->in_use[position / 64] & bit) {
        load_column(curve, &total, sum, position);
        add_point_vartime(curve, &total, p);
        p = &total;
    }
    sum->in_use[position / 64] |= bit;
    for (size_t i = 0; i < limbs; i++) {
        uint64_t *words = sum->columns[position * limbs + i];

        words[0] = p->x.limb[i];
        words[1] = p->y.limb[i];
        words[2] = p->z.limb[i];
    }
}

/* P, 3P, 5P... */
static void odd_multiples_vartime(const ecjet_generic_curve *curve, ecjet_point *table,
                                  size_t count, const ecjet_point *p)
{
    ecjet_point twice = *p;

    double_point(curve, &twice, count > 1);
    table[0] = *p;
    for (size_t i = 1; i < count; i++) {
        table[i] = table[i - 1];
        add_point_vartime(curve, &table[i], &twice);
    }
}

static size_t bit_length_vartime(const ecjet_scalar *k)
{
    for (size_t i = ECJET_MAX_LIMBS; i-- > 0;)
        if (k->limb[i] != 0)
            return 64 * (i + 1) - (size_t)__builtin_clzll(k->limb[i]);
    return 0;
}

/* Width w takes about bits / (w + 1) additions, and 2^(w - 2) more for its table. */
static unsigned width_for(size_t bits)
{
    return bits < 32 ? 2 : bits < 48 ? 3 : bits < 120 ? 4 : WIDTH;
}

/* Interleaved wNAF: Moeller, "Algorithms for multi-exponentiation" (SAC 2001). */
void ecjet_generic_add_product_vartime(const ecjet_generic_curve *curve, ecjet_generic_sum *sum,
                                       const ecjet_term *term, bool subtract)
{
    ecjet_sparse_digit digits[64 * ECJET_MAX_LIMBS / WIDTH + 1];
    ecjet_point table[MAX_WNAF_ENTRIES];
    bool is_negated[MAX_WNAF_ENTRIES] = {false};
    const size_t bits = bit_length_vartime(&term->scalar);
    const unsigned width = width_for(bits);
    const size_t count = ecjet_wnaf_vartime(digits, &term->scalar, (bits + 63) / 64, width);

    odd_multiples_vartime(curve, table, (size_t)1 << (width - 2), &term->point);
    for (size_t i = 0; i < count; i++) {
        const size_t index = (size_t)abs(digits[i].value) / 2;
        const bool negative = (digits[i].value < 0) != subtract;

        if (is_negated[index] != negative)
            SUB(table[index].y, zero, table[index].y);
        is_negated[index] = negative;
        add_to_column_vartime(curve, sum, (size_t)digits[i].position, &table[index]);
    }
}

void ecjet_generic_total_vartime(const ecjet_generic_curve *curve, ecjet_point *r,
                                 const ecjet_generic_sum *sum)
{
    ecjet_point column = {zero, zero, zero};
    size_t previous = 0;

    *r = column;
    for (size_t word = MAP_WORDS; word-- > 0;) {
        for (uint64_t left = sum->in_use[word]; left != 0;) {
            const size_t top = 63 - (size_t)__builtin_clzll(left), position = 64 * word + top;

            load_column(curve, &column, sum, position);
            double_point(curve, r, previous > position ? previous - position : 0);
            add_point_vartime(curve, r, &column);
            previous = position;
            left ^= (uint64_t)1 << top;
        }
    }
    double_point(curve, r, previous);
}
