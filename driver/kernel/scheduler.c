#include "driver/kernel/scheduler.h"

#include "driver/kernel/context.h"
#include "driver/kernel/node.h"
#include "driver/kernel/residency.h"

/* A buffer that runs this long with no competitor is preempted anyway, to detect a hang. */
#define WATCHDOG_PS (100 * PS_PER_MS)
/*
 * How long a buffer may wait for memory. It is long enough for pending flips to unpin what they
 * replace.
 */
#define MEMORY_TIMEOUT_PS (1100 * PS_PER_MS)

/* With this many of a node's contexts waiting for the pager, more would only tie up memory. */
enum {
    MAX_PAGING_CONTEXTS = 4
};

static uint64_t ms_to_ps(double time_ms)
{
    return to_ps(time_ms, PS_PER_MS);
}

static uint64_t submit_latency_ps(const Scheduler *scheduler)
{
    return to_ps(scheduler->sim->settings.driver_submit_latency_us, PS_PER_US);
}

/*
 * Returns a context's next buffer, or NULL if it must wait. While memory is short, only a buffer
 * that needs no more of it can go.
 */
static DmaBuffer *next_of(const Context *context, bool short_of_memory)
{
    DmaBuffer *buffer = LIST_FIRST(&context->queued, DmaBuffer, link);
    if (!buffer || context->is_mid_split || sim_now_ps(context->scheduler->sim) < buffer->seen_ps) {
        return NULL;
    }
    if (buffer->prepared) {
        return residency_is_complete(&context->scheduler->pager, buffer) ? buffer : NULL;
    }
    return (!short_of_memory || buffer->contents.patch_count == 0) && dma_buffer_can_run(buffer)
               ? buffer
               : NULL;
}

static bool has_work(const Context *context)
{
    return !list_is_empty(&context->queued) || context->running_count > 0;
}

static bool goes_before(const Context *a, const Context *b)
{
    return a->desc.priority != b->desc.priority ? a->desc.priority > b->desc.priority
                                                : a->turn < b->turn;
}

static bool outranks_running(const Node *node, const Context *context)
{
    bool outranks = false;
    LIST_FOR_EACH(DmaBuffer, running, &node->running, link) {
        outranks |= running->context->desc.priority < context->desc.priority;
    }
    return outranks && node->scheduler->sim->settings.driver_preemption != PREEMPT_NONE;
}

static bool has_prepared(const Context *context)
{
    const DmaBuffer *first = LIST_FIRST(&context->queued, DmaBuffer, link);
    return first && first->prepared;
}

static bool any_reserves_memory(const Scheduler *scheduler)
{
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        LIST_FOR_EACH(Context, context, &scheduler->nodes[id].run_queue, run_queue_link) {
            if (context != scheduler->pager.context &&
                (context->running_count > 0 || has_prepared(context))) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether the buffer has to wait for memory. */
static bool prepare(Scheduler *scheduler, DmaBuffer *buffer)
{
    const uint64_t now_ps = sim_now_ps(scheduler->sim);
    Status status = residency_prepare(&scheduler->pager, buffer);
    if (status == STATUS_GRAPHICS_NO_VIDEO_MEMORY && any_reserves_memory(scheduler)) {
        return true;
    }
    /* The buffer's own allocations may be what fragments the segment, so evict and retry. */
    if (status == STATUS_GRAPHICS_NO_VIDEO_MEMORY &&
        (status = pager_evict_all(&scheduler->pager)) == STATUS_SUCCESS) {
        status = residency_prepare(&scheduler->pager, buffer);
    }
    if (status == STATUS_GRAPHICS_NO_VIDEO_MEMORY) {
        buffer->stuck_since_ps = MIN(buffer->stuck_since_ps, now_ps);
        if (now_ps < buffer->stuck_since_ps + MEMORY_TIMEOUT_PS) {
            timer_arm_by(&scheduler->memory_timeout, buffer->stuck_since_ps + MEMORY_TIMEOUT_PS);
            return true;
        }
    }
    if (status != STATUS_SUCCESS) {
        driver_explain(scheduler->sim, status,
                       "a DMA buffer's allocations cannot be made resident");
        context_remove_device(buffer->context, status);
    }
    return false;
}

/* Submits what it can from a context, and returns whether the node has room for later ones. */
static bool serve(Node *node, Context *context)
{
    Scheduler *scheduler = node->scheduler;
    for (DmaBuffer *next;
         !node->preempting && (next = next_of(context, scheduler->short_of_memory));) {
        if (!next->prepared) {
            scheduler->short_of_memory |= prepare(scheduler, next);
        } else if (outranks_running(node, context)) {
            node_preempt(node);
        } else if (node->running_count < scheduler->sim->settings.driver_hardware_queue_depth) {
            node_submit(node, next);
        } else {
            return false;
        }
    }
    return !node->preempting;
}

static Context *first_of(Context *const candidates[NODE_COUNT])
{
    Context *first = NULL;
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        if (candidates[id] && (!first || goes_before(candidates[id], first))) {
            first = candidates[id];
        }
    }
    return first;
}

/*
 * The nodes share memory, so their run queues are served as one. While a flip or a context waits
 * for memory, nothing behind it may take any.
 */
static void submit_ready_buffers(Scheduler *scheduler)
{
    Context *next[NODE_COUNT];
    uint32_t paging[NODE_COUNT] = {0};
    scheduler->short_of_memory =
        !pager_serve_requests(&scheduler->pager) && any_reserves_memory(scheduler);
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        next[id] = LIST_FIRST(&scheduler->nodes[id].run_queue, Context, run_queue_link);
    }
    for (Context *context; (context = first_of(next));) {
        Node *node = &scheduler->nodes[context->desc.node];
        const bool goes_on = serve(node, context) &&
                             (paging[node->id] += has_prepared(context)) < MAX_PAGING_CONTEXTS;
        next[node->id] =
            goes_on ? LIST_NEXT(&node->run_queue, context, Context, run_queue_link) : NULL;
        if (!has_work(context)) {
            list_remove(&context->run_queue_link);
        }
    }
}

static bool has_competitor(const Node *node, const Context *context)
{
    LIST_FOR_EACH(Context, other, &node->run_queue, run_queue_link) {
        if (other->desc.priority < context->desc.priority) {
            break;
        }
        if (other != context && other->desc.priority == context->desc.priority &&
            (other->running_count > 0 || next_of(other, false))) {
            return true;
        }
    }
    return false;
}

static uint64_t slice_end_ps(const Node *node)
{
    const Sim *sim = node->scheduler->sim;
    const uint64_t slice_ps = ms_to_ps(sim->settings.driver_time_slice_ms);
    const uint64_t left_ps = slice_ps - MIN(node->front->context->slice_used_ps, slice_ps);
    return MAX(sim_now_ps(sim) + left_ps, node->front_since_ps + node->front->grace_ps);
}

static void set_watchdog(Node *node)
{
    const Sim *sim = node->scheduler->sim;
    node_charge(node);
    if (node->preempting) {
        timer_arm(&node->watchdog,
                  node->preempt_asked_ps + ms_to_ps(sim->settings.driver_tdr_delay_ms));
    } else if (!node->front) {
        timer_cancel(&node->watchdog);
    } else {
        const uint64_t end_ps =
            has_competitor(node, node->front->context) ? slice_end_ps(node) : NEVER_PS;
        timer_arm(&node->watchdog, MIN(end_ps, node->front_since_ps + WATCHDOG_PS));
    }
}

static void wake_for_unseen_buffers(Node *node)
{
    LIST_FOR_EACH(Context, context, &node->run_queue, run_queue_link) {
        const DmaBuffer *first = LIST_FIRST(&context->queued, DmaBuffer, link);
        if (first && first->seen_ps > sim_now_ps(node->scheduler->sim)) {
            timer_arm_by(&node->scheduler->wake, first->seen_ps);
        }
    }
}

/* Preparing buffers makes paging buffers, for the copy node. */
static void schedule(void *opaque)
{
    Scheduler *scheduler = opaque;
    contexts_reap(scheduler);
    submit_ready_buffers(scheduler);
    if (scheduler->pager.open) {
        Error error;
        if (!status_check(pager_flush(&scheduler->pager), "paging", &error)) {
            timebase_fail(scheduler->sim->time, &error);
        }
    }
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        set_watchdog(&scheduler->nodes[id]);
        wake_for_unseen_buffers(&scheduler->nodes[id]);
    }
}

/* Retires completed buffers, and counts a lost interrupt if theirs is overdue. */
static bool poll_for_lost_interrupt(Node *node)
{
    const Sim *sim = node->scheduler->sim;
    const Settings *settings = &sim->settings;
    const uint64_t handled_by_ps =
        miniport_query_fence(node->scheduler->miniport, node->id).time_ps +
        to_ps(settings->driver_interrupt_latency_us + settings->driver_dpc_latency_us, PS_PER_US) +
        to_ps(2 * settings->link_latency_ns, PS_PER_NS) + 20 * PS_PER_US;
    const bool any = node_retire_completed(node);
    node->scheduler->sim->counters->lost_interrupts += any && sim_now_ps(sim) > handled_by_ps;
    return any;
}

/* Moves the context behind the others of its priority, with a fresh time slice. */
static void end_slice(Context *context)
{
    List *run_queue = &context->scheduler->nodes[context->desc.node].run_queue;
    list_remove(&context->run_queue_link);
    Context *ahead = LIST_LAST(run_queue, Context, run_queue_link);
    while (ahead && ahead->desc.priority < context->desc.priority) {
        ahead = LIST_PREVIOUS(run_queue, ahead, Context, run_queue_link);
    }
    list_insert_before(ahead ? ahead->run_queue_link.next : run_queue->head.next,
                       &context->run_queue_link);
    context->turn = ++context->scheduler->last_turn;
    context->slice_used_ps = 0;
}

static void watchdog_fired(void *opaque)
{
    Node *node = opaque;
    const Sim *sim = node->scheduler->sim;
    node_charge(node);
    if (poll_for_lost_interrupt(node) || !node->front) {
        node->preempt_asked_ps = sim_now_ps(sim);
    } else if (node->preempting) {
        recovery_after_timeout(node);
    } else if (sim_now_ps(sim) >= node->front_since_ps + WATCHDOG_PS) {
        node_preempt(node);
    } else {
        end_slice(node->front->context);
        if (sim->settings.driver_preemption != PREEMPT_NONE) {
            node_preempt(node);
        }
    }
    contexts_poll(node->scheduler);
    schedule(node->scheduler);
}

void scheduler_init(Scheduler *scheduler, Sim *sim, Miniport *miniport, VideoMemory *manager)
{
    *scheduler = (Scheduler){.sim = sim, .miniport = miniport};
    dma_pool_init(&scheduler->pool, manager, sim->settings.driver_dma_buffer_bytes);
    list_init(&scheduler->contexts);
    list_init(&scheduler->watched);
    timer_init(&scheduler->wake, sim, schedule, scheduler);
    timer_init(&scheduler->memory_timeout, sim, schedule, scheduler);
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        Node *node = &scheduler->nodes[id];
        *node = (Node){scheduler, id, .last_fence_id = sim->settings.driver_first_fence_id - 1};
        list_init(&node->run_queue);
        list_init(&node->running);
        timer_init(&node->watchdog, sim, watchdog_fired, node);
    }
}

void scheduler_wake(Scheduler *scheduler)
{
    timer_arm_by(&scheduler->wake, sim_now_ps(scheduler->sim) + submit_latency_ps(scheduler));
}

void scheduler_enqueue(Context *context, DmaBuffer *buffer)
{
    if (!has_work(context)) {
        end_slice(context);
    }
    context->scheduler->sim->counters->dma_bytes +=
        buffer->is_paging ? 0 : buffer->contents.used_bytes;
    const uint64_t now_ps = sim_now_ps(context->scheduler->sim);
    const uint64_t queued_ps = MAX(now_ps, context->cpu_busy_until_ps);
    buffer->seen_ps = queued_ps > now_ps ? queued_ps + submit_latency_ps(context->scheduler) : 0;
    buffer->context = context;
    buffer->history = (DmaHistory){queued_ps, NEVER_PS, NEVER_PS, .completed_ps = NEVER_PS};
    buffer->covering_signal = context->last_signal + 1;
    list_append(&context->queued, &buffer->link);
    scheduler_wake(context->scheduler);
}

void scheduler_discard_queued(Context *context)
{
    for (DmaBuffer *buffer; (buffer = LIST_POP(&context->queued, DmaBuffer, link));) {
        node_release_buffer(buffer);
    }
}

/* Changing contexts between two buffers needs no preemption, so it is done well within a slice. */
static void retire_and_yield(Node *node)
{
    const uint64_t turn_ps = ms_to_ps(node->scheduler->sim->settings.driver_yield_after_ms);
    Context *context = node_front(node) ? node_front(node)->context : NULL;
    if (node_retire_completed(node) && context && turn_ps > 0 &&
        context->slice_used_ps >= turn_ps && has_competitor(node, context)) {
        end_slice(context);
    }
}

/* Returns false if the adapter was reset, which makes the other node's report obsolete. */
static bool handle_node_report(Node *node, const NodeReport *report)
{
    retire_and_yield(node);
    if (report->faulted) {
        return recovery_after_fault(node);
    }
    if (report->preempted) {
        node_note_resume(node, report->resume);
        if (node->scheduler->sim->settings.driver_preempt_always) {
            miniport_reset_engine(node->scheduler->miniport, node->id);
        }
        node_requeue(node);
    }
    return true;
}

void scheduler_notify(Scheduler *scheduler, const InterruptReport *report)
{
    for (NodeId id = 0;
         id < NODE_COUNT && handle_node_report(&scheduler->nodes[id], &report->nodes[id]); id++) {
    }
    contexts_poll(scheduler);
    if (submit_latency_ps(scheduler) == 0) {
        schedule(scheduler);
        return;
    }
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        set_watchdog(&scheduler->nodes[id]);
    }
    scheduler_wake(scheduler);
}

void scheduler_fini(Scheduler *scheduler)
{
    pager_stop(&scheduler->pager);
    for (NodeId id = 0; id < NODE_COUNT; id++) {
        timer_cancel(&scheduler->nodes[id].watchdog);
        node_requeue(&scheduler->nodes[id]);
    }
    for (Context *context; (context = LIST_POP(&scheduler->contexts, Context, link));) {
        context_free(context);
    }
    dma_pool_fini(&scheduler->pool);
    timer_cancel(&scheduler->wake);
    timer_cancel(&scheduler->memory_timeout);
}
