/* The hooks for scalar multiplication. Every scalar counts as secret. */
#include "openssl/frontend.h"

#include <openssl/rand.h>

/* Stock's generic ladder randomises coordinates, and its special methods do not. */
bool ecjet_draw_blinding(ecjet_blinding *blinding, const EC_GROUP *group, OSSL_LIB_CTX *libctx)
{
    const ecjet_curve *curve = group->ecjet.curve;
    uint8_t random[sizeof(ecjet_element)];

    blinding->factor = NULL;
    if (group->ecjet.stock->ladder_pre == NULL)
        return true;
    if (RAND_priv_bytes_ex(libctx, random, ecjet_field_size(curve), 0) <= 0)
        return false;
    ecjet_blind_from_bytes(&blinding->storage, curve, random);
    ecjet_wipe(random, sizeof random);
    blinding->factor = &blinding->storage;
    return true;
}

/* Only a negative scalar, or one with more words than the order, takes variable time. */
static bool scalar_from_bn(ecjet_scalar *r, const EC_GROUP *group, const BIGNUM *number,
                           BN_CTX *ctx)
{
    const ecjet_modulus *n = &((const ecjet_curve *)group->ecjet.curve)->order;
    ecjet_scalar unreduced;
    bool done = ecjet_limbs_from_bn(unreduced.limb, n->limbs, number);

    if (!done) {
        BN_CTX_start(ctx);
        BIGNUM *reduced = BN_CTX_get(ctx);
        done = reduced != NULL && BN_nnmod(reduced, number, group->order, ctx) &&
               ecjet_limbs_from_bn(unreduced.limb, n->limbs, reduced);
        BN_clear(reduced);
        BN_CTX_end(ctx);
    }
    if (done)
        ecjet_scalar_reduce(r, unreduced.limb, n->limbs, n);
    else
        ERR_raise(ERR_LIB_EC, ERR_R_BN_LIB);
    ecjet_wipe(&unreduced, sizeof unreduced);
    return done;
}

typedef enum { FAILED, DONE, OFF_CURVE } outcome;

typedef struct {
    const ecjet_backend *backend;
    ecjet_blinding blinding;
    bool has_total;
    ecjet_point total, part;
    size_t pending;
    ecjet_term terms[ECJET_MAX_TERMS];
} running_sum;

static void add_part(running_sum *sum)
{
    if (sum->has_total)
        sum->backend->add(&sum->total, &sum->total, &sum->part);
    else
        sum->total = sum->part;
    sum->has_total = true;
}

static void add_pending_terms(running_sum *sum)
{
    sum->backend->mul(&sum->part, sum->terms, sum->pending, sum->blinding.factor);
    add_part(sum);
    sum->pending = 0;
}

static outcome add_term(running_sum *sum, const EC_GROUP *group, const EC_POINT *point,
                        const BIGNUM *scalar, BN_CTX *ctx)
{
    ecjet_term *term = &sum->terms[sum->pending];

    if (BN_is_zero(point->Z))
        return DONE;
    if (!ecjet_point_from_ec(&term->point, sum->backend, point))
        return OFF_CURVE;
    /* A subgroup check passes this very pointer. The order kills every point of the curve. */
    if (scalar == group->order)
        return DONE;
    if (!scalar_from_bn(&term->scalar, group, scalar, ctx))
        return FAILED;
    if (++sum->pending == ECJET_MAX_TERMS)
        add_pending_terms(sum);
    return DONE;
}

static outcome add_base_term(running_sum *sum, const EC_GROUP *group, const BIGNUM *scalar,
                             BN_CTX *ctx)
{
    ecjet_scalar *k = &sum->terms[0].scalar;

    if (!scalar_from_bn(k, group, scalar, ctx))
        return FAILED;
    sum->backend->mul_base(&sum->part, k, sum->blinding.factor);
    add_part(sum);
    return DONE;
}

static outcome tuned_mul(const ecjet_backend *backend, const EC_GROUP *group, EC_POINT *r,
                         const BIGNUM *base_scalar, size_t count, const EC_POINT *points[],
                         const BIGNUM *scalars[], BN_CTX *ctx)
{
    running_sum sum;
    outcome result = ecjet_draw_blinding(&sum.blinding, group, group->libctx) ? DONE : FAILED;

    sum.backend = backend;
    sum.has_total = false;
    sum.pending = 0;
    if (result == DONE && base_scalar != NULL)
        result = add_base_term(&sum, group, base_scalar, ctx);
    for (size_t i = 0; result == DONE && i < count; i++)
        result = add_term(&sum, group, points[i], scalars[i], ctx);
    if (result == DONE && sum.pending > 0)
        add_pending_terms(&sum);
    if (result == DONE && !(sum.has_total ? ecjet_point_to_ec(r, backend->curve, &sum.total)
                                          : EC_POINT_set_to_infinity(group, r)))
        result = FAILED;
    ecjet_wipe(&sum, count > 1 ? sizeof sum : offsetof(running_sum, terms[1]));
    return result;
}

static int mul(const EC_GROUP *group, EC_POINT *r, const BIGNUM *base_scalar, size_t count,
               const EC_POINT *points[], const BIGNUM *scalars[], BN_CTX *ctx)
{
    const ecjet_backend *backend = ecjet_group_backend(group);
    const EC_METHOD *stock = group->ecjet.stock;

    if (backend != NULL) {
        outcome result = tuned_mul(backend, group, r, base_scalar, count, points, scalars, ctx);
        if (result != OFF_CURVE)
            return result == DONE;
    }
    return (stock->mul != NULL ? stock->mul : ossl_ec_wNAF_mul)(group, r, base_scalar, count,
                                                                points, scalars, ctx);
}

/* A tuned curve's generator table is built in. */
static int precompute(EC_GROUP *group, BN_CTX *ctx)
{
    const EC_METHOD *stock = group->ecjet.stock;

    if (ecjet_group_backend(group) != NULL) {
        group->ecjet.precomputed = 1;
        return 1;
    }
    if (stock->mul == NULL)
        return ossl_ec_wNAF_precompute_mult(group, ctx);
    return stock->precompute_mult == NULL || stock->precompute_mult(group, ctx);
}

static int have_precomputed(const EC_GROUP *group)
{
    const EC_METHOD *stock = group->ecjet.stock;

    if (stock->mul == NULL)
        return group->ecjet.precomputed || ossl_ec_wNAF_have_precompute_mult(group);
    return stock->have_precompute_mult != NULL && stock->have_precompute_mult(group);
}

void ecjet_install_mul_hooks(EC_METHOD *method)
{
    method->mul = mul;
    method->precompute_mult = precompute;
    method->have_precompute_mult = have_precomputed;
}
