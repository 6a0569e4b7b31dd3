/* Fences and interrupts. */
#include "driver/verifier/state.h"
#include "sim/control_registers.h"

void verify_submit_command(Adapter *adapter, const Submission *submission)
{
    Verifier *verifier = verifier_of(adapter);
    NodeWatch *node = &verifier->nodes[submission->node];
    if (!node->has_submitted) {
        *node = (NodeWatch){true, submission->fence_id, submission->fence_id - 1};
    } else if (fence_reached(submission->fence_id, node->submitted_id)) {
        node->submitted_id = submission->fence_id;
    }
    verifier->driver->DxgkDdiSubmitCommand(verifier->adapter, submission);
}

CompletedFence verify_query_current_fence(Adapter *adapter, NodeId node)
{
    Verifier *verifier = verifier_of(adapter);
    NodeWatch *watch = &verifier->nodes[node];
    const CompletedFence fence =
        verifier->driver->DxgkDdiQueryCurrentFence(verifier->adapter, node);
    if (!watch->has_submitted) {
        return fence;
    }
    if (fence.id - watch->completed_id > watch->submitted_id - watch->completed_id) {
        verifier_fail(verifier, DDI_QUERY_CURRENT_FENCE,
                      "fence %u of node %d is out of order: %u had completed already, and the "
                      "newest that was submitted is %u",
                      fence.id, node, watch->completed_id, watch->submitted_id);
        return (CompletedFence){.id = watch->completed_id};
    }
    if (fence.id != watch->completed_id &&
        !verifier_check_past(verifier, DDI_QUERY_CURRENT_FENCE, "the fence", fence.time_ps)) {
        return (CompletedFence){.id = watch->completed_id};
    }
    watch->completed_id = fence.id;
    return fence;
}

static uint32_t pending_interrupts(const KernelInterface *kernel)
{
    return kernel->DxgkCbReadRegister(kernel->device_handle, IRQ_BASE + IRQ_STATUS) &
           kernel->DxgkCbReadRegister(kernel->device_handle, IRQ_BASE + IRQ_ENABLE);
}

/* The line is level-triggered, so a routine may leave some causes for its next call. */
void verify_interrupt_routine(Adapter *adapter)
{
    Verifier *verifier = verifier_of(adapter);
    const uint32_t pending = pending_interrupts(&verifier->kernel);
    verifier->owes_dpc = false;
    verifier->driver->DxgkDdiInterruptRoutine(verifier->adapter);
    if (pending && pending_interrupts(&verifier->kernel) == pending) {
        verifier_fail(verifier, DDI_INTERRUPT_ROUTINE,
                      "it acknowledged none of IRQ_STATUS %#x, so the interrupt never ends",
                      pending);
    } else if (verifier->owes_dpc) {
        verifier_fail(verifier, DDI_INTERRUPT_ROUTINE,
                      "it notified the kernel of an interrupt, and then queued no DPC");
    }
}

void verify_notify_interrupt(void *handle, const InterruptData *data)
{
    Verifier *verifier = handle;
    const bool is_of_node = data->type == INTERRUPT_DMA_COMPLETED ||
                            data->type == INTERRUPT_DMA_PREEMPTED ||
                            data->type == INTERRUPT_DMA_FAULTED;
    if (data->unit >= (is_of_node ? (uint32_t)NODE_COUNT : MAX_HEADS)) {
        verifier_fail(verifier, DDI_INTERRUPT_ROUTINE, "it named %s %u, and there is none",
                      is_of_node ? "node" : "source", data->unit);
        return;
    }
    verifier->owes_dpc = true;
    verifier->kernel.DxgkCbNotifyInterrupt(verifier->kernel.device_handle, data);
}

void verify_queue_dpc(void *handle)
{
    Verifier *verifier = handle;
    verifier->owes_dpc = false;
    verifier->kernel.DxgkCbQueueDpc(verifier->kernel.device_handle);
}
