#include "analysis/statistics.h"

#include <stdlib.h>

#include "sim/util/array.h"

static StreamStatistics *stream_of(Statistics *statistics, const StreamInfo *info)
{
    StreamStatistics *streams =
        array_fill_to(statistics->streams, &statistics->stream_count, &statistics->stream_capacity,
                      (size_t)info->index + 1, sizeof *streams);
    if (!streams) {
        return NULL;
    }
    statistics->streams = streams;
    streams[info->index].info = info;
    return &streams[info->index];
}

static void count_pace(PaceSums *pace, const FrameRecord *frame)
{
    const bool stalled = pace->frames > 0 && frame->present_ps > pace->last_present_ps + STALL_PS;
    pace->stalled_ps += stalled ? frame->present_ps - pace->last_present_ps : 0;
    pace->first_present_ps =
        pace->frames++ ? MIN(pace->first_present_ps, frame->present_ps) : frame->present_ps;
    pace->last_present_ps = MAX(pace->last_present_ps, frame->present_ps);
    const uint64_t after_present_ps =
        frame->gpu_done_ps == NEVER_PS
            ? 0
            : earlier_by(frame->gpu_done_ps, MAX(frame->gpu_start_ps, frame->present_ps));
    const uint64_t gpu_ps = MAX(after_present_ps, frame->notes.gpu_ps);
    /* A generated frame repeats the application's times of the frame that it was made from. */
    const uint64_t cpu_ps = frame->is_generated ? 0 : frame->notes.cpu_ps;
    pace->cpu_ps += cpu_ps;
    pace->gpu_ps += gpu_ps;
    pace->longest_ps += MAX(MAX(cpu_ps, gpu_ps), frame->notes.interval_ps);
    pace->held_ps += frame->is_generated ? 0 : frame->notes.held_ps;
    pace->limiter_ps += frame->notes.interval_ps;
    pace->sync_intervals += frame->sync_interval;
}

static void rank_hitch(StreamStatistics *stream, const FrameRecord *frame, uint64_t interval_ps)
{
    Hitch hitch = {frame->number,
                   frame->displayed_ps,
                   interval_ps,
                   frame->notes.cpu_ps,
                   frame->gpu_done_ps - MIN(frame->gpu_start_ps, frame->gpu_done_ps),
                   MAX(frame->notes.in_present_ps, stream->last_in_present_ps),
                   frame->cause};
    for (Hitch *place = stream->hitches; place < stream->hitches + WORST_HITCHES; place++) {
        if (hitch.interval_ps > place->interval_ps + PS_PER_US) {
            const Hitch milder = *place;
            *place = hitch;
            hitch = milder;
        }
    }
}

static bool count_interval(StreamStatistics *stream, const FrameRecord *frame)
{
    const uint64_t interval_ps = earlier_by(frame->displayed_ps, stream->last_displayed_ps);
    double *intervals_ms = array_reserve(stream->intervals_ms, &stream->interval_capacity,
                                         (size_t)stream->displayed, sizeof *intervals_ms);
    if (intervals_ms) {
        stream->intervals_ms = intervals_ms;
        intervals_ms[stream->displayed - 1] = from_ps(interval_ps, PS_PER_MS);
    }
    if (frame->cause != CAUSE_NONE) {
        rank_hitch(stream, frame, interval_ps);
    }
    return intervals_ms != NULL;
}

static bool count_retired(StreamStatistics *stream, const FrameRecord *frame)
{
    stream->behind_record += frame->gpu_late_ps > LATE_FRAME_PS;
    stream->worst_lateness_ps = MAX(stream->worst_lateness_ps, frame->gpu_late_ps);
    count_pace(&stream->pace, frame);
    if (frame->fate == FRAME_DROPPED) {
        stream->dropped++;
        stream->dropped_by_cause[frame->cause]++;
        return true;
    }
    if (stream->displayed > 0 && !count_interval(stream, frame)) {
        return false;
    }
    stream->last_in_present_ps = frame->notes.in_present_ps;
    stream->late += frame->cause != CAUSE_NONE;
    stream->late_by_cause[frame->cause]++;
    for (size_t part = 0; part < PART_COUNT; part++) {
        stream->parts_ps[part] += frame->parts_ps[part];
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

static const StreamInfo *stream_in(const ProbeEvent *event)
{
    if (event->type == PROBE_PICTURE) {
        return event->picture->stream;
    }
    return event->type == PROBE_PATH ? event->path->stream : event->frame->stream;
}

static bool count_stream_event(Statistics *statistics, const ProbeEvent *event)
{
    StreamStatistics *stream = stream_of(statistics, stream_in(event));
    if (!stream) {
        return false;
    }
    if (event->type == PROBE_PICTURE) {
        cadence_add(&stream->cadence[event->monitor], event->picture->refresh);
        return true;
    }
    if (event->type == PROBE_PATH) {
        stream->refusal = event->path->refusal ? event->path->refusal : stream->refusal;
        return true;
    }
    if (event->type == PROBE_FRAME_PRESENTED) {
        stream->presented++;
        stream->generated += event->frame->is_generated;
        return true;
    }
    return count_retired(stream, event->frame);
}

static void count_refresh(HeadStatistics *head, const ScanoutRecord *scanout)
{
    if (head->refreshes++ > 0) {
        const uint64_t interval_ps = scanout->start_ps - head->last.start_ps;
        head->shortest_interval_ps = MIN(head->shortest_interval_ps, interval_ps);
        head->longest_interval_ps = MAX(head->longest_interval_ps, interval_ps);
    }
    if (scanout->underrun && head->underruns < COUNT_OF(head->first_underruns)) {
        head->first_underruns[head->underruns] = *scanout;
    }
    head->underruns += scanout->underrun;
    head->torn_frames += scanout->torn;
    head->self_refreshes += scanout->self_refreshed;
    head->least_margin_ps = MIN(head->least_margin_ps, scanout->fifo.least_margin_ps);
    head->advice =
        scanout->fifo.advice.bytes > head->advice.bytes ? scanout->fifo.advice : head->advice;
    head->last = *scanout;
}

static void receive(void *context, const ProbeEvent *event)
{
    Statistics *statistics = context;
    switch (event->type) {
    case PROBE_SCANOUT:
        count_refresh(&statistics->heads[event->monitor], event->scanout);
        break;
    case PROBE_PICTURE:
    case PROBE_FRAME_PRESENTED:
    case PROBE_FRAME_RETIRED:
    case PROBE_PATH:
        if (!count_stream_event(statistics, event)) {
            timebase_fail(statistics->sim->time, &(Error){NO_MEMORY_TEXT});
        }
        break;
    default:
        break;
    }
}

void statistics_attach(Statistics *statistics, Sim *sim, const StreamTable *table)
{
    *statistics = (Statistics){sim, table, .probe = {.receive = receive, .context = statistics}};
    for (size_t i = 0; i < MAX_OUTPUTS; i++) {
        statistics->heads[i].shortest_interval_ps = statistics->heads[i].least_margin_ps = NEVER_PS;
    }
    probe_attach(sim->probes, &statistics->probe);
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
    const uint64_t closed_ps = MIN(stream->info->closes_ps, now_ps);
    const uint64_t open_ps = closed_ps - MIN(stream->info->opens_ps, closed_ps);
    const uint64_t showing_ps = stream->last_displayed_ps - stream->first_displayed_ps;
    const double mean_interval_s =
        stream->displayed > 1 ? from_ps(showing_ps, PS_PER_S) / (double)(stream->displayed - 1) : 0;
    const double open_interval_s = from_ps(MAX(open_ps, 1), PS_PER_S) / (double)stream->displayed;
    return 1 / (stream->info->closes_ps == NEVER_PS ? open_interval_s
                                                    : MAX(open_interval_s, mean_interval_s));
}

bool statistics_finish(Statistics *statistics, Error *error)
{
    LIST_FOR_EACH(StreamInfo, info, &statistics->table->streams, link) {
        if (!stream_of(statistics, info)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    for (size_t i = 0; i < statistics->stream_count; i++) {
        StreamStatistics *stream = &statistics->streams[i];
        stream->refusal = stream->composed > 0 ? stream->refusal : NULL;
        stream->smoothness =
            smoothness_of(stream->intervals_ms, (size_t)MAX(stream->displayed, 1) - 1);
        if (stream->displayed > 0) {
            stream->displayed_fps = displayed_fps(stream, sim_now_ps(statistics->sim));
            stream->latency = summarize(stream->latencies_ps, (size_t)stream->displayed);
        }
    }
    return true;
}

void statistics_detach(Statistics *statistics)
{
    probe_detach(&statistics->probe);
    for (size_t i = 0; i < statistics->stream_count; i++) {
        free(statistics->streams[i].latencies_ps);
        free(statistics->streams[i].intervals_ms);
    }
    free(statistics->streams);
}
