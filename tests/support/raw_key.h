/* X25519 and Ed25519 through EVP, in either library and any library context. */
#pragma once

#include "support/library.h"

#include <openssl/core_names.h>

/* A form of Ed25519. A null instance leaves the options out. */
struct Variant {
    const char *instance = nullptr;
    Bytes context = {};
};

/* Each call makes its keys anew. */
struct RawKeys {
    Owned<EVP_PKEY> key(const char *type, const Bytes &bytes, bool is_private) const
    {
        const auto make = is_private ? library.EVP_PKEY_new_raw_private_key_ex
                                     : library.EVP_PKEY_new_raw_public_key_ex;

        return own(make(libctx, type, nullptr, bytes.data(), bytes.size()), library.EVP_PKEY_free);
    }

    Bytes public_key(const char *type, const Bytes &secret) const
    {
        Bytes bytes(32);
        size_t size = bytes.size();

        require(library.EVP_PKEY_get_raw_public_key(key(type, secret, true).get(), bytes.data(),
                                                    &size) == 1,
                "read a public key");
        return bytes;
    }

    std::optional<Bytes> agree(const Bytes &secret, const Bytes &peer) const
    {
        const auto exchange = own(
            library.EVP_PKEY_CTX_new_from_pkey(libctx, key("X25519", secret, true).get(), nullptr),
            library.EVP_PKEY_CTX_free);
        Bytes shared(32);
        size_t size = shared.size();

        if (library.EVP_PKEY_derive_init(exchange.get()) != 1 ||
            library.EVP_PKEY_derive_set_peer(exchange.get(), key("X25519", peer, false).get()) !=
                1 ||
            library.EVP_PKEY_derive(exchange.get(), shared.data(), &size) != 1)
            return std::nullopt;
        return shared;
    }

    std::optional<Bytes> sign(const Bytes &secret, const Bytes &message,
                              const Variant &variant = {}) const
    {
        const auto signer =
            started(library.EVP_DigestSignInit_ex, key("ED25519", secret, true).get(), variant);
        Bytes signature(64);
        size_t size = signature.size();

        if (!signer || library.EVP_DigestSign(signer.get(), signature.data(), &size, message.data(),
                                              message.size()) != 1)
            return std::nullopt;
        return signature;
    }

    int verify(const Bytes &public_key, const Bytes &message, const Bytes &signature,
               const Variant &variant = {}) const
    {
        const auto verifier = started(library.EVP_DigestVerifyInit_ex,
                                      key("ED25519", public_key, false).get(), variant);

        return verifier ? library.EVP_DigestVerify(verifier.get(), signature.data(),
                                                   signature.size(), message.data(), message.size())
                        : -9;
    }

    Owned<EVP_MD_CTX> started(decltype(&EVP_DigestSignInit_ex) init, EVP_PKEY *key,
                              Variant variant) const
    {
        auto context = own(library.EVP_MD_CTX_new(), library.EVP_MD_CTX_free);
        const OSSL_PARAM options[] = {
            OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_INSTANCE,
                                             const_cast<char *>(variant.instance), 0),
            variant.context.empty()
                ? OSSL_PARAM_construct_end()
                : OSSL_PARAM_construct_octet_string(OSSL_SIGNATURE_PARAM_CONTEXT_STRING,
                                                    variant.context.data(), variant.context.size()),
            OSSL_PARAM_construct_end()};

        if (init(context.get(), nullptr, nullptr, libctx, nullptr, key,
                 variant.instance != nullptr ? options : nullptr) != 1)
            context.reset();
        return context;
    }

    const Library &library;
    OSSL_LIB_CTX *libctx = nullptr;
};
