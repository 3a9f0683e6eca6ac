/* Scalar multiplication on tuned curves. */
#ifndef ECJET_METHOD_TUNED_SUM_H
#define ECJET_METHOD_TUNED_SUM_H

#include "method/products.h"

/* Sets r to the sum of the products. Declines points that are off the curve, and null scalars. */
ecjet_outcome ecjet_tuned_sum(const ecjet_backend *backend, const EC_GROUP *group, EC_POINT *r,
                              const ecjet_products *products, BN_CTX *ctx);

#endif
