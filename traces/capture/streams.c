#include "traces/capture/streams.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "sim/util/array.h"

#define MAX_SPAN_NS ((int64_t)(CAPTURE_MAX_SPAN_PS / PS_PER_NS))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

enum {
    SLOT_BITS = 13,
    SLOT_COUNT = 1 << SLOT_BITS
};
_Static_assert(SLOT_COUNT >= 2 * CAPTURE_MAX_STREAMS, "the hash table stays half empty");

typedef struct Interval {
    int64_t first_ns, last_ns;
} Interval;

static const Interval empty_interval = {INT64_MAX, INT64_MIN};

typedef struct GrowingStream {
    CaptureStream stream;
    size_t frame_capacity;
    Interval presents;
    Interval presents_before_joint;
    size_t joint_count; /* as of its latest frame */
} GrowingStream;

struct Streams {
    GrowingStream *items;
    size_t count;
    size_t capacity;
    size_t frame_count;
    size_t joint_count;
    Interval activity;
    /* The origin is not known until the end. Until then frames count from before any it can be. */
    int64_t provisional_origin_ns;
    uint16_t slots[SLOT_COUNT]; /* open addressing: an index into items plus 1, or 0 if free */
};

Streams *streams_create(void)
{
    Streams *streams = calloc(1, sizeof *streams);
    if (streams) {
        streams->activity = empty_interval;
    }
    return streams;
}

void stream_free(CaptureStream *stream)
{
    free(stream->application);
    free(stream->runtime);
    free(stream->frames);
}

void streams_destroy(Streams *streams)
{
    if (streams) {
        for (size_t i = 0; i < streams->count; i++) {
            stream_free(&streams->items[i].stream);
        }
        free(streams->items);
        free(streams);
    }
}

static void interval_include(Interval *interval, int64_t time_ns)
{
    interval->first_ns = MIN(interval->first_ns, time_ns);
    interval->last_ns = MAX(interval->last_ns, time_ns);
}

/* Fibonacci hashing, with a fold so that aligned addresses and process ids spread too. */
static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash ^= value;
    return (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
}

static size_t first_slot(const FrameRecord *record)
{
    uint64_t hash = mix(mix(0, record->swap_chain_address), record->process_id);
    for (const char *name = record->process_id ? "" : record->application; *name; name++) {
        hash = mix(hash, (unsigned char)*name);
    }
    return (size_t)(hash >> (64 - SLOT_BITS));
}

static bool belongs_to(const FrameRecord *record, const CaptureStream *stream)
{
    return record->process_id == stream->process_id &&
           record->swap_chain_address == stream->swap_chain_address &&
           (record->process_id || strcmp(record->application, stream->application) == 0);
}

static bool append_stream(Streams *streams, const FrameRecord *record, Error *error)
{
    if (streams->count == CAPTURE_MAX_STREAMS) {
        return FAIL(error, "the capture has more than %d swap chains; record fewer processes",
                    CAPTURE_MAX_STREAMS);
    }
    GrowingStream *items =
        array_reserve(streams->items, &streams->capacity, streams->count + 1, sizeof *items);
    if (!items) {
        return FAIL_NO_MEMORY(error);
    }
    streams->items = items;
    const CaptureStream stream = {
        .application = strdup(record->application),
        .runtime = strdup(record->runtime),
        .process_id = record->process_id,
        .swap_chain_address = record->swap_chain_address,
        .is_compositor = strcasecmp(record->application, "dwm.exe") == 0,
    };
    items[streams->count++] = (GrowingStream){
        .stream = stream,
        .presents = empty_interval,
        .presents_before_joint = empty_interval,
    };
    return (stream.application && stream.runtime) || FAIL_NO_MEMORY(error);
}

static GrowingStream *find_or_append_stream(Streams *streams, const FrameRecord *record,
                                            Error *error)
{
    size_t slot = first_slot(record);
    for (; streams->slots[slot]; slot = (slot + 1) % SLOT_COUNT) {
        GrowingStream *candidate = &streams->items[streams->slots[slot] - 1];
        if (belongs_to(record, &candidate->stream)) {
            return candidate;
        }
    }
    if (!append_stream(streams, record, error)) {
        return NULL;
    }
    streams->slots[slot] = (uint16_t)streams->count;
    return &streams->items[streams->count - 1];
}

static bool admit_to_capture(Streams *streams, const FrameRecord *record, Error *error)
{
    if (streams->frame_count == CAPTURE_MAX_FRAMES) {
        return FAIL(error, "the capture has more than %d frames; split it", CAPTURE_MAX_FRAMES);
    }
    const uint64_t busy_ps = MAX(record->until_gpu_done_ps, record->in_present_ps);
    interval_include(&streams->activity, record->present_ns);
    interval_include(&streams->activity, record->present_ns + (int64_t)(busy_ps / PS_PER_NS));
    if (streams->activity.last_ns - streams->activity.first_ns > MAX_SPAN_NS) {
        return FAIL(error,
                    "with this frame the capture spans more than %d hours; check its times and "
                    "their unit, or split the capture",
                    CAPTURE_MAX_SPAN_HOURS);
    }
    if (streams->frame_count++ == 0) {
        streams->provisional_origin_ns = record->present_ns - MAX_SPAN_NS;
    }
    return true;
}

static bool admit_to_stream(GrowingStream *growing, size_t joint_count, int64_t present_ns,
                            Error *error)
{
    if (growing->joint_count != joint_count) {
        growing->joint_count = joint_count;
        growing->presents_before_joint = growing->presents;
    }
    const Interval before = growing->presents_before_joint;
    if (present_ns >= before.first_ns && present_ns <= before.last_ns) {
        return FAIL(error, "time starts again below a repeated header, so these look like two "
                           "recordings; give each its own file");
    }
    interval_include(&growing->presents, present_ns);
    return true;
}

bool streams_add(Streams *streams, const FrameRecord *record, Error *error)
{
    if (!admit_to_capture(streams, record, error)) {
        return false;
    }
    GrowingStream *growing = find_or_append_stream(streams, record, error);
    if (!growing || !admit_to_stream(growing, streams->joint_count, record->present_ns, error)) {
        return false;
    }
    CaptureStream *stream = &growing->stream;
    CaptureFrame *frames = array_reserve(stream->frames, &growing->frame_capacity,
                                         stream->frame_count + 1, sizeof *frames);
    if (!frames) {
        return FAIL_NO_MEMORY(error);
    }
    stream->frames = frames;
    const uint64_t present_ps =
        (uint64_t)(record->present_ns - streams->provisional_origin_ns) * PS_PER_NS;
    frames[stream->frame_count++] = (CaptureFrame){
        .present_ps = present_ps,
        .gpu_done_ps = present_ps + record->until_gpu_done_ps,
        .in_present_ps = record->in_present_ps,
        .mode = record->mode,
        .sync_interval = record->sync_interval,
        .allows_tearing = record->allows_tearing,
    };
    return true;
}

void streams_mark_joint(Streams *streams)
{
    streams->joint_count++;
}

/* Both orders are total, so the result depends neither on qsort() nor on the order of rows. */
static int compare_frames(const void *left, const void *right)
{
    const CaptureFrame *a = left;
    const CaptureFrame *b = right;
    int order = COMPARE(a->present_ps, b->present_ps);
    order = order ? order : COMPARE(a->gpu_done_ps, b->gpu_done_ps);
    order = order ? order : COMPARE(a->in_present_ps, b->in_present_ps);
    order = order ? order : COMPARE(a->mode, b->mode);
    order = order ? order : COMPARE(a->sync_interval, b->sync_interval);
    return order ? order : COMPARE(a->allows_tearing, b->allows_tearing);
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

static void rebase_and_sort(CaptureStream *stream, uint64_t origin_ps)
{
    CaptureFrame *frames = stream->frames;
    bool is_sorted = true;
    for (size_t i = 0; i < stream->frame_count; i++) {
        frames[i].present_ps -= origin_ps;
        frames[i].gpu_done_ps -= origin_ps;
        is_sorted = is_sorted && (i == 0 || compare_frames(&frames[i - 1], &frames[i]) <= 0);
    }
    if (!is_sorted) {
        qsort(frames, stream->frame_count, sizeof *frames, compare_frames);
    }
}

static bool has_application(const Streams *streams)
{
    for (size_t i = 0; i < streams->count; i++) {
        if (!streams->items[i].stream.is_compositor) {
            return true;
        }
    }
    return false;
}

bool streams_finish(Streams *streams, Capture *capture, Error *error)
{
    if (streams->count == 0) {
        return FAIL(error, "the capture has no complete frame; record while the application draws");
    }
    if (!has_application(streams)) {
        return FAIL(error, "every frame is the compositor's (dwm.exe); record an application too");
    }
    capture->streams = calloc(streams->count, sizeof *capture->streams);
    if (!capture->streams) {
        return FAIL_NO_MEMORY(error);
    }
    const int64_t origin_ns = streams->activity.first_ns;
    const uint64_t origin_ps = (uint64_t)(origin_ns - streams->provisional_origin_ns) * PS_PER_NS;
    for (size_t i = 0; i < streams->count; i++) {
        capture->streams[i] = streams->items[i].stream;
        rebase_and_sort(&capture->streams[i], origin_ps);
    }
    capture->origin_s = (double)origin_ns / from_ps(PS_PER_S, PS_PER_NS);
    capture->stream_count = streams->count;
    streams->count = 0;
    qsort(capture->streams, capture->stream_count, sizeof *capture->streams, compare_streams);
    return true;
}
