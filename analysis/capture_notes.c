#include "analysis/capture_notes.h"

#include <string.h>

#include "analysis/run_state.h"
#include "sim/util/text.h"
#include "workloads/replay/groups.h"

enum {
    FEWEST_FRAMES_TO_MENTION = 20
};

typedef struct StreamName {
    char text[96];
} StreamName;

/* A name that is too long is left out, since cutting it could split a character. */
static StreamName name_of(const CaptureStream *stream)
{
    StreamName name = {""};
    const bool fits = *stream->application && strlen(stream->application) < 64;
    text_append(name.text, sizeof name.text, "%s (%u)", fits ? stream->application : "process",
                stream->process_id);
    return name;
}

static void describe_refresh(const DisplayFit *display, const char *name, Notes *assumptions)
{
    const double rate_hz = PS_PER_S / display->grid.period_ps;
    if (display->kind == REFRESH_FIXED && display->knows_rate) {
        notes_add(assumptions, "%s refreshed at %.3f Hz, as fitted to %zu early display times",
                  name, rate_hz, display->time_count);
    } else if (display->kind == REFRESH_VARIABLE && display->knows_rate) {
        notes_add(assumptions,
                  "refresh was variable, up to %.0f Hz, since early flips followed no fixed rate",
                  rate_hz);
    } else if (display->kind == REFRESH_VARIABLE) {
        notes_add(
            assumptions,
            "refresh was variable, and fast enough for every flip; the capture does not reveal "
            "its top rate, so %.0f Hz stands in",
            rate_hz);
    } else {
        notes_add(assumptions, "a refresh rate of %.6g Hz, since the capture does not reveal one",
                  rate_hz);
    }
}

static void describe_displays(const Displays *displays, Notes *assumptions)
{
    const DisplayFit *first = &displays->fits[0];
    for (uint32_t i = 0; i < displays->count; i++) {
        char name[32] = "";
        text_append(name, sizeof name, "monitor %u", i);
        describe_refresh(&displays->fits[i], displays->count > 1 ? name : "the display",
                         assumptions);
    }
    if (first->is_metered) {
        notes_add(assumptions, "the driver metered its flips, as early ones show");
    }
    if (first->slew_ps > 0) {
        notes_add(
            assumptions,
            "the driver kept each refresh within %.1f ms of the recent mean, as early flips show",
            first->slew_ps / PS_PER_MS);
    }
}

static void describe_screen(const Capture *capture, const RunDesc *desc, Notes *assumptions)
{
    const Size size = replay_usual_size(capture);
    if (!monitor_request_gives_size(&desc->change.monitor)) {
        notes_add(assumptions, "a screen of %ux%u%s", size.width, size.height,
                  size.width == capture->screen.width ? ", as the capture says"
                                                      : " (give the real one with --mode)");
    }
}

static void describe_cutoff(const DisplayFit *display, const Settings *settings, Notes *assumptions)
{
    const double fitted_us = display->cutoff_ps / PS_PER_US;
    if (!SETTING_IS_GIVEN(settings, compositor_latch_delay_us)) {
        notes_add(assumptions, "compositor.latch_delay_us is %g, %s", fitted_us,
                  display->cutoff_ps == USUAL_CUTOFF_PS
                      ? "since no other cut-off fits the early frames better"
                      : "as fitted to the early frames");
    } else if (settings->compositor_latch_delay_us != fitted_us) {
        notes_add(assumptions,
                  "compositor.latch_delay_us is %g as given, although %g fits the early frames",
                  settings->compositor_latch_delay_us, fitted_us);
    }
}

static void describe_fit(const CaptureStream *stream, const StreamFit *fit, Notes *assumptions)
{
    static const char *const overrides[SYNC_OVERRIDE_COUNT] = {
        [SYNC_FORCED_OFF] = "had vsync forced off",
        [SYNC_FORCED_ON] = "had vsync forced on",
        [SYNC_TORE] = "tore without asking to",
    };
    for (const FlipFit *flip = fit->flips; flip < fit->flips + FLIP_TYPE_COUNT; flip++) {
        if (flip->sync != SYNC_AS_ASKED) {
            notes_add(assumptions, "%s %s, as its early frames show", name_of(stream).text,
                      overrides[flip->sync]);
        }
        if (flip->delay_ps > 0) {
            notes_add(assumptions,
                      "frames of %s are ready %.1f ms later than recorded, as its early ones were",
                      name_of(stream).text, from_ps(flip->delay_ps, PS_PER_MS));
        }
    }
    if (fit->queued_frames > 0) {
        notes_add(assumptions, "%s waited %s while %u frames were queued, as it did early on",
                  name_of(stream).text, fit->blocks_in_present ? "in Present" : "before each frame",
                  fit->queued_frames);
    }
}

static void doubt_stream(const CaptureStream *stream, const StreamFit *fit, Notes *cautions)
{
    size_t tearing = 0;
    for (size_t i = 0; i < stream->frame_count; i++) {
        tearing += frame_tore(&stream->frames[i], fit);
    }
    if (stream_seems_generated(stream)) {
        notes_add(cautions,
                  "every other frame of %s seems to be generated, though the file marks none",
                  name_of(stream).text);
    }
    if (!stream_has_gpu_times(stream)) {
        notes_add(cautions,
                  "%s has no GPU times, so a frame that the GPU made late cannot be foreseen",
                  name_of(stream).text);
    } else if (2 * tearing > stream->frame_count) {
        notes_add(cautions, "%s tears, so it shows when it is rendered and its score proves little",
                  name_of(stream).text);
    }
}

static void describe_pace(const StreamPace *pace, Notes *assumptions)
{
    const StreamName name = name_of(pace->stream);
    if (pace_sleeps_in_present(pace)) {
        notes_add(assumptions, "%s was held to %.1f fps inside Present, as a driver's limiter does",
                  name.text, pace->limiter_fps);
    } else if (pace->limiter_fps > 0) {
        notes_add(assumptions,
                  "%s was capped at %.1f fps, since its frame times sit there while the GPU has "
                  "room; its CPU work is hidden, and taken as half of the GPU's",
                  name.text, pace->limiter_fps);
    } else if (pace->is_low_latency) {
        notes_add(assumptions,
                  "%s had a low-latency mode on, since Present kept it back while the GPU was busy",
                  name.text);
    }
    if (pace->gpu_wait != WAITS_UNSEEN && pace->fit->queued_frames == 0 &&
        !stream_states_work(pace->stream)) {
        notes_add(assumptions, "%s waited %s while the GPU had %u of its frames", name.text,
                  pace->gpu_wait == WAITS_IN_PRESENT ? "in Present" : "before each frame",
                  pace->gpu_depth);
    }
    if (pace->gpu_evidence == GPU_LOAD) {
        notes_add(
            assumptions,
            "the GPU's work on %s follows from its utilisation, as the file has no busy times",
            name.text);
    }
}

static void describe_streams(const Run *run, Notes *assumptions, Notes *cautions)
{
    const FittedCapture *fitted = &run->input->fitted;
    if (!fitted->capture->has_modes) {
        notes_add(assumptions,
                  "a composed flip-model window, since the capture names no present mode");
    }
    if (fitted->capture->is_sampled) {
        notes_add(cautions,
                  "the capture holds samples and not frames, so its stutter is smoothed away");
    }
    for (size_t i = 0; i < fitted->played_count; i++) {
        const CaptureStream *stream = played_stream(fitted, i);
        describe_fit(stream, played_fit(fitted, i), assumptions);
        if (stream->frame_count >= FEWEST_FRAMES_TO_MENTION || fitted->played_count == 1) {
            describe_pace(player_pace(run->player, i), assumptions);
            doubt_stream(stream, played_fit(fitted, i), cautions);
        }
    }
}

static void doubt_work(const StreamPace *pace, const ConfigChange *change, Notes *cautions)
{
    if (pace->gpu_evidence == GPU_UNRECORDED && !CONFIG_GIVES(change, gpu_ms)) {
        notes_add(cautions,
                  "%s is taken never to be held up by the GPU; give its work with --gpu-ms",
                  name_of(pace->stream).text);
    }
    if (CONFIG_GIVES(change, fps) && change->config.fps > 0 && !CONFIG_GIVES(change, limiter) &&
        pace->limiter_fps == 0) {
        notes_add(
            cautions,
            "the cap is taken to be the game's own; a driver's holds each frame inside Present, "
            "which --limiter present shows");
    }
}

void capture_doubt_closed_loop(Run *run)
{
    const FittedCapture *fitted = &run->input->fitted;
    const ConfigChange *change = &run->plan.config.change;
    const StreamPace *pace = player_pace(run->player, busiest_played_stream(fitted));
    Notes *cautions = &run->result.cautions;
    if (!fitted->capture->has_in_present && !CONFIG_GIVES(change, cpu_ms)) {
        notes_add(cautions, "the capture lacks the time spent in Present, so a wait may look like "
                            "CPU work; give the real work with --cpu-ms");
    }
    if (CONFIG_GIVES(change, frame_generation) && !CONFIG_GIVES(change, generation_ms)) {
        notes_add(&run->result.assumptions,
                  "a generated frame takes %.2f ms of the GPU at this screen size; --generation-ms "
                  "gives its real cost",
                  DEFAULT_APPLICATION.generation_ms * run->plan.config.screen_share);
    }
    if (pace->stream->frame_count >= FEWEST_FRAMES_TO_MENTION &&
        !stream_states_work(pace->stream)) {
        doubt_work(pace, change, cautions);
    }
}

void capture_describe(Run *run)
{
    const FittedCapture *fitted = &run->input->fitted;
    const CaptureStream *busiest = played_stream(fitted, busiest_played_stream(fitted));
    Notes *assumptions = &run->result.assumptions;
    describe_screen(fitted->capture, &run->desc, assumptions);
    describe_displays(&fitted->displays, assumptions);
    describe_cutoff(&fitted->displays.fits[0], &run->plan.machine.settings, assumptions);
    describe_streams(run, assumptions, &run->result.cautions);
    if (run_desc_gives_vrr(&run->desc) && replay_config_path(&run->plan.config) == PATH_AUTO &&
        recorded_flip_type(&busiest->frames[busiest->frame_count - 1]) == FLIP_TYPE_COMPOSED) {
        notes_add(&run->result.cautions,
                  "a composed window does not use variable refresh; add --path direct");
    }
    if (run->plan.config.closed_loop) {
        capture_doubt_closed_loop(run);
    }
}
