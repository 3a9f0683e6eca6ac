/* Public keys outside the subgroup of a tuned binary curve: refusing them, and verifying anyway. */
#include "support/binary_fixture.h"

#include "support/key_table.h"

#include <openssl/core_names.h>

namespace
{

class FrontendBinaryKey : public BinaryTest
{
protected:
    Owned<EVP_PKEY> import_public(const Library &library, const Point &p) const
    {
        std::string name = curve.name;
        Bytes octets = reference.encode(reference.make(p).get(), POINT_CONVERSION_UNCOMPRESSED);
        OSSL_PARAM values[] = {
            OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name.data(), name.size()),
            OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, octets.data(), octets.size()),
            OSSL_PARAM_END};
        const auto context = own(library.EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr),
                                 library.EVP_PKEY_CTX_free);
        EVP_PKEY *key = nullptr;

        require(library.EVP_PKEY_fromdata_init(context.get()) == 1, "start an import");
        library.EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, values);
        return own(key, library.EVP_PKEY_free);
    }

    /* The answers of the three validations, each followed by its errors. */
    std::string validations(const EvpKey &own_key, const Library &library, const Point &p) const
    {
        const Owned<EVP_PKEY> peer = import_public(library, p);
        const auto checking =
            own(library.EVP_PKEY_CTX_new(peer.get(), nullptr), library.EVP_PKEY_CTX_free);
        const auto deriving = own_key.context();
        const Key key(Group(library, curve.name), std::nullopt, p);
        const auto outcome = [&](int answer) {
            return std::to_string(answer) + library.take_errors() + ";";
        };

        require(library.EVP_PKEY_derive_init(deriving.get()) == 1, "start a derivation");
        std::string result = outcome(library.EVP_PKEY_public_check(checking.get()));
        result += outcome(library.EC_KEY_check_key(key.get()));
        return result + outcome(library.EVP_PKEY_derive_set_peer(deriving.get(), peer.get()));
    }

    /* The sum's x must match, and an x that is one bit off must not. */
    void check_claim(const Int &u1, const Int &u2, const Int &key, const KeyTable &table) const
    {
        const Point sum = point_at(logarithm_of(u1, 0) + u2 * key);
        const ecjet_point q = to_point(point_at(key), curve);

        for (const int error : {0, 1}) {
            const ecjet_claim claim = {
                scalar(u1 % n), scalar(u2), 1, {to_element(sum.x ^ error, curve)}};
            const ecjet_verdict if_finite = error ? ECJET_MISMATCH : ECJET_MATCH;
            const ecjet_verdict expected = sum.finite ? if_finite : ECJET_AT_INFINITY;

            EXPECT_EQ(backend.check_vartime(&claim, &q), expected) << u1 << ", " << u2;
            EXPECT_EQ(backend.check_with_table_vartime(&claim, table.get()), expected)
                << u1 << ", " << u2;
        }
    }

    /* With s = r, u2 is 1 and the key is the point minus u1 G. */
    int verify_at(const Point &point, const Int &r) const
    {
        const Key key(strict_group(), std::nullopt,
                      reference.add(point, reference.negate(generator)));

        return key.verify(digest_of(r, n), {r, r});
    }
};

RUN_OVER(FrontendBinaryKey, every_binary_backend());

TEST_P(FrontendBinaryKey, IsRefusedAsStockRefusesIt)
{
    static std::map<std::pair<const ecjet_curve *, Int>, std::string> from_stock;
    const EvpKey own_key(patched(), curve.name, 5), stock_key(stock(), curve.name, 5);

    for (const Int &logarithm : logarithms_of_every_kind()) {
        const Point p = point_at(logarithm);
        const std::string answers = validations(own_key, patched(), p);
        std::string &expected = from_stock[{&curve, logarithm}];

        if (expected.empty())
            expected = validations(stock_key, stock(), p);
        EXPECT_EQ(answers, expected) << p;
        EXPECT_EQ(answers == "1;1;1;", logarithm % h == 0) << p;
    }
}

TEST_P(FrontendBinaryKey, VerifiesAsTheEquationSays)
{
    for (const Int &logarithm : logarithms_of_every_kind()) {
        const Key key(strict_group(), std::nullopt, point_at(logarithm));
        const Int u1 = inputs.uniform(n), u2 = inputs.uniform(n);
        const Int r = point_at(logarithm_of(u1, 0) + u2 * logarithm).x % n, s = divide(r, u2, n);
        const Bytes message = digest_of(u1 * s % n, n);

        /* n - s negates u2 modulo n only, so it fails outside the subgroup. */
        for (const bool with_table : {false, true}) {
            ASSERT_TRUE(!with_table || EC_KEY_precompute_mult(key.get(), nullptr));
            EXPECT_EQ(key.verify(message, {r, s}), 1) << logarithm;
            EXPECT_EQ(key.verify(message, {r, n - s}), logarithm % h == 0) << logarithm;
        }
    }
}

/* The key is G + coset S, so sums meet their terms, infinity and T, both midway and at the end. */
TEST_P(FrontendBinaryKey, SumsThatCollideOrHaveSmallOrder)
{
    const Int u = inputs.uniform(n >> 2) * 4, high = power_of_two(n.bits() - 20);

    for (const int64_t coset : {int64_t{1}, h - 2}) {
        const Int key = logarithm_of(1, coset);
        const KeyTable table(backend, to_point(point_at(key), curve));

        for (int64_t low = 0; low < h; low++)
            check_claim(-(u + low), u + low, key, table);
        check_claim(u, u, key, table);
        check_claim(high + 3, high + 5, key, table);
        check_claim(3 - high, high + 5, key, table);
        check_claim(-1, 1, key, table);
        check_claim(1, 0, key, table);
    }
}

TEST_P(FrontendBinaryKey, SumsUnderAKeyOfSmallOrder)
{
    const Int u = inputs.uniform(n >> 2) * 4;

    for (const Int &key : small_order_logarithms()) {
        const KeyTable table(backend, to_point(point_at(key), curve));

        for (int64_t low = 0; low < h; low++) {
            check_claim(0, u + low, key, table);
            check_claim(low + 1, u + low, key, table);
        }
    }
}

TEST_P(FrontendBinaryKey, EveryCandidateForXInEveryCoset)
{
    for (Int start = 1; start < parameters.field_limit(); start = start + n) {
        for (Int x = start; x < start + 12; x = x + 1) {
            if (const auto point = reference.lift(x)) {
                ASSERT_EQ(verify_at(*point, x % n), 1) << x;
            }
        }
    }
    /* T has x = 0, and r = n is out of range. */
    EXPECT_EQ(verify_at(point_at(order_two), 1), 0);
}

} // namespace
