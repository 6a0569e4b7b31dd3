/* A sweep as a table, and as a page with a chart for each figure. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/html/chart.h"
#include "app/study/sweep.h"
#include "sim/util/text.h"

static const TableColumn figures[] = {
    {"gb_s", "GB/s", 3},        {"displayed_fps", "shown fps", 1}, {"latency_ms", "latency ms", 2},
    {"dram_mw", "DRAM mW", 1},  {"total_mw", "all mW", 0},         {"dropped", "dropped", 0},
    {"torn_frames", "torn", 0}, {"underruns", "underruns", 0},
};

enum {
    MAX_COLUMNS = MAX_AXES + COUNT_OF(figures) + 5,
};

static TableColumn charted_column(const Sweep *sweep)
{
    const char *key = sweep->study.options->chart ? sweep->study.options->chart : figures[0].key;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (strcmp(figures[i].key, key) == 0) {
            return figures[i];
        }
    }
    return (TableColumn){key, key, 3};
}

/* The figure that has bars comes last, beside them. */
static void list_columns(const Sweep *sweep, bool with_message, TableColumn *columns)
{
    const TableColumn charted = charted_column(sweep);
    for (size_t i = 0; i < sweep->axis_count; i++) {
        *columns++ = (TableColumn){sweep->axes[i].name, sweep->axes[i].name, 3};
    }
    *columns++ = (TableColumn){"status", "status", 0};
    *columns++ = (TableColumn){"path_taken", "took", 0};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (strcmp(figures[i].key, charted.key) != 0) {
            *columns++ = figures[i];
        }
    }
    *columns++ = charted;
    *columns++ = (TableColumn){with_message ? "message" : NULL, "message", 0};
    *columns = (TableColumn){0};
}

void sweep_print(const Sweep *sweep, FILE *out)
{
    TableColumn columns[MAX_COLUMNS];
    list_columns(sweep, false, columns);
    rows_print(out, sweep->study.rows, columns, sweep->axis_count > 1, charted_column(sweep).key);
}

/* The longest axis runs across, and each combination of the others is a line. */
typedef struct Plot {
    size_t across, line_count;
    char names[MAX_SERIES][160];
    double *values;
} Plot;

static uint64_t line_of(const Sweep *sweep, size_t across, uint64_t point)
{
    uint64_t line = 0;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        line = i == across ? line
                           : line * sweep->axes[i].count +
                                 grid_coordinate(sweep->axes, sweep->axis_count, i, point);
    }
    return line;
}

static void name_line(const Sweep *sweep, size_t across, uint64_t point, char *name,
                      size_t name_bytes)
{
    *name = '\0';
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axes[i];
        if (i != across) {
            text_append(name, name_bytes, "%s%s=%s", *name ? " " : "", axis->name,
                        axis->values[grid_coordinate(sweep->axes, sweep->axis_count, i, point)]);
        }
    }
}

static void write_chart(const Sweep *sweep, Plot *plot, const TableColumn *figure,
                        bool even_if_zero, FILE *out)
{
    const Axis *axis = &sweep->axes[plot->across];
    const char *names[MAX_SERIES];
    LineChart chart = {figure->heading,
                       axis->name,
                       plot->line_count,
                       axis->count,
                       sweep->axis_count > 1 ? names : NULL,
                       .categories = axis->values};
    for (size_t i = 0; i < plot->line_count * axis->count; i++) {
        plot->values[i] = NAN;
    }
    for (size_t i = 0; i < json_array_size(sweep->study.rows); i++) {
        const uint64_t point = sweep->share.first + i;
        const uint64_t line = line_of(sweep, plot->across, point);
        const double value = row_number(json_array_get(sweep->study.rows, i), figure->key);
        if (line < plot->line_count) {
            plot->values[line * axis->count + grid_coordinate(sweep->axes, sweep->axis_count,
                                                              plot->across, point)] = value;
            name_line(sweep, plot->across, point, plot->names[line], sizeof plot->names[line]);
            even_if_zero |= value > 0;
        }
    }
    for (size_t line = 0; line < plot->line_count; line++) {
        names[line] = plot->names[line];
        chart.values[line] = plot->values + line * axis->count;
    }
    if (even_if_zero) {
        chart_lines(out, &chart);
    }
}

static void write_preface(const Sweep *sweep, uint64_t line_count, FILE *out)
{
    study_write_preface(&sweep->study, "sweep", out);
    if (json_array_size(sweep->study.rows) < sweep->point_count) {
        page_element(out, "p", "This has only %zu of the grid's %.0f points.",
                     json_array_size(sweep->study.rows), (double)sweep->point_count);
    }
    if (line_count > MAX_SERIES) {
        page_element(out, "p",
                     "The charts have the first %d of %.0f lines. The table has every point.",
                     MAX_SERIES, (double)line_count);
    }
}

static bool remove_folders(Sweep *sweep)
{
    bool done = true;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axes[i];
        for (size_t k = 0; sweep_axis_names_files(sweep, i) && k < axis->count; k++) {
            axis->values[k] = text_file_name(axis->values[k]);
        }
        for (size_t k = 0;
             sweep_axis_names_files(sweep, i) && k < json_array_size(sweep->study.rows); k++) {
            done &= row_remove_folders(json_array_get(sweep->study.rows, k), axis->name);
        }
    }
    return done;
}

bool sweep_write_html(Sweep *sweep, FILE *out, Error *error)
{
    const TableColumn charted = charted_column(sweep);
    Plot plot = {0};
    TableColumn columns[MAX_COLUMNS];
    char title[320] = "";
    for (size_t i = 0; i < sweep->axis_count; i++) {
        plot.across = sweep->axes[i].count >= sweep->axes[plot.across].count ? i : plot.across;
    }
    const uint64_t line_count = sweep->point_count / sweep->axes[plot.across].count;
    plot.line_count = (size_t)MIN(line_count, MAX_SERIES);
    plot.values = calloc(plot.line_count * sweep->axes[plot.across].count + 1, sizeof *plot.values);
    if (!plot.values || !remove_folders(sweep)) {
        free(plot.values);
        return FAIL_NO_MEMORY(error);
    }
    text_append(title, sizeof title, "A sweep of %s", text_file_name(sweep->input->name));
    page_begin(out, title);
    write_preface(sweep, line_count, out);
    write_chart(sweep, &plot, &charted, true, out);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (strcmp(figures[i].key, charted.key) != 0) {
            write_chart(sweep, &plot, &figures[i], false, out);
        }
    }
    list_columns(sweep, true, columns);
    page_element(out, "h2", "Every point");
    rows_write_html(out, sweep->study.rows, columns);
    page_end(out);
    free(plot.values);
    return true;
}
