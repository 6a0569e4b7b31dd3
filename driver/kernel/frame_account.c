#include "driver/kernel/frame_account.h"

typedef struct Span {
    uint64_t begin_ps, end_ps;
} Span;

/* The stages that a frame goes through until it is ready, in order. */
typedef struct Stages {
    Span cpu, behind_own, in_present, buffer, behind_others, gpu;
} Stages;

static uint64_t clamp(uint64_t time_ps, uint64_t least_ps, uint64_t most_ps)
{
    return MIN(MAX(time_ps, least_ps), most_ps);
}

static uint64_t length_ps(Span span)
{
    return span.end_ps - span.begin_ps;
}

/* When the frame's refresh was decided: at its composition, or else when it was displayed. */
static uint64_t decided_ps(const FrameRecord *frame)
{
    return frame->composed_ps ? clamp(frame->composed_ps, frame->present_ps, frame->displayed_ps)
                              : frame->displayed_ps;
}

/* A wait for a buffer counts as such only once the GPU has nothing else of the stream's to do. */
static Stages stages_of(const FrameRecord *frame, uint64_t gpu_free_ps)
{
    const uint64_t present_ps = frame->present_ps;
    const uint64_t ready_ps = clamp(frame->gpu_done_ps, present_ps, decided_ps(frame));
    const uint64_t start_ps = clamp(frame->gpu_start_ps, present_ps, ready_ps);
    const uint64_t free_ps = clamp(gpu_free_ps, present_ps, start_ps);
    const uint64_t return_ps = clamp(present_ps + frame->notes.in_present_ps, free_ps, start_ps);
    const uint64_t buffer_ps = clamp(frame->buffer_ps, return_ps, start_ps);
    return (Stages){{earlier_by(present_ps, frame->notes.cpu_ps), present_ps},
                    {present_ps, free_ps},
                    {free_ps, return_ps},
                    {return_ps, buffer_ps},
                    {buffer_ps, start_ps},
                    {start_ps, ready_ps}};
}

/* The time from which only the wait for a refresh, and no earlier frame, held the frame back. */
static uint64_t turn_ps(const FrameAccount *account, const FrameRecord *frame,
                        FrameConditions conditions)
{
    const uint64_t period_ps = conditions.period_ps;
    const FrameRecord *previous = &account->previous;
    const uint64_t wanted_ps = earlier_by(frame->target_ps, period_ps + period_ps / 2);
    if (!account->has_previous) {
        return wanted_ps;
    }
    const uint32_t refreshes = frame->sync_interval ? MAX(previous->sync_interval, 1) : 1;
    const bool follows_flips = !conditions.on_grid && !conditions.tore;
    return MAX(wanted_ps, decided_ps(previous) + (refreshes - !follows_flips) * period_ps);
}

/* At a fixed refresh rate, time in the flip queue is counted in whole refreshes. */
static void split_latency(FrameRecord *frame, const Stages *stages, uint64_t turn_ps,
                          FrameConditions conditions)
{
    const uint64_t waited_ps = decided_ps(frame) - stages->gpu.end_ps;
    const uint64_t behind_ps = earlier_by(turn_ps, stages->gpu.end_ps);
    const uint64_t queued_ps =
        MIN(align_up(behind_ps, conditions.on_grid ? conditions.period_ps : 1), waited_ps);
    frame->parts_ps[PART_CPU] = frame->notes.cpu_ps;
    frame->parts_ps[PART_GPU_QUEUE] =
        length_ps(stages->behind_own) + length_ps(stages->behind_others);
    frame->parts_ps[PART_PRESENT] = length_ps(stages->in_present);
    frame->parts_ps[PART_GPU] = length_ps(stages->gpu);
    frame->parts_ps[PART_FLIP_QUEUE] = length_ps(stages->buffer) + queued_ps;
    frame->parts_ps[PART_VBLANK_WAIT] = waited_ps - queued_ps;
    frame->parts_ps[PART_COMPOSITOR] = frame->displayed_ps - decided_ps(frame);
}

/* How long after the frame before it a frame can be shown without being late. */
static uint64_t allowed_interval_ps(const FrameAccount *account, const FrameRecord *frame,
                                    FrameConditions conditions)
{
    const FrameRecord *previous = &account->previous;
    const uint64_t period_ps = conditions.period_ps;
    const bool has_targets = previous->target_ps && !frame->notes.has_recorded_target;
    const uint64_t asked_ps =
        MAX(MAX(previous->sync_interval * period_ps, frame->notes.interval_ps),
            has_targets ? earlier_by(frame->target_ps, previous->target_ps) : 0);
    if (!conditions.on_grid) {
        return MAX(asked_ps, account->typical_interval_ps) * 3 / 2;
    }
    /* An application that says nothing of its pace is held to its own recent one. */
    const uint64_t pace_ps = asked_ps ? asked_ps : account->typical_interval_ps;
    return align_up(MAX(earlier_by(pace_ps, PS_PER_US), 1), period_ps) + period_ps / 2;
}

/* Returns the stage in which the frame spent the most of a span of time. */
static FrameCause largest_stage(const FrameRecord *previous, const FrameRecord *frame,
                                const Stages *stages, Span window)
{
    const uint64_t start_ps = stages->cpu.begin_ps;
    const uint64_t requested_ps = earlier_by(start_ps, frame->notes.held_ps);
    const uint64_t returned_ps =
        MIN(previous->present_ps + previous->notes.in_present_ps, requested_ps);
    const struct {
        FrameCause cause;
        Span span;
    } candidates[] = {
        {CAUSE_APPLICATION, {returned_ps, requested_ps}},
        {CAUSE_PRESENT, {previous->present_ps, returned_ps}},
        {CAUSE_FRAME_LATENCY, {requested_ps, start_ps}},
        {CAUSE_CPU, stages->cpu},
        {CAUSE_GPU_QUEUE, stages->behind_own},
        {CAUSE_PRESENT, stages->in_present},
        {CAUSE_BUFFER, stages->buffer},
        {CAUSE_GPU_QUEUE, stages->behind_others},
        {CAUSE_GPU, stages->gpu},
    };
    FrameCause cause = CAUSE_APPLICATION;
    uint64_t longest_ps = 0;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        const uint64_t overlap_ps = earlier_by(MIN(candidates[i].span.end_ps, window.end_ps),
                                               MAX(candidates[i].span.begin_ps, window.begin_ps));
        if (overlap_ps > longest_ps) {
            cause = candidates[i].cause;
            longest_ps = overlap_ps;
        }
    }
    return cause;
}

static FrameCause cause_of_lateness(const FrameAccount *account, const FrameRecord *frame,
                                    const Stages *stages, FrameConditions conditions)
{
    const FrameRecord *previous = &account->previous;
    const uint64_t allowed_ps = allowed_interval_ps(account, frame, conditions);
    const bool knows_pace = account->typical_interval_ps > 0 || previous->sync_interval > 0;
    if (!knows_pace || frame->displayed_ps - previous->displayed_ps <= allowed_ps) {
        return CAUSE_NONE;
    }
    const uint64_t slack_ps = conditions.on_grid ? conditions.period_ps / 2 : allowed_ps / 3;
    const uint64_t deadline_ps = decided_ps(previous) + allowed_ps - slack_ps;
    /* A frame that missed its deadline by a little may have lost far more after it was ready. */
    const uint64_t held_ps = earlier_by(frame->displayed_ps, stages->gpu.end_ps + 2 * allowed_ps);
    if (stages->gpu.end_ps <= deadline_ps + held_ps) {
        return frame->composed_ps || frame->mode != previous->mode ? CAUSE_COMPOSITOR
                                                                   : CAUSE_DISPLAY;
    }
    return largest_stage(previous, frame, stages,
                         (Span){earlier_by(deadline_ps, 2 * slack_ps), stages->gpu.end_ps});
}

void frame_account_add(FrameAccount *account, FrameRecord *frame, FrameConditions conditions)
{
    const Stages stages = stages_of(frame, conditions.gpu_free_ps);
    split_latency(frame, &stages, turn_ps(account, frame, conditions), conditions);
    frame->cause = CAUSE_NONE;
    if (account->has_previous) {
        const uint64_t interval_ps =
            earlier_by(frame->displayed_ps, account->previous.displayed_ps);
        const uint64_t typical_ps = account->typical_interval_ps;
        frame->cause = cause_of_lateness(account, frame, &stages, conditions);
        account->typical_interval_ps =
            typical_ps ? (7 * typical_ps + interval_ps) / 8 : interval_ps;
    }
    account->has_previous = true;
    account->previous = *frame;
}
