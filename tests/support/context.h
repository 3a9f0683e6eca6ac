/* A library context of the patched libcrypto, with or without the provider under test. */
#pragma once

#include "support/library.h"

#include <openssl/provider.h>

class Context
{
public:
    explicit Context(bool with_ecjet = true)
    {
        providers.push_back(OSSL_PROVIDER_load(get(), "default"));
        if (with_ecjet) {
            OSSL_PROVIDER_add_builtin(get(), "ecjet", OSSL_provider_init);
            providers.push_back(OSSL_PROVIDER_load(get(), "ecjet"));
        }
        require(providers.back() != nullptr, "load a provider");
    }
    Context(const Context &) = delete;

    ~Context()
    {
        for (OSSL_PROVIDER *provider : providers)
            OSSL_PROVIDER_unload(provider);
    }

    OSSL_LIB_CTX *get() const { return context.get(); }
    const OSSL_PROVIDER *ecjet() const { return providers.at(1); }

private:
    Owned<OSSL_LIB_CTX> context = own(OSSL_LIB_CTX_new(), OSSL_LIB_CTX_free);
    std::vector<OSSL_PROVIDER *> providers;
};
