#include "driver/kernel/node.h"

#include "driver/kernel/context.h"

/* The hardware begins the oldest buffer in the ring that it has not finished. */
static void note_start(Node *node, uint64_t free_ps)
{
    LIST_FOR_EACH(DmaBuffer, buffer, &node->running, link) {
        DmaHistory *history = &buffer->history;
        if (!buffer->part_is_done) {
            history->started_ps = MIN(history->started_ps, MAX(free_ps, history->submitted_ps));
            return;
        }
    }
}

static void note_completions(Node *node, CompletedFence fence)
{
    LIST_FOR_EACH(DmaBuffer, buffer, &node->running, link) {
        if (!buffer->part_is_done && fence_reached(fence.id, buffer->submission.fence_id)) {
            buffer->part_is_done = true;
            buffer->history.completed_ps =
                buffer->submission.is_last_part ? sim_now_ps(node->scheduler->sim) : NEVER_PS;
            note_start(node, fence.time_ps);
        }
    }
}

void node_note_interrupt(Node *node)
{
    if (node->running_count > 0) {
        note_completions(node, miniport_query_fence(node->scheduler->miniport, node->id));
    }
}

void node_release_buffer(DmaBuffer *buffer)
{
    const ContextDesc *desc = &buffer->context->desc;
    Scheduler *scheduler = buffer->context->scheduler;
    const DmaEndRecord record = {desc->process_name, desc->node, buffer->contents.used_bytes,
                                 buffer->history};
    sim_emit(scheduler->sim, (ProbeEvent){PROBE_DMA_ENDED, .dma_end = &record});
    dma_pool_return(&scheduler->pool, buffer);
}

void node_submit(Node *node, DmaBuffer *buffer)
{
    Scheduler *scheduler = node->scheduler;
    Context *context = buffer->context;
    Submission *submission = &buffer->submission;
    list_remove(&buffer->link);
    list_append(&node->running, &buffer->link);
    node->running_count++;
    context->running_count++;
    context_watch(context);
    dma_buffer_finalize(buffer, scheduler->miniport);
    context->is_mid_split = !submission->is_last_part;

    /* Paging buffers that were preempted go back first, so they can keep their ids. */
    const bool keeps_id = buffer->is_paging && buffer->was_submitted &&
                          !fence_reached(miniport_query_fence(scheduler->miniport, node->id).id,
                                         submission->fence_id);
    submission->fence_id = keeps_id ? submission->fence_id : ++node->last_fence_id;
    submission->node = node->id;
    submission->for_system = context_is_system(context);
    buffer->was_submitted = true;
    buffer->part_is_done = false;
    if (buffer->history.started_ps == NEVER_PS) {
        buffer->history.submitted_ps = sim_now_ps(scheduler->sim);
    }
    note_start(node, sim_now_ps(scheduler->sim));
    const DmaRecord record = {submission, &buffer->contents, context->desc.process_name,
                              submission->address, node->id};
    sim_emit(scheduler->sim, (ProbeEvent){PROBE_DMA_SUBMITTED, .dma = &record});
    miniport_submit(scheduler->miniport, submission);
}

void node_preempt(Node *node)
{
    node->preempting = true;
    node->preempt_asked_ps = sim_now_ps(node->scheduler->sim);
    miniport_preempt(node->scheduler->miniport, node->id);
}

/* A preemption between two buffers stops neither, and the second has yet to start. */
static void count_preemption(DmaBuffer *buffer, ResumePoint resume)
{
    if (resume.actions || resume.row || resume.elapsed_ns || buffer->part_start_bytes) {
        buffer->history.preemptions++;
    } else {
        buffer->history.started_ps = NEVER_PS;
    }
}

/*
 * Getting back to a resume point takes time, and a short slice may end first. The buffer then gets
 * twice as long the next time, or it would never get any further.
 */
void node_note_resume(Node *node, ResumePoint resume)
{
    DmaBuffer *front = node_front(node);
    if (!front) {
        return;
    }
    count_preemption(front, resume);
    const ResumePoint *before = &front->submission.resume;
    if (resume.actions != before->actions || resume.row != before->row ||
        resume.elapsed_ns != before->elapsed_ns) {
        front->grace_ps = 0;
    } else if (node->preempting && front == node->front &&
               node->preempt_asked_ps >= node->front_since_ps) {
        front->grace_ps = 2 * (node->preempt_asked_ps - node->front_since_ps) + PS_PER_US;
    }
    front->submission.resume = resume;
}

void node_charge(Node *node)
{
    const uint64_t now_ps = sim_now_ps(node->scheduler->sim);
    const DmaBuffer *front = node_front(node);
    if (node->front) {
        node->front->context->slice_used_ps += now_ps - node->charged_until_ps;
    }
    if (front && front != node->front) {
        node->front_since_ps = now_ps;
        /* The DPC comes after the start. Traces from before the scheduler's delay go by the DPC. */
        const bool is_exact = node->scheduler->sim->settings.driver_submit_latency_us > 0;
        context_note_start(front->context, front->covering_signal,
                           is_exact ? MIN(front->history.started_ps, now_ps) : now_ps);
    }
    node->front = front;
    node->charged_until_ps = now_ps;
}

static void leave_ring(Node *node, DmaBuffer *buffer)
{
    if (buffer == node->front) {
        node_charge(node);
        node->front = NULL;
    }
    list_remove(&buffer->link);
    node->running_count--;
    buffer->context->running_count--;
    buffer->context->is_mid_split &= buffer->submission.is_last_part;
}

static void return_to_context(DmaBuffer *buffer)
{
    Context *context = buffer->context;
    list_prepend(&context->queued, &buffer->link);
    if (context->lost || context->closed) {
        scheduler_discard_queued(context);
    }
}

bool node_retire_completed(Node *node)
{
    Scheduler *scheduler = node->scheduler;
    const uint32_t count_before = node->running_count;
    note_completions(node, miniport_query_fence(scheduler->miniport, node->id));
    for (DmaBuffer *buffer; (buffer = node_front(node)) && buffer->part_is_done;) {
        leave_ring(node, buffer);
        if (!buffer->submission.is_last_part) {
            dma_buffer_restart_at(buffer, buffer->part_end_bytes);
            return_to_context(buffer);
            continue;
        }
        if (buffer->submission.signal.address) {
            buffer->context->posted_signal = buffer->submission.signal.value;
        }
        scheduler->sim->counters->paging_buffers += buffer->is_paging;
        scheduler->sim->counters->dma_buffers += !buffer->is_paging;
        node_release_buffer(buffer);
    }
    return node->running_count != count_before;
}

/* Going from the newest keeps each context's buffers in order. Their allocations stay reserved. */
void node_requeue(Node *node)
{
    for (DmaBuffer *buffer; (buffer = LIST_LAST(&node->running, DmaBuffer, link));) {
        leave_ring(node, buffer);
        buffer->submission.flags |= SUBMIT_RESUBMISSION;
        return_to_context(buffer);
    }
    node->preempting = false;
}
