/* A comparison for people: the answer, and then the table behind it. */
#include <math.h>

#include "app/option_values.h"
#include "app/report/compare_report.h"
#include "app/report/replay_figures.h"
#include "sim/util/text.h"
#include "sim/util/text_reader.h"

enum {
    COLUMN_WIDTH = 15
};

/* A table's columns are A, B, their difference and, if there is one, the prediction. */
typedef struct CompareTable {
    FILE *out;
    const StreamFigures *a, *b, *predicted;
    size_t column_count;
} CompareTable;

static void print_rates(FILE *out, double a_fps, double b_fps)
{
    if (isnan(a_fps) || isnan(b_fps)) {
        fprintf(out, "The frame rates cannot be compared, as %s too few frames.\n",
                !isnan(b_fps)   ? "A has"
                : !isnan(a_fps) ? "B has"
                                : "A and B have");
        return;
    }
    fprintf(out, "B presents %.1f fps against A's %.1f (%s%%).\n", b_fps, a_fps,
            cell_from_difference(100 * (b_fps / a_fps - 1), 1).text);
}

static void print_latencies(FILE *out, const StreamFigures *a, const StreamFigures *b)
{
    const double a_ms = a->pacing.latency_ms;
    const double b_ms = b->pacing.latency_ms;
    if (isnan(a_ms) || isnan(b_ms)) {
        fprintf(out, "The latencies cannot be compared, as %s no display times.\n",
                !isnan(b_ms)   ? "A has"
                : !isnan(a_ms) ? "B has"
                               : "A and B have");
        return;
    }
    fprintf(out, "B's %s latency is %.2f ms against A's %s%s%.2f (%s ms).\n", figures_source(b),
            b_ms, a->is_recorded == b->is_recorded ? "" : figures_source(a),
            a->is_recorded == b->is_recorded ? "" : " ", a_ms,
            cell_from_difference(b_ms - a_ms, 2).text);
}

static void print_places(FILE *out, const Forecast *forecast, const Pacing *b)
{
    static const char *const words[] = {
        [PLACE_UNKNOWN] = "cannot be held against",
        [PLACE_BELOW] = "is below",
        [PLACE_WITHIN] = "is within",
        [PLACE_ABOVE] = "is above",
    };
    const RangePlace rate = place_in_range(forecast->presented_fps, b->presented_fps);
    const RangePlace latency = place_in_range(forecast->latency_ms, b->latency_ms);
    if (rate == PLACE_WITHIN && latency == PLACE_WITHIN) {
        fputs("  verdict   B's frame rate and latency are both within the range\n", out);
    } else {
        fprintf(out, "  verdict   B's frame rate %s the range, and its latency %s it\n",
                words[rate], words[latency]);
    }
}

static void print_distance(FILE *out, const Comparison *comparison)
{
    const Prediction *prediction = &comparison->prediction;
    const Pacing *predicted = &prediction->figures.pacing;
    const Pacing *b = &comparison->sides[SIDE_B].figures.pacing;
    fprintf(out, "  range     none, as %s\n",
            comparison->sides[SIDE_A].input->kind != INPUT_CAPTURE
                ? "A is not a capture, and so leaves nothing to be guessed"
            : prediction->desc.as_recorded ? "--as-recorded keeps the application's times"
                                           : "there are too few frames");
    if (!isnan(b->presented_fps - predicted->presented_fps)) {
        fprintf(out, "  verdict   B differs from the prediction by %s fps",
                cell_from_difference(b->presented_fps - predicted->presented_fps, 1).text);
        if (!isnan(b->latency_ms - predicted->latency_ms)) {
            fprintf(out, " and %s ms of latency",
                    cell_from_difference(b->latency_ms - predicted->latency_ms, 2).text);
        }
        fputc('\n', out);
    }
}

static void print_claim(FILE *out, const Comparison *comparison)
{
    const Pacing *predicted = &comparison->prediction.figures.pacing;
    const RunDesc what_if = comparison_what_if(comparison);
    TextBuffer options = {0};
    options_write(&options, &what_if);
    fputs("\nWith", out);
    text_print(out, options.failed ? " the what-if" : text_of(&options));
    text_buffer_free(&options);
    if (isnan(predicted->presented_fps)) {
        fputs(", A has too few frames for a prediction.\n", out);
        return;
    }
    fprintf(out, ", A is predicted to present %.1f fps", predicted->presented_fps);
    if (!isnan(predicted->latency_ms)) {
        fprintf(out, " at %.2f ms of latency", predicted->latency_ms);
    }
    fputs(".\n", out);
}

static void print_prediction(FILE *out, const Comparison *comparison)
{
    const Prediction *prediction = &comparison->prediction;
    const Forecast *forecast = &prediction->forecast;
    print_claim(out, comparison);
    if (isnan(forecast->presented_fps.low)) {
        print_distance(out, comparison);
        return;
    }
    forecast_print_range(out, forecast);
    print_places(out, forecast, &comparison->sides[SIDE_B].figures.pacing);
    forecast_print_trust(out, forecast, prediction->changes_settings);
    remedies_print(out, &prediction->remedies);
}

static void print_side(FILE *out, const Side *side)
{
    const StreamFigures *figures = &side->figures;
    fprintf(out, "%s: ", side->label);
    text_print(out, input_name(side->input->name));
    if (figures->has_stream) {
        fputs(", ", out);
        text_print(out, *figures->application ? figures->application : "(no name)");
        fprintf(out, ", process %u\n", figures->process_id);
    } else {
        fputs(", which has no swap chain\n", out);
    }
}

static void print_cells(const CompareTable *table, const char *label, const Cell *cells)
{
    cells_print(table->out, label, cells, table->column_count, COLUMN_WIDTH);
}

static void print_figures(const CompareTable *table, const char *label, int decimals,
                          size_t offset_bytes)
{
    const double a = figure_at(table->a, offset_bytes);
    const double b = figure_at(table->b, offset_bytes);
    print_cells(table, label,
                (Cell[]){cell_from_figure(a, decimals), cell_from_figure(b, decimals),
                         cell_from_difference(b - a, decimals),
                         cell_from_figure(figure_at(table->predicted, offset_bytes), decimals)});
}

static void print_words(const CompareTable *table, const char *label,
                        Cell (*describe)(const StreamFigures *figures))
{
    print_cells(table, label,
                (Cell[]){describe(table->a), describe(table->b), {""}, describe(table->predicted)});
}

static Cell describe_frames(const StreamFigures *figures)
{
    return cell_from_figure((double)figures->frames, 0);
}

static Cell describe_limit(const StreamFigures *figures)
{
    return cell_from_text(figures->limit ? figures->limit : "-");
}

static Cell describe_path(const StreamFigures *figures)
{
    Cell cell = cell_from_text(figures->path ? figures->path : "-");
    if (figures->path_pct < 99.5) {
        text_append(cell.text, sizeof cell.text, " %.0f%%", figures->path_pct);
    }
    return cell;
}

static Cell describe_refresh(const StreamFigures *figures)
{
    const RefreshFigure *refresh = &figures->refresh;
    const bool is_variable = refresh->kind == REFRESH_VARIABLE;
    if (isnan(refresh->rate_hz)) {
        return cell_from_text(is_variable ? "variable" : "unknown");
    }
    Cell cell = {""};
    text_append(cell.text, sizeof cell.text, is_variable ? "VRR to %.0f" : "%.2f",
                refresh->rate_hz);
    text_append(cell.text, sizeof cell.text, "%s", refresh->is_given ? ", given" : "");
    return cell;
}

static void print_table(FILE *out, const Comparison *comparison)
{
    const CompareTable table = {out, &comparison->sides[SIDE_A].figures,
                                &comparison->sides[SIDE_B].figures, &comparison->prediction.figures,
                                comparison->has_prediction ? 4 : 3};
    Cell headings[] = {{"A "}, {"B "}, {"B - A"}, {"A predicted"}};
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        text_append(headings[i].text, sizeof headings[i].text, "%s",
                    figures_source(&comparison->sides[i].figures));
    }
    print_cells(&table, "", headings);
#define X(name, label, decimals) \
    print_figures(&table, label, decimals, offsetof(StreamFigures, pacing.name));
    PACING_FIGURES(X)
#undef X
    print_figures(&table, "longest frame, ms", 1, offsetof(StreamFigures, longest_frame_ms));
    print_words(&table, "limit", describe_limit);
    print_figures(&table, "late frames", 0, offsetof(StreamFigures, late_frames));
    print_figures(&table, "worst hitch, ms", 1, offsetof(StreamFigures, worst_hitch_ms));
    print_words(&table, "frames", describe_frames);
    print_words(&table, "path", describe_path);
    print_words(&table, "refresh, Hz", describe_refresh);
    if (table.a->is_recorded || table.b->is_recorded) {
        fputs("A capture's traffic, limit, late frames and hitch come from replaying it.\n", out);
    }
}

void compare_print(const Comparison *comparison, FILE *out)
{
    const Side *a = &comparison->sides[SIDE_A];
    const Side *b = &comparison->sides[SIDE_B];
    print_rates(out, a->figures.pacing.presented_fps, b->figures.pacing.presented_fps);
    print_latencies(out, &a->figures, &b->figures);
    if (comparison->has_prediction) {
        print_prediction(out, comparison);
    } else if (comparison->is_interrupted) {
        fputs("The prediction was interrupted.\n", out);
    }
    fputc('\n', out);
    print_side(out, a);
    print_side(out, b);
    print_table(out, comparison);
    fputs(comparison->cautions.count > 0 ? "\n" : "", out);
    notes_print(out, "caution", &comparison->cautions);
}
