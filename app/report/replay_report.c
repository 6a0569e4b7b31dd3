#include "app/report/replay_report.h"

#include <math.h>
#include <string.h>

#include "app/option_values.h"
#include "app/report/replay_figures.h"
#include "sim/util/text.h"

static bool is_scored(const ReplayResult *replay)
{
    return replay->fitted && !replay->closed_loop && !replay->changes_settings;
}

static void print_range(FILE *out, const Forecast *forecast)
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

static void print_trust(FILE *out, const Forecast *forecast, bool is_what_if)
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

void print_replayed_stream(FILE *out, const ReplayResult *replay, size_t stream)
{
    if (is_scored(replay)) {
        const Score score = score_stream(&replay->log, stream);
        score_print(out, &score);
    }
    if (replay->closed_loop && replay->recorded) {
        const Pacing *columns[] = {&replay->recorded[stream], &replay->unchanged[stream],
                                   &replay->predicted[stream]};
        fputc('\n', out);
        pacing_print(out, (const char *[]){"recorded", "unchanged", "predicted"}, columns,
                     replay->changes_settings ? 3 : 2);
    }
    if (replay->forecasts && replay->changes_settings) {
        print_range(out, &replay->forecasts[stream]);
    }
    if (replay->forecasts) {
        print_trust(out, &replay->forecasts[stream], replay->changes_settings);
    }
    for (size_t i = 0;
         i < replay->remedies.count && stream == busiest_played_stream(replay->fitted); i++) {
        fprintf(out, "  %-9s %s\n", i == 0 ? "to narrow" : "", replay->remedies.lines[i].text);
    }
}

/* Too few frames leave a figure unknown. */
static void print_figure(FILE *out, double value, int width, int decimals, const char *unit)
{
    if (isnan(value)) {
        fprintf(out, " %*s", width + (int)strlen(unit), "-");
    } else {
        fprintf(out, " %*.*f%s", width, decimals, value, unit);
    }
}

/* The options to add to the command, to be freed. NULL without memory. */
static json_t *json_from_options(const Candidate *candidate)
{
    TextBuffer text = {0};
    options_write(&text, &(RunDesc){{.monitor.range = candidate->range,
                                     .application = candidate->application},
                                    .closed_loop = !candidate->application.given});
    json_t *options = text.failed ? NULL : json_string(text.text + strlen(" "));
    text_buffer_free(&text);
    return options;
}

void print_advice(FILE *out, const Report *report)
{
    const Advice *advice = report->advice;
    if (advice->count == 0) {
        return;
    }
    fputs("\nsettings for ", out);
    text_print(out, played_stream(report->result->replay.fitted, advice->stream)->application);
    fputs(", best first by latency and smoothness\n", out);
    fprintf(out, "  %4s %8s %7s %7s %8s %8s  %s\n", "rank", "latency", "fps", "1% low", "uneven",
            "dropped", "setting, and its options");
    for (size_t i = 0; i < advice->count; i++) {
        const Candidate *candidate = &advice->candidates[i];
        const Pacing *pacing = &candidate->pacing;
        fprintf(out, "  %4zu", i + 1);
        print_figure(out, pacing->latency_ms, 5, 1, " ms");
        print_figure(out, pacing->displayed_fps, 7, 1, "");
        print_figure(out, pacing->low_1pct_fps, 7, 1, "");
        print_figure(out, pacing->unevenness_ms, 5, 2, " ms");
        print_figure(out, pacing->dropped_pct, 7, 1, "%");
        json_t *options = json_from_options(candidate);
        fprintf(out, "  %s%s: %s\n", candidate->words,
                candidate->application.config.tearing ? " (tears)" : "",
                options ? json_string_value(options) : NO_MEMORY_TEXT);
        json_decref(options);
    }
}

static json_t *json_from_advice(const Advice *advice)
{
    json_t *candidates = json_array();
    for (const Candidate *candidate = advice->candidates;
         candidate < advice->candidates + advice->count; candidate++) {
        candidates = json_with_item(
            candidates,
            json_pack("{so ss ss so so}", "options", json_from_options(candidate), "setting",
                      candidate->words, "remark", candidate->drawback, "cost_ms",
                      json_real_if(isfinite(candidate->cost_ms), candidate->cost_ms), "predicted",
                      json_from_pacing(&candidate->pacing)));
    }
    return json_pack("{sI so}", "stream", (json_int_t)advice->stream, "choices", candidates);
}

static json_t *json_from_range(FigureRange range)
{
    return isfinite(range.low) && isfinite(range.high) ? json_pack("[f f]", range.low, range.high)
                                                       : json_null();
}

/* clang-format off */
static json_t *json_from_what_if(const ReplayResult *replay, size_t stream)
{
    const Forecast *forecast = &replay->forecasts[stream];
    const bool is_busiest = replay->remedies.count > 0 && stream == busiest_played_stream(replay->fitted);
    return json_pack("{so so so s{so so} s{so so sb so}}",
        "recorded", json_from_pacing(&replay->recorded[stream]),
        "unchanged", json_from_pacing(&replay->unchanged[stream]),
        "predicted", json_from_pacing(&replay->predicted[stream]),
        "range",
            "presented_fps", json_from_range(forecast->presented_fps),
            "latency_ms", json_from_range(forecast->latency_ms),
        "trust",
            "frame_rate_error_pct", json_real_if(isfinite(forecast->rate_error_pct), forecast->rate_error_pct),
            "latency_error_ms", json_real_if(isfinite(forecast->latency_error_ms), forecast->latency_error_ms),
            "holds", forecast->holds,
            "to_narrow", is_busiest ? json_from_notes(&replay->remedies) : json_array());
}

static json_t *json_from_capture(const RunResult *result)
{
    const ReplayResult *replay = &result->replay;
    static const char *const kinds[] = {"unknown", "fixed", "variable"};
    const FittedCapture *fitted = replay->fitted;
    const DisplayFit *display = &fitted->displays.fits[0];
    return json_pack("{ss ss ss so so}",
        "dialect", fitted->capture->dialect,
        "played", replay->closed_loop ? "closed-loop" : "as-recorded",
        "refresh", kinds[display->kind],
        "refresh_hz", json_real_if(display->knows_rate, PS_PER_S / display->grid.period_ps),
        "cautions", json_from_notes(&result->cautions));
}
/* clang-format on */

json_t *json_with_replayed_stream(json_t *object, const ReplayResult *replay, size_t stream)
{
    if (is_scored(replay)) {
        const Score score = score_stream(&replay->log, stream);
        object = json_with_member(object, "score", json_from_score(&score));
    }
    return replay->forecasts
               ? json_with_member(object, "what_if", json_from_what_if(replay, stream))
               : object;
}

json_t *json_with_replay(json_t *document, const Report *report)
{
    if (report->result->replay.fitted) {
        document = json_with_member(document, "capture", json_from_capture(report->result));
    }
    return report->advice->count > 0
               ? json_with_member(document, "advice", json_from_advice(report->advice))
               : document;
}
