/*
 * OpenSSL's private EC types, which every file of the EC_METHOD front end works on.
 *
 * A hook does the work itself when the group is a tuned curve and the input is well formed.
 * Anything else goes to the stock method's hook, which gives stock's result or error.
 */
#ifndef ECJET_METHOD_INTERNALS_H
#define ECJET_METHOD_INTERNALS_H

#include "internal/deprecated.h"

#include <openssl/err.h>

#include "crypto/bn.h"
#include "crypto/ec/ec_local.h"
#include "curves/curve.h"

/* ECJET_DECLINED means that nothing was done, and that stock's code should take over. */
typedef enum { ECJET_FAILED, ECJET_DONE, ECJET_DECLINED } ecjet_outcome;

/* One of ecjet's two methods. A pointer to its first member is also a pointer to it. */
typedef struct {
    EC_METHOD method;
    const EC_METHOD *generic;
    CRYPTO_ONCE once;
} ecjet_method;

/* Returns the stock method that this method of ecjet's stands in for. */
static inline const EC_METHOD *ecjet_generic_method(const EC_METHOD *method)
{
    return __atomic_load_n(&((const ecjet_method *)method)->generic, __ATOMIC_RELAXED);
}

#endif
