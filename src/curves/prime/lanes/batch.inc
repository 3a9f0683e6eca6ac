/* Four operations of a prime curve at once, one in each lane. This extends backend.inc. */
#include "curves/prime/split.inc"
#include "kernels/batch_kernels.inc"

enum { LANE_WINDOWS = (CURVE_ORDER_BITS - 1 + WINDOW_WIDTH - 1) / WINDOW_WIDTH };
_Static_assert((int)WINDOW_ENTRIES == LANE_TABLE_ENTRIES, "the kernel picks from another length");

/* Each lane sums all rows for its own scalar. curves/prime/fixed_base.inc covers the exceptions. */
static ECJET_NOINLINE void four_combs(ecjet_point r[4], const ecjet_scalar k[4],
                                      const ecjet_element *blind)
{
    ecjet_scalar folded[4];
    ecjet_mask negated[4];
    ecjet_digit next[4];
    affine entries[4];
    lane_scan scans[4];
    lane_addends addends;
    lane_sums sums;
    xyzz totals[4];

    for (size_t lane = 0; lane < 4; lane++) {
        negated[lane] = fold(&folded[lane], &k[lane]);
        next[lane] = ecjet_booth_digit(&folded[lane], CURVE_ORDER_LIMBS, 0, COMB_WIDTH);
        addends.point[lane] = CONST_LIMBS_OF(&entries[lane]);
        addends.first[lane] = ~(ecjet_mask)0;
        scans[lane] = (lane_scan){LIMBS_OF(&entries[lane]), CONST_LIMBS_OF(base_comb->entry[0]),
                                  next[lane].index};
    }
    run_scans(scans, 4);
    for (size_t row = 0; row < COMB_ROWS; row++) {
        const size_t ahead = row + 1 < COMB_ROWS ? row + 1 : row;

        for (size_t lane = 0; lane < 4; lane++) {
            addends.negate[lane] = next[lane].negative ^ negated[lane];
            addends.skip[lane] = ecjet_mask_if_zero(next[lane].index);
            next[lane] = ecjet_booth_digit(&folded[lane], CURVE_ORDER_LIMBS, ahead, COMB_WIDTH);
            scans[lane].row = CONST_LIMBS_OF(base_comb->entry[ahead]);
            scans[lane].index = next[lane].index;
        }
        add_and_scan_next(&sums, &addends, scans, row == 0, blind);
    }
    lanes_to_records(totals, &sums, 4);
    for (size_t lane = 0; lane < 4; lane++) {
        totals[lane].zz = fe_select(addends.first[lane], &(const fe){{0}}, &totals[lane].zz);
        const jacobian total = jacobian_from_xyzz(&totals[lane]);
        jacobian_store(&r[lane], &total);
    }
}

static void multiply_base_four(ecjet_point r[4], const ecjet_scalar k[4],
                               const ecjet_element *blind)
{
    four_combs(r, k, blind);
    wipe_lanes(4 * sizeof(ecjet_scalar) + 16 * sizeof(lanes));
}

/* As odd_multiples in curves/prime/multiples.inc. */
static ECJET_NOINLINE void odd_multiples_in_lanes(lane_affine table[WINDOW_ENTRIES],
                                                  const jacobian points[4])
{
    lanes z_ratios[WINDOW_ENTRIES];
    lane_coz_pair pair;
    coz_pair pairs[4];

    for (size_t lane = 0; lane < 4; lane++)
        pairs[lane] = pair_with_double(&points[lane]);
    records_to_lanes(&pair, pairs, 5);
    progression_in_lanes(table, z_ratios, WINDOW_ENTRIES, &pair);
}

/*
 * The windows of curves/prime/variable_base.inc, on whole scalars. By the argument there, only the
 * last addition can be exceptional. The scalar kernels' complete addition takes that one.
 */
static ECJET_NOINLINE void four_products(ecjet_point r[4], const ecjet_term terms[4],
                                         const ecjet_element *blind)
{
    lane_affine table[WINDOW_ENTRIES], entry;
    lane_jacobian sums;
    lane_digits digits;
    scalar_part k[4];
    jacobian points[4];
    affine last[4];

    for (size_t lane = 0; lane < 4; lane++) {
        points[lane] = jacobian_load(&terms[lane].point);
        k[lane] = odd_form(&terms[lane].scalar);
        fe_negate_if(&points[lane].y, k[lane].negated);
        jacobian_blind(&points[lane], blind);
    }
    odd_multiples_in_lanes(table, points);
    records_to_lanes(&sums, points, 3);
    for (size_t window = LANE_WINDOWS; window-- > 0;) {
        for (size_t lane = 0; lane < 4; lane++) {
            const ecjet_digit digit =
                ecjet_odd_digit(&k[lane].odd, CURVE_ORDER_LIMBS, window, WINDOW_WIDTH);

            digits.index[lane] = digit.index;
            digits.negate[lane] = digit.negative;
        }
        LANES(pick)(&entry, table, &digits);
        LANES(double_points)(&sums, WINDOW_WIDTH);
        if (window > 0)
            LANES(add_affine)(&sums, &entry);
    }
    lanes_to_records(points, &sums, 3);
    lanes_to_records(last, &entry, 2);
    for (size_t lane = 0; lane < 4; lane++) {
        KERNEL(jacobian_add_complete)(LIMBS_OF(&points[lane]), CONST_LIMBS_OF(&last[lane]), 0);
        jacobian_store(&r[lane], &points[lane]);
    }
}

static void multiply_four(ecjet_point r[4], const ecjet_term terms[4], const ecjet_element *blind)
{
    four_products(r, terms, blind);
    wipe_lanes((3 * WINDOW_ENTRIES + 32) * sizeof(lanes));
}

/* As in curves/prime/lanes/verify.inc, the scalar code judges any sum that ends with zz = 0. */
static void check_four_vartime(ecjet_verdict verdicts[4], const ecjet_claim claims[4],
                               const ecjet_point keys[4])
{
    comb_pick picks[4][COMB_ROWS];
    size_t counts[4];
    ecjet_term terms[4];
    ecjet_point products[4];
    xyzz totals[4];
    lane_addends addends;
    lane_sums sums;

    for (size_t lane = 0; lane < 4; lane++)
        terms[lane] = (ecjet_term){keys[lane], claims[lane].u2};
    four_products(products, terms, NULL);
    for (size_t lane = 0; lane < 4; lane++) {
        const jacobian product = jacobian_load(&products[lane]);

        totals[lane] = xyzz_from_jacobian(&product);
        counts[lane] =
            (size_t)(pick_base_entries_vartime(picks[lane], &claims[lane].u1) - picks[lane]);
    }
    records_to_lanes(&sums, totals, 4);
    for (size_t i = 0; i < COMB_ROWS; i++) {
        for (size_t lane = 0; lane < 4; lane++)
            set_addend_vartime(&addends, lane, i < counts[lane] ? &picks[lane][i] : NULL);
        LANES(add_to_sums)(&sums, &addends);
    }
    lanes_to_records(totals, &sums, 4);
    for (size_t lane = 0; lane < 4; lane++) {
        verdicts[lane] = judge_vartime(&claims[lane], &totals[lane].x, &totals[lane].zz);
        if (verdicts[lane] == ECJET_AT_INFINITY)
            verdicts[lane] = check_vartime(&claims[lane], &keys[lane]);
    }
}

static const ecjet_four_lanes four_lanes = {multiply_base_four, multiply_four, check_four_vartime};
