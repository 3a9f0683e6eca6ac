/* Keys in the provider say and do what they would in the default one. */
#include "provider/provider_fixture.h"

#include <openssl/encoder.h>

namespace
{

std::string text(const OSSL_PARAM *params)
{
    std::string result;

    for (; params != nullptr && params->key != nullptr; params++) {
        const auto *data = static_cast<const uint8_t *>(params->data);
        result += params->key + (" " + ::text(Bytes(data, data + params->data_size))) + "\n";
    }
    return result;
}

std::string exports_of(const Handle &key)
{
    std::string result;

    for (const int selection : {EVP_PKEY_KEYPAIR, EVP_PKEY_PUBLIC_KEY, EVP_PKEY_KEY_PARAMETERS}) {
        OSSL_PARAM *exported = nullptr;

        if (key.key)
            EVP_PKEY_todata(key.get(), selection, &exported);
        result += text(exported);
        OSSL_PARAM_free(exported);
    }
    return result;
}

std::string encodings_of(const Handle &key)
{
    std::string result;

    for (const int selection : {EVP_PKEY_KEYPAIR, EVP_PKEY_PUBLIC_KEY, EVP_PKEY_KEY_PARAMETERS,
                                OSSL_KEYMGMT_SELECT_PUBLIC_KEY}) {
        for (const char *format : {"PEM", "TEXT"}) {
            const auto encoder =
                own(OSSL_ENCODER_CTX_new_for_pkey(key.get(), selection, format, nullptr, nullptr),
                    OSSL_ENCODER_CTX_free);
            uint8_t *data = nullptr;
            size_t size = 0;

            if (OSSL_ENCODER_to_data(encoder.get(), &data, &size))
                result.append(data, data + size);
            OPENSSL_free(data);
        }
    }
    ERR_clear_error(); /* the encoders take another route to another provider's key */
    return result;
}

/* The questions that a plain key answers by itself come first. */
std::string everything_about(const Handle &key)
{
    if (!key.key)
        return "refused";
    const auto checking = key.operation();
    std::string result;

    for (const int answer :
         {EVP_PKEY_get_bits(key.get()), EVP_PKEY_get_size(key.get()),
          EVP_PKEY_get_security_bits(key.get()), EVP_PKEY_get_id(key.get()),
          EVP_PKEY_missing_parameters(key.get()), EVP_PKEY_check(checking.get()),
          EVP_PKEY_public_check(checking.get()), EVP_PKEY_public_check_quick(checking.get()),
          EVP_PKEY_private_check(checking.get()), EVP_PKEY_param_check(checking.get())})
        result += std::to_string(answer) + " ";
    for (const OSSL_PARAM *each = EVP_PKEY_gettable_params(key.get()); each->key != nullptr;
         each++) {
        Bytes room(each->data_type == OSSL_PARAM_INTEGER ? sizeof(int) : 160);
        OSSL_PARAM asked[] = {OSSL_PARAM_DEFN(each->key, each->data_type, room.data(), room.size()),
                              OSSL_PARAM_END};

        result += std::to_string(EVP_PKEY_get_params(key.get(), asked)) + text(asked);
    }
    result += patched().take_errors();
    return result + encodings_of(key);
}

using ProviderKeys = ProviderTest;
RUN_OVER(ProviderKeys, without_sm2(every_curve()));

TEST_P(ProviderKeys, AreGeneratedValidAndDistinct)
{
    const Handle key = generate_key(ours, {{"group", curve.name}});
    EVP_PKEY *second = nullptr;
    const auto from_template = key.operation();

    ASSERT_TRUE(EVP_PKEY_keygen_init(from_template.get()) == 1 &&
                EVP_PKEY_keygen(from_template.get(), &second) == 1);
    const Handle other = {ours.get(), own(second, EVP_PKEY_free)};
    EXPECT_EQ(EVP_PKEY_check(key.operation().get()), 1);
    EXPECT_EQ(EVP_PKEY_eq(key.get(), other.get()), 0);
    EXPECT_EQ(EVP_PKEY_parameters_eq(key.get(), other.get()), 1);
    EXPECT_TRUE(key.is_served() && other.is_served());

    const auto legacy = own(EVP_PKEY_get1_EC_KEY(key.get()), EC_KEY_free);
    const Int secret = Int::from(EC_KEY_get0_private_key(legacy.get()));
    EXPECT_EQ(EVP_PKEY_eq(key.get(), import_key(plain, pair_of(secret)).get()), 1);
}

TEST_P(ProviderKeys, AreImportedAndCopiedAsInTheDefaultProvider)
{
    const Values group = {{"group", curve.name}}, pair = pair_of(d), g = public_half(generator);
    std::vector<Values> cases = {
        pair,
        group,
        g,
        {},
        public_half(generator, POINT_CONVERSION_COMPRESSED),
        public_half(generator, POINT_CONVERSION_HYBRID),
        public_half(Point()),
        public_half({generator.x, generator.y ^ 1}),
        group + Values{{"priv", d}},
        group + Values{{"pub", Bytes{4, 1}}},
        g + Values{{"priv", Int(2)}},
        g + Values{{"priv", Int(0)}},
        g + Values{{"priv", n + 1}},
        g + Values{{"priv", (n << 128) + 1}},
        pair + Values{{"point-format", "compressed"}},
        pair + Values{{"point-format", "sideways"}},
        pair + Values{{"encoding", "explicit"}},
        pair + Values{{"include-public", 0}},
        pair + Values{{"use-cofactor-flag", 1}},
        pair + Values{{"group-check", "named-nist"}},
    };

    if (curve.is_binary)
        cases.push_back(public_half(reference.add(reference.lift(0).value(), generator)));
    /* Options do not depend on the curve, and encoders are slow. */
    for (size_t i = 0; i < cases.size();
         i += under_slow_tool()                                                       ? 7
              : curve.field.bits == 163 || curve.field.bits == 224 || at_full_depth() ? 1
                                                                                      : 10) {
        SCOPED_TRACE(i);
        for (const int selection : {EVP_PKEY_KEYPAIR, EVP_PKEY_PUBLIC_KEY})
            expect_like_default([&](const Context &context) {
                const Handle key = import_key(context, cases[i], selection);
                const Handle copy = {context.get(),
                                     {key.key ? EVP_PKEY_dup(key.get()) : nullptr, EVP_PKEY_free}};
                const int equal = copy.key ? EVP_PKEY_eq(key.get(), copy.get()) : 9;
                const std::string exported = exports_of(key);

                return std::to_string(equal) + exported +
                       everything_about(selection == EVP_PKEY_KEYPAIR ? copy : key);
            });
    }
}

TEST_P(ProviderKeys, ChangeAsInTheDefaultProvider)
{
    const Bytes signature = der_of(Key(reference, 1).sign(digest).value());
    const auto encoded_as = [&](auto form) {
        return Values{{"encoded-pub-key", public_half(generator, form)[1].second}};
    };

    for (const Values &change :
         {encoded_as(POINT_CONVERSION_UNCOMPRESSED), encoded_as(POINT_CONVERSION_COMPRESSED),
          Values{{"encoded-pub-key", Bytes{4, 1}}}, Values{{"encoding", "explicit"}}})
        expect_like_default([&](const Context &context) {
            const Handle key = import_key(context, pair_of(d));

            /* It gets a stock key and, in a fast run, a table. Neither may outlive the change. */
            for (int i = 0; i < (under_slow_tool() ? 1 : ECJET_USES_BEFORE_TABLE); i++)
                key.verify(digest, signature);
            std::string result = std::to_string(key.verify(digest, {1}));
            result += std::to_string(EVP_PKEY_set_params(key.get(), to_params(change).get()));
            result += std::to_string(key.verify(digest, signature));
            result += exports_of(key);
            return result + everything_about(key);
        });
}

/* The failed change leaves (x, y + 2) in the key, whose compressed form is that of a good point. */
TEST_P(ProviderKeys, StayInvalidAfterAFailedChangeOfPoint)
{
    Bytes off_curve = std::get<Bytes>(public_half(generator)[1].second);

    off_curve.back() ^= 2;
    expect_like_default([&](const Context &context) {
        const Handle key = import_key(context, pair_of(d));

        EXPECT_NE(EVP_PKEY_set1_encoded_public_key(key.get(), off_curve.data(), off_curve.size()),
                  1);
        EXPECT_EQ(EVP_PKEY_set_utf8_string_param(key.get(), "point-format", "compressed"), 1);
        return std::to_string(EVP_PKEY_public_check(key.operation().get()));
    });
}

TEST_P(ProviderKeys, TakeTheirTemplatesGroupAsInTheDefaultProvider)
{
    const auto generate_like = [&](const Context &context, const Values &change) {
        const Handle model = import_key(context, pair_of(d));
        EVP_PKEY *made = nullptr;

        EXPECT_EQ(EVP_PKEY_set_params(model.get(), to_params(change).get()), 1);
        const auto making = model.operation();
        EXPECT_TRUE(EVP_PKEY_keygen_init(making.get()) == 1 &&
                    EVP_PKEY_keygen(making.get(), &made) == 1);
        return Handle{context.get(), own(made, EVP_PKEY_free)};
    };

    EXPECT_TRUE(generate_like(ours, {{"include-public", 0}}).is_served());
    for (const Values &change :
         {Values{{"include-public", 0}}, Values{{"encoding", "explicit"}},
          Values{{"point-format", "compressed"}}, Values{{"seed", Bytes(20, 7)}}})
        expect_like_default([&](const Context &context) {
            const Handle key = generate_like(context, change);
            uint8_t seed[64] = {};
            OSSL_PARAM *group = nullptr;

            EVP_PKEY_get_octet_string_param(key.get(), "seed", seed, sizeof seed, nullptr);
            EVP_PKEY_todata(key.get(), EVP_PKEY_KEY_PARAMETERS, &group);
            return text(own(group, OSSL_PARAM_free).get()) + ::text(Bytes(seed, seed + 64));
        });
}

TEST_P(ProviderKeys, ChangeUnderALiveContextAsInTheDefaultProvider)
{
    const Bytes signature = der_of(Key(reference, 1).sign(digest).value());

    expect_like_default([&](const Context &context) {
        const Handle key = import_key(context, pair_of(d)),
                     peer = import_key(context, {{"group", curve.name}});
        const auto verifying = peer.operation(), deriving = key.operation();
        const Values point = {{"encoded-pub-key", public_half(generator)[1].second}};
        Bytes secret(80);
        size_t none = 0, size = secret.size();
        std::string result;

        for (const int answer : {
                 EVP_PKEY_verify_init(verifying.get()),
                 EVP_PKEY_derive_init(deriving.get()),
                 EVP_PKEY_set_params(peer.get(), to_params(point).get()),
                 EVP_PKEY_set_int_param(key.get(), "use-cofactor-flag", 1),
                 EVP_PKEY_verify(verifying.get(), signature.data(), signature.size(), digest.data(),
                                 32),
                 EVP_PKEY_derive_set_peer(deriving.get(), peer.get()),
                 EVP_PKEY_derive(deriving.get(), secret.data(), &none),
                 EVP_PKEY_derive(deriving.get(), secret.data(), &size),
             })
            result += std::to_string(answer);
        ERR_clear_error();
        return result + ::text(secret);
    });
}

TEST_P(ProviderKeys, AreEncodedAlikeByAnOpensslWithoutDeprecatedFunctions)
{
    const Values changed_point = {{"encoded-pub-key", public_half(generator)[1].second}};

    test_hide_deprecated_functions(1);
    for (const Values &change : {Values{{"point-format", "compressed"}}, changed_point,
                                 Values{{"encoding", "explicit"}, {"seed", digest}}})
        expect_like_default([&](const Context &context) {
            const Handle key = import_key(context, pair_of(d));

            EXPECT_EQ(key.verify(digest, key.sign(digest).value()), 1);
            EXPECT_EQ(EVP_PKEY_set_params(key.get(), to_params(change).get()), 1);
            return encodings_of(key);
        });
    test_hide_deprecated_functions(0);
}

TEST(ProviderOtherCurves, ReachTheDefaultProvider)
{
    const Context ours, plain(false);
    const Bytes digest(32, 7);
    const Parameters p = Group(stock(), "secp160r1").parameters();
    const Values hand_built = {
        {"field-type", "prime-field"},
        {"p", p.field},
        {"a", p.a},
        {"b", p.b},
        {"order", p.order},
        {"cofactor", p.cofactor},
        {"generator", join({{4}, p.generator.x.bytes(20), (p.field - p.generator.y).bytes(20)})}};

    for (const Values &domain :
         {Values{{"group", "secp160r1"}},
          {{"group", "c2pnb163v1"}},
          hand_built,
          {{"group", "P-256"}, {"point-format", "compressed"}, {"encoding", "explicit"}}}) {
        const Handle key = generate_key(ours, domain), theirs = generate_key(plain, domain);

        ASSERT_TRUE(key.key && theirs.key);
        EXPECT_FALSE(key.is_served());
        EXPECT_EQ(EVP_PKEY_check(key.operation().get()), 1);
        EXPECT_EQ(key.verify(digest, key.sign(digest).value()), 1);
        EXPECT_EQ(key.derive(theirs).value(), theirs.derive(key).value());
    }
    for (const Values &domain :
         {Values{}, {{"group", "P-255"}}, {{"group", "p-256"}}, {{"group", 5}}}) {
        EXPECT_FALSE(generate_key(ours, domain).key);
        const std::string errors = patched().take_errors();
        EXPECT_FALSE(generate_key(plain, domain).key);
        EXPECT_EQ(errors, patched().take_errors());
    }
}

} // namespace
