/* Joins each type of key to the default provider's algorithms for it. */
#ifndef ECJET_PROVIDER_BINDING_H
#define ECJET_PROVIDER_BINDING_H

#include "provider/provider.h"

/* Fills the provider's bindings and slots. The caller holds its lock, and calls this once. */
void ecjet_bind(ecjet_provider *provider, const OSSL_PROVIDER *stock);

void ecjet_unbind(ecjet_provider *provider);

#endif
