/* k G in constant time, as a sum of one table entry for each window of k. */

/* An odd digit of an odd k. The top one is positive and takes all that remains. */
ECJET_INLINE ecjet_digit comb_digit(const ecjet_scalar *k, size_t window)
{
    if (window + 1 < COMB_ROWS)
        return ecjet_odd_digit(k, CURVE_ORDER_LIMBS, window, COMB_WIDTH);
    uint64_t half =
        ecjet_limbs_bits(k->limb, CURVE_ORDER_LIMBS, window * COMB_WIDTH + 1, COMB_WIDTH - 1);
    return (ecjet_digit){half + 1, 0};
}

typedef struct {
    stored_point entry;
    ecjet_mask negative;
} comb_pick;

static ECJET_NOINLINE void pick_base_entry(comb_pick *pick, const ecjet_scalar *k, size_t row)
{
    const ecjet_digit digit = comb_digit(k, row);

    scan(&pick->entry, &base_comb[row * COMB_ENTRIES], sizeof pick->entry, COMB_ENTRIES,
         digit.index - 1);
    pick->negative = digit.negative;
}

static lambda first_value(const ecjet_scalar *k, size_t row, const ecjet_element *blind)
{
    comb_pick pick;

    pick_base_entry(&pick, k, row);
    lambda p = lambda_from_stored(&pick.entry);
    lambda_negate_if(&p, pick.negative);
    lambda_blind(&p, blind);
    return p;
}

static ECJET_NOINLINE void add_picks(lambda2 *sums, const comb_pick picks[2])
{
    const affine first = affine_load(&picks[0].entry), second = affine_load(&picks[1].entry);
    const lambda2 p = *sums;
    fe2 x, l;

    fe2_pack(&x, &first.x, &second.x);
    fe2_pack(&l, &first.l, &second.l);
    fe2_mul_two(&x, &x, &p.z, &l, &l, &p.z);
    fe2_add_if(&l, &p.z, picks[0].negative, picks[1].negative);
    lambda2_add_over_common_z(sums, &p, &x, &l);
}

/*
 * The lower and the upper rows are summed side by side, and only the addition that joins them can
 * meet equal or opposite points. In units of a half's first row, its sum before row i is an odd s
 * with |s| < 2^(5i), and the row adds t with 2^(5i) <= |t| < 2^(5i+5). So s + t and s - t are not
 * zero, and are far below n.
 */
static ECJET_NOINLINE void comb(ecjet_point *r, const ecjet_scalar *k, const ecjet_element *blind)
{
    enum { LOWER_ROWS = COMB_ROWS / 2 };
    const ecjet_mask negated = ecjet_mask_from_bit(~k->limb[0]);
    ecjet_scalar odd;
    comb_pick picks[2][2];
    lambda2 sums;

    ecjet_scalar_reflect_if(&odd, k, negated, &curve->order);
    lambda lower = first_value(&odd, 0, blind), upper = first_value(&odd, LOWER_ROWS, blind);
    lambda2_pack(&sums, &lower, &upper);
    /* Entries are picked a row ahead, so that their scans overlap an addition. */
    for (size_t row = 1; row <= LOWER_ROWS; row++) {
        if (row < LOWER_ROWS)
            pick_base_entry(&picks[row % 2][0], &odd, row);
        if (LOWER_ROWS + row < COMB_ROWS)
            pick_base_entry(&picks[row % 2][1], &odd, LOWER_ROWS + row);
        if (row > 1)
            add_picks(&sums, picks[(row - 1) % 2]);
    }
    lambda2_unpack(&lower, &upper, &sums);
    if (COMB_ROWS % 2 != 0) {
        const affine top = affine_load(&picks[LOWER_ROWS % 2][1].entry);
        lambda_add_mixed(&upper, &top, 0);
    }
    lambda_add_or_double(&lower, &upper);
    lambda_negate_if(&lower, negated);
    lambda_store(r, &lower);
}

static void mul_base(ecjet_point *r, const ecjet_scalar *k, const ecjet_element *blind)
{
    comb(r, k, blind);
    ecjet_wipe_stack(KERNEL_STACK);
}
