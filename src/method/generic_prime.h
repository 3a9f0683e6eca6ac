/* Scalar multiplication on prime curves that are not tuned. */
#ifndef ECJET_METHOD_GENERIC_PRIME_H
#define ECJET_METHOD_GENERIC_PRIME_H

#include "method/products.h"

/* Declines a group that is no elliptic curve over a prime field, and points that are off it. */
ecjet_outcome ecjet_generic_prime_mul(const EC_GROUP *group, EC_POINT *r,
                                      const ecjet_products *products, BN_CTX *ctx);

#endif
