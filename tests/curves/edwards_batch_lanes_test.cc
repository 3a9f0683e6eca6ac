/* The Edwards operations that batches run one to a lane, against the same back end's single ones.
 */
#include "support/edwards.h"

namespace
{

std::vector<EdwardsSetting> backends_with_lanes()
{
    std::vector<EdwardsSetting> settings;

    for (const auto &list : {every_edwards_backend(), every_toy_edwards_backend()})
        for (const EdwardsSetting &setting : list)
            if (setting.backend->batch_lanes != nullptr)
                settings.push_back(setting);
    return settings;
}

class EdwardsBatchLanes : public EdwardsTest
{
protected:
    /* Of any length, and often near zero, the order or the limit. */
    Int some_multiplier(const Int &limit)
    {
        const Int near = static_cast<int64_t>(inputs.index(40));
        const Int choices[] = {inputs.uniform(limit),
                               inputs.below(limit),
                               inputs.uniform(limit) >> inputs.index(limit.bits()),
                               near,
                               curve.n + near - 20,
                               limit - 1 - near};

        return choices[inputs.index(std::size(choices))] % limit;
    }

    ecjet_edwards_point given(const EdwardsPoint &point) const
    {
        return {to_folded(point.x), to_folded(point.y), {{1}}};
    }

    /* The widths take turns. */
    const ecjet_edwards_lanes &lanes_in(size_t turn) const
    {
        return *ecjet_edwards_lanes_for(&backend, turn % 2 == 0 ? LANES : 4);
    }

    static constexpr size_t LANES = ECJET_EDWARDS_MOST_LANES;
    const Int multiplier_limit = power_of_two(curve.p.bits());
};

RUN_OVER(EdwardsBatchLanes, backends_with_lanes());

TEST_P(EdwardsBatchLanes, MultiplyTheGeneratorAndClimbFromAnyU)
{
    const Int special[] = {0, 1, curve.p - 1, curve.p, curve.p + 1};

    for (size_t turn = multiplications(100) + 2; turn > 0; turn--) {
        const ecjet_edwards_lanes &lanes = lanes_in(turn);
        ecjet_scalar k[LANES];
        ecjet_folded u[LANES];
        ecjet_edwards_point multiples[LANES], products[LANES], expected;

        for (size_t i = 0; i < lanes.width; i++) {
            k[i] = to_multiplier(some_multiplier(multiplier_limit));
            u[i] = to_folded(inputs.index(4) == 0 ? special[inputs.index(std::size(special))]
                                                  : inputs.below(power_of_two(256)));
        }
        lanes.multiply_base(multiples, k);
        lanes.ladder(products, k, u);
        for (size_t i = 0; i < lanes.width; i++) {
            backend.multiply_base(&expected, &k[i]);
            ASSERT_EQ(affine(multiples[i]), affine(expected));
            backend.ladder(&expected, &k[i], &u[i]);
            ASSERT_EQ(affine(products[i]).x, affine(expected).x) << value_of(u[i]);
        }
    }
}

/* A wrong R differs by a point of small order, which an even multiplier would hide. */
TEST_P(EdwardsBatchLanes, JudgeClaimsOnKeysOfAnyOrder)
{
    const std::vector<EdwardsPoint> torsion = curve.torsion();
    const EdwardsPoint points[] = {some_point(), torsion[1 + inputs.index(7)], curve.generator, {}};
    std::vector<Limbs> tables;

    for (const EdwardsPoint &point : points) {
        const ecjet_edwards_point key = given(point);

        backend.build_key_table_vartime(tables.emplace_back(backend.key_table_size / 8).data(),
                                        &key);
    }
    for (size_t turn = multiplications(100) + 2; turn > 0; turn--) {
        const ecjet_edwards_lanes &lanes = lanes_in(turn);
        ecjet_edwards_claim claims[LANES];
        ecjet_edwards_point q[LANES], r[LANES], combined[LANES], expected;
        const void *table_of[LANES];
        bool verdicts[LANES], is_right[LANES];

        for (size_t i = 0; i < lanes.width; i++) {
            const size_t key = inputs.index(2) * inputs.index(4);

            claims[i] = {to_multiplier(turn <= 2 ? 0 : some_multiplier(curve.n)),
                         to_multiplier(turn <= 2 ? 0 : some_multiplier(curve.n))};
            q[i] = given(points[key]);
            table_of[i] = tables[key].data();
        }
        lanes.combine_with_table_vartime(combined, claims, table_of);
        for (size_t i = 0; i < lanes.width; i++) {
            const size_t error = inputs.index(2) * inputs.index(torsion.size());

            backend.combine_with_table_vartime(&expected, &claims[i], table_of[i]);
            ASSERT_EQ(affine(combined[i]), affine(expected));
            r[i] = given(curve.add(affine(expected), torsion[error]));
            is_right[i] = torsion[error] == EdwardsPoint{};
        }
        lanes.check_vartime(verdicts, claims, q, r);
        for (size_t i = 0; i < lanes.width; i++)
            ASSERT_EQ(verdicts[i], is_right[i]) << "turn " << turn << ", lane " << i;
    }
}

} // namespace
