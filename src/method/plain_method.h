/* Asks the stock method in a group's ecjet.plain, which must be set. Errors are that method's. */
#ifndef ECJET_METHOD_PLAIN_METHOD_H
#define ECJET_METHOD_PLAIN_METHOD_H

#include "method/products.h"

/* Returns whether that method takes this equation. */
bool ecjet_plain_method_accepts(const EC_GROUP *group, const BIGNUM *p, const BIGNUM *a,
                                const BIGNUM *b, BN_CTX *ctx);
bool ecjet_plain_method_mul(const EC_GROUP *group, EC_POINT *r, const ecjet_products *products,
                            BN_CTX *ctx);

#endif
