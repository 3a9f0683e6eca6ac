/*
 * ECDSA and ECDH on 1 to ECJET_CHUNK items of one curve, with the results of schemes/. Items go
 * four at a time through the lanes where the back end has them, and all share their inversions.
 * `blinds` is null, or has a factor for each item. Four lanes share their first item's.
 */
#ifndef ECJET_BATCH_SCHEMES_H
#define ECJET_BATCH_SCHEMES_H

#include "schemes/ecdsa.h"

/* By this many, an inversion is a few percent of the cheapest operation. */
enum { ECJET_CHUNK = 16 };

typedef struct {
    ecjet_scalar key, digest, nonce;
    ecjet_signature signature; /* a result, like the next */
    bool is_usable;
} ecjet_signing;

typedef struct {
    const ecjet_point *key;
    const void *table; /* the key's, or null */
    ecjet_scalar digest;
    ecjet_signature signature;
    ecjet_verdict verdict; /* the result */
} ecjet_verification;

typedef struct {
    ecjet_term term; /* whose product is finite */
    uint8_t *secret; /* receives ecjet_field_size bytes */
} ecjet_exchange;

void ecjet_sign_chunk(const ecjet_backend *backend, ecjet_signing *items, size_t count,
                      const ecjet_element *blinds);
void ecjet_verify_chunk_vartime(const ecjet_backend *backend, ecjet_verification *items,
                                size_t count);
void ecjet_exchange_chunk(const ecjet_backend *backend, const ecjet_exchange *items, size_t count,
                          const ecjet_element *blinds);

#endif
