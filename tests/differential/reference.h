/*
 * Known key pairs, and the inputs and answers that follow from them. All of it is computed in a
 * library context that reads no configuration, so the provider has no part in it.
 */
#ifndef ECJET_DIFFERENTIAL_REFERENCE_H
#define ECJET_DIFFERENTIAL_REFERENCE_H

#include <openssl/ec.h>
#include <openssl/evp.h>

#include <stdbool.h>

enum { CURVES = 2, SEEDED_PAIRS = 2, PAIRS = SEEDED_PAIRS + 1 };

typedef struct {
    unsigned char bytes[256];
    size_t size;
} blob;

typedef struct curve curve;

typedef struct {
    const curve *curve;
    BIGNUM *scalar;
    EC_POINT *point;
} pair;

/* The last pair follows the key that was last generated on the curve. */
struct curve {
    const char *name;
    EC_GROUP *group;
    pair pairs[PAIRS];
};

extern OSSL_LIB_CTX *reference;

/* Chooses the sequence's curves and pairs. */
void start_reference(bool may_generate);

/* Mostly the first curve, so that keys tend to fit together. */
const curve *any_curve(void);
const curve *other_curve(const curve *c);
const pair *any_pair(const curve *c);

/* Returns the sequence's curve of that name, or null. */
const curve *curve_named(const char *name);

/* Makes this the scalar of the curve's last pair, and returns that pair. */
const pair *adopt_scalar(const curve *c, const BIGNUM *scalar);

blob point_of(const pair *p, point_conversion_form_t form);

/* Any pair's point, in any form. */
blob good_point(const curve *c);

/* The same, or now and then a bad point. */
blob any_point(const curve *c);

/* A signature with a seeded nonce. */
ECDSA_SIG *reference_signature(const pair *p, const blob *digest);
bool reference_accepts(const pair *p, const blob *digest, const blob *signature);

/* The x coordinate of the one's scalar times the other's point. */
blob reference_secret(const pair *own, const pair *peer);

#endif
