/* SHA-512 (FIPS 180-4), for nonces and Ed25519. Only the message's length affects its time. */
#ifndef ECJET_SERVICES_SHA512_H
#define ECJET_SERVICES_SHA512_H

#include "schemes/hash.h"

/* The caller wipes the stack that this used. */
ecjet_sha512 ecjet_sha512_digest;

#endif
