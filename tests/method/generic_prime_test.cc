/* Prime curves that are not tuned, built in or by hand, on each set of kernels, against stock. */
#include "method/generic_curves.h"
#include "support/ring_fixture.h"

#include <unistd.h>

namespace
{

/* j G + the terms. The result overwrites the last point. */
std::string sum_on(const Group &g, const Int &j, const std::vector<Term> &terms)
{
    std::vector<Owned<EC_POINT>> owned;
    std::vector<const EC_POINT *> points;
    std::vector<const BIGNUM *> scalars;

    for (const Term &term : terms) {
        owned.push_back(points.size() % 2 ? g.make(term.point) : g.make_projective(term.point));
        points.push_back(owned.back().get());
        scalars.push_back(term.scalar.get());
    }
    if (!g.library.EC_POINTs_mul(g.get(), owned.back().get(), j.get(), terms.size(), points.data(),
                                 scalars.data(), nullptr))
        return "failed";
    return text(g.read(owned.back().get()));
}

class FrontendGenericPrime : public RingTest
{
protected:
    void compare_products(const Parameters &p)
    {
        const Int k = inputs.uniform(p.order), j = inputs.below(p.order);
        const auto products = [&](const Group &g) {
            const Point q = g.mul_base(k), minus_q = g.negate(q);
            std::string result = text(q) + text(g.mul(j, q)) + sum_on(g, j, {{k, q}});

            result += sum_on(g, 0, {{j, q}, {j, minus_q}}) + sum_on(g, k, {{1, q}, {j, q}, {j, q}});
            return result + text(Key(g, k, std::nullopt).derive(g.make(q).get()));
        };

        EXPECT_EQ(products(strict_group(p)), products(Group(stock(), p)));
    }

    /* With a random generator that both libraries draw alike. */
    static void expect_stocks_answers(const Parameters &p, const std::vector<Term> &terms)
    {
        expect_like_stock([&](const Library &library) {
            const FakeRandom random(library);
            const Group g(library, p);
            std::string result;

            for (const auto &[k, point] : terms) {
                const auto r = g.make(), q = g.make(point);

                for (const BIGNUM *base : {k.get(), static_cast<const BIGNUM *>(nullptr)})
                    if (library.EC_POINT_mul(g.get(), r.get(), base, q.get(), k.get(), nullptr))
                        result += text(g.encode(r.get(), POINT_CONVERSION_UNCOMPRESSED)) + "\n";
            }
            return result;
        });
    }
};

RUN_OVER_RING_KERNELS(FrontendGenericPrime);

TEST_P(FrontendGenericPrime, BuiltInCurves)
{
    for_untuned_curves(false, [&](int, const Parameters &p) {
        compare_products(p);
        exchange_signatures(strict_group(p), Group(stock(), p), inputs);
    });
}

/* The lengths lie on both sides of each change of width, and of what a scalar can hold. */
TEST_P(FrontendGenericPrime, SumsWithScalarsOfEveryLengthAndSign)
{
    for (const char *name : {"secp112r2", "brainpoolP320r1"}) {
        const Group theirs(stock(), name), ours = strict_group(theirs.parameters());
        const Point q = theirs.mul_base(inputs.uniform(theirs.parameters().order));
        const Point points[] = {q, q, theirs.negate(q), theirs.add(q, q), Point()};

        for (const size_t bits : {1, 2, 31, 32, 47, 48, 119, 120, 64 * ECJET_MAX_LIMBS}) {
            const Int ones = power_of_two(bits) - 1;
            const Int scalars[] = {ones, -ones, inputs.uniform(ones), 0, 1};
            std::vector<Term> terms = {{ones, q}, {ones, q}, {-ones, q}};

            for (size_t i = 0; i < 6; i++)
                terms.push_back({scalars[inputs.index(std::size(scalars))],
                                 points[inputs.index(std::size(points))]});
            EXPECT_EQ(sum_on(ours, -ones, terms), sum_on(theirs, -ones, terms)) << name << bits;
        }
    }
}

TEST_P(FrontendGenericPrime, AnyEquationOverAnyField)
{
    std::vector<size_t> sizes = {65, 128, 129};

    if (!under_slow_tool())
        sizes.insert(sizes.end(), {256, 320, 383, 448, 512, 576, 640, OPENSSL_ECC_MAX_FIELD_BITS});
    for (size_t i = 0; i < rounds(12); i++)
        sizes.push_back(65 + inputs.index(at_full_depth() && !under_slow_tool() ? 597 : 200));
    for (const size_t bits : sizes) {
        const Parameters p = some_curve(some_prime(bits));

        SCOPED_TRACE(text(p.field));
        compare_products(p);
    }
}

TEST_P(FrontendGenericPrime, ATunedCurveWithAnotherGenerator)
{
    Parameters p = Group(stock(), "secp256k1").parameters();

    p.generator = Group(stock(), p).mul_base(5);
    compare_products(p);
    exchange_signatures(strict_group(p), Group(stock(), p), inputs);
}

/* This curve has cofactor 4, and so points of order 2 and 4. */
TEST_P(FrontendGenericPrime, IsRightOnTheWholeCurve)
{
    const Group reference(stock(), "secp112r2");
    const Parameters p = reference.parameters();
    const Group strict = strict_group(p);
    const auto span = static_cast<int64_t>(std::min<size_t>(256, rounds(70)));
    std::vector<Point> points = {p.generator};

    for (int x = 0; points.size() < 8; x++)
        if (const auto lifted = reference.lift(x))
            for (const Int &k : {Int(1), p.order, 2 * p.order})
                if (const Point q = reference.mul_by_adding(k, *lifted); q.finite)
                    points.push_back(q);
    for (const Point &q : points) {
        for (const Int &start : {Int(0), p.order - span / 2, 4 * p.order - span}) {
            Point expected = reference.mul_by_adding(start, q);

            for (int64_t i = 0; i < span; i++, expected = reference.add(expected, q)) {
                ASSERT_EQ(strict.mul(start + i, q), expected) << start + i << q;
                ASSERT_EQ(sum_on(strict, 0, {{start + i, q}}), text(expected)) << start + i << q;
            }
        }
        const Key key(strict, std::nullopt, q);
        EXPECT_EQ(EC_KEY_check_key(key.get()), !reference.mul_by_adding(p.order, q).finite) << q;
        ERR_clear_error();
    }
}

TEST_P(FrontendGenericPrime, OddScalarsAndPointsGetStocksAnswer)
{
    const Parameters p = Group(stock(), "secp160r1").parameters();
    const Point &g = p.generator;

    expect_stocks_answers(
        p, {{-5, g}, {p.order << 1, g}, {p.order << 700, g}, {7, Point()}, {7, {g.x, g.y ^ 1}}});
}

TEST_P(FrontendGenericPrime, UnsoundParametersGetStocksAnswer)
{
    const Int prime = some_prime(130);
    Parameters unknown_cofactor = some_curve(prime);

    unknown_cofactor.order = 65537;
    unknown_cofactor.cofactor = 0;
    in_child_process([&] {
        alarm(120);
        for (const Parameters &p : {
                 some_curve(251),
                 some_curve(some_prime(64)),
                 some_curve(prime * some_prime(70)),
                 some_curve(power_of_two(67) - 1),
                 some_curve(power_of_two(704) - 245),
                 Parameters{false, prime, 0, 0, {4, 8}, prime, 1},
                 unknown_cofactor,
             }) {
            const Group g(patched(), p);

            SCOPED_TRACE(text(p.field));
            expect_stocks_answers(p, {{3, p.generator}, {p.order >> 1, p.generator}});
            EXPECT_TRUE(test_leaves_mul_to_stock(g.get()));
        }
    });
    EXPECT_FALSE(test_leaves_mul_to_stock(Group(patched(), some_curve(prime)).get()));
}

TEST_P(FrontendGenericPrime, SettingAnotherFieldRenewsTheVerdict)
{
    const Group g(patched(), "secp160r1");
    const Parameters p = some_curve(some_prime(80) * some_prime(80));

    ASSERT_FALSE(test_leaves_mul_to_stock(g.get()));
    ASSERT_TRUE(EC_GROUP_set_curve(g.get(), p.field.get(), p.a.get(), p.b.get(), nullptr));
    ASSERT_TRUE(g.set_generator(p.generator, p.order, p.cofactor));
    EXPECT_TRUE(test_leaves_mul_to_stock(g.get()));
}

TEST_P(FrontendGenericPrime, ReportsAFailingRandomGeneratorAsStockDoes)
{
    expect_like_stock([](const Library &library) {
        const Group g(library, "secp160r1");
        const FakeRandom random(library, [](uint8_t *, size_t) { return false; });

        return std::to_string(
            library.EC_POINT_mul(g.get(), g.make().get(), Int(5).get(), nullptr, nullptr, nullptr));
    });
}

} // namespace
