#include "chart.h"

#include "support.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* In pixels. Bars start from a ratio of 1, on a logarithmic axis. */
enum { WIDTH = 760, LEFT = 200, RIGHT = 50, TOP = 88, BAR = 12, GAP = 6, LEGEND_ENTRY = 100 };

/* Okabe and Ito's palette, which suits colour-blind readers. */
static const char *const colours[MAX_LIBRARIES - 1] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                       "#56b4e9", "#d55e00", "#f0e442"};

typedef struct {
    FILE *file;
    size_t rivals;
    int lowest, highest; /* the axis's ends, as powers of two */
} canvas;

static FILE *open_or_quit(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);

    if (file == NULL)
        quit(EXIT_FAILED, "cannot write %s: %s", path, strerror(errno));
    return file;
}

void chart_check(const options *given)
{
    const bool exists = access(given->chart, F_OK) == 0;

    if (given->library_count < 2)
        quit(EXIT_USAGE, "--chart needs at least two libraries");
    fclose(open_or_quit(given->chart, exists ? "a" : "wx"));
    if (!exists)
        remove(given->chart);
}

/* It has no character that XML reserves. */
static const char *processor_name(void)
{
    static char name[128] = "an unknown processor";
    char line[256];
    FILE *list = fopen("/proc/cpuinfo", "r");

    while (list != NULL && fgets(line, sizeof line, list) != NULL &&
           sscanf(line, "model name : %127[^\n<>&]", name) != 1)
        continue;
    if (list != NULL)
        fclose(list);
    return name;
}

static double x_of(const canvas *c, double ratio)
{
    return LEFT + (log2(ratio) - c->lowest) / (c->highest - c->lowest) * (WIDTH - LEFT - RIGHT);
}

static void fit_axis(canvas *c, const comparison *figures)
{
    for (size_t i = 0; i < c->rivals; i++) {
        if (figures->ratios[i] > 0) {
            c->lowest = (int)fmin(c->lowest, floor(log2(figures->ratios[i])));
            c->highest = (int)fmax(c->highest, ceil(log2(figures->ratios[i])));
        }
    }
}

static void draw_frame(const canvas *c, const options *given, size_t height)
{
    fprintf(c->file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" "
            "font-family=\"sans-serif\" font-size=\"11\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
            "<text x=\"10\" y=\"20\" font-size=\"14\">%s's speed over each other library's. "
            "Below 1 is a loss.</text>\n"
            "<text x=\"10\" y=\"38\">%s, median of %zu rounds</text>\n",
            WIDTH, height, given->libraries[c->rivals].name, processor_name(), given->rounds);
    for (size_t i = 0; i < c->rivals; i++)
        fprintf(c->file,
                "<rect x=\"%zu\" y=\"48\" width=\"10\" height=\"10\" fill=\"%s\"/>"
                "<text x=\"%zu\" y=\"57\">%s</text>\n",
                10 + i * LEGEND_ENTRY, colours[i], 24 + i * LEGEND_ENTRY, given->libraries[i].name);
    for (int power = c->lowest; power <= c->highest; power++) {
        const double x = x_of(c, exp2(power));

        fprintf(c->file,
                "<path d=\"M%.1f %dV%zu\" stroke=\"%s\"/>"
                "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%g</text>\n",
                x, TOP - GAP, height - GAP, power == 0 ? "black" : "#ddd", x, TOP - 2 * GAP,
                exp2(power));
    }
}

static void draw_row(const canvas *c, const chart_row *row, size_t top)
{
    fprintf(c->file, "<text x=\"%d\" y=\"%zu\" text-anchor=\"end\">%s %s</text>\n", LEFT - 2 * GAP,
            top + (c->rivals * BAR + 8) / 2, row->curve, row->operation);
    for (size_t i = 0; i < c->rivals; i++) {
        const double ratio = row->figures.ratios[i];
        if (ratio <= 0)
            continue;
        const double start = x_of(c, fmin(ratio, 1)), end = x_of(c, fmax(ratio, 1));

        fprintf(c->file,
                "<rect x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>"
                "<text x=\"%.1f\" y=\"%zu\">%.2f</text>\n",
                start, top + i * BAR, end - start, BAR - 1, colours[i], end + 4,
                top + (i + 1) * BAR - 2, ratio);
    }
}

void chart_draw(const options *given, const chart_row *rows, size_t count)
{
    canvas c = {open_or_quit(given->chart, "w"), given->library_count - 1, -1, 1};
    const size_t row_height = c.rivals * BAR + GAP;

    for (size_t i = 0; i < count; i++)
        fit_axis(&c, &rows[i].figures);
    draw_frame(&c, given, TOP + count * row_height + GAP);
    for (size_t i = 0; i < count; i++)
        draw_row(&c, &rows[i], TOP + i * row_height);
    fputs("</svg>\n", c.file);
    if (ferror(c.file) || fclose(c.file) != 0)
        quit(EXIT_FAILED, "cannot write %s", given->chart);
}
