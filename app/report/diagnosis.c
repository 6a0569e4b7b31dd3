#include "app/report/diagnosis.h"

#include <inttypes.h>
#include <math.h>

#include "analysis/limit.h"

/* Hold lengths rarer than this, such as those at the start of a run, appear only in the JSON. */
#define MIN_PRINTED_PCT 1.0

void print_cadence(FILE *out, const Cadence *cadence)
{
    uint32_t kinds = 0;
    fprintf(out, "%" PRIu64 " frames", cadence->frames);
    for (uint32_t hold = 0; hold <= LONGEST_HOLD; hold++) {
        const double share_pct =
            100.0 * (double)cadence->held[hold] / (double)MAX(cadence->frames - 1, 1);
        if (share_pct >= MIN_PRINTED_PCT) {
            fprintf(out, "%s %.0f%% for %u%s", kinds++ ? "," : "; refreshes held:", share_pct, hold,
                    hold == LONGEST_HOLD ? " or more" : "");
        }
    }
    fputs(kinds > 1 ? " (uneven)\n" : "\n", out);
}

double hitch_time_s(const RunResult *result, const Hitch *hitch)
{
    return result->time_origin_s + from_ps(hitch->displayed_ps, PS_PER_S);
}

static void print_hitch(FILE *out, const RunResult *result, const Hitch *hitch)
{
    fprintf(out, "  hitch     %.1f ms at %.3f s: %s (%.1f ms CPU, %.1f GPU, %.1f in Present)\n",
            from_ps(hitch->interval_ps, PS_PER_MS), hitch_time_s(result, hitch),
            frame_causes[hitch->cause].words, from_ps(hitch->cpu_ps, PS_PER_MS),
            from_ps(hitch->gpu_ps, PS_PER_MS), from_ps(hitch->in_present_ps, PS_PER_MS));
}

/* A capture's refreshes are not worth counting if their rate is a guess, or varies. */
bool diagnosis_has_cadence(const RunResult *result, size_t index)
{
    const StreamStatistics *stream = &result->streams[index];
    const uint32_t output = stream->info->output;
    return stream->cadence[output].frames > 0 &&
           (!result->replay.fitted ||
            (result->monitors[output].range.most_hz == 0 && !result->replay.guesses_rate));
}

/* A capture's other streams are mostly windows that draw now and then. */
size_t diagnosis_hitch_count(const RunResult *result, size_t index)
{
    const FittedCapture *fitted = result->replay.fitted;
    const bool has_pace = !fitted || index == busiest_played_stream(fitted);
    size_t count = 0;
    while (has_pace && count < WORST_HITCHES &&
           result->streams[index].hitches[count].interval_ps > 0) {
        count++;
    }
    return count;
}

void print_diagnosis(FILE *out, const RunResult *result, size_t index)
{
    const StreamStatistics *stream = &result->streams[index];
    const Smoothness *smoothness = &stream->smoothness;
    fprintf(out, "  limit     %s\n",
            stream_limit(stream, result_period_ps(result, index)).sentence);
    if (!isnan(smoothness->low_1pct_fps)) {
        fprintf(out,
                "  smooth    1%% low %.1f fps; one frame's time differs from the next by %.2f ms "
                "on average\n",
                smoothness->low_1pct_fps, smoothness->unevenness_ms);
    }
    if (diagnosis_has_cadence(result, index)) {
        fputs("  cadence   ", out);
        print_cadence(out, &stream->cadence[stream->info->output]);
    }
    for (size_t i = 0; i < diagnosis_hitch_count(result, index); i++) {
        print_hitch(out, result, &stream->hitches[i]);
    }
}

/* clang-format off */
static json_t *json_from_hitch(const RunResult *result, const Hitch *hitch)
{
    return json_pack("{sI sf sf ss sf sf sf}",
        "frame", (json_int_t)hitch->number,
        "time_s", hitch_time_s(result, hitch),
        "interval_ms", from_ps(hitch->interval_ps, PS_PER_MS),
        "cause", frame_causes[hitch->cause].name,
        "cpu_ms", from_ps(hitch->cpu_ps, PS_PER_MS),
        "gpu_ms", from_ps(hitch->gpu_ps, PS_PER_MS),
        "in_present_ms", from_ps(hitch->in_present_ps, PS_PER_MS));
}
/* clang-format on */

json_t *json_with_diagnosis(json_t *object, const RunResult *result, size_t index)
{
    const StreamStatistics *stream = &result->streams[index];
    const Smoothness *smoothness = &stream->smoothness;
    const bool is_known = !isnan(smoothness->low_1pct_fps);
    json_t *hitches = json_array();
    for (size_t i = 0; i < WORST_HITCHES && stream->hitches[i].interval_ps > 0; i++) {
        hitches = json_with_item(hitches, json_from_hitch(result, &stream->hitches[i]));
    }
    object = json_with_member(object, "generated", json_integer((json_int_t)stream->generated));
    object =
        json_with_member(object, "low_1pct_fps", json_real_if(is_known, smoothness->low_1pct_fps));
    object = json_with_member(object, "unevenness_ms",
                              json_real_if(is_known, smoothness->unevenness_ms));
    return json_with_member(object, "hitches", hitches);
}
