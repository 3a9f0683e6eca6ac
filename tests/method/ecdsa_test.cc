#include "support/frontend_fixture.h"

#include <openssl/core_names.h>

namespace
{

using FrontendEcdsa = FrontendTest;
RUN_OVER(FrontendEcdsa, every_backend());

TEST_P(FrontendEcdsa, StockAcceptsItsSignaturesOnAnyDigest)
{
    const Int secret = inputs.uniform(n);
    const Key signer(strict_group(), secret), verifier(reference, secret);

    for (const Bytes &each : awkward_digests(n)) {
        const auto signature = signer.sign(each);
        ASSERT_TRUE(signature);
        EXPECT_EQ(verifier.verify(each, *signature), 1) << text(each);
    }
}

TEST_P(FrontendEcdsa, VerifiesEachCorner)
{
    const Group strict = strict_group();

    for (const SignatureCase &each : signature_cases(curve)) {
        const int expected = each.verdict == ECJET_AT_INFINITY ? -1 : each.verdict == ECJET_MATCH;

        EXPECT_EQ(Key(strict, std::nullopt, each.key).verify(each.digest, each.signature), expected)
            << each.name;
        EXPECT_EQ(patched().take_errors().empty(), expected >= 0) << each.name;
    }
}

TEST_P(FrontendEcdsa, StaysHedgedWhenTheRandomGeneratorIsStuck)
{
    const Group strict = strict_group();
    const Int secret = inputs.uniform(n), e = inputs.uniform(n);
    const Bytes seed(ecjet_nonce_seed_size(&curve.order), 0x42);
    std::set<Int> commitments;
    const FakeRandom random(patched(), stuck_at(0x42));

    for (const Int &d : {secret, secret + 1}) {
        for (const Int &message : {e, e + 1}) {
            const auto signature = Key(strict, d).sign(digest_of(message, n));

            ASSERT_EQ(text(signature),
                      text(textbook_signature(reference, d, message,
                                              expected_nonce(curve, d, message, seed))));
            commitments.insert(signature->r);
        }
    }
    EXPECT_EQ(commitments.size(), 4U);
}

TEST_P(FrontendEcdsa, DrawsAFreshNonceEachTime)
{
    const Key key(strict_group(), inputs.uniform(n));

    EXPECT_NE(key.sign(digest).value().r, key.sign(digest).value().r);
}

/* These mostly test where a hook hands over to stock, which no back end changes. */
using FrontendEcdsaLikeStock = FrontendTest;
RUN_OVER(FrontendEcdsaLikeStock, every_curve());

TEST_P(FrontendEcdsaLikeStock, InEachCornerOfVerification)
{
    for (const SignatureCase &each : signature_cases(curve)) {
        SCOPED_TRACE(each.name);
        expect_like_stock([&](const Library &library) {
            const Key key(Group(library, curve.name), std::nullopt, each.key);
            return std::to_string(key.verify(each.digest, each.signature));
        });
    }
}

TEST_P(FrontendEcdsaLikeStock, OnSignaturesOutOfRange)
{
    const SignatureCase &good = signature_cases(curve).front();
    const Int &r = good.signature.r, &s = good.signature.s;
    const Int radix = power_of_two(64 * curve.order.limbs);
    const Signature bad[] = {{0, s},     {r, 0},  {n, s},  {r, n},         {r + n, s},
                             {r, s + n}, {-r, s}, {r, -s}, {r + radix, s}, {r, s + radix}};

    for (const Signature &signature : bad)
        expect_groups_like_stock([&](const Group &g) {
            const int answer = Key(g, std::nullopt, good.key).verify(good.digest, signature);
            EXPECT_EQ(answer, 0) << text(signature);
            return std::to_string(answer);
        });
}

/* With u2 Q at infinity, the sum is u1 G. */
TEST_P(FrontendEcdsaLikeStock, OnKeysThatAreMissingOrInvalid)
{
    const Signature keyless = textbook_signature(reference, 0, integer_of(digest, n), 5);

    for (const std::optional<Point> &point : {std::optional<Point>(), {Point()}, {off_curve()}}) {
        for (const Bytes &each : {digest, Bytes(1, 0)}) {
            SCOPED_TRACE(text(point));
            expect_groups_like_stock([&](const Group &g) {
                const FakeRandom random(g.library, stuck_at(1));
                const Key key(g, std::nullopt, point);
                std::string result =
                    std::to_string(g.library.EC_KEY_precompute_mult(key.get(), nullptr));

                result += std::to_string(key.verify(each, keyless));
                result += std::to_string(g.library.EC_KEY_check_key(key.get()));
                return result + text(key.sign(each));
            });
        }
    }
}

TEST_P(FrontendEcdsaLikeStock, OnAMissingSignature)
{
    expect_groups_like_stock([&](const Group &g) {
        return std::to_string(
            g.library.ECDSA_do_verify(digest.data(), 32, nullptr, Key(g, 5).get()));
    });
}

TEST_P(FrontendEcdsaLikeStock, WithAGivenNonceInverseAndR)
{
    const Int d = inputs.uniform(n), k = inputs.uniform(n), r = inputs.uniform(n);
    const Bytes cancelling = digest_of(-r * d % n, n);
    const auto check = [&](const Int &secret, const Bytes &message, const PreparedNonce &setup) {
        SCOPED_TRACE(text(secret) + " " + text(setup.nonce_inverse) + " " + text(setup.r));
        expect_groups_like_stock([&](const Group &g) {
            return text(Key(g, secret, std::nullopt).sign(message, setup));
        });
    };

    for (const Bytes &message : awkward_digests(n))
        check(d, message, {k, r});
    check(d, cancelling, {k, r});
    for (const Int &odd : {Int(0), Int(1), n - 1, n, n + 1, Int(-1)}) {
        check(odd, digest, {k, r});
        check(d, digest, {odd, r});
        check(d, digest, {k, odd});
    }
}

TEST_P(FrontendEcdsaLikeStock, InSetUpAndKeyGenerationUnderAFakeGenerator)
{
    expect_groups_like_stock([&](const Group &g) {
        const Key key(g, 5);
        const FakeRandom random(g.library);
        const PreparedNonce setup = key.set_up().value();

        return text(setup.nonce_inverse) + " " + text(setup.r);
    });
    expect_groups_like_stock([&](const Group &g) {
        const Key key(g, std::nullopt, std::nullopt);
        const FakeRandom random(g.library);

        EXPECT_TRUE(g.library.EC_KEY_generate_key(key.get()));
        return text(Int::from(g.library.EC_KEY_get0_private_key(key.get()))) +
               text(g.read(g.library.EC_KEY_get0_public_key(key.get())));
    });
}

TEST_P(FrontendEcdsaLikeStock, WhenTheRandomGeneratorFails)
{
    expect_groups_like_stock([&](const Group &g) {
        const Key key(g, 5);
        const FakeRandom random(g.library, [](uint8_t *, size_t) { return false; });
        const auto signature = key.sign(digest);

        EXPECT_FALSE(signature);
        return text(signature);
    });
}

TEST_P(FrontendEcdsaLikeStock, InDeterministicSignaturesThroughEvp)
{
    SKIP_ON_SM2();
    unsigned rfc6979 = 1;
    char hash[] = "SHA256";
    const OSSL_PARAM options[] = {
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, hash, sizeof hash - 1),
        OSSL_PARAM_uint(OSSL_SIGNATURE_PARAM_NONCE_TYPE, &rfc6979), OSSL_PARAM_END};

    for (size_t i = 0; i < multiplications(20); i++) {
        const Int secret = inputs.nonzero_below(n);
        const Bytes message = inputs.bytes(32);

        expect_like_stock([&](const Library &library) {
            const EvpKey key(library, curve.name, secret);
            const Bytes signature = key.sign(message, options).value();

            EXPECT_EQ(key.verify(message, signature), 1);
            EXPECT_EQ(key.verify(digest, signature), 0);
            return text(signature);
        });
    }
}

} // namespace
