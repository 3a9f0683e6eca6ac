/*
 * The real algorithms, exhaustively, on curves so small that every point is listed by its
 * logarithm. Spaces of pairs are sampled, except on the smallest curve at full depth.
 */
#include "support/fixture.h"
#include "support/key_table.h"
#include "support/summation.h"

namespace
{

class Toy : public CurveTest
{
protected:
    struct Multiple {
        ecjet_point point;
        uint64_t x, y;
    };

    /* 0, G, 2G... by stock, each with some z. */
    static const std::vector<Multiple> &list_multiples(const ecjet_curve &curve)
    {
        static std::map<const ecjet_curve *, std::vector<Multiple>> lists;
        std::vector<Multiple> &list = lists[&curve];
        const Group &group = reference_for(curve);
        const Parameters parameters = group.parameters();
        Inputs inputs;

        for (Point p; list.size() < curve.order.value[0]; p = group.add(p, parameters.generator))
            list.push_back({to_point(p, curve, inputs.nonzero_below(parameters.field)),
                            p.x.limbs(1)[0], p.y.limbs(1)[0]});
        return list;
    }

    bool is_multiple(const ecjet_point &p, uint64_t k) const
    {
        const Multiple &expected = multiples[k % order];
        ecjet_element x, y;

        backend.to_affine(&x, &y, &p);
        return (p.z.limb[0] == 0) == (k % order == 0) && x.limb[0] == expected.x &&
               y.limb[0] == expected.y;
    }

    const ecjet_element *blind()
    {
        factor.limb[0] = inputs.index(2 * prime);
        return factor.limb[0] > 0 && factor.limb[0] < prime ? &factor : nullptr;
    }

    /* Calls check(a, b), for a and b below the order, until it returns false. */
    void for_pairs(const std::function<bool(uint64_t, uint64_t)> &check)
    {
        const bool all = at_full_depth() && order < 2000;

        for (uint64_t i = 0; i < (all ? order * order : rounds(20000)); i++) {
            const uint64_t a = all ? i / order : inputs.index(order);
            const uint64_t related[] = {a, order - a, 2 * a, inputs.index(4), inputs.index(order)};
            const uint64_t b = (all ? i : related[std::min<size_t>(inputs.index(8), 4)]) % order;

            ASSERT_TRUE(check(a, b)) << a << ", " << b;
        }
    }

    const uint64_t order = curve.order.value[0], prime = curve.field.value[0];
    const std::vector<Multiple> &multiples = list_multiples(curve);

private:
    ecjet_element factor = {};
};

RUN_OVER(Toy, every_toy_backend());

/* An odd k ends with the digit d = k mod 64 - 32, added to k - d. */
TEST_P(Toy, HasAScalarWhoseLastWindowDoubles)
{
    size_t found = 0;

    if (curve.a.limb[0] == 0)
        GTEST_SKIP() << "with an endomorphism, every addition is complete";
    for (uint64_t k = 1; k < order; k += 2)
        found += (order + k - 2 * (k % 64 - 32)) % order == 0;
    EXPECT_GT(found, 0U);
}

TEST_P(Toy, EveryScalar)
{
    for (uint64_t k = 0; k < order; k++) {
        const uint64_t logarithm = 1 + inputs.index(order - 1);
        const ecjet_term term = {multiples[logarithm].point, {{k}}};
        ecjet_point r;

        backend.multiply_base(&r, &term.scalar, blind());
        ASSERT_TRUE(is_multiple(r, k)) << k;
        backend.multiply(&r, &term, blind());
        ASSERT_TRUE(is_multiple(r, k * logarithm)) << k << " times point " << logarithm;
    }
}

TEST_P(Toy, PairsOfPointsAndScalars)
{
    for_pairs([&](uint64_t a, uint64_t b) {
        const ecjet_term term = {multiples[a].point, {{b}}};
        ecjet_point sum, product = multiples[0].point;

        backend.add(&sum, &multiples[a].point, &multiples[b].point);
        if (a != 0)
            backend.multiply(&product, &term, blind());
        return is_multiple(sum, a + b) && is_multiple(product, a * b);
    });
}

TEST_P(Toy, PairsOfCoordinates)
{
    std::vector<uint64_t> y_of(prime), encoding(prime);

    for (const Multiple &multiple : multiples)
        y_of[multiple.x] = multiple.y;
    for (uint64_t a = 0; a < prime; a++)
        encoding[a] = a * curve.field.r[0] % prime;
    for_pairs([&](uint64_t a, uint64_t b) {
        const uint64_t x = a % prime, y = b % 2 ? b % prime : y_of[x];
        const ecjet_point p = {{{encoding[x]}}, {{encoding[y]}}, {{encoding[1]}}};

        return (backend.is_on_curve(&p) != 0) == (y != 0 && (y == y_of[x] || y == prime - y_of[x]));
    });
}

TEST_P(Toy, TwoTermSums)
{
    const uint64_t logarithms[] = {1, order - 1, 2, 128, inputs.index(order - 1) + 1};
    std::vector<std::unique_ptr<KeyTable>> tables;
    Summation summation(backend);

    for (const uint64_t d : logarithms)
        tables.push_back(std::make_unique<KeyTable>(backend, multiples[d].point));
    for_pairs([&](uint64_t u1, uint64_t u2) {
        const size_t key = inputs.index(tables.size());
        const ecjet_point &q = multiples[logarithms[key]].point;
        const uint64_t sum = (u1 + u2 * logarithms[key]) % order;
        const ecjet_claim claim = {{{u1}}, {{u2}}, 1, {{{multiples[sum].x}}}};
        const ecjet_term terms[] = {{curve.generator, {{u1}}}, {q, {{u2}}}};
        const ecjet_verdict verdict = sum == 0 ? ECJET_AT_INFINITY : ECJET_MATCH;
        ecjet_point r;

        summation.of(&r, terms, 2, blind());
        return is_multiple(r, sum) && backend.check_vartime(&claim, &q) == verdict &&
               backend.check_with_table_vartime(&claim, tables[key]->get()) == verdict;
    });
}

TEST_P(Toy, SignsWithEveryNonce)
{
    for (uint64_t k = 0; k < order; k++) {
        const uint64_t d = inputs.index(order), r = multiples[k].x % order;
        const uint64_t e = k % 16 == 0 ? (order - r) * d % order : inputs.index(order);
        const uint64_t s_times_k = (e + r * d) % order;
        const ecjet_scalar key = {{d}}, digest = {{e}}, nonce = {{k}};
        ecjet_signature made;
        const bool usable = ecjet_ecdsa_sign(&made, &backend, &key, &digest, &nonce, blind());

        ASSERT_EQ(usable, r != 0 && s_times_k != 0) << k;
        ASSERT_TRUE(!usable || (made.r.limb[0] == r && made.s.limb[0] * k % order == s_times_k))
            << k;
    }
}

/* Each r meets each point, as the digest is solved for. */
TEST_P(Toy, AcceptsExactlyTheRThatMatchesX)
{
    const auto judge = [&](uint64_t k, uint64_t r) {
        const uint64_t d = 1 + inputs.index(order - 1), s = 1 + inputs.index(order - 1);
        const ecjet_scalar digest = {{(s * k + (order - r) * d) % order}};
        const ecjet_signature signature = {{{r}}, {{s}}};
        const ecjet_verdict finite = multiples[k].x % order == r ? ECJET_MATCH : ECJET_MISMATCH;

        return r == 0 || ecjet_ecdsa_verify_vartime(&backend, &multiples[d].point, nullptr, &digest,
                                                    &signature) == (k ? finite : ECJET_AT_INFINITY);
    };

    for (uint64_t k = 0; k < order; k++)
        ASSERT_TRUE(judge(k, multiples[k].x % order) && judge(k, (multiples[k].x + prime) % order))
            << k;
    for_pairs(judge);
}

} // namespace
