/* Modular division and inversion by safegcd. */
#ifndef ECJET_FIELDS_DIVIDE_H
#define ECJET_FIELDS_DIVIDE_H

#include "fields/modulus.h"

/* The bytes of stack that a caller with secret operands must wipe afterwards. */
enum { ECJET_DIVIDE_STACK = 1280 };

/*
 * r = numerator / denominator mod m, or 0 for a zero denominator. Operands are below m, and r may
 * be either of them.
 */
void ecjet_divide(uint64_t *r, const uint64_t *numerator, const uint64_t *denominator,
                  const ecjet_modulus *m);
void ecjet_divide_vartime(uint64_t *r, const uint64_t *numerator, const uint64_t *denominator,
                          const ecjet_modulus *m);

#endif
