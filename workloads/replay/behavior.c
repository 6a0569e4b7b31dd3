#include "workloads/replay/behavior.h"

#include <math.h>

/* A GPU with little to do lowers its clock until it is about this busy. */
#define GOVERNED_LOAD 0.37
#define MAX_SLOWDOWN 1.6
/* A GPU that stayed well under the highest clock in a capture may never have reached its own. */
#define UNSEEN_CLOCK_FACTOR 1.4
/* Drivers cap a few percent under the top of a variable range, as part of a low-latency mode. */
#define DRIVER_CAP_SHARE 0.92

enum {
    USUAL_QUEUED_FRAMES = 3,
    USUAL_GPU_DEPTH = 2,
    /* DXGI's default, where Present blocks and one more frame is being made. */
    MOST_QUEUED_FRAMES = DEFAULT_FRAME_LATENCY + 1,
};

static double recorded_fps_limit(const StreamPace *pace)
{
    const double stated = pace->stream->fps_limit;
    return stated > 0                            ? MIN(MAX(stated, MIN_FPS), MAX_FPS)
           : pace->limiter == LIMITER_IN_PRESENT ? pace->limiter_fps
                                                 : pace->on_time_fps;
}

static double fps_limit(const StreamPace *pace, const ReplayConfig *config)
{
    return CONFIG_GIVES(&config->change, fps) ? config->change.config.fps
                                              : recorded_fps_limit(pace);
}

static bool raises_limit(const StreamPace *pace, const ReplayConfig *config)
{
    const double fps = fps_limit(pace, config);
    return pace->limiter_fps > 0 && (fps == 0 || fps > 1.05 * pace->limiter_fps);
}

/* The share of the time that the GPU would work under a new, lower limit; 1 if there is none. */
static double load_under_limit(const StreamPace *pace, const ReplayConfig *config)
{
    const double share = fps_limit(pace, config) * pace->usual_ps / PS_PER_S;
    return share > 0 && share < 0.95 && pace->gpu_load > 0 ? pace->gpu_load * share : 1;
}

/* Memory keeps its clock, so work is likely to shrink by less than the core's clock rises. */
static double clock_factor(const StreamPace *pace, const ReplayConfig *config)
{
    const Bound bound = config->bounds.gpu;
    if (raises_limit(pace, config) && bound == BOUND_LEAST) {
        return pace->clock_share / (pace->clock_share < 0.92 ? UNSEEN_CLOCK_FACTOR : 1);
    }
    if (raises_limit(pace, config)) {
        return bound == BOUND_LIKELY ? sqrt(pace->clock_share) : 1;
    }
    return bound == BOUND_MOST
               ? MIN(MAX(GOVERNED_LOAD / load_under_limit(pace, config), 1), MAX_SLOWDOWN)
               : 1;
}

static uint32_t pick(Bound bound, uint32_t least, uint32_t likely, uint32_t most)
{
    return MIN(MAX(bound == BOUND_LEAST  ? least
                   : bound == BOUND_MOST ? most
                                         : likely,
                   1),
               MAX_FRAME_LATENCY);
}

static WaitPlace wait_place(const StreamPace *pace)
{
    if (stream_states_work(pace->stream)) {
        return WAITS_BEFORE_FRAME;
    }
    if (pace->fit->queued_frames > 0 || pace->fit->unsynced_frames > 0) {
        return pace->fit->blocks_in_present ? WAITS_IN_PRESENT : WAITS_BEFORE_FRAME;
    }
    return pace->gpu_wait;
}

/* Whether frames will wait in another queue than the one whose limit the capture shows. */
static bool changes_queue(const StreamPace *pace, const ReplayConfig *config)
{
    const ConfigChange *change = &config->change;
    const bool was_synced = pace->fit->queued_frames > 0;
    const PresentPath path = replay_config_path(config);
    const bool is_newly_composed =
        (path == PATH_COMPOSED || path == PATH_COPY) &&
        recorded_flip_type(&pace->stream->frames[pace->stream->frame_count / 2]) !=
            FLIP_TYPE_COMPOSED;
    return (CONFIG_GIVES(change, sync_interval) &&
            (change->config.sync_interval > 0) != was_synced) ||
           (!was_synced && is_newly_composed);
}

/* A limit that was seen on one queue, the display's or the GPU's, is only a guide to the other. */
static void plan_recorded_queue(Behavior *behavior, const StreamPace *pace,
                                const ReplayConfig *config)
{
    const Bound bound = config->bounds.queue;
    const uint32_t synced = pace->fit->queued_frames;
    const uint32_t depth = pace->gpu_wait == WAITS_UNSEEN ? 0 : pace->gpu_depth;
    const uint32_t obeyed = synced ? 1 : pace->gpu_depth;
    const uint32_t seen = MAX(synced, depth);
    const uint32_t least = seen ? seen - 1 : obeyed;
    const uint32_t most = MAX(MAX(seen + 1, obeyed), MOST_QUEUED_FRAMES);
    behavior->synced_frames =
        synced ? synced : pick(bound, least, MAX(seen ? seen : USUAL_QUEUED_FRAMES, obeyed), most);
    behavior->gpu_depth =
        depth && !synced ? depth
                         : pick(bound, least, seen ? seen : MAX(USUAL_GPU_DEPTH, obeyed), most);
    /* Windows' compositor mostly releases a frame of interval 0 long before it is shown. */
    behavior->unsynced_frames =
        bound == BOUND_LEAST && changes_queue(pace, config) ? MAX(seen, 2) : MAX_FRAME_LATENCY;
}

static void plan_queue(Behavior *behavior, const StreamPace *pace, const ReplayConfig *config)
{
    const WaitPlace place = wait_place(pace);
    const uint32_t stated = CONFIG_GIVES(&config->change, frame_latency)
                                ? config->change.config.frame_latency
                                : pace->stream->frame_latency;
    behavior->blocks_in_present =
        place == WAITS_UNSEEN ? config->bounds.queue != BOUND_LEAST : place == WAITS_IN_PRESENT;
    if (stated) {
        behavior->synced_frames = behavior->unsynced_frames = stated + behavior->blocks_in_present;
        behavior->gpu_depth = MAX_FRAME_LATENCY + 1;
    } else if (pace->fit->unsynced_frames > 0) {
        behavior->synced_frames = behavior->unsynced_frames = behavior->gpu_depth =
            pace->fit->unsynced_frames;
    } else {
        plan_recorded_queue(behavior, pace, config);
    }
}

/* The cost is assumed, and grows with the screen. */
static double generation_ms(const ReplayConfig *config)
{
    static const double factors[] = {[BOUND_LIKELY] = 1, [BOUND_LEAST] = 0.5, [BOUND_MOST] = 2.2};
    return CONFIG_GIVES(&config->change, generation_ms)
               ? config->change.config.generation_ms
               : DEFAULT_APPLICATION.generation_ms * config->screen_share *
                     factors[config->bounds.gpu];
}

Behavior behavior_of(const StreamPace *pace, const ReplayConfig *config)
{
    const ConfigChange *change = &config->change;
    const LimiterPlace likely =
        config->bounds.limiter == BOUND_MOST ? LIMITER_IN_PRESENT : pace->limiter;
    const uint32_t recorded = pace->stream->buffer_count
                                  ? MIN(pace->stream->buffer_count, MAX_BUFFERS)
                                  : pace->fit->buffer_count;
    Behavior behavior = {
        .fps = fps_limit(pace, config),
        .limiter = CONFIG_GIVES(change, limiter) ? change->config.limiter : likely,
        .buffers = CONFIG_GIVES(change, buffers) ? change->config.buffers : recorded,
        .gpu_factor = stream_states_work(pace->stream) ? 1 : clock_factor(pace, config),
        .generation_ms = generation_ms(config),
    };
    plan_queue(&behavior, pace, config);
    return behavior;
}

Doubts doubts_of(const StreamPace *pace, const ReplayConfig *config)
{
    const ConfigChange *change = &config->change;
    const bool generation =
        CONFIG_GIVES(change, frame_generation) && !CONFIG_GIVES(change, generation_ms);
    if (stream_states_work(pace->stream)) {
        return (Doubts){.generation = generation};
    }
    const bool takes_gpu = !CONFIG_GIVES(change, gpu_ms);
    const double cap_share = fps_limit(pace, config) / MAX(config->variable_hz, 1);
    return (Doubts){
        .gpu = takes_gpu && pace->gpu_evidence != GPU_BUSY_TIMES,
        .clock = takes_gpu &&
                 (raises_limit(pace, config) ? pace->clock_share < 0.98
                                             : load_under_limit(pace, config) < GOVERNED_LOAD),
        .cpu = !CONFIG_GIVES(change, cpu_ms) && pace_hides_cpu_work(pace),
        .queue = wait_place(pace) == WAITS_UNSEEN ||
                 (changes_queue(pace, config) && !CONFIG_GIVES(change, frame_latency)),
        .lead = !pace_shows_lead(pace),
        .limiter = CONFIG_GIVES(change, fps) && !CONFIG_GIVES(change, limiter) &&
                   pace->limiter_fps == 0 && cap_share > DRIVER_CAP_SHARE && cap_share < 1,
        .generation = generation,
        .scene = true,
    };
}
