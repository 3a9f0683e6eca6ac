/* When a key gets a table through OpenSSL's interfaces, and which key that table serves. */
#include "support/frontend_fixture.h"

#include <openssl/x509.h>

#include <thread>

namespace
{

class FrontendKeyTable : public FrontendTest
{
protected:
    /* Exactly the stated use must build the table, and every use must succeed. */
    static void expect_table_from(const std::function<bool()> &verify)
    {
        ecjet_key_cache_flush();
        for (int uses = 1; uses <= ECJET_USES_BEFORE_TABLE + 1; uses++) {
            ASSERT_TRUE(verify()) << "use " << uses;
            ASSERT_EQ(ecjet_key_cache_size() > 0, uses >= ECJET_USES_BEFORE_TABLE)
                << "use " << uses;
        }
    }

    Key key_with_table() const
    {
        Key key(group, secret);

        EXPECT_TRUE(EC_KEY_precompute_mult(key.get(), nullptr));
        EXPECT_GE(ecjet_key_cache_size(), backend.key_table_size);
        return key;
    }

    const Int secret = inputs.uniform(n);
    const Signature signature =
        textbook_signature(reference, secret, integer_of(digest, n), inputs.uniform(n));
};

RUN_OVER(FrontendKeyTable, every_curve());

TEST_P(FrontendKeyTable, PrecomputeBuildsOneSmallTableAtOnce)
{
    const Key key = key_with_table();
    const size_t size = ecjet_key_cache_size();

    EXPECT_LE(backend.key_table_size, 160U << 10);
    EXPECT_EQ(key.verify(digest, signature), 1);
    EXPECT_EQ(key.verify({1}, signature), 0);
    EXPECT_TRUE(EC_KEY_precompute_mult(key.get(), nullptr));
    EXPECT_TRUE(EC_KEY_precompute_mult(own(EC_KEY_dup(key.get()), EC_KEY_free).get(), nullptr));
    EXPECT_EQ(ecjet_key_cache_size(), size);
}

TEST_P(FrontendKeyTable, ComesByItselfThroughEcKey)
{
    const Key key(strict_group(), secret);

    expect_table_from([&] { return key.verify(digest, signature) == 1; });
}

TEST_P(FrontendKeyTable, ComesToAKeyThatIsMadeAnewForEachUse)
{
    const Point point = reference.mul_base(secret);

    expect_table_from(
        [&] { return Key(group, std::nullopt, point).verify(digest, signature) == 1; });
}

TEST_P(FrontendKeyTable, ComesByItselfThroughEvp)
{
    const EvpKey key(patched(), curve.name, secret);
    const Bytes der = key.sign(digest).value();

    expect_table_from([&] { return key.verify(digest, der) == 1; });
}

/* As a peer would get it: parsed from DER. */
Owned<X509> certificate(const char *subject, const EvpKey &key, const EvpKey &authority)
{
    const auto made = own(X509_new(), X509_free);
    const auto name = [](X509_NAME *field, const char *common_name) {
        return X509_NAME_add_entry_by_txt(
            field, "CN", MBSTRING_ASC, reinterpret_cast<const uint8_t *>(common_name), -1, -1, 0);
    };

    require(name(X509_get_subject_name(made.get()), subject) &&
                name(X509_get_issuer_name(made.get()), "authority") &&
                X509_gmtime_adj(X509_getm_notBefore(made.get()), -86400) &&
                X509_gmtime_adj(X509_getm_notAfter(made.get()), 86400) &&
                X509_set_pubkey(made.get(), key.get()) &&
                X509_sign(made.get(), authority.get(), EVP_sha256()),
            "issue a certificate");
    return own(X509_dup(made.get()), X509_free);
}

TEST_P(FrontendKeyTable, ComesByItselfThroughX509)
{
    SKIP_ON_SM2();
    const EvpKey authority(patched(), curve.name, secret), holder(patched(), curve.name, 7);
    const auto leaf = certificate("leaf", holder, authority);
    auto root = certificate("authority", authority, authority);

    expect_table_from([&] { return X509_verify(leaf.get(), X509_get0_pubkey(root.get())) == 1; });

    const auto store = own(X509_STORE_new(), X509_STORE_free);
    root = certificate("authority", authority, authority);
    ASSERT_TRUE(X509_STORE_add_cert(store.get(), root.get()));
    expect_table_from([&] {
        const auto context = own(X509_STORE_CTX_new(), X509_STORE_CTX_free);
        return X509_STORE_CTX_init(context.get(), store.get(), leaf.get(), nullptr) &&
               X509_verify_cert(context.get()) == 1;
    });
}

TEST_P(FrontendKeyTable, IsLeftBehindByEachWayOfChangingAKey)
{
    const Key next(group, secret + 1);
    const EC_POINT *point = EC_KEY_get0_public_key(next.get());
    const Point affine = group.read(point);
    const Bytes octets = group.encode(point, POINT_CONVERSION_COMPRESSED);
    Bytes der(i2d_ECPrivateKey(next.get(), nullptr));
    uint8_t *end = der.data();
    const auto parse = [](auto parser, EC_KEY *key, const Bytes &bytes) {
        const uint8_t *start = bytes.data();
        return parser(&key, &start, static_cast<long>(bytes.size())) != nullptr;
    };
    const std::map<std::string, std::function<bool(EC_KEY *)>> changes = {
        {"set_public_key", [&](EC_KEY *k) { return EC_KEY_set_public_key(k, point); }},
        {"oct2key",
         [&](EC_KEY *k) { return EC_KEY_oct2key(k, octets.data(), octets.size(), nullptr); }},
        {"affine_coordinates",
         [&](EC_KEY *k) {
             return EC_KEY_set_public_key_affine_coordinates(k, Int(affine.x).get(),
                                                             Int(affine.y).get());
         }},
        {"generate_key", EC_KEY_generate_key},
        {"copy", [&](EC_KEY *k) { return EC_KEY_copy(k, next.get()) != nullptr; }},
        {"o2i", [&](EC_KEY *k) { return parse(o2i_ECPublicKey, k, octets); }},
        {"d2i", [&](EC_KEY *k) { return parse(d2i_ECPrivateKey, k, der); }},
    };

    ASSERT_GT(i2d_ECPrivateKey(next.get(), &end), 0);
    for (const auto &[name, change] : changes) {
        SCOPED_TRACE(name);
        const Key key = key_with_table();

        ASSERT_TRUE(EC_KEY_set_private_key(key.get(), (secret + 1).get()) && change(key.get()));
        for (int with_table = 0; with_table < 2; with_table++) {
            EXPECT_EQ(key.verify(digest, signature), 0);
            EXPECT_EQ(key.verify(digest, key.sign(digest).value()), 1);
            EXPECT_TRUE(EC_KEY_precompute_mult(key.get(), nullptr));
        }
    }
}

TEST_P(FrontendKeyTable, IsLeftBehindWhenEvpReplacesTheKey)
{
    const EvpKey key(patched(), curve.name, secret);
    const Bytes der = key.sign(digest).value();
    const Bytes octets = group.encode(group.make(generator).get(), POINT_CONVERSION_UNCOMPRESSED);

    ASSERT_TRUE(EC_KEY_precompute_mult(test_provider_key(key.get()), nullptr));
    ASSERT_GT(ecjet_key_cache_size(), 0U);
    ASSERT_TRUE(EVP_PKEY_set1_encoded_public_key(key.get(), octets.data(), octets.size()));
    EXPECT_EQ(key.verify(digest, der), 0);
    ERR_clear_error();
    EXPECT_EQ(key.verify(digest, EvpKey(patched(), curve.name, 1).sign(digest).value()), 1);
}

TEST_P(FrontendKeyTable, IsIgnoredAfterChangesThatCallNoHook)
{
    const Key key = key_with_table();
    auto *point = const_cast<EC_POINT *>(EC_KEY_get0_public_key(key.get()));
    const Signature for_negated =
        textbook_signature(reference, n - secret, integer_of(digest, n), 5);

    ASSERT_TRUE(EC_POINT_invert(group.get(), point, nullptr));
    EXPECT_EQ(key.verify(digest, signature), 0);
    EXPECT_EQ(key.verify(digest, for_negated), 1);
    ASSERT_TRUE(EC_POINT_invert(group.get(), point, nullptr));
    ASSERT_TRUE(EC_GROUP_set_generator(const_cast<EC_GROUP *>(EC_KEY_get0_group(key.get())), point,
                                       n.get(), parameters.cofactor.get()));
    EXPECT_EQ(key.verify(digest, signature), 0);
}

using ThreadsOnOneKey = FrontendKeyTable;
RUN_OVER(ThreadsOnOneKey, every_curve());

TEST_P(ThreadsOnOneKey, SignDeriveAndVerifyWhileItsTableIsBuilt)
{
    const size_t table_size = (key_with_table(), ecjet_key_cache_size());
    const auto peer = group.make(generator);

    for (size_t round = 0; round < multiplications(8); round++) {
        ecjet_key_cache_flush();
        const Key key(group, secret);
        const EvpKey evp_key(patched(), curve.name, secret);
        const Bytes der = evp_key.sign(digest).value(), shared = key.derive(peer.get()).value();
        const auto work = [&] {
            for (int i = 0; i < ECJET_USES_BEFORE_TABLE / 4; i++) {
                EXPECT_EQ(key.verify(digest, key.sign(digest).value()), 1);
                EXPECT_EQ(key.verify({1}, signature), 0);
                EXPECT_EQ(key.derive(peer.get()), shared);
                EXPECT_EQ(evp_key.verify(digest, der), 1);
            }
        };
        std::thread threads[] = {std::thread(work), std::thread(work), std::thread(work),
                                 std::thread(work)};

        for (std::thread &thread : threads)
            thread.join();
        ASSERT_GE(ecjet_key_cache_size(), table_size);
    }
}

} // namespace
