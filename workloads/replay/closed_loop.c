/*
 * The application's loop, with each frame's own work: wait for the limiter and for room, spend CPU
 * time, hand the GPU its work on the way, and Present.
 */
#include "workloads/replay/emit.h"

/*
 * Windows' compositor releases a frame of interval 0 long before it is shown, and the simulated one
 * does not. Such a frame therefore gets the largest frame latency.
 */
static uint32_t frame_latency_of(const PlayerRow *row)
{
    const ConfigChange *change = &row->player->config.change;
    const uint32_t stated = row->stream->place.stream->frame_latency;
    const uint32_t inferred = row->stream->fit->frame_latency;
    if (CONFIG_GIVES(change, frame_latency)) {
        return change->config.frame_latency;
    }
    if (stated) {
        return MIN(stated, MAX_FRAME_LATENCY);
    }
    if (row_sync_mode(row).interval == 0) {
        return MAX_FRAME_LATENCY;
    }
    return inferred ? inferred : DEFAULT_FRAME_LATENCY;
}

/* The recovered work of a frame of the row's stream, with the user's changes. */
static FrameWork work_of(const PlayerRow *row, size_t index)
{
    const ConfigChange *change = &row->player->config.change;
    FrameWork work = work_of_frame(&row->stream->work, index);
    if (CONFIG_GIVES(change, cpu_ms)) {
        work = (FrameWork){to_ps(change->config.cpu_ms, PS_PER_MS), .gpu_ps = work.gpu_ps};
    }
    if (CONFIG_GIVES(change, gpu_ms)) {
        work.gpu_ps = to_ps(change->config.gpu_ms, PS_PER_MS);
        work.lead_ps = 0;
    }
    work.gpu_ps = MIN(work.gpu_ps, LONGEST_WORK_PS);
    return work;
}

/* The first frame starts in time for its recorded Present, and the others when there is room. */
static void emit_frame_start(ListingBuilder *out, const PlayerRow *row)
{
    const PlayerStream *stream = row->stream;
    const ConfigChange *change = &row->player->config.change;
    if (row->index == 0) {
        const uint64_t first_ps = simulated_ps(row->player, row->frame->present_ps);
        const double fps =
            CONFIG_GIVES(change, fps) ? change->config.fps : stream->place.stream->fps_limit;
        ApplicationConfig *use = listing_emit(out, &flow_verbs[VERB_USE]);
        GIVE(out, use->fps, fps > 0 ? MIN(MAX(fps, MIN_FPS), MAX_FPS) : 0);
        emit_wait_until(out, first_ps - MIN(work_of_frame(&stream->work, 0).cpu_ps, first_ps));
    } else {
        WaitArgs *wait = emit_wait_for_frames(out, frame_latency_of(row));
        GIVE(out, wait->rendering, stream->work.gpu_depth);
    }
    uint64_t *rest_ps = listing_emit(out, &frame_verbs[VERB_PACE]);
    GIVE(out, *rest_ps, row->index > 0 ? work_of(row, row->index - 1).after_ps : 0);
}

static void emit_cpu(ListingBuilder *out, uint64_t cpu_ps)
{
    uint64_t *time_ps = listing_emit(out, &frame_verbs[VERB_CPU]);
    GIVE(out, *time_ps, cpu_ps);
}

/*
 * The recorded times of streams that ran side by side already include their sharing of the GPU. So
 * only the busiest stream occupies the GPU. The frames of the others, and any fitted delay, take
 * their time without occupying it.
 */
void emit_closed_loop(ListingBuilder *out, const PlayerRow *row)
{
    const ConfigChange *change = &row->player->config.change;
    const CaptureStream *recorded = row->stream->place.stream;
    const FrameWork work = work_of(row, row->index);
    const bool occupies_gpu = !row->stream->place.is_secondary;
    emit_frame_start(out, row);
    emit_cpu(out, work.cpu_ps - work.lead_ps);
    emit_window(out, row,
                CONFIG_GIVES(change, buffers) ? change->config.buffers
                                              : MIN(recorded->buffer_count, MAX_BUFFERS));
    emit_test_card(out, row, occupies_gpu ? work.gpu_ps : 0);

    SubmitArgs *submit = listing_emit(out, &frame_verbs[VERB_SUBMIT]);
    GIVE_UNLESS_ZERO(out, submit->gpu_ps, work.gpu_ps);
    if (row_delay_ps(row) > 0 || !occupies_gpu) {
        GIVE(out, submit->delay_ps, row_delay_ps(row));
    }
    emit_cpu(out, work.lead_ps);

    PresentStatementArgs *present = emit_present(out, row);
    GIVE_UNLESS_ZERO(out, present->notes.gpu_ps, occupies_gpu ? 0 : work.gpu_ps);
    GIVE_UNLESS_ZERO(out, present->is_last, row->index + 1 == recorded->frame_count);
    emit_wait_for(out, 0);
}
