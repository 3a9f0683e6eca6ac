/* Tells primes from composites, also those that were built to pass for primes. */
#ifndef ECJET_FIELDS_PRIMALITY_H
#define ECJET_FIELDS_PRIMALITY_H

#include "fields/residue.h"

/*
 * For an odd modulus above 2^16. No composite is known to pass. A prime fails only if no small
 * parameter suits the Lucas test, which has a chance of about 2^-50.
 */
bool ecjet_is_prime_vartime(const ecjet_ring *ring);

#endif
