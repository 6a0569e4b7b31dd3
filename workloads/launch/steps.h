/*
 * What a launched program has done, as steps that become statements. A step says what the program
 * did and waited for, so a trace of them runs on any machine.
 */
#ifndef WORKLOADS_LAUNCH_STEPS_H
#define WORKLOADS_LAUNCH_STEPS_H

#include "traces/launch_protocol.h"
#include "workloads/scenario/listing.h"

typedef enum StepKind {
    STEP_PASS, /* only the program's own time passes */
    STEP_ACQUIRE,
    STEP_WORK,
    STEP_PRESENT,
    STEP_WAIT,
    STEP_END,
} StepKind;

typedef struct LaunchStep {
    StepKind kind;
    uint64_t cpu_ps;
    uint64_t until_ps; /* when the program woke from a sleep of its own; 0 if it had none */

    uint32_t image_count; /* of a window to open before an acquire; 0 keeps the one there is */
    bool has_window, is_exclusive;
    bool begins_frame, has_given_cpu;
    uint32_t frames; /* it waits until fewer than so many are outstanding; 0 for no wait */

    uint64_t gpu_ps; /* NEVER_PS for the `gpu-ms` setting */
    LaunchMode mode;
    uint64_t target_ps;
    uint64_t pace_ps; /* the frame time that the program aims for; 0 if it has no such aim */
    Size size;
    const uint8_t *pixels; /* NULL if they were not wanted, or have been forgotten */
} LaunchStep;

void step_emit(ListingBuilder *out, const LaunchStep *step);

/* The steps so far. The viewer runs them again to go back in time; otherwise only one is kept. */
typedef struct StepLog {
    bool keeps_past;
    LaunchStep last;
    LaunchStep *past;
    size_t count, capacity;
    size_t oldest_with_pixels, pixel_bytes;
} StepLog;

/* Returns false without memory. */
bool step_log_add(StepLog *log, LaunchStep step);
void step_log_free(StepLog *log);

static inline const LaunchStep *step_log_at(const StepLog *log, size_t index)
{
    return log->keeps_past ? &log->past[index] : &log->last;
}

#endif
