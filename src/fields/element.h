/* The form in which an element of any field, prime or binary, passes between files. */
#ifndef ECJET_FIELDS_ELEMENT_H
#define ECJET_FIELDS_ELEMENT_H

#include "base/modulus.h"

/* A reduced field element. Limbs past the field's are never read. */
typedef struct {
    uint64_t limb[ECJET_MAX_LIMBS];
} ecjet_element;

#endif
