/*
 * What the files of the EC_METHOD front end share.
 *
 * A hook does the work itself when the group is a tuned curve and the input is well formed.
 * Anything else goes to the stock method's hook, which gives stock's result or error.
 */
#ifndef ECJET_OPENSSL_FRONTEND_H
#define ECJET_OPENSSL_FRONTEND_H

#include "internal/deprecated.h"

#include <openssl/err.h>

#include "crypto/bn.h"
#include "crypto/ec/ec_local.h"
#include "curves/curve.h"

/* Declined: nothing was done, and stock should take over. */
typedef enum { ECJET_FAILED, ECJET_DONE, ECJET_DECLINED } ecjet_outcome;

/* settings.c */

/* Reads the processor mask and the environment on its first call. */
void ecjet_apply_settings(void);

/* bignum.c: conversions that show no more of a value than its BIGNUM's length already does */

/* Returns false if the number is negative or longer than `count` limbs. */
bool ecjet_limbs_from_bn(uint64_t *limbs, size_t count, const BIGNUM *number);
/* Also returns false if the number is not below m. */
bool ecjet_reduced_from_bn(uint64_t *limbs, const ecjet_modulus *m, const BIGNUM *number);
bool ecjet_bn_equals_vartime(const BIGNUM *number, const uint64_t *limbs, size_t count);
/* The setters fail only for want of memory. */
bool ecjet_bn_set(BIGNUM *number, const uint64_t *limbs, size_t count);
/* Keeps leading zero limbs: use it only where stock's generic code gives a "fixed top" number. */
bool ecjet_bn_set_padded(BIGNUM *number, const uint64_t *limbs, size_t count);
BN_MONT_CTX *ecjet_new_montgomery_context(const ecjet_modulus *m);
/* `one` is the encoding of 1. Returns false if the modulus is too long. */
bool ecjet_modulus_from_context(ecjet_modulus *m, const BN_MONT_CTX *context, const BIGNUM *one);

/* group.c */

/* The back end for a group whose field, a and b are a tuned curve's, or null. */
const ecjet_backend *ecjet_equation_backend(const EC_GROUP *group);
/* The same if the order and cofactor match too. */
const ecjet_backend *ecjet_order_backend(const EC_GROUP *group);
/* The same if the generator matches too. */
const ecjet_backend *ecjet_group_backend(const EC_GROUP *group);
void ecjet_install_group_hooks(EC_METHOD *method);

/* method.c */

/* The stock method that this method of ecjet's stands in for. */
const EC_METHOD *ecjet_generic_method(const EC_METHOD *method);

/* point.c */

bool ecjet_element_from_bn(ecjet_element *r, const ecjet_curve *curve, const BIGNUM *number);
/* Returns false unless the point is a finite point of the curve. */
bool ecjet_point_from_ec(ecjet_point *r, const ecjet_backend *backend, const EC_POINT *point);
bool ecjet_set_coordinates(EC_POINT *r, const ecjet_point *point, size_t limbs);
bool ecjet_point_to_ec(EC_POINT *r, const ecjet_curve *curve, const ecjet_point *point);
void ecjet_install_point_hooks(EC_METHOD *method);

/* mul.c */

/* The mul hook's arguments. base_scalar may be null. */
typedef struct {
    const BIGNUM *base_scalar;
    size_t count;
    const EC_POINT **points;
    const BIGNUM **scalars;
} ecjet_products;

typedef struct {
    ecjet_element storage;
    const ecjet_element *factor; /* null where stock does not randomise coordinates either */
} ecjet_blinding;

/*
 * Also fills `size` <= ECJET_MAX_NONCE_SEED bytes at `extra`, since a call of the random generator
 * costs far more than its bytes. Returns false if that fails.
 */
bool ecjet_draw_blinding(ecjet_blinding *blinding, uint8_t *extra, size_t size,
                         const EC_GROUP *group, OSSL_LIB_CTX *libctx);
void ecjet_install_mul_hooks(EC_METHOD *method);

/* generic_prime.c */

ecjet_outcome ecjet_generic_prime_mul(const EC_GROUP *group, EC_POINT *r,
                                      const ecjet_products *products, BN_CTX *ctx);

/* plain_method.c: for a group whose ecjet.plain is set. These fail as that method does. */

bool ecjet_plain_method_accepts(const EC_GROUP *group, const BIGNUM *p, const BIGNUM *a,
                                const BIGNUM *b, BN_CTX *ctx);
bool ecjet_plain_method_mul(const EC_GROUP *group, EC_POINT *r, const ecjet_products *products,
                            BN_CTX *ctx);

/* binary_hooks.c, ecdsa_hooks.c, key_hooks.c */

void ecjet_install_binary_hooks(EC_METHOD *method);
void ecjet_install_ecdsa_hooks(EC_METHOD *method);
void ecjet_install_key_hooks(EC_METHOD *method);

#endif
