/* The hooks for scalar multiplication. On a tuned curve, every scalar counts as secret. */
#include "method/install.h"

#include "schemes/keys.h"
#include "method/bignum.h"
#include "method/generic_prime.h"
#include "method/group.h"
#include "method/plain_method.h"
#include "method/point.h"
#include "method/random.h"

/*
 * Gives a scalar of the order's limbs that acts as `number` on every point of the curve. Only a
 * negative number, or one with more words than the order, takes variable time.
 */
static bool scalar_from_bn(ecjet_scalar *r, const EC_GROUP *group, const BIGNUM *number,
                           BN_CTX *ctx)
{
    const size_t limbs = ((const ecjet_curve *)group->ecjet.curve)->order.limbs;

    if (ecjet_limbs_from_bn(r->limb, limbs, number))
        return true;
    BN_CTX_start(ctx);
    BIGNUM *point_count = BN_CTX_get(ctx), *reduced = BN_CTX_get(ctx);
    bool done = reduced != NULL && BN_mul(point_count, group->order, group->cofactor, ctx) &&
                BN_nnmod(reduced, number, point_count, ctx) &&
                ecjet_limbs_from_bn(r->limb, limbs, reduced);
    BN_clear(reduced);
    BN_CTX_end(ctx);
    if (!done)
        ERR_raise(ERR_LIB_EC, ERR_R_BN_LIB);
    return done;
}

typedef struct {
    const ecjet_backend *backend;
    ecjet_blinding blinding;
    bool has_blinding, has_total;
    ecjet_point total, part;
    ecjet_scalar base_scalar;
    size_t pending;
    ecjet_term terms[ECJET_MAX_TERMS];
} running_sum;

/*
 * Drawn at the first product, so that a subgroup check needs no randomness. As in stock, it comes
 * from the library context of `ctx`: a group made from explicit parameters may have another.
 */
static bool need_blinding(running_sum *sum, const EC_GROUP *group, BN_CTX *ctx)
{
    const ecjet_source source = ecjet_source_for(group, ossl_bn_get_libctx(ctx));

    if (!sum->has_blinding)
        sum->has_blinding = ecjet_draw_blinding(&sum->blinding, sum->backend->curve, &source);
    if (sum->has_blinding)
        return true;
    if (sum->backend->curve->is_binary)
        ERR_raise(ERR_LIB_EC, ERR_R_BN_LIB);
    ERR_raise(ERR_LIB_EC, EC_R_LADDER_PRE_FAILURE);
    return false;
}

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

static ecjet_outcome add_term(running_sum *sum, const EC_GROUP *group, const EC_POINT *point,
                              const BIGNUM *scalar, BN_CTX *ctx)
{
    ecjet_term *term = &sum->terms[sum->pending];

    if (BN_is_zero(point->Z))
        return ECJET_DONE;
    if (!ecjet_point_from_ec(&term->point, sum->backend, point))
        return ECJET_DECLINED;
    /* A subgroup check passes this very pointer, with a public key. */
    if (scalar == group->order && ecjet_is_in_subgroup_vartime(sum->backend, &term->point))
        return ECJET_DONE;
    if (!scalar_from_bn(&term->scalar, group, scalar, ctx) || !need_blinding(sum, group, ctx))
        return ECJET_FAILED;
    ecjet_reduce_multiplier(&term->scalar, sum->backend->curve);
    if (++sum->pending == ECJET_MAX_TERMS)
        add_pending_terms(sum);
    return ECJET_DONE;
}

static ecjet_outcome add_base_term(running_sum *sum, const EC_GROUP *group, const BIGNUM *scalar,
                                   BN_CTX *ctx)
{
    const ecjet_modulus *n = &sum->backend->curve->order;
    ecjet_scalar *unreduced = &sum->terms[0].scalar;

    if (ecjet_group_backend(group) == NULL)
        return add_term(sum, group, group->generator, scalar, ctx);
    if (!scalar_from_bn(unreduced, group, scalar, ctx) || !need_blinding(sum, group, ctx))
        return ECJET_FAILED;
    ecjet_scalar_reduce(&sum->base_scalar, unreduced->limb, n->limbs, n);
    sum->backend->mul_base(&sum->part, &sum->base_scalar, sum->blinding.factor);
    add_part(sum);
    return ECJET_DONE;
}

static ecjet_outcome tuned_mul(const ecjet_backend *backend, const EC_GROUP *group, EC_POINT *r,
                               const ecjet_products *products, BN_CTX *ctx)
{
    running_sum sum;
    ecjet_outcome result = ECJET_DONE;

    sum.backend = backend;
    sum.has_blinding = sum.has_total = false;
    sum.pending = 0;
    if (products->base_scalar != NULL)
        result = add_base_term(&sum, group, products->base_scalar, ctx);
    for (size_t i = 0; result == ECJET_DONE && i < products->count; i++)
        result = add_term(&sum, group, products->points[i], products->scalars[i], ctx);
    if (result == ECJET_DONE && sum.pending > 0)
        add_pending_terms(&sum);
    if (result == ECJET_DONE && !(sum.has_total ? ecjet_point_to_ec(r, backend->curve, &sum.total)
                                                : EC_POINT_set_to_infinity(group, r)))
        result = ECJET_FAILED;
    ecjet_wipe(&sum, products->count > 1 ? sizeof sum : offsetof(running_sum, terms[2]));
    return result;
}

/* Covers stock's ladder and the binary method's step under it. */
enum { GENERIC_LADDER_STACK = 4096 };

static int mul(const EC_GROUP *group, EC_POINT *r, const BIGNUM *base_scalar, size_t count,
               const EC_POINT *points[], const BIGNUM *scalars[], BN_CTX *ctx)
{
    const ecjet_backend *backend = ecjet_order_backend(group);
    const ecjet_products products = {base_scalar, count, points, scalars};
    const bool is_prime = group->meth->field_type == NID_X9_62_prime_field;
    const EC_METHOD *stock = group->ecjet.stock;
    ecjet_outcome outcome = ECJET_DECLINED;

    if (backend != NULL)
        outcome = tuned_mul(backend, group, r, &products, ctx);
    else if (is_prime && !group->ecjet.is_special)
        outcome = ecjet_generic_prime_mul(group, r, &products, ctx);
    if (outcome != ECJET_DECLINED)
        return outcome == ECJET_DONE;
    /* Points of a hand-built group may be off the curve, and must not reach a special method. */
    for (size_t i = 0; i < count; i++)
        if (points[i]->ecjet.is_special != group->ecjet.is_special) {
            ERR_raise(ERR_LIB_EC, EC_R_INCOMPATIBLE_OBJECTS);
            return 0;
        }
    if (group->ecjet.plain != NULL)
        return ecjet_plain_method_mul(group, r, &products, ctx);
    const int done = (stock->mul != NULL ? stock->mul : ossl_ec_wNAF_mul)(
        group, r, base_scalar, count, points, scalars, ctx);
    if (!is_prime)
        ecjet_wipe_stack(GENERIC_LADDER_STACK);
    return done;
}

/* A tuned curve's generator table is built in. */
static int precompute(EC_GROUP *group, BN_CTX *ctx)
{
    const EC_METHOD *stock = group->ecjet.stock;

    if (ecjet_group_backend(group) != NULL || group->ecjet.plain != NULL) {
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
