#include "app/replay/advice.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "app/replay/recording.h"
#include "app/report/json.h"

#define DIRECT "--path direct "
#define NEEDS_VRR "needs variable refresh"

/* A cap this far below the top of the range leaves room for uneven frames. */
#define VRR_HEADROOM 0.96

PRINTF_LIKE(3, 4)
static void offer(Advice *advice, const char *drawback, const char *format, ...)
{
    Candidate *candidate = &advice->candidates[advice->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(candidate->options, sizeof candidate->options, format, arguments);
    va_end(arguments);
    candidate->drawback = drawback;
}

static void list_candidates(Advice *advice, const Recording *recording, const Pacing *unchanged)
{
    const double top_hz = round(PS_PER_S / recording->display.grid.period_ps);
    const double bottom_hz = MIN(48, floor(top_hz / 2));
    const double steady_fps = floor(unchanged->low_1pct_fps);
    offer(advice, "as it is", "--closed-loop");
    offer(advice, "", "%s", "--path direct");
    offer(advice, "", DIRECT "--sync 1 --frame-latency 1");
    offer(advice, "", DIRECT "--sync 1 --frame-latency 2");
    offer(advice, "", DIRECT "--sync 2 --frame-latency 1");
    offer(advice, "", DIRECT "--sync 0");
    offer(advice, "", DIRECT "--sync 0 --fps %g", top_hz);
    offer(advice, "tears", DIRECT "--tearing");
    offer(advice, NEEDS_VRR, DIRECT "--sync 1 --vrr %g-%g --fps %g", bottom_hz, top_hz,
          floor(VRR_HEADROOM * top_hz));
    if (steady_fps >= bottom_hz && steady_fps < floor(VRR_HEADROOM * top_hz)) {
        offer(advice, NEEDS_VRR, DIRECT "--sync 1 --vrr %g-%g --fps %g", bottom_hz, top_hz,
              steady_fps);
    }
}

/* A candidate is run from its own text, so that typing it in gives the same figures. */
static bool try_candidate(Candidate *candidate, size_t stream, const Recording *recording,
                          Options options, uint64_t blit_ps, TrialWatch *watch, Error *error)
{
    char line[sizeof candidate->options];
    char *words[sizeof line / 2] = {0};
    char *rest = NULL;
    memcpy(line, candidate->options, sizeof line);
    for (size_t i = 0; (words[i] = strtok_r(i ? NULL : line, " ", &rest)); i++) {
    }
    Trial trial = {0};
    bool done = options_add(&options, words, error) &&
                trial_from_options(&trial, recording, &options, error);
    trial.config.blit_ps = blit_ps;
    done = done && trial_run(&trial, recording, options.seconds, watch, error);
    if (done) {
        candidate->pacing = trial.pacings[stream];
    }
    trial_free(&trial);
    return done;
}

/* How old the picture on the screen is on average, with unevenness counted as more age. */
static double cost_ms(const Pacing *pacing)
{
    const double age_ms = pacing->latency_ms + 500 / pacing->displayed_fps + pacing->unevenness_ms;
    return isfinite(age_ms) ? age_ms : INFINITY;
}

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *first = a;
    const Candidate *second = b;
    const int order = (first->cost_ms > second->cost_ms) - (first->cost_ms < second->cost_ms);
    return order ? order : strcmp(first->options, second->options);
}

bool advice_find(Advice *advice, const Recording *recording, const Options *options,
                 const Trial *unchanged, TrialWatch *watch, Error *error)
{
    *advice = (Advice){.stream = recording_busiest(recording)};
    list_candidates(advice, recording, &unchanged->pacings[advice->stream]);
    advice->candidates[0].pacing = unchanged->pacings[advice->stream];
    bool tried = true;
    for (size_t i = 0; tried && i < advice->count; i++) {
        Candidate *candidate = &advice->candidates[i];
        snprintf(watch->name, sizeof watch->name, "trying %zu of %zu: %s", i + 1, advice->count,
                 candidate->options);
        tried = i == 0 || try_candidate(candidate, advice->stream, recording, *options,
                                        unchanged->config.blit_ps, watch, error);
        candidate->cost_ms = cost_ms(&candidate->pacing);
    }
    if (!tried) {
        return false;
    }
    qsort(advice->candidates, advice->count, sizeof *advice->candidates, compare_candidates);
    return true;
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

void advice_print(FILE *out, const Advice *advice)
{
    fprintf(out, "  %4s %8s %7s %7s %8s %8s  %s\n", "rank", "latency", "fps", "1% low", "uneven",
            "dropped", "options");
    for (size_t i = 0; i < advice->count; i++) {
        const Candidate *candidate = &advice->candidates[i];
        const Pacing *pacing = &candidate->pacing;
        fprintf(out, "  %4zu", i + 1);
        print_figure(out, pacing->latency_ms, 5, 1, " ms");
        print_figure(out, pacing->displayed_fps, 7, 1, "");
        print_figure(out, pacing->low_1pct_fps, 7, 1, "");
        print_figure(out, pacing->unevenness_ms, 5, 2, " ms");
        print_figure(out, pacing->dropped_pct, 7, 1, "%");
        fprintf(out, "  %s", candidate->options);
        fprintf(out, *candidate->drawback ? "  (%s)\n" : "%s\n", candidate->drawback);
    }
}

json_t *json_from_advice(const Advice *advice)
{
    json_t *candidates = json_array();
    for (const Candidate *candidate = advice->candidates;
         candidate < advice->candidates + advice->count; candidate++) {
        candidates = json_with_item(
            candidates,
            json_pack("{ss ss so so}", "options", candidate->options, "remark", candidate->drawback,
                      "cost_ms", json_real_if(isfinite(candidate->cost_ms), candidate->cost_ms),
                      "predicted", json_from_pacing(&candidate->pacing)));
    }
    return json_pack("{sI so}", "stream", (json_int_t)advice->stream, "choices", candidates);
}
