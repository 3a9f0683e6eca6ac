/* X25519 and Ed25519 through the patch and the provider, against stock. */
#include "support/context.h"
#include "support/ed25519_cases.h"
#include "support/raw_key.h"

namespace
{

class Frontend25519 : public EdwardsTest
{
protected:
    /* The steps must give the same text and queue the same errors as on stock. Returns that text.
     */
    std::string expect_like_stock(const std::function<std::string(const RawKeys &)> &steps) const
    {
        std::string expected = steps(theirs);
        const std::string errors = stock().take_errors();

        for (OSSL_LIB_CTX *libctx : {plain.get(), provided.get()}) {
            EXPECT_EQ(steps({patched(), libctx}), expected);
            EXPECT_EQ(patched().take_errors(), errors);
        }
        return expected;
    }

    std::string verdict_on(const Ed25519Case &c, const Variant &variant = {}) const
    {
        return expect_like_stock([&](const RawKeys &keys) {
            return std::to_string(keys.verify(c.public_key, c.message, c.signature, variant));
        });
    }

    Bytes some_key() { return little_endian(inputs.below(power_of_two(256))); }

    const Context plain{false}, provided{true};
    const RawKeys theirs{stock()};
};

RUN_OVER(Frontend25519, every_real_edwards_backend());

TEST_P(Frontend25519, DerivesStocksPublicKeys)
{
    for (size_t i = multiplications(100); i > 0; i--) {
        const Bytes secret = some_key();

        for (const char *type : {"X25519", "ED25519"})
            expect_like_stock(
                [&](const RawKeys &keys) { return text(keys.public_key(type, secret)); });
    }
}

TEST_P(Frontend25519, AgreesAndFailsAsStockDoes)
{
    std::vector<Bytes> peers = x25519_peers();
    size_t failures = 0;

    for (size_t i = multiplications(100); i > 0; i--)
        peers.push_back(some_key());
    for (const Bytes &peer : peers) {
        const Bytes secret = some_key();

        failures += expect_like_stock([&](const RawKeys &keys) {
                        return text(keys.agree(secret, peer));
                    }) == "failed";
    }
    EXPECT_GE(failures, 14U);
}

TEST_P(Frontend25519, SignsInEveryFormAsStockDoes)
{
    const Variant variants[] = {{},
                                {"Ed25519"},
                                {"Ed25519", {1}},
                                {"ED25519CTX", {1}},
                                {"Ed25519ctx"},
                                {"Ed25519ctx", inputs.bytes(255)},
                                {"Ed25519ctx", inputs.bytes(256)},
                                {"Ed25519ph"},
                                {"Ed25519ph", inputs.bytes(40)},
                                {"Ed448"},
                                {"other"}};

    for (size_t i = multiplications(12); i > 0; i--) {
        for (const Variant &variant : variants) {
            const Bytes secret = some_key(), message = inputs.bytes(i == 1 ? 0 : inputs.index(300));

            expect_like_stock(
                [&](const RawKeys &keys) { return text(keys.sign(secret, message, variant)); });
            const std::optional<Bytes> signature = theirs.sign(secret, message, variant);
            const Ed25519Case made = {theirs.public_key("ED25519", secret), message,
                                      signature.value_or(Bytes(64))};

            stock().take_errors();
            EXPECT_EQ(verdict_on(made, variant) == "1", signature.has_value());
            verdict_on(made, variants[inputs.index(std::size(variants))]);
        }
    }
}

TEST_P(Frontend25519, JudgesOddKeysAndSignaturesAsStockDoesWithAndWithoutATable)
{
    std::map<std::string, size_t> verdicts;
    Bytes tabled;

    for (const Ed25519Case &each : ed25519_cases()) {
        ecjet_key_cache_flush();
        verdicts[verdict_on(each)]++;
    }
    EXPECT_GT(verdicts["1"], ed25519_cases().size() / 40);
    EXPECT_GT(verdicts["0"], ed25519_cases().size() / 2);
    for (const Ed25519Case &each : ed25519_cases()) {
        if (under_slow_tool() && !tabled.empty() && tabled != each.public_key)
            break;
        if (std::exchange(tabled, each.public_key) != each.public_key) {
            const bool is_key =
                curve.lift(from_little_endian(tabled) % power_of_two(255), false).has_value();

            ecjet_key_cache_flush();
            for (int uses = 0; uses < ECJET_USES_BEFORE_TABLE; uses++)
                RawKeys{patched()}.verify(tabled, {}, Bytes(64));
            patched().take_errors();
            ASSERT_EQ(ecjet_key_cache_size() > 0, is_key);
        }
        verdict_on(each);
    }
}

TEST_P(Frontend25519, RefusesASignatureOfAnotherSize)
{
    const Bytes secret = some_key();
    Ed25519Case made = {theirs.public_key("ED25519", secret), {}, theirs.sign(secret, {}).value()};

    for (const size_t size : {65, 63, 0}) {
        made.signature.resize(size);
        EXPECT_EQ(verdict_on(made), "0");
    }
}

} // namespace
