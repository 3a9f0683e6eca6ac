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

    SQR(v, p->z);
    if (q_is_affine) {
        u = p->x;
        s = p->y;
    } else {
        SQR(t, q->z);
        MUL(u, p->x, t);
        MUL(t, t, q->z);
        MUL(s, p->y, t);
    }
    MUL(h, q->x, v);
    MUL(v, v, p->z);
    SUB(h, h, u);
    MUL(rise, q->y, v);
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

static void add_point_vartime(const ecjet_generic_curve *curve, ecjet_point *p,
                              const ecjet_point *q)
{
    if (IS_ZERO(q->z))
        return;
    if (IS_ZERO(p->z)) {
        *p = *q;
    } else if (add_by_chord(curve, p, p, q,
                            ecjet_ring_equal(&curve->field, q->z.limb, curve->field.modulus.r) !=
                                0)) {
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

/* A column is a point's three coordinates without their spare limbs. */
struct ecjet_generic_sum {
    size_t height; /* the columns from this one on are infinity */
    uint64_t columns[];
};

/* A scalar's sparse form can be one bit longer than the scalar. */
size_t ecjet_generic_sum_size(const ecjet_generic_curve *curve, size_t bits)
{
    return sizeof(ecjet_generic_sum) +
           (bits + 1) * 3 * curve->field.modulus.limbs * sizeof(uint64_t);
}

/* Returns false, and leaves p alone, if the column is infinity. */
static bool load_column_vartime(const ecjet_generic_curve *curve, ecjet_point *p,
                                const ecjet_generic_sum *sum, size_t position)
{
    const size_t limbs = curve->field.modulus.limbs;
    const uint64_t *column = &sum->columns[3 * limbs * position];

    if (ecjet_limbs_is_zero(column + 2 * limbs, limbs))
        return false;
    memcpy(p->x.limb, column, limbs * sizeof *column);
    memcpy(p->y.limb, column + limbs, limbs * sizeof *column);
    memcpy(p->z.limb, column + 2 * limbs, limbs * sizeof *column);
    return true;
}

static void add_to_column_vartime(const ecjet_generic_curve *curve, ecjet_generic_sum *sum,
                                  size_t position, const ecjet_point *p)
{
    const size_t limbs = curve->field.modulus.limbs;
    uint64_t *column = &sum->columns[3 * limbs * position];
    ecjet_point total;

    if (load_column_vartime(curve, &total, sum, position)) {
        add_point_vartime(curve, &total, p);
        p = &total;
    }
    memcpy(column, p->x.limb, limbs * sizeof *column);
    memcpy(column + limbs, p->y.limb, limbs * sizeof *column);
    memcpy(column + 2 * limbs, p->z.limb, limbs * sizeof *column);
    if (sum->height <= position)
        sum->height = position + 1;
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
    const size_t bits = bit_length_vartime(&term->scalar);
    const unsigned width = width_for(bits);
    const size_t count = ecjet_wnaf_vartime(digits, &term->scalar, (bits + 63) / 64, width);

    odd_multiples_vartime(curve, table, (size_t)1 << (width - 2), &term->point);
    for (size_t i = 0; i < count; i++) {
        ecjet_point entry = table[abs(digits[i].value) / 2];

        if ((digits[i].value < 0) != subtract)
            SUB(entry.y, zero, entry.y);
        add_to_column_vartime(curve, sum, (size_t)digits[i].position, &entry);
    }
}

void ecjet_generic_total_vartime(const ecjet_generic_curve *curve, ecjet_point *r,
                                 const ecjet_generic_sum *sum)
{
    ecjet_point column = {zero, zero, zero};
    size_t previous = 0;

    *r = column;
    for (size_t position = sum->height; position-- > 0;) {
        if (load_column_vartime(curve, &column, sum, position)) {
            double_point(curve, r, previous > position ? previous - position : 0);
            add_point_vartime(curve, r, &column);
            previous = position;
        }
    }
    double_point(curve, r, previous);
}
