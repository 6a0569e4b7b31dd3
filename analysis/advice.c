#include "analysis/advice.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "analysis/capture_notes.h"
#include "analysis/run_state.h"
#include "analysis/trials.h"
#include "sim/util/text.h"

/* A cap this far below the top of the range leaves room for uneven frames. */
#define VRR_HEADROOM 0.96
#define USUAL_MIN_VARIABLE_HZ 48

/* Results this close are one setting under two names. */
#define SAME_RATE_SHARE 0.005
#define SAME_MS 0.15

typedef struct Offers {
    Advice *advice;
    bool is_composed; /* so every candidate also asks for DirectFlip */
    double cap_fps;   /* the game's own, or infinity. What it would do above that is not known */
} Offers;

PRINTF_LIKE(4, 5)
static Candidate *offer(const Offers *offers, uint64_t given, ApplicationConfig config,
                        const char *format, ...)
{
    Candidate *candidate = &offers->advice->candidates[offers->advice->count++];
    char words[sizeof candidate->words];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    config.path = PATH_DIRECT;
    *candidate =
        (Candidate){{config, given | (offers->is_composed ? CONFIG_BIT(path) : 0)}, .drawback = ""};
    text_append(candidate->words, sizeof candidate->words, "%s%s%s",
                offers->is_composed ? "full screen" : "", offers->is_composed && *words ? ", " : "",
                words);
    return candidate;
}

static void offer_fixed_refresh(const Offers *offers, double top_hz)
{
    const uint64_t sync = CONFIG_BIT(sync_interval);
    const uint64_t queue = sync | CONFIG_BIT(frame_latency);
    offer(offers, queue, (ApplicationConfig){.sync_interval = 1, .frame_latency = 1},
          "vsync on, 1 pre-rendered frame");
    offer(offers, queue, (ApplicationConfig){.sync_interval = 1, .frame_latency = 2},
          "vsync on, 2 pre-rendered frames");
    offer(offers, queue, (ApplicationConfig){.sync_interval = 2, .frame_latency = 1},
          "half-rate vsync, 1 pre-rendered frame");
    /* These modes add buffers, so that the game never waits for one. */
    offer(offers, sync | CONFIG_BIT(buffers), (ApplicationConfig){.sync_interval = 0, .buffers = 4},
          "Fast Sync or Enhanced Sync");
    if (top_hz < offers->cap_fps) {
        offer(offers, sync | CONFIG_BIT(fps),
              (ApplicationConfig){.sync_interval = 0, .fps = top_hz},
              "Fast Sync or Enhanced Sync, capped at %.0f fps", top_hz);
    }
}

/* The cap is a little under the top of the range, or else at a rate that nearly every frame meets.
 */
static void offer_variable_refresh(const Offers *offers, RefreshRange range, bool is_on,
                                   double steady_fps)
{
    const double caps_fps[] = {MIN(floor(VRR_HEADROOM * range.most_hz), round(offers->cap_fps)),
                               steady_fps};
    for (size_t i = 0; i < COUNT_OF(caps_fps); i++) {
        if (caps_fps[i] > range.least_hz && (i == 0 || steady_fps < caps_fps[0])) {
            offer(offers, CONFIG_BIT(sync_interval) | CONFIG_BIT(fps),
                  (ApplicationConfig){.sync_interval = 1, .fps = caps_fps[i]},
                  "G-Sync or FreeSync, vsync on, capped at %.0f fps", caps_fps[i])
                ->range = is_on ? (RefreshRange){0} : range;
        }
    }
}

/* The monitor has variable refresh only if the capture shows it, or its EDID or the user says so.
 */
static RefreshRange variable_range(const Run *run, RefreshRange offered, double top_hz,
                                   bool knows_rate)
{
    const MonitorInfo *edid = &run->desc.change.monitor.edid;
    RefreshRange range = offered.most_hz > 0 ? offered : edid->variable_refresh;
    if (range.most_hz == 0 && knows_rate &&
        run->input->fitted.displays.fits[0].kind == REFRESH_VARIABLE) {
        range = (RefreshRange){MIN(USUAL_MIN_VARIABLE_HZ, floor(top_hz / 2)), top_hz};
    }
    range.most_hz = knows_rate ? MIN(range.most_hz, top_hz) : range.most_hz;
    return range;
}

static void list_candidates(Advice *advice, Run *run, RefreshRange offered)
{
    const Pacing *unchanged = &run->result.replay.unchanged[advice->stream];
    const StreamPace *pace = player_pace(run->player, advice->stream);
    const DisplayFit *display = pace->display;
    const CaptureFrame *usual = &pace->stream->frames[pace->stream->frame_count / 2];
    const Offers offers = {advice, recorded_flip_type(usual) == FLIP_TYPE_COMPOSED,
                           pace->limiter_fps > 0 ? pace->limiter_fps : INFINITY};
    const bool knows_rate =
        display->knows_rate || monitor_request_gives_rate(&run->desc.change.monitor);
    const double top_hz = round(PS_PER_S / display->grid.period_ps);
    const RefreshRange range = variable_range(run, offered, top_hz, knows_rate);
    advice->candidates[advice->count++] =
        (Candidate){.words = "as it is", .drawback = "as it is", *unchanged};
    if (offers.is_composed) {
        offer(&offers, 0, (ApplicationConfig){0}, "%s", "");
    }
    offer(&offers, CONFIG_BIT(low_latency), (ApplicationConfig){.low_latency = true},
          "low-latency mode on");
    offer(&offers, CONFIG_BIT(tearing), (ApplicationConfig){.tearing = true}, "vsync off")
        ->drawback = "tears";
    offer(&offers, CONFIG_BIT(tearing) | CONFIG_BIT(low_latency),
          (ApplicationConfig){.tearing = true, .low_latency = true},
          "vsync off, low-latency mode on")
        ->drawback = "tears";
    if (knows_rate) {
        offer_fixed_refresh(&offers, top_hz);
    } else {
        notes_add(&run->result.cautions,
                  "vsync was not tried, as the monitor's rate is not known; give it with --mode");
    }
    if (range.most_hz > 0) {
        offer_variable_refresh(&offers, range,
                               display->kind == REFRESH_VARIABLE && knows_rate &&
                                   range.most_hz == top_hz,
                               floor(unchanged->low_1pct_fps));
    } else if (run->desc.change.monitor.edid.mode_count == 0) {
        notes_add(
            &run->result.cautions,
            "variable refresh was not tried; if the monitor has it, give its range with --vrr");
    }
}

static RunDesc describe_candidate(const Candidate *candidate, const Run *base)
{
    RunDesc desc = trial_describe(base);
    desc.as_recorded = false;
    desc.change.monitor.range = candidate->range;
    config_merge(&desc.change.application, &candidate->application);
    return desc;
}

/* The first candidate is the baseline, which has been run. An interruption drops the unfinished. */
static bool try_candidates(Advice *advice, Run *base, Error *error)
{
    const Candidate *untried = advice->candidates + 1;
    const size_t count = advice->count - 1;
    Trial *trials = calloc(MAX_CANDIDATES, sizeof *trials);
    if (!trials) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        trials[i].desc = describe_candidate(&untried[i], base);
    }
    const bool done = trials_run(trials, count, base, "settings", error);
    advice->count = 1;
    for (size_t i = 0; i < count; i++) {
        if (trials[i].predicted) {
            Candidate tried = untried[i];
            tried.pacing = trials[i].predicted[advice->stream];
            advice->candidates[advice->count++] = tried;
        }
    }
    trials_free(trials, count);
    return done;
}

/* How old the picture on the screen is on average, with unevenness counted as more age. */
static double cost_ms(const Pacing *pacing)
{
    const double age_ms = pacing->latency_ms + 500 / pacing->displayed_fps + pacing->unevenness_ms;
    return isfinite(age_ms) ? age_ms : INFINITY;
}

static bool have_same_result(const Pacing *a, const Pacing *b)
{
    return fabs(a->presented_fps - b->presented_fps) <= SAME_RATE_SHARE * a->presented_fps &&
           fabs(a->displayed_fps - b->displayed_fps) <= SAME_RATE_SHARE * a->displayed_fps &&
           fabs(a->latency_ms - b->latency_ms) <= SAME_MS &&
           fabs(a->unevenness_ms - b->unevenness_ms) <= SAME_MS;
}

/* Simpler changes are listed first, so one that adds nothing to an earlier one is left out. */
static void drop_duplicates(Advice *advice)
{
    size_t kept = 0;
    for (const Candidate *next = advice->candidates; next < advice->candidates + advice->count;
         next++) {
        bool is_new = true;
        for (const Candidate *earlier = advice->candidates; earlier < advice->candidates + kept;
             earlier++) {
            const bool tears_less =
                earlier->application.config.tearing && !next->application.config.tearing;
            is_new &= tears_less || !have_same_result(&earlier->pacing, &next->pacing);
        }
        advice->candidates[kept] = *next;
        kept += is_new;
    }
    advice->count = kept;
}

/* Of two that cost the same, the one that was listed first stays first. */
static void rank(Advice *advice)
{
    Candidate *candidates = advice->candidates;
    for (size_t i = 0; i < advice->count; i++) {
        Candidate next = candidates[i];
        size_t place = i;
        next.cost_ms = cost_ms(&next.pacing);
        for (; place > 0 && candidates[place - 1].cost_ms > next.cost_ms; place--) {
            candidates[place] = candidates[place - 1];
        }
        candidates[place] = next;
    }
}

bool advice_find(Advice *advice, Run *run, RefreshRange offered, Error *error)
{
    RunResult *result = &run->result;
    *advice = (Advice){.stream = busiest_played_stream(result->replay.fitted)};
    if (result->is_interrupted) {
        return true;
    }
    if (!(result->replay.unchanged[advice->stream].presented_fps > 0)) {
        return FAIL(
            error, "the busiest stream presents nothing in the part that was replayed, so there is "
                   "nothing to advise on; give more --seconds, or choose a --process");
    }
    if (!result->replay.closed_loop) {
        capture_doubt_closed_loop(run);
    }
    list_candidates(advice, run, offered);
    if (!try_candidates(advice, run, error)) {
        return false;
    }
    drop_duplicates(advice);
    rank(advice);
    return true;
}
