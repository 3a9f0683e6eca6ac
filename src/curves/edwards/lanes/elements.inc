/* Moves elements and points into and out of lanes, and wipes what they leave behind. */
#include "kernels/edwards_lane_kernels.inc"

/* Makes a factor. */
static void lanes_load(lanes *r, const fe a[LANE_COUNT])
{
    lane_words words;

    for (size_t i = 0; i < CURVE_LIMBS; i++)
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            words.limb[i][lane] = a[lane].limb[i];
    LANES(from_words)(r, &words);
}

static void make_product(lanes *factor)
{
    const lanes original = *factor;
    lanes ones;

    lanes_load(&ones, (const fe[]){fe_one, fe_one, fe_one, fe_one});
    LANES(mul)(factor, &original, &ones);
}

/* Takes a product. */
static void lanes_store(fe r[LANE_COUNT], const lanes *a)
{
    lane_words words;

    LANES(to_words)(&words, a);
    for (size_t i = 0; i < CURVE_LIMBS; i++)
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            r[lane].limb[i] = words.limb[i][lane];
}

static void store_spread(ecjet_edwards_point *r, const lanes *p)
{
    fe c[LANE_COUNT];

    lanes_store(c, p);
    *r = (ecjet_edwards_point){c[0], c[1], c[3]};
}

/* Makes the last argument of `prepare`. */
static void load_scales(lanes *scales)
{
    fe factors[] = {fe_one, fe_one, fe_zero, {{2}}};

    fe_add(&factors[2], &coefficient_d, &coefficient_d);
    lanes_load(scales, factors);
}

/* Wipes the stack of small locals and kernels, `size` bytes more, and the vector registers. */
ECJET_INLINE void wipe_lanes(size_t size)
{
    ecjet_wipe_stack(size + KERNEL_STACK + LANE_KERNEL_STACK);
    LANES(wipe_registers)();
}
