/*
 * X25519 and Ed25519 keys. Each is the default provider's own object, which ecjet reads afresh for
 * every operation. So no copy can go stale, and all that is not arithmetic is that provider's code.
 */
#ifndef ECJET_PROVIDER_CURVE25519_TYPES_H
#define ECJET_PROVIDER_CURVE25519_TYPES_H

#include "provider/provider.h"

extern const ecjet_key_type ecjet_x25519_keys, ecjet_ed25519_keys;

#endif
