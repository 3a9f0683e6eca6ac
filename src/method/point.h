/* Conversions between OpenSSL's points and ecjet's. */
#ifndef ECJET_METHOD_POINT_H
#define ECJET_METHOD_POINT_H

#include "method/internals.h"

/* Returns false unless the number is a reduced element of the curve's field. */
bool ecjet_element_from_bn(ecjet_element *r, const ecjet_curve *curve, const BIGNUM *number);
/* Returns false unless the point is a finite point of the curve. */
bool ecjet_point_from_ec(ecjet_point *r, const ecjet_backend *backend, const EC_POINT *point);

/* These fail only for want of memory. The first leaves it to the caller to say that Z is one. */
bool ecjet_set_coordinates(EC_POINT *r, const ecjet_point *point, size_t limbs);
bool ecjet_point_to_ec(EC_POINT *r, const ecjet_curve *curve, const ecjet_point *point);

void ecjet_install_point_hooks(EC_METHOD *method);

#endif
