#include "app/report/stream_report.h"

#include <inttypes.h>

#include "analysis/limit.h"
#include "app/report/diagnosis.h"
#include "sim/util/text.h"

static double mean_part_ms(const StreamStatistics *stream, LatencyPart part)
{
    return from_ps(stream->parts_ps[part], PS_PER_MS) / (double)stream->displayed;
}

static double start_to_display_ms(const StreamStatistics *stream)
{
    return mean_part_ms(stream, PART_CPU) + stream->latency.mean_ms;
}

static void print_parts(FILE *out, const StreamStatistics *stream)
{
    const char *separator = " = ";
    fprintf(out, "  split     %.2f ms from the frame's start", start_to_display_ms(stream));
    for (LatencyPart part = 0; part < PART_COUNT; part++) {
        if (mean_part_ms(stream, part) >= 0.005) {
            fprintf(out, "%s%.2f %s", separator, mean_part_ms(stream, part),
                    latency_parts[part].words);
            separator = " + ";
        }
    }
    fputc('\n', out);
}

static void print_causes(FILE *out, const char *label, const uint64_t *counts)
{
    for (FrameCause cause = CAUSE_NONE + 1; cause < CAUSE_COUNT; cause++) {
        if (counts[cause] > 0) {
            fprintf(out, "  %-9s %" PRIu64 ": %s\n", label, counts[cause],
                    frame_causes[cause].words);
        }
    }
}

static void print_paths(FILE *out, const StreamStatistics *stream)
{
    const char *separator = "  path      ";
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        const uint64_t frames = stream->displayed_by_mode[mode];
        if (frames > 0) {
            fprintf(out, "%s%s", separator, present_mode_info(mode)->path);
            if (frames < stream->displayed) {
                fprintf(out, " (%" PRIu64 " frames)", frames);
            }
            separator = ", ";
        }
    }
    fputc('\n', out);
    if (stream->refusal) {
        fprintf(out, "  composed  because %s\n", stream->refusal);
    }
    if (stream->composed_with_tearing_allowed > 0) {
        fprintf(out,
                "  tearing   was allowed for %" PRIu64
                " of the composed frames, but a composed frame cannot tear\n",
                (uint64_t)stream->composed_with_tearing_allowed);
    }
}

void print_stream(FILE *out, const RunResult *result, size_t index)
{
    const StreamStatistics *stream = &result->streams[index];
    const uint64_t undecided = stream->presented - stream->displayed - stream->dropped;
    fputc('\n', out);
    text_print(out, *stream->info->application ? stream->info->application : "(no name)");
    fprintf(out, ", process %u, swap chain %#" PRIx64 "\n", stream->info->process_id,
            stream->info->swap_chain_address);
    if (stream->displayed > 0) {
        print_diagnosis(out, result, index);
    }
    fprintf(out,
            "  frames    %" PRIu64 " presented, %" PRIu64 " displayed (%.1f fps), %" PRIu64
            " dropped",
            stream->presented, stream->displayed, stream->displayed_fps, stream->dropped);
    if (stream->dropped > 0) {
        fprintf(out, " (%.1f%%)", 100.0 * (double)stream->dropped / (double)stream->presented);
    }
    if (stream->generated > 0) {
        fprintf(out, ", %" PRIu64 " generated", stream->generated);
    }
    if (undecided > 0) {
        fprintf(out, ", %" PRIu64 " still on the way", undecided);
    }
    fputc('\n', out);
    if (stream->displayed > 0) {
        fprintf(out, "  latency   %.2f ms mean, %.2f median, %.2f p99, from Present to display\n",
                stream->latency.mean_ms, stream->latency.p50_ms, stream->latency.p99_ms);
        print_parts(out, stream);
        print_paths(out, stream);
    }
    print_causes(out, "dropped", stream->dropped_by_cause);
    print_causes(out, "late", stream->late_by_cause);
    if (stream->behind_record > 0) {
        fprintf(out,
                "  warning   this machine could not keep up: %" PRIu64
                " frames finished later than "
                "recorded, by up to %.2f ms\n",
                stream->behind_record, from_ps(stream->worst_lateness_ps, PS_PER_MS));
    }
}

json_t *json_from_latency(const StreamStatistics *stream)
{
    const LatencySummary *latency = &stream->latency;
    if (stream->displayed == 0) {
        return json_pack("{sn sn sn}", "mean", "p50", "p99");
    }
    return json_pack("{sf sf sf}", "mean", latency->mean_ms, "p50", latency->p50_ms, "p99",
                     latency->p99_ms);
}

static json_t *json_from_paths(const StreamStatistics *stream)
{
    json_t *paths = json_object();
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        if (stream->displayed_by_mode[mode] > 0) {
            paths = json_with_member(paths, present_mode_info(mode)->path,
                                     json_integer((json_int_t)stream->displayed_by_mode[mode]));
        }
    }
    return paths;
}

static json_t *json_from_parts(const StreamStatistics *stream)
{
    json_t *parts = json_object();
    for (LatencyPart part = 0; part < PART_COUNT; part++) {
        parts = json_with_member(parts, latency_parts[part].name,
                                 json_real_if(stream->displayed > 0, mean_part_ms(stream, part)));
    }
    return parts;
}

static json_t *json_from_causes(const uint64_t *counts)
{
    json_t *causes = json_object();
    for (FrameCause cause = CAUSE_NONE + 1; cause < CAUSE_COUNT; cause++) {
        if (counts[cause] > 0) {
            causes = json_with_member(causes, frame_causes[cause].name,
                                      json_integer((json_int_t)counts[cause]));
        }
    }
    return causes;
}

static json_t *json_from_limit(const StreamStatistics *stream, uint64_t period_ps)
{
    if (stream->displayed == 0) {
        return json_null();
    }
    const StreamLimit limit = stream_limit(stream, period_ps);
    return json_pack("{ss ss ss}", "frame_rate", limit.name, "latency",
                     latency_parts[limit.largest_part].name, "sentence", limit.sentence);
}

json_t *json_from_stream(const StreamStatistics *stream, uint64_t period_ps)
{
    /* clang-format off */
    return json_pack("{ss sI so sI sI sI sI sf so so so so so so so ss? sI}",
        "application", stream->info->application,
        "process_id", (json_int_t)stream->info->process_id,
        "swap_chain_address", json_sprintf("0x%016" PRIX64, stream->info->swap_chain_address),
        "presented", (json_int_t)stream->presented,
        "displayed", (json_int_t)stream->displayed,
        "dropped", (json_int_t)stream->dropped,
        "late", (json_int_t)stream->late,
        "displayed_fps", stream->displayed_fps,
        "latency_ms", json_from_latency(stream),
        "start_to_display_ms", json_real_if(stream->displayed > 0, start_to_display_ms(stream)),
        "latency_parts_ms", json_from_parts(stream),
        "dropped_by_cause", json_from_causes(stream->dropped_by_cause),
        "late_by_cause", json_from_causes(stream->late_by_cause),
        "limit", json_from_limit(stream, period_ps),
        "displayed_by_path", json_from_paths(stream),
        "direct_flip_refusal", stream->refusal,
        "behind_record", (json_int_t)stream->behind_record);
    /* clang-format on */
}
