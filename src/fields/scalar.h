/*
 * Integers modulo a group order n, in constant time. Operands and results are plain integers
 * below n, and a result may be an operand. Limbs past n's are never read.
 */
#ifndef ECJET_FIELDS_SCALAR_H
#define ECJET_FIELDS_SCALAR_H

#include "base/modulus.h"

typedef struct {
    uint64_t limb[ECJET_MAX_LIMBS];
} ecjet_scalar;

/* These leave temporaries in at most this many bytes of stack, for the caller to wipe. */
enum { ECJET_SCALAR_STACK = 1024 };

/* Reduces an integer of any `count` limbs, which must not overlap r. */
void ecjet_scalar_reduce(ecjet_scalar *r, const uint64_t *a, size_t count, const ecjet_modulus *n);

/* Reads big-endian bytes. Returns false unless they fit n's limbs and lie in [1, n - 1]. */
bool ecjet_scalar_from_bytes(ecjet_scalar *r, const uint8_t *bytes, size_t size,
                             const ecjet_modulus *n);

/* ECDSA's rule: the digest's leftmost bits, as many as n has, modulo n. */
void ecjet_scalar_from_digest(ecjet_scalar *r, const uint8_t *digest, size_t size,
                              const ecjet_modulus *n);

void ecjet_scalar_add(ecjet_scalar *r, const ecjet_scalar *a, const ecjet_scalar *b,
                      const ecjet_modulus *n);
void ecjet_scalar_mul(ecjet_scalar *r, const ecjet_scalar *a, const ecjet_scalar *b,
                      const ecjet_modulus *n);

/* r = a b / R: half the cost of ecjet_scalar_mul when one operand already holds a factor R. */
void ecjet_scalar_mul_montgomery(ecjet_scalar *r, const ecjet_scalar *a, const uint64_t *b,
                                 const ecjet_modulus *n);

/* r = mask ? n - a : a. This alone does not reduce: zero becomes n. */
void ecjet_scalar_reflect_if(ecjet_scalar *r, const ecjet_scalar *a, ecjet_mask mask,
                             const ecjet_modulus *n);

#endif
