/* Defines the binary_set of the curve CURVE(name) and the back end KERNEL(name). */
#include "kernels/binary_set.h"

#include "curves/binary/point.inc"

enum { PAIRS = BINARY_SLOTS / 2 };

/* Unlike fe_store, it does not reduce. */
static bool copy_out(ecjet_element *r, const fe *a)
{
    memcpy(r->limb, a, CURVE_LIMBS * sizeof *r->limb);
    return CURVE_LIMBS % 2 == 0 || a->part[CHUNKS - 1][1] == 0;
}

/* Anything but a whole mask gives an element that is neither 0 nor 1. */
static fe from_mask(ecjet_mask mask)
{
    return (fe){{{0 - mask, 0}}};
}

static void on_pairs(binary_field_operation operation, fe *v, const size_t *at)
{
    fe2 pairs[PAIRS];

    for (size_t i = 0; i < PAIRS; i++)
        fe2_pack(&pairs[i], &v[i], &v[PAIRS + i]);
    if (operation == FE2_MUL)
        fe2_mul(&pairs[at[0]], &pairs[at[1]], &pairs[at[2]]);
    else if (operation == FE2_SQR)
        fe2_sqr(&pairs[at[0]], &pairs[at[1]]);
    else if (operation == FE2_ADD)
        fe2_add(&pairs[at[0]], &pairs[at[1]], &pairs[at[2]]);
    else
        fe2_add_if(&pairs[at[0]], &pairs[at[1]], ecjet_mask_from_bit(operation == FE2_ADD_IF_FIRST),
                   ecjet_mask_from_bit(operation == FE2_ADD_IF_SECOND));
    for (size_t i = 0; i < PAIRS; i++)
        fe2_unpack(&v[i], &v[PAIRS + i], &pairs[i]);
}

static void on_elements(binary_field_operation operation, fe *v, const size_t *at)
{
    fe *r = &v[at[0]];
    const fe *a = &v[at[1]];
    uint64_t limbs[CURVE_LIMBS];

    switch (operation) {
    case FE_MUL:
        fe_mul(r, a, &v[at[2]]);
        break;
    case FE_SQR:
        fe_sqr(r, a);
        break;
    case FE_MUL_TWO:
        fe_mul_two(r, a, &v[at[2]], &v[at[3]], &v[at[4]], &v[at[5]]);
        break;
    case FE_SQR_TWO:
        fe_sqr_two(r, a, &v[at[2]], &v[at[3]]);
        break;
    case FE_STORE:
        fe_store(limbs, a);
        *r = fe_load(limbs);
        break;
    case FE_IS_ZERO:
        *r = from_mask(fe_is_zero(a));
        break;
    case FE_INVERSE:
        *r = fe_inverse(a);
        break;
    case FE_TRACE:
        *r = from_mask(fe_trace(a));
        break;
    case FE_SQRT:
        *r = fe_sqrt(a);
        break;
    case FE_HALF_TRACE:
        *r = fe_half_trace(a);
        break;
    default:
        on_pairs(operation, v, at);
    }
}

static bool on_field(binary_field_operation operation, ecjet_element *slots, const size_t *at)
{
    fe values[BINARY_SLOTS];
    bool spare_limbs_are_zero = true;

    for (size_t i = 0; i < BINARY_SLOTS; i++)
        values[i] = fe_load(slots[i].limb);
    on_elements(operation, values, at);
    for (size_t i = 0; i < BINARY_SLOTS; i++)
        spare_limbs_are_zero &= copy_out(&slots[i], &values[i]);
    return spare_limbs_are_zero;
}

static lambda copy_in(const ecjet_point *p)
{
    return (lambda){fe_load(p->x.limb), fe_load(p->y.limb), fe_load(p->z.limb)};
}

static void on_points(binary_point_operation operation, ecjet_point *p, const ecjet_point *q)
{
    lambda first = copy_in(p);
    const lambda second = copy_in(q);

    switch (operation) {
    case LAMBDA_LOAD:
        first = lambda_load(p);
        break;
    case LAMBDA_STORE:
        lambda_store(p, &first);
        return;
    case LAMBDA_BLIND:
        lambda_blind(&first, &q->x);
        break;
    case LAMBDA_DOUBLE:
    case LAMBDA_DOUBLE_THRICE:
        lambda_double(&first, operation == LAMBDA_DOUBLE ? 1 : 3);
        break;
    case LAMBDA_ADD:
        lambda_add(&first, &second);
        break;
    case LAMBDA_ADD_MIXED:
    case LAMBDA_SUBTRACT_MIXED:
        lambda_add_mixed(&first, &(affine){second.x, second.l},
                         ecjet_mask_from_bit(operation == LAMBDA_SUBTRACT_MIXED));
        break;
    case LAMBDA_ADD_OR_DOUBLE:
        lambda_add_or_double(&first, &second);
        break;
    case LAMBDA_ADD_COMPLETE:
        lambda_add_complete(&first, &second);
        break;
    }
    copy_out(&p->x, &first.x);
    copy_out(&p->y, &first.l);
    copy_out(&p->z, &first.z);
}

#include "kernels/binary_kernels_end.inc"

extern const ecjet_backend KERNEL(backend);

const binary_set KERNEL(binary_set) = {&KERNEL(backend), on_field, on_points};
