#include "analysis/advice.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/capture_notes.h"
#include "analysis/run_state.h"
#include "sim/util/text.h"

/* A cap this far below the top of the range leaves room for uneven frames. */
#define VRR_HEADROOM 0.96
#define USUAL_MIN_VARIABLE_HZ 48

/* Every candidate asks for DirectFlip. */
static Candidate *offer(Advice *advice, uint64_t given, ApplicationConfig config)
{
    Candidate *candidate = &advice->candidates[advice->count++];
    config.path = PATH_DIRECT;
    *candidate = (Candidate){{config, given | CONFIG_BIT(path)}, .drawback = ""};
    return candidate;
}

static void offer_variable_refresh(Advice *advice, RefreshRange range, double fps)
{
    Candidate *candidate = offer(advice, CONFIG_BIT(sync_interval) | CONFIG_BIT(fps),
                                 (ApplicationConfig){.sync_interval = 1, .fps = fps});
    candidate->range = range;
    candidate->drawback = "needs variable refresh";
}

/*
 * Returns the variable refresh range to try. For a monitor with an EDID, it stays within what the
 * EDID offers.
 */
static RefreshRange variable_range(const MonitorInfo *edid, double top_hz)
{
    const RefreshRange offered = edid->variable_refresh;
    return edid->mode_count > 0
               ? (RefreshRange){offered.least_hz, MIN(offered.most_hz, top_hz)}
               : (RefreshRange){MIN(USUAL_MIN_VARIABLE_HZ, floor(top_hz / 2)), top_hz};
}

static void list_candidates(Advice *advice, const Run *run, const Pacing *unchanged)
{
    const uint64_t sync = CONFIG_BIT(sync_interval);
    const uint64_t queue = sync | CONFIG_BIT(frame_latency);
    const double top_hz = round(PS_PER_S / run->input->fitted.display.grid.period_ps);
    const RefreshRange range = variable_range(&run->desc.change.monitor.edid, top_hz);
    const double capped_fps = floor(VRR_HEADROOM * range.most_hz);
    const double steady_fps = floor(unchanged->low_1pct_fps);
    advice->candidates[advice->count++] = (Candidate){.drawback = "as it is", *unchanged};
    offer(advice, 0, (ApplicationConfig){0});
    offer(advice, queue, (ApplicationConfig){.sync_interval = 1, .frame_latency = 1});
    offer(advice, queue, (ApplicationConfig){.sync_interval = 1, .frame_latency = 2});
    offer(advice, queue, (ApplicationConfig){.sync_interval = 2, .frame_latency = 1});
    offer(advice, sync, (ApplicationConfig){.sync_interval = 0});
    offer(advice, sync | CONFIG_BIT(fps), (ApplicationConfig){.sync_interval = 0, .fps = top_hz});
    offer(advice, CONFIG_BIT(tearing), (ApplicationConfig){.tearing = true})->drawback = "tears";
    if (range.least_hz >= 1 && capped_fps > range.least_hz) {
        offer_variable_refresh(advice, range, capped_fps);
        if (steady_fps >= range.least_hz && steady_fps < capped_fps) {
            offer_variable_refresh(advice, range, steady_fps);
        }
    }
}

static bool try_candidate(Advice *advice, size_t index, Run *base, Error *error)
{
    Candidate *candidate = &advice->candidates[index];
    RunDesc desc = base->desc;
    char activity[48] = "";
    text_append(activity, sizeof activity, "setting %zu of %zu", index + 1, advice->count);
    desc.timing_only = true;
    desc.measures_steady_state = desc.as_recorded = false;
    desc.change.monitor.range = candidate->range;
    config_merge(&desc.change.application, &candidate->application);
    Run *run = run_create_beside(base, &desc, activity, error);
    const bool done = run && run_execute(run, (Pacer){0}, error);
    if (done) {
        candidate->pacing = run->result.replay.predicted[advice->stream];
        base->result.is_interrupted = run->result.is_interrupted;
    }
    run_destroy(run);
    return done;
}

/* How old the picture on the screen is on average, with unevenness counted as more age. */
static double cost_ms(const Pacing *pacing)
{
    const double age_ms = pacing->latency_ms + 500 / pacing->displayed_fps + pacing->unevenness_ms;
    return isfinite(age_ms) ? age_ms : INFINITY;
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

bool advice_find(Advice *advice, Run *run, Error *error)
{
    RunResult *result = &run->result;
    *advice = (Advice){.stream = busiest_played_stream(result->replay.fitted)};
    if (result->is_interrupted) {
        return true;
    }
    if (!result->replay.closed_loop &&
        !capture_doubt_closed_loop(result->replay.fitted, &run->plan.config, &result->cautions)) {
        return FAIL_NO_MEMORY(error);
    }
    list_candidates(advice, run, &result->replay.unchanged[advice->stream]);
    for (size_t i = 1; i < advice->count; i++) {
        if (!try_candidate(advice, i, run, error)) {
            return false;
        }
        advice->count = result->is_interrupted ? i : advice->count;
    }
    rank(advice);
    return true;
}
