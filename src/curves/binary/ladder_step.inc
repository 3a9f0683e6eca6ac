/*
 * A step of ladder.inc's ladder, for single points or for quads. The includer defines ELEMENT, MASK
 * and F(name) for the field, and POINT and STEP as the names of what is made here.
 */

typedef struct {
    ELEMENT x, z;
} POINT;

/*
 * Takes two points that differ by P. Gives twice the chosen one, and their sum. With u = x1 z2 and
 * v = x2 z1, the sum is (xP (u + v)^2 + u v : (u + v)^2), and a double is
 * ((x + b^(1/4) z)^4 : (x z)^2). Only two products and a square depend on each other in a row.
 */
ECJET_INLINE void STEP(POINT *twice, POINT *sum, MASK double_the_sum, const ELEMENT *x,
                       const ELEMENT *fourth_root)
{
    POINT chosen = *twice;
    ELEMENT u, v, t, xz;

    F(move_if)(&chosen.x, &sum->x, double_the_sum);
    F(move_if)(&chosen.z, &sum->z, double_the_sum);
    F(mul_two)(&u, &twice->x, &sum->z, &v, &sum->x, &twice->z);
    F(mul_two)(&t, fourth_root, &chosen.z, &xz, &chosen.x, &chosen.z);
    F(add)(&sum->z, &u, &v);
    F(add)(&t, &t, &chosen.x);
    F(sqr_two)(&sum->z, &sum->z, &t, &t);
    F(mul_two)(&sum->x, x, &sum->z, &u, &u, &v);
    F(sqr_two)(&twice->z, &xz, &twice->x, &t);
    F(add)(&sum->x, &sum->x, &u);
}

#undef F
#undef ELEMENT
#undef MASK
#undef POINT
#undef STEP
