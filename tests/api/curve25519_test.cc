/* X25519 and Ed25519 through the C API: the RFCs' examples, stock's results, and refusals. */
#include "api/api_fixture.h"
#include "support/ed25519_cases.h"
#include "support/raw_key.h"

namespace
{

const ecjet_curve *named(const char *name)
{
    const ecjet_curve *curve = nullptr;

    require(ecjet_curve_find(&curve, name) == ECJET_OK, "find a curve");
    return curve;
}

ecjet_private_key private_key(const ecjet_curve *curve, const Bytes &bytes)
{
    ecjet_private_key key;

    require(ecjet_private_key_import(&key, curve, SPAN(bytes)) == ECJET_OK, "import a private key");
    return key;
}

/* Unset if the bytes are refused. */
ecjet_public_key public_key(const ecjet_curve *curve, const Bytes &bytes)
{
    ecjet_public_key key;
    const ecjet_status status = ecjet_public_key_import(&key, curve, SPAN(bytes));

    EXPECT_TRUE(status == ECJET_OK || status == ECJET_ERROR_OFF_CURVE);
    return key;
}

Bytes public_half(const ecjet_private_key &secret)
{
    ecjet_public_key key;
    Output out;

    EXPECT_EQ(ecjet_public_key_derive(&key, &secret, nullptr), ECJET_OK);
    EXPECT_EQ(ecjet_public_key_export(INTO(out), &key, ECJET_POINT_COMPRESSED), ECJET_OK);
    return out.value();
}

class Api25519 : public EdwardsTest
{
protected:
    Bytes agree(const Bytes &secret, const Bytes &peer) const
    {
        const ecjet_private_key own = private_key(x25519, secret);
        const ecjet_public_key other = public_key(x25519, peer);
        Output out;

        EXPECT_EQ(ecjet_agree(INTO(out), &own, &other, nullptr), ECJET_OK);
        return out.value();
    }

    static Bytes sign(const ecjet_private_key &key, const Bytes &message)
    {
        Output out;

        EXPECT_EQ(ecjet_sign(INTO(out), &key, SPAN(message), ECJET_SIGNATURE_FIXED, nullptr),
                  ECJET_OK);
        return out.value();
    }

    const ecjet_curve *x25519 = named("x25519"), *ed25519 = named("Ed25519");
    const RawKeys theirs{stock()};
};

RUN_OVER(Api25519, every_real_edwards_backend());

/* Section 5.2. A million rounds take most of a minute. */
TEST_P(Api25519, PassesTheIteratedTestOfRfc7748)
{
    const std::map<size_t, std::string> expected = {
        {1, "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"},
        {1000, "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"},
        {1000000, "7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424"}};
    const size_t last = under_slow_tool() ? 1 : at_full_depth() ? 1000000 : 1000;
    Bytes k = little_endian(9), u = k;

    for (size_t round = 1; round <= last; round++) {
        u = std::exchange(k, agree(k, u));
        if (expected.count(round) > 0) {
            EXPECT_EQ(k, from_hex(expected.at(round))) << round;
        }
    }
}

/* The first three of section 7.1. OpenSSL's own data, which the system tests run, has the others.
 */
TEST_P(Api25519, SignsTheExamplesOfRfc8032)
{
    const char *const examples[][3] = {
        {"9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60", "",
         "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
         "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"},
        {"4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb", "72",
         "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
         "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"},
        {"c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7", "af82",
         "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
         "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a"}};

    for (const auto &[secret, message, signature] : examples)
        EXPECT_EQ(sign(private_key(ed25519, from_hex(secret)), from_hex(message)),
                  from_hex(signature));
}

TEST_P(Api25519, GeneratesAndExportsKeysThatStockTakes)
{
    for (const ecjet_curve *each : {x25519, ed25519}) {
        SeededRandom random;
        ecjet_private_key key;
        Output secret;

        ASSERT_EQ(ecjet_private_key_generate(&key, each, &random.source), ECJET_OK);
        ASSERT_EQ(ecjet_private_key_export(INTO(secret), &key), ECJET_OK);
        EXPECT_EQ(public_half(key), theirs.public_key(ecjet_curve_name(each), secret.value()));
        random.bytes_left = 31;
        EXPECT_EQ(ecjet_private_key_generate(&key, each, &random.source), ECJET_ERROR_RANDOM);
        EXPECT_EQ(ecjet_private_key_export(INTO(secret), &key), ECJET_ERROR_UNSET_KEY);
    }
}

TEST_P(Api25519, SignsMessagesOfAnyLengthSinglyAndInABatch)
{
    const size_t count = under_slow_tool() ? 18 : 270;
    const Bytes secrets[] = {inputs.bytes(32), inputs.bytes(32)};
    const ecjet_private_key keys[] = {private_key(ed25519, secrets[0]),
                                      private_key(ed25519, secrets[1])};
    std::vector<Bytes> messages, signatures(count, Bytes(64));
    std::vector<ecjet_sign_item> items;

    for (size_t i = 0; i < count; i++) {
        messages.push_back(inputs.bytes(i + 1 < count ? i : 70000));
        items.push_back({&keys[i % 2], SPAN(messages[i]), SPAN(signatures[i]), 0, ECJET_OK});
    }
    ASSERT_EQ(ecjet_sign_batch(SPAN(items), ECJET_SIGNATURE_FIXED, nullptr, 2), ECJET_OK);
    for (size_t i = 0; i < count; i++) {
        ASSERT_EQ(signatures[i], theirs.sign(secrets[i % 2], messages[i])) << i;
        ASSERT_EQ(signatures[i], sign(keys[i % 2], messages[i]));
    }
}

TEST_P(Api25519, AgreesInABatchAsStockDoes)
{
    const std::vector<Bytes> &encodings = x25519_peers();
    const Bytes secret = inputs.bytes(32);
    const ecjet_private_key own = private_key(x25519, secret);
    std::vector<ecjet_public_key> peers(encodings.size());
    std::vector<Output> outputs(peers.size());
    std::vector<ecjet_agree_item> items;

    for (size_t i = 0; i < peers.size(); i++) {
        peers[i] = public_key(x25519, encodings[i]);
        items.push_back({&own, &peers[i], SPAN(outputs[i].bytes), 0, ECJET_OK});
    }
    EXPECT_EQ(ecjet_agree_batch(SPAN(items), nullptr, 1), ECJET_ERROR_INFINITY);
    for (size_t i = 0; i < peers.size(); i++) {
        const std::optional<Bytes> expected = theirs.agree(secret, encodings[i]);

        outputs[i].size = items[i].size;
        EXPECT_EQ(items[i].status, expected ? ECJET_OK : ECJET_ERROR_INFINITY);
        EXPECT_EQ(outputs[i].value(), expected.value_or(Bytes()));
        EXPECT_EQ(outputs[i].is_untouched(), !expected);
    }
    stock().take_errors();
}

TEST_P(Api25519, JudgesAsStockDoesSinglyInABatchAndWhenPrepared)
{
    const std::vector<Ed25519Case> &cases = ed25519_cases();
    std::map<Bytes, std::array<ecjet_public_key, 2>> keys;
    std::vector<Bytes> tables;
    std::vector<ecjet_verify_item> items;

    for (const Ed25519Case &each : cases) {
        const ecjet_public_key imported = public_key(ed25519, each.public_key);
        const auto [place, is_new] = keys.insert({each.public_key, {imported, imported}});
        auto &[plain, prepared] = place->second;

        if (is_new && (!under_slow_tool() || tables.size() < 2)) {
            tables.emplace_back(ecjet_table_size(ed25519));
            EXPECT_NE(ecjet_public_key_prepare(&prepared, &plain, SPAN(tables.back())),
                      ECJET_ERROR_SHORT_BUFFER);
        }
        for (const ecjet_public_key *key : {&plain, &prepared})
            items.push_back({key, SPAN(each.message), SPAN(each.signature), ECJET_OK});
    }
    EXPECT_NE(ecjet_verify_batch(SPAN(items), ECJET_SIGNATURE_FIXED, 2), ECJET_OK);
    for (size_t i = 0; i < items.size(); i++) {
        const Ed25519Case &c = cases[i / 2];

        ASSERT_EQ(items[i].status == ECJET_OK,
                  theirs.verify(c.public_key, c.message, c.signature) == 1)
            << i;
        ASSERT_EQ(
            ecjet_verify(items[i].key, SPAN(c.message), SPAN(c.signature), ECJET_SIGNATURE_FIXED),
            items[i].status);
    }
    stock().take_errors();
}

TEST_P(Api25519, RefusesWhatItsKeysCannotDo)
{
    const Bytes bytes = encoding_of(curve.generator), signature(64);
    const ecjet_private_key agreeing = private_key(x25519, bytes),
                            signing = private_key(ed25519, bytes);
    const ecjet_public_key peer = public_key(x25519, bytes), verifying = public_key(ed25519, bytes);
    ecjet_public_key unused;
    ecjet_private_key unset;
    Output out;

    EXPECT_EQ(ecjet_sign(INTO(out), &agreeing, SPAN(bytes), ECJET_SIGNATURE_FIXED, nullptr),
              ECJET_ERROR_WRONG_PURPOSE);
    EXPECT_EQ(ecjet_verify(&peer, SPAN(bytes), SPAN(signature), ECJET_SIGNATURE_FIXED),
              ECJET_ERROR_WRONG_PURPOSE);
    EXPECT_EQ(ecjet_agree(INTO(out), &signing, &verifying, nullptr), ECJET_ERROR_WRONG_PURPOSE);
    EXPECT_EQ(ecjet_public_key_prepare(&unused, &peer, SPAN(out.bytes)), ECJET_ERROR_WRONG_PURPOSE);
    EXPECT_EQ(ecjet_agree(INTO(out), &agreeing, &verifying, nullptr), ECJET_ERROR_CURVE_MISMATCH);
    EXPECT_EQ(ecjet_sign(INTO(out), &signing, SPAN(bytes), ECJET_SIGNATURE_DER, nullptr),
              ECJET_ERROR_UNKNOWN_FORMAT);
    EXPECT_EQ(ecjet_sign(INTO(out), &signing, nullptr, 1, ECJET_SIGNATURE_FIXED, nullptr),
              ECJET_ERROR_NULL);
    EXPECT_EQ(ecjet_verify(&verifying, SPAN(bytes), SPAN(bytes), ECJET_SIGNATURE_FIXED),
              ECJET_ERROR_TRUNCATED);
    EXPECT_EQ(ecjet_public_key_import(&unused, x25519, SPAN(signature)), ECJET_ERROR_OVERSIZED);
    EXPECT_EQ(ecjet_public_key_import(&unused, ed25519, little_endian(2).data(), 32),
              ECJET_ERROR_OFF_CURVE);
    EXPECT_EQ(ecjet_private_key_import(&unset, ed25519, bytes.data(), 31), ECJET_ERROR_TRUNCATED);
    EXPECT_EQ(ecjet_sign(out.bytes.data(), 63, &out.size, &signing, SPAN(bytes),
                         ECJET_SIGNATURE_FIXED, nullptr),
              ECJET_ERROR_SHORT_BUFFER);
    EXPECT_EQ(out.size, 64U);
    EXPECT_TRUE(out.is_untouched());
    for (size_t i = 0; ecjet_curve_at(i) != nullptr; i++)
        EXPECT_TRUE(ecjet_curve_at(i) != x25519 && ecjet_curve_at(i) != ed25519);
}

} // namespace
