/* The timed work of `calls`. It runs in a worker, on the current curve, and quits on a failure. */
#ifndef ECJET_BENCH_CALL_CASES_H
#define ECJET_BENCH_CALL_CASES_H

#include <stdbool.h>
#include <stddef.h>

extern const size_t call_count;
const char *call_name(size_t index);

/* Whether `name` is the call's name, or the part of it before one of its dots. */
bool call_is_named(size_t index, const char *name);

/* Many calls are for Weierstrass curves alone. */
bool call_suits(size_t index, const char *curve);

/* The first call that is so named, or call_count. */
size_t call_find(const char *name);

/* Returns the mean nanoseconds of a call, from about `milliseconds` of timed work. */
double call_time(size_t index, size_t milliseconds);

#endif
