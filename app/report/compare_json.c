/* A comparison for scripts. */
#include <math.h>

#include "app/option_values.h"
#include "app/report/compare_report.h"
#include "app/report/replay_figures.h"
#include "sim/util/text.h"

static json_t *json_from_figure(double value)
{
    return json_real_if(isfinite(value), value);
}

static json_t *json_from_count(double count)
{
    return isfinite(count) ? json_integer((json_int_t)count) : json_null();
}

/* clang-format off */
static json_t *json_from_column(const StreamFigures *figures)
{
    return json_pack("{ss so sf so so sI so so ss? so so ss? so ss so sb so so}",
        "source", figures_source(figures),
        "machine", json_from_any_text(figures->machine_name),
        "simulated_s", figures->simulated_s,
        "application", figures->has_stream ? json_from_any_text(figures->application) : json_null(),
        "process_id", figures->has_stream ? json_integer(figures->process_id) : json_null(),
        "frames", (json_int_t)figures->frames,
        "pacing", json_from_pacing(&figures->pacing),
        "longest_frame_ms", json_from_figure(figures->longest_frame_ms),
        "limit", figures->limit,
        "late", json_from_count(figures->late_frames),
        "worst_hitch_ms", json_from_figure(figures->worst_hitch_ms),
        "path", figures->path,
        "path_pct", json_from_figure(figures->path_pct),
        "refresh", refresh_kind_name(figures->refresh.kind),
        "refresh_hz", json_from_figure(figures->refresh.rate_hz),
        "refresh_is_given", figures->refresh.is_given,
        "assumptions", json_from_notes(&figures->assumptions),
        "cautions", json_from_notes(&figures->cautions));
}

static json_t *json_from_difference(const Comparison *comparison)
{
    const StreamFigures *a = &comparison->sides[SIDE_A].figures;
    const StreamFigures *b = &comparison->sides[SIDE_B].figures;
    const Pacing difference = comparison_difference(comparison);
    return json_pack("{so so so so}",
        "pacing", json_from_pacing(&difference),
        "longest_frame_ms", json_from_figure(b->longest_frame_ms - a->longest_frame_ms),
        "late", json_from_count(b->late_frames - a->late_frames),
        "worst_hitch_ms", json_from_figure(b->worst_hitch_ms - a->worst_hitch_ms));
}
/* clang-format on */

static json_t *json_from_side(const Side *side)
{
    static const char *const kinds[] = {
        [INPUT_SCENARIO] = "scenario", [INPUT_TRACE] = "trace", [INPUT_CAPTURE] = "capture"};
    json_t *object = json_from_column(&side->figures);
    object = json_with_member(object, "input", json_from_any_text(side->input->name));
    return json_with_member(object, "kind", json_string(kinds[side->input->kind]));
}

static json_t *json_from_prediction(const Comparison *comparison)
{
    const RunDesc what_if = comparison_what_if(comparison);
    TextBuffer text = {0};
    options_write(&text, &what_if);
    const char *words = text_of(&text);
    json_t *options = text.failed ? NULL : json_from_any_text(words + (*words == ' '));
    text_buffer_free(&text);
    return json_with_member(json_from_column(&comparison->prediction.figures), "options", options);
}

static json_t *json_from_place(FigureRange range, double value)
{
    const RangePlace place = place_in_range(range, value);
    return place == PLACE_UNKNOWN ? json_null() : json_boolean(place == PLACE_WITHIN);
}

static json_t *json_with_prediction(json_t *document, const Comparison *comparison)
{
    const Prediction *prediction = &comparison->prediction;
    const Forecast *forecast = &prediction->forecast;
    const Pacing *b = &comparison->sides[SIDE_B].figures.pacing;
    const WhatIfFigures what_if = {&prediction->recorded, &prediction->unchanged,
                                   &prediction->figures.pacing, forecast, &prediction->remedies};
    document = json_with_member(document, "prediction", json_from_prediction(comparison));
    document = json_with_member(document, "what_if", json_from_what_if(&what_if));
    /* clang-format off */
    return json_with_member(document, "b_in_range", json_pack("{so so}",
        "presented_fps", json_from_place(forecast->presented_fps, b->presented_fps),
        "latency_ms", json_from_place(forecast->latency_ms, b->latency_ms)));
    /* clang-format on */
}

bool compare_write_json(const Comparison *comparison, double host_s, FILE *out, Error *error)
{
    /* clang-format off */
    json_t *document = json_pack("{si sf so so so so}",
        "version", JSON_FORMAT_VERSION,
        "host_s", host_s,
        "warnings", json_from_notes(&comparison->warnings),
        "a", json_from_side(&comparison->sides[SIDE_A]),
        "b", json_from_side(&comparison->sides[SIDE_B]),
        "difference", json_from_difference(comparison));
    /* clang-format on */
    if (comparison->has_prediction) {
        document = json_with_prediction(document, comparison);
    }
    return json_write_document(json_with_interruption(document, comparison->is_interrupted), out,
                               error);
}
