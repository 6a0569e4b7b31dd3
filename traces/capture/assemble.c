#include "traces/capture/assemble.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "traces/capture/generated.h"
#include "traces/capture/outcome.h"

/* Unix time fits within this limit, and the difference of any two instants fits in 64 bits. */
#define FARTHEST_INSTANT_NS 4e18

typedef struct TimeSpan {
    int64_t first_ns, last_ns;
    size_t first_line, last_line;
} TimeSpan;

static int64_t present_ns(const Entry *entry, const TimeColumn *time)
{
    return llround(entry->stamp * time->unit_ns) + (entry->stamp_is_start ? entry->cpu_busy_ns : 0);
}

static bool measure(const Stream *stream, const TimeColumn *time, TimeSpan *span, size_t *line,
                    Error *error)
{
    for (size_t i = 0; i < stream->entry_count; i++) {
        const Entry *entry = &stream->entries[i];
        if (!(fabs(entry->stamp * time->unit_ns) <= FARTHEST_INSTANT_NS)) {
            *line = entry->line;
            return FAIL(error, "the time is more than a century from zero; check its unit or "
                               "delete the row");
        }
        const int64_t first_ns = present_ns(entry, time);
        const int64_t last_ns = first_ns + MAX(entry->until_gpu_done_ns, entry->in_present_ns);
        if (first_ns < span->first_ns) {
            span->first_ns = first_ns;
            span->first_line = entry->line;
        }
        if (last_ns > span->last_ns) {
            span->last_ns = last_ns;
            span->last_line = entry->line;
        }
    }
    return true;
}

static bool find_origin(Streams *streams, const TimeColumn *time, int64_t *origin_ns, size_t *line,
                        Error *error)
{
    TimeSpan span = {.first_ns = INT64_MAX, .last_ns = INT64_MIN};
    for (size_t i = 0; i < streams->count; i++) {
        generated_complete(&streams->items[i], time->unit_ns);
        if (!measure(&streams->items[i], time, &span, line, error)) {
            return false;
        }
    }
    if (span.first_ns > span.last_ns) {
        return FAIL(error,
                    "the capture has no complete frame%s; record while the application draws",
                    streams->count ? " but generated ones" : "");
    }
    if (span.last_ns - span.first_ns > MAX_SPAN_NS) {
        *line = MAX(span.first_line, span.last_line);
        return FAIL(error,
                    "from line %zu to this frame the capture spans more than %d hours; check "
                    "their times and the unit, or split the capture",
                    MIN(span.first_line, span.last_line), CAPTURE_MAX_SPAN_HOURS);
    }
    *origin_ns = span.first_ns;
    return true;
}

/*
 * A day of nanoseconds is exact in a double. A frame that borrows a Present is shown before the one
 * that lends it, so it is stamped a fraction earlier.
 */
static void restamp(Stream *stream, const TimeColumn *time, int64_t origin_ns)
{
    for (size_t i = 0; i < stream->entry_count; i++) {
        Entry *entry = &stream->entries[i];
        entry->stamp =
            (double)(present_ns(entry, time) - origin_ns) - 0.25 * entry->borrows_present;
    }
}

static uint64_t ns_to_ps(int64_t time_ns)
{
    return (uint64_t)time_ns * PS_PER_NS;
}

static bool make_frames(Stream *stream, Error *error)
{
    CaptureStream *result = &stream->result;
    result->frame_count = stream->entry_count;
    result->frames = calloc(result->frame_count, sizeof *result->frames);
    result->outcomes = calloc(result->frame_count, sizeof *result->outcomes);
    if (!result->frames || !result->outcomes) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < stream->entry_count; i++) {
        const Entry *entry = &stream->entries[i];
        const int64_t at_ns = llround(entry->stamp);
        result->frames[i] = (CaptureFrame){
            .present_ps = ns_to_ps(at_ns),
            .gpu_done_ps = ns_to_ps(at_ns + entry->until_gpu_done_ns),
            .in_present_ps = ns_to_ps(entry->in_present_ns),
            .cpu_busy_ps = ns_to_ps(entry->own_cpu_ns),
            .gpu_busy_ps = ns_to_ps(entry->gpu_busy_ns),
            .gpu_clock_mhz = entry->gpu_clock_mhz,
            .gpu_load_pct = entry->gpu_load_pct,
            .is_generated = entry->is_generated,
            .has_gpu_done = entry->has_gpu_done,
            .mode = (PresentMode)entry->mode,
            .sync_interval = entry->sync_interval,
            .allows_tearing = entry->allows_tearing,
        };
        const bool has_time = entry->until_displayed_ns != UNKNOWN_NS;
        result->outcomes[i] = (CaptureOutcome){
            (FrameFate)entry->fate,
            has_time ? ns_to_ps(at_ns + entry->until_displayed_ns) : NEVER_PS,
        };
    }
    generated_group(result);
    outcomes_drop_superseded(result->outcomes, result->frame_count);
    free(stream->entries);
    stream->entries = NULL;
    return true;
}

static int compare_streams(const void *left, const void *right)
{
    const CaptureStream *a = left;
    const CaptureStream *b = right;
    int order = COMPARE(a->frames[0].present_ps, b->frames[0].present_ps);
    order = order ? order : COMPARE(a->process_id, b->process_id);
    order = order ? order : COMPARE(a->swap_chain_address, b->swap_chain_address);
    return order ? order : strcmp(a->application, b->application);
}

bool assemble_capture(Capture *capture, Streams *streams, const TimeColumn *time, size_t *line,
                      Error *error)
{
    int64_t origin_ns = 0;
    if (!find_origin(streams, time, &origin_ns, line, error)) {
        return false;
    }
    capture->origin_s = (double)origin_ns / (double)NS_PER_S;
    capture->streams = calloc(streams->count, sizeof *capture->streams);
    if (!capture->streams) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < streams->count; i++) {
        restamp(&streams->items[i], time, origin_ns);
    }
    streams_sort(streams);
    for (size_t i = 0; i < streams->count; i++) {
        Stream *stream = &streams->items[i];
        if (stream->entry_count > 0) {
            if (!make_frames(stream, error)) {
                return false;
            }
            capture->streams[capture->stream_count++] = stream->result;
            stream->result = (CaptureStream){0};
        }
    }
    qsort(capture->streams, capture->stream_count, sizeof *capture->streams, compare_streams);
    return true;
}
