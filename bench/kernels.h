/* The list of kernels that `ecjet-bench kernels` times. */
#ifndef ECJET_BENCH_KERNELS_H
#define ECJET_BENCH_KERNELS_H

#include <stddef.h>

typedef struct {
    const char *curve, *backend, *name;
    /* Executes the kernel `iterations` times. */
    void (*run)(const void *context, size_t iterations);
    const void *context;
} bench_kernel;

/* Visits each kernel that this processor can run. The argument lasts only for the visit. */
void bench_each_kernel(void (*visit)(const bench_kernel *, void *user), void *user);

#endif
