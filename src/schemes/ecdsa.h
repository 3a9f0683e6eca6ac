/* ECDSA (FIPS 186-5, SEC 1) on a digest that is already a scalar. */
#ifndef ECJET_SCHEMES_ECDSA_H
#define ECJET_SCHEMES_ECDSA_H

#include "curves/curve.h"
#include "schemes/key_cache.h"

typedef struct {
    ecjet_scalar r, s;
} ecjet_signature;

/*
 * Signs in constant time. Returns false if r or s is zero, as for a zero nonce: try another nonce.
 * `blind` is as in curve.h.
 */
bool ecjet_ecdsa_sign(ecjet_signature *signature, const ecjet_backend *backend,
                      const ecjet_scalar *key, const ecjet_scalar *digest,
                      const ecjet_scalar *nonce, const ecjet_element *blind);

/* The same with signature->r and the nonce's inverse given. */
bool ecjet_ecdsa_sign_prepared(ecjet_signature *signature, const ecjet_curve *curve,
                               const ecjet_scalar *key, const ecjet_scalar *digest,
                               const ecjet_scalar *nonce_inverse);

/* r and s are in [1, n - 1], and q is a finite point of the curve. `slot` is q's, or null. */
ecjet_verdict ecjet_ecdsa_verify_vartime(const ecjet_backend *backend, const ecjet_point *q,
                                         ecjet_key_slot *slot, const ecjet_scalar *digest,
                                         const ecjet_signature *signature);

/* The same for SM2's signatures (GB/T 32918.2), where r + s must not be n either. */
ecjet_verdict ecjet_sm2_verify_vartime(const ecjet_backend *backend, const ecjet_point *q,
                                       ecjet_key_slot *slot, const ecjet_scalar *digest,
                                       const ecjet_signature *signature);

#endif
