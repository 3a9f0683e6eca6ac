/* ECDH, and the validation of the keys that it takes. */
#include "support/frontend_fixture.h"

namespace
{

using FrontendEcdh = FrontendTest;
RUN_OVER(FrontendEcdh, every_backend());

TEST_P(FrontendEcdh, AgreesWithStock)
{
    const Group strict = strict_group();

    for (size_t i = 0; i < multiplications(40); i++) {
        const Int secret = inputs.nonzero_below(n);
        const Point peer = some_point();
        const auto given = i % 2 ? strict.make(peer) : strict.make_projective(peer);

        ASSERT_EQ(text(Key(strict, secret, std::nullopt).derive(given.get())),
                  secret_of(reference.mul(secret, peer)));
    }
}

TEST_P(FrontendEcdh, AgreesWithStockThroughEvp)
{
    SKIP_ON_SM2();
    const Int own = inputs.uniform(n), other = inputs.uniform(n);

    EXPECT_EQ(text(EvpKey(patched(), curve.name, own).derive(EvpKey(patched(), curve.name, other))),
              secret_of(reference.mul_base(own * other % n)));
}

TEST_P(FrontendEcdh, IsRightOnTheWholeCurveWithAndWithoutTheCofactor)
{
    for (const Point &peer : special_points()) {
        const Int secret = inputs.uniform(n);
        const Point plain = reference.mul_by_adding(secret, peer);
        const Point scaled = reference.mul_by_adding(parameters.cofactor, plain);
        const Key key(group, secret, std::nullopt);

        EXPECT_EQ(text(key.derive(group.make(peer).get())), secret_of(plain)) << peer;
        EC_KEY_set_flags(key.get(), EC_FLAG_COFACTOR_ECDH);
        EXPECT_EQ(text(key.derive(group.make(peer).get())), secret_of(scaled)) << peer;
        EXPECT_EQ(patched().take_errors().empty(), scaled.finite);
    }
}

using FrontendEcdhLikeStock = FrontendTest;
RUN_OVER(FrontendEcdhLikeStock, every_curve());

TEST_P(FrontendEcdhLikeStock, OnOddKeysAndPeers)
{
    const auto check = [&](const std::optional<Int> &secret, const Point &peer) {
        SCOPED_TRACE(text(secret) + " " + text(peer));
        for (const int flags : {0, EC_FLAG_COFACTOR_ECDH})
            expect_groups_like_stock([&](const Group &g) {
                const FakeRandom random(g.library, stuck_at(1));
                const Key key(g, secret, std::nullopt);

                g.library.EC_KEY_set_flags(key.get(), flags);
                return text(key.derive(g.make(peer).get()));
            });
    };

    check(std::nullopt, generator);
    for (const Int &secret : {Int(0), n, n + 1, Int(-3), n << 64})
        check(secret, generator);
    check(n - 2, Point());
    check(n - 2, off_curve());
}

TEST_P(FrontendEcdhLikeStock, OnAMissingOrForeignPeer)
{
    expect_like_stock([&](const Library &library) {
        const Group other(library, "prime239v1");
        const Key key(Group(library, curve.name), 5);
        const std::string missing =
            curve.name != std::string("prime256v1") ? "" : text(key.derive(nullptr));

        return missing + text(key.derive(other.make(other.parameters().generator).get()));
    });
    /* Without a peer, stock crashes on a binary curve, and fails by accident on most others. */
    EXPECT_FALSE(Key(group, 5).derive(nullptr));
    EXPECT_NE(patched().take_errors(), "");
}

TEST_P(FrontendEcdhLikeStock, InValidatingKeys)
{
    const auto check = [&](const std::optional<Int> &secret, const Point &point) {
        SCOPED_TRACE(text(secret) + " " + text(point));
        expect_groups_like_stock([&](const Group &g) {
            return std::to_string(g.library.EC_KEY_check_key(Key(g, secret, point).get()));
        });
    };

    for (const Point &point : special_points())
        check(std::nullopt, point);
    for (const Int &secret : {Int(0), Int(1), Int(2), n + 1})
        check(secret, generator);
    expect_like_stock([&](const Library &library) {
        return std::to_string(
            library.EVP_PKEY_check(EvpKey(library, curve.name, 5).context().get()));
    });
}

} // namespace
