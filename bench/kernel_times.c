/* ecjet-bench kernels: the time of each kernel of kernels.h. */
#include "commands.h"
#include "kernels.h"
#include "report.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const options *given;
    bool curve_exists[MAX_WORDS];
} selection;

static double time_iterations(const bench_kernel *kernel, size_t iterations)
{
    double start = cpu_nanoseconds();
    kernel->run(kernel->context, iterations);
    return cpu_nanoseconds() - start;
}

static double nanoseconds_per_call(const bench_kernel *kernel, const options *given)
{
    double times[MAX_ROUNDS];
    size_t iterations = 1;
    /* Doubling up to the length of a round also warms the caches. */
    while (iterations < (size_t)1 << 32 &&
           2 * time_iterations(kernel, iterations) < 1e6 * (double)given->milliseconds)
        iterations *= 2;
    for (size_t round = 0; round < given->rounds; round++)
        times[round] = time_iterations(kernel, iterations) / (double)iterations;
    return median(times, given->rounds);
}

/* Whether --curves allows the kernel. Notes which of its names exist. */
static bool select_kernel(const bench_kernel *kernel, selection *chosen)
{
    const word_list *curves = &chosen->given->curves;
    bool selected = curves->count == 0;
    for (size_t i = 0; i < curves->count; i++)
        if (strcmp(curves->words[i], kernel->curve) == 0)
            selected = chosen->curve_exists[i] = true;
    return selected;
}

static void note_kernel(const bench_kernel *kernel, void *user)
{
    select_kernel(kernel, user);
}

static void time_kernel(const bench_kernel *kernel, void *user)
{
    selection *chosen = user;
    if (!select_kernel(kernel, chosen))
        return;
    double time = nanoseconds_per_call(kernel, chosen->given);
    if (chosen->given->json) {
        report_json_element();
        printf("{\"curve\": \"%s\", \"backend\": \"%s\", \"kernel\": \"%s\", \"ns\": %.2f}",
               kernel->curve, kernel->backend, kernel->name, time);
    } else {
        printf("%-16s %-12s %-28s %12.1f\n", kernel->curve, kernel->backend, kernel->name, time);
    }
    fflush(stdout);
}

void run_kernels(const options *given)
{
    selection chosen = {.given = given};
    bench_each_kernel(note_kernel, &chosen);
    for (size_t i = 0; i < given->curves.count; i++)
        if (!chosen.curve_exists[i])
            quit(EXIT_USAGE, "no kernel is listed under the curve '%s'", given->curves.words[i]);

    if (!given->json)
        printf("%-16s %-12s %-28s %12s\n", "curve", "back end", "kernel", "nanoseconds");
    bench_each_kernel(time_kernel, &chosen);
    report_end(given);
}
