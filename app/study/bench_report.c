/* The bandwidth study in words and tables. */
#include <math.h>
#include <string.h>

#include "app/report/json.h"
#include "app/study/bench.h"
#include "sim/util/text.h"

enum {
    WRAP_COLUMNS = 100
};

const TableColumn claim_columns[] = {
    {"workload", "workload", 0},
    {"saving_pct", "traffic saved %", 1},
    {"claim", "30 to 50%?", 0},
    {"energy_saving_pct", "DRAM energy saved %", 1},
    {0},
};

const TableColumn variation_columns[] = {
    {"workload", "light game", 0}, {"path_taken", "path", 0},
    {"gb_s", "GB/s", 3},           {"closed_form_gb_s", "closed form", 3},
    {"closed_form", "", 0},        {"saving_pct", "saved %", 1},
    {"dram_mw", "DRAM mW", 0},     {0},
};

json_t *bench_select(const BenchResults *results, const char *section, size_t mode)
{
    json_t *selected = json_array();
    for (size_t i = 0; i < json_array_size(results->study.rows); i++) {
        json_t *row = json_array_get(results->study.rows, i);
        if (row_is(row, "section", section) && row_is(row, "mode", results->modes[mode])) {
            selected = json_with_item(selected, json_incref(row));
        }
    }
    return selected;
}

json_t *bench_claims(const BenchResults *results)
{
    json_t *claims = json_array();
    for (size_t i = 0; i < json_array_size(results->study.rows); i++) {
        json_t *row = json_array_get(results->study.rows, i);
        if (!row_is(row, "claim", "") && row_is(row, "mode", results->modes[0])) {
            claims = json_with_item(claims, json_incref(row));
        }
    }
    return claims;
}

void bench_describe(const BenchResults *results, char *text, size_t text_bytes)
{
    const json_t *first = rows_first_result(results->study.rows);
    bool differs = false;
    for (size_t i = 0; i < json_array_size(results->study.rows); i++) {
        differs |= !row_is(json_array_get(results->study.rows, i), "pace", "");
    }
    snprintf(text, text_bytes,
             "Memory traffic on %.100s at %.6g Hz, over %.3g s of simulated time. Savings are "
             "against the composed path. A closed form is in 32-bit screens a second, at f frames "
             "and R refreshes a second. Self refresh is the overlay path on a panel that keeps its "
             "own picture.%s",
             text_file_name(row_text(first, "machine")), row_number(first, "refresh_hz"),
             row_number(first, "measured_s"),
             differs ? " A * marks a point that fell behind its frame rate, or ran at another than "
                       "the composed path's: its saving compares unequal work."
                     : "");
    text_replace_controls(text);
}

void bench_judge_claim(const BenchResults *results, const json_t *claims, char *text,
                       size_t text_bytes)
{
    const Options *options = results->study.options;
    size_t held = 0;
    size_t refused = 0;
    for (size_t i = 0; i < json_array_size(claims); i++) {
        held += row_is(json_array_get(claims, i), "claim", "holds");
        refused += row_is(json_array_get(claims, i), "claim", "refused");
    }
    snprintf(text, text_bytes,
             "At %s, and to the nearest percent, it holds in %zu of %zu. DirectFlip removes one "
             "read and one write of each frame, so it saves 2f / ((3 + k)f + R), where a frame has "
             "k more screens of traffic of its own. %s%s",
             results->modes[0], held, json_array_size(claims),
             run_desc_gives_vrr(&options->run) || options->config.settings.display_self_refresh
                 ? "Here R is not fixed, but can fall with the frame rate, and so it can save more."
                 : "Other clients apart, that is 50% at most, for k = 0 at the refresh rate. It is "
                   "under 30% once k is "
                   "over 2.7, or the frame rate is under 27% of the refresh rate.",
             refused ? " Where it is refused, the window cannot stand in for the desktop's buffer, "
                       "as with NV12; an overlay plane may still take it."
                     : "");
}

const char *bench_pace_mark(const json_t *row)
{
    return row_is(row, "pace", "") ? "" : "*";
}

static void print_wrapped(FILE *out, const char *text)
{
    while (*text) {
        size_t length = strlen(text);
        for (size_t at = 0; at <= WRAP_COLUMNS && strlen(text) > WRAP_COLUMNS; at++) {
            length = text[at] == ' ' ? at : length;
        }
        fprintf(out, "%.*s\n", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static json_t *json_from_surprise(const json_t *row)
{
    const bool is_as_asked =
        row_is(row, "path_taken", row_text(row, "path")) ||
        (row_is(row, "path", "self refresh") && row_is(row, "path_taken", "overlay"));
    return json_sprintf("%s%s",
                        row_is(row, "status", "failed") ? "failed"
                        : is_as_asked                   ? ""
                                                        : row_text(row, "path_taken"),
                        bench_pace_mark(row));
}

static json_t *json_from_total(const json_t *row)
{
    return !row || row_is(row, "status", "failed")
               ? json_string(row ? "failed" : "")
               : json_sprintf("%5.2f%s", row_number(row, "gb_s"), bench_pace_mark(row));
}

/* Paging, background load and the rest, which no closed form counts. */
static json_t *json_from_other_clients(const json_t *row)
{
    const double gb_s = row_number(row, "gb_s") - row_number(row, "render_gb_s") -
                        row_number(row, "blit_gb_s") - row_number(row, "compositor_gb_s") -
                        row_number(row, "scanout_gb_s");
    return json_real_if(gb_s >= 0.005, gb_s);
}

/* The first mode's rows, with the other modes' totals beside them. */
static json_t *widen(const BenchResults *results)
{
    json_t *first = bench_select(results, PATHS_SECTION, 0);
    json_t *wide = first ? json_array() : NULL;
    const size_t count = json_array_size(first);
    for (size_t i = 0; i < count; i++) {
        json_t *row = json_copy(json_array_get(first, i));
        row = json_with_member(row, "instead", json_from_surprise(row));
        row = json_with_member(row, "other_gb_s", json_from_other_clients(row));
        for (size_t mode = 1; mode < results->mode_count; mode++) {
            row = json_with_member(
                row, results->modes[mode],
                json_from_total(json_array_get(results->study.rows, mode * count + i)));
        }
        wide = json_with_item(wide, row);
    }
    json_decref(first);
    return wide;
}

static bool print_table(FILE *out, const char *title, json_t *rows, const TableColumn *columns)
{
    if (json_array_size(rows) > 0) {
        fprintf(out, "\n%s\n\n", title);
        rows_print(out, rows, columns, true, NULL);
    }
    json_decref(rows);
    return rows != NULL;
}

static void warn_of_failures(const BenchResults *results)
{
    size_t failed = 0;
    for (size_t i = 0; i < json_array_size(results->study.rows); i++) {
        const json_t *row = json_array_get(results->study.rows, i);
        if (row_is(row, "status", "failed") && failed++ == 0) {
            fprintf(stderr, "flipsim: warning: a point at %s failed: %s\n", row_text(row, "mode"),
                    row_text(row, "message"));
        }
    }
    if (failed > 1) {
        fprintf(stderr, "flipsim: warning: so did %zu more; --csv has each one's message\n",
                failed - 1);
    }
}

bool bench_print(const BenchResults *results, FILE *out, Error *error)
{
    const TableColumn columns[] = {
        {"workload", "workload", 0},       {"path", "path", 0},
        {"instead", "but took", 0},        {"displayed_fps", "fps", 0},
        {"render_gb_s", "render", 2},      {"blit_gb_s", "blit", 2},
        {"compositor_gb_s", "compose", 2}, {"scanout_gb_s", "scan", 2},
        {"other_gb_s", "other", 2},        {"gb_s", "GB/s", 3},
        {"closed_form_gb_s", "closed", 3}, {"closed_form", "form", 0},
        {"saving_pct", "saved %", 1},      {"dram_mw", "mW", 0},
        {"latency_ms", "ms", 1},           {results->modes[1], "1440p", 0},
        {results->modes[2], "   4K", 0},   {0}};
    char text[1024];
    char title[160] = "";
    bench_describe(results, text, sizeof text);
    print_wrapped(out, text);
    text_append(title, sizeof title, "At %s: GB/s by client and in all, DRAM power, and latency%s",
                results->modes[0],
                results->mode_count > 1 ? "; then GB/s in the larger modes" : "");
    json_t *claims = bench_claims(results);
    const bool printed =
        print_table(out, title, widen(results), columns) &&
        print_table(out, "Damage rectangles: only what changes is drawn and composed",
                    bench_select(results, DAMAGE_SECTION, 0), variation_columns) &&
        print_table(out, "16-bit scan-out", bench_select(results, DEPTH_SECTION, 0),
                    variation_columns) &&
        print_table(out, CLAIM_QUESTION, json_incref(claims), claim_columns);
    if (json_array_size(claims) > 0) {
        bench_judge_claim(results, claims, text, sizeof text);
        fputc('\n', out);
        print_wrapped(out, text);
    }
    json_decref(claims);
    study_print_notes(&results->study, out);
    warn_of_failures(results);
    return printed || FAIL_NO_MEMORY(error);
}
