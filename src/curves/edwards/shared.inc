/* The operations that every back end takes from the scalar kernels. */
#include "curves/edwards/multiples.inc"

/* u = (1 + y) / (1 - y): RFC 7748, section 4.1. */
void KERNEL(to_montgomery)(ecjet_edwards_point *p)
{
    fe_add(&p->x, &p->z, &p->y);
    fe_sub(&p->z, &p->z, &p->y);
    ecjet_wipe_stack(KERNEL_STACK);
}

static ECJET_NOINLINE void make_affine(ecjet_edwards_point *points, size_t count,
                                       __typeof__(ecjet_divide) *divide)
{
    for (ecjet_edwards_point *p = points; p < points + count; p++) {
        const ecjet_mask is_zero = fe_is_zero(&p->z);

        ecjet_limbs_select(p->x.limb, is_zero, fe_zero.limb, p->x.limb, CURVE_LIMBS);
        ecjet_limbs_select(p->y.limb, is_zero, fe_zero.limb, p->y.limb, CURVE_LIMBS);
        ecjet_limbs_select(p->z.limb, is_zero, fe_one.limb, p->z.limb, CURVE_LIMBS);
    }
    divide_by_z(points, count, divide);
    for (ecjet_edwards_point *p = points; p < points + count; p++) {
        fe_reduce(&p->x);
        fe_reduce(&p->y);
    }
}

void KERNEL(to_affine)(ecjet_edwards_point *points, size_t count)
{
    make_affine(points, count, ecjet_divide);
    ecjet_wipe_stack(sizeof(fe[ECJET_EDWARDS_SHARERS]) + ECJET_DIVIDE_STACK + KERNEL_STACK / 2);
}

void KERNEL(to_affine_vartime)(ecjet_edwards_point *points, size_t count)
{
    make_affine(points, count, ecjet_divide_vartime);
}

/*
 * x^2 = u / v, where v is never zero. The candidate u (u v)^((p - 5) / 8) squares to that or to its
 * negative, if there is a root at all: RFC 8032, section 5.1.3, in a shorter form.
 */
bool KERNEL(decompress_vartime)(ecjet_edwards_point *q, const ecjet_folded *y, bool is_odd)
{
    static const fe root_of_minus_one = {CURVE_ROOT_OF_MINUS_ONE};
    fe u, v, x, test;

    fe_mul(&u, y, y);
    fe_mul(&v, &u, &coefficient_d);
    fe_sub(&u, &u, &fe_one);
    fe_add(&v, &v, &fe_one);
    fe_mul(&test, &u, &v);
    fe_root_power(&x, &test);
    fe_mul(&x, &x, &u);

    fe_mul(&v, &v, &x);
    fe_mul(&v, &v, &x);
    fe_sub(&test, &v, &u);
    if (!fe_is_zero(&test)) {
        fe_add(&test, &v, &u);
        if (!fe_is_zero(&test))
            return false;
        fe_mul(&x, &x, &root_of_minus_one);
    }
    fe_reduce(&x);
    if ((x.limb[0] & 1) != is_odd)
        fe_sub(&x, &fe_zero, &x);
    *q = (ecjet_edwards_point){x, *y, fe_one};
    return true;
}

void KERNEL(build_key_table_vartime)(void *table, const ecjet_edwards_point *q)
{
    build_comb_vartime(table, KEY_COMB_ROWS, KEY_COMB_ENTRIES, q);
}
