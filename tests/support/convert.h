/*
 * Between plain values and the core's types, by BIGNUM arithmetic alone. Limbs that the core
 * promises never to read are filled with junk.
 */
#pragma once

#include "support/core.h"
#include "support/group.h"

ecjet_modulus to_modulus(const Int &m);
Int value_of(const ecjet_modulus &m);

ecjet_scalar to_scalar(const Int &k, const ecjet_modulus &n);
Int value_of(const ecjet_scalar &k, const ecjet_modulus &n);

/* These two leave the encoding alone. */
ecjet_element to_element(const Int &a, const ecjet_curve &curve);
Int value_of(const ecjet_element &a, const ecjet_curve &curve);

/* Between a plain integer and a coordinate. Decoding throws unless the value is reduced. */
Int encoded(const Int &plain, const ecjet_curve &curve);
Int decoded(const Int &coordinate, const ecjet_curve &curve);

/* A prime curve's point gets this plain z. A binary curve's is always affine. */
ecjet_point to_point(const Point &p, const ecjet_curve &curve, const Int &z = 1);
Point value_of(const ecjet_point &p, const ecjet_curve &curve);

Parameters parameters_of(const ecjet_curve &curve);

/* The curve in stock OpenSSL: by its name, or hand-built where OpenSSL does not know it. */
const Group &reference_for(const ecjet_curve &curve);
