#include "provider/ec/secret.h"

/* Returns where the byte of this weight lies in an integer of native byte order. */
static size_t place_of(size_t weight, size_t size)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? weight : size - 1 - weight;
}

ecjet_secret *ecjet_secret_new(const ecjet_scalar *value, const ecjet_curve *curve)
{
    const size_t size = ecjet_order_size(curve);
    const ecjet_secret contents = {1, size,
                                   ecjet_host.CRYPTO_secure_malloc(size, __FILE__, __LINE__)};
    ecjet_secret *secret =
        contents.bytes != NULL ? ecjet_copy_bytes(&contents, sizeof contents) : NULL;

    if (secret == NULL) {
        ecjet_host.CRYPTO_secure_clear_free(contents.bytes, size, __FILE__, __LINE__);
        ecjet_raise(ERR_R_MALLOC_FAILURE);
        return NULL;
    }
    for (size_t i = 0; i < size; i++)
        secret->bytes[place_of(i, size)] = (uint8_t)(value->limb[i / 8] >> 8 * (i % 8));
    return secret;
}

ecjet_secret *ecjet_secret_read(const OSSL_PARAM *number, const ecjet_curve *curve)
{
    const size_t size = 8 * curve->order.limbs;
    uint8_t bytes[sizeof(ecjet_scalar)] = {0}, excess = 0;
    ecjet_secret *secret = NULL;
    ecjet_scalar value;

    if (number->data_type != OSSL_PARAM_UNSIGNED_INTEGER || number->data == NULL)
        return NULL;
    for (size_t i = 0; i < number->data_size; i++)
        *(i < size ? &bytes[size - 1 - i] : &excess) |=
            ((const uint8_t *)number->data)[place_of(i, number->data_size)];
    if (ecjet_reveal(ecjet_mask_if_zero(excess), "that a number is out of range") &&
        ecjet_scalar_from_bytes(&value, bytes, size, &curve->order)) {
        ecjet_host.ERR_set_mark();
        secret = ecjet_secret_new(&value, curve);
        ecjet_host.ERR_pop_to_mark();
    }
    ecjet_wipe(bytes, sizeof bytes);
    ecjet_wipe(&value, sizeof value);
    ecjet_wipe_stack(ECJET_SCALAR_STACK);
    return secret;
}

ecjet_secret *ecjet_secret_share(ecjet_secret *secret)
{
    if (secret != NULL)
        __atomic_add_fetch(&secret->references, 1, __ATOMIC_RELAXED);
    return secret;
}

void ecjet_secret_free(ecjet_secret *secret)
{
    if (secret == NULL || __atomic_sub_fetch(&secret->references, 1, __ATOMIC_ACQ_REL) > 0)
        return;
    ecjet_host.CRYPTO_secure_clear_free(secret->bytes, secret->size, __FILE__, __LINE__);
    ecjet_release(secret);
}

void ecjet_secret_value(ecjet_scalar *value, const ecjet_secret *secret)
{
    *value = (ecjet_scalar){{0}};
    for (size_t i = 0; i < secret->size; i++)
        ((uint8_t *)value->limb)[i / 8 * 8 + place_of(i % 8, 8)] =
            secret->bytes[place_of(i, secret->size)];
}
