/* ECDSA_sign, ECDSA_verify and ECDSA_size, which read and write DER, against stock. */
#include "support/frontend_fixture.h"
#include "support/der.h"

extern "C" {
#include "schemes/der.h"
}

namespace
{

class FrontendDer : public FrontendTest
{
protected:
    const Key &key_of(const Library &library) const
    {
        return &library == &stock() ? stock_key : own_key;
    }

    /* The buffers have no room to spare, for the sanitizer. */
    static std::optional<Bytes> sign(const Library &library, const Key &key, const Bytes &message,
                                     const PreparedNonce *setup = nullptr)
    {
        Bytes der(library.ECDSA_size(key.get()));
        unsigned size = 1;
        const int done =
            library.ECDSA_sign_ex(0, message.data(), static_cast<int>(message.size()), der.data(),
                                  &size, setup ? setup->nonce_inverse.get() : nullptr,
                                  setup ? setup->r.get() : nullptr, key.get());

        EXPECT_TRUE(done ? size <= der.size() : size == 0);
        der.resize(size);
        return done ? std::optional(der) : std::nullopt;
    }

    static int verify(const Library &library, const Key &key, const Bytes &message,
                      const Bytes &der)
    {
        return library.ECDSA_verify(0, message.data(), static_cast<int>(message.size()),
                                    Bytes(der).data(), static_cast<int>(der.size()), key.get());
    }

    void expect_verdict_like_stock(const Bytes &der) const
    {
        SCOPED_TRACE(text(der));
        expect_like_stock([&](const Library &library) {
            return std::to_string(verify(library, key_of(library), digest, der));
        });
    }

    /* Each length of an integer, with and without a sign byte, and so each length of the whole. */
    std::vector<Int> integers_of_every_length() const
    {
        std::vector<Int> values = {n - 1};

        for (size_t bits = 7; bits + 1 < n.bits(); bits += 8)
            values.insert(values.end(), {power_of_two(bits) - 1, power_of_two(bits)});
        return values;
    }

    const Int d = inputs.uniform(n);
    const Point q = group.mul_base(d);
    const Key own_key{group, d, q}, stock_key{reference, d, q};
};

RUN_OVER(FrontendDer, every_curve());

TEST_P(FrontendDer, SizesAreStocks)
{
    expect_like_stock([&](const Library &library) {
        unsigned size = 0;
        const int done = library.ECDSA_sign_ex(0, digest.data(), 32, nullptr, &size, nullptr,
                                               nullptr, key_of(library).get());

        return testing::PrintToString(std::tuple(
            done, size, library.ECDSA_size(key_of(library).get()), library.ECDSA_size(nullptr)));
    });
}

TEST_P(FrontendDer, StockAcceptsItsSignatures)
{
    const Key strict(strict_group(), d, q);

    for (size_t i = 0; i < multiplications(16); i++) {
        const Bytes der = sign(patched(), strict, digest).value();

        ASSERT_EQ(verify(stock(), stock_key, digest, der), 1) << text(der);
        ASSERT_EQ(verify(patched(), strict, digest, der), 1) << text(der);
    }
}

/* With the nonce's inverse given as 1, s is e + r d, so the digest chooses it. */
TEST_P(FrontendDer, WritesAndReadsIntegersOfEveryLength)
{
    for (const Int &value : integers_of_every_length()) {
        for (const Signature &wanted : {Signature{value, n - 1}, {1, value}, {value, value}}) {
            const PreparedNonce setup = {1, wanted.r};
            const Bytes message = digest_of((wanted.s - wanted.r * d) % n, n), der = der_of(wanted);
            ecjet_signature read;

            ASSERT_EQ(text(sign(patched(), own_key, message, &setup)), text(der));
            ASSERT_EQ(text(sign(stock(), stock_key, message, &setup)), text(der));
            ASSERT_EQ(ecjet_der_decode_vartime(&read, der.data(), der.size(), &curve.order),
                      ECJET_NO_FAULT);
            ASSERT_EQ(value_of(read.r, curve.order), wanted.r);
            ASSERT_EQ(value_of(read.s, curve.order), wanted.s);
        }
    }
}

TEST_P(FrontendDer, SigningFailsAsInStock)
{
    const PreparedNonce setup = {1, 1};

    expect_like_stock([&](const Library &library) {
        return text(sign(library, key_of(library), digest_of(n - d, n), &setup));
    });
    expect_like_stock([&](const Library &library) {
        return text(sign(library, Key(Group(library, curve.name), std::nullopt, q), digest));
    });
}

TEST_P(FrontendDer, JudgesEdgeValuesAsStockDoes)
{
    const Int radix = power_of_two(64 * curve.order.limbs);
    const auto [r, s] = own_key.sign(digest).value();

    for (const Int &edge : {Int(0), Int(1), n - 1, n, n + r, n + s, radix + r, radix + s}) {
        expect_verdict_like_stock(der_of({edge, s}));
        expect_verdict_like_stock(der_of({r, edge}));
    }
    /* This r leads to infinity. */
    expect_verdict_like_stock(der_of({divide(-integer_of(digest, n), d, n), s}));
}

TEST_P(FrontendDer, RefusesOtherEncodingsOfAGoodSignatureAsStockDoes)
{
    const Signature good = own_key.sign(digest).value();
    const Bytes r = tagged(2, digits_of(good.r)), s = tagged(2, digits_of(good.s));
    std::vector<Bytes> encodings = {
        tagged(0x30, join({r, s}), 1),
        tagged(0x30, join({r, s}), 2),
        tagged(0x31, join({r, s})),
        join({{0x30, 0x80}, r, s, {0, 0}}),
        join({{0x30, static_cast<uint8_t>(r.size() + s.size()), 0}, r, s}),
        join({der_of(good), {0}}),
        sequence({r, s, {0}}),
        sequence({r, tagged(2, {1}), s}),
        sequence({r}),
        sequence({})};

    for (const bool first : {true, false}) {
        const Bytes digits = digits_of(first ? good.r : good.s);

        for (const Bytes &bad : {tagged(2, digits, 1), tagged(2, join({{0}, digits})),
                                 tagged(2, join({{0xff}, digits})), tagged(3, digits),
                                 tagged(2, {}), tagged(2, {0x80}), tagged(2, {0, 1})})
            encodings.push_back(first ? sequence({bad, s}) : sequence({r, bad}));
    }
    for (const Bytes &der : encodings) {
        expect_verdict_like_stock(der);
        EXPECT_NE(verify(patched(), own_key, digest, der), 1) << text(der);
        ERR_clear_error();
    }
}

TEST_P(FrontendDer, JudgesTruncationsAndMutationsAsStockDoes)
{
    const Signature good = textbook_signature(group, d, integer_of(digest, n), inputs.uniform(n));
    const Bytes der = der_of(good);
    const size_t second = der.size() - digits_of(good.s).size() - 2;

    for (auto end = der.begin(); end != der.end(); end++)
        expect_verdict_like_stock({der.begin(), end});
    expect_verdict_like_stock(der);
    /* Tags, lengths and leading digits are where a parser decides. */
    for (size_t i = 0; i < rounds(150) && !HasFailure(); i++) {
        Bytes changed = der;
        const auto place =
            changed.begin() + static_cast<ptrdiff_t>(inputs.index(2) * second + inputs.index(5));
        const int bytes[] = {0, 0x80, 0x81, 0xff, *place + 1, *place - 1, inputs.bytes(1)[0]};
        const auto byte = static_cast<uint8_t>(bytes[inputs.index(std::size(bytes))]);

        if (i % 8 == 0)
            *place = byte;
        else if (i % 2 == 0)
            changed.erase(place);
        else
            changed.insert(place, byte);
        if (i % 16 > 8)
            changed[changed[1] == 0x81 ? 2 : 1] += changed.size() - der.size();
        expect_verdict_like_stock(changed);
    }
}

ECDSA_SIG *sign_as_one_two(const unsigned char *, int, const BIGNUM *, const BIGNUM *, EC_KEY *)
{
    ECDSA_SIG *signature = ECDSA_SIG_new();

    ECDSA_SIG_set0(signature, BN_dup(Int(1).get()), BN_dup(Int(2).get()));
    return signature;
}

int answer_seven(const unsigned char *, int, const ECDSA_SIG *, EC_KEY *)
{
    return 7;
}

TEST_P(FrontendDer, CallsTheSigningAndVerifyingFunctionsOfAKeysOwnMethod)
{
    for (const bool replace_signing : {true, false}) {
        const auto method = own(EC_KEY_METHOD_new(EC_KEY_OpenSSL()), EC_KEY_METHOD_free);
        const Key key(group, d, q);
        decltype(&ECDSA_sign_ex) sign_der = nullptr;
        decltype(&ECDSA_verify) verify_der = nullptr;

        EC_KEY_METHOD_get_sign(method.get(), &sign_der, nullptr, nullptr);
        EC_KEY_METHOD_get_verify(method.get(), &verify_der, nullptr);
        if (replace_signing)
            EC_KEY_METHOD_set_sign(method.get(), sign_der, nullptr, sign_as_one_two);
        else
            EC_KEY_METHOD_set_verify(method.get(), verify_der, answer_seven);
        ASSERT_TRUE(EC_KEY_set_method(key.get(), method.get()));

        const Bytes der = sign(patched(), key, digest).value();
        EXPECT_EQ(der == der_of({1, 2}), replace_signing);
        EXPECT_EQ(verify(patched(), key, digest, der), replace_signing ? 0 : 7);
    }
}

} // namespace
