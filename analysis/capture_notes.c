#include "analysis/capture_notes.h"

#include <string.h>

#include "analysis/frame_log.h"
#include "sim/util/text.h"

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

static void describe_display(const DisplayFit *display, Notes *assumptions)
{
    const double rate_hz = PS_PER_S / display->grid.period_ps;
    if (display->kind == REFRESH_FIXED) {
        notes_add(assumptions,
                  "the display refreshed at %.3f Hz, as fitted to %zu early display times", rate_hz,
                  display->time_count);
    } else if (display->kind == REFRESH_VARIABLE) {
        notes_add(assumptions,
                  "refresh was variable, up to %.0f Hz, since early flips followed no fixed rate",
                  rate_hz);
    } else {
        notes_add(assumptions, "a refresh rate of %.6g Hz, since the capture does not reveal one",
                  rate_hz);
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
    if (fit->frame_latency > 0) {
        notes_add(assumptions, "Present blocked %s at a frame latency of %u, as it did early on",
                  name_of(stream).text, fit->frame_latency);
    }
}

static void doubt_stream(const CaptureStream *stream, const StreamFit *fit, Notes *cautions)
{
    size_t tearing = 0;
    for (size_t i = 0; i < stream->frame_count; i++) {
        tearing += frame_tore(&stream->frames[i], fit);
    }
    if (stream->generated_count > 0) {
        notes_add(cautions,
                  "%s has %zu generated frames, which are left out; their pacing is not modelled",
                  name_of(stream).text, stream->generated_count);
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

static void describe_streams(const FittedCapture *fitted, Notes *assumptions, Notes *cautions)
{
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
        describe_fit(stream, &fitted->fits[fitted->played[i]], assumptions);
        if (stream->frame_count >= FEWEST_FRAMES_TO_MENTION || fitted->played_count == 1) {
            doubt_stream(stream, &fitted->fits[fitted->played[i]], cautions);
        }
    }
}

static void doubt_work(const StreamWork *work, const ReplayConfig *config, Notes *cautions)
{
    const CaptureStream *stream = work->stream;
    if (work->waits_unseen && !CONFIG_GIVES(&config->change, cpu_ms)) {
        notes_add(
            cautions,
            "%s kept the display's pace without blocking in Present, so its waits look like CPU "
            "work and it cannot be made faster; give its real work with --cpu-ms",
            name_of(stream).text);
    } else if (CONFIG_GIVES(&config->change, fps) && config->change.config.fps > work->usual_fps &&
               work->looks_capped && !CONFIG_GIVES(&config->change, cpu_ms)) {
        notes_add(cautions,
                  "%s seems to have been capped at %.0f fps, and a limiter's sleep looks like CPU "
                  "work; give its real work with --cpu-ms",
                  name_of(stream).text, work->usual_fps);
    }
    if (!stream_has_gpu_times(stream) && !CONFIG_GIVES(&config->change, gpu_ms)) {
        notes_add(cautions,
                  "%s is taken never to be held up by the GPU; give its work with --gpu-ms",
                  name_of(stream).text);
    }
}

bool capture_doubt_closed_loop(const FittedCapture *fitted, const ReplayConfig *config,
                               Notes *cautions)
{
    if (!fitted->capture->has_in_present && !CONFIG_GIVES(&config->change, cpu_ms)) {
        notes_add(cautions, "the capture lacks the time spent in Present, so every wait looks like "
                            "CPU work; give the real work with --cpu-ms");
    }
    for (size_t i = 0; i < fitted->played_count; i++) {
        StreamWork work;
        if (!work_analyze(&work, played_stream(fitted, i), &fitted->fits[fitted->played[i]],
                          &fitted->display, 0)) {
            return false;
        }
        if (work.stream->frame_count >= FEWEST_FRAMES_TO_MENTION &&
            !stream_states_work(work.stream)) {
            doubt_work(&work, config, cautions);
        }
    }
    return true;
}

bool capture_describe(const FittedCapture *fitted, const RunDesc *desc, const ReplayPlan *plan,
                      Notes *assumptions, Notes *cautions)
{
    const CaptureStream *busiest = played_stream(fitted, busiest_played_stream(fitted));
    describe_screen(fitted->capture, desc, assumptions);
    describe_display(&fitted->display, assumptions);
    describe_cutoff(&fitted->display, &plan->machine.settings, assumptions);
    describe_streams(fitted, assumptions, cautions);
    if (run_desc_gives_vrr(desc) && replay_config_path(&plan->config) == PATH_AUTO &&
        recorded_flip_type(&busiest->frames[busiest->frame_count - 1]) == FLIP_TYPE_COMPOSED) {
        notes_add(cautions, "a composed window does not use variable refresh; add --path direct");
    }
    return !plan->config.closed_loop || capture_doubt_closed_loop(fitted, &plan->config, cautions);
}
