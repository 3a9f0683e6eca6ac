/* Public keys: making them, and their encodings (SEC 1, 2.3.3 and 2.3.4). A key has z = 1. */
#ifndef ECJET_SCHEMES_PUBLIC_KEY_H
#define ECJET_SCHEMES_PUBLIC_KEY_H

#include "curves/curve.h"
#include "schemes/fault.h"

/* The first byte of an encoding, less the compression bit. The hybrid form is X9.62's. */
typedef enum {
    ECJET_FORM_COMPRESSED = 2,
    ECJET_FORM_UNCOMPRESSED = 4,
    ECJET_FORM_HYBRID = 6
} ecjet_form;

/* The key of a private scalar in [1, n - 1], in constant time. `blind` is as in curve.h. */
void ecjet_key_point(ecjet_point *r, const ecjet_backend *backend, const ecjet_scalar *secret,
                     const ecjet_element *blind);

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
