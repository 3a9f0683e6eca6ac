/* Doubling in lambda coordinates. The includer defines the macros that addition.inc needs. */

/* Right for every point, special ones too. */
static ECJET_NOINLINE void G(double)(POINT *point, size_t times)
{
    POINT p = *point;

    for (; times > 0; times--) {
        ELEMENT lz, xz, t, zz;

        F(mul_two)(&lz, &p.l, &p.z, &xz, &p.x, &p.z);
        F(sqr_two)(&t, &p.l, &zz, &p.z);
        F(add)(&t, &t, &lz);
        if (CURVE_A)
            F(add)(&t, &t, &zz);
        F(mul_two)(&p.z, &t, &zz, &p.l, &t, &lz);
        F(sqr_two)(&p.x, &t, &xz, &xz);
        F(add)(&xz, &xz, &p.x);
        F(add)(&p.l, &p.l, &xz);
        F(add)(&p.l, &p.l, &p.z);
    }
    *point = p;
}
