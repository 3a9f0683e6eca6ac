/*
 * The interface of the curve layer: a curve's parameters, and a table of operations for each back
 * end. Operations take constant time and wipe their temporaries unless they end in _vartime.
 */
#ifndef ECJET_CURVES_CURVE_H
#define ECJET_CURVES_CURVE_H

#include "fields/scalar.h"

/* A reduced field element. Limbs past the field's are never read. */
typedef struct {
    uint64_t limb[ECJET_MAX_LIMBS];
} ecjet_element;

/*
 * A point in its curve's encoding, which is OpenSSL's: Jacobian coordinates in Montgomery form on
 * a prime curve, and plain affine ones with z = 1 on a binary curve. z is zero at infinity.
 */
typedef struct {
    ecjet_element x, y, z;
} ecjet_point;

typedef struct ecjet_curve {
    const char *name;    /* OpenSSL's short name */
    const char *aliases; /* separated by spaces */
    /* Of a binary field, only the degree (bits), limbs and polynomial (value) are set. */
    ecjet_modulus field;
    ecjet_modulus order;
    uint64_t cofactor;
    ecjet_element a, b; /* encoded like coordinates */
    ecjet_point generator;
    bool is_binary;
    bool is_blinded; /* stock OpenSSL randomises projective coordinates on the named curve */
} ecjet_curve;

typedef struct {
    ecjet_point point;
    ecjet_scalar scalar;
} ecjet_term;

enum { ECJET_MAX_TERMS = 8, ECJET_MAX_CANDIDATES = 5 };

/* The question at the end of ECDSA: is the x of u1 G + u2 Q among these plain integers? */
typedef struct {
    ecjet_scalar u1, u2;
    size_t candidate_count;
    ecjet_element candidates[ECJET_MAX_CANDIDATES];
} ecjet_claim;

typedef enum { ECJET_MISMATCH, ECJET_MATCH, ECJET_AT_INFINITY } ecjet_verdict;

/* The back end's operations of the same names, four at once. A product has one term. */
typedef struct {
    void (*mul_base)(ecjet_point r[4], const ecjet_scalar k[4], const ecjet_element *blind);
    void (*mul)(ecjet_point r[4], const ecjet_term terms[4], const ecjet_element *blind);
    void (*check_vartime)(ecjet_verdict verdicts[4], const ecjet_claim claims[4],
                          const ecjet_point keys[4]);
} ecjet_four_lanes;

/*
 * Points are on the curve, and finite unless stated. They need not be in the subgroup. A term's
 * scalar is below the order times the cofactor, and any other is below the order. `blind` is null,
 * or a random nonzero element that randomises the projective coordinates. A result may be an
 * operand.
 */
typedef struct {
    const ecjet_curve *curve;
    const char *name;
    unsigned features; /* the ECJET_CPU_ bits that it needs */

    /* Takes any finite point with reduced coordinates. */
    ecjet_mask (*is_on_curve)(const ecjet_point *p);
    /* Between a plain integer and a coordinate. */
    void (*encode)(ecjet_element *r, const ecjet_element *a);
    void (*decode)(ecjet_element *r, const ecjet_element *a);
    /* Gives plain integers, for points off the curve too. y may be null. Infinity gives zeros. */
    void (*to_affine)(ecjet_element *x, ecjet_element *y, const ecjet_point *p);
    /* The plain affine x is p->x / r modulo p. Null on a binary curve. The caller wipes. */
    void (*x_denominator)(ecjet_element *r, const ecjet_point *p);
    /* Either operand may be infinity. */
    void (*add)(ecjet_point *r, const ecjet_point *a, const ecjet_point *b);
    void (*mul_base)(ecjet_point *r, const ecjet_scalar *k, const ecjet_element *blind);
    /* The sum of 1 to ECJET_MAX_TERMS products. */
    void (*mul)(ecjet_point *r, const ecjet_term *terms, size_t count, const ecjet_element *blind);

    ecjet_verdict (*check_vartime)(const ecjet_claim *claim, const ecjet_point *q);
    /* A key table is key_table_size bytes, aligned to 64, and is never written after its build. */
    size_t key_table_size;
    void (*build_key_table_vartime)(void *table, const ecjet_point *q);
    ecjet_verdict (*check_with_table_vartime)(const ecjet_claim *claim, const void *table);

    /* The point with this plain x and SEC 1 compression bit. Returns false if there is none. */
    bool (*decompress_vartime)(ecjet_point *r, const ecjet_element *x, bool y_bit);
    /* Null where the cofactor is 1. */
    bool (*is_in_subgroup_vartime)(const ecjet_point *p);

    /* Null without lanes, and in a build without ECJET_BATCHES. */
    const ecjet_four_lanes *four;

    /* Binary curves only. These leave up to ECJET_FIELD_STACK bytes for the caller to wipe. */
    void (*field_mul)(uint64_t *r, const uint64_t *a, const uint64_t *b);
    void (*field_sqr)(uint64_t *r, const uint64_t *a);
    void (*field_invert)(uint64_t *r, const uint64_t *a);
} ecjet_backend;

enum { ECJET_FIELD_STACK = 2560 };

/* Every back end of every tuned curve, then null. A curve's back ends stand fastest first. */
extern const ecjet_backend *const ecjet_backends[];

/* The curve's fastest back end with the processor features in use. */
const ecjet_backend *ecjet_backend_for(const ecjet_curve *curve);

/* The tuned curve after this one. Null comes before the first and after the last. */
const ecjet_curve *ecjet_next_curve(const ecjet_curve *curve);

/* The tuned curve with this name or alias, in either case, or null. */
const ecjet_curve *ecjet_curve_named(const char *name);

ECJET_INLINE size_t ecjet_field_size(const ecjet_curve *curve)
{
    return (curve->field.bits + 7) / 8;
}

/* The random bytes that one multiplication's blinding takes, which may be none. */
ECJET_INLINE size_t ecjet_blind_size(const ecjet_curve *curve)
{
    return curve->is_blinded ? ecjet_field_size(curve) : 0;
}

ECJET_INLINE size_t ecjet_order_size(const ecjet_curve *curve)
{
    return (curve->order.bits + 7) / 8;
}

ECJET_INLINE ecjet_mask ecjet_is_infinity(const ecjet_curve *curve, const ecjet_point *p)
{
    return ecjet_limbs_is_zero(p->z.limb, curve->field.limbs);
}

/* Whether an integer of the field's limbs is a reduced element. */
ECJET_INLINE ecjet_mask ecjet_is_in_field(const ecjet_curve *curve, const ecjet_element *a)
{
    const ecjet_modulus *field = &curve->field;

    if (curve->is_binary)
        return ecjet_mask_if_zero(a->limb[field->limbs - 1] >> field->bits % 64);
    return ecjet_limbs_less(a->limb, field->value, field->limbs);
}

/* Reduces any integer of the order's limbs modulo the order times the cofactor. */
void ecjet_reduce_multiplier(ecjet_scalar *k, const ecjet_curve *curve);

/* Multiplies a scalar below the order by the cofactor, without reduction. */
void ecjet_scale_by_cofactor(ecjet_scalar *k, const ecjet_curve *curve);

/* Makes a blinding factor of as many random bytes as a field element has. */
void ecjet_blind_from_bytes(ecjet_element *blind, const ecjet_modulus *field,
                            const uint8_t *random);

/* The same where the curve is blinded. Returns the factor, or null without reading a byte. */
ECJET_INLINE const ecjet_element *
ecjet_blinding_for(ecjet_element *storage, const ecjet_curve *curve, const uint8_t *random)
{
    if (curve->is_blinded)
        ecjet_blind_from_bytes(storage, &curve->field, random);
    return curve->is_blinded ? storage : NULL;
}

#endif
