#include "analysis/summary.h"

#include <math.h>

#include "sim/util/text.h"

static void sum_streams(const RunResult *result, RunSummary *summary)
{
    const StreamStatistics *busiest = NULL;
    for (size_t i = 0; i < result->stream_count; i++) {
        const StreamStatistics *stream = &result->streams[i];
        summary->presented += stream->presented;
        summary->displayed += stream->displayed;
        summary->dropped += stream->dropped;
        summary->late += stream->late;
        busiest = !busiest || stream->presented > busiest->presented ? stream : busiest;
    }
    summary->has_stream = busiest != NULL;
    summary->latency_p99_ms = busiest && busiest->displayed > 0 ? busiest->latency.p99_ms : NAN;
    text_append(summary->application, sizeof summary->application, "%s",
                busiest ? busiest->info->application : "");
}

void run_summarize(const RunResult *result, RunSummary *summary)
{
    const HeadStatistics *first = result->monitors[0].head;
    const bool is_mismatch = verdict_is_failure(&result->verdict);
    *summary = (RunSummary){
        .outcome = is_mismatch ? RUN_MISMATCH : RUN_OK,
        .message = is_mismatch ? result->verdict.failures[0] : (Error){""},
        .assumptions = result->assumptions,
        .cautions = result->cautions,
        .warnings = result->warnings,
        .steady = result->steady,
        .fifo_margin_ns =
            head_knows_margin(first) ? from_ps(first->least_margin_ps, PS_PER_NS) : NAN,
        .refresh_hz = timing_refresh_hz(&result->monitors[0].mode),
        .has_crc32 = result->has_pixels,
        .crc32 = first->last.running_crc32,
    };
    text_append(summary->machine_name, sizeof summary->machine_name, "%s", result->machine_name);
    sum_streams(result, summary);
    for (uint32_t i = 0; i < result->monitor_count; i++) {
        summary->torn_frames += result->monitors[i].head->torn_frames;
        summary->underruns += result->monitors[i].head->underruns;
    }
    if (result->verdict.unseen > 0) {
        notes_add(&summary->warnings,
                  "expectations about pixels were not checked, for lack of them");
    }
}
