/*
 * The application's loop, with each rendered frame's own work: wait for room and for the limiter,
 * spend CPU time, hand the GPU its work on the way, and Present.
 */
#include <math.h>

#include "workloads/replay/emit.h"

/* Two recordings of one scene differ by about this share of their work. */
#define SCENE_VARIATION 0.03

static double scene_factor(Bound bound)
{
    return 1 + SCENE_VARIATION * bound_sign(bound);
}

static uint32_t group_frames_of(const PlayerRow *row, size_t index)
{
    const ConfigChange *change = &row->player->config.change;
    return CONFIG_GIVES(change, frame_generation) && !row->stream->place.is_secondary
               ? change->config.frame_generation
               : row->stream->pace.stream->frames[index].group_frames;
}

/*
 * The recorded GPU time includes Present's copy, the compositor's work and the making of generated
 * frames, all of which the simulated machine adds again.
 */
static uint64_t own_gpu_ps(const PlayerRow *row, const CaptureFrame *frame, uint64_t gpu_ps)
{
    const PlayerStream *stream = row->stream;
    const double blit_ps = stream->place.is_secondary ? 0 : (double)row->player->config.blit_ps;
    double added_ps = 0;
    if (recorded_flip_type(frame) == FLIP_TYPE_COMPOSED &&
        stream->pace.gpu_evidence != GPU_BUSY_TIMES) {
        added_ps = blit_ps *
                   (MIN((double)gpu_ps / (double)stream->period_ps, 1) + mode_is_copy(frame->mode));
    }
    if (frame->group_frames > 1) {
        added_ps += frame->group_frames * blit_ps +
                    (frame->group_frames - 1) * stream->behavior.generation_ms * PS_PER_MS;
    }
    return earlier_by(gpu_ps, (uint64_t)added_ps);
}

/* The recovered work of a frame of the row's stream, with the user's changes. */
static FrameWork work_of(const PlayerRow *row, size_t index)
{
    const ReplayConfig *config = &row->player->config;
    const ConfigChange *change = &config->change;
    const StreamPace *pace = &row->stream->pace;
    FrameWork work = work_of_frame(pace, index, config->bounds);
    const double recorded_ps = (double)MAX(work.gpu_ps, 1);
    if (CONFIG_GIVES(change, cpu_ms)) {
        work = (FrameWork){
            .cpu_ps = to_ps(change->config.cpu_ms, PS_PER_MS), work.lead_ps, work.gpu_ps};
    }
    if (CONFIG_GIVES(change, low_latency) && pace->is_low_latency) {
        work.after_ps = MIN(work.after_ps, pace->overhead_ps);
    }
    const double factor =
        scene_factor(config->bounds.gpu_scene) *
        (CONFIG_GIVES(change, gpu_ms) ? change->config.gpu_ms * PS_PER_MS / recorded_ps
                                      : row->stream->behavior.gpu_factor);
    work.cpu_ps = (uint64_t)((double)work.cpu_ps * scene_factor(config->bounds.cpu_scene));
    work.lead_ps = MIN((uint64_t)((double)work.lead_ps * factor), work.cpu_ps);
    work.gpu_ps = (uint64_t)(recorded_ps * factor);
    if (!CONFIG_GIVES(change, gpu_ms) && !stream_states_work(pace->stream)) {
        work.gpu_ps = own_gpu_ps(row, &pace->stream->frames[index], work.gpu_ps);
    }
    work.gpu_ps = MIN(work.gpu_ps, LONGEST_WORK_PS);
    return work;
}

/* A fitted delay passes after the real GPU is done with a frame, so it lets more be unfinished. */
static uint32_t delayed_frames_of(const PlayerRow *row)
{
    const double frames = (double)row_delay_ps(row) / row->stream->pace.usual_ps;
    const bool is_in_queue = !row->frame->has_gpu_done || row->stream->pace.fit->queued_frames > 0;
    return is_in_queue || frames < 0.1 ? 0 : (uint32_t)MIN(ceil(frames), MAX_FRAME_LATENCY);
}

static uint32_t queued_frames_of(const PlayerRow *row)
{
    const Behavior *behavior = &row->stream->behavior;
    const uint32_t frames =
        row_sync_mode(row).interval > 0 ? behavior->synced_frames : behavior->unsynced_frames;
    return MIN(frames + delayed_frames_of(row), MAX_FRAME_LATENCY + 1);
}

/* Where the recording got further ahead of the GPU than usual, the application may again. */
static uint32_t gpu_depth_of(const PlayerRow *row)
{
    const Behavior *behavior = &row->stream->behavior;
    const CaptureStream *stream = row->stream->pace.stream;
    const uint64_t start_ps = row->frame->present_ps -
                              work_of_frame(&row->stream->pace, row->index, (WorkCase){0}).cpu_ps;
    uint32_t depth =
        MAX(behavior->gpu_depth, row_sync_mode(row).interval > 0 ? behavior->synced_frames : 0);
    while (depth < MAX_FRAME_LATENCY &&
           gpu_release_ps(stream, row->index, depth) > start_ps + CLOCK_SLACK_PS) {
        depth++;
    }
    return depth + delayed_frames_of(row);
}

/* Present waits before it queues its frame, so its limit is one less than that on starting one. */
static uint32_t present_latency_of(const PlayerRow *row)
{
    const uint32_t queued = queued_frames_of(row);
    return row->stream->behavior.blocks_in_present && queued > 1 ? queued - 1 : MAX_FRAME_LATENCY;
}

static void emit_settings(ListingBuilder *out, const PlayerRow *row)
{
    const Behavior *behavior = &row->stream->behavior;
    const ConfigChange *change = &row->player->config.change;
    const PlayerRow before = {row->player, row->stream, row->index - 1,
                              row->frame - (row->index > 0)};
    if (row->index > 0 && present_latency_of(row) == present_latency_of(&before) &&
        group_frames_of(row, row->index) == group_frames_of(row, before.index)) {
        return;
    }
    ApplicationConfig *use = listing_emit(out, &flow_verbs[VERB_USE]);
    GIVE(out, use->frame_latency, present_latency_of(row));
    GIVE(out, use->frame_generation, group_frames_of(row, row->index));
    if (row->index == 0) {
        GIVE(out, use->fps, behavior->fps);
        GIVE(out, use->limiter, behavior->limiter);
        GIVE(out, use->generation_ms, behavior->generation_ms);
        GIVE(out, use->low_latency,
             CONFIG_GIVES(change, low_latency) && change->config.low_latency);
    }
}

/* The first frame starts in time for its recorded Present, and the others when there is room. */
static void emit_frame_start(ListingBuilder *out, const PlayerRow *row, const FrameWork *work)
{
    if (row->index == 0) {
        emit_wait_until(out, earlier_by(simulated_ps(row, row->frame->present_ps), work->cpu_ps));
    } else {
        const bool waits_here = present_latency_of(row) == MAX_FRAME_LATENCY;
        WaitArgs *wait = listing_emit(out, &flow_verbs[VERB_WAIT]);
        GIVE_UNLESS_ZERO(out, wait->frames,
                         waits_here ? MIN(queued_frames_of(row), MAX_FRAME_LATENCY) : 0);
        GIVE(out, wait->rendering, gpu_depth_of(row));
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
 * their time without occupying it. With no lead, the GPU gets the work from Present.
 */
static void emit_gpu_work(ListingBuilder *out, const PlayerRow *row, const FrameWork *work)
{
    const bool occupies_gpu = !row->stream->place.is_secondary;
    const bool is_delayed = row_delay_ps(row) > 0 || !occupies_gpu;
    emit_test_card(out, row, occupies_gpu ? work->gpu_ps : 0);
    if (work->lead_ps > 0 || is_delayed) {
        SubmitArgs *submit = listing_emit(out, &frame_verbs[VERB_SUBMIT]);
        const double generation_ms =
            (group_frames_of(row, row->index) - 1) * row->stream->behavior.generation_ms;
        GIVE_UNLESS_ZERO(out, submit->gpu_ps, work->gpu_ps + to_ps(generation_ms, PS_PER_MS));
        if (is_delayed) {
            GIVE(out, submit->delay_ps, row_delay_ps(row));
        }
        emit_cpu(out, work->lead_ps);
    }
}

void emit_closed_loop(ListingBuilder *out, const PlayerRow *row)
{
    const FrameWork work = work_of(row, row->index);
    emit_settings(out, row);
    emit_frame_start(out, row, &work);
    emit_cpu(out, work.cpu_ps - work.lead_ps);
    emit_window(out, row, row->stream->behavior.buffers);
    emit_gpu_work(out, row, &work);

    PresentStatementArgs *present = emit_present(out, row);
    GIVE_UNLESS_ZERO(out, present->notes.gpu_ps, row->stream->place.is_secondary ? work.gpu_ps : 0);
    GIVE_UNLESS_ZERO(out, present->is_last,
                     row->index + 1 == row->stream->pace.stream->frame_count);
    emit_wait_for(out, work.hidden_ps);
}
