/* OpenSSL's SHA-512, without a fetch. */
#ifndef ECJET_METHOD_HASH_H
#define ECJET_METHOD_HASH_H

#include "schemes/hash.h"

ecjet_sha512 ecjet_openssl_sha512;

#endif
