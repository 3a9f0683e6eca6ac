/* A prime curve's four-lane kernels, as data. The size of their operands varies by curve. */
#ifndef ECJET_TESTS_LANE_SET_H
#define ECJET_TESTS_LANE_SET_H

#include <stddef.h>

typedef void lane_unary(void *r, const void *a);
typedef void lane_binary(void *r, const void *a, const void *b);
typedef void lane_mul_sub(void *r, const void *a, const void *b, const void *c, const void *d);
typedef void lane_mul_and_scan(void *r, const void *a, const void *b, const void *scan);
typedef void lane_doublings(void *points, size_t times);
typedef void lane_coz_step(void *pair, void *z_ratio);
typedef void lane_steps(void *state, const void *swaps, size_t count);

typedef struct {
    const void *backend;
    size_t width, limbs, vectors, comb_width;
    const char *bounds; /* LANE_BOUNDS, which asm/lane_kernels.pl describes */
    lane_unary *from_words, *to_words, *sqr, *start_sums, *add_to_sums, *add_affine;
    lane_binary *mul, *add_and_scan, *add_points;
    lane_mul_sub *mul_sub;
    lane_mul_and_scan *mul_and_scan;
    lane_doublings *double_points;
    lane_coz_step *coz_step;
    lane_steps *ladder; /* null if left out */
} lane_set;

/* The set of every curve that has lanes, tuned or the tests' own, then null. */
extern const lane_set *const lane_sets[];

#endif
