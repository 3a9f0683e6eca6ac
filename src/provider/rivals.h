/*
 * Finds whatever else a program's keys could be meant for. ecjet sees neither a query nor the order
 * of providers, so it cannot tell whether such a rival would be chosen, and stands aside for any.
 */
#ifndef ECJET_PROVIDER_RIVALS_H
#define ECJET_PROVIDER_RIVALS_H

#include "provider/provider.h"

/* Returns the default provider if it is active, or null. */
const OSSL_PROVIDER *ecjet_find_default_provider(const ecjet_provider *provider);

/* Makes each of a bound provider's types of key stand aside if it has a rival. */
void ecjet_yield_to_rivals(ecjet_provider *provider);

#endif
