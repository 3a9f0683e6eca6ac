/*
 * Four verifications on a prime curve at once, one in each lane. This extends batch.inc. As in
 * verify.inc, the scalar code judges any sum that ends with zz = 0.
 */

typedef struct {
    const comb_pick *next, *end;
} pick_list;

/* Takes each lane's next pick, if it has one. Returns false if none has. */
static bool take_addends_vartime(lane_addends *addends, pick_list lists[4])
{
    bool has_any = false;

    for (size_t lane = 0; lane < 4; lane++) {
        const bool has_one = lists[lane].next < lists[lane].end;

        set_addend_vartime(addends, lane, has_one ? lists[lane].next++ : NULL);
        has_any |= has_one;
    }
    return has_any;
}

static void add_picks_and_judge_four_vartime(ecjet_verdict verdicts[4], const ecjet_claim claims[4],
                                             lane_sums *sums, pick_list lists[4])
{
    lane_addends addends;
    xyzz totals[4];

    while (take_addends_vartime(&addends, lists))
        LANES(add_to_sums)(sums, &addends);
    lanes_to_records(totals, sums, 4);
    for (size_t lane = 0; lane < 4; lane++)
        verdicts[lane] = judge_vartime(&claims[lane], &totals[lane].x, &totals[lane].zz);
}

static void check_four_vartime(ecjet_verdict verdicts[4], const ecjet_claim claims[4],
                               const ecjet_point keys[4])
{
    comb_pick picks[4][COMB_ROWS];
    pick_list lists[4];
    ecjet_term terms[4];
    ecjet_point products[4];
    xyzz totals[4];
    lane_sums sums;

    for (size_t lane = 0; lane < 4; lane++)
        terms[lane] = (ecjet_term){keys[lane], claims[lane].u2};
    four_products(products, terms, NULL);
    for (size_t lane = 0; lane < 4; lane++) {
        const jacobian product = jacobian_load(&products[lane]);

        totals[lane] = xyzz_from_jacobian(&product);
        lists[lane] =
            (pick_list){picks[lane], pick_base_entries_vartime(picks[lane], &claims[lane].u1)};
    }
    records_to_lanes(&sums, totals, 4);
    add_picks_and_judge_four_vartime(verdicts, claims, &sums, lists);
    for (size_t lane = 0; lane < 4; lane++)
        if (verdicts[lane] == ECJET_AT_INFINITY)
            verdicts[lane] = check_vartime(&claims[lane], &keys[lane]);
}

static void check_four_with_tables_vartime(ecjet_verdict verdicts[4], const ecjet_claim claims[4],
                                           const void *const tables[4])
{
    comb_pick picks[4][CLAIM_PICKS];
    pick_list lists[4];
    lane_addends firsts;
    lane_sums sums;

    for (size_t lane = 0; lane < 4; lane++)
        lists[lane] = (pick_list){
            picks[lane], pick_claim_entries_vartime(picks[lane], &claims[lane], tables[lane])};
    take_addends_vartime(&firsts, lists);
    LANES(start_sums)(&sums, &firsts);
    add_picks_and_judge_four_vartime(verdicts, claims, &sums, lists);
    /* A lane without any pick started from a point that is no part of its sum. */
    for (size_t lane = 0; lane < 4; lane++)
        if (verdicts[lane] == ECJET_AT_INFINITY || firsts.skip[lane] != 0)
            verdicts[lane] = LENDER.check_with_table_vartime(&claims[lane], tables[lane]);
}
