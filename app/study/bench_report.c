/* The bandwidth study in words and tables. */
#include <math.h>
#include <string.h>

#include "app/report/json.h"
#include "app/study/bench.h"
#include "sim/util/text.h"

enum {
    WRAP_COLUMNS = 100
};

const TableColumn saving_columns[] = {
    {"machine", "machine", 0},
    {"workload", "workload", 0},
    {"path", "path", 0},
    {"compression", "compression", 0},
    {"saved_gb_s", "GB/s", 2},
    {"saving_pct", "%", 0},
    {"saved_dram_mw", "DRAM mW", 0},
    {"saved_mw", "all mW", 0},
    {"gained_minutes", "minutes", 0},
    {"pays", "pays?", 0},
    {0},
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

json_t *bench_savings(const BenchResults *results)
{
    json_t *savings = json_array();
    for (size_t i = 0; i < json_array_size(results->study.rows); i++) {
        json_t *row = json_array_get(results->study.rows, i);
        if (row_is(row, "section", SAVINGS_SECTION) && !row_is(row, "pays", "")) {
            json_t *shown = json_copy(row);
            savings = json_with_item(
                savings,
                json_with_member(shown, "machine",
                                 json_from_any_text(text_file_name(row_text(row, "machine")))));
        }
    }
    return savings;
}

static void append_saving(char *text, size_t text_bytes, const json_t *row)
{
    const double minutes = row_number(row, "gained_minutes");
    text_append(text, text_bytes, "%.2f GB/s and %.0f mW", row_number(row, "saved_gb_s"),
                row_number(row, "saved_mw"));
    if (!isnan(minutes)) {
        text_append(text, text_bytes, ", or %.0f minutes of battery", minutes);
    }
}

/* The first rows are one workload on DirectFlip, with each kind of compression in turn. */
void bench_answer(const json_t *savings, char *text, size_t text_bytes)
{
    const json_t *plain = json_array_get(savings, 0);
    const json_t *compressed = json_array_get(savings, 1);
    const json_t *resolved = json_array_get(savings, 2);
    *text = '\0';
    if (!plain || !row_is(plain, "path", "direct") || row_is(plain, "pays", "unequal")) {
        return;
    }
    text_append(text, text_bytes, "On %.100s at %s, DirectFlip saves \"%.100s\" ",
                row_text(plain, "machine"), row_text(plain, "mode"), row_text(plain, "workload"));
    append_saving(text, text_bytes, plain);
    if (resolved && row_is(resolved, "compression", "2:1, resolved")) {
        text_append(text, text_bytes, ". With 2:1 compression it saves ");
        append_saving(text, text_bytes, compressed);
        text_append(text, text_bytes,
                    ". If the display cannot scan compressed surfaces, each frame is resolved "
                    "first, and it %s",
                    row_is(resolved, "pays", "yes")      ? "still pays"
                    : row_is(resolved, "pays", "barely") ? "barely pays"
                                                         : "saves no power");
    }
    text_append(text, text_bytes, ".");
    text_replace_controls(text);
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
             "against the composed path. Formulas count 32-bit screens a second, at f frames and R "
             "refreshes a second. Self refresh is the overlay path on a panel that keeps its "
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

static json_t *json_from_total(const json_t *row)
{
    const bool is_composed_instead = !row_is(row, "path", "composed") &&
                                     !row_is(row, "path", "copy") &&
                                     row_is(row, "path_taken", "composed");
    return row_is(row, "status", "failed") ? json_string("failed")
           : is_composed_instead
               ? json_string("refused")
               : json_sprintf("%5.2f%s", row_number(row, "gb_s"), bench_pace_mark(row));
}

/* A row for each workload in the first mode, with a column for each path. */
static json_t *by_workload(const BenchResults *results)
{
    json_t *rows = bench_select(results, PATHS_SECTION, 0);
    json_t *table = rows ? json_array() : NULL;
    for (size_t i = 0; i < json_array_size(rows);) {
        const char *workload = row_text(json_array_get(rows, i), "workload");
        json_t *line = json_pack("{ss ss ss ss}", "workload", workload, "copy", "", "direct", "",
                                 "overlay", "");
        for (; i < json_array_size(rows) && row_is(json_array_get(rows, i), "workload", workload);
             i++) {
            const json_t *row = json_array_get(rows, i);
            line = json_with_member(line, row_text(row, "path"), json_from_total(row));
        }
        table = json_with_item(table, line);
    }
    json_decref(rows);
    return table;
}

static bool print_table(FILE *out, const char *title, json_t *rows, const TableColumn *columns,
                        bool groups)
{
    if (json_array_size(rows) > 0) {
        fprintf(out, "\n%s\n\n", title);
        rows_print(out, rows, columns, groups, NULL);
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
    static const TableColumn columns[] = {{"workload", "workload", 0},
                                          {"copy", "copy", 0},
                                          {"composed", "composed", 0},
                                          {"direct", "direct", 0},
                                          {"overlay", "overlay", 0},
                                          {"self refresh", "self refresh", 0},
                                          {0}};
    char text[1024];
    json_t *savings = bench_savings(results);
    json_t *claims = bench_claims(results);
    bench_answer(savings, text, sizeof text);
    print_wrapped(out, text);
    bool printed = print_table(out, SAVINGS_TITLE, savings, saving_columns, true) && claims;
    snprintf(text, sizeof text, "GB/s on each path, at %s", results->modes[0]);
    printed &= print_table(out, text, by_workload(results), columns, false);
    bench_describe(results, text, sizeof text);
    fputc('\n', out);
    print_wrapped(out, text);
    if (json_array_size(claims) > 0) {
        bench_judge_claim(results, claims, text, sizeof text);
        fputs("\n" CLAIM_QUESTION "\n", out);
        print_wrapped(out, text);
    }
    fputs("\n--html and --csv have every point: each client's traffic, the closed forms, latency "
          "and the other modes.\n",
          out);
    json_decref(claims);
    study_print_notes(&results->study, out);
    warn_of_failures(results);
    return printed || FAIL_NO_MEMORY(error);
}
