#include "analysis/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analysis/runner.h"
#include "analysis/what_if.h"
#include "sim/util/text.h"

/* A mode's pixel clock is a whole number of hertz, so its rate is not exactly the one asked for. */
#define SAME_RATE_HZ 0.001

static bool is_capture(const Side *side)
{
    return side->input->kind == INPUT_CAPTURE;
}

static bool asks_for_monitor(const RunDesc *desc)
{
    return monitor_request_gives_rate(&desc->change.monitor) || run_desc_gives_vrr(desc);
}

/* Finds the first monitor that a scenario or a trace gets under a change. */
static bool read_monitor(const Input *input, const SetupChange *change, MonitorConfig *monitor,
                         Error *error)
{
    Setup *setup = malloc(sizeof *setup);
    const bool is_read =
        (setup || FAIL_NO_MEMORY(error)) && setup_read(setup, input->program, change, error);
    if (is_read) {
        *monitor = setup->config.monitors[0];
    }
    free(setup);
    return is_read;
}

/*
 * A capture keeps its refresh at any size. A scenario or a trace would fall back to a fixed 60 Hz,
 * which could hide the very difference between the sides, so its own refresh is asked for again.
 */
static bool resize_monitor(Side *side, Size size, Error *error)
{
    MonitorRequest request = {true, .mode = {.size = size}};
    MonitorConfig own;
    if (!is_capture(side)) {
        if (!read_monitor(side->input, &side->desc.change, &own, error)) {
            return false;
        }
        request.mode.has_rate = true;
        request.mode.refresh_hz = timing_refresh_hz(&own.mode);
        request.range = own.refresh_range;
    }
    side->desc.change.monitor = request;
    return true;
}

/* The fit sees the whole request, since a given rate stands in for one that a capture hides. */
static bool plan_side(Side *side, Input *input, const RunDesc *asked, Error *error)
{
    const MonitorRequest *monitor = &asked->change.monitor;
    side->input = input;
    side->desc = (RunDesc){asked->change, true, asked->duration_ps, .process = asked->process};
    side->desc.change.application = (ConfigChange){0};
    side->desc.change.monitor = (MonitorRequest){0};
    return input_fit(input, asked, error) &&
           (!monitor->has_mode || resize_monitor(side, monitor->mode.size, error));
}

static bool plan_capture_prediction(Comparison *comparison, bool *has_new_monitor, Error *error)
{
    RunDesc *desc = &comparison->prediction.desc;
    ReplayPlan plan;
    /* Only a closed loop has a range, and a change of the picture alone would not start one. */
    desc->closed_loop |= !desc->as_recorded;
    const bool is_valid = replay_plan(&plan, &comparison->sides[SIDE_A].input->fitted, desc, error);
    *has_new_monitor = is_valid && plan.has_new_monitor;
    return is_valid;
}

static bool plan_program_prediction(const Comparison *comparison, bool *has_new_monitor,
                                    Error *error)
{
    const Side *a = &comparison->sides[SIDE_A];
    const RunDesc *desc = &comparison->prediction.desc;
    MonitorConfig own;
    MonitorConfig changed;
    if (desc->closed_loop || desc->as_recorded) {
        return FAIL(error, "%s is for a frame capture, and A is not one",
                    desc->closed_loop ? "--closed-loop" : "--as-recorded");
    }
    if (!read_monitor(a->input, &a->desc.change, &own, error) ||
        !read_monitor(a->input, &desc->change, &changed, error)) {
        return false;
    }
    *has_new_monitor =
        fabs(timing_refresh_hz(&changed.mode) - timing_refresh_hz(&own.mode)) > SAME_RATE_HZ ||
        changed.refresh_range.most_hz != own.refresh_range.most_hz;
    return true;
}

static bool plan_prediction(Comparison *comparison, Error *error)
{
    const RunDesc *asked = &comparison->asked;
    const Side *a = &comparison->sides[SIDE_A];
    RunDesc *desc = &comparison->prediction.desc;
    bool has_new_monitor = false;
    *desc = *asked;
    desc->timing_only = true;
    desc->change.monitor = asks_for_monitor(asked) ? asked->change.monitor : a->desc.change.monitor;
    if (!(is_capture(a) ? plan_capture_prediction(comparison, &has_new_monitor, error)
                        : plan_program_prediction(comparison, &has_new_monitor, error))) {
        return false;
    }
    comparison->wants_prediction = has_new_monitor || asked->change.application.given ||
                                   asked->closed_loop || run_desc_gives_vrr(asked) ||
                                   asked->change.monitor.edid.mode_count > 0;
    return true;
}

bool comparison_plan(Comparison *comparison, Input *const inputs[SIDE_COUNT], const RunDesc *asked,
                     Error *error)
{
    *comparison = (Comparison){*asked, .sides = {{.label = "A"}, {.label = "B"}}};
    return plan_side(&comparison->sides[SIDE_A], inputs[SIDE_A], asked, error) &&
           plan_side(&comparison->sides[SIDE_B], inputs[SIDE_B], asked, error) &&
           plan_prediction(comparison, error);
}

static bool belongs_to(const StreamInfo *stream, const char *process)
{
    return strcasecmp(stream->application, process) == 0 ||
           strcmp(text_from_number(stream->process_id).text, process) == 0;
}

/* `process` is NULL for any. Returns the number of streams if none belongs to it. */
static size_t busiest_stream(const RunResult *result, const char *process)
{
    size_t busiest = result->stream_count;
    for (size_t i = 0; i < result->stream_count; i++) {
        const StreamStatistics *stream = &result->streams[i];
        if ((!process || belongs_to(stream->info, process)) &&
            (busiest == result->stream_count ||
             stream->presented > result->streams[busiest].presented)) {
            busiest = i;
        }
    }
    return busiest;
}

/* A scenario need not call its application what the capture beside it does. */
static void take_program(Side *side, const RunResult *result)
{
    const char *process = side->desc.process;
    side->lacks_process = process && busiest_stream(result, process) == result->stream_count;
    stream_figures_take(&side->figures, result,
                        busiest_stream(result, side->lacks_process ? NULL : process));
    if (side->lacks_process) {
        notes_add(&side->figures.warnings,
                  "no application is called or numbered \"%.80s\", so the busiest is shown",
                  process);
    }
}

static bool take_capture(Side *side, const RunResult *result, const RunDesc *asked, Error *error)
{
    const FittedCapture *fitted = &side->input->fitted;
    const size_t stream = busiest_played_stream(fitted);
    const DisplayFit *display = played_display(fitted, stream);
    stream_figures_take(&side->figures, result, stream);
    if (display == fitted->displays.fits && display->kind == REFRESH_UNKNOWN &&
        monitor_request_gives_rate(&asked->change.monitor)) {
        side->figures.refresh =
            (RefreshFigure){REFRESH_FIXED, PS_PER_S / display->grid.period_ps, true};
    }
    return stream_figures_take_recorded(&side->figures, result, side->desc.duration_ps, error);
}

static bool take_side(Side *side, const RunResult *result, const RunDesc *asked, Error *error)
{
    side->verdict = result->verdict;
    if (is_capture(side)) {
        return take_capture(side, result, asked, error);
    }
    take_program(side, result);
    return true;
}

static bool run_side(Comparison *comparison, Side *side, RunControl control, Error *error)
{
    comparison->stage = side->label;
    Run *run = run_create(side->input, &side->desc, control, error);
    const bool done = run && run_execute(run, (Pacer){0}, error) &&
                      take_side(side, run_result(run), &comparison->asked, error);
    comparison->is_interrupted = done && run_result(run)->is_interrupted;
    run_destroy(run);
    if (!done) {
        error_prefix(error, "%s: ", side->label);
    }
    return done && (!comparison->is_interrupted ||
                    FAIL(error, "interrupted before A and B were done; nothing was written"));
}

/* A what-if may make another application the busiest, but the prediction is about A's. */
static size_t predicted_stream(const Side *a, const RunResult *result)
{
    const StreamFigures *figures = &a->figures;
    const bool is_in_place =
        is_capture(a) || (figures->stream < result->stream_count &&
                          belongs_to(result->streams[figures->stream].info, figures->application));
    return is_in_place ? figures->stream
                       : busiest_stream(result, figures->has_stream ? figures->application : NULL);
}

static void take_prediction(Prediction *prediction, const Side *a, const RunResult *result)
{
    const ReplayResult *replay = &result->replay;
    const size_t stream = predicted_stream(a, result);
    stream_figures_take(&prediction->figures, result, stream);
    prediction->changes_settings = replay->changes_settings;
    prediction->remedies = replay->remedies;
    if (replay->forecasts) {
        prediction->recorded = replay->recorded[stream];
        prediction->unchanged = replay->unchanged[stream];
        prediction->forecast = replay->forecasts[stream];
    } else {
        prediction->recorded = prediction->unchanged = a->figures.pacing;
        prediction->forecast =
            (Forecast){{NAN, NAN}, {NAN, NAN}, NAN, NAN, .holds = !is_capture(a)};
    }
}

static bool run_prediction(Comparison *comparison, RunControl control, Error *error)
{
    const Side *a = &comparison->sides[SIDE_A];
    comparison->stage = PREDICTION_LABEL;
    Run *run = run_create(a->input, &comparison->prediction.desc, control, error);
    const bool done = run && run_execute(run, (Pacer){0}, error) &&
                      (!run_result(run)->replay.closed_loop || run_compare(run, error));
    /* A run cannot be created if its calibration is interrupted. */
    comparison->is_interrupted =
        run ? run_result(run)->is_interrupted : run_control_stops(control, "the run", 0);
    comparison->has_prediction = done && !comparison->is_interrupted;
    if (comparison->has_prediction) {
        take_prediction(&comparison->prediction, a, run_result(run));
    } else if (!comparison->is_interrupted) {
        error_prefix(error, PREDICTION_LABEL ": ");
    }
    run_destroy(run);
    return done || comparison->is_interrupted;
}

/* Adds each note after the label, unless it is one of those that were `told` already. */
static void add_labelled(Notes *all, const char *label, const Notes *notes, const Notes *told)
{
    for (size_t i = 0; i < notes->count; i++) {
        bool is_new = true;
        for (size_t k = 0; told && k < told->count; k++) {
            is_new &= strcmp(notes->lines[i].text, told->lines[k].text) != 0;
        }
        if (is_new) {
            notes_add(all, "%s: %s", label, notes->lines[i].text);
        }
    }
}

static void warn_of_unused_options(Comparison *comparison)
{
    const RunDesc *asked = &comparison->asked;
    const bool took_rate = comparison->sides[SIDE_A].figures.refresh.is_given ||
                           comparison->sides[SIDE_B].figures.refresh.is_given;
    if (comparison->wants_prediction) {
        return;
    }
    if (monitor_request_gives_rate(&asked->change.monitor) && !took_rate) {
        notes_add(&comparison->warnings, "the rate in --mode had no effect, as A has it already");
    }
    if (asked->as_recorded) {
        notes_add(&comparison->warnings, "--as-recorded had no effect, as there is no what-if");
    }
}

static void gather_notes(Comparison *comparison)
{
    const StreamFigures *a = &comparison->sides[SIDE_A].figures;
    const StreamFigures *predicted = &comparison->prediction.figures;
    for (const Side *side = comparison->sides; side < comparison->sides + SIDE_COUNT; side++) {
        add_labelled(&comparison->cautions, side->label, &side->figures.cautions, NULL);
        add_labelled(&comparison->warnings, side->label, &side->figures.warnings, NULL);
    }
    add_labelled(&comparison->cautions, PREDICTION_LABEL, &predicted->cautions, &a->cautions);
    add_labelled(&comparison->warnings, PREDICTION_LABEL, &predicted->warnings, &a->warnings);
}

static bool check_process(const Comparison *comparison, Error *error)
{
    return !comparison->sides[SIDE_A].lacks_process || !comparison->sides[SIDE_B].lacks_process ||
           FAIL(error,
                "neither A nor B has an application that is called or numbered \"%.80s\"; leave "
                "out --process for the busiest",
                comparison->asked.process);
}

bool comparison_run(Comparison *comparison, RunControl control, Error *error)
{
    const bool done = run_side(comparison, &comparison->sides[SIDE_A], control, error) &&
                      run_side(comparison, &comparison->sides[SIDE_B], control, error) &&
                      check_process(comparison, error) &&
                      (!comparison->wants_prediction || run_prediction(comparison, control, error));
    warn_of_unused_options(comparison);
    gather_notes(comparison);
    return done;
}

RunDesc comparison_what_if(const Comparison *comparison)
{
    const RunDesc *asked = &comparison->asked;
    RunDesc what_if = {{.application = asked->change.application},
                       .closed_loop = asked->closed_loop,
                       .as_recorded = asked->as_recorded};
    if (asks_for_monitor(asked)) {
        what_if.change.monitor = asked->change.monitor;
        what_if.change.monitor.has_mode &= monitor_request_gives_rate(&asked->change.monitor);
    }
    return what_if;
}

Pacing comparison_difference(const Comparison *comparison)
{
    const Pacing *a = &comparison->sides[SIDE_A].figures.pacing;
    const Pacing *b = &comparison->sides[SIDE_B].figures.pacing;
    Pacing difference;
#define X(name, label, decimals) difference.name = b->name - a->name;
    PACING_FIGURES(X)
#undef X
    return difference;
}

RangePlace place_in_range(FigureRange range, double value)
{
    if (isnan(range.low) || isnan(range.high) || isnan(value)) {
        return PLACE_UNKNOWN;
    }
    return value < range.low ? PLACE_BELOW : value > range.high ? PLACE_ABOVE : PLACE_WITHIN;
}
