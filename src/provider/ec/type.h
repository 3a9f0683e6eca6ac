/* EC keys, with ECDSA, ECDH and DHKEM. */
#ifndef ECJET_PROVIDER_EC_TYPE_H
#define ECJET_PROVIDER_EC_TYPE_H

#include "provider/provider.h"

extern const ecjet_key_type ecjet_ec_keys;

#endif
