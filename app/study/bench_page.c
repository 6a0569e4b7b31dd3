/* The bandwidth study as a page. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/html/chart.h"
#include "app/report/steady.h"
#include "app/study/bench.h"
#include "sim/util/text.h"

typedef void BarMaker(const json_t *row, bool starts_group, Bar *bar);

static const TableColumn path_columns[] = {
    {"workload", "workload", 0},
    {"path", "path", 0},
    {"path_taken", "took", 0},
    {"displayed_fps", "fps", 1},
    {"gb_s", "GB/s", 3},
    {"closed_form_gb_s", "closed form", 3},
    {"closed_form", "", 0},
    {"saving_pct", "saved %", 1},
    {"dram_mw", "DRAM mW", 0},
    {"latency_ms", "latency ms", 1},
    {"total_mw", "all mW", 0},
    {"message", "message", 0},
    {0},
};

static void make_claim_bar(const json_t *row, bool starts_group, Bar *bar)
{
    (void)starts_group;
    *bar = (Bar){.parts = {row_number(row, "saving_pct")}};
    text_append(bar->label, sizeof bar->label, "%.40s", row_text(row, "workload"));
    text_append(bar->note, sizeof bar->note, "%.1f%%, %s",
                fabs(bar->parts[0]) < 0.05 ? 0 : bar->parts[0], row_text(row, "claim"));
}

static void make_traffic_bar(const json_t *row, bool starts_group, Bar *bar)
{
    const double saved_pct = row_number(row, "saving_pct");
    const double gb_s = row_number(row, "gb_s");
    *bar =
        (Bar){.mark = fmax(row_number(row, "closed_form_gb_s"), 0), .starts_group = starts_group};
    text_append(bar->label, sizeof bar->label, "%.28s%s%s",
                starts_group ? row_text(row, "workload") : "", starts_group ? ": " : "",
                row_text(row, "path"));
    text_append(bar->note, sizeof bar->note, isnan(gb_s) ? "failed" : "%.2f", gb_s);
    if (fabs(saved_pct) >= 0.5) {
        text_append(bar->note, sizeof bar->note, ", %.0f%% %s", fabs(saved_pct),
                    saved_pct > 0 ? "less" : "more");
    }
    if (!row_is(row, "pace", "")) {
        text_append(bar->note, sizeof bar->note, ", at %.0f fps%s",
                    row_number(row, "displayed_fps"), bench_pace_mark(row));
    }
    if (row_is(row, "claim", "refused")) {
        text_append(bar->note, sizeof bar->note, ", refused");
    }
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        bar->parts[client] = row_number(row, steady_client_key(client).text);
    }
}

static bool write_bars(FILE *out, BarChart chart, const json_t *rows, BarMaker *make)
{
    Bar *bars = calloc(json_array_size(rows) + 1, sizeof *bars);
    if (!bars) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        make(row,
             i == 0 || strcmp(row_text(row, "workload"),
                              row_text(json_array_get(rows, i - 1), "workload")) != 0,
             &bars[i]);
    }
    chart.bars = bars;
    chart.bar_count = json_array_size(rows);
    chart_bars(out, &chart);
    free(bars);
    return true;
}

static bool write_savings(const BenchResults *results, FILE *out)
{
    json_t *savings = bench_savings(results);
    char text[1024];
    if (json_array_size(savings) > 0) {
        bench_answer(savings, text, sizeof text);
        page_element(out, "p", "%s", text);
        page_element(out, "p", "%s.", SAVINGS_TITLE);
        rows_write_html(out, savings, saving_columns);
    }
    json_decref(savings);
    return savings != NULL;
}

static bool write_claim(const BenchResults *results, FILE *out)
{
    json_t *claims = bench_claims(results);
    char text[1024];
    bool written = claims != NULL;
    if (json_array_size(claims) > 0) {
        bench_judge_claim(results, claims, text, sizeof text);
        page_element(out, "h2", "%s", CLAIM_QUESTION);
        page_element(out, "p", "%s", text);
        written = write_bars(out,
                             (BarChart){"Percent of the composed path's traffic that it saves", 1,
                                        .band_from = CLAIM_MIN_PCT, CLAIM_MAX_PCT},
                             claims, make_claim_bar);
        rows_write_html(out, claims, claim_columns);
    }
    json_decref(claims);
    return written;
}

static bool write_section(FILE *out, const char *title, json_t *rows, const TableColumn *columns)
{
    const char *clients[CLIENT_COUNT];
    bool written = rows != NULL;
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        clients[client] = memory_clients[client].name;
    }
    if (json_array_size(rows) > 0) {
        page_element(out, "h2", "%s", title);
        written = write_bars(out,
                             (BarChart){"GB/s by client. A tick marks the closed form",
                                        CLIENT_COUNT, .names = clients},
                             rows, make_traffic_bar);
        fputs("<details><summary>The figures, with DRAM power</summary>\n", out);
        rows_write_html(out, rows, columns);
        fputs("</details>\n", out);
    }
    json_decref(rows);
    return written;
}

bool bench_write_html(const BenchResults *results, FILE *out, Error *error)
{
    char text[1024];
    page_begin(out, "What each presentation path costs in memory traffic and power");
    bool written = write_savings(results, out);
    bench_describe(results, text, sizeof text);
    page_element(out, "p", "%s", text);
    study_write_preface(&results->study, "bench", out);
    written = written && write_claim(results, out) &&
              write_section(out, "Damage rectangles", bench_select(results, DAMAGE_SECTION, 0),
                            variation_columns) &&
              write_section(out, "16-bit scan-out", bench_select(results, DEPTH_SECTION, 0),
                            variation_columns);
    for (size_t mode = 0; written && mode < results->mode_count; mode++) {
        snprintf(text, sizeof text, "Workloads by path, at %s", results->modes[mode]);
        written =
            write_section(out, text, bench_select(results, PATHS_SECTION, mode), path_columns);
    }
    page_end(out);
    return written || FAIL_NO_MEMORY(error);
}
