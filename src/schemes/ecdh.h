/* Diffie-Hellman (SEC 1, section 3.3). */
#ifndef ECJET_SCHEMES_ECDH_H
#define ECJET_SCHEMES_ECDH_H

#include "curves/curve.h"

/*
 * Writes the x of the private scalar times the peer's point as ecjet_field_size bytes, in constant
 * time. Returns false, and writes nothing, if the product is infinity.
 */
bool ecjet_ecdh(uint8_t *secret, const ecjet_backend *backend, const ecjet_term *exchange,
                const ecjet_element *blind);

#endif
