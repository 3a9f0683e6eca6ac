/*
 * The check of ../halving.inc, once in each lane. All lanes must add at the same steps, so the
 * short multipliers take signed windows in place of non-adjacent forms.
 */

enum { WINDOW_WIDTH = 4, WINDOW_ENTRIES = 1 << (WINDOW_WIDTH - 1) };

static void load_sums(lane_sums *sums, const extended p[LANE_COUNT])
{
    lanes_load(&sums->coordinate[0], (const fe[]){p[0].x, p[1].x, p[2].x, p[3].x});
    lanes_load(&sums->coordinate[1], (const fe[]){p[0].y, p[1].y, p[2].y, p[3].y});
    lanes_load(&sums->coordinate[2], (const fe[]){p[0].t, p[1].t, p[2].t, p[3].t});
    lanes_load(&sums->coordinate[3], (const fe[]){p[0].z, p[1].z, p[2].z, p[3].z});
    for (size_t i = 0; i < 4; i++)
        make_product(&sums->coordinate[i]);
}

/* Entry i becomes i times the lane's point, for i from 1. */
static void fill_multiples(lane_multiple table[WINDOW_ENTRIES + 1], const extended p[LANE_COUNT],
                           const lanes *twice_d)
{
    const lane_multiples once = {{&table[1], &table[1], &table[1], &table[1]}, {0}};
    lane_sums sums;

    load_sums(&sums, p);
    for (size_t i = 1; i <= WINDOW_ENTRIES; i++) {
        if (i > 1)
            LANES(add_multiples)(&sums, &once);
        LANES(make_multiple)(&table[i], &sums, twice_d);
    }
}

static void double_sums(lane_sums *sums, size_t count)
{
    lanes factors_of_t[2];

    LANES(double_sums)(sums, factors_of_t, count);
    LANES(mul)(&sums->coordinate[2], &factors_of_t[0], &factors_of_t[1]);
}

/* The top bit of the last window is clear in every multiplier. */
static size_t count_windows_vartime(const halved_claim claims[LANE_COUNT])
{
    uint64_t any[CURVE_LIMBS] = {0};

    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        for (size_t i = 0; i < CURVE_LIMBS; i++)
            any[i] |= claims[lane].k[0].limb[i] | claims[lane].k[1].limb[i];
    return bits_vartime(any) / WINDOW_WIDTH + 1;
}

/* Sets each lane's sum to minus its claim's two products. */
static ECJET_NOINLINE void sum_products_in_each_lane_vartime(lane_sums *sums,
                                                             const halved_claim claims[LANE_COUNT])
{
    const size_t windows = count_windows_vartime(claims);
    lane_multiple tables[2][WINDOW_ENTRIES + 1];
    lane_multiples picked[2];
    extended points[LANE_COUNT] = {neutral, neutral, neutral, neutral};
    lanes twice_d;
    fe doubled;

    fe_add(&doubled, &coefficient_d, &coefficient_d);
    lanes_load(&twice_d, (const fe[]){doubled, doubled, doubled, doubled});
    load_sums(sums, points);
    for (size_t j = 0; j < 2; j++) {
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            points[lane] = extended_from_affine(&claims[lane].p[j]);
        LANES(make_multiple)(&tables[j][0], sums, &twice_d);
        fill_multiples(tables[j], points, &twice_d);
    }
    for (size_t window = windows; window-- > 0;) {
        for (size_t j = 0; j < 2; j++) {
            for (size_t lane = 0; lane < LANE_COUNT; lane++) {
                const ecjet_digit digit =
                    ecjet_booth_digit(&claims[lane].k[j], CURVE_LIMBS, window, WINDOW_WIDTH);

                picked[j].entry[lane] = &tables[j][digit.index];
                picked[j].negate[lane] = ~digit.negative;
            }
        }
        if (window + 1 < windows)
            double_sums(sums, WINDOW_WIDTH);
        for (size_t j = 0; j < 2; j++)
            LANES(add_multiples)(sums, &picked[j]);
    }
}

static void check_four_vartime(bool verdicts[4], const ecjet_edwards_claim claims[4],
                               const ecjet_edwards_point q[4], const ecjet_edwards_point r[4])
{
    halved_claim halved[LANE_COUNT];
    ecjet_edwards_claim on_generator[LANE_COUNT];
    ecjet_edwards_point totals[LANE_COUNT];
    lane_sums sums;

    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        halve_vartime(&halved[lane], &claims[lane], &q[lane], &r[lane]);
        on_generator[lane] = (ecjet_edwards_claim){.s = halved[lane].s};
    }
    sum_products_in_each_lane_vartime(&sums, halved);
    add_picks_in_each_lane_vartime(&sums, on_generator, NULL);
    store_sums(totals, &sums);
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        verdicts[lane] = is_neutral(&totals[lane]);
}
