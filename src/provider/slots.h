/* Makes ecjet's version of one of the default provider's algorithms. */
#ifndef ECJET_PROVIDER_SLOTS_H
#define ECJET_PROVIDER_SLOTS_H

#include "provider/provider.h"

/*
 * Fills the provider's next slot, which offers only such functions as `stock` has. Returns null if
 * the slots have run out.
 */
ecjet_slot *ecjet_add_slot(ecjet_binding *binding, const ecjet_algorithm *algorithm,
                           const OSSL_ALGORITHM *stock, bool relays);

#endif
