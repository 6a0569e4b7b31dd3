#include "driver/kernel/context.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"

#define BACKLOG_BUFFERS 1024

/* Closed contexts are freed when the scheduler next runs, or else once this many have gathered. */
#define MAX_CLOSED_CONTEXTS 64

Status context_create(Scheduler *scheduler, const ContextDesc *desc, Context **context)
{
    const char *refusal = recovery_refusal(&scheduler->recovery, desc->process_id);
    if (refusal) {
        return REFUSE(scheduler->sim, STATUS_ACCESS_DENIED, "CreateContext: %s", refusal);
    }
    if (scheduler->closed_count - scheduler->reaped_count >= MAX_CLOSED_CONTEXTS) {
        contexts_reap(scheduler);
    }
    Context *made = calloc(1, sizeof *made);
    uint8_t *fence =
        made ? video_memory_reserve(scheduler->pool.manager, &made->fence_storage, FENCE_BYTES)
             : NULL;
    if (!fence) {
        free(made);
        return STATUS_NO_MEMORY;
    }
    memset(fence, 0, FENCE_BYTES);
    made->scheduler = scheduler;
    made->desc = *desc;
    made->last_signal = made->posted_signal = scheduler->sim->settings.driver_first_fence_id - 1;
    store_le32(fence, made->last_signal);
    made->fence = fence;
    made->started_ps = NEVER_PS;
    list_init(&made->queued);
    list_init(&made->waiters);
    list_append(&scheduler->contexts, &made->link);
    *context = made;
    return STATUS_SUCCESS;
}

void context_watch(Context *context)
{
    if (!list_is_linked(&context->watch_link)) {
        list_append(&context->scheduler->watched, &context->watch_link);
    }
}

/* Whether the hardware has finished with the context's buffers and with its fence. */
static bool is_idle(const Context *context)
{
    return context->running_count == 0 && context_has_reached(context, context->posted_signal);
}

void context_close(Context *context)
{
    if (context) {
        context->closed = true;
        context->scheduler->closed_count++;
        scheduler_discard_queued(context);
        for (FenceWaiter *waiter; (waiter = LIST_POP(&context->waiters, FenceWaiter, link));) {
            waiter->failed = true;
        }
        context_watch(context);
        scheduler_wake(context->scheduler);
    }
}

bool context_has_reached(const Context *context, uint32_t signal)
{
    return fence_reached(load_le32(context->fence), signal);
}

static void wake_waiters(Context *context)
{
    for (FenceWaiter *waiter; (waiter = LIST_FIRST(&context->waiters, FenceWaiter, link));) {
        waiter->failed = !context_has_reached(context, waiter->value);
        if (waiter->failed && !context->lost) {
            waiter->failed = false;
            break;
        }
        list_remove(&waiter->link);
        waiter->signalled = true;
        waiter->signalled_ps = load_le64(context->fence + FENCE_TIME_OFFSET) * PS_PER_NS;
        callback_invoke(waiter->callback);
    }
}

void context_remove_device(Context *context, Status reason)
{
    Scheduler *scheduler = context->scheduler;
    scheduler->sim->counters->devices_removed += !context->lost && !context->closed;
    LIST_FOR_EACH(Context, other, &scheduler->contexts, link) {
        const bool is_sibling =
            other->desc.device_id == context->desc.device_id && other->desc.device_id != 0;
        if (!other->lost && (other == context || is_sibling)) {
            other->lost = reason;
            event_set(&other->removed);
            scheduler_discard_queued(other);
        }
    }
    LIST_FOR_EACH(Context, other, &scheduler->contexts, link) {
        wake_waiters(other);
    }
    scheduler_wake(scheduler);
}

void context_free(Context *context)
{
    list_remove(&context->link);
    list_remove(&context->run_queue_link);
    list_remove(&context->watch_link);
    event_fini(&context->removed);
    range_free(&context->fence_storage);
    free(context);
}

bool context_may_use(const Context *context, const Allocation *allocation, bool written)
{
    const uint32_t owner_id = allocation->info.desc.device_id;
    return owner_id == 0 || owner_id == context->desc.device_id ||
           (context_is_system(context) && !written);
}

static Status check_use(const Context *context, const AllocationList *list)
{
    for (uint32_t index = 1; list && index <= list->last_index; index++) {
        if (!context_may_use(context, list->uses[index].allocation, list->uses[index].written)) {
            return REFUSE(context->scheduler->sim, STATUS_INVALID_HANDLE,
                          "entry %u of the allocation list is another device's", index);
        }
    }
    return context->lost ? STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE : STATUS_SUCCESS;
}

static Status take_buffer(Context *context, const AllocationList *list, DmaBuffer **buffer)
{
    const Status status = check_use(context, list);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    *buffer = dma_pool_take(&context->scheduler->pool, list);
    return *buffer ? STATUS_SUCCESS : STATUS_NO_MEMORY;
}

static void queue_unless_empty(Context *context, DmaBuffer *buffer)
{
    if (buffer->contents.used_bytes > 0) {
        scheduler_enqueue(context, buffer);
    } else {
        dma_pool_return(&context->scheduler->pool, buffer);
    }
}

static Status render_in_passes(Context *context, MiniportRender *render, const uint8_t *commands,
                               uint32_t command_bytes, const AllocationList *list)
{
    uint32_t multipass_offset = 0;
    for (;;) {
        DmaBuffer *buffer = NULL;
        Status status = take_buffer(context, list, &buffer);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        status = render(context->scheduler->miniport, commands, command_bytes, &multipass_offset,
                        &buffer->contents);
        const bool progressed = buffer->contents.used_bytes > 0;
        queue_unless_empty(context, buffer);
        if (status != STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER || !progressed) {
            return status;
        }
    }
}

Status context_render(Context *context, const uint8_t *commands, uint32_t command_bytes,
                      const AllocationList *list)
{
    return render_in_passes(context, miniport_render, commands, command_bytes, list);
}

Status context_render_km(Context *context, const uint8_t *commands, uint32_t command_bytes,
                         const AllocationList *list)
{
    return render_in_passes(context, miniport_render_km, commands, command_bytes, list);
}

Status context_render_km_pass(Context *context, RenderKmPass *pass)
{
    const AllocationList *list = pass->allocations;
    pass->dma_bytes = pass->patch_count = 0;
    Status status = check_use(context, list);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    AllocationListEntry entries[ALLOCATION_LIST_SIZE] = {0};
    for (uint32_t index = 1; index <= list->last_index; index++) {
        entries[index] = allocation_entry(list->uses[index].allocation, list->uses[index].written);
    }
    DmaContents dma = {.bytes = pass->dma_buffer,
                       .capacity_bytes = pass->dma_capacity_bytes,
                       .patches = pass->patches,
                       .patch_capacity = pass->patch_capacity,
                       .allocations = entries,
                       .allocation_count = list->last_index + 1,
                       .is_for_inspection = true};
    Miniport *miniport = context->scheduler->miniport;
    status = miniport_render_km(miniport, pass->commands, pass->command_bytes,
                                &pass->multipass_offset, &dma);
    pass->dma_bytes = dma.used_bytes;
    pass->patch_count = dma.patch_count;
    miniport_release_dma_buffer(miniport, &dma);
    return status;
}

static Status present(Context *context, const AllocationList *list, const DdiPresentArgs *args,
                      uint32_t submit_flags)
{
    DmaBuffer *buffer = NULL;
    Status status = take_buffer(context, list, &buffer);
    if (status == STATUS_SUCCESS) {
        buffer->submission.flags = submit_flags;
        status = miniport_present(context->scheduler->miniport, args, &buffer->contents);
        queue_unless_empty(context, buffer);
    }
    return status;
}

Status context_present_blt(Context *context, Allocation *source, Allocation *target,
                           uint32_t quarter_turns)
{
    const AllocationList list = {
        2, {[1] = {source, .written = false}, [2] = {target, .written = true}}};
    const DdiPresentArgs args = {PRESENT_FLAG_BLT | (quarter_turns ? PRESENT_FLAG_ROTATE : 0U),
                                 .quarter_turns = quarter_turns};
    return present(context, &list, &args, SUBMIT_PRESENT);
}

Status context_present_resolve(Context *context, Allocation *surface)
{
    const AllocationList list = {1, {[1] = {surface, .written = true}}};
    const DdiPresentArgs args = {.flags = PRESENT_FLAG_BLT | PRESENT_FLAG_RESOLVE};
    return present(context, &list, &args, SUBMIT_PRESENT);
}

/* The flip does not hold up the DMA stream until it is shown. */
Status context_present_flip(Context *context, Allocation *surface, const PlanesRequest *request)
{
    const AllocationList list = {1, {[1] = {surface, .written = false}}};
    const DdiPresentArgs args = {PRESENT_FLAG_FLIP | PRESENT_FLAG_FLIP_WITH_NO_WAIT,
                                 .flip = request};
    return present(context, &list, &args, SUBMIT_PRESENT | SUBMIT_FLIP | SUBMIT_FLIP_WITH_NO_WAIT);
}

Status context_await_storage(Context *context, Allocation *allocation)
{
    if (allocation_is_bound(allocation)) {
        return STATUS_SUCCESS;
    }
    LIST_FOR_EACH(DmaBuffer, queued, &context->queued, link) {
        if (allocation_list_find(&queued->list, allocation)) {
            return STATUS_SUCCESS;
        }
    }
    const AllocationList list = {1, {[1] = {allocation, .written = false}}};
    DmaBuffer *buffer = NULL;
    const Status status = take_buffer(context, &list, &buffer);
    if (status == STATUS_SUCCESS) {
        scheduler_enqueue(context, buffer);
    }
    return status;
}

Status context_signal(Context *context, uint64_t not_before_ps, FenceWaiter *waiter)
{
    /* The signal rides on the last buffer if that has not gone to the hardware yet. */
    DmaBuffer *buffer = LIST_LAST(&context->queued, DmaBuffer, link);
    if (!buffer || buffer->submission.signal.address) {
        const Status status = take_buffer(context, NULL, &buffer);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        scheduler_enqueue(context, buffer);
    }
    context->last_signal_ps = MAX(context->last_signal_ps, not_before_ps);
    buffer->submission.signal = (FenceSignal){context->fence_storage.address,
                                              context->last_signal_ps, ++context->last_signal};
    if (waiter) {
        *waiter = (FenceWaiter){.value = context->last_signal,
                                .started_ps = context->started_ps,
                                .callback = waiter->callback};
        list_append(&context->waiters, &waiter->link);
    }
    context->started_ps = NEVER_PS;
    return STATUS_SUCCESS;
}

bool context_is_backlogged(const Context *context)
{
    const ListNode *end = &context->queued.head;
    size_t count = 0;
    for (const ListNode *node = end->next; node != end && count < BACKLOG_BUFFERS;
         node = node->next) {
        count++;
    }
    return count == BACKLOG_BUFFERS;
}

Status context_wait_for(Context *context, Context *other)
{
    DmaBuffer *buffer = NULL;
    Status status = take_buffer(context, NULL, &buffer);
    if (status == STATUS_SUCCESS) {
        status = context_signal(other, 0, &buffer->dependency);
        scheduler_enqueue(context, buffer);
    }
    return status;
}

void context_note_start(Context *context, uint32_t covering_signal, uint64_t started_ps)
{
    if (covering_signal == context->last_signal + 1) {
        context->started_ps = MIN(context->started_ps, started_ps);
    }
    LIST_FOR_EACH(FenceWaiter, waiter, &context->waiters, link) {
        if (waiter->value == covering_signal) {
            waiter->started_ps = MIN(waiter->started_ps, started_ps);
        }
    }
}

void fence_waiter_cancel(FenceWaiter *waiter)
{
    list_remove(&waiter->link);
}

void contexts_poll(Scheduler *scheduler)
{
    LIST_FOR_EACH(Context, context, &scheduler->watched, watch_link) {
        wake_waiters(context);
    }
}

static bool has_due_waiter(const Context *context)
{
    const FenceWaiter *first = LIST_FIRST(&context->waiters, FenceWaiter, link);
    return first && context_has_reached(context, first->value);
}

void contexts_reap(Scheduler *scheduler)
{
    scheduler->reaped_count = scheduler->closed_count;
    LIST_FOR_EACH_SAFE(Context, context, &scheduler->watched, watch_link) {
        if (is_idle(context) && context->closed) {
            context_free(context);
        } else if (is_idle(context) && !has_due_waiter(context)) {
            list_remove(&context->watch_link);
        }
    }
}
