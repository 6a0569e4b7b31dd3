#include "driver/kernel/scheduler.h"

#include "dmaengine/packets.h"
#include "driver/kernel/context.h"

static bool goes_before(const DmaBuffer *a, const DmaBuffer *b)
{
    return a->context->priority != b->context->priority
               ? a->context->priority > b->context->priority
               : a->serial < b->serial;
}

static DmaBuffer *next_runnable(const Scheduler *scheduler)
{
    DmaBuffer *next = NULL;
    LIST_FOR_EACH(Context, context, &scheduler->contexts, link) {
        DmaBuffer *first = LIST_FIRST(&context->queued, DmaBuffer, link);
        if (first && (!next || goes_before(first, next)) && dma_buffer_can_run(first)) {
            next = first;
        }
    }
    return next;
}

static bool outranks_running(const Scheduler *scheduler, const DmaBuffer *buffer)
{
    LIST_FOR_EACH(DmaBuffer, running, &scheduler->running, link) {
        if (running->context->priority < buffer->context->priority) {
            return true;
        }
    }
    return false;
}

static void submit(Scheduler *scheduler, DmaBuffer *buffer)
{
    list_remove(&buffer->link);
    list_append(&scheduler->running, &buffer->link);
    scheduler->running_count++;
    buffer->context->running_count++;
    dma_buffer_finalize(buffer);
    buffer->submission.fence_id = ++scheduler->last_fence_id;
    buffer->submission.for_compositor = buffer->context->priority == PRIORITY_COMPOSITOR;
    sim_emit(scheduler->sim,
             (ProbeEvent){PROBE_DMA_SUBMITTED,
                          .dma = &(DmaRecord){&buffer->submission, &buffer->contents}});
    miniport_submit(scheduler->miniport, &buffer->submission);
}

static void schedule(void *opaque)
{
    Scheduler *scheduler = opaque;
    for (DmaBuffer *next; !scheduler->preempting && (next = next_runnable(scheduler));) {
        if (outranks_running(scheduler, next)) {
            scheduler->preempting = true;
            miniport_preempt(scheduler->miniport);
        } else if (scheduler->running_count <
                   scheduler->sim->settings.driver_hardware_queue_depth) {
            submit(scheduler, next);
        } else {
            break;
        }
    }
    const DmaBuffer *oldest = LIST_FIRST(&scheduler->running, DmaBuffer, link);
    if (oldest) {
        context_note_start(oldest->context, oldest->covering_signal);
    }
}

void scheduler_init(Scheduler *scheduler, Sim *sim, Miniport *miniport, VideoMemory *manager)
{
    *scheduler = (Scheduler){.sim = sim, .miniport = miniport};
    dma_pool_init(&scheduler->pool, manager, sim->settings.driver_dma_buffer_bytes);
    list_init(&scheduler->contexts);
    list_init(&scheduler->running);
    timer_init(&scheduler->wake, sim, schedule, scheduler);
}

void scheduler_wake(Scheduler *scheduler)
{
    timer_arm_by(&scheduler->wake, scheduler->sim->now_ps);
}

void scheduler_enqueue(Context *context, DmaBuffer *buffer)
{
    context->scheduler->sim->counters.dma_bytes += buffer->contents.used_bytes;
    buffer->context = context;
    buffer->covering_signal = context->last_signal + 1;
    buffer->serial = ++context->scheduler->last_serial;
    list_append(&context->queued, &buffer->link);
    scheduler_wake(context->scheduler);
}

void scheduler_discard_queued(Context *context)
{
    for (DmaBuffer *buffer; (buffer = LIST_POP(&context->queued, DmaBuffer, link));) {
        dma_pool_return(&context->scheduler->pool, buffer);
    }
}

static void leave_ring(Scheduler *scheduler, DmaBuffer *buffer)
{
    list_remove(&buffer->link);
    scheduler->running_count--;
    buffer->context->running_count--;
}

static void retire_completed(Scheduler *scheduler, uint32_t completed_fence_id)
{
    LIST_FOR_EACH_SAFE(DmaBuffer, buffer, &scheduler->running, link) {
        if (!fence_reached(completed_fence_id, buffer->submission.fence_id)) {
            break;
        }
        if (buffer->submission.signal.address) {
            buffer->context->posted_signal = buffer->submission.signal.value;
        }
        leave_ring(scheduler, buffer);
        dma_pool_return(&scheduler->pool, buffer);
        scheduler->sim->counters.dma_buffers++;
    }
}

/* Newest first, so that each context gets its buffers back in order. */
static void requeue_running(Scheduler *scheduler)
{
    for (DmaBuffer *buffer; (buffer = LIST_LAST(&scheduler->running, DmaBuffer, link));) {
        Context *context = buffer->context;
        leave_ring(scheduler, buffer);
        list_prepend(&context->queued, &buffer->link);
        if (context->lost || context->closed) {
            scheduler_discard_queued(context);
        }
    }
    scheduler->preempting = false;
}

void scheduler_notify(Scheduler *scheduler, const InterruptReport *report)
{
    retire_completed(scheduler, report->completed_fence_id);
    DmaBuffer *interrupted = LIST_FIRST(&scheduler->running, DmaBuffer, link);
    if (report->faulted) {
        if (interrupted) {
            interrupted->context->lost = true;
        }
        miniport_reset_engine(scheduler->miniport);
        requeue_running(scheduler);
    } else if (report->preempted) {
        if (interrupted) {
            interrupted->submission.resume = report->resume;
        }
        requeue_running(scheduler);
    }
    contexts_poll(scheduler);
    schedule(scheduler);
}

void scheduler_fini(Scheduler *scheduler)
{
    timer_cancel(&scheduler->wake);
    requeue_running(scheduler);
    for (Context *context; (context = LIST_POP(&scheduler->contexts, Context, link));) {
        context_free(context);
    }
    dma_pool_fini(&scheduler->pool);
}
