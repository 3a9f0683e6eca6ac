/* Point decompression where p = 3 mod 4, so that a square a has the roots +-a^((p + 1) / 4). */

/* The exponent is public, and its zero windows cost no product. */
static fe fe_power_for_root(const fe *a)
{
    enum { WIDTH = 4 };
    static const uint64_t one[CURVE_LIMBS] = {1};
    uint64_t exponent[CURVE_LIMBS];
    fe powers[1 << WIDTH], r = fe_one();

    ecjet_limbs_shift_right(exponent, curve->field.value, 2, CURVE_LIMBS);
    ecjet_limbs_add(exponent, exponent, one, CURVE_LIMBS);
    powers[1] = *a;
    for (size_t i = 2; i < 1 << WIDTH; i++)
        fe_mul(&powers[i], &powers[i / 2], &powers[i - i / 2]);
    for (size_t window = 64 * CURVE_LIMBS / WIDTH; window-- > 0;) {
        const uint64_t digit = ecjet_limbs_bits(exponent, CURVE_LIMBS, window * WIDTH, WIDTH);

        for (size_t i = 0; i < WIDTH; i++)
            fe_sqr(&r, &r);
        if (digit != 0)
            fe_mul(&r, &r, &powers[digit]);
    }
    return r;
}

/* y is never zero on a curve of odd order, so one of +-y has the wanted parity. */
static __attribute__((unused)) bool decompress_vartime(ecjet_point *r, const ecjet_element *x,
                                                       bool y_bit)
{
    const fe a = fe_load(curve->a.limb), b = fe_load(curve->b.limb);
    jacobian p = {.z = fe_one()};
    ecjet_element plain_y;
    fe square, check;

    KERNEL(mul)(p.x.limb, x->limb, curve->field.r_squared);
    fe_sqr(&square, &p.x);
    fe_add(&square, &square, &a);
    fe_mul(&square, &square, &p.x);
    fe_add(&square, &square, &b);
    p.y = fe_power_for_root(&square);
    fe_sqr(&check, &p.y);
    if (!fe_equal(&check, &square))
        return false;
    fe_to_plain(&plain_y, &p.y);
    fe_negate_if(&p.y, ecjet_mask_from_bit(plain_y.limb[0] ^ y_bit));
    jacobian_store(r, &p);
    return true;
}

#define DECOMPRESS_OR_NULL (CURVE_PRIME_MOD_4 == 3 ? decompress_vartime : NULL)
