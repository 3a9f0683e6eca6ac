/* Recognises a group as a tuned curve. Each function returns null for a group that differs. */
#ifndef ECJET_METHOD_GROUP_H
#define ECJET_METHOD_GROUP_H

#include "method/internals.h"

/* Returns the back end for a group whose field, a and b are a tuned curve's. */
const ecjet_backend *ecjet_equation_backend(const EC_GROUP *group);
/* Returns that back end if the order and the cofactor match too. */
const ecjet_backend *ecjet_order_backend(const EC_GROUP *group);
/* Returns that back end if the order, the cofactor and the generator match too. */
const ecjet_backend *ecjet_group_backend(const EC_GROUP *group);

void ecjet_install_group_hooks(EC_METHOD *method);

#endif
