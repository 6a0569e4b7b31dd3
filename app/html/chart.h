/* Charts as inline SVG, which need no script. A value that is not a number is a gap. */
#ifndef APP_HTML_CHART_H
#define APP_HTML_CHART_H

#include "app/html/page.h"

enum {
    MAX_SERIES = 12
};

typedef struct LineChart {
    const char *title, *x_name;
    size_t series_count, point_count;
    const char *const *names;
    const double *values[MAX_SERIES];
    const char *const *categories; /* a name for each point */
} LineChart;

void chart_lines(FILE *out, const LineChart *chart);

typedef struct Bar {
    char label[96], note[64];
    double parts[MAX_SERIES];
    double mark;       /* the value at which a tick crosses the bar; 0 for none */
    bool starts_group; /* whether there is a gap above the bar */
} Bar;

typedef struct BarChart {
    const char *title;
    size_t part_count, bar_count;
    const char *const *names; /* may be NULL */
    const Bar *bars;
    double band_from, band_to; /* shaded; both 0 for none */
} BarChart;

void chart_bars(FILE *out, const BarChart *chart);

#endif
