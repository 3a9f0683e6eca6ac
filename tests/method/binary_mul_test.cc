/* Multiplication and ECDH on the tuned binary curves, in every coset of the subgroup. */
#include "support/binary_fixture.h"

namespace
{

class FrontendBinaryMul : public BinaryTest
{
protected:
    /* Scalars, each with its point's logarithm. */
    using Terms = std::vector<std::pair<Int, Int>>;

    void check_sum(const Int &base, const Terms &terms) const
    {
        std::vector<Owned<EC_POINT>> owned;
        std::vector<const EC_POINT *> points;
        std::vector<const BIGNUM *> scalars;
        const auto r = strict.make();
        Int total = logarithm_of(base, 0);

        for (const auto &[scalar, logarithm] : terms) {
            owned.push_back(strict.make(point_at(logarithm)));
            points.push_back(owned.back().get());
            scalars.push_back(scalar.get());
            total = total + scalar * logarithm;
        }
        ASSERT_TRUE(EC_POINTs_mul(strict.get(), r.get(), base == 0 ? nullptr : base.get(),
                                  terms.size(), points.data(), scalars.data(), nullptr));
        EXPECT_EQ(strict.read(r.get()), point_at(total)) << testing::PrintToString(terms);
    }

    void SetUp() override
    {
        BinaryTest::SetUp();
        test_forbid_stock(strict.get());
    }

    const Group strict{patched(), curve.name};
};

RUN_OVER(FrontendBinaryMul, every_binary_backend());

TEST_P(FrontendBinaryMul, SmallScalarsOutsideTheSubgroup)
{
    const auto span = static_cast<int64_t>(std::min<size_t>(256, multiplications(512)));

    for (const Int &logarithm : logarithms_of_every_kind()) {
        const Point p = point_at(logarithm);
        Point expected;

        for (int64_t k = 0; logarithm % h != 0 && k <= span; k++) {
            ASSERT_EQ(strict.mul(k, p), expected) << k << " " << p;
            expected = reference.add(expected, p);
        }
    }
}

TEST_P(FrontendBinaryMul, ScalarsAroundEachMultipleOfTheOrder)
{
    const auto span = static_cast<int64_t>(std::min<size_t>(256, multiplications(32)));

    for (const Int &logarithm : logarithms_of_every_kind()) {
        const Point p = point_at(logarithm), back = reference.mul_by_adding(-span, p);

        for (int64_t j = 1; j <= h; j++) {
            Point expected = reference.add(point_at(n * j * logarithm), back);

            for (int64_t k = -span; k <= span; k++, expected = reference.add(expected, p))
                ASSERT_EQ(strict.mul(n * j + k, p), expected) << j << " n + " << k << " " << p;
        }
    }
}

TEST_P(FrontendBinaryMul, NegativeAndOversizedScalars)
{
    const Int radix = power_of_two(64 * curve.order.limbs);
    const Int logarithms[] = {coset_logarithms()[1], small_order_logarithms().back()};

    for (const Int &logarithm : logarithms)
        for (const Int &k : {Int(-1), -n, -inputs.uniform(radix), radix - 1, radix + 1,
                             power_of_two(curve.field.bits), inputs.uniform(radix << 200)})
            check_sum(0, {{k, logarithm}});
}

TEST_P(FrontendBinaryMul, PartialSumsOfSmallOrder)
{
    const Int k = inputs.uniform(n >> 2) * 4 + 1, p = coset_logarithms()[1];

    for (int64_t coset = 0; coset < h; coset++) {
        const Int small = logarithm_of(0, coset);

        check_sum(0, {{k, p}, {k, small - p}});
        check_sum(0, {{k, p}, {k, small - p}, {k, p}});
        check_sum(0, {{k, p}, {k, small + p}, {3, small}});
        check_sum(k, {{k, logarithm_of(-1, coset)}});
        check_sum(0, {{1, small}, {k, small}, {2, order_two}, {3, order_two}});
    }
}

TEST_P(FrontendBinaryMul, ManyTerms)
{
    const std::vector<Int> logarithms = logarithms_of_every_kind();
    Terms terms(10);

    for (auto &term : terms)
        term = {inputs.below(point_count), logarithms[inputs.index(logarithms.size())]};
    check_sum(inputs.uniform(n), terms);
}

/* The group's own pointer to n takes the test by trace. A copy of n takes the real product. */
TEST_P(FrontendBinaryMul, TheTraceTellsTheSubgroupAsTheProductDoes)
{
    const auto r = strict.make();

    for (const Int &logarithm : logarithms_of_every_kind()) {
        const Point product = point_at(n * logarithm);
        Point p = point_at(logarithm);

        ASSERT_EQ(strict.mul(n, p), product) << p;
        ASSERT_TRUE(EC_POINT_mul(strict.get(), r.get(), nullptr, strict.make(p).get(),
                                 EC_GROUP_get0_order(strict.get()), nullptr));
        ASSERT_EQ(strict.read(r.get()), product) << p;
        for (size_t i = 0; i < rounds(8); i++, p = reference.add(p, generator)) {
            const ecjet_point q = to_point(p, curve);

            ASSERT_EQ(backend.is_in_subgroup_vartime(&q), !product.finite) << p;
        }
    }
}

TEST_P(FrontendBinaryMul, EcdhWithAndWithoutTheCofactor)
{
    const Int d = inputs.uniform(n >> 2) * 4 + 3;

    for (const Int &logarithm : logarithms_of_every_kind()) {
        for (const int64_t factor : {int64_t{1}, h}) {
            const Point shared = point_at(d * factor * logarithm);
            /* Infinity is left to stock to refuse. */
            const Group &g = shared.finite ? strict : group;
            const Key key(g, d, std::nullopt);

            EC_KEY_set_flags(key.get(), factor > 1 ? EC_FLAG_COFACTOR_ECDH : 0);
            EXPECT_EQ(text(key.derive(g.make(point_at(logarithm)).get())), secret_of(shared));
            EXPECT_EQ(patched().take_errors().empty(), shared.finite);
        }
    }
}

TEST_P(FrontendBinaryMul, EachSecretProductDrawsABlindOrFails)
{
    const Int d = inputs.uniform(n);
    const Key key(group, d, std::nullopt);
    const auto r = group.make(), p = group.make(generator);
    const auto multiply = [&](const BIGNUM *base, const BIGNUM *k) {
        return EC_POINT_mul(group.get(), r.get(), base, p.get(), k, nullptr) == 1;
    };
    const std::map<std::string, std::function<bool()>> operations = {
        {"k G", [&] { return multiply(d.get(), nullptr); }},
        {"k P", [&] { return multiply(nullptr, d.get()); }},
        {"k G + k P", [&] { return multiply(d.get(), d.get()); }},
        {"derive", [&] { return key.derive(p.get()).has_value(); }},
        {"sign", [&] { return key.sign(digest).has_value(); }}};

    for (const auto &[name, operation] : operations) {
        for (const bool works : {true, false}) {
            size_t drawn = 0;
            const FakeRandom random(patched(), [&](uint8_t *bytes, size_t size) {
                drawn += size;
                return works && stuck_at(0)(bytes, size);
            });

            EXPECT_EQ(operation(), works) << name;
            EXPECT_GE(drawn, ecjet_field_size(&curve)) << name;
            EXPECT_EQ(patched().take_errors().empty(), works) << name;
        }
    }
}

/* Stock takes (1, 0) for its own negative. The second group has stock's multiplication. */
TEST(FrontendK233, ThriceThePointOneZeroIsOneOne)
{
    const Group named(patched(), "sect233k1");
    Parameters without_cofactor = named.parameters();

    without_cofactor.order = 3;
    without_cofactor.cofactor = 0;
    const Group untuned(patched(), without_cofactor);
    for (const Group *g : {&named, &untuned}) {
        const auto p = g->make({1, 0});

        EXPECT_EQ(g->mul(3, {1, 0}), Point(1, 1));
        ASSERT_TRUE(EC_POINT_invert(g->get(), p.get(), nullptr));
        EXPECT_EQ(g->read(p.get()), Point(1, 1));
    }
}

} // namespace
