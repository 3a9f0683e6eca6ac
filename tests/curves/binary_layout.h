/* The constants of a tuned binary curve that its back ends keep to themselves. */
#ifndef ECJET_TESTS_BINARY_LAYOUT_H
#define ECJET_TESTS_BINARY_LAYOUT_H

#include "curves/binary/tau.h"
#include "curves/curve.h"

typedef struct {
    const ecjet_curve *curve;
    const uint64_t *comb, *odd_multiples;
    size_t entry_size, comb_width, comb_rows, odd_multiple_count;
    ecjet_tau_ring ring; /* zero unless it is a Koblitz curve */
} binary_layout;

/* One for each tuned binary curve, then null. */
extern const binary_layout *const binary_layouts[];

#endif
