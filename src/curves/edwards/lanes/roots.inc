/* Decompression, with a square root in each of two lanes. */

typedef struct {
    lanes power, base;
} lane_powers;

static void lane_power_step(void *state, size_t squarings, power_factor factor)
{
    lane_powers *s = state;
    const lanes former = s->power;
    lanes squared = former;

    LANES(square_often)(&squared, squarings);
    if (factor == BY_NOTHING)
        s->power = squared;
    else
        LANES(mul)(&s->power, &squared, factor == BY_BASE ? &s->base : &former);
}

static void root_power_in_lanes(fe elements[MOST_ROOTS], size_t count)
{
    fe all[LANE_COUNT] = {elements[0], elements[1]};
    lane_powers state;

    lanes_load(&state.base, all);
    make_product(&state.base);
    state.power = state.base;
    raise_for_root(&state, lane_power_step);
    lanes_store(all, &state.power);
    memcpy(elements, all, count * sizeof *all);
}

static bool decompress_vartime(ecjet_edwards_point *points, const ecjet_folded *encodings,
                               size_t count)
{
    return KERNEL(decompress_vartime)(
        points, encodings, count, LANE_ROOTS && count > 1 ? root_power_in_lanes : fe_root_power);
}
