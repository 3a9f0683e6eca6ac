/* What the patch uses in crypto/sm2/, which sees no EC internals. */
#ifndef ECJET_METHOD_SM2_HOOK_H
#define ECJET_METHOD_SM2_HOOK_H

/*
 * Judges a signature with r + s != n on the digest e. Either sets *answer to 1 if it is valid and 0
 * if not, and returns 1, or does nothing and returns 0.
 */
int ecjet_verify_sm2(int *answer, const EC_KEY *key, const ECDSA_SIG *sig, const BIGNUM *e);

#endif
