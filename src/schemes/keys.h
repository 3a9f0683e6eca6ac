/* Making keys, and the encodings of public ones (SEC 1, 2.3.3 and 2.3.4). A key has z = 1. */
#ifndef ECJET_SCHEMES_KEYS_H
#define ECJET_SCHEMES_KEYS_H

#include "curves/curve.h"
#include "schemes/fault.h"
#include "schemes/source.h"

/* The first byte of an encoding, less the compression bit. The hybrid form is X9.62's. */
typedef enum {
    ECJET_FORM_COMPRESSED = 2,
    ECJET_FORM_UNCOMPRESSED = 4,
    ECJET_FORM_HYBRID = 6
} ecjet_form;

/* The random bytes for a private scalar. Two spare limbs keep its bias below 2^-128. */
enum { ECJET_MAX_KEY_SEED = 8 * (ECJET_MAX_LIMBS + 2) };

ECJET_INLINE size_t ecjet_key_seed_size(const ecjet_modulus *n)
{
    return 8 * (n->limbs + 2);
}

/* Returns false for zero, which only a broken source gives. */
bool ecjet_secret_from_seed(ecjet_scalar *secret, const uint8_t *seed, const ecjet_modulus *n);

/* The key of a private scalar in [1, n - 1], in constant time. `blind` is as in curve.h. */
void ecjet_key_point(ecjet_point *r, const ecjet_backend *backend, const ecjet_scalar *secret,
                     const ecjet_element *blind);

/* Makes a private scalar and its key from one draw. Returns false if the source fails. */
bool ecjet_generate_pair(ecjet_scalar *secret, ecjet_point *key, const ecjet_backend *backend,
                         const ecjet_source *source);

ECJET_INLINE size_t ecjet_encoding_size(const ecjet_curve *curve, ecjet_form form)
{
    return 1 + ecjet_field_size(curve) * (form == ECJET_FORM_COMPRESSED ? 1 : 2);
}

void ecjet_encode_point_vartime(uint8_t *bytes, const ecjet_backend *backend, const ecjet_point *p,
                                ecjet_form form);

/* Accepts a finite point of the curve in any form. It may lie outside the subgroup. */
ecjet_fault ecjet_decode_point_vartime(ecjet_point *r, const ecjet_backend *backend,
                                       const uint8_t *bytes, size_t size);

ECJET_INLINE bool ecjet_is_in_subgroup_vartime(const ecjet_backend *backend, const ecjet_point *p)
{
    return backend->is_in_subgroup_vartime == NULL || backend->is_in_subgroup_vartime(p);
}

#endif
