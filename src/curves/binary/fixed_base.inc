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

/* Returns the entry's sign. */
static ecjet_mask pick_base_entry(stored_point *entry, const ecjet_scalar *k, size_t row)
{
    const ecjet_digit digit = comb_digit(k, row);

    scan(entry, &base_comb[row * COMB_ENTRIES], sizeof *entry, COMB_ENTRIES, digit.index - 1);
    return digit.negative;
}

/*
 * Only the top row can meet an equal or opposite point. With windows of w bits, the sum before row
 * i is s G for an odd s with |s| < 2^(wi), and the row adds t G with 2^(wi) <= |t| < 2^(w(i+1)).
 * Below the top row, s + t and s - t are thus nonzero and smaller than 2^(w(i+1)) <= n.
 */
static ECJET_NOINLINE void comb(ecjet_point *r, const ecjet_scalar *k, const ecjet_element *blind)
{
    const ecjet_mask negated = ecjet_mask_from_bit(~k->limb[0]);
    ecjet_scalar odd;
    stored_point entry;

    ecjet_scalar_reflect_if(&odd, k, negated, &curve->order);
    ecjet_mask negative = pick_base_entry(&entry, &odd, 0);
    lambda sum = lambda_from_stored(&entry);
    lambda_negate_if(&sum, negative);
    lambda_blind(&sum, blind);

    /* Each entry is picked a row ahead, so that its scan overlaps an addition. */
    negative = pick_base_entry(&entry, &odd, 1);
    for (size_t row = 2; row < COMB_ROWS; row++) {
        const affine q = affine_load(&entry);
        const ecjet_mask negate = negative;

        negative = pick_base_entry(&entry, &odd, row);
        lambda_add_mixed(&sum, &q, negate);
    }
    const lambda top = lambda_from_stored(&entry);
    lambda_add_or_double(&sum, &top);
    lambda_negate_if(&sum, negated);
    lambda_store(r, &sum);
}

static void mul_base(ecjet_point *r, const ecjet_scalar *k, const ecjet_element *blind)
{
    comb(r, k, blind);
    ecjet_wipe_stack(KERNEL_STACK);
}
