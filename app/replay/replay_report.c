/* What a replay adds to the reports: scores as recorded, or the figures of a what-if side by side.
 */
#include <math.h>

#include "app/replay/replay.h"
#include "app/replay/score.h"
#include "app/report/json.h"

#define TRUSTED_RATE_PCT 3.0

/* How far the closed loop is from the recording when nothing is changed. */
typedef struct Trust {
    double rate_error_pct, latency_error_ms;
    bool holds;
} Trust;

static bool is_scored(const Replay *replay)
{
    return !replay->asked.config.closed_loop && !replay->asked.config.changes_settings;
}

static const Pacing *unchanged_pacing(const Replay *replay, size_t stream)
{
    return &(replay->unchanged.pacings ? replay->unchanged : replay->asked).pacings[stream];
}

static Trust trust_in(const Replay *replay, size_t stream)
{
    const Pacing *recorded = &replay->recorded[stream];
    const Pacing *unchanged = unchanged_pacing(replay, stream);
    const double period_ms = replay->open.recording.display.grid.period_ps / PS_PER_MS;
    Trust trust = {100 * (unchanged->presented_fps / recorded->presented_fps - 1),
                   .latency_error_ms = unchanged->latency_ms - recorded->latency_ms};
    trust.holds = fabs(trust.rate_error_pct) <= TRUSTED_RATE_PCT &&
                  !(fabs(trust.latency_error_ms) > period_ms);
    return trust;
}

static bool finish(void *context, const Report *report, Error *error)
{
    Replay *replay = context;
    const Fabric *fabric = &report->machine->fabric;
    replay->asked.pacings = pacing_measure(
        &replay->log, gigabytes_per_s(memory_total_bytes(&fabric->memory), fabric->sim.now_ps));
    return replay->asked.pacings || FAIL_NO_MEMORY(error);
}

static void print_trust(FILE *out, Trust trust)
{
    if (!isfinite(trust.rate_error_pct)) {
        return;
    }
    fprintf(out, "  trust     unchanged, the closed loop is off by %+.1f%% in frame rate",
            trust.rate_error_pct);
    if (isfinite(trust.latency_error_ms)) {
        fprintf(out, " and %+.2f ms in latency", trust.latency_error_ms);
    }
    fputs(trust.holds ? "\n" : ": do not rely on the prediction\n", out);
}

static void print_stream(const void *context, size_t stream, FILE *out)
{
    const Replay *replay = context;
    if (is_scored(replay)) {
        const Score score = score_stream(&replay->log, stream);
        score_print(out, &score);
    }
    if (replay->asked.config.closed_loop) {
        const Pacing *columns[] = {&replay->recorded[stream], unchanged_pacing(replay, stream),
                                   &replay->asked.pacings[stream]};
        fputc('\n', out);
        pacing_print(out, (const char *[]){"recorded", "unchanged", "predicted"}, columns,
                     replay->asked.config.changes_settings ? 3 : 2);
    }
    if (replay->recorded) {
        print_trust(out, trust_in(replay, stream));
    }
}

static void print_end(const void *context, FILE *out)
{
    const Replay *replay = context;
    if (replay->advice.count > 0) {
        fputs("\nsettings for ", out);
        print_safely(out,
                     played_stream(&replay->open.recording, replay->advice.stream)->application);
        fputs(", best first by latency and smoothness\n", out);
        advice_print(out, &replay->advice);
    }
    fputs(replay->cautions.count > 0 ? "\n" : "", out);
    notes_print(out, "caution", &replay->cautions);
}

/* clang-format off */
static json_t *json_from_what_if(const Replay *replay, size_t stream)
{
    const Trust trust = trust_in(replay, stream);
    return json_pack("{so so so s{so so sb}}",
        "recorded", json_from_pacing(&replay->recorded[stream]),
        "unchanged", json_from_pacing(unchanged_pacing(replay, stream)),
        "predicted", json_from_pacing(&replay->asked.pacings[stream]),
        "trust",
            "frame_rate_error_pct", json_real_if(isfinite(trust.rate_error_pct), trust.rate_error_pct),
            "latency_error_ms", json_real_if(isfinite(trust.latency_error_ms), trust.latency_error_ms),
            "holds", trust.holds);
}

static json_t *json_from_capture(const Replay *replay)
{
    static const char *const kinds[] = {"unknown", "fixed", "variable"};
    const Recording *recording = &replay->open.recording;
    const DisplayFit *display = &recording->display;
    return json_pack("{ss ss ss so so}",
        "dialect", recording->capture->dialect,
        "played", replay->asked.config.closed_loop ? "closed-loop" : "as-recorded",
        "refresh", kinds[display->kind],
        "refresh_hz", json_real_if(display->kind != REFRESH_UNKNOWN, PS_PER_S / display->grid.period_ps),
        "cautions", json_from_notes(&replay->cautions));
}
/* clang-format on */

static json_t *add_to_stream(const void *context, size_t stream, json_t *object)
{
    const Replay *replay = context;
    if (is_scored(replay)) {
        const Score score = score_stream(&replay->log, stream);
        object = json_with_member(object, "score", json_from_score(&score));
    }
    return replay->recorded ? json_with_member(object, "what_if", json_from_what_if(replay, stream))
                            : object;
}

static json_t *add_to_document(const void *context, json_t *document)
{
    const Replay *replay = context;
    document = json_with_member(document, "capture", json_from_capture(replay));
    return replay->advice.count > 0
               ? json_with_member(document, "advice", json_from_advice(&replay->advice))
               : document;
}

const ReportSection replay_section = {finish,        print_stream,    print_end,
                                      add_to_stream, add_to_document, replay_write_html};
