#include "workloads/launch/steps.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"
#include "workloads/replay/emit.h"

#define KEPT_PIXEL_BYTES (256 * MIB)
#define LAST_FRAME_PS (50 * PS_PER_MS)

/* One image is on the screen, so the others can be outstanding. */
static void emit_new_window(ListingBuilder *out, const LaunchStep *step)
{
    if (step->has_window) {
        emit_wait_for_frames(out, 1);
        listing_emit(out, &frame_verbs[VERB_CLOSE]);
    }
    ApplicationConfig *use = listing_emit(out, &flow_verbs[VERB_USE]);
    GIVE(out, use->buffers, step->image_count);
    GIVE(out, use->frame_latency, step->image_count - 1);
    GIVE(out, use->path, step->is_exclusive ? PATH_EXCLUSIVE : PATH_AUTO);
    listing_emit(out, &frame_verbs[VERB_WINDOW]);
}

static void emit_acquire(ListingBuilder *out, const LaunchStep *step)
{
    if (step->image_count > 0) {
        emit_new_window(out, step);
    }
    if (step->begins_frame && !step->has_given_cpu) {
        listing_emit(out, &frame_verbs[VERB_PACE]);
    }
    if (step->frames > 0) {
        emit_wait_for_frames(out, step->frames);
    }
    if (step->begins_frame && step->has_given_cpu) {
        listing_emit(out, &frame_verbs[VERB_BEGIN_FRAME]);
    }
}

static void emit_frame(ListingBuilder *out, const LaunchStep *step)
{
    PictureArgs *picture = listing_emit(out, &picture_verbs[0]);
    GIVE(out, picture->size, step->size);
    if (step->gpu_ps != NEVER_PS) {
        GIVE(out, picture->duration_ps, step->gpu_ps);
    }
    if (step->pixels) {
        GIVE(out, picture->pixels, ((FramePixels){.bytes = step->pixels, .size = step->size}));
    }
    PresentStatementArgs *present = listing_emit(out, &frame_verbs[VERB_PRESENT]);
    GIVE(out, present->sync_interval, step->mode >= LAUNCH_FIFO);
    GIVE_UNLESS_ZERO(out, present->tearing, step->mode == LAUNCH_IMMEDIATE);
    GIVE_UNLESS_ZERO(out, present->never_tear, step->mode == LAUNCH_MAILBOX);
    GIVE_UNLESS_ZERO(out, present->is_relaxed, step->mode == LAUNCH_FIFO_RELAXED);
    GIVE_UNLESS_ZERO(out, present->target_ps, step->target_ps);
    GIVE_UNLESS_ZERO(out, present->notes.interval_ps, step->pace_ps);
}

void step_emit(ListingBuilder *out, const LaunchStep *step)
{
    if (step->cpu_ps > 0 || step->until_ps > 0 || step->kind == STEP_PASS) {
        uint64_t *cpu_ps = listing_emit(out, &frame_verbs[VERB_CPU]);
        GIVE(out, *cpu_ps, step->cpu_ps);
    }
    if (step->until_ps > 0) {
        emit_wait_until(out, step->until_ps);
    }
    if (step->kind == STEP_ACQUIRE) {
        emit_acquire(out, step);
    } else if (step->kind == STEP_WORK) {
        DrawArgs *work = listing_emit(out, &draw_verbs[VERB_WORK]);
        GIVE(out, work->duration_ps, step->gpu_ps);
        listing_emit(out, &draw_verbs[VERB_FLUSH]);
    } else if (step->kind == STEP_PRESENT) {
        emit_frame(out, step);
    } else if (step->kind == STEP_WAIT) {
        emit_wait_for_frames(out, step->frames);
    } else if (step->kind == STEP_END) {
        emit_wait_for_frames(out, 1);
        emit_wait_for(out, LAST_FRAME_PS);
        listing_emit(out, &event_verbs[VERB_STOP]);
    }
}

static size_t pixel_bytes_of(const LaunchStep *step)
{
    return step->pixels ? (size_t)4 * step->size.width * step->size.height : 0;
}

static void forget_pixels_beyond(StepLog *log, size_t kept_bytes)
{
    while (log->pixel_bytes > kept_bytes) {
        LaunchStep *oldest = &log->past[log->oldest_with_pixels++];
        log->pixel_bytes -= pixel_bytes_of(oldest);
        free((void *)oldest->pixels);
        oldest->pixels = NULL;
    }
}

bool step_log_add(StepLog *log, LaunchStep step)
{
    log->last = step;
    if (log->keeps_past) {
        const size_t size_bytes = pixel_bytes_of(&step);
        LaunchStep *past = array_reserve(log->past, &log->capacity, log->count + 1, sizeof *past);
        log->past = past ? past : log->past;
        void *copy = past && size_bytes ? malloc(size_bytes) : NULL;
        if (!past || (size_bytes && !copy)) {
            return false;
        }
        step.pixels = copy ? memcpy(copy, step.pixels, size_bytes) : NULL;
        past[log->count] = step;
        log->pixel_bytes += size_bytes;
        forget_pixels_beyond(log, copy ? MAX(KEPT_PIXEL_BYTES, size_bytes) : SIZE_MAX);
    }
    log->count++;
    return true;
}

void step_log_free(StepLog *log)
{
    forget_pixels_beyond(log, 0);
    free(log->past);
}
