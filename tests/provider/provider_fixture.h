/* The fixture of the provider's tests. The reference is a context that has the default one alone.
 */
#pragma once

#include "support/context.h"
#include "support/der.h"
#include "support/fixture.h"
#include "support/internals.h"
#include "support/signatures.h"

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/param_build.h>

#include <variant>

/* Names and values, as OSSL_PARAMs. */
using Value = std::variant<const char *, int, Int, Bytes>;
using Values = std::vector<std::pair<const char *, Value>>;

inline Owned<OSSL_PARAM> to_params(const Values &values)
{
    const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);

    for (const auto &[name, value] : values) {
        if (const auto *string = std::get_if<const char *>(&value))
            OSSL_PARAM_BLD_push_utf8_string(builder.get(), name, *string, 0);
        else if (const auto *small = std::get_if<int>(&value))
            OSSL_PARAM_BLD_push_int(builder.get(), name, *small);
        else if (const auto *number = std::get_if<Int>(&value))
            OSSL_PARAM_BLD_push_BN(builder.get(), name, number->get());
        else if (const auto *bytes = std::get_if<Bytes>(&value))
            OSSL_PARAM_BLD_push_octet_string(builder.get(), name, bytes->data(), bytes->size());
    }
    return own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
}

inline Values operator+(Values a, const Values &b)
{
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

/* A key, or null after a refusal, and the calls on it. */
struct Handle {
    Owned<EVP_PKEY_CTX> operation() const
    {
        return {EVP_PKEY_CTX_new_from_pkey(libctx, get(), nullptr), EVP_PKEY_CTX_free};
    }

    std::optional<Bytes> sign(const Bytes &digest, const OSSL_PARAM *options = nullptr) const
    {
        const auto signing = operation();

        if (!signing || EVP_PKEY_sign_init_ex(signing.get(), options) != 1)
            return std::nullopt;
        return written([&](uint8_t *out, size_t *size) {
            return EVP_PKEY_sign(signing.get(), out, size, digest.data(), digest.size());
        });
    }

    int verify(const Bytes &digest, const Bytes &der) const
    {
        const auto verifying = operation();

        if (!verifying || EVP_PKEY_verify_init(verifying.get()) != 1)
            return -9;
        return EVP_PKEY_verify(verifying.get(), der.data(), der.size(), digest.data(),
                               digest.size());
    }

    std::optional<Bytes> derive(const Handle &peer, const OSSL_PARAM *options = nullptr,
                                bool checks = true) const
    {
        const auto deriving = operation();

        if (!deriving || EVP_PKEY_derive_init_ex(deriving.get(), options) != 1 ||
            EVP_PKEY_derive_set_peer_ex(deriving.get(), peer.get(), checks) != 1)
            return std::nullopt;
        const Owned<EVP_PKEY_CTX> copy(EVP_PKEY_CTX_dup(deriving.get()), EVP_PKEY_CTX_free);
        return written(
            [&](uint8_t *out, size_t *size) { return EVP_PKEY_derive(copy.get(), out, size); });
    }

    /* Asks for the size first. */
    static std::optional<Bytes> written(const std::function<int(uint8_t *, size_t *)> &write)
    {
        size_t size = 0;

        if (write(nullptr, &size) != 1)
            return std::nullopt;
        Bytes out(size);
        if (write(out.data(), &size) != 1)
            return std::nullopt;
        out.resize(size);
        return out;
    }

    /* Whether ecjet has done all of its work so far. */
    bool is_served() const
    {
        size_t size = 0;

        return test_served_secret(get(), &size) != nullptr;
    }

    EVP_PKEY *get() const { return key.get(); }

    OSSL_LIB_CTX *libctx;
    Owned<EVP_PKEY> key;
};

inline Handle make_key(const Context &context, const OSSL_PARAM *params, bool generates,
                       int selection = EVP_PKEY_KEYPAIR)
{
    const Owned<EVP_PKEY_CTX> making(EVP_PKEY_CTX_new_from_name(context.get(), "EC", nullptr),
                                     EVP_PKEY_CTX_free);
    EVP_PKEY *key = nullptr;

    if (making && generates && EVP_PKEY_keygen_init(making.get()) == 1 &&
        EVP_PKEY_CTX_set_params(making.get(), params) == 1)
        EVP_PKEY_generate(making.get(), &key);
    if (making && !generates && EVP_PKEY_fromdata_init(making.get()) == 1)
        EVP_PKEY_fromdata(making.get(), &key, selection, const_cast<OSSL_PARAM *>(params));
    return {context.get(), {key, EVP_PKEY_free}};
}

inline Handle import_key(const Context &context, const Values &values,
                         int selection = EVP_PKEY_KEYPAIR)
{
    return make_key(context, to_params(values).get(), false, selection);
}

inline Handle generate_key(const Context &context, const Values &values)
{
    return make_key(context, to_params(values).get(), true);
}

inline std::vector<Setting> without_sm2(std::vector<Setting> settings)
{
    const auto is_sm2 = [](const Setting &s) {
        return s.backend->curve->name == std::string("SM2");
    };

    settings.erase(std::remove_if(settings.begin(), settings.end(), is_sm2), settings.end());
    return settings;
}

class ProviderTest : public CurveTest
{
protected:
    /* The steps must give the same text and queue the same errors with the provider as without. */
    void expect_like_default(const std::function<std::string(const Context &)> &steps) const
    {
        const auto outcome = [&](const Context &context) {
            const std::string result = steps(context);
            return result + patched().take_errors();
        };

        EXPECT_EQ(outcome(ours), outcome(plain));
    }

    Values public_half(const Point &p,
                       point_conversion_form_t form = POINT_CONVERSION_UNCOMPRESSED) const
    {
        return {{"group", curve.name}, {"pub", reference.encode(reference.make(p).get(), form)}};
    }

    Values pair_of(const Int &secret) const
    {
        return public_half(reference.mul_base(secret)) + Values{{"priv", secret}};
    }

    const Context ours{true}, plain{false};
    const Int d = 1 + inputs.uniform(n - 1);
    const Bytes digest = inputs.bytes(32);
};
