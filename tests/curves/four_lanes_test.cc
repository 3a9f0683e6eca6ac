/* The operations that batches run one to a lane, against the same back end's single ones. */
#include "support/fixture.h"
#include "support/key_table.h"

namespace
{

std::vector<Setting> backends_with_four_lanes()
{
    std::vector<Setting> settings;

    for (const auto &list : {every_generated_backend(), every_toy_backend()})
        for (const Setting &setting : list)
            if (setting.backend->four != nullptr)
                settings.push_back(setting);
    return settings;
}

class FourLanes : public CurveTest
{
protected:
    /* Each lane has its own multiple of G as the point. */
    void check(const Int (&k)[4])
    {
        const ecjet_element factor = some_blind(), *blind = inputs.index(2) ? &factor : nullptr;
        ecjet_scalar scalars[4];
        ecjet_term terms[4];
        ecjet_claim claims[4];
        ecjet_point keys[4], base_products[4], products[4], expected;
        ecjet_verdict verdicts[4];

        for (size_t i = 0; i < 4; i++) {
            const Int logarithm = inputs.nonzero_below(n), u2 = inputs.nonzero_below(n);
            const Int choices[] = {u2, divide(k[i], logarithm, n), divide(-k[i], logarithm, n)};
            const ecjet_scalar secret = scalar(logarithm);

            backend.multiply_base(&keys[i], &secret, nullptr);
            scalars[i] = scalar(k[i]);
            terms[i] = {keys[i], scalars[i]};
            claims[i] = {scalars[i], scalar(choices[inputs.index(3)]), 1, {}};
            const ecjet_scalar total = scalar(
                (k[i] + value_of(claims[i].u2, curve.order) * logarithm + (inputs.index(4) == 0)) %
                n);
            backend.multiply_base(&expected, &total, nullptr);
            backend.to_affine(claims[i].candidates, nullptr, &expected);
        }
        backend.four->multiply_base(base_products, scalars, blind);
        backend.four->multiply(products, terms, blind);
        backend.four->check_vartime(verdicts, claims, keys);
        for (size_t i = 0; i < 4; i++) {
            backend.multiply_base(&expected, &scalars[i], nullptr);
            ASSERT_EQ(value_of(base_products[i], curve), value_of(expected, curve)) << k[i];
            backend.multiply(&expected, &terms[i], nullptr);
            ASSERT_EQ(value_of(products[i], curve), value_of(expected, curve)) << k[i];
            ASSERT_EQ(verdicts[i], backend.check_vartime(&claims[i], &keys[i])) << k[i];
        }
    }
};

RUN_OVER(FourLanes, backends_with_four_lanes());

/* On a toy curve, that is every scalar. */
TEST_P(FourLanes, ScalarsNearZeroAndTheOrder)
{
    const auto span =
        static_cast<int64_t>(is_toy(&curve) ? curve.order.value[0] / 2 + 1
                                            : std::min<size_t>(256, multiplications(700)));

    for (int64_t k = 0; k < span && !HasFailure(); k += 2)
        check({k, n - 1 - k, n - 2 - k, k + 1});
}

TEST_P(FourLanes, AnyScalars)
{
    for (size_t i = 0; i < multiplications(100) && !HasFailure(); i++) {
        const Int k = inputs.uniform(n);

        check({k, inputs.below(n), i % 2 ? k : inputs.below(n),
               power_of_two(inputs.index(n.bits())) % n});
    }
}

std::vector<Setting> those_with_an_endomorphism()
{
    std::vector<Setting> settings;

    for (const Setting &setting : backends_with_four_lanes())
        if (ecjet_limbs_is_zero(setting.backend->curve->a.limb,
                                setting.backend->curve->field.limbs))
            settings.push_back(setting);
    return settings;
}

using FourLanesWithEndomorphism = FourLanes;
RUN_OVER(FourLanesWithEndomorphism, those_with_an_endomorphism());

/* These split into short parts, whose last additions can meet. */
TEST_P(FourLanesWithEndomorphism, ScalarsNearItsMultiples)
{
    const Int lambda = divide(square_root(n - 3, n).value() - 1, 2, n);

    for (size_t i = 0; i < multiplications(200) && !HasFailure(); i++) {
        Int k[4];

        for (Int &each : k) {
            const auto part = [&] { return static_cast<int64_t>(inputs.index(141)) - 70; };

            each = (part() + part() * lambda) % n;
        }
        check(k);
    }
}

/* The second key is the generator, so that entries of the two tables meet. */
TEST_P(FourLanes, JudgeWithEachLanesOwnTable)
{
    const Int logarithms[] = {inputs.nonzero_below(n), 1};
    const ecjet_scalar secret = scalar(logarithms[0]);
    ecjet_point key;

    backend.multiply_base(&key, &secret, nullptr);
    const KeyTable tables[] = {{backend, key}, {backend, curve.generator}};
    for (size_t turn = 0; turn < multiplications(60); turn++) {
        ecjet_claim claims[4];
        const void *table_of[4];
        ecjet_verdict verdicts[4], expected[4];

        for (size_t i = 0; i < 4; i++) {
            const size_t which = inputs.index(2), error = inputs.index(4) == 0;
            const Int u1 = inputs.index(4) == 0
                               ? 0
                               : inputs.below(n) >> inputs.index(2) * inputs.index(n.bits());
            const Int choices[] = {inputs.below(n), u1, divide(-u1, logarithms[which], n), 0};
            const Int &u2 = choices[inputs.index(2) * inputs.index(4)];
            const ecjet_scalar total = scalar((u1 + u2 * logarithms[which]) % n);

            claims[i] = {scalar(u1), scalar(u2), 1, {}};
            table_of[i] = tables[which].get();
            backend.multiply_base(&key, &total, nullptr);
            backend.to_affine(claims[i].candidates, nullptr, &key);
            claims[i].candidates[0].limb[0] ^= error;
            expected[i] = ecjet_is_infinity(&curve, &key) ? ECJET_AT_INFINITY
                          : error                         ? ECJET_MISMATCH
                                                          : ECJET_MATCH;
        }
        backend.four->check_with_table_vartime(verdicts, claims, table_of);
        for (size_t i = 0; i < 4; i++)
            ASSERT_EQ(verdicts[i], expected[i]) << "turn " << turn << ", lane " << i;
    }
}

} // namespace
