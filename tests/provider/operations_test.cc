/* ECDSA and ECDH through the provider. */
#include "provider/provider_fixture.h"
#include "secrets/taint.h"
#include "support/allocator.h"

#include <thread>

namespace
{

Values deterministic(const char *hash)
{
    return {{"digest", hash}, {"nonce-type", 1}};
}

using ProviderOperations = ProviderTest;
RUN_OVER(ProviderOperations, without_sm2(every_curve()));

TEST_P(ProviderOperations, SignVerifyAndDeriveWithoutTheDefaultProvider)
{
    const Handle key = import_key(ours, pair_of(d)), peer = import_key(ours, pair_of(5));
    const Bytes signature = key.sign(digest).value();
    const size_t memory_before = ecjet_key_cache_size();

    EXPECT_EQ(EvpKey(stock(), curve.name, d).verify(digest, signature), 1);
    EXPECT_NE(key.sign(digest).value(), signature);
    for (int i = 0; i < ECJET_USES_BEFORE_TABLE + 2; i++)
        ASSERT_EQ(key.verify(i % 2 ? digest : Bytes(32), signature), i % 2);
    EXPECT_GT(ecjet_key_cache_size(), memory_before);
    EXPECT_EQ(Int::from_bytes(key.derive(peer).value()), reference.mul_base(5 * d % n).x);
    EXPECT_TRUE(key.is_served() && peer.is_served());
    ERR_clear_error();
}

TEST_P(ProviderOperations, TakeAFreshNonceForAnUnknownNonceType)
{
    const Handle key = import_key(ours, pair_of(d));
    const auto unknown = to_params({{"digest", "SHA256"}, {"nonce-type", 2}});

    EXPECT_NE(key.sign(digest, unknown.get()).value(), key.sign(digest, unknown.get()).value());
}

TEST_P(ProviderOperations, JudgeEveryCornerAsTheDefaultProviderDoes)
{
    for (const SignatureCase &each : signature_cases(curve))
        expect_like_default([&](const Context &context) {
            return std::to_string(import_key(context, public_half(each.key))
                                      .verify(each.digest, der_of(each.signature)));
        });
    for (const Bytes &der :
         {Bytes(), Bytes{0x30, 0}, der_of({0, 1}), der_of({1, n}), join({der_of({1, 1}), {0}})})
        expect_like_default([&](const Context &context) {
            return std::to_string(import_key(context, pair_of(d)).verify(digest, der));
        });
}

TEST_P(ProviderOperations, SignDeterministicallyAsTheDefaultProviderDoes)
{
    for (const char *hash : {"SHA1", "SHA256", "SHA512"})
        expect_like_default([&](const Context &context) {
            const Handle key = import_key(context, pair_of(d));
            const Bytes message(EVP_MD_get_size(EVP_get_digestbyname(hash)), 0xfe);
            const Bytes signature = key.sign(message, to_params(deterministic(hash)).get()).value();

            EXPECT_EQ(key.is_served(), &context == &ours);
            return text(signature) +
                   text(key.sign(Bytes(19), to_params(deterministic(hash)).get()));
        });
}

TEST_P(ProviderOperations, DropARunningHashWhenTheDigestChanges)
{
    expect_like_default([&](const Context &context) {
        const Handle key = import_key(context, pair_of(d));
        const auto signing = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
        EVP_PKEY_CTX *inner = nullptr;
        Bytes der(256);
        size_t size = 0;

        EVP_DigestSignInit_ex(signing.get(), &inner, "SHA256", context.get(), nullptr, key.get(),
                              nullptr);
        EVP_DigestSignFinal(signing.get(), nullptr, &size);
        EXPECT_EQ(EVP_PKEY_CTX_set_signature_md(inner, EVP_sha3_256()), 1);
        const int updated = EVP_DigestSignUpdate(signing.get(), digest.data(), digest.size());
        return std::to_string(updated) +
               std::to_string(EVP_DigestSignFinal(signing.get(), der.data(), &size));
    });
}

TEST_P(ProviderOperations, HashInPiecesCopyAndStartAgain)
{
    expect_like_default([&](const Context &context) {
        const Handle key = import_key(context, pair_of(d));
        const auto signing = own(EVP_MD_CTX_new(), EVP_MD_CTX_free),
                   copy = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
        const auto nonce = to_params({{"nonce-type", 1}});
        const auto finish = [](EVP_MD_CTX *c) {
            return Handle::written([&](uint8_t *out, size_t *size) {
                       return EVP_DigestSignFinal(c, out, size);
                   })
                .value();
        };
        std::string result;

        for (const char *hash : {"SHA384", static_cast<const char *>(nullptr), "SHA3-256"}) {
            EVP_PKEY_CTX *inner = nullptr;
            Bytes identifier(32);
            OSSL_PARAM asked[] = {OSSL_PARAM_octet_string("algorithm-id", identifier.data(), 32),
                                  OSSL_PARAM_END};

            EXPECT_EQ(EVP_DigestSignInit_ex(signing.get(), &inner, hash, context.get(), nullptr,
                                            key.get(), nonce.get()),
                      1);
            EVP_PKEY_CTX_get_params(inner, asked);
            EVP_DigestSignUpdate(signing.get(), digest.data(), 10);
            EVP_MD_CTX_copy_ex(copy.get(), signing.get());
            EVP_DigestSignUpdate(signing.get(), &digest[10], 22);
            const Bytes whole = finish(signing.get());
            result += text(identifier) + text(whole) + text(finish(copy.get()));
            EVP_MD_CTX_reset(copy.get());
            EVP_DigestVerifyInit_ex(copy.get(), nullptr, hash, context.get(), nullptr, key.get(),
                                    nullptr);
            result += std::to_string(
                EVP_DigestVerify(copy.get(), whole.data(), whole.size(), digest.data(), 32));
        }
        EVP_MD_CTX_set_flags(signing.get(), EVP_MD_CTX_FLAG_FINALISE);
        for (const EVP_MD *hash : {EVP_sha3_256(), EVP_sha384()}) {
            result +=
                std::to_string(EVP_DigestSignInit(signing.get(), nullptr, hash, nullptr, nullptr));
            finish(signing.get());
        }
        for (const char *refused : {"SHAKE256", "nothing"}) {
            EVP_MD_CTX_reset(copy.get());
            result += std::to_string(EVP_DigestSignInit_ex(
                copy.get(), nullptr, refused, context.get(), nullptr, key.get(), nullptr));
        }
        EXPECT_EQ(key.is_served(), &context == &ours);
        return result;
    });
}

TEST_P(ProviderOperations, DeriveWithEveryOptionAndPeer)
{
    const Values kdf = {{"kdf-type", "X963KDF"}, {"kdf-digest", "SHA256"}, {"kdf-outlen", 77}};
    std::vector<Values> peers = {public_half(some_point()), {{"group", curve.name}}};

    if (curve.is_binary)
        for (const Point &offset : {Point(), generator})
            peers.push_back(public_half(reference.add(reference.lift(0).value(), offset)));
    for (const Values &options : {Values{},
                                  {{"ecdh-cofactor-mode", 1}},
                                  {{"ecdh-cofactor-mode", 0}},
                                  kdf,
                                  kdf + Values{{"kdf-ukm", digest}},
                                  {{"kdf-type", "HKDF"}}})
        for (const Values &peer : peers)
            expect_like_default([&](const Context &context) {
                const Handle key = import_key(
                    context,
                    pair_of(d) + Values{{"use-cofactor-flag",
                                         options.size() == 1 || peer.size() == 1 ? 1 : 0}});

                return text(key.derive(import_key(context, peer), to_params(options).get(), false));
            });
    expect_like_default([&](const Context &context) {
        const Handle key = import_key(context, pair_of(d)), half = import_key(context, peers[0]);
        std::string result = text(key.derive(generate_key(context, {{"group", "prime239v1"}})));

        result += text(key.derive(import_key(context, peers.back())));
        return result + text(half.derive(key)) + text(half.sign(digest));
    });
}

TEST_P(ProviderOperations, LeaveAQueryForTheDefaultProviderToItsCode)
{
    const Bytes signature = import_key(ours, pair_of(d)).sign(digest).value();

    for (const std::string query : {"provider=default", "?provider=default", "provider=ecjet"}) {
        EVP_set_default_properties(ours.get(), "");
        const Handle key = import_key(ours, pair_of(d));

        EVP_set_default_properties(ours.get(), query.c_str());
        ASSERT_EQ(key.verify(digest, signature), 1);
        EXPECT_EQ(key.is_served(), query == "provider=ecjet") << query;
    }
}

/* The stock context holds the generator as its point, and this is that point's valid signature. */
TEST_P(ProviderOperations, NeverVerifyUnderTheCurvesSample)
{
    const Bytes signature = der_of(Key(reference, 1).sign(digest).value());
    const Handle pointless = import_key(ours, {{"group", curve.name}});

    EXPECT_EQ(import_key(ours, public_half(generator)).verify(digest, signature), 1);
    EXPECT_EQ(import_key(ours, pair_of(d)).verify(digest, signature), 0);
    EXPECT_LT(pointless.verify(digest, signature), 1);
    ERR_clear_error();
}

using ProviderOutOfMemory = ProviderTest;
RUN_OVER(ProviderOutOfMemory, std::vector(1, every_curve().front()));

/* The first round fills OpenSSL's caches, and must succeed, as no allocation fails in it. */
TEST_P(ProviderOutOfMemory, FailsCleanlyOrGivesTheRightAnswer)
{
    const auto group = to_params({{"group", curve.name}}), pair = to_params(pair_of(d));
    const auto options = to_params(deterministic("SHA256"));
    const Bytes expected = import_key(plain, pair_of(d)).sign(digest, options.get()).value();
    const auto steps = [&] {
        const Handle key = make_key(ours, pair.get(), false),
                     fresh = make_key(ours, group.get(), true);

        if (!key.key || !fresh.key)
            return false;
        const auto one_way = key.derive(fresh), other_way = fresh.derive(key);
        EXPECT_TRUE(!one_way || !other_way || one_way == other_way);
        const auto signature = key.sign(digest, options.get());
        EXPECT_EQ(signature.value_or(expected), expected);
        EXPECT_NE(fresh.verify(digest, expected), 1);
        EXPECT_NE(key.verify(digest, {1}), 1);
        EVP_PKEY_free(EVP_PKEY_dup(key.get()));
        return one_way && other_way && signature;
    };
    size_t index = 0;

    ASSERT_TRUE(steps());
    ERR_clear_error();
    for (bool reached = true; reached; index += under_slow_tool() ? 3 : 1) {
        reached = with_failing_allocation(index, steps);
        ERR_clear_error();
    }
    EXPECT_GT(index, 50U);
}

using ThreadsInTheProvider = ProviderTest;
RUN_OVER(ThreadsInTheProvider, std::vector(1, every_curve().front()));

/* They race to bind the default provider, and to make a domain, a stock key and a table. */
TEST_P(ThreadsInTheProvider, ShareOneKey)
{
    const Values pair = pair_of(d);
    const auto together = [](const std::function<void()> &steps) {
        std::thread threads[] = {std::thread(steps), std::thread(steps), std::thread(steps)};

        for (std::thread &each : threads)
            each.join();
    };

    together([&] {
        int no_cache = 0;
        EXPECT_TRUE(OSSL_PROVIDER_query_operation(ours.ecjet(), OSSL_OP_KEYMGMT, &no_cache));
    });
    /* OpenSSL is not instrumented, so ThreadSanitizer misreads its lock-free first fetches. */
    const Handle other = generate_key(ours, {{"group", "P-384"}});
    ASSERT_TRUE(other.derive(other) && other.verify(digest, other.sign(digest).value()) == 1);
    together([&] { EXPECT_TRUE(import_key(ours, pair).is_served()); });
    const Handle key = import_key(ours, pair);
    together([&] {
        for (int i = 0; i < ECJET_USES_BEFORE_TABLE / 2; i++) {
            EXPECT_EQ(key.verify(digest, key.sign(digest).value()), 1);
            EXPECT_NE(key.verify(digest, {1}), 1);
        }
        EXPECT_TRUE(key.derive(key));
    });
}

using ConstantTimeProvider = UnderMemcheck<ProviderTest>;
RUN_OVER(ConstantTimeProvider, without_sm2(every_backend()));

TEST_P(ConstantTimeProvider, ImportingSigningAndDeriving)
{
    const auto pair = to_params(pair_of(d));
    const OSSL_PARAM *secret = OSSL_PARAM_locate(pair.get(), "priv");
    const Handle peer = import_key(ours, public_half(generator));

    taint(secret->data, secret->data_size);
    const Handle key = make_key(ours, pair.get(), false);
    EXPECT_EQ(key.verify(digest, key.sign(digest).value()), 1);
    EXPECT_EQ(
        key.verify(digest, key.sign(digest, to_params(deterministic("SHA256")).get()).value()), 1);
    const Bytes shared = key.derive(peer).value();
    EXPECT_TRUE(disclose(shared.data(), shared.size()));
    EXPECT_EQ(Int::from_bytes(shared), reference.mul_base(d).x);
    EXPECT_TRUE(key.is_served());
}

TEST(ProviderPolicy, NeverAnswersARequestForFips)
{
    const Context ours;

    for (const char *query : {"fips=yes", "provider=ecjet,fips=yes"}) {
        EXPECT_EQ(EVP_KEYMGMT_fetch(ours.get(), "EC", query), nullptr);
        EXPECT_EQ(EVP_SIGNATURE_fetch(ours.get(), "ECDSA", query), nullptr);
        EXPECT_EQ(EVP_KEYEXCH_fetch(ours.get(), "ECDH", query), nullptr);
    }
    ERR_clear_error();
}

TEST(ProviderPolicy, IsChosenOnlyWhileItIsLoaded)
{
    const Context context(false);
    const auto holder = [&] {
        const auto keys = own(EVP_KEYMGMT_fetch(context.get(), "EC", nullptr), EVP_KEYMGMT_free);
        return std::string(OSSL_PROVIDER_get0_name(EVP_KEYMGMT_get0_provider(keys.get())));
    };

    EXPECT_EQ(holder(), "default");
    OSSL_PROVIDER_add_builtin(context.get(), "ecjet", OSSL_provider_init);
    for (int round = 0; round < 3; round++) {
        OSSL_PROVIDER *ecjet = OSSL_PROVIDER_load(context.get(), "ecjet");

        EXPECT_EQ(holder(), "ecjet");
        OSSL_PROVIDER_unload(ecjet);
        EXPECT_EQ(holder(), "default");
    }
}

TEST(ProviderPolicy, KeepsPrivateKeysInTheSecureHeap)
{
    in_child_process([] {
        ASSERT_GT(CRYPTO_secure_malloc_init(1 << 16, 16), 0);
        const Context ours;
        size_t size = 0;

        generate_key(ours, {{"group", "P-256"}}); /* the random generator's state stays there */
        const size_t used_before = CRYPTO_secure_used();
        {
            const Handle key = generate_key(ours, {{"group", "P-256"}});
            EXPECT_TRUE(CRYPTO_secure_allocated(test_served_secret(key.get(), &size)));
        }
        EXPECT_EQ(CRYPTO_secure_used(), used_before);
    });
}

} // namespace
