/*
 * k G in constant time, as a sum of one table entry for each window of k. Gueron and Krasnov,
 * "Fast prime field elliptic-curve cryptography with 256-bit primes" (JCEN 2015).
 */

/*
 * No addition meets equal or opposite points. With k folded below n/2, the top Booth digit is not
 * negative and the rows cover k. Before row i the sum is s G with |s| < 2^(7i), and the row adds
 * t G with t = 0 (skipped) or |t| >= 2^(7i), so neither s + t nor s - t is zero. Both are also
 * smaller than n. Below the top row they are under 2^(7i+7) <= n/2. In the top row s + t = k, and
 * |s - t| = |2s - k| < 2^(7i) + n/2 <= n, as there |s| <= 2^(7i-1). The sum is infinity only while
 * all digits so far are zero, which the kernel handles.
 */
_Static_assert((COMB_ROWS - 1) * COMB_WIDTH <= CURVE_ORDER_BITS - 2, "the top row could double");

static void xyzz_blind(xyzz *p, const fe *factor)
{
    scale(&p->x, &p->y, factor);
    scale(&p->zz, &p->zzz, factor);
}

static ECJET_NOINLINE void comb(ecjet_point *r, const ecjet_scalar *k, const ecjet_element *blind)
{
    ecjet_scan *scan = ecjet_scan_for(AFFINE_LIMBS);
    ecjet_scalar folded;
    ecjet_mask negated = fold(&folded, k);
    ecjet_digit digits[COMB_ROWS];
    affine entries[COMB_ROWS];

    for (size_t row = 0; row < COMB_ROWS; row++)
        digits[row] = ecjet_booth_digit(&folded, CURVE_ORDER_LIMBS, row, COMB_WIDTH);
    for (size_t row = 0; row < 2; row++)
        scan(LIMBS_OF(&entries[row]), CONST_LIMBS_OF(base_comb->entry[row]), COMB_ENTRIES,
             digits[row].index, AFFINE_LIMBS);

    xyzz sum = {entries[0].x, entries[0].y, fe_one(), {{0}}};
    fe_negate_if(&sum.y, digits[0].negative ^ negated);
    ecjet_limbs_select(sum.zz.limb, fe_is_zero(&sum.y), sum.zzz.limb, sum.zz.limb, CURVE_LIMBS);
    sum.zzz = sum.zz;
    for (size_t row = 1; row <= COMB_ROWS; row++) {
        /* Every row, because any of them may be the one that starts the sum. */
        if (blind != NULL) {
            fe factor = fe_load(blind->limb);
            xyzz_blind(&sum, &factor);
        }
        if (row + 1 < COMB_ROWS)
            scan(LIMBS_OF(&entries[row + 1]), CONST_LIMBS_OF(base_comb->entry[row + 1]),
                 COMB_ENTRIES, digits[row + 1].index, AFFINE_LIMBS);
        if (row < COMB_ROWS)
            KERNEL(xyzz_add_or_skip)
        (LIMBS_OF(&sum), CONST_LIMBS_OF(&entries[row]), digits[row].negative ^ negated);
    }
    jacobian result = jacobian_from_xyzz(&sum);
    jacobian_store(r, &result);
}

static void mul_base(ecjet_point *r, const ecjet_scalar *k, const ecjet_element *blind)
{
    comb(r, k, blind);
    ecjet_wipe_stack(COMB_ROWS * (sizeof(affine) + sizeof(ecjet_digit)) + KERNEL_STACK);
}
