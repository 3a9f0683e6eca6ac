/* SM2's signatures and encryption through EVP, against stock. */
#include "support/frontend_fixture.h"
#include "support/der.h"

namespace
{

std::optional<Bytes> transform(const EvpKey &key, decltype(&EVP_PKEY_encrypt_init) start,
                               decltype(&EVP_PKEY_encrypt) run, const Bytes &in)
{
    const auto context = key.context();
    Bytes out(in.size() + 200);
    size_t size = out.size();

    if (start(context.get()) != 1 ||
        run(context.get(), out.data(), &size, in.data(), in.size()) != 1)
        return std::nullopt;
    out.resize(size);
    return out;
}

class FrontendSm2 : public FrontendTest
{
protected:
    void expect_verdict(const Int &key, const Int &e, const Int &r, const Int &s, int verdict) const
    {
        expect_like_stock([&](const Library &library) {
            EXPECT_EQ(EvpKey(library, "SM2", key).verify(e.bytes(32), der_of({r, s})), verdict)
                << e << ", " << r << ", " << s;
            return "";
        });
    }

    const Int d = 1 + inputs.uniform(n - 2);
    const EvpKey ours{patched(), "SM2", d}, theirs{stock(), "SM2", d};
};

std::vector<Setting> sm2_backends()
{
    std::vector<Setting> settings;

    for (const Setting &setting : every_backend())
        if (setting.backend->curve->name == std::string("SM2"))
            settings.push_back(setting);
    return settings;
}

/* The slow tools run this curve only at full depth. */
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(FrontendSm2);
RUN_OVER(FrontendSm2, sm2_backends());

TEST_P(FrontendSm2, SignsAsStockDoesWithTheSameRandomness)
{
    expect_like_stock([&](const Library &library) {
        const EvpKey &key = &library == &stock() ? theirs : ours;
        const FakeRandom random(library);

        return text(key.sign(digest).value());
    });
}

TEST_P(FrontendSm2, VerifiesStocksSignaturesAndBuildsATable)
{
    const Bytes signature = theirs.sign(digest).value();
    const size_t memory_before = ecjet_key_cache_size();

    for (size_t i = 0; i < ECJET_USES_BEFORE_TABLE; i++) {
        ASSERT_EQ(ours.verify(digest, signature), 1);
        ASSERT_EQ(ours.verify(inputs.bytes(32), signature), 0);
    }
    ERR_clear_error();
    EXPECT_GT(ecjet_key_cache_size(), memory_before);
}

/* A signature is valid if r = e + x(s G + (r + s) Q) modulo n. The digest is solved for. */
TEST_P(FrontendSm2, JudgesCornerCasesAsStockDoes)
{
    const Int any = 1 + inputs.uniform(n - 1);

    for (const auto &[r, s] : {std::pair(Int(1), any), {n - 1, any}, {any, 1}, {any, n - 1}}) {
        const Int e = (r - reference.mul_base((s + (r + s) * d) % n).x) % n;

        expect_verdict(d, e, r, s, 1);
        expect_verdict(d, (e + 1) % n, r, s, 0);
    }
    for (const Int &e : {Int(0), n, power_of_two(256) - 1}) {
        const Int r = (e + reference.mul_base(any).x) % n;

        expect_verdict(d, e, r, divide(any - r * d, 1 + d, n), 1);
    }
    expect_verdict(d, 1, any, n - any, 0);
    expect_verdict(d, any, any, divide(-any * d, 1 + d, n), 0); /* the sum is infinity */
    for (const Int &outside : {Int(0), n}) {
        expect_verdict(d, 1, outside, any, 0);
        expect_verdict(d, 1, any, outside, 0);
    }
}

TEST_P(FrontendSm2, EachLibraryDecryptsTheOthersMessages)
{
    const Library *libraries[] = {&patched(), &stock()};
    const EvpKey *keys[] = {&ours, &theirs};

    for (size_t from = 0, to = 1; from < 2; from++, to--) {
        const Bytes message = inputs.bytes(1 + inputs.index(100));
        const auto decrypt = [&](const Bytes &sealed) {
            return transform(*keys[to], libraries[to]->EVP_PKEY_decrypt_init,
                             libraries[to]->EVP_PKEY_decrypt, sealed);
        };
        Bytes sealed = transform(*keys[from], libraries[from]->EVP_PKEY_encrypt_init,
                                 libraries[from]->EVP_PKEY_encrypt, message)
                           .value();

        EXPECT_EQ(decrypt(sealed), message);
        sealed[10] ^= 1; /* in the ephemeral point */
        EXPECT_EQ(decrypt(sealed), std::nullopt);
        EXPECT_NE(libraries[to]->take_errors(), "");
    }
}

} // namespace
