/* The inputs on which the manual says that ecjet differs from stock. The sequences avoid them. */
#ifndef ECJET_DIFFERENTIAL_EXCEPTIONS_H
#define ECJET_DIFFERENTIAL_EXCEPTIONS_H

#include "reference.h"

/* Which front end the output is for. */
extern bool for_the_patch;

/*
 * docs/openssl.md, "Where results differ from stock": on a curve with a special method, explicit
 * parameters that match no name still get the named group's method.
 */
bool avoids_unnamed_variants(const curve *c);

/* The rest are in docs/provider.md, "What a provider cannot make right". */

/* A fetched ECDSA refuses a key of another type with another error. */
bool avoids_fetched_ecdsa(const EVP_PKEY *key);

/*
 * On 4.0, stock shares a wrapped EC_KEY and the provider copies it. So such a key gets no bad
 * point, which could not be copied, and no context outlives a change to it. Nor is it asked for its
 * cofactor mode, which a copy loses where it can have no effect. Takes null.
 */
bool is_copied_unlike_stock(const EVP_PKEY *key);

#endif
