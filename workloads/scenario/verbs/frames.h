/* A process's window and frames, for the verbs that draw and wait. */
#ifndef WORKLOADS_SCENARIO_VERBS_FRAMES_H
#define WORKLOADS_SCENARIO_VERBS_FRAMES_H

#include "workloads/scenario/script.h"
#include "workloads/scenario/verbs/arguments.h"

enum {
    MAX_FLUSHES = 16
};

extern const Parameter window_parameters[];

/*
 * Describes the window that a statement and the process's settings ask for. The caller may change
 * the description before frames_open().
 */
Status frames_plan_window(Process *process, Statement *statement, PresenterDesc *desc);
Status frames_open(Process *process, const PresenterDesc *desc);

/* Applies a change of the `path` setting or of the driver's modes, unless a frame is begun. */
void frames_follow_path(Process *process);

/* Gives the back buffer, and begins a frame if none is begun. It fails without a window. */
Status frames_back_buffer(Process *process, Allocation **buffer);

/*
 * Gives the named surface, or for NULL the back buffer. It notes that the process's frames take
 * more GPU time than they state.
 */
Status frames_target(Process *process, Allocation *named, Allocation **target);

/* Draws the top rows of the test card on the back buffer, or with 0 only takes the time. */
Status frames_render(Process *process, uint32_t rows, uint64_t gpu_ps, uint64_t scene_ps);

/* Draws the whole test card as a video decoder would, reading so many eighths of `reference`. */
Status frames_decode(Process *process, Allocation *reference, uint32_t reference_eighths,
                     uint64_t gpu_ps, uint64_t scene_ps);

/* Draws a picture on the back buffer at the test card's cost, or unless it `is_drawn` the test
 * card. */
Status frames_show(Process *process, Allocation *picture, bool is_drawn, uint64_t gpu_ps);

/* Returns a statement's GPU time, or for NEVER_PS the process's setting. */
uint64_t frames_gpu_ps(Process *process, uint64_t stated_ps);

/* Gives the device with GDI's commands flushed, so that what is recorded next comes after them. */
Status frames_device(Process *process, Device **device);

/* Gives the results of both frames_device() and frames_target(). */
Status frames_prepare(Process *process, Allocation *named, Device **device, Allocation **target);

/* Flushes, and counts the flush as unfinished until the GPU has done it. */
Status frames_flush(Process *process);

/* These two wait with the process's operation, so their results are for process_await(). */

/* Gives the window's swap chain a frame latency, and waits on its waitable object. */
Status frames_wait_for_latency(Process *process, uint32_t frame_latency);

/* Waits until fewer than so many flushes are unfinished. */
Status frames_wait_for_flushes(Process *process, uint32_t flushes);

#endif
