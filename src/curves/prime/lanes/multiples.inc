/* The tables of curves/prime/multiples.inc, with a point's multiples in each lane. */
#include "fields/invert_all.h"

/* Between `count` elements in lanes, and four records of as many scalar elements, end to end. */
static inline void records_to_lanes(void *elements, const void *records, size_t count)
{
    lanes *r = elements;
    const fe *a = records;

    for (size_t i = 0; i < count; i++)
        lanes_load(&r[i], (const fe[4]){a[i], a[count + i], a[2 * count + i], a[3 * count + i]});
}

static inline void lanes_to_records(void *records, const void *elements, size_t count)
{
    const lanes *a = elements;
    fe *r = records, column[4];

    for (size_t i = 0; i < count; i++) {
        lanes_store(column, &a[i]);
        for (size_t lane = 0; lane < 4; lane++)
            r[lane * count + i] = column[lane];
    }
}

static inline void invert_lanes(lanes *a)
{
    ecjet_element each[4];
    fe column[4];

    lanes_store(column, a);
    for (size_t lane = 0; lane < 4; lane++)
        fe_store(&each[lane], &column[lane]);
    ecjet_invert_all(each, 4, &curve->field);
    for (size_t lane = 0; lane < 4; lane++)
        KERNEL(mul)(column[lane].limb, each[lane].limb, curve->field.r_squared);
    lanes_load(a, column);
}

static inline void scale_lanes(lane_affine *p, const lanes *factor)
{
    lanes power;

    LANES(sqr)(&power, factor);
    LANES(mul)(&p->x, &p->x, &power);
    LANES(mul)(&power, &power, factor);
    LANES(mul)(&p->y, &p->y, &power);
}

/*
 * out[i] = term + i step, for i < count. Leaves the pair affine, with the last of those as its
 * term. `z_ratios` is scratch space of the same length.
 */
static inline void progression_in_lanes(lane_affine *out, lanes *z_ratios, size_t count,
                                        lane_coz_pair *pair)
{
    const fe one = fe_one();

    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            LANES(coz_step)(pair, &z_ratios[i]);
        out[i] = pair->term;
    }
    invert_lanes(&pair->z);
    scale_lanes(&pair->step, &pair->z);
    for (size_t i = count; i-- > 0;) {
        scale_lanes(&out[i], &pair->z);
        if (i > 0)
            LANES(mul)(&pair->z, &pair->z, &z_ratios[i]);
    }
    pair->term = out[count - 1];
    lanes_load(&pair->z, (const fe[4]){one, one, one, one});
}
