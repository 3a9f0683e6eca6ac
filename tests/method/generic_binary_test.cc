/* Binary curves that are not tuned, built in or by hand, on both sets of kernels, against stock. */
#include "method/generic_curves.h"
#include "support/field_hooks.h"
#include "support/polynomial_fixture.h"

#include <unistd.h>

namespace
{

class FrontendGenericBinary : public PolynomialTest
{
protected:
    void compare_products(const Parameters &p)
    {
        const Int k = inputs.uniform(p.field), j = inputs.below(p.order);
        const Int x = inputs.uniform(p.field_limit());

        expect_like_stock([&](const Library &library) {
            const Group g(library, p);
            const Point q = g.mul_base(k);
            const auto r = g.make(q), root = g.make(g.lift(x).value_or(Point()));
            std::string result = text(q) + text(g.mul(-j, q)) + text(g.mul(2, g.lift(0).value()));

            EXPECT_TRUE(library.EC_POINT_mul(g.get(), r.get(), j.get(), r.get(), k.get(), nullptr));
            result += text(g.encode(r.get(), POINT_CONVERSION_HYBRID));
            result += text(g.encode(root.get(), POINT_CONVERSION_HYBRID));
            return result + text(Key(g, j, std::nullopt).derive(r.get()));
        });
    }

    /* b is solved for. The order is made up, which a multiplication has to bear. */
    Parameters some_curve(const BinaryRing &field)
    {
        const Int limit = power_of_two(field.degree);

        for (;;) {
            const Int a = inputs.below(limit), x = inputs.nonzero_below(limit);
            const Int y = inputs.uniform(limit);
            const Int b = field.mul(y, x ^ y) ^ field.mul(field.sqr(x), x ^ a);

            if (b != 0)
                return {true, field.modulus, a, b, {x, y}, limit + 1, 1};
        }
    }

    /* Its order comes from the trace of the Frobenius map, whatever the field's polynomial. */
    Parameters koblitz_curve(size_t degree, int64_t a)
    {
        Parameters p = {true, some_binary_field(inputs, degree).modulus, a, 1, {}, 0, 4 - 2 * a};
        const Group g(
            stock(), stock().EC_GROUP_new_curve_GF2m(p.field.get(), p.a.get(), p.b.get(), nullptr));
        Int before = 2, trace = 2 * a - 1;

        for (size_t i = 1; i < degree; i++)
            before = std::exchange(trace, (2 * a - 1) * trace - 2 * before);
        p.order = (power_of_two(degree) + 1 - trace) >> (2 - a);
        while (!p.generator.finite)
            p.generator = g.mul_by_adding(
                p.cofactor, g.lift(inputs.uniform(p.field_limit())).value_or(Point()));
        return p;
    }
};

RUN_OVER_POLYNOMIAL_KERNELS(FrontendGenericBinary);

/* The two Oakley groups have no prime order to sign with. */
TEST_P(FrontendGenericBinary, BuiltInCurves)
{
    for_untuned_curves(true, [&](int nid, const Parameters &p) {
        compare_products(p);
        if (nid != NID_ipsec3 && nid != NID_ipsec4)
            exchange_signatures(Group(patched(), p), Group(stock(), p), inputs);
    });
}

TEST_P(FrontendGenericBinary, AnyEquationOverAnyField)
{
    std::vector<size_t> degrees = {7, 64, 65};

    if (!under_slow_tool())
        degrees.insert(degrees.end(), {63, 128, 192, 320, OPENSSL_ECC_MAX_FIELD_BITS});
    for (size_t i = 0; i < rounds(4); i++)
        degrees.push_back(8 + inputs.index(at_full_depth() ? 650 : 200));
    for (const size_t degree : degrees) {
        const Parameters p = some_curve(some_binary_field(inputs, degree));

        SCOPED_TRACE(text(p.field));
        compare_products(p);
    }
}

/* OpenSSL works out a missing cofactor if the order is long enough. */
TEST_P(FrontendGenericBinary, KoblitzCurvesOverOtherPolynomials)
{
    for (const auto &[degree, a] : {std::pair(83, 0), std::pair(101, 1), std::pair(163, 1)}) {
        Parameters p = koblitz_curve(degree, a);

        SCOPED_TRACE(text(p.field));
        compare_products(p);
        p.cofactor = 0;
        exchange_signatures(Group(patched(), p), Group(stock(), p), inputs);
    }
}

/* With a short order the cofactor stays unknown, and OpenSSL takes windows for its ladder. */
TEST_P(FrontendGenericBinary, AnUnknownCofactor)
{
    Parameters p = some_curve(some_binary_field(inputs, 131));

    p.order = 65537;
    p.cofactor = 0;
    ASSERT_EQ(Group(patched(), p).parameters().cofactor, 0);
    compare_products(p);
}

TEST_P(FrontendGenericBinary, MalformedPolynomialsGetStocksAnswer)
{
    const std::vector<std::vector<size_t>> exponent_lists = {{},
                                                             {0},
                                                             {1},
                                                             {1, 0},
                                                             {163},
                                                             {163, 0},
                                                             {163, 7, 3},
                                                             {163, 7, 3, 0},
                                                             {163, 7, 6, 3, 1},
                                                             {163, 9, 7, 6, 3, 0},
                                                             {163, 9, 8, 7, 6, 3, 0},
                                                             {662, 1, 0},
                                                             {704, 1, 0},
                                                             {705, 1, 0},
                                                             {100000, 1, 0}};

    in_child_process([&] {
        alarm(60);
        for (const auto &exponents : exponent_lists) {
            const Int field = polynomial_with(exponents), one = 1;

            SCOPED_TRACE(testing::PrintToString(exponents));
            expect_like_stock([&](const Library &library) {
                const Group named(library, "sect163k1");

                EXPECT_EQ(
                    library.EC_GROUP_new_curve_GF2m(field.get(), one.get(), one.get(), nullptr),
                    nullptr);
                return std::to_string(library.EC_GROUP_set_curve(named.get(), field.get(),
                                                                 one.get(), one.get(), nullptr));
            });
        }
    });
}

/* OpenSSL accepts a reducible polynomial. This one is the square of `factor`. */
TEST_P(FrontendGenericBinary, AZeroDivisorFailsAsInStock)
{
    const Int factor = polynomial_with({89, 38, 0}), one = 1;
    const Int square = polynomial_with({178, 76, 0});

    in_child_process([&] {
        alarm(60);
        for (const auto hook : {HOOK_DIV, HOOK_INV})
            expect_like_stock([&](const Library &library) {
                const Group g(library, library.EC_GROUP_new_curve_GF2m(square.get(), one.get(),
                                                                       one.get(), nullptr));
                Int r;

                EXPECT_FALSE(
                    test_call_field_hook(g.get(), hook, r.get(), factor.get(), factor.get()));
                return text(g.lift(factor));
            });
    });
}

} // namespace
