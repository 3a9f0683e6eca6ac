/*
 * The field of an Edwards curve over one set of kernels. A result may be an operand. The includer
 * defines the type fe as four limbs, and field_prime as a constant pointer to p's ecjet_modulus.
 */
#include "fields/divide.h"
#include "fields/scalar.h"
#include "kernels/edwards_kernels.inc"

static const fe fe_zero = {{0}}, fe_one = {{1}};

ECJET_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    KERNEL(mul)(r->limb, a->limb, b->limb);
}

ECJET_INLINE void fe_add(fe *r, const fe *a, const fe *b)
{
    KERNEL(add)(r->limb, a->limb, b->limb);
}

ECJET_INLINE void fe_sub(fe *r, const fe *a, const fe *b)
{
    KERNEL(sub)(r->limb, a->limb, b->limb);
}

/* Leaves temporaries in ECJET_SCALAR_STACK bytes of stack. */
static inline void fe_reduce(fe *r)
{
    ecjet_scalar reduced;

    ecjet_scalar_reduce(&reduced, r->limb, CURVE_LIMBS, field_prime);
    memcpy(r->limb, reduced.limb, sizeof *r);
}

static inline ecjet_mask fe_is_zero(const fe *a)
{
    fe reduced = *a;

    fe_reduce(&reduced);
    return ecjet_limbs_is_zero(reduced.limb, CURVE_LIMBS);
}

/* `divide` is ecjet_divide or its variable-time version. */
static inline void fe_invert(fe *r, __typeof__(ecjet_divide) *divide)
{
    fe_reduce(r);
    divide(r->limb, fe_one.limb, r->limb, field_prime);
}

/* r = a^(2^ones - 1), by the binary digits of `ones`. */
static inline void fe_power_of_ones(fe *r, const fe *a, size_t ones)
{
    *r = *a;
    for (int place = 62 - __builtin_clzll(ones); place >= 0; place--) {
        const fe half = *r;

        KERNEL(square_often)(r->limb, ones >> (place + 1));
        fe_mul(r, r, &half);
        if (ones >> place & 1) {
            KERNEL(sqr)(r->limb, r->limb);
            fe_mul(r, r, a);
        }
    }
}

/* r = a^((p - 5) / 8). That exponent is a run of ones, and then a few more bits. r must not be a.
 */
static inline void fe_root_power(fe *r, const fe *a)
{
    fe_power_of_ones(r, a, CURVE_ROOT_ONES);
    for (const char *bit = CURVE_ROOT_TAIL; *bit != '\0'; bit++) {
        KERNEL(sqr)(r->limb, r->limb);
        if (*bit == '1')
            fe_mul(r, r, a);
    }
}
