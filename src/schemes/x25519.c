#include "schemes/x25519.h"

enum { LOCALS_STACK = 1024 };

static ecjet_scalar clamped(const uint8_t private_key[ECJET_25519_SIZE])
{
    uint8_t bytes[ECJET_25519_SIZE];
    ecjet_scalar k = {{0}};

    memcpy(bytes, private_key, sizeof bytes);
    ecjet_25519_clamp(bytes);
    ecjet_limbs_from_little_endian(k.limb, ECJET_EDWARDS_LIMBS, bytes);
    return k;
}

/* The Edwards table is several times faster than the ladder. */
static ECJET_NOINLINE void derive(uint8_t *public_key, const ecjet_edwards_backend *backend,
                                  const uint8_t *private_key)
{
    const ecjet_scalar k = clamped(private_key);
    ecjet_edwards_point p;

    backend->multiply_base(&p, &k);
    backend->to_montgomery(&p);
    backend->to_affine(&p, 1);
    ecjet_limbs_to_little_endian(public_key, p.x.limb, ECJET_EDWARDS_LIMBS);
    ecjet_declassify(public_key, ECJET_25519_SIZE, "the public key");
}

void ecjet_x25519_public_key(uint8_t public_key[ECJET_25519_SIZE],
                             const ecjet_edwards_backend *backend,
                             const uint8_t private_key[ECJET_25519_SIZE])
{
    derive(public_key, backend, private_key);
    ecjet_wipe_stack(LOCALS_STACK);
}

/* Takes as many exchanges as fill the widest lanes, or else one. Returns the count. */
static size_t multiply_some(ecjet_edwards_point *products, const ecjet_edwards_backend *backend,
                            const ecjet_x25519_exchange *exchanges, size_t left)
{
    const ecjet_edwards_lanes *lanes = ecjet_edwards_lanes_for(backend, left);
    const size_t count = ecjet_edwards_width(lanes);
    ecjet_scalar k[count];
    ecjet_folded u[count];

    for (size_t i = 0; i < count; i++) {
        k[i] = clamped(exchanges[i].private_key);
        ecjet_limbs_from_little_endian(u[i].limb, ECJET_EDWARDS_LIMBS, exchanges[i].peer);
        u[i].limb[ECJET_EDWARDS_LIMBS - 1] &= INT64_MAX;
    }
    (lanes != NULL ? lanes->ladder : backend->ladder)(products, k, u);
    return count;
}

static ECJET_NOINLINE void agree(const ecjet_edwards_backend *backend,
                                 ecjet_x25519_exchange *exchanges, size_t count)
{
    ecjet_edwards_point products[count];

    for (size_t done = 0; done < count;)
        done += multiply_some(&products[done], backend, &exchanges[done], count - done);
    backend->to_affine(products, count);
    for (size_t i = 0; i < count; i++) {
        ecjet_limbs_to_little_endian(exchanges[i].secret, products[i].x.limb, ECJET_EDWARDS_LIMBS);
        exchanges[i].has_failed = ecjet_reveal(
            ecjet_limbs_is_zero(products[i].x.limb, ECJET_EDWARDS_LIMBS), "an exchange's failure");
    }
}

void ecjet_x25519_agree(const ecjet_edwards_backend *backend, ecjet_x25519_exchange *exchanges,
                        size_t count)
{
    agree(backend, exchanges, count);
    ecjet_wipe_stack(LOCALS_STACK + count * (sizeof(ecjet_edwards_point) + sizeof(ecjet_scalar) +
                                             sizeof(ecjet_folded)));
}
