/* Results as a table or as a JSON array, printed a row at a time. */
#ifndef ECJET_BENCH_REPORT_H
#define ECJET_BENCH_REPORT_H

#include "options.h"

/* Nanoseconds by library and round. Zero for a library that lacks the curve. */
typedef struct {
    double times[MAX_LIBRARIES][MAX_ROUNDS];
} samples;

/* Medians by library; zero where there is none. A ratio is a library's time over the last one's. */
typedef struct {
    double microseconds[MAX_LIBRARIES], ratios[MAX_LIBRARIES];
    bool judged;                /* whether `slower` is filled in */
    bool slower[MAX_LIBRARIES]; /* markedly, than the first library */
} comparison;

/* Ratios are taken round by round, which cancels a clock rate that drifts between rounds. */
comparison compare_samples(const options *given, const samples *taken);

/* Widens the column of labels, if need be. Call it before the heading. */
void report_fit_label(const char *label);

/* The heading of a table of comparisons. Prints nothing for JSON. */
void report_heading(const options *given, const char *title, const char *label_name);

/* `label` is a JSON number if it begins with a digit, and a string otherwise. */
void report_comparison(const options *given, const char *curve, const char *label_name,
                       const char *label, const comparison *row);

/* Begins the next element of the JSON array. */
void report_json_element(void);

void report_end(const options *given);

#endif
