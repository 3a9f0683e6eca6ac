/* Many inversions for the price of one. */
#ifndef ECJET_FIELDS_INVERT_ALL_H
#define ECJET_FIELDS_INVERT_ALL_H

#include "fields/element.h"

/*
 * Replaces each of count > 0 values below m with R / value, in constant time. Zero stays zero, and
 * does not disturb the others.
 */
void ecjet_invert_all(ecjet_element *values, size_t count, const ecjet_modulus *m);

#endif
