/* The algorithms on EC keys, each of which has a file of its own. */
#ifndef ECJET_PROVIDER_EC_ALGORITHMS_H
#define ECJET_PROVIDER_EC_ALGORITHMS_H

#include "provider/provider.h"

/* The family is ECDSA with a fixed hash, such as ECDSA-SHA256. */
extern const ecjet_algorithm ecjet_ec_keymgmt, ecjet_ec_ecdsa, ecjet_ec_ecdsa_family, ecjet_ec_ecdh,
    ecjet_ec_dhkem;

#endif
