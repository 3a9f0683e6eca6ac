/*
 * ecjet-bench lifetime: the total time of a new key's first N verifications. It includes the time
 * that a library spends on building a table for the key.
 */
#include "commands.h"
#include "keys.h"
#include "report.h"
#include "support.h"
#include "worker.h"

#include <stdio.h>
#include <stdlib.h>

/* Fills rows[i] for i + 1 uses. */
static void measure(const options *given, const team *workers, comparison *rows)
{
    static samples taken;
    size_t uses = given->uses, rounds = given->rounds;
    double *totals = allocate(workers->count * rounds * uses, sizeof *totals);

    for (size_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < workers->count; turn++) {
            size_t i = (round + turn) % workers->count;
            if (workers->members[i].has_curve)
                worker_lifetime_time(&workers->members[i], &totals[(i * rounds + round) * uses],
                                     uses, given->milliseconds);
        }
    }
    for (size_t use = 0; use < uses; use++) {
        for (size_t i = 0; i < workers->count; i++)
            for (size_t round = 0; round < rounds; round++)
                taken.times[i][round] = totals[(i * rounds + round) * uses + use];
        rows[use] = compare_samples(given, &taken);
    }
    free(totals);
}

/* The index of the row in which the last library does worst against the first. */
static size_t worst_row(const comparison *rows, size_t count)
{
    size_t worst = 0;
    for (size_t i = 1; i < count; i++)
        if (rows[i].ratios[0] < rows[worst].ratios[0])
            worst = i;
    return worst;
}

/* JSON has every count of uses. A table has the powers of two, the last and the worst. */
static void print_rows(const options *given, const char *curve, const comparison *rows)
{
    size_t worst = worst_row(rows, given->uses);
    bool has_ratios = given->library_count > 1 && rows[0].ratios[0] > 0;

    for (size_t uses = 1; uses <= given->uses; uses++) {
        bool marked = !given->json && has_ratios && uses == worst + 1;
        if (given->json || marked || (uses & (uses - 1)) == 0 || uses == given->uses) {
            char label[32];
            snprintf(label, sizeof label, "%zu%s", uses, marked ? " worst" : "");
            report_comparison(given, curve, "uses", label, &rows[uses - 1]);
        }
    }
}

void run_lifetime(const options *given)
{
    team workers;

    for (size_t c = 0; c < given->curves.count; c++)
        if (!(curve_abilities(given->curves.words[c]) & SIGNS))
            quit(EXIT_USAGE, "the keys of %s do not verify", given->curves.words[c]);
    team_start(&workers, given);
    comparison *rows = allocate(given->uses, sizeof *rows);

    report_heading(given, "Microseconds in all for a new key's first verifications", "uses");
    for (size_t c = 0; c < given->curves.count; c++) {
        team_select_curve(&workers, given->curves.words[c]);
        measure(given, &workers, rows);
        print_rows(given, given->curves.words[c], rows);
    }
    report_end(given);
    free(rows);
    team_stop(&workers);
}
