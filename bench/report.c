#include "report.h"

#include "support.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

comparison compare_samples(const options *given, const samples *taken)
{
    comparison row = {0};
    const double *subject = taken->times[given->library_count - 1];
    double values[MAX_ROUNDS];

    for (size_t i = 0; i < given->library_count; i++) {
        memcpy(values, taken->times[i], given->rounds * sizeof *values);
        row.microseconds[i] = median(values, given->rounds) / 1000;
        if (subject[0] == 0)
            continue;
        for (size_t round = 0; round < given->rounds; round++)
            values[round] = taken->times[i][round] / subject[round];
        row.ratios[i] = median(values, given->rounds);
    }
    return row;
}

static int label_width = 9;

void report_fit_label(const char *label)
{
    if ((int)strlen(label) > label_width)
        label_width = (int)strlen(label);
}

/* Wide enough for "vs NAME". */
static int column_width(const library_spec *library)
{
    int width = (int)strlen(library->name) + 3;
    return width > 10 ? width : 10;
}

void report_heading(const options *given, const char *title, const char *label_name)
{
    const library_spec *libraries = given->libraries;
    if (given->json)
        return;
    printf("%s\n%-16s %-*s", title, "curve", label_width, label_name);
    for (size_t i = 0; i < given->library_count; i++)
        printf(" %*s", column_width(&libraries[i]), libraries[i].name);
    for (size_t i = 0; i + 1 < given->library_count; i++)
        printf(" %*s%s", column_width(&libraries[i]) - (int)strlen(libraries[i].name), "vs ",
               libraries[i].name);
    putchar('\n');
}

static void print_cells(const options *given, const double *values, size_t count, const char *unit)
{
    for (size_t i = 0; i < count; i++) {
        int width = column_width(&given->libraries[i]);
        if (values[i] > 0)
            printf(" %*.2f%s", width - (int)strlen(unit), values[i], unit);
        else
            printf(" %*s", width, "-");
    }
}

static void print_members(const options *given, const double *values, size_t count, const char *key)
{
    printf(", \"%s\": {", key);
    for (size_t i = 0; i < count; i++) {
        printf("%s\"%s\": ", i > 0 ? ", " : "", given->libraries[i].name);
        if (values[i] > 0)
            printf("%.3f", values[i]);
        else
            fputs("null", stdout);
    }
    putchar('}');
}

static void print_slower(const options *given, const comparison *row)
{
    const char *separator = given->json ? "" : "  SLOWER: ", *quote = given->json ? "\"" : "";
    for (size_t i = 0; i < given->library_count; i++) {
        if (row->slower[i]) {
            printf("%s%s%s%s", separator, quote, given->libraries[i].name, quote);
            separator = ", ";
        }
    }
}

void report_comparison(const options *given, const char *curve, const char *label_name,
                       const char *label, const comparison *row)
{
    if (given->json) {
        const char *quote = isdigit((unsigned char)*label) ? "" : "\"";
        report_json_element();
        printf("{\"curve\": \"%s\", \"%s\": %s%s%s", curve, label_name, quote, label, quote);
        print_members(given, row->microseconds, given->library_count, "us");
        print_members(given, row->ratios, given->library_count - 1, "ratio");
        if (row->judged) {
            fputs(", \"slower\": [", stdout);
            print_slower(given, row);
            putchar(']');
        }
        putchar('}');
    } else {
        printf("%-16s %-*s", curve, label_width, label);
        print_cells(given, row->microseconds, given->library_count, "");
        print_cells(given, row->ratios, given->library_count - 1, "x");
        print_slower(given, row);
        putchar('\n');
    }
    fflush(stdout);
}

void report_json_element(void)
{
    static bool started;
    fputs(started ? ",\n  " : "[\n  ", stdout);
    started = true;
}

void report_end(const options *given)
{
    if (given->json)
        puts("\n]");
}
