/* A race's ratios as an SVG bar chart. */
#ifndef ECJET_BENCH_CHART_H
#define ECJET_BENCH_CHART_H

#include "report.h"

typedef struct {
    const char *curve, *operation;
    comparison figures;
} chart_row;

/* Quits unless the chart can be drawn, so that no race is run in vain. The file is not changed. */
void chart_check(const options *given);

/* Writes the file given->chart, or quits. */
void chart_draw(const options *given, const chart_row *rows, size_t count);

#endif
