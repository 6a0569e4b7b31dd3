#include "driver/kernel/recovery.h"

#include "driver/kernel/context.h"
#include "driver/kernel/node.h"

/*
 * Records a reset, and counts those of its kind and process within driver.tdr_limit_s, itself
 * included.
 */
static uint32_t record_reset(Scheduler *scheduler, ResetRecord **entry, bool of_adapter,
                             uint32_t process_id)
{
    Recovery *recovery = &scheduler->recovery;
    const Sim *sim = scheduler->sim;
    const uint64_t window_ps = to_ps(sim->settings.driver_tdr_limit_s, PS_PER_S);
    *entry = &recovery->resets[recovery->reset_count++ % RESET_HISTORY_SIZE];
    **entry = (ResetRecord){sim_now_ps(sim), process_id, .of_adapter = of_adapter};
    uint32_t count = 0;
    for (size_t i = 0; i < MIN(recovery->reset_count, RESET_HISTORY_SIZE); i++) {
        const ResetRecord *past = &recovery->resets[i];
        count += past->of_adapter == of_adapter && past->process_id == process_id &&
                 sim_now_ps(sim) - past->time_ps <= window_ps;
    }
    return count;
}

static void after_engine_reset(Node *node, Context *offender)
{
    Scheduler *scheduler = node->scheduler;
    const uint32_t process_id = offender->desc.process_id;
    ResetRecord *entry = NULL;
    scheduler->sim->counters->engine_resets++;
    driver_message(scheduler->sim, "reset the %s node, and removed device %u",
                   node->id == NODE_GRAPHICS ? "graphics" : "copy", offender->desc.device_id);
    if (record_reset(scheduler, &entry, false, process_id) >=
            scheduler->sim->settings.driver_tdr_limit_count &&
        process_id != 0) {
        entry->barred = true;
        driver_message(scheduler->sim,
                       "0x142: process %u has needed too many resets, and is denied the GPU",
                       process_id);
    }
    context_remove_device(offender, DXGI_ERROR_DEVICE_HUNG);
    node_requeue(node);
}

/*
 * After an adapter reset, applications lose their devices and system contexts run their buffers
 * again. Paging buffers are dropped, since there is nothing left to move.
 */
static void restart_after_adapter_reset(Context *context)
{
    if (context == context->scheduler->pager.context) {
        scheduler_discard_queued(context);
    } else if (!context_is_system(context)) {
        context_remove_device(context, DXGI_ERROR_DEVICE_RESET);
    }
    LIST_FOR_EACH(DmaBuffer, buffer, &context->queued, link) {
        dma_buffer_restart_at(buffer, 0);
    }
}

static void reset_adapter(Scheduler *scheduler, Context *offender)
{
    ResetRecord *entry = NULL;
    miniport_reset_adapter(scheduler->miniport);
    scheduler->sim->counters->adapter_resets++;
    driver_message(scheduler->sim, "reset the adapter, and removed every application's device");
    if (record_reset(scheduler, &entry, true, 0) >
        scheduler->sim->settings.driver_tdr_limit_count) {
        scheduler->recovery.stopped = true;
        scheduler->sim->counters->bug_checks = 1;
        driver_message(scheduler->sim,
                       "bug check 0x117: too many adapter resets; no device can be made again");
    }
    if (offender && !context_is_system(offender)) {
        context_remove_device(offender, DXGI_ERROR_DEVICE_HUNG);
    }
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        node_retire_completed(&scheduler->nodes[id]);
        node_requeue(&scheduler->nodes[id]);
    }
    pager_flush(&scheduler->pager);
    LIST_FOR_EACH(Context, context, &scheduler->contexts, link) {
        restart_after_adapter_reset(context);
    }
    video_memory_purge(scheduler->pool.manager);
}

/* An aborted paging buffer leaves memory in an unknown state, so it needs an adapter reset. */
static bool recover(Node *node)
{
    Scheduler *scheduler = node->scheduler;
    const DmaBuffer *aborted = node_front(node);
    Context *offender = aborted ? aborted->context : NULL;
    if (offender && !aborted->is_paging && scheduler->sim->settings.driver_engine_reset &&
        miniport_reset_engine(scheduler->miniport, node->id)) {
        after_engine_reset(node, offender);
        return true;
    }
    reset_adapter(scheduler, offender);
    return false;
}

bool recovery_after_fault(Node *node)
{
    miniport_explain_fault(node->scheduler->miniport, node->id);
    return recover(node);
}

/* A system context never hangs, however slow the machine, so it is given more time. */
void recovery_after_timeout(Node *node)
{
    Sim *sim = node->scheduler->sim;
    if (context_is_system(node_front(node)->context)) {
        node->preempt_asked_ps = sim_now_ps(sim);
        return;
    }
    sim->counters->timeouts++;
    driver_message(sim, "timeout: a preemption request went unanswered for %g ms",
                   sim->settings.driver_tdr_delay_ms);
    recover(node);
}

const char *recovery_refusal(const Recovery *recovery, uint32_t process_id)
{
    for (size_t i = 0; i < RESET_HISTORY_SIZE; i++) {
        if (recovery->resets[i].barred && recovery->resets[i].process_id == process_id) {
            return "this process is denied the GPU";
        }
    }
    return recovery->stopped ? "the GPU was stopped by a bug check" : NULL;
}
