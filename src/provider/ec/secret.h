/* A private scalar in the secure heap. It never changes, so the copies of a key share it. */
#ifndef ECJET_PROVIDER_EC_SECRET_H
#define ECJET_PROVIDER_EC_SECRET_H

#include "curves/curve.h"
#include "provider/host.h"

typedef struct {
    unsigned references;
    /* As the parameter "priv" has it: in native byte order, and as long as the curve's order. */
    size_t size;
    uint8_t *bytes;
} ecjet_secret;

/* Returns null, and raises an error, for want of memory. */
ecjet_secret *ecjet_secret_new(const ecjet_scalar *value, const ecjet_curve *curve);

/* Returns null also for what is no number in [1, n - 1]. Raises no error. */
ecjet_secret *ecjet_secret_read(const OSSL_PARAM *number, const ecjet_curve *curve);

/* These two take null. */
ecjet_secret *ecjet_secret_share(ecjet_secret *secret);
void ecjet_secret_free(ecjet_secret *secret);

/* The caller wipes the result. */
void ecjet_secret_value(ecjet_scalar *value, const ecjet_secret *secret);

#endif
