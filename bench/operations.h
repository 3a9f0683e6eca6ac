/* The timed work. It runs in a worker, on the loaded library, and quits on any wrong result. */
#ifndef ECJET_BENCH_OPERATIONS_H
#define ECJET_BENCH_OPERATIONS_H

#include <stdbool.h>
#include <stddef.h>

extern const size_t operation_count;
const char *operation_name(size_t index);
const char *operation_summary(size_t index);

/* X25519 does not sign, and Ed25519 does not agree. */
bool operation_suits(size_t index, const char *curve);

/* Returns operation_count for an unknown name. */
size_t operation_find(const char *name);

/* Drops the long-lived keys. Call it when the curve changes. */
void operations_reset(void);

/* Returns the mean nanoseconds of an operation, from about `milliseconds` of timed work. */
double operation_time(size_t index, size_t milliseconds);

/* Sets totals[i] to the mean nanoseconds that a new key spends on its first i + 1 verifications. */
void lifetime_time(double *totals, size_t uses, size_t milliseconds);

#endif
