#include "support.h"

#include <errno.h>
#include <libgen.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void quit(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs(status == EXIT_USAGE ? "\nSee ecjet-bench --help.\n" : "\n", stderr);
    exit(status);
}

void require(bool condition, const char *what)
{
    if (!condition)
        quit(EXIT_FAILED, "failed to %s", what);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL)
        quit(EXIT_FAILED, "out of memory");
    return memory;
}

void pin_to_one_core(void)
{
    int core = sched_getcpu();
    cpu_set_t cores;
    CPU_ZERO(&cores);
    if (core >= 0)
        CPU_SET(core, &cores);
    if (sched_setaffinity(0, sizeof cores, &cores) != 0)
        fputs("ecjet-bench: cannot pin to one core; expect more noise\n", stderr);
}

static double nanoseconds(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

double cpu_nanoseconds(void)
{
    return nanoseconds(CLOCK_THREAD_CPUTIME_ID);
}

double wall_nanoseconds(void)
{
    return nanoseconds(CLOCK_MONOTONIC);
}

const char *beside_program(const char *relative)
{
    char *program = realpath("/proc/self/exe", NULL), *path = NULL;
    if (program == NULL || asprintf(&path, "%s/%s", dirname(program), relative) < 0)
        quit(EXIT_FAILED, "cannot find this program's folder");
    free(program);
    return path;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
