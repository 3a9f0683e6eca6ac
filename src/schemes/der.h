/* ECDSA signatures in DER: a SEQUENCE of two INTEGERs (SEC 1, C.5). Signatures are public. */
#ifndef ECJET_SCHEMES_DER_H
#define ECJET_SCHEMES_DER_H

#include "schemes/ecdsa.h"
#include "schemes/fault.h"

/* The size of the longest signature. */
size_t ecjet_der_limit(const ecjet_modulus *n);

/* Returns the bytes written. r and s are in [1, n - 1]. */
size_t ecjet_der_encode_vartime(uint8_t *der, const ecjet_signature *signature,
                                const ecjet_modulus *n);

/* Accepts exactly the one encoding of an r and an s in [1, n - 1]. */
ecjet_fault ecjet_der_decode_vartime(ecjet_signature *signature, const uint8_t *der, size_t size,
                                     const ecjet_modulus *n);

#endif
