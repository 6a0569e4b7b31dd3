#include "analysis/forecast.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/run_state.h"
#include "analysis/trials.h"
#include "workloads/replay/behavior.h"

#define REPRODUCED_RATE_PCT 3.0
#define TRUSTED_RATE_SHARE 0.05
#define TRUSTED_LATENCY_SHARE 0.25
#define TRUSTED_LATENCY_MS 2.0

/* For what the model leaves out, such as a limiter's oversleeping and a driver's own delays. */
#define RATE_MARGIN 0.02
#define LATENCY_MARGIN 0.1
#define LATENCY_MARGIN_MS 0.3

/* The frame rate and the latency each move one way with each doubt, so the corners bound them. */
static const WorkCase corners[MAX_FORECAST_CASES] = {
    {.gpu = BOUND_LEAST, .cpu = BOUND_LEAST, .queue = BOUND_MOST, .lead = BOUND_MOST},
    {.gpu = BOUND_MOST, .cpu = BOUND_MOST, .queue = BOUND_LEAST, .lead = BOUND_LEAST},
    {.gpu = BOUND_LEAST, .cpu = BOUND_MOST, .queue = BOUND_LEAST, .lead = BOUND_MOST},
    {.gpu = BOUND_MOST,
     .cpu = BOUND_LEAST,
     .queue = BOUND_MOST,
     .lead = BOUND_LEAST,
     .limiter = BOUND_MOST},
};

static WorkCase keep_doubted(WorkCase corner, Doubts doubts)
{
    return (WorkCase){doubts.gpu || doubts.clock || doubts.generation ? corner.gpu : BOUND_LIKELY,
                      doubts.cpu ? corner.cpu : BOUND_LIKELY,
                      doubts.queue ? corner.queue : BOUND_LIKELY,
                      doubts.lead ? corner.lead : BOUND_LIKELY,
                      doubts.limiter ? corner.limiter : BOUND_LIKELY,
                      doubts.scene ? corner.gpu : BOUND_LIKELY,
                      doubts.scene ? corner.cpu : BOUND_LIKELY};
}

static bool is_new_case(size_t index, Doubts doubts)
{
    const WorkCase bounds = keep_doubted(corners[index], doubts);
    bool is_new = memcmp(&bounds, &(WorkCase){0}, sizeof bounds) != 0;
    for (size_t i = 0; i < index; i++) {
        const WorkCase earlier = keep_doubted(corners[i], doubts);
        is_new &= memcmp(&bounds, &earlier, sizeof bounds) != 0;
    }
    return is_new;
}

static void widen(FigureRange *range, double value)
{
    *range = (FigureRange){fmin(range->low, value), fmax(range->high, value)};
}

static void add_case(Forecast *forecast, const Pacing *pacing)
{
    widen(&forecast->presented_fps, pacing->presented_fps);
    widen(&forecast->latency_ms, pacing->latency_ms);
}

static Doubts doubts_of_busiest(const Run *run)
{
    const ReplayResult *replay = &run->result.replay;
    const StreamPace *pace = player_pace(run->player, busiest_played_stream(replay->fitted));
    return replay->changes_settings ? doubts_of(pace, &run->plan.config) : (Doubts){0};
}

size_t forecast_list_cases(const Run *run, Trial *cases)
{
    const Doubts doubts = doubts_of_busiest(run);
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (is_new_case(i, doubts)) {
            cases[count].desc = trial_describe(run);
            cases[count++].desc.bounds = keep_doubted(corners[i], doubts);
        }
    }
    return count;
}

static Forecast judge_recording(const ReplayResult *replay, size_t stream)
{
    const Pacing *recorded = &replay->recorded[stream];
    const Pacing *unchanged = &replay->unchanged[stream];
    const double period_ms = played_display(replay->fitted, stream)->grid.period_ps / PS_PER_MS;
    Forecast forecast = {{NAN, NAN},
                         {NAN, NAN},
                         100 * (unchanged->presented_fps / recorded->presented_fps - 1),
                         .latency_error_ms = unchanged->latency_ms - recorded->latency_ms};
    forecast.reproduces_recording = fabs(forecast.rate_error_pct) <= REPRODUCED_RATE_PCT &&
                                    !(fabs(forecast.latency_error_ms) > period_ms);
    add_case(&forecast, &replay->predicted[stream]);
    return forecast;
}

static bool is_within(FigureRange range, double value, double tolerance)
{
    return range.low >= value - tolerance && range.high <= value + tolerance;
}

static void conclude(Forecast *forecast, const Pacing *predicted, bool is_what_if)
{
    FigureRange *rate = &forecast->presented_fps;
    FigureRange *latency = &forecast->latency_ms;
    forecast->holds =
        forecast->reproduces_recording &&
        (!is_what_if ||
         (is_within(*rate, predicted->presented_fps,
                    TRUSTED_RATE_SHARE * predicted->presented_fps) &&
          is_within(*latency, predicted->latency_ms,
                    MAX(TRUSTED_LATENCY_SHARE * predicted->latency_ms, TRUSTED_LATENCY_MS))));
    /* The error that the loop makes on the recording may carry over to the what-if. */
    const double rate_factor = 1 / (1 + forecast->rate_error_pct / 100);
    const double low_ms = MAX(latency->low - fmax(forecast->latency_error_ms, 0), latency->low / 2);
    const double high_ms = latency->high - fmin(forecast->latency_error_ms, 0);
    *rate = (FigureRange){rate->low * fmin(rate_factor, 1) * (1 - RATE_MARGIN),
                          rate->high * fmax(rate_factor, 1) * (1 + RATE_MARGIN)};
    *latency = (FigureRange){low_ms - MIN(LATENCY_MARGIN * low_ms + LATENCY_MARGIN_MS, low_ms),
                             high_ms * (1 + LATENCY_MARGIN) + LATENCY_MARGIN_MS};
}

/* Whether the what-if waits for a refresh whose rate is only a guess. */
static bool needs_unknown_rate(const Run *run, const StreamPace *pace)
{
    const ReplayConfig *config = &run->plan.config;
    const CaptureFrame *last = &pace->stream->frames[pace->stream->frame_count - 1];
    const PresentPath path = replay_config_path(config);
    const bool newly_waits =
        (CONFIG_GIVES(&config->change, sync_interval) && !config->change.config.tearing) ||
        (frame_tore(last, pace->fit) && (path == PATH_COPY || path == PATH_COMPOSED));
    return newly_waits && run->result.replay.guesses_rate;
}

static void say_what_to_record(Doubts doubts, bool lacks_rate, Notes *remedies)
{
    const struct {
        bool applies;
        const char *words;
    } table[] = {
        {lacks_rate, "give the monitor's rate with --mode, as the capture does not show it"},
        {doubts.queue,
         "record with no cap and the GPU as the limit, or with vsync, to show how deep the "
         "application's queue is"},
        {doubts.cpu, "record with no cap at the lowest graphics settings, to show the CPU's work; "
                     "or give --cpu-ms"},
        {doubts.gpu,
         "record with PresentMon 2 or later, which has the GPU's busy time; or give --gpu-ms"},
        {doubts.clock, "fix the GPU's clock while recording, since a lightly loaded GPU lowers it"},
        {doubts.limiter, "say with --limiter whether the cap is the game's or the driver's"},
        {doubts.generation, "give the cost of a generated frame with --generation-ms"},
        {doubts.lead && !doubts.queue,
         "record once with a cap, to show how early the GPU gets its work"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (table[i].applies) {
            notes_add(remedies, "%s", table[i].words);
        }
    }
}

bool forecast_find(Run *run, const Trial *cases, size_t case_count, Error *error)
{
    ReplayResult *replay = &run->result.replay;
    const size_t count = replay->fitted->played_count;
    const size_t busiest = busiest_played_stream(replay->fitted);
    const StreamPace *pace = player_pace(run->player, busiest);
    const Doubts doubts = doubts_of_busiest(run);
    Forecast *forecasts = calloc(count, sizeof *forecasts);
    if (!forecasts) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        forecasts[i] = judge_recording(replay, i);
        for (size_t k = 0; k < case_count; k++) {
            add_case(&forecasts[i], &cases[k].predicted[i]);
        }
        conclude(&forecasts[i], &replay->predicted[i], replay->changes_settings);
        /* What generating a frame costs varies more between games than the cases span. */
        forecasts[i].holds &=
            !needs_unknown_rate(run, player_pace(run->player, i)) && !doubts.generation;
    }
    if (!forecasts[busiest].holds) {
        say_what_to_record(doubts, needs_unknown_rate(run, pace), &replay->remedies);
    }
    replay->forecasts = forecasts;
    return true;
}
