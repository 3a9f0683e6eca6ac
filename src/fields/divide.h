/* Modular division and inversion by safegcd. */
#ifndef ECJET_FIELDS_DIVIDE_H
#define ECJET_FIELDS_DIVIDE_H

#include "base/modulus.h"

/* The bytes of stack that a caller with secret operands must wipe afterwards. */
enum { ECJET_DIVIDE_STACK = 1280, ECJET_DIVIDE_TWO_STACK = 2816 };

/*
 * r = numerator / denominator mod m, or 0 for a zero denominator. Operands are below m, and r may
 * be either of them.
 */
void ecjet_divide(uint64_t *r, const uint64_t *numerator, const uint64_t *denominator,
                  const ecjet_modulus *m);
void ecjet_divide_vartime(uint64_t *r, const uint64_t *numerator, const uint64_t *denominator,
                          const ecjet_modulus *m);

typedef struct {
    uint64_t *r;
    const uint64_t *numerator, *denominator;
    const ecjet_modulus *m;
} ecjet_division;

/* Two of ecjet_divide, often in the time of one. Neither may read the other's result. */
void ecjet_divide_two(const ecjet_division divisions[2]);

#endif
