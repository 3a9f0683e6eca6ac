/* Many inversions for the price of one. */
#ifndef ECJET_BATCH_INVERT_H
#define ECJET_BATCH_INVERT_H

#include "curves/curve.h"

/*
 * Replaces each of count > 0 values below m with R / value, in constant time. Zero stays zero, and
 * does not disturb the others.
 */
void ecjet_invert_all(ecjet_element *values, size_t count, const ecjet_modulus *m);

#endif
