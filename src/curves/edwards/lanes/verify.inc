/* s G - h Q in variable time. */

static void combine_with_table_vartime(ecjet_edwards_point *r, const ecjet_edwards_claim *claim,
                                       const void *table)
{
    lanes scales, total;

    load_scales(&scales);
    sum_picks_vartime(&total, claim, table, &scales);
    store_spread(r, &total);
}

static void spread(lanes *r, const extended *p)
{
    lanes_load(r, (const fe[]){p->x, p->y, p->t, p->z});
    make_product(r);
}

enum { ODD_MULTIPLES = 1 << (WNAF_WIDTH - 2) };

static void prepare_odd_multiples(lanes addends[ODD_MULTIPLES][2], const ecjet_edwards_point *q,
                                  const lanes *scales)
{
    const extended start = extended_from_affine(q);
    lanes multiple, twice, step[2];

    spread(&multiple, &start);
    twice = multiple;
    LANES(double_spread)(&twice, 1);
    LANES(prepare)(step, &twice, scales);
    for (size_t i = 0; i < ODD_MULTIPLES; i++) {
        if (i > 0)
            LANES(add_spread)(&multiple, &step[0]);
        LANES(prepare)(addends[i], &multiple, scales);
    }
}

/* Sets r to -h q. */
static ECJET_NOINLINE void key_product_vartime(lanes *r, const ecjet_scalar *h,
                                               const ecjet_edwards_point *q, const lanes *scales)
{
    lanes addends[ODD_MULTIPLES][2];
    ecjet_sparse_digit digits[WNAF_DIGITS];

    prepare_odd_multiples(addends, q, scales);
    spread(r, &neutral);
    for (size_t i = ecjet_wnaf_vartime(digits, h, CURVE_LIMBS, WNAF_WIDTH); i-- > 0;) {
        const int value = digits[i].value;
        const int doublings = digits[i].position - (i > 0 ? digits[i - 1].position : 0);

        LANES(add_spread)(r, &addends[__builtin_abs(value) / 2][value > 0]);
        if (doublings > 0)
            LANES(double_spread)(r, (size_t)doublings);
    }
}

static void combine_vartime(ecjet_edwards_point *r, const ecjet_edwards_claim *claim,
                            const ecjet_edwards_point *q)
{
    lanes scales, total, key_part;

    load_scales(&scales);
    key_product_vartime(&key_part, &claim->h, q, &scales);
    sum_picks_vartime(&total, claim, NULL, &scales);
    add_spread_points(&total, &key_part, &scales);
    store_spread(r, &total);
}
