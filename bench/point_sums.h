/* Sums of many products through EC_POINTs_mul, on the current curve. */
#ifndef ECJET_BENCH_POINT_SUMS_H
#define ECJET_BENCH_POINT_SUMS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_TERMS = 1000 };

/* Draws new terms, with scalars of 32 bits or of nearly the order's length. */
void sum_prepare(size_t count, bool full_scalars);

bool sum_compute(void);

/* Compares the last result with a single multiplication's, and frees the terms. */
bool sum_finish(void);

#endif
