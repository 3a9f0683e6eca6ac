/* An odd prime modulus with its precomputed constants. R is 2^(64 limbs). */
#ifndef ECJET_BASE_MODULUS_H
#define ECJET_BASE_MODULUS_H

#include "base/limbs.h"

typedef struct {
    uint64_t neg_inverse; /* -1/value mod 2^64; asm/montgomery.pl reads this and the value */
    uint64_t value[ECJET_MAX_LIMBS];
    size_t bits, limbs;
    uint64_t r[ECJET_MAX_LIMBS];         /* R mod value */
    uint64_t r_squared[ECJET_MAX_LIMBS]; /* R^2 mod value */
} ecjet_modulus;

#endif
