/* Randomness from OpenSSL's private generator. */
#ifndef ECJET_METHOD_RANDOM_H
#define ECJET_METHOD_RANDOM_H

#include "method/internals.h"
#include "schemes/source.h"

/* The source blinds on exactly the groups where stock's ladder would. */
ecjet_source ecjet_source_for(const EC_GROUP *group, OSSL_LIB_CTX *libctx);

#endif
