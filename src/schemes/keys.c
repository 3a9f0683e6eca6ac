#include "schemes/keys.h"

bool ecjet_secret_from_seed(ecjet_scalar *secret, const uint8_t *seed, const ecjet_modulus *n)
{
    const size_t size = ecjet_key_seed_size(n);
    uint64_t wide[ECJET_MAX_KEY_SEED / 8];

    ecjet_limbs_from_bytes(wide, size / 8, seed, size);
    ecjet_scalar_reduce(secret, wide, size / 8, n);
    ecjet_wipe(wide, sizeof wide);
    ecjet_wipe_stack(ECJET_SCALAR_STACK);
    return !ecjet_reveal(ecjet_limbs_is_zero(secret->limb, n->limbs),
                         "that a number is out of range");
}

void ecjet_key_point(ecjet_point *r, const ecjet_backend *backend, const ecjet_scalar *secret,
                     const ecjet_element *blind)
{
    ecjet_point product;

    *r = backend->curve->generator;
    backend->multiply_base(&product, secret, blind);
    backend->to_affine(&r->x, &r->y, &product);
    ecjet_wipe(&product, sizeof product);
    ecjet_declassify(r, sizeof *r, "the public key");
    backend->encode(&r->x, &r->x);
    backend->encode(&r->y, &r->y);
}

bool ecjet_generate_pair(ecjet_scalar *secret, ecjet_point *key, const ecjet_backend *backend,
                         const ecjet_source *source)
{
    const ecjet_curve *curve = backend->curve;
    const size_t seed_size = ecjet_key_seed_size(&curve->order);
    uint8_t random[ECJET_MAX_KEY_SEED + sizeof(ecjet_element)];
    ecjet_element blind;
    const bool done = source->draw(source->context, random,
                                   seed_size + (source->blinds ? ecjet_field_size(curve) : 0)) &&
                      ecjet_secret_from_seed(secret, random, &curve->order);

    if (done && source->blinds)
        ecjet_blind_from_bytes(&blind, &curve->field, random + seed_size);
    if (done)
        ecjet_key_point(key, backend, secret, source->blinds ? &blind : NULL);
    ecjet_wipe(random, sizeof random);
    ecjet_wipe(&blind, sizeof blind);
    return done;
}

/* The low bit of a plain y, or on a binary curve of y / x, which is taken as zero at x = 0. */
static uint8_t compression_bit(const ecjet_backend *backend, const ecjet_element *x,
                               const ecjet_element *y)
{
    ecjet_element quotient;

    if (!backend->curve->is_binary)
        return y->limb[0] & 1;
    backend->field_invert(quotient.limb, x->limb);
    backend->field_mul(quotient.limb, quotient.limb, y->limb);
    return quotient.limb[0] & 1;
}

void ecjet_encode_point_vartime(uint8_t *bytes, const ecjet_backend *backend, const ecjet_point *p,
                                ecjet_form form)
{
    const size_t size = ecjet_field_size(backend->curve);
    ecjet_element x, y;

    backend->decode(&x, &p->x);
    backend->decode(&y, &p->y);
    bytes[0] = (uint8_t)form;
    if (form != ECJET_FORM_UNCOMPRESSED)
        bytes[0] |= compression_bit(backend, &x, &y);
    ecjet_limbs_to_bytes(bytes + 1, size, x.limb);
    if (form != ECJET_FORM_COMPRESSED)
        ecjet_limbs_to_bytes(bytes + 1 + size, size, y.limb);
}

static bool read_coordinate(ecjet_element *r, const ecjet_curve *curve, const uint8_t *bytes)
{
    ecjet_limbs_from_bytes(r->limb, ECJET_MAX_LIMBS, bytes, ecjet_field_size(curve));
    return ecjet_is_in_field(curve, r) != 0;
}

ecjet_fault ecjet_decode_point_vartime(ecjet_point *r, const ecjet_backend *backend,
                                       const uint8_t *bytes, size_t size)
{
    const ecjet_curve *curve = backend->curve;
    ecjet_element x, y;

    if (size == 0)
        return ECJET_FAULT_TRUNCATED;
    if (bytes[0] == 0 && size == 1)
        return ECJET_FAULT_INFINITY;
    if (bytes[0] < ECJET_FORM_COMPRESSED || bytes[0] == ECJET_FORM_UNCOMPRESSED + 1 ||
        bytes[0] > ECJET_FORM_HYBRID + 1)
        return ECJET_FAULT_MALFORMED;
    const ecjet_form form = (ecjet_form)(bytes[0] & ~1);
    const bool y_bit = bytes[0] & 1;
    if (size != ecjet_encoding_size(curve, form))
        return ecjet_size_fault(size, ecjet_encoding_size(curve, form));

    *r = curve->generator;
    if (!read_coordinate(&x, curve, bytes + 1))
        return ECJET_FAULT_RANGE;
    if (form == ECJET_FORM_COMPRESSED)
        return backend->decompress_vartime(r, &x, y_bit) ? ECJET_NO_FAULT : ECJET_FAULT_OFF_CURVE;
    if (!read_coordinate(&y, curve, bytes + 1 + ecjet_field_size(curve)))
        return ECJET_FAULT_RANGE;
    if (form == ECJET_FORM_HYBRID && compression_bit(backend, &x, &y) != y_bit)
        return ECJET_FAULT_MALFORMED;
    backend->encode(&r->x, &x);
    backend->encode(&r->y, &y);
    return backend->is_on_curve(r) ? ECJET_NO_FAULT : ECJET_FAULT_OFF_CURVE;
}
