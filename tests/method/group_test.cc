/* Named, hand-built and altered groups. */
#include "support/frontend_fixture.h"

namespace
{

Bytes to_der(const Group &group)
{
    Bytes der(1024);
    uint8_t *end = der.data();

    der.resize(std::max(0, group.library.i2d_ECPKParameters(group.get(), &end)));
    return der;
}

std::string members_of(const Group &group)
{
    const auto out = own(BIO_new(BIO_s_mem()), BIO_vfree);
    char *printed = nullptr;

    test_print_group(out.get(), group.get());
    const size_t size = BIO_get_mem_data(out.get(), &printed);
    return {printed, size};
}

std::string description_of(const Group &group)
{
    const Group explicit_copy(group.library, group.library.EC_GROUP_dup(group.get()));

    group.library.EC_GROUP_set_asn1_flag(explicit_copy.get(), OPENSSL_EC_EXPLICIT_CURVE);
    return members_of(group) + members_of(explicit_copy) + text(to_der(group)) + "\n" +
           text(to_der(explicit_copy)) + "\n" +
           std::to_string(group.library.EC_GROUP_have_precompute_mult(group.get()));
}

/* Every scheme, with randomness that both libraries draw alike. */
std::string schemes_on(const Group &group)
{
    const Library &library = group.library;
    const Key key(group, std::nullopt, std::nullopt);
    const auto seeded = [&](const auto &steps) {
        const FakeRandom random(library);
        return steps();
    };
    const Bytes digest(20, 0x61);

    if (!seeded([&] { return library.EC_KEY_generate_key(key.get()); }))
        return "no key";
    const EC_POINT *point = library.EC_KEY_get0_public_key(key.get());
    const auto setup = seeded([&] { return key.set_up(); });
    const auto signature = setup ? key.sign(digest, setup) : std::nullopt;
    std::string result = text(group.read(point)) + "\n" + text(signature) + "\n";

    result += text(key.derive(point)) + "\nvalid ";
    result += std::to_string(library.EC_KEY_check_key(key.get()));
    if (signature)
        result += ", verifies " + std::to_string(key.verify(digest, *signature));
    return result;
}

TEST(BuiltInCurves, AreIdenticalToStocksAndWorkAlike)
{
    std::vector<EC_builtin_curve> curves(EC_get_builtin_curves(nullptr, 0));

    ASSERT_GT(EC_get_builtin_curves(curves.data(), curves.size()), 0U);
    for (const EC_builtin_curve &each : curves) {
        SCOPED_TRACE(OBJ_nid2sn(each.nid));
        expect_like_stock([&](const Library &library) {
            const Group group(library, library.EC_GROUP_new_by_curve_name(each.nid));
            const std::string description = description_of(group);
            return description + schemes_on(group);
        });
    }
}

TEST(BuiltInCurves, DoNotIncludeOtherNames)
{
    for (const int nid : {NID_undef, NID_sha256})
        expect_like_stock([&](const Library &library) {
            return std::to_string(library.EC_GROUP_new_by_curve_name(nid) != nullptr);
        });
}

class FrontendGroup : public FrontendTest
{
protected:
    static std::string everything_on(const Group &g)
    {
        std::string result = "checks " + std::to_string(g.library.EC_GROUP_check(g.get(), nullptr));

        result +=
            ", named " + std::to_string(g.library.EC_GROUP_check_named_curve(g.get(), 0, nullptr));
        result += text(g.mul_base(12345));
        return result + schemes_on(g);
    }

    void expect_generator_like_stock(const Point &point, const Int &order,
                                     const Int &cofactor) const
    {
        expect_groups_like_stock([&](const Group &g) {
            EXPECT_TRUE(g.set_generator(point, order, cofactor));
            if (&g.library == &patched()) {
                EXPECT_STREQ(test_backend_name(g.get()), "stock");
            }
            const std::string before = everything_on(g);
            const int precomputed = g.library.EC_GROUP_precompute_mult(g.get(), nullptr);
            return before + std::to_string(precomputed) + text(g.mul_base(n - 12345));
        });
    }

    static void become(const Group &g, const Parameters &p)
    {
        ASSERT_TRUE(EC_GROUP_set_curve(g.get(), p.field.get(), p.a.get(), p.b.get(), nullptr));
        ASSERT_TRUE(g.set_generator(p.generator, p.order, p.cofactor));
    }

    /* A curve over the same kind of field that is not tuned. */
    const char *const other_name = curve.is_binary ? "c2tnb191v1" : "prime239v1";
};

RUN_OVER(FrontendGroup, every_curve());

TEST_P(FrontendGroup, NamedAndHandBuiltAreLikeStocks)
{
    expect_groups_like_stock(description_of);
    expect_groups_like_stock(everything_on);
}

TEST_P(FrontendGroup, HandBuiltIsTunedAndEqualsTheNamedOne)
{
    const Group hand_built(patched(), parameters);
    const auto product = hand_built.make();

    EXPECT_STREQ(test_backend_name(hand_built.get()), backend.name);
    EXPECT_EQ(EC_GROUP_cmp(hand_built.get(), group.get(), nullptr), 0);
    test_forbid_stock(hand_built.get());
    ASSERT_TRUE(EC_POINT_mul(hand_built.get(), product.get(), nullptr,
                             EC_GROUP_get0_generator(group.get()), Int(77).get(), nullptr));
    EXPECT_EQ(group.read(product.get()), reference.mul_base(77));
}

TEST_P(FrontendGroup, ExplicitParametersDecodeToATunedGroup)
{
    const Bytes der = to_der(Group(stock(), parameters));
    const auto decode = [&](const Library &library) {
        const uint8_t *next = der.data();
        return Group(library,
                     library.d2i_ECPKParameters(nullptr, &next, static_cast<long>(der.size())));
    };

    EXPECT_STREQ(test_backend_name(decode(patched()).get()), backend.name);
    expect_like_stock([&](const Library &library) { return description_of(decode(library)); });
}

/* A prime curve's z shows the blinding, and any curve's use of the random generator does. */
TEST_P(FrontendGroup, RandomisesCoordinatesWhereStockDoes)
{
    for (const bool base : {true, false}) {
        expect_groups_like_stock([&](const Group &g) {
            const auto r = g.make(), p = g.make(generator);
            const Int k = n >> 1;
            std::set<Int> z_values;
            bool drew = false;

            for (const uint8_t byte : {1, 2}) {
                const FakeRandom random(g.library, [&](uint8_t *bytes, size_t size) {
                    return drew = stuck_at(byte)(bytes, size);
                });
                EXPECT_TRUE(g.library.EC_POINT_mul(g.get(), r.get(), base ? k.get() : nullptr,
                                                   p.get(), base ? nullptr : k.get(), nullptr));
                z_values.insert(Int::from(test_point_coordinate(r.get(), 2)));
            }
            if (&g.library == &patched() && !curve.is_binary) {
                EXPECT_EQ(z_values.size(), drew ? 2U : 1U);
            }
            return std::string(drew ? "randomises" : "does not randomise");
        });
    }
}

TEST_P(FrontendGroup, ACustomGeneratorIsHonoured)
{
    expect_generator_like_stock(reference.negate(generator), n, parameters.cofactor);
    expect_generator_like_stock(some_point(), n, parameters.cofactor);
}

TEST_P(FrontendGroup, AWrongOrderOrCofactorGetsNoShortcut)
{
    expect_generator_like_stock(generator, n + 2, parameters.cofactor);
    expect_generator_like_stock(generator, n, parameters.cofactor + 1);
    ASSERT_TRUE(group.set_generator(generator, n + 2, parameters.cofactor));
    EXPECT_EQ(EC_GROUP_check(group.get(), nullptr), 0);
    EXPECT_NE(patched().take_errors(), "");
}

TEST_P(FrontendGroup, RestoringTheGeneratorRestoresTheBackEnd)
{
    ASSERT_TRUE(group.set_generator(some_point(), n, parameters.cofactor));
    ASSERT_TRUE(EC_GROUP_precompute_mult(group.get(), nullptr));
    ASSERT_TRUE(group.set_generator(generator, n, parameters.cofactor));
    EXPECT_STREQ(test_backend_name(group.get()), backend.name);
    EXPECT_EQ(group.mul_base(99), reference.mul_base(99));
}

/* Stock's special methods go wrong here, so the reference is a hand-built group. */
TEST_P(FrontendGroup, SetCurveMakesANamedGroupAnotherCurveAndBack)
{
    const Parameters other = Group(stock(), other_name).parameters();

    if (!EC_GROUP_set_curve(Group(patched(), curve.name).get(), other.field.get(), other.a.get(),
                            other.b.get(), nullptr)) {
        /* The methods for P-224, P-384 and P-521 refuse other equations. */
        EXPECT_FALSE(stock().EC_GROUP_set_curve(Group(stock(), curve.name).get(), other.field.get(),
                                                other.a.get(), other.b.get(), nullptr));
        EXPECT_EQ(patched().take_errors(), stock().take_errors());
        return;
    }
    ASSERT_TRUE(group.set_generator(some_point(), n, parameters.cofactor));
    ASSERT_TRUE(EC_GROUP_precompute_mult(group.get(), nullptr));
    become(group, other);
    EXPECT_STREQ(test_backend_name(group.get()), "stock");
    EXPECT_EQ(schemes_on(group), schemes_on(Group(stock(), other)));
    become(group, parameters);
    EXPECT_STREQ(test_backend_name(group.get()), backend.name);
    EXPECT_EQ(schemes_on(group), schemes_on(reference));
}

TEST_P(FrontendGroup, MalformedFieldsAreRefusedAsStockDoes)
{
    for (const Int &field : {Int(0), Int(2), parameters.field ^ 1})
        expect_groups_like_stock([&](const Group &g) {
            return std::to_string(g.library.EC_GROUP_set_curve(
                g.get(), field.get(), parameters.a.get(), parameters.b.get(), nullptr));
        });
}

TEST_P(FrontendGroup, CopiesTakeOnTheSourcesCurve)
{
    const Parameters unnamed = Group(stock(), other_name).parameters();
    const Group other(patched(), unnamed), target(patched(), unnamed);

    ASSERT_TRUE(EC_GROUP_copy(target.get(), Group(patched(), parameters).get()));
    EXPECT_STREQ(test_backend_name(target.get()), backend.name);
    EXPECT_EQ(schemes_on(target), schemes_on(reference));
    ASSERT_TRUE(EC_GROUP_copy(target.get(), other.get()));
    EXPECT_STREQ(test_backend_name(target.get()), "stock");
    EXPECT_EQ(schemes_on(target), schemes_on(Group(stock(), other_name)));
}

TEST_P(FrontendGroup, ReportsPrecomputationAsStockDoes)
{
    expect_groups_like_stock([](const Group &g) {
        std::string result = std::to_string(g.library.EC_GROUP_precompute_mult(g.get(), nullptr));
        const Group copy(g.library, g.library.EC_GROUP_dup(g.get()));

        for (const Group *each : {&g, &copy})
            result += std::to_string(g.library.EC_GROUP_have_precompute_mult(each->get()));
        return result + text(copy.mul_base(5));
    });
}

} // namespace
