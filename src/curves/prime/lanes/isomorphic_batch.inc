/* The four-lane operations of a curve that has a model. This extends curves/prime/isomorphic.inc.
 */

static void four_from_model(ecjet_point r[4])
{
    for (size_t lane = 0; lane < 4; lane++)
        from_model(&r[lane]);
    ecjet_wipe_stack(KERNEL_STACK);
}

static void multiply_base_four(ecjet_point r[4], const ecjet_scalar k[4],
                               const ecjet_element *blind)
{
    MODEL.four->multiply_base(r, k, blind);
    four_from_model(r);
}

static void multiply_four(ecjet_point r[4], const ecjet_term terms[4], const ecjet_element *blind)
{
    ecjet_term mapped[4];

    for (size_t lane = 0; lane < 4; lane++)
        term_to_model(&mapped[lane], &terms[lane]);
    MODEL.four->multiply(r, mapped, blind);
    ecjet_wipe(mapped, sizeof mapped);
    four_from_model(r);
}

static void check_four_vartime(ecjet_verdict verdicts[4], const ecjet_claim claims[4],
                               const ecjet_point keys[4])
{
    ecjet_claim mapped_claims[4];
    ecjet_point mapped_keys[4];

    for (size_t lane = 0; lane < 4; lane++) {
        claim_to_model(&mapped_claims[lane], &claims[lane]);
        to_model(&mapped_keys[lane], &keys[lane]);
    }
    MODEL.four->check_vartime(verdicts, mapped_claims, mapped_keys);
}

static void check_four_with_tables_vartime(ecjet_verdict verdicts[4], const ecjet_claim claims[4],
                                           const void *const tables[4])
{
    ecjet_claim mapped[4];

    for (size_t lane = 0; lane < 4; lane++)
        claim_to_model(&mapped[lane], &claims[lane]);
    MODEL.four->check_with_table_vartime(verdicts, mapped, tables);
}

static const ecjet_four_lanes four_lanes = {multiply_base_four, multiply_four, check_four_vartime,
                                            check_four_with_tables_vartime};
