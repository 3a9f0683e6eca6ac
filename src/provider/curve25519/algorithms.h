/* ecjet's versions of the default provider's algorithms on X25519 and Ed25519 keys. */
#ifndef ECJET_PROVIDER_CURVE25519_ALGORITHMS_H
#define ECJET_PROVIDER_CURVE25519_ALGORITHMS_H

#include "provider/provider.h"

extern const ecjet_algorithm ecjet_x25519_keymgmt, ecjet_x25519_exchanges, ecjet_x25519_dhkem;
extern const ecjet_algorithm ecjet_ed25519_keymgmt, ecjet_ed25519_signatures;

#endif
