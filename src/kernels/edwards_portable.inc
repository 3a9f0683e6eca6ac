/* The portable rendering of an Edwards curve's field kernels. Field/Folding.pm has the argument. */
#include "kernels/edwards_kernels.inc"

/* r += excess 2^256, for a short excess. */
static void fold_in(uint64_t *r, uint64_t excess)
{
    const uint64_t folded[CURVE_LIMBS] = {excess * CURVE_FOLD};
    const uint64_t carry = ecjet_limbs_add(r, r, folded, CURVE_LIMBS);

    r[0] += ecjet_mask_from_bit(carry) & CURVE_FOLD;
}

void KERNEL(mul)(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t wide[2 * CURVE_LIMBS] = {0};

    for (size_t i = 0; i < CURVE_LIMBS; i++)
        wide[i + CURVE_LIMBS] = ecjet_limbs_add_product(wide + i, a, b[i], CURVE_LIMBS);
    fold_in(wide, ecjet_limbs_add_product(wide, wide + CURVE_LIMBS, CURVE_FOLD, CURVE_LIMBS));
    memcpy(r, wide, CURVE_LIMBS * sizeof *r);
}

void KERNEL(sqr)(uint64_t *r, const uint64_t *a)
{
    KERNEL(mul)(r, a, a);
}

void KERNEL(scale)(uint64_t *r, const uint64_t *a)
{
    uint64_t product[CURVE_LIMBS] = {0};

    fold_in(product, ecjet_limbs_add_product(product, a, CURVE_A24, CURVE_LIMBS));
    memcpy(r, product, sizeof product);
}

void KERNEL(add)(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fold_in(r, ecjet_opaque(ecjet_limbs_add(r, a, b, CURVE_LIMBS)));
}

void KERNEL(sub)(uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    const uint64_t folded[CURVE_LIMBS] = {
        ecjet_mask_from_bit(ecjet_limbs_sub(r, a, b, CURVE_LIMBS)) & CURVE_FOLD};
    const uint64_t borrow = ecjet_limbs_sub(r, r, folded, CURVE_LIMBS);

    r[0] -= ecjet_mask_from_bit(borrow) & CURVE_FOLD;
}
