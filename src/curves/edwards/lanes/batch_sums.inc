/* The sums of sums.inc, with a whole one in each lane, so that none needs merging. */

static void store_sums(ecjet_edwards_point r[LANE_COUNT], const lane_sums *sums)
{
    fe x[LANE_COUNT], y[LANE_COUNT], z[LANE_COUNT];

    lanes_store(x, &sums->coordinate[0]);
    lanes_store(y, &sums->coordinate[1]);
    lanes_store(z, &sums->coordinate[3]);
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        r[lane] = (ecjet_edwards_point){x[lane], y[lane], z[lane]};
}

/* The entries of some neighbouring rows for each lane, and an addition for each of those rows. */
typedef struct {
    lane_addends addends[ROWS_AT_ONCE];
    table_entry entries[LANE_COUNT][ROWS_AT_ONCE];
} scanned_lanes;

static void scan_for_each_lane(scanned_lanes *r, size_t first_row, const ecjet_scalar k[LANE_COUNT])
{
    uint64_t indices[LANE_COUNT][ROWS_AT_ONCE];

    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
            const ecjet_digit digit =
                ecjet_booth_digit(&k[lane], CURVE_LIMBS, first_row + i, CURVE_COMB_WIDTH);

            indices[lane][i] = digit.index;
            r->addends[i].entry[lane] = CONST_LIMBS_OF(&r->entries[lane][i]);
            r->addends[i].negate[lane] = digit.negative;
        }
    }
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const uint64_t *rows = CONST_LIMBS_OF(&base_comb[first_row * COMB_ENTRIES]);
        const uint64_t *if_zero = CONST_LIMBS_OF(&neutral_entry);

        LANES(scan_rows)(LIMBS_OF(r->entries[lane]), rows, indices[lane], if_zero);
    }
}

static ECJET_NOINLINE void sum_rows_in_each_lane(ecjet_edwards_point r[LANE_COUNT],
                                                 const ecjet_scalar k[LANE_COUNT])
{
    scanned_lanes scanned;
    lane_sums sums;

    for (size_t row = 0; row < COMB_ROWS; row++) {
        if (row % ROWS_AT_ONCE == 0)
            scan_for_each_lane(&scanned, row, k);
        add_group(&sums, &scanned.addends[row % ROWS_AT_ONCE], row == 0);
    }
    store_sums(r, &sums);
}

static void multiply_base_four(ecjet_edwards_point r[4], const ecjet_scalar k[4])
{
    sum_rows_in_each_lane(r, k);
    wipe_lanes(sizeof(scanned_lanes) + sizeof(lane_sums) + sizeof(fe[3][LANE_COUNT]));
}

/*
 * Starts each lane's sum as its s G - h Q if there are tables. Otherwise adds s G to the sum that
 * is there. The addends are set one addition ahead, so that none waits for their stores.
 */
static ECJET_NOINLINE void add_picks_in_each_lane_vartime(lane_sums *sums,
                                                          const ecjet_edwards_claim *claims,
                                                          const void *const *tables)
{
    comb_pick picks[LANE_COUNT][CLAIM_PICKS];
    size_t counts[LANE_COUNT], longest = 1;
    lane_addends addends[2];

    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        counts[lane] = pick_claim_entries_vartime(picks[lane], &claims[lane].s, &claims[lane].h,
                                                  tables != NULL ? tables[lane] : NULL);
        longest = counts[lane] > longest ? counts[lane] : longest;
    }
    for (size_t i = 0; i <= longest; i++) {
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            set_addend_vartime(&addends[i % 2], lane, i < counts[lane] ? &picks[lane][i] : NULL);
        if (i > 0)
            add_group(sums, &addends[(i - 1) % 2], i == 1 && tables != NULL);
    }
}

static void combine_four_with_tables_vartime(ecjet_edwards_point r[4],
                                             const ecjet_edwards_claim claims[4],
                                             const void *const tables[4])
{
    lane_sums sums;

    add_picks_in_each_lane_vartime(&sums, claims, tables);
    store_sums(r, &sums);
}
