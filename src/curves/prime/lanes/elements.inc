/* Moves field elements into and out of lanes, and wipes what they leave behind. */
#include "kernels/lane_kernels.inc"

static void lanes_load(lanes *r, const fe a[4])
{
    lane_words words;

    for (size_t i = 0; i < CURVE_LIMBS; i++)
        for (size_t lane = 0; lane < 4; lane++)
            words.limb[i][lane] = a[lane].limb[i];
    LANES(from_words)(r, &words);
}

static void lanes_store(fe r[4], const lanes *a)
{
    lane_words words;

    LANES(to_words)(&words, a);
    for (size_t i = 0; i < CURVE_LIMBS; i++)
        for (size_t lane = 0; lane < 4; lane++)
            r[lane].limb[i] = words.limb[i][lane];
}

ECJET_INLINE void copy_lane(lanes *r, size_t to, const lanes *a, size_t from)
{
    for (size_t i = 0; i < LANE_VECTORS; i++)
        r->vector[i][to] = a->vector[i][from];
}

/* Wipes the stack of small locals and kernels, `size` bytes more, and the vector registers. */
ECJET_INLINE void wipe_lanes(size_t size)
{
    ecjet_wipe_stack(size + KERNEL_STACK + LANE_KERNEL_STACK);
    LANES(wipe_registers)();
}
