/* Four multiplications on a prime curve at once, one in each lane. This extends backend.inc. */
#include "curves/prime/split.inc"
#include "kernels/batch_kernels.inc"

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
 * These are the windows of curves/prime/variable_base.inc. Only the last one's additions can be
 * exceptional, and the scalar kernels' complete addition takes those. That file has the argument
 * for a whole scalar.
 *
 * With two parts, an addition is exceptional only if (a + b lambda) P vanishes, where (a, b) is the
 * sum so far, plus or minus the entry. That pair is not zero: b is 32 times an odd number when the
 * first part's entry comes, and a is odd when the second's does. So it needs a^2 - a b + b^2 >= n.
 * Before the last window, |a| and |b| stay below 2^(PART_BITS - 5) + 64, which is too short for
 * that on all but toy curves. Those take whole scalars.
 */
enum {
    LANE_PARTS = PARTS == 2 && PART_BITS >= 11 && 2 * PART_BITS - 5 <= CURVE_ORDER_BITS ? 2 : 1,
    LANE_PART_BITS = LANE_PARTS == 2 ? PART_BITS : CURVE_ORDER_BITS,
    LANE_WINDOWS = (LANE_PART_BITS - 1 + WINDOW_WIDTH - 1) / WINDOW_WIDTH,
};

/* Each lane's table has the odd multiples of its point, with the sign of its first part. */
typedef struct {
    lane_affine table[WINDOW_ENTRIES];
    lanes beta;
    scalar_part parts[4][PARTS];
} lane_terms;

static void prepare_terms(lane_terms *r, lane_jacobian *sums, const ecjet_term terms[4],
                          const ecjet_element *blind)
{
    jacobian points[4];
    affine unit = {fe_one(), fe_one()};

    for (size_t lane = 0; lane < 4; lane++) {
        if (LANE_PARTS == 2)
            split(r->parts[lane], &terms[lane].scalar);
        else
            r->parts[lane][0] = odd_form(&terms[lane].scalar);
        points[lane] = jacobian_load(&terms[lane].point);
        fe_negate_if(&points[lane].y, r->parts[lane][0].negated);
        jacobian_blind(&points[lane], blind);
    }
    odd_multiples_in_lanes(r->table, points);
    records_to_lanes(sums, points, 3);
    if (LANE_PARTS == 2) {
        map_to_part(&unit, 1);
        lanes_load(&r->beta, (const fe[4]){unit.x, unit.x, unit.x, unit.x});
    }
}

/* Above the last of LANE_WINDOWS windows, a part has the digit 1. */
static void pick_for_part(lane_affine *entry, const lane_terms *terms, size_t part, size_t window)
{
    lane_digits digits;

    for (size_t lane = 0; lane < 4; lane++) {
        const scalar_part *parts = terms->parts[lane];
        const ecjet_digit digit =
            window < LANE_WINDOWS
                ? ecjet_odd_digit(&parts[part].odd, CURVE_ORDER_LIMBS, window, WINDOW_WIDTH)
                : (ecjet_digit){1, 0};

        digits.index[lane] = digit.index;
        digits.negate[lane] = digit.negative ^ parts[part].negated ^ parts[0].negated;
    }
    LANES(pick)(entry, terms->table, &digits);
    if (part == 1)
        LANES(mul)(&entry->x, &entry->x, &terms->beta);
}

static ECJET_NOINLINE void four_products(ecjet_point r[4], const ecjet_term terms[4],
                                         const ecjet_element *blind)
{
    lane_terms prepared;
    lane_affine entries[LANE_PARTS];
    lane_jacobian sums;
    jacobian points[4];
    affine last[4];

    prepare_terms(&prepared, &sums, terms, blind);
    for (size_t part = 1; part < LANE_PARTS; part++) {
        pick_for_part(&entries[part], &prepared, part, LANE_WINDOWS);
        LANES(add_affine)(&sums, &entries[part]);
    }
    for (size_t window = LANE_WINDOWS; window-- > 0;) {
        for (size_t part = 0; part < LANE_PARTS; part++)
            pick_for_part(&entries[part], &prepared, part, window);
        LANES(double_points)(&sums, WINDOW_WIDTH);
        for (size_t part = 0; part < LANE_PARTS && window > 0; part++)
            LANES(add_affine)(&sums, &entries[part]);
    }
    lanes_to_records(points, &sums, 3);
    for (size_t part = 0; part < LANE_PARTS; part++) {
        lanes_to_records(last, &entries[part], 2);
        for (size_t lane = 0; lane < 4; lane++)
            KERNEL(jacobian_add_complete)(LIMBS_OF(&points[lane]), CONST_LIMBS_OF(&last[lane]), 0);
    }
    for (size_t lane = 0; lane < 4; lane++)
        jacobian_store(&r[lane], &points[lane]);
}

static void multiply_four(ecjet_point r[4], const ecjet_term terms[4], const ecjet_element *blind)
{
    four_products(r, terms, blind);
    wipe_lanes(sizeof(lane_terms) + (WINDOW_ENTRIES + 36) * sizeof(lanes));
}
