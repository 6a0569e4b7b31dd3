#include "traces/capture/compositor.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "traces/capture/streams.h"

/* Empty if first_ps is after last_ps. */
typedef struct Period {
    uint64_t first_ps, last_ps;
} Period;

typedef struct Behavior {
    Period flipping;  /* when it flipped the whole screen at vblank, as a compositor does */
    Period as_client; /* when it presented in a mode that exists only under a compositor */
    bool is_unlike_compositor;
} Behavior;

static const Period no_period = {NEVER_PS, 0};

static Period period_join(Period a, Period b)
{
    return (Period){MIN(a.first_ps, b.first_ps), MAX(a.last_ps, b.last_ps)};
}

static bool same_process(const CaptureStream *a, const CaptureStream *b)
{
    return a->process_id == b->process_id &&
           (a->process_id || strcmp(a->application, b->application) == 0);
}

static void mark_process(Capture *capture, const CaptureStream *member)
{
    for (size_t i = 0; i < capture->stream_count; i++) {
        CaptureStream *stream = &capture->streams[i];
        stream->is_compositor |=
            same_process(stream, member) && name_is_unknown(stream->application);
    }
}

bool compositor_mark_by_name(Capture *capture)
{
    bool is_named = false;
    for (size_t i = 0; i < capture->stream_count; i++) {
        CaptureStream *stream = &capture->streams[i];
        if (strcasecmp(stream->application, "dwm.exe") == 0 ||
            strcasecmp(stream->application, "dwm") == 0) {
            is_named = stream->is_compositor = true;
            mark_process(capture, stream);
        }
    }
    return is_named;
}

static Behavior observe(const CaptureStream *stream)
{
    Behavior behavior = {no_period, no_period, !name_is_unknown(stream->application)};
    for (size_t i = 0; i < stream->frame_count; i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const Period instant = {frame->present_ps, frame->present_ps};
        if (frame->mode == PRESENT_MODE_OTHER) {
            continue;
        }
        if (frame->mode == PRESENT_MODE_LEGACY_FLIP && !frame->allows_tearing &&
            frame->sync_interval != 0) {
            behavior.flipping = period_join(behavior.flipping, instant);
            continue;
        }
        behavior.is_unlike_compositor = true;
        if (frame->mode != PRESENT_MODE_LEGACY_FLIP && frame->mode != PRESENT_MODE_LEGACY_COPY) {
            behavior.as_client = period_join(behavior.as_client, instant);
        }
    }
    return behavior;
}

/* How long the stream's process flipped beside clients of a compositor; 0 if it cannot be one. */
static double evidence_ps(const Capture *capture, const Behavior *behaviors, size_t index)
{
    Period flipping = no_period;
    for (size_t i = 0; i < capture->stream_count; i++) {
        if (same_process(&capture->streams[i], &capture->streams[index])) {
            if (behaviors[i].is_unlike_compositor) {
                return 0;
            }
            flipping = period_join(flipping, behaviors[i].flipping);
        }
    }
    double total_ps = 0;
    for (size_t i = 0; i < capture->stream_count; i++) {
        const uint64_t first_ps = MAX(flipping.first_ps, behaviors[i].as_client.first_ps);
        const uint64_t last_ps = MIN(flipping.last_ps, behaviors[i].as_client.last_ps);
        total_ps += first_ps <= last_ps ? (double)(last_ps - first_ps + 1) : 0;
    }
    return total_ps;
}

bool compositor_mark_by_behavior(Capture *capture, const CaptureStream **found, Error *error)
{
    Behavior *behaviors = calloc(capture->stream_count, sizeof *behaviors);
    if (!behaviors) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < capture->stream_count; i++) {
        behaviors[i] = observe(&capture->streams[i]);
    }
    *found = NULL;
    double best_ps = 0;
    for (size_t i = 0; i < capture->stream_count; i++) {
        const double own_ps =
            behaviors[i].is_unlike_compositor ? 0 : evidence_ps(capture, behaviors, i);
        if (own_ps > best_ps) {
            best_ps = own_ps;
            *found = &capture->streams[i];
        }
    }
    free(behaviors);
    if (*found) {
        mark_process(capture, *found);
    }
    return true;
}
