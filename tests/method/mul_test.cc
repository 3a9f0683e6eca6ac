/* EC_POINT_mul, EC_POINTs_mul and inversion modulo the order. */
#include "support/frontend_fixture.h"

#include <openssl/provider.h>

namespace
{

using FrontendMul = FrontendTest;
RUN_OVER(FrontendMul, every_backend());

/* The result overwrites the last term's point. */
std::string points_mul(const Group &g, const std::optional<Int> &base,
                       const std::vector<Term> &terms)
{
    std::vector<Owned<EC_POINT>> owned;
    std::vector<const EC_POINT *> points;
    std::vector<const BIGNUM *> scalars;

    owned.push_back(g.make());
    for (const Term &term : terms) {
        owned.push_back(points.size() % 3 == 1 ? g.make_projective(term.point)
                                               : g.make(term.point));
        points.push_back(owned.back().get());
        scalars.push_back(term.scalar.get());
    }
    if (!g.library.EC_POINTs_mul(g.get(), owned.back().get(), base ? base->get() : nullptr,
                                 terms.size(), points.data(), scalars.data(), nullptr))
        return "failed";
    return text(g.read(owned.back().get()));
}

TEST_P(FrontendMul, ScalarsAroundZeroAndTheOrder)
{
    const Group strict = strict_group();
    const auto span = static_cast<int64_t>(std::min<size_t>(256, multiplications(512)));
    Point expected = reference.mul_by_adding(-span, generator);

    for (int64_t k = -span; k <= span; k++, expected = reference.add(expected, generator)) {
        for (const Int &multiplier : {Int(k), n + k}) {
            ASSERT_EQ(strict.mul_base(multiplier), expected) << multiplier;
            ASSERT_EQ(strict.mul(multiplier, generator), expected) << multiplier;
        }
    }
}

TEST_P(FrontendMul, NegativeAndOversizedScalars)
{
    const Group strict = strict_group();
    const Int radix = power_of_two(64 * curve.order.limbs);
    const Point p = some_point();

    for (const Int &k : {n - 34, n + 30, -n, n * n, radix - 1, radix, -inputs.uniform(n),
                         inputs.uniform(radix << 700), -inputs.uniform(radix << 64)}) {
        ASSERT_EQ(strict.mul_base(k), reference.mul_base(k % n)) << k;
        ASSERT_EQ(strict.mul(k, p), reference.mul(k % n, p)) << k;
    }
}

TEST_P(FrontendMul, IsRightOnTheWholeCurve)
{
    const Int cardinality = n * parameters.cofactor;

    for (const Point &p : special_points()) {
        const Point times_n = reference.mul_by_adding(n, p);
        const Int any = inputs.uniform(cardinality);
        const auto r = group.make();

        for (const int k : {0, 1, 2, 3, 4, -1}) {
            const Point small = reference.mul_by_adding(k, p);
            ASSERT_EQ(group.mul(k, p), small) << k << " " << p;
            ASSERT_EQ(group.mul(n + k, p), reference.add(times_n, small))
                << "n + " << k << " " << p;
        }
        const Point product = reference.mul_by_adding(any, p);
        ASSERT_EQ(group.mul(any + (cardinality << 70), p), product) << p;
        ASSERT_EQ(points_mul(group, 1, {{any, p}, {n, p}}),
                  text(reference.add(reference.add(product, times_n), generator)));
        /* A subgroup check passes the group's own order. */
        ASSERT_TRUE(EC_POINT_mul(group.get(), r.get(), nullptr, group.make(p).get(),
                                 EC_GROUP_get0_order(group.get()), nullptr));
        ASSERT_EQ(group.read(r.get()), times_n) << p;
    }
}

TEST_P(FrontendMul, SumsOfUpToFortyTerms)
{
    const Group strict = strict_group();
    const Int secret = inputs.uniform(n), k = inputs.uniform(n);
    const Int scalars[] = {0, 1, k, -k, n - 1, n + k, inputs.below(n)};
    std::vector<Term> multiples; /* logarithms and their points */

    for (const Int &logarithm : {Int(0), Int(1), Int(-1), secret, -secret, secret + secret})
        multiples.push_back({logarithm, reference.mul_base(logarithm % n)});
    for (size_t i = 0; i < std::min<size_t>(82, multiplications(82)); i++) {
        const size_t count = (40 + 18 * i) % 41;
        const std::optional<Int> base = i % 2 ? std::optional(k) : std::nullopt;
        std::vector<Term> terms(count);
        Int total = base.value_or(0);

        for (Term &term : terms) {
            const Term &multiple = multiples[inputs.index(multiples.size())];
            term = {scalars[inputs.index(std::size(scalars))], multiple.point};
            total = total + term.scalar * multiple.scalar;
        }
        ASSERT_EQ(points_mul(strict, base, terms), text(reference.mul_base(total % n))) << count;
    }
}

TEST_P(FrontendMul, PartialSumsThatCancelOrCoincide)
{
    const Group strict = strict_group();
    const Int k = inputs.uniform(n);
    const Point minus_g = reference.negate(generator);
    std::vector<Term> halves(8, {k, generator});

    EXPECT_EQ(points_mul(strict, 32, {{31, minus_g}}), text(generator));
    EXPECT_EQ(points_mul(strict, k, {{k, minus_g}}), "infinity");
    EXPECT_EQ(points_mul(strict, k, {{k, generator}}), text(reference.mul_base(k + k)));
    EXPECT_EQ(points_mul(strict, 0, {{k, Point()}}), "infinity");
    std::fill_n(halves.begin(), 4, Term{k, minus_g});
    EXPECT_EQ(points_mul(strict, std::nullopt, halves), "infinity");
    /* The short terms' total against the long ones'. */
    EXPECT_EQ(points_mul(strict, std::nullopt, {{n - 7, generator}, {7, generator}}), "infinity");
    EXPECT_EQ(points_mul(strict, n + 7, {{3, generator}, {4, generator}}),
              text(reference.mul_base(14)));
    EXPECT_EQ(points_mul(strict, 0, {{0, generator}, {0, generator}}), "infinity");
}

/* A hand-built group has no special method, so its short scalars take the variable-time path. */
TEST_P(FrontendMul, SumsWithScalarsOfEveryLength)
{
    const Group hand_built(patched(), parameters), named = strict_group();
    const size_t bits = n.bits(), binary_limit = backend.features != 0 ? bits / 8 : 2 * bits / 3;
    const size_t limit = curve.is_binary ? binary_limit : 3 * bits / 4;
    const size_t lengths[] = {1, 2, 8, 31, 32, 47, 48, 64, 119, 120, limit, limit + 1, bits};
    const Point p = some_point();
    std::vector<Point> points = special_points();

    test_forbid_stock(hand_built.get());
    points.insert(points.end(), {p, p, reference.negate(p), reference.add(p, p), Point()});
    for (size_t i = 0; i < multiplications(26); i++) {
        std::vector<Term> terms(2 + i % 4);

        for (size_t j = 0; j < terms.size(); j++) {
            const size_t length =
                lengths[j < 2 ? (10 + i) % std::size(lengths) : inputs.index(std::size(lengths))];
            const Int top = power_of_two(length - 1);
            const Int k = top + (inputs.index(3) == 0 ? top - 1 : inputs.uniform(top));

            terms[j] = {inputs.index(3) == 0 ? -k : k, points[inputs.index(points.size())]};
        }
        const std::optional<Int> base = i % 2 ? std::optional(terms[0].scalar) : std::nullopt;
        const std::string expected = points_mul(reference, base, terms);

        ASSERT_EQ(points_mul(named, base, terms), expected) << i;
        ASSERT_EQ(points_mul(hand_built, base, terms), expected) << i;
    }
}

/* Equal scalars make every column meet its own point, or the opposite one. */
TEST_P(FrontendMul, ShortSumsOnExceptionalPoints)
{
    for (const Point &p : special_points())
        for (const int k : {1, 3, 0x5b}) {
            const Point minus_p = reference.mul_by_adding(-1, p);

            ASSERT_EQ(points_mul(group, std::nullopt, {{k, p}, {k, p}, {k, p}}),
                      text(reference.mul_by_adding(3 * k, p)));
            ASSERT_EQ(points_mul(group, std::nullopt, {{k, p}, {-k, p}, {-1, p}}), text(minus_p));
        }
}

TEST_P(FrontendMul, PointsOffTheCurveGoToStock)
{
    expect_groups_like_stock([&](const Group &g) {
        const FakeRandom random(g.library, stuck_at(1));
        std::string result = points_mul(g, std::nullopt, {{n - 5, off_curve()}});

        result += points_mul(g, std::nullopt, {{n, off_curve()}});
        return result + points_mul(g, 7, {{3, generator}, {2, generator}, {5, off_curve()}});
    });
}

TEST_P(FrontendMul, RefusesAnotherCurvesPointsAsStockDoes)
{
    expect_like_stock([&](const Library &library) {
        const Group own(library, curve.name), other(library, "prime239v1");
        const auto r = own.make(), foreign = other.make(other.parameters().generator);

        return std::to_string(
            library.EC_POINT_mul(own.get(), r.get(), nullptr, foreign.get(), n.get(), nullptr));
    });
}

TEST_P(FrontendMul, ReportsAFailingRandomGeneratorAsStockDoes)
{
    const Int k = n >> 1;

    expect_groups_like_stock([&](const Group &g) {
        const FakeRandom random(g.library, [](uint8_t *, size_t) { return false; });
        const std::string result = points_mul(g, k, {});

        return result + points_mul(g, std::nullopt, {{k, generator}});
    });
}

/* A context that has only the null provider has no random generator. */
TEST(FrontendBlinding, DrawsFromTheLibraryContextOfTheBnCtx)
{
    const auto barren = own(OSSL_LIB_CTX_new(), OSSL_LIB_CTX_free);
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(barren.get(), "null");

    for (const int nid : {NID_secp256k1, NID_sect163k1, NID_secp160r1}) {
        for (const bool group_is_barren : {true, false}) {
            const Group g(patched(), EC_GROUP_new_by_curve_name_ex(
                                         group_is_barren ? barren.get() : nullptr, nullptr, nid));
            const auto context =
                own(BN_CTX_new_ex(group_is_barren ? nullptr : barren.get()), BN_CTX_free);

            EXPECT_EQ(EC_POINT_mul(g.get(), g.make().get(), Int(5).get(), nullptr, nullptr,
                                   context.get()),
                      group_is_barren)
                << OBJ_nid2sn(nid);
            ERR_clear_error();
        }
    }
    OSSL_PROVIDER_unload(provider);
}

TEST_P(FrontendMul, InvertsModuloTheOrderInPlace)
{
    const Group strict = strict_group();

    for (size_t i = 0; i < multiplications(50); i++) {
        const Int x = i == 0 ? 1 : inputs.nonzero_below(n);
        Int in_place = x, oversized = x + (n << i % 2 * 64);

        ASSERT_TRUE(test_invert_mod_order(strict.get(), in_place.get(), in_place.get()));
        ASSERT_EQ(Int::from(in_place.get()), divide(1, x, n));
        ASSERT_TRUE(test_invert_mod_order(group.get(), oversized.get(), oversized.get()));
        ASSERT_EQ(Int::from(oversized.get()), divide(1, x, n));
    }
}

} // namespace
