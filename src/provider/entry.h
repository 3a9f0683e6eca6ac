/* The provider's entry point, and the list of library contexts that have loaded it. */
#ifndef ECJET_PROVIDER_ENTRY_H
#define ECJET_PROVIDER_ENTRY_H

#include "provider/provider.h"

/* OSSL_provider_init under a name that no other module can take over. */
OSSL_provider_init_fn ecjet_provider_init;

/* Returns the provider that this concrete library context has loaded, or null. */
ecjet_provider *ecjet_provider_in(const OSSL_LIB_CTX *libctx);

#endif
