/* The arguments of the mul hook, which asks for a sum of products. */
#ifndef ECJET_METHOD_PRODUCTS_H
#define ECJET_METHOD_PRODUCTS_H

#include "method/internals.h"

typedef struct {
    const BIGNUM *base_scalar; /* multiplies the generator, or is null */
    size_t count;
    const EC_POINT **points;
    const BIGNUM **scalars;
} ecjet_products;

/* Returns the number of terms, the generator's included. */
static inline size_t ecjet_term_count(const ecjet_products *products)
{
    return products->count + (products->base_scalar != NULL);
}

#endif
