#include "app/report/statistics.h"

#include <stdlib.h>

#include "sim/util/array.h"

static StreamStatistics *stream_of(Statistics *statistics, const StreamInfo *info)
{
    StreamStatistics *streams = array_reserve(statistics->streams, &statistics->stream_capacity,
                                              (size_t)info->index + 1, sizeof *streams);
    if (!streams) {
        return NULL;
    }
    statistics->streams = streams;
    while (statistics->stream_count <= info->index) {
        streams[statistics->stream_count++] = (StreamStatistics){0};
    }
    streams[info->index].info = info;
    return &streams[info->index];
}

static bool count_retired(StreamStatistics *stream, const FrameRecord *frame)
{
    stream->late_frames += frame->gpu_late_ps > LATE_FRAME_PS;
    stream->worst_lateness_ps = MAX(stream->worst_lateness_ps, frame->gpu_late_ps);
    if (frame->fate == FRAME_DROPPED) {
        stream->dropped++;
        return true;
    }
    const bool composed = !present_mode_info(frame->mode)->scanned_directly;
    stream->composed += composed;
    stream->composed_with_tearing_allowed += composed && frame->allows_tearing;
    stream->first_displayed_ps =
        stream->displayed ? stream->first_displayed_ps : frame->displayed_ps;
    stream->last_displayed_ps = frame->displayed_ps;
    uint64_t *latencies = array_reserve(stream->latencies_ps, &stream->latency_capacity,
                                        (size_t)stream->displayed + 1, sizeof *latencies);
    if (latencies) {
        stream->latencies_ps = latencies;
        latencies[stream->displayed++] = frame->displayed_ps - frame->present_ps;
        stream->displayed_by_mode[frame->mode]++;
    }
    return latencies != NULL;
}

static bool count_stream_event(Statistics *statistics, const ProbeEvent *event)
{
    StreamStatistics *stream = stream_of(
        statistics, event->type == PROBE_PATH ? event->path->stream : event->frame->stream);
    if (!stream) {
        return false;
    }
    if (event->type == PROBE_PATH) {
        stream->refusal = event->path->refusal ? event->path->refusal : stream->refusal;
        return true;
    }
    if (event->type == PROBE_FRAME_PRESENTED) {
        stream->presented++;
        return true;
    }
    if (event->frame->fate == FRAME_DISPLAYED) {
        statistics->last_displayed = *event->frame;
    }
    return count_retired(stream, event->frame);
}

static void receive(void *context, const ProbeEvent *event)
{
    Statistics *statistics = context;
    switch (event->type) {
    case PROBE_SCANOUT:
        statistics->head.refreshes++;
        statistics->head.torn_frames += event->scanout->torn;
        statistics->head.underruns += event->scanout->underrun;
        statistics->head.last = *event->scanout;
        break;
    case PROBE_FRAME_PRESENTED:
    case PROBE_FRAME_RETIRED:
    case PROBE_PATH:
        if (!count_stream_event(statistics, event)) {
            sim_fail(statistics->sim, &(Error){NO_MEMORY_TEXT});
        }
        break;
    default:
        break;
    }
}

void statistics_attach(Statistics *statistics, Sim *sim)
{
    *statistics = (Statistics){.sim = sim, .probe = {.receive = receive, .context = statistics}};
    sim_attach_probe(sim, &statistics->probe);
}

bool statistics_expect(Statistics *statistics, const Workload *workload, Error *error)
{
    for (size_t i = 0; i < workload->stream_count; i++) {
        if (!stream_of(statistics, &workload->streams[i])) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

static int compare_times(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Percentiles are by nearest rank. */
static LatencySummary summarize(uint64_t *latencies_ps, size_t count)
{
    qsort(latencies_ps, count, sizeof *latencies_ps, compare_times);
    double sum_ms = 0;
    for (size_t i = 0; i < count; i++) {
        sum_ms += from_ps(latencies_ps[i], PS_PER_MS);
    }
    return (LatencySummary){
        .mean_ms = sum_ms / (double)count,
        .p50_ms = from_ps(latencies_ps[divide_round_up(count, 2) - 1], PS_PER_MS),
        .p99_ms = from_ps(latencies_ps[divide_round_up(UINT64_C(99) * count, 100) - 1], PS_PER_MS),
    };
}

/* Frames that queued take longer to show than they took to present. */
static double displayed_fps(const StreamStatistics *stream, uint64_t now_ps)
{
    const uint64_t open_ps = MIN(stream->info->closes_ps, now_ps) - stream->info->opens_ps;
    const uint64_t showing_ps = stream->last_displayed_ps - stream->first_displayed_ps;
    const double mean_interval_s =
        stream->displayed > 1 ? from_ps(showing_ps, PS_PER_S) / (double)(stream->displayed - 1) : 0;
    const double open_interval_s = from_ps(MAX(open_ps, 1), PS_PER_S) / (double)stream->displayed;
    return 1 / (stream->info->closes_ps == NEVER_PS ? open_interval_s
                                                    : MAX(open_interval_s, mean_interval_s));
}

void statistics_finish(Statistics *statistics)
{
    for (size_t i = 0; i < statistics->stream_count; i++) {
        StreamStatistics *stream = &statistics->streams[i];
        stream->refusal = stream->composed > 0 ? stream->refusal : NULL;
        if (stream->displayed > 0) {
            stream->displayed_fps = displayed_fps(stream, statistics->sim->now_ps);
            stream->latency = summarize(stream->latencies_ps, (size_t)stream->displayed);
        }
    }
}

void statistics_detach(Statistics *statistics)
{
    probe_detach(&statistics->probe);
    for (size_t i = 0; i < statistics->stream_count; i++) {
        free(statistics->streams[i].latencies_ps);
    }
    free(statistics->streams);
}
