#include "app/report/replay_figures.h"

#include <math.h>

#include "sim/util/text.h"

enum {
    PACING_COLUMN_WIDTH = 12
};

void score_print(FILE *out, const Score *score)
{
    if (score->frames == 0) {
        fputs("  score     none: there is no recorded outcome to compare with\n", out);
        return;
    }
    fprintf(out, "  score     %.1f%% right verdicts",
            percent(score->right_verdicts, score->frames));
    if (score->shown > 0) {
        fprintf(out, ", %.1f%% on the right refresh, latency off by %+.2f ms",
                percent(score->right_refreshes, score->shown),
                score->error_sum_ms / (double)score->shown);
    }
    fprintf(out, ", over %zu predicted frames%s\n", score->frames,
            score->frames < FEWEST_FRAMES_TO_JUDGE ? " (too few to judge by)" : "");
    if (score->frames >= FEWEST_FRAMES_TO_JUDGE && !score_fits(score)) {
        fputs("  warning   this stream does not fit the model: do not rely on its figures\n", out);
    }
}

json_t *json_from_score(const Score *score)
{
    if (score->frames == 0) {
        return json_null();
    }
    const bool timed = score->shown > 0;
    /* clang-format off */
    return json_pack("{sI sf so so so so}",
        "frames", (json_int_t)score->frames,
        "right_verdict_pct", percent(score->right_verdicts, score->frames),
        "right_refresh_pct", json_real_if(timed, percent(score->right_refreshes, score->shown)),
        "within_1_ms_pct", json_real_if(timed, percent(score->within_1_ms, score->shown)),
        "latency_error_ms", json_real_if(timed, score->error_sum_ms / (double)MAX(score->shown, 1)),
        "fits", score->frames < FEWEST_FRAMES_TO_JUDGE ? json_null() : json_boolean(score_fits(score)));
    /* clang-format on */
}

json_t *json_from_pacing(const Pacing *pacing)
{
    json_t *object = json_object();
#define X(name, label, decimals) \
    object = json_with_member(object, #name, json_real_if(isfinite(pacing->name), pacing->name));
    PACING_FIGURES(X)
#undef X
    return object;
}

Cell cell_from_text(const char *text)
{
    Cell cell = {""};
    text_append(cell.text, sizeof cell.text, "%s", text);
    return cell;
}

Cell cell_from_figure(double value, int decimals)
{
    Cell cell = {""};
    text_append(cell.text, sizeof cell.text, "%.*f", decimals, value);
    return isfinite(value) ? cell : cell_from_text("-");
}

Cell cell_from_difference(double value, int decimals)
{
    const bool rounds_to_zero = fabs(value) * pow(10, decimals) <= 0.5;
    Cell cell = {""};
    text_append(cell.text, sizeof cell.text, "%+.*f", decimals, value);
    return isfinite(value) && !rounds_to_zero ? cell : cell_from_figure(fabs(value), decimals);
}

void cells_print(FILE *out, const char *label, const Cell *cells, size_t count, int width)
{
    while (count > 0 && !*cells[count - 1].text) {
        count--;
    }
    fprintf(out, "  %-22s", label);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, " %*s", width, cells[i].text);
    }
    fputc('\n', out);
}

static void print_row(FILE *out, const char *label, int decimals, size_t offset_bytes,
                      const Pacing *const *columns, size_t count)
{
    Cell cells[MAX_PACING_COLUMNS];
    for (size_t i = 0; i < count; i++) {
        cells[i] = cell_from_figure(figure_at(columns[i], offset_bytes), decimals);
    }
    cells_print(out, label, cells, count, PACING_COLUMN_WIDTH);
}

void pacing_print(FILE *out, const char *const *headings, const Pacing *const *columns,
                  size_t count)
{
    Cell cells[MAX_PACING_COLUMNS];
    for (size_t i = 0; i < count; i++) {
        cells[i] = cell_from_text(headings[i]);
    }
    cells_print(out, "", cells, count, PACING_COLUMN_WIDTH);
#define X(name, label, decimals) \
    print_row(out, label, decimals, offsetof(Pacing, name), columns, count);
    PACING_FIGURES(X)
#undef X
}

void forecast_print_range(FILE *out, const Forecast *forecast)
{
    if (!isnan(forecast->presented_fps.low)) {
        fprintf(out, "  range     %.1f to %.1f presented fps", forecast->presented_fps.low,
                forecast->presented_fps.high);
        if (!isnan(forecast->latency_ms.low)) {
            fprintf(out, ", and %.1f to %.1f ms of latency", forecast->latency_ms.low,
                    forecast->latency_ms.high);
        }
        fputc('\n', out);
    }
}

void forecast_print_trust(FILE *out, const Forecast *forecast, bool is_what_if)
{
    if (!isfinite(forecast->rate_error_pct)) {
        return;
    }
    fputs("  trust     ", out);
    if (is_what_if && forecast->reproduces_recording) {
        fputs(forecast->holds ? "the capture decides this what-if; "
                              : "the capture cannot decide this what-if, so go by the range; ",
              out);
    }
    fprintf(out, "unchanged, the closed loop is off by %+.1f%% in frame rate",
            forecast->rate_error_pct);
    if (isfinite(forecast->latency_error_ms)) {
        fprintf(out, " and %+.2f ms in latency", forecast->latency_error_ms);
    }
    fputs(forecast->reproduces_recording ? "\n" : ": do not rely on the prediction\n", out);
}

void remedies_print(FILE *out, const Notes *remedies)
{
    for (size_t i = 0; i < remedies->count; i++) {
        fprintf(out, "  %-9s %s\n", i == 0 ? "to narrow" : "", remedies->lines[i].text);
    }
}

static json_t *json_from_range(FigureRange range)
{
    return isfinite(range.low) && isfinite(range.high) ? json_pack("[f f]", range.low, range.high)
                                                       : json_null();
}

json_t *json_from_what_if(const WhatIfFigures *what_if)
{
    const Forecast *forecast = what_if->forecast;
    /* clang-format off */
    return json_pack("{so so so s{so so} s{so so sb so}}",
        "recorded", json_from_pacing(what_if->recorded),
        "unchanged", json_from_pacing(what_if->unchanged),
        "predicted", json_from_pacing(what_if->predicted),
        "range",
            "presented_fps", json_from_range(forecast->presented_fps),
            "latency_ms", json_from_range(forecast->latency_ms),
        "trust",
            "frame_rate_error_pct", json_real_if(isfinite(forecast->rate_error_pct), forecast->rate_error_pct),
            "latency_error_ms", json_real_if(isfinite(forecast->latency_error_ms), forecast->latency_error_ms),
            "holds", forecast->holds,
            "to_narrow", what_if->remedies ? json_from_notes(what_if->remedies) : json_array());
    /* clang-format on */
}

const char *refresh_kind_name(RefreshKind kind)
{
    static const char *const names[] = {
        [REFRESH_UNKNOWN] = "unknown", [REFRESH_FIXED] = "fixed", [REFRESH_VARIABLE] = "variable"};
    return names[kind];
}
