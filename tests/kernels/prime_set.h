/* One set of a prime curve's kernels and its generator tables, as data. */
#ifndef ECJET_TESTS_PRIME_SET_H
#define ECJET_TESTS_PRIME_SET_H

#include <stddef.h>
#include <stdint.h>

typedef void unary_kernel(uint64_t *r, const uint64_t *a);
typedef void binary_kernel(uint64_t *r, const uint64_t *a, const uint64_t *b);
typedef void addition_kernel(uint64_t *p, const uint64_t *q, uint64_t negate);

typedef struct {
    const void *backend;
    size_t comb_width, key_comb_width;
    const uint64_t *comb, *odd_multiples;
    binary_kernel *mul, *add, *sub;
    unary_kernel *sqr, *half;
    void (*jacobian_double)(uint64_t *p, size_t times);
    addition_kernel *jacobian_add, *jacobian_add_complete, *xyzz_add, *xyzz_add_or_skip;
    void (*coz_step)(uint64_t *p, uint64_t *q);
} prime_set;

/* Every set of every prime curve, tuned or the tests' own, then null. */
extern const prime_set *const prime_sets[];

#endif
