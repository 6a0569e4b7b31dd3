#include "app/replay/recording.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/replay/frame_log.h"
#include "sim/util/text.h"

enum {
    FEWEST_FRAMES_TO_MENTION = 20
};

/* By id, or by name in any letter case and with or without ".exe". */
static bool is_process(const CaptureStream *stream, const char *wanted)
{
    char id[16] = "";
    const size_t length = strlen(wanted);
    text_append(id, sizeof id, "%u", stream->process_id);
    return strcmp(wanted, id) == 0 ||
           (strncasecmp(stream->application, wanted, length) == 0 &&
            (!stream->application[length] || !strcasecmp(stream->application + length, ".exe")));
}

static bool refuse_process(const Capture *capture, const Options *options, Error *error)
{
    char names[512] = "";
    for (size_t i = 0; i < capture->stream_count; i++) {
        const CaptureStream *stream = &capture->streams[i];
        char name[128] = "";
        text_append(name, sizeof name, "%.80s (%u)", stream->application, stream->process_id);
        if (!stream->is_compositor && !strstr(names, name)) {
            text_append(names, sizeof names, "%s%s", *names ? ", " : "", name);
        }
    }
    return FAIL(error,
                "%s: no application is called or numbered \"%.80s\"; give --process one of %s",
                options->operand, options->process, names);
}

static bool choose_and_fit(OpenCapture *open, const Options *options, Error *error)
{
    const Capture *capture = &open->capture;
    Recording *recording = &open->recording;
    open->played = calloc(capture->stream_count, sizeof *open->played);
    *recording = (Recording){
        capture, .fits = calloc(capture->stream_count, sizeof *recording->fits), open->played};
    if (!open->played || !recording->fits) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < capture->stream_count; i++) {
        const CaptureStream *stream = &capture->streams[i];
        if (!stream->is_compositor && (!options->process || is_process(stream, options->process))) {
            open->played[recording->played_count++] = i;
        }
    }
    if (recording->played_count == 0) {
        return refuse_process(capture, options, error);
    }
    bool fitted = fit_display(capture, open->played, recording->played_count, &recording->display);
    if (recording->display.kind == REFRESH_UNKNOWN && options_give_refresh_rate(options)) {
        recording->display.grid.period_ps = (double)timing_period_ps(&options->config.mode);
    }
    for (size_t i = 0; fitted && i < recording->played_count; i++) {
        fitted = fit_stream(played_stream(recording, i), &recording->display,
                            &recording->fits[open->played[i]]);
    }
    return fitted || FAIL_NO_MEMORY(error);
}

bool recording_open(OpenCapture *open, const Options *options, Error *error)
{
    if (!capture_read_file(&open->capture, options->operand, error)) {
        open->capture = (Capture){0};
        return false;
    }
    for (size_t i = 0; i < open->capture.warning_count; i++) {
        fprintf(stderr, "flipsim: warning: %s\n", open->capture.warnings[i].text);
    }
    return choose_and_fit(open, options, error);
}

void recording_close(OpenCapture *open)
{
    free(open->recording.fits);
    free(open->played);
    capture_free(&open->capture);
}

size_t recording_busiest(const Recording *recording)
{
    size_t busiest = 0;
    for (size_t i = 1; i < recording->played_count; i++) {
        if (played_stream(recording, i)->frame_count >
            played_stream(recording, busiest)->frame_count) {
            busiest = i;
        }
    }
    return busiest;
}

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

static void describe_fit(const CaptureStream *stream, const StreamFit *fit, Notes *assumptions)
{
    static const char *const overrides[SYNC_OVERRIDE_COUNT] = {
        [SYNC_FORCED_OFF] = "had vsync forced off",
        [SYNC_FORCED_ON] = "had vsync forced on",
        [SYNC_TORE] = "tore without asking to",
    };
    for (const RouteFit *route = fit->routes; route < fit->routes + ROUTE_COUNT; route++) {
        if (route->sync != SYNC_AS_ASKED) {
            notes_add(assumptions, "%s %s, as its early frames show", name_of(stream).text,
                      overrides[route->sync]);
        }
        if (route->delay_ps > PS_PER_MS / 5) {
            notes_add(assumptions,
                      "frames of %s are ready %.1f ms later than recorded, as its early ones were",
                      name_of(stream).text, from_ps(route->delay_ps, PS_PER_MS));
        }
    }
}

static void doubt_stream(const CaptureStream *stream, Notes *cautions)
{
    size_t tearing = 0;
    for (size_t i = 0; i < stream->frame_count; i++) {
        tearing += recorded_route(&stream->frames[i]) == ROUTE_TEARING;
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

void recording_describe(const Recording *recording, Notes *assumptions, Notes *cautions)
{
    describe_display(&recording->display, assumptions);
    if (!recording->capture->has_modes) {
        notes_add(assumptions,
                  "a composed flip-model window, since the capture names no present mode");
    }
    if (recording->capture->is_sampled) {
        notes_add(cautions,
                  "the capture holds samples and not frames, so its stutter is smoothed away");
    }
    for (size_t i = 0; i < recording->played_count; i++) {
        const CaptureStream *stream = played_stream(recording, i);
        describe_fit(stream, &recording->fits[recording->played[i]], assumptions);
        if (stream->frame_count >= FEWEST_FRAMES_TO_MENTION || recording->played_count == 1) {
            doubt_stream(stream, cautions);
        }
    }
}

static void doubt_work(const StreamWork *work, const ReplayConfig *config, Notes *cautions)
{
    const CaptureStream *stream = work->stream;
    if (work->waits_unseen && !config->sets_cpu) {
        notes_add(
            cautions,
            "%s kept the display's pace without blocking in Present, so its waits look like CPU "
            "work and it cannot be made faster; give its real work with --cpu-ms",
            name_of(stream).text);
    } else if (config->fps > work->usual_fps && work->looks_capped && !config->sets_cpu) {
        notes_add(cautions,
                  "%s seems to have been capped at %.0f fps, and a limiter's sleep looks like CPU "
                  "work; give its real work with --cpu-ms",
                  name_of(stream).text, work->usual_fps);
    }
    if (!stream_has_gpu_times(stream) && !config->sets_gpu) {
        notes_add(cautions,
                  "%s is taken never to be held up by the GPU; give its work with --gpu-ms",
                  name_of(stream).text);
    }
}

bool recording_closed_loop_cautions(const Recording *recording, const ReplayConfig *config,
                                    Notes *cautions, Error *error)
{
    if (!recording->capture->has_in_present && !config->sets_cpu) {
        notes_add(cautions, "the capture lacks the time spent in Present, so every wait looks like "
                            "CPU work; give the real work with --cpu-ms");
    }
    for (size_t i = 0; i < recording->played_count; i++) {
        StreamWork work;
        if (!work_survey(&work, played_stream(recording, i), &recording->fits[recording->played[i]],
                         &recording->display, 0)) {
            return FAIL_NO_MEMORY(error);
        }
        if (work.stream->frame_count >= FEWEST_FRAMES_TO_MENTION &&
            !stream_states_work(work.stream)) {
            doubt_work(&work, config, cautions);
        }
    }
    return true;
}
