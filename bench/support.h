/* Errors, the clock and medians. */
#ifndef ECJET_BENCH_SUPPORT_H
#define ECJET_BENCH_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { EXIT_FAILED = 1, EXIT_USAGE = 2 };

/* Prints the message and ends the process with `status`. */
_Noreturn void quit(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Quits with "failed to" and `what`, unless the condition holds. */
void require(bool condition, const char *what);

/* Zeroed memory. Never returns NULL. */
void *allocate(size_t count, size_t size);

/* Keeps this process, and the children that it starts later, on one core. */
void pin_to_one_core(void);

/* Processor time used by this thread, so that time given to other programs is not counted. */
double cpu_nanoseconds(void);

double wall_nanoseconds(void);

/* The path `relative` to this program's folder, in memory that lasts. */
const char *beside_program(const char *relative);

/* Sorts `values`. */
double median(double *values, size_t count);

#endif
