#include "driver/runtime/low_latency.h"

/* One frame that took very long must not stall the application for as long again. */
#define MAX_DELAY_PS (100 * PS_PER_MS)

uint64_t low_latency_delay_ps(LowLatency *mode, const Frame *frame, uint64_t held_ps)
{
    const PresentQueue *queue = frame->queue;
    const uint64_t now_ps = sim_now_ps(queue->kernel->sim);
    const uint64_t cpu_ps = earlier_by(frame->sealed_ps, mode->returned_ps + held_ps);
    mode->cpu_mean_ps = mode->returned_ps ? (3 * mode->cpu_mean_ps + cpu_ps) / 4 : 0;
    const uint64_t idle_ps =
        frame->rendered.signalled
            ? now_ps
            : MAX(present_queue_expected_idle_ps(queue), frame->sealed_ps) + queue->gpu_mean_ps;
    /* Work that comes late leaves the GPU idle, so the aim is early by the usual error. */
    const uint64_t start_ps = earlier_by(idle_ps, mode->cpu_mean_ps + queue->gpu_spread_ps);
    const uint64_t delay_ps = MIN(earlier_by(start_ps, now_ps), MAX_DELAY_PS);
    mode->returned_ps = now_ps + delay_ps;
    return delay_ps;
}
