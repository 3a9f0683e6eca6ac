/*
 * A scalar back end of an Edwards curve. A generated file includes the curve's constants (CURVE_*),
 * and defines KERNEL(name), BACKEND_NAME and BACKEND_FEATURES. Then it includes this.
 */
#include "curves/edwards/point.inc"

#include "curves/edwards/picks.inc"
#include "curves/edwards/shared.inc"

/*
 * After the step for a bit, point 2 is the ladder's lower point if that bit is clear, and its upper
 * one otherwise. Every u works, as Bernstein shows in "Curve25519: new Diffie-Hellman speed
 * records" (PKC 2006); u = 0 gives z = 0 or x = 0, which both mean a zero result.
 */
static ECJET_NOINLINE void climb(ecjet_edwards_point *r, const ecjet_scalar *k, const fe *u)
{
    struct {
        fe x2, z2, x3, z3, u;
    } state = {fe_one, fe_zero, *u, fe_one, *u};
    const ecjet_mask is_odd = ecjet_mask_from_bit(k->limb[0]);

    for (size_t bit = CURVE_FIELD_BITS; bit-- > 0;)
        KERNEL(ladder_step)(LIMBS_OF(&state), ladder_swap(k, bit));
    ecjet_limbs_select(r->x.limb, is_odd, state.x3.limb, state.x2.limb, CURVE_LIMBS);
    ecjet_limbs_select(r->z.limb, is_odd, state.z3.limb, state.z2.limb, CURVE_LIMBS);
    r->y = fe_zero;
}

void KERNEL(ladder)(ecjet_edwards_point *r, const ecjet_scalar *k, const ecjet_folded *u)
{
    climb(r, k, u);
    ecjet_wipe_stack(KERNEL_STACK);
}

static ECJET_NOINLINE void sum_rows(ecjet_edwards_point *r, const ecjet_scalar *k)
{
    ecjet_scan *scan = ecjet_scan_for(ENTRY_LIMBS);
    extended sum = neutral;
    table_entry entry;

    for (size_t row = 0; row < COMB_ROWS; row++) {
        const ecjet_mask negate = scan_row(&entry, scan, row, k);

        KERNEL(add_entry)(LIMBS_OF(&sum), CONST_LIMBS_OF(&entry), negate);
    }
    *r = without_t(&sum);
}

static void multiply_base(ecjet_edwards_point *r, const ecjet_scalar *k)
{
    sum_rows(r, k);
    ecjet_wipe_stack(KERNEL_STACK);
}

static void finish_sum_vartime(ecjet_edwards_point *r, extended *sum,
                               const ecjet_edwards_claim *claim, const void *table)
{
    comb_pick picks[CLAIM_PICKS];
    const size_t count = pick_claim_entries_vartime(picks, claim, table);

    for (size_t i = 0; i < count; i++)
        KERNEL(add_entry)(LIMBS_OF(sum), CONST_LIMBS_OF(picks[i].entry), picks[i].negate);
    *r = without_t(sum);
}

static void double_often(extended *p, size_t times)
{
    if (times > 1)
        KERNEL(double_without_t)(LIMBS_OF(p), times - 1);
    if (times > 0)
        KERNEL(double_point)(LIMBS_OF(p));
}

static void combine_vartime(ecjet_edwards_point *r, const ecjet_edwards_claim *claim,
                            const ecjet_edwards_point *q)
{
    table_entry multiples[(1 << (WNAF_WIDTH - 1)) - 1];
    ecjet_sparse_digit digits[WNAF_DIGITS];
    extended sum = extended_from_affine(q);

    fill_row_vartime(multiples, sizeof multiples / sizeof *multiples, &sum);
    sum = neutral;
    for (size_t i = ecjet_wnaf_vartime(digits, &claim->h, CURVE_LIMBS, WNAF_WIDTH); i-- > 0;) {
        const int value = digits[i].value;

        KERNEL(add_entry)
        (LIMBS_OF(&sum), CONST_LIMBS_OF(&multiples[__builtin_abs(value) - 1]),
         ecjet_mask_if_negative(-value));
        double_often(&sum, (size_t)(digits[i].position - (i > 0 ? digits[i - 1].position : 0)));
    }
    finish_sum_vartime(r, &sum, claim, NULL);
}

static void combine_with_table_vartime(ecjet_edwards_point *r, const ecjet_edwards_claim *claim,
                                       const void *table)
{
    extended sum = neutral;

    finish_sum_vartime(r, &sum, claim, table);
}

const ecjet_edwards_backend KERNEL(backend) = {
    BORROWED_OPERATIONS,
    .ladder = KERNEL(ladder),
    .multiply_base = multiply_base,
    .combine_vartime = combine_vartime,
    .combine_with_table_vartime = combine_with_table_vartime,
};
