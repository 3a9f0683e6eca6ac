#include "curves/prime/generic.h"

#include "curves/recode.h"
#include "fields/divide.h"
#include "fields/primality.h"

#define MUL(r, a, b) ecjet_ring_mul(&curve->field, (r).limb, (a).limb, (b).limb)
#define SQR(r, a) ecjet_ring_sqr(&curve->field, (r).limb, (a).limb)
#define ADD(r, a, b) ecjet_ring_add(&curve->field, (r).limb, (a).limb, (b).limb)
#define SUB(r, a, b) ecjet_ring_sub(&curve->field, (r).limb, (a).limb, (b).limb)
#define IS_ZERO(a) ecjet_ring_is_zero(&curve->field, (a).limb)

enum {
    WIDTH = 5,
    WINDOW_ENTRIES = 1 << (WIDTH - 1),
    WNAF_ENTRIES = 1 << (WIDTH - 2),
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

/* r = p + q for finite points, unless they are equal, which the result says. r may be p. */
static ecjet_mask add_by_chord(const ecjet_generic_curve *curve, ecjet_point *r,
                               const ecjet_point *p, const ecjet_point *q)
{
    ecjet_element u, s, h, rise, t, v;

    SQR(t, q->z);
    SQR(v, p->z);
    MUL(u, p->x, t);
    MUL(h, q->x, v);
    MUL(t, t, q->z);
    MUL(v, v, p->z);
    MUL(s, p->y, t);
    MUL(rise, q->y, v);
    SUB(h, h, u);
    SUB(rise, rise, s);

    const ecjet_mask equal = IS_ZERO(h) & IS_ZERO(rise);
    MUL(r->z, p->z, q->z);
    SQR(t, h);
    MUL(r->z, r->z, h);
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
    const ecjet_mask equal = add_by_chord(curve, &sum, p, q);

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
    } else if (add_by_chord(curve, p, p, q)) {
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

/* P, 3P, 5P... */
static void odd_multiples_vartime(const ecjet_generic_curve *curve, ecjet_point table[WNAF_ENTRIES],
                                  const ecjet_point *p)
{
    ecjet_point twice = *p;

    double_point(curve, &twice, 1);
    table[0] = *p;
    for (size_t i = 1; i < WNAF_ENTRIES; i++) {
        table[i] = table[i - 1];
        add_point_vartime(curve, &table[i], &twice);
    }
}

/* Interleaved wNAF: Moeller, "Algorithms for multi-exponentiation" (SAC 2001). */
void ecjet_generic_add_products_vartime(const ecjet_generic_curve *curve, ecjet_point *sum,
                                        const ecjet_term *terms, size_t count)
{
    ecjet_sparse_digit digits[2][64 * ECJET_MAX_LIMBS / WIDTH + 1];
    ecjet_digit_walk walk = {.digits = {digits[0], digits[1]}};
    ecjet_point tables[2][WNAF_ENTRIES], total = {zero, zero, zero};

    for (size_t i = 0; i < count; i++) {
        walk.left[i] = ecjet_wnaf_vartime(digits[i], &terms[i].scalar, ECJET_MAX_LIMBS, WIDTH);
        odd_multiples_vartime(curve, tables[i], &terms[i].point);
    }
    while (walk.left[0] + walk.left[1] > 0) {
        const ecjet_walk_step step = ecjet_walk_down_vartime(&walk);
        ecjet_point entry = tables[step.scalar][step.entry];

        if (step.negative)
            SUB(entry.y, zero, entry.y);
        double_point(curve, &total, step.distance);
        add_point_vartime(curve, &total, &entry);
    }
    double_point(curve, &total, walk.position);
    add_point_vartime(curve, sum, &total);
}
