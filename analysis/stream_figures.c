#include "analysis/stream_figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/limit.h"
#include "analysis/score.h"
#include "sim/util/text.h"

/* A frame that stays for this many mean intervals is a stall by any definition. */
#define STALL_INTERVALS 4

static Pacing pacing_of_machine(const RunResult *result)
{
    Pacing pacing;
    uint64_t total_bytes = 0;
#define X(name, label, decimals) pacing.name = NAN;
    PACING_FIGURES(X)
#undef X
    for (uint32_t i = 0; i < result->card_count; i++) {
        total_bytes += result->cards[i].total_bytes;
    }
    pacing.traffic_gb_s = gigabytes_per_s(total_bytes, result->simulated_ps);
    return pacing;
}

/* A scenario or a trace has no frame log, but its statistics hold the same figures. */
static void measure_statistics(Pacing *pacing, const StreamStatistics *stream)
{
    const PaceSums *pace = &stream->pace;
    const double length_s = from_ps(pace->last_present_ps - pace->first_present_ps, PS_PER_S);
    /* As in a frame log, a frame that its swap chain's closing cut off does not count. */
    const uint64_t dropped = stream->dropped - stream->dropped_by_cause[CAUSE_CLOSED];
    pacing->presented_fps = length_s > 0 ? (double)(pace->frames - 1) / length_s : NAN;
    pacing->displayed_fps = stream->smoothness.fps;
    pacing->low_1pct_fps = stream->smoothness.low_1pct_fps;
    pacing->unevenness_ms = stream->smoothness.unevenness_ms;
    if (stream->displayed > 0) {
        pacing->latency_ms = stream->latency.mean_ms;
        pacing->latency_p99_ms = stream->latency.p99_ms;
    }
    if (stream->displayed + dropped > 0) {
        pacing->dropped_pct = 100 * (double)dropped / (double)(stream->displayed + dropped);
    }
}

/* Several present modes may be one path. */
static void take_path(StreamFigures *figures, const uint64_t frames_by_mode[PRESENT_MODE_COUNT])
{
    uint64_t total = 0;
    uint64_t most = 0;
    figures->path = NULL;
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        const char *path = present_mode_info(mode)->path;
        uint64_t frames = 0;
        for (PresentMode other = 0; other < PRESENT_MODE_COUNT; other++) {
            frames += strcmp(present_mode_info(other)->path, path) == 0 ? frames_by_mode[other] : 0;
        }
        figures->path = frames > most ? path : figures->path;
        most = MAX(most, frames);
        total += frames_by_mode[mode];
    }
    figures->path_pct = total > 0 ? 100 * (double)most / (double)total : NAN;
}

static RefreshFigure refresh_of(const RunResult *result, uint32_t output)
{
    const ReplayResult *replay = &result->replay;
    const MonitorState *monitor = &result->monitors[output];
    const DisplayFit *display = replay->fitted ? &replay->fitted->displays.fits[output] : NULL;
    if (display && (output == 0 ? replay->guesses_rate : !display->knows_rate)) {
        return (RefreshFigure){display->kind, NAN, false};
    }
    const double rate_hz = timing_refresh_hz(&monitor->mode);
    return monitor->range.most_hz > 0
               ? (RefreshFigure){REFRESH_VARIABLE, MIN(rate_hz, monitor->range.most_hz), false}
               : (RefreshFigure){REFRESH_FIXED, rate_hz, false};
}

static void take_stream(StreamFigures *figures, const RunResult *result)
{
    const StreamStatistics *stream = &result->streams[figures->stream];
    text_append(figures->application, sizeof figures->application, "%s", stream->info->application);
    figures->process_id = stream->info->process_id;
    figures->frames = stream->presented;
    if (result->replay.fitted) {
        figures->pacing = result->replay.predicted[figures->stream];
    } else {
        measure_statistics(&figures->pacing, stream);
    }
    take_path(figures, stream->displayed_by_mode);
    for (uint64_t i = 0; i + 1 < stream->displayed; i++) {
        figures->longest_frame_ms = fmax(figures->longest_frame_ms, stream->intervals_ms[i]);
    }
    if (stream->displayed > 0) {
        figures->limit = stream_limit(stream, result_period_ps(result, figures->stream)).name;
        figures->late_frames = (double)stream->late;
        figures->worst_hitch_ms = from_ps(stream->hitches[0].interval_ps, PS_PER_MS);
    }
}

void stream_figures_take(StreamFigures *figures, const RunResult *result, size_t stream)
{
    const bool has_stream = stream < result->stream_count;
    *figures = (StreamFigures){
        .simulated_s = from_ps(result->simulated_ps, PS_PER_S),
        .assumptions = result->assumptions,
        .cautions = result->cautions,
        .warnings = result->warnings,
        .has_stream = has_stream,
        .stream = stream,
        .refresh = refresh_of(result, has_stream ? result->streams[stream].info->output : 0),
        .pacing = pacing_of_machine(result),
        .longest_frame_ms = NAN,
        .path_pct = NAN,
        .late_frames = NAN,
        .worst_hitch_ms = NAN,
    };
    text_append(figures->machine_name, sizeof figures->machine_name, "%s", result->machine_name);
    if (has_stream) {
        take_stream(figures, result);
    }
}

/* A capture that names no present mode has no path, although its replay assumes one. */
static void take_recorded_path(StreamFigures *figures, const FrameLog *log)
{
    const CaptureStream *stream = played_stream(log->fitted, figures->stream);
    uint64_t frames_by_mode[PRESENT_MODE_COUNT] = {0};
    for (size_t i = 0; i < log->streams[figures->stream].count; i++) {
        frames_by_mode[stream->frames[i].mode] += log->fitted->capture->has_modes;
    }
    take_path(figures, frames_by_mode);
}

static double longest_logged_frame_ms(const LoggedStream *stream)
{
    double longest_ms = NAN;
    double previous_ms = NAN;
    for (size_t i = 0; i < stream->count; i++) {
        if (outcome_has_time(stream->frames[i].outcome)) {
            const double displayed_ms = from_ps(stream->frames[i].outcome.displayed_ps, PS_PER_MS);
            longest_ms = fmax(longest_ms, displayed_ms - previous_ms);
            previous_ms = displayed_ms;
        }
    }
    return longest_ms;
}

static void doubt_replay(StreamFigures *figures, const RunResult *result)
{
    const Score score = score_stream(&result->replay.log, figures->stream);
    if (score.frames >= FEWEST_FRAMES_TO_JUDGE && !score_fits(&score)) {
        notes_add(&figures->cautions, "its replay does not fit the recording, so do not rely on "
                                      "its limit, late frames or hitch");
    } else if (figures->longest_frame_ms > 2 * figures->worst_hitch_ms &&
               figures->longest_frame_ms > STALL_INTERVALS * 1000 / figures->pacing.displayed_fps) {
        notes_add(&figures->cautions, "its replay does not count its longest frame as late, so "
                                      "the late frames and the hitch may be too low");
    }
    if (!figures->is_recorded && isnan(figures->refresh.rate_hz)) {
        notes_add(&figures->cautions, "it records no display times, and they are simulated at a "
                                      "guessed refresh rate; give the real one with --mode");
    }
}

bool stream_figures_take_recorded(StreamFigures *figures, const RunResult *result,
                                  uint64_t duration_ps, Error *error)
{
    FrameLog log;
    Pacing *recorded = NULL;
    if (frame_log_init(&log, result->replay.fitted, error)) {
        frame_log_take_recorded(&log, duration_ps);
        recorded = pacing_measure(&log, figures->pacing.traffic_gb_s);
    }
    const bool is_measured = recorded != NULL;
    if (is_measured) {
        /* The share of dropped frames is known as soon as any frame has an outcome. */
        figures->is_recorded = !isnan(recorded[figures->stream].dropped_pct);
        if (figures->is_recorded) {
            figures->pacing = recorded[figures->stream];
            figures->longest_frame_ms = longest_logged_frame_ms(&log.streams[figures->stream]);
        }
        figures->frames = log.streams[figures->stream].count;
        take_recorded_path(figures, &log);
        doubt_replay(figures, result);
    }
    free(recorded);
    frame_log_free(&log);
    return is_measured || FAIL_NO_MEMORY(error);
}
