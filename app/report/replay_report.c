#include "app/report/replay_report.h"

#include <math.h>
#include <string.h>

#include "app/option_values.h"
#include "app/report/replay_figures.h"
#include "sim/util/text.h"

bool replay_is_scored(const ReplayResult *replay)
{
    return replay->fitted && !replay->closed_loop && !replay->changes_settings;
}

void print_replayed_stream(FILE *out, const ReplayResult *replay, size_t stream)
{
    if (replay_is_scored(replay)) {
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
        forecast_print_range(out, &replay->forecasts[stream]);
    }
    if (replay->forecasts) {
        forecast_print_trust(out, &replay->forecasts[stream], replay->changes_settings);
    }
    if (replay->forecasts && stream == busiest_played_stream(replay->fitted)) {
        remedies_print(out, &replay->remedies);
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

static json_t *json_from_stream_what_if(const ReplayResult *replay, size_t stream)
{
    const bool is_busiest = stream == busiest_played_stream(replay->fitted);
    return json_from_what_if(&(WhatIfFigures){
        &replay->recorded[stream], &replay->unchanged[stream], &replay->predicted[stream],
        &replay->forecasts[stream], is_busiest ? &replay->remedies : NULL});
}

/* clang-format off */
static json_t *json_from_capture(const RunResult *result)
{
    const ReplayResult *replay = &result->replay;
    const FittedCapture *fitted = replay->fitted;
    const DisplayFit *display = &fitted->displays.fits[0];
    return json_pack("{ss ss ss so so}",
        "dialect", fitted->capture->dialect,
        "played", replay->closed_loop ? "closed-loop" : "as-recorded",
        "refresh", refresh_kind_name(display->kind),
        "refresh_hz", json_real_if(display->knows_rate, PS_PER_S / display->grid.period_ps),
        "cautions", json_from_notes(&result->cautions));
}
/* clang-format on */

json_t *json_with_replayed_stream(json_t *object, const ReplayResult *replay, size_t stream)
{
    if (replay_is_scored(replay)) {
        const Score score = score_stream(&replay->log, stream);
        object = json_with_member(object, "score", json_from_score(&score));
    }
    return replay->forecasts
               ? json_with_member(object, "what_if", json_from_stream_what_if(replay, stream))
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
