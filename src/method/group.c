/*
 * A group's life, and recognising it as a tuned curve. Recognition goes by values, since a group
 * keeps its name when its parameters change.
 */
#include "method/group.h"

#include "method/bignum.h"
#include "method/plain_method.h"

static const ecjet_curve *curve_with_equation(const EC_GROUP *group)
{
    const bool is_binary = group->meth->field_type != NID_X9_62_prime_field;
    const ecjet_curve *curve = NULL;

    while ((curve = ecjet_next_curve(curve)) != NULL)
        if (curve->is_binary == is_binary &&
            ecjet_bn_equals_vartime(group->field, curve->field.value, curve->field.limbs) &&
            ecjet_bn_equals_vartime(group->a, curve->a.limb, curve->field.limbs) &&
            ecjet_bn_equals_vartime(group->b, curve->b.limb, curve->field.limbs))
            break;
    return curve;
}

const ecjet_backend *ecjet_equation_backend(const EC_GROUP *group)
{
    return group->ecjet.curve != NULL ? ecjet_backend_for(group->ecjet.curve) : NULL;
}

/* EC_GROUP_set_generator calls no hook, so this compares every time. */
const ecjet_backend *ecjet_order_backend(const EC_GROUP *group)
{
    const ecjet_curve *curve = group->ecjet.curve;

    if (curve == NULL || group->generator == NULL ||
        !ecjet_bn_equals_vartime(group->order, curve->order.value, curve->order.limbs) ||
        !ecjet_bn_equals_vartime(group->cofactor, &curve->cofactor, 1))
        return NULL;
    return ecjet_backend_for(curve);
}

const ecjet_backend *ecjet_group_backend(const EC_GROUP *group)
{
    const ecjet_backend *backend = ecjet_order_backend(group);

    if (backend == NULL)
        return NULL;
    const ecjet_point *usual = &backend->curve->generator;
    const size_t limbs = backend->curve->field.limbs;
    const bool matches = ecjet_bn_equals_vartime(group->generator->X, usual->x.limb, limbs) &&
                         ecjet_bn_equals_vartime(group->generator->Y, usual->y.limb, limbs) &&
                         ecjet_bn_equals_vartime(group->generator->Z, usual->z.limb, limbs);
    return matches ? backend : NULL;
}

static int init(EC_GROUP *group)
{
    group->ecjet.stock = ecjet_generic_method(group->meth);
    return group->ecjet.stock->group_init(group);
}

/* The generator outlives changes to its group, and must keep mixing with what the group does. */
static void update_generator_origin(EC_GROUP *group)
{
    if (group->generator != NULL)
        group->generator->ecjet = (ecjet_point_origin){group->ecjet.curve, group->ecjet.is_special};
}

/* A new group takes any other's origin, as it would have taken its method. */
int ecjet_begin_group_copy(EC_GROUP *to, const EC_GROUP *from)
{
    const bool is_new = to->ecjet.stock != NULL && !to->ecjet.is_special && BN_is_zero(to->field);

    if (!is_new && !ECJET_MAY_MIX(to, from)) {
        ERR_raise(ERR_LIB_EC, EC_R_INCOMPATIBLE_OBJECTS);
        return 0;
    }
    to->ecjet.is_special = from->ecjet.is_special;
    update_generator_origin(to);
    return 1;
}

static int copy(EC_GROUP *to, const EC_GROUP *from)
{
    to->ecjet = (ecjet_group_state){.stock = from->ecjet.stock,
                                    .plain = from->ecjet.plain,
                                    .is_special = from->ecjet.is_special};
    if (!from->ecjet.stock->group_copy(to, from))
        return 0;
    to->ecjet.curve = from->ecjet.curve;
    to->ecjet.verdict = __atomic_load_n(&from->ecjet.verdict, __ATOMIC_RELAXED);
    to->ecjet.precomputed = from->ecjet.precomputed;
    update_generator_origin(to);
    return 1;
}

static int set_curve(EC_GROUP *group, const BIGNUM *p, const BIGNUM *a, const BIGNUM *b,
                     BN_CTX *ctx)
{
    const EC_METHOD *generic = ecjet_generic_method(group->meth);
    const void *before = group->ecjet.curve;

    if (group->ecjet.plain != NULL && !ecjet_plain_method_accepts(group, p, a, b, ctx))
        return 0;
    group->ecjet.curve = NULL;
    group->ecjet.verdict = ECJET_UNTESTED;
    int done = generic->group_set_curve(group, p, a, b, ctx);
    if (done)
        group->ecjet.curve = curve_with_equation(group);
    update_generator_origin(group);
    /* A special stock method serves one equation, and only it can read its own tables. */
    if (group->ecjet.curve != before && group->ecjet.stock != generic) {
        EC_pre_comp_free(group);
        group->ecjet.stock = generic;
    }
    return done;
}

void ecjet_install_group_hooks(EC_METHOD *method)
{
    method->group_init = init;
    method->group_copy = copy;
    method->group_set_curve = set_curve;
}
