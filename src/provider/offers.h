/* What the provider offers to OpenSSL, and when. */
#ifndef ECJET_PROVIDER_OFFERS_H
#define ECJET_PROVIDER_OFFERS_H

#include "provider/provider.h"

/*
 * Looks at the other providers, binds to the default one the first time, and yields to any rival.
 * Returns false while the default provider is not active. Safe from any thread.
 */
bool ecjet_survey(ecjet_provider *provider);

OSSL_FUNC_provider_query_operation_fn ecjet_query_operation;

#endif
