/* Montgomery, "Speeding the Pollard and elliptic curve methods of factorization" (1987). */
#include "fields/invert_all.h"

#include "fields/divide.h"
#include "kernels/montgomery.h"

static ECJET_NOINLINE void invert(ecjet_element *values, size_t count, const ecjet_modulus *m)
{
    ecjet_montgomery_kernel *mul = ecjet_montgomery_kernels_for(m->limbs)->mul;
    ecjet_element earlier[count], product, inverse;
    ecjet_mask is_zero[count];

    memcpy(product.limb, m->r, sizeof product);
    for (size_t i = 0; i < count; i++) {
        is_zero[i] = ecjet_limbs_is_zero(values[i].limb, m->limbs);
        values[i].limb[0] |= is_zero[i] & 1;
        earlier[i] = product;
        mul(product.limb, product.limb, values[i].limb, m);
    }
    ecjet_divide(product.limb, m->r, product.limb, m);
    for (size_t i = count; i-- > 0;) {
        mul(inverse.limb, product.limb, earlier[i].limb, m);
        mul(product.limb, product.limb, values[i].limb, m);
        for (size_t j = 0; j < m->limbs; j++)
            values[i].limb[j] = inverse.limb[j] & ~is_zero[i];
    }
}

void ecjet_invert_all(ecjet_element *values, size_t count, const ecjet_modulus *m)
{
    invert(values, count, m);
    ecjet_wipe_stack((count + 4) * (sizeof *values + sizeof(ecjet_mask)) + ECJET_DIVIDE_STACK);
}
