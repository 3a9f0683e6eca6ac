#include "curves/binary/generic.h"

static void add(uint64_t *r, const uint64_t *a, const ecjet_polynomial *p)
{
    for (size_t i = 0; i < ecjet_polynomial_limbs(p); i++)
        r[i] ^= a[i];
}

/* The doubling and the addition alternate, so that neighbouring products are independent. */
void ecjet_generic_ladder_step(ecjet_x_only *r, ecjet_x_only *s, const ecjet_element *x,
                               const ecjet_element *b, const ecjet_polynomial *p)
{
    const ecjet_polynomial_kernels field = *ecjet_polynomial_kernels_in_use();
    uint64_t u[ECJET_MAX_LIMBS], v[ECJET_MAX_LIMBS], zz[ECJET_MAX_LIMBS];

    field.mul(u, r->x.limb, s->z.limb, p);
    field.mul(v, s->x.limb, r->z.limb, p);
    field.sqr(zz, r->z.limb, p);
    field.sqr(r->x.limb, r->x.limb, p);
    field.mul(s->x.limb, u, v, p);
    add(u, v, p);
    field.mul(r->z.limb, r->x.limb, zz, p);
    field.sqr(s->z.limb, u, p);
    field.sqr(zz, zz, p);
    field.sqr(r->x.limb, r->x.limb, p);
    field.mul(u, s->z.limb, x->limb, p);
    field.mul(zz, zz, b->limb, p);
    add(s->x.limb, u, p);
    add(r->x.limb, zz, p);
}
