/* A prime curve's four-lane field kernels, as data. The size of their operands varies by curve. */
#ifndef ECJET_TESTS_LANE_SET_H
#define ECJET_TESTS_LANE_SET_H

typedef void lane_unary(void *r, const void *a);
typedef void lane_binary(void *r, const void *a, const void *b);
typedef void lane_mul_sub(void *r, const void *a, const void *b, const void *c, const void *d);
typedef void lane_mul_and_scan(void *r, const void *a, const void *b, const void *scan);

typedef struct {
    const void *backend;
    lane_unary *from_words, *to_words, *sqr;
    lane_binary *mul;
    lane_mul_sub *mul_sub;
    lane_mul_and_scan *mul_and_scan;
} lane_set;

/* The set of every curve that has lanes, tuned or the tests' own, then null. */
extern const lane_set *const lane_sets[];

#endif
