/*
 * Sums of multiples of any points in constant time: signed windows with odd digits over affine
 * tables, with the doublings shared as in Straus, "Addition chains of vectors" (1964).
 */

enum {
    WINDOW_WIDTH = 5,
    WINDOW_ENTRIES = 1 << (WINDOW_WIDTH - 1),
    /* Above these windows, an odd scalar leaves the digit 1. */
    WINDOWS = (PART_BITS - 1 + WINDOW_WIDTH - 1) / WINDOW_WIDTH,
};

typedef struct {
    affine table[WINDOW_ENTRIES];
    scalar_part parts[PARTS];
} window_term;

static void prepare_term(window_term *r, const ecjet_term *term)
{
    coz_record records[WINDOW_ENTRIES];
    jacobian p = jacobian_load(&term->point);

    odd_multiples(r->table, records, WINDOW_ENTRIES, &p, fe_invert);
    split(r->parts, &term->scalar);
}

/*
 * A lone part needs the complete addition in its last window only. Its odd scalar k is at most n.
 * Window i adds d P to 32 (k >> 5(i+1) | 1) P, with 0 < |d| < 32. For i > 0 that factor lies in
 * [32, n/32 + 32], so it is neither zero nor +-d modulo n. Several parts can meet in any way.
 */
_Static_assert(CURVE_ORDER_BITS > WINDOW_WIDTH + 2, "an inner window could wrap around the order");

static ECJET_NOINLINE void windows(ecjet_point *r, const ecjet_term *terms, size_t count,
                                   const ecjet_element *blind)
{
    ecjet_scan *scan = ecjet_scan_for(AFFINE_LIMBS);
    window_term prepared[count];

    for (size_t i = 0; i < count; i++)
        prepare_term(&prepared[i], &terms[i]);

    jacobian sum = jacobian_from_affine(&prepared[0].table[0], prepared[0].parts[0].negated);
    affine entry;

    jacobian_blind(&sum, blind);
    for (size_t i = 1; i < count * PARTS; i++) {
        const ecjet_mask negate = prepared[i / PARTS].parts[i % PARTS].negated;

        entry = prepared[i / PARTS].table[0];
        map_to_part(&entry, i % PARTS);
        KERNEL(jacobian_add_complete)(LIMBS_OF(&sum), CONST_LIMBS_OF(&entry), negate);
    }
    for (size_t window = WINDOWS; window-- > 0;) {
        for (size_t i = 0; i < count * PARTS; i++) {
            const window_term *term = &prepared[i / PARTS];
            const scalar_part *part = &term->parts[i % PARTS];
            ecjet_digit digit =
                ecjet_odd_digit(&part->odd, CURVE_ORDER_LIMBS, window, WINDOW_WIDTH);
            ecjet_mask negate = digit.negative ^ part->negated;

            scan(LIMBS_OF(&entry), CONST_LIMBS_OF(term->table), WINDOW_ENTRIES, digit.index,
                 AFFINE_LIMBS);
            map_to_part(&entry, i % PARTS);
            if (i == 0)
                jacobian_double(&sum, WINDOW_WIDTH);
            if (count * PARTS == 1 && window > 0)
                KERNEL(jacobian_add)(LIMBS_OF(&sum), CONST_LIMBS_OF(&entry), negate);
            else
                KERNEL(jacobian_add_complete)(LIMBS_OF(&sum), CONST_LIMBS_OF(&entry), negate);
        }
    }
    jacobian_store(r, &sum);
}

static void mul(ecjet_point *r, const ecjet_term *terms, size_t count, const ecjet_element *blind)
{
    windows(r, terms, count, blind);
    ecjet_wipe_stack(count * sizeof(window_term) + WINDOW_ENTRIES * sizeof(coz_record) +
                     KERNEL_STACK);
}
