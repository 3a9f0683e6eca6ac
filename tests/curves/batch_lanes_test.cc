/* The operations that batches run one to a lane, against the same back end's single ones. */
#include "support/binary_fixture.h"
#include "support/key_table.h"

#include <deque>

namespace
{

constexpr size_t LANES = ECJET_MOST_LANES;

template <class Predicate> std::vector<Setting> backends_with_lanes(Predicate suits)
{
    std::vector<Setting> settings;

    for (const auto &list : {every_generated_backend(), every_toy_backend()})
        for (Setting setting : list)
            if (setting.backend->batch_lanes != nullptr && suits(*setting.backend->curve)) {
                setting.features |= setting.backend->batch_lanes->features;
                settings.push_back(setting);
            }
    return settings;
}

/* A binary curve's lanes give only x, which still needs its division. */
Point result_of(const ecjet_point &point, const ecjet_backend &backend)
{
    ecjet_element x;

    if (backend.undivided == nullptr)
        return value_of(point, *backend.curve);
    backend.undivided->affine_xs(&x, &point, 1);
    return {value_of(x, *backend.curve), 0};
}

Point expected_of(const ecjet_point &point, const ecjet_backend &backend)
{
    const Point whole = value_of(point, *backend.curve);

    return backend.undivided == nullptr ? whole : Point(whole.finite ? whole.x : 0, 0);
}

/* Each width takes all LANES items, in as many calls as it needs. */
template <class Steps> void in_each_width(const ecjet_backend &backend, Steps steps)
{
    for (const ecjet_batch_lanes *lanes = backend.batch_lanes; lanes; lanes = lanes->narrower)
        for (size_t first = 0; first < LANES; first += lanes->width) {
            SCOPED_TRACE("width " + std::to_string(lanes->width));
            steps(*lanes, first);
        }
}

struct Operands {
    ecjet_scalar scalars[LANES];
    ecjet_term terms[LANES];
    ecjet_claim claims[LANES];
    ecjet_point keys[LANES];
};

void compare_with_single_calls(const ecjet_backend &backend, const Operands &in,
                               const ecjet_element *blind)
{
    Point base_products[LANES], products[LANES];
    ecjet_verdict verdicts[LANES];

    for (size_t i = 0; i < LANES; i++) {
        ecjet_point single;

        backend.multiply_base(&single, &in.scalars[i], nullptr);
        base_products[i] = expected_of(single, backend);
        backend.multiply(&single, &in.terms[i], nullptr);
        products[i] = expected_of(single, backend);
        verdicts[i] = backend.check_vartime(&in.claims[i], &in.keys[i]);
    }
    in_each_width(backend, [&](const ecjet_batch_lanes &lanes, size_t first) {
        ecjet_point of_base[LANES], of_terms[LANES];
        ecjet_verdict found[LANES];

        lanes.multiply_base(of_base, &in.scalars[first], blind);
        lanes.multiply(of_terms, &in.terms[first], blind);
        lanes.check_vartime(found, &in.claims[first], &in.keys[first]);
        for (size_t i = 0; i < lanes.width; i++) {
            const Int k = value_of(in.scalars[first + i], backend.curve->order);

            ASSERT_EQ(result_of(of_base[i], backend), base_products[first + i]) << k;
            ASSERT_EQ(result_of(of_terms[i], backend), products[first + i]) << k;
            ASSERT_EQ(found[i], verdicts[first + i]) << k;
        }
    });
}

class BatchLanes : public CurveTest
{
protected:
    /* Takes `count` scalars or a few more. Each lane has its own multiple of G as the point. */
    void check(size_t count, const std::function<Int(size_t)> &scalar_at)
    {
        for (size_t done = 0; done < count && !HasFailure(); done += LANES) {
            const ecjet_element factor = some_blind();
            Operands in;

            for (size_t i = 0; i < LANES; i++)
                fill_lane(in, i, scalar_at(done + i) % n);
            compare_with_single_calls(backend, in, inputs.index(2) ? &factor : nullptr);
        }
    }

    /* Sums of two small multiples, of 1 and of an endomorphism's eigenvalue. */
    void check_near_multiples_of(const Int &eigenvalue)
    {
        const auto part = [&] { return static_cast<int64_t>(inputs.index(141)) - 70; };

        check(4 * multiplications(200), [&](size_t) { return part() + part() * eigenvalue; });
    }

private:
    void fill_lane(Operands &in, size_t i, const Int &k)
    {
        const Int logarithm = inputs.nonzero_below(n), u2 = inputs.nonzero_below(n);
        const Int choices[] = {u2, divide(k, logarithm, n), divide(-k, logarithm, n)};
        const ecjet_scalar secret = scalar(logarithm);
        ecjet_point sum;

        backend.multiply_base(&in.keys[i], &secret, nullptr);
        in.scalars[i] = scalar(k);
        in.terms[i] = {in.keys[i], in.scalars[i]};
        in.claims[i] = {in.scalars[i], scalar(choices[inputs.index(3)]), 1, {}};
        const ecjet_scalar total = scalar(
            (k + value_of(in.claims[i].u2, curve.order) * logarithm + (inputs.index(4) == 0)) % n);
        backend.multiply_base(&sum, &total, nullptr);
        backend.to_affine(in.claims[i].candidates, nullptr, &sum);
    }
};

RUN_OVER(BatchLanes, backends_with_lanes([](const ecjet_curve &) { return true; }));

/* On a toy curve, that is every scalar. */
TEST_P(BatchLanes, ScalarsNearZeroAndTheOrder)
{
    const size_t count =
        is_toy(&curve) ? curve.order.value[0] + 1 : 2 * std::min<size_t>(256, multiplications(700));

    check(count, [&](size_t i) {
        const Int distance = static_cast<int64_t>(i / 2);

        return i % 2 == 0 ? distance : n - 1 - distance;
    });
}

TEST_P(BatchLanes, AnyScalars)
{
    Int last = 1;

    check(4 * multiplications(100), [&](size_t) {
        const Int choices[] = {inputs.uniform(n), inputs.below(n), last,
                               power_of_two(inputs.index(n.bits()))};

        return last = choices[inputs.index(std::size(choices))];
    });
}

/* The second key is the generator, so that entries of the two tables meet. */
TEST_P(BatchLanes, JudgeWithEachLanesOwnTable)
{
    const Int logarithms[] = {inputs.nonzero_below(n), 1};
    const ecjet_scalar secret = scalar(logarithms[0]);
    ecjet_point key;

    backend.multiply_base(&key, &secret, nullptr);
    const KeyTable tables[] = {{backend, key}, {backend, curve.generator}};
    for (size_t turn = 0; turn < multiplications(30) && !HasFailure(); turn++) {
        ecjet_claim claims[LANES];
        const void *table_of[LANES];
        ecjet_verdict verdicts[LANES], expected[LANES];

        for (size_t i = 0; i < LANES; i++) {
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
        in_each_width(backend, [&](const ecjet_batch_lanes &lanes, size_t first) {
            lanes.check_with_table_vartime(verdicts, &claims[first], &table_of[first]);
            for (size_t i = 0; i < lanes.width; i++)
                ASSERT_EQ(verdicts[i], expected[first + i]) << "turn " << turn << ", lane " << i;
        });
    }
}

using BatchLanesWithEndomorphism = BatchLanes;
RUN_OVER(BatchLanesWithEndomorphism, backends_with_lanes([](const ecjet_curve &curve) {
             return !curve.is_binary && ecjet_limbs_is_zero(curve.a.limb, curve.field.limbs);
         }));

/* These split into short parts, whose last additions can meet. */
TEST_P(BatchLanesWithEndomorphism, ScalarsNearItsMultiples)
{
    check_near_multiples_of(divide(square_root(n - 3, n).value() - 1, 2, n));
}

using BatchLanesWithFrobenius = BatchLanes;
RUN_OVER(BatchLanesWithFrobenius, backends_with_lanes([](const ecjet_curve &curve) {
             return curve.is_binary && value_of(curve.b, curve) == 1;
         }));

/* These have short expansions. The eigenvalue is one of the roots of t^2 - mu t + 2. */
TEST_P(BatchLanesWithFrobenius, ScalarsNearItsMultiples)
{
    const Int root = square_root(n - 7, n).value(), mu = parameters.a == 1 ? 1 : -1;

    check_near_multiples_of(divide(mu + root, 2, n));
    check_near_multiples_of(divide(mu - root, 2, n));
}

using BatchLanesWithCofactor = BinaryTest;
RUN_OVER(BatchLanesWithCofactor,
         backends_with_lanes([](const ecjet_curve &curve) { return curve.is_binary; }));

/* A key of small order sends its neighbours to the single code, so most turns have none. */
TEST_P(BatchLanesWithCofactor, KeysOfAnyOrder)
{
    const std::vector<Int> logarithms = logarithms_of_every_kind();
    std::deque<KeyTable> tables;

    for (const Int &logarithm : logarithms)
        tables.emplace_back(backend, to_point(point_at(logarithm), curve));
    for (size_t turn = 0; turn < 2 + multiplications(100) && !HasFailure(); turn++) {
        const void *table_of[LANES];
        Operands in;

        for (size_t i = 0; i < LANES; i++) {
            const size_t which = inputs.index(turn % 4 == 0 ? logarithms.size() : h);
            const Int choices[] = {inputs.uniform(n), static_cast<int64_t>(inputs.index(40)),
                                   n - 1 - static_cast<int64_t>(inputs.index(40))};
            ecjet_point sum, product;

            in.keys[i] = to_point(point_at(logarithms[which]), curve);
            table_of[i] = tables[which].get();
            in.scalars[i] = scalar(choices[inputs.index(3)]);
            in.terms[i] = {in.keys[i], in.scalars[i]};
            in.claims[i] = {scalar(inputs.uniform(n)), in.scalars[i], 1, {}};
            backend.multiply_base(&sum, &in.claims[i].u1, nullptr);
            backend.multiply(&product, &in.terms[i], nullptr);
            backend.add(&sum, &sum, &product);
            backend.to_affine(in.claims[i].candidates, nullptr, &sum);
        }
        compare_with_single_calls(backend, in, nullptr);
        in_each_width(backend, [&](const ecjet_batch_lanes &lanes, size_t first) {
            ecjet_verdict verdicts[LANES];

            lanes.check_with_table_vartime(verdicts, &in.claims[first], &table_of[first]);
            for (size_t i = 0; i < lanes.width; i++)
                ASSERT_EQ(verdicts[i], ECJET_MATCH) << "turn " << turn << ", lane " << i;
        });
    }
}

} // namespace
