/* The keys that a sequence holds. */
#ifndef ECJET_DIFFERENTIAL_POOL_H
#define ECJET_DIFFERENTIAL_POOL_H

#include "reference.h"

typedef struct {
    EVP_PKEY *key;
    const curve *curve;
} held_key;

size_t keys_held(void);

/* The pool must not be empty. The result lasts until the pool next changes. */
held_key any_key(void);

/* Takes over the key, unless it is null. A full pool frees another. */
void hold(EVP_PKEY *key, const curve *c);

/* A context for the key under any query, or null. */
EVP_PKEY_CTX *context_for(EVP_PKEY *key);

#endif
