#include "method/bignum.h"

#include "crypto/bn/bn_local.h"

_Static_assert(sizeof(BN_ULONG) == sizeof(uint64_t), "a BIGNUM word is a limb");

/*
 * Returns whether the number has more than `count` words. Which words are read depends on the
 * allocation, and not on the length in use.
 */
static ecjet_mask read_words(uint64_t *limbs, size_t count, const BIGNUM *number)
{
    for (size_t i = 0; i < count; i++) {
        ecjet_mask in_use = ecjet_mask_if_negative((int64_t)i - number->top);
        limbs[i] = i < (size_t)number->dmax ? number->d[i] & in_use : 0;
    }
    return ecjet_mask_if_negative((int64_t)count - number->top);
}

bool ecjet_limbs_from_bn(uint64_t *limbs, size_t count, const BIGNUM *number)
{
    const ecjet_mask too_long = read_words(limbs, count, number);

    return !number->neg && !ecjet_reveal(too_long, "that a number is out of range");
}

bool ecjet_short_magnitude_from_bn(ecjet_scalar *r, size_t bits, const BIGNUM *number)
{
    uint64_t excess = read_words(r->limb, ECJET_MAX_LIMBS, number);

    for (size_t i = bits / 64; i < ECJET_MAX_LIMBS; i++)
        excess |= r->limb[i] >> (i == bits / 64 ? bits % 64 : 0);
    return ecjet_reveal(ecjet_mask_if_zero(excess), "that a scalar in a sum is short");
}

bool ecjet_reduced_from_bn(uint64_t *limbs, const ecjet_modulus *m, const BIGNUM *number)
{
    return ecjet_limbs_from_bn(limbs, m->limbs, number) &&
           ecjet_reveal(ecjet_limbs_less(limbs, m->value, m->limbs),
                        "that a number is out of range");
}

bool ecjet_bn_equals_vartime(const BIGNUM *number, const uint64_t *limbs, size_t count)
{
    uint64_t difference = 0;

    if (number->neg || (size_t)number->top > count)
        return false;
    for (size_t i = 0; i < count; i++)
        difference |= limbs[i] ^ (i < (size_t)number->top ? number->d[i] : 0);
    return difference == 0;
}

bool ecjet_bn_set_padded(BIGNUM *number, const uint64_t *limbs, size_t count)
{
    if (bn_wexpand(number, (int)count) == NULL)
        return false;
    memcpy(number->d, limbs, count * sizeof *limbs);
    number->top = (int)count;
    number->neg = 0;
    number->flags |= BN_FLG_FIXED_TOP;
    return true;
}

bool ecjet_bn_set(BIGNUM *number, const uint64_t *limbs, size_t count)
{
    uint64_t length = 0;

    if (!ecjet_bn_set_padded(number, limbs, count))
        return false;
    for (size_t i = 0; i < count; i++)
        length = ecjet_select(ecjet_mask_if_zero(limbs[i]), length, ecjet_opaque(i + 1));
    ecjet_declassify(&length, sizeof length, "a result's length in words, which a BIGNUM shows");
    number->top = (int)length;
    number->flags &= ~BN_FLG_FIXED_TOP;
    return true;
}

BN_MONT_CTX *ecjet_new_montgomery_context(const ecjet_modulus *m)
{
    BN_MONT_CTX *context = BN_MONT_CTX_new();

    if (context == NULL || !ecjet_bn_set(&context->N, m->value, m->limbs) ||
        !ecjet_bn_set_padded(&context->RR, m->r_squared, m->limbs)) {
        BN_MONT_CTX_free(context);
        return NULL;
    }
    context->ri = (int)(64 * m->limbs);
    context->n0[0] = m->neg_inverse;
    return context;
}

bool ecjet_modulus_from_context(ecjet_modulus *m, const BN_MONT_CTX *context, const BIGNUM *one)
{
    m->bits = (size_t)BN_num_bits(&context->N);
    m->limbs = (m->bits + 63) / 64;
    m->neg_inverse = context->n0[0];
    return ecjet_limbs_from_bn(m->value, ECJET_MAX_LIMBS, &context->N) &&
           ecjet_limbs_from_bn(m->r, ECJET_MAX_LIMBS, one) &&
           ecjet_limbs_from_bn(m->r_squared, ECJET_MAX_LIMBS, &context->RR);
}
