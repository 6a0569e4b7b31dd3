/*
 * Measures the GPU time of the program's submissions. Each one runs to its end before the call
 * returns, with the simulator paused, and the simulated GPU is then given as much work. So the
 * overlap of CPU and GPU that is lost on the host is there again on the simulated machine.
 */
#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/queue.h"

/* A submission may wait on a timeline semaphore that its own thread is yet to signal. */
#define WORK_TIMEOUT_NS NS_PER_SECOND

/* Work that is queued behind a submission which has not finished cannot be timed. */
static bool reclaim_fence(Queue *queue)
{
    const Device *device = queue->device;
    if (queue->work_is_pending &&
        device->next.GetFenceStatus(device->handle, queue->work_fence) == VK_SUCCESS) {
        queue->work_is_pending =
            device->next.ResetFences(device->handle, 1, &queue->work_fence) != VK_SUCCESS;
    }
    return !queue->work_is_pending;
}

/* Returns the time at which the work starts, or 0 if it is not to be measured. */
static uint64_t begin_work(Queue *queue, uint32_t submit_count)
{
    Link *link = queue->device->link;
    if (submit_count == 0 || !reclaim_fence(queue)) {
        return 0;
    }
    link_lock(link);
    bool is_measured = link->open && link->reply.wants_gpu_time;
    if (is_measured) {
        link_pause(link);
    }
    link_unlock(link);
    return is_measured ? monotonic_ns() : 0;
}

/* An error here is left for the program's next call to find. */
static void end_work(Queue *queue, uint64_t started_ns)
{
    const Device *device = queue->device;
    if (!started_ns) {
        return;
    }
    if (queue_submit(queue, 0, NULL, queue->work_fence) == VK_SUCCESS) {
        queue->work_is_pending = true;
        device->next.WaitForFences(device->handle, 1, &queue->work_fence, VK_TRUE, WORK_TIMEOUT_NS);
    }
    LaunchRequest request = {.kind = LAUNCH_WORK, .gpu_ns = monotonic_ns() - started_ns};
    link_lock(device->link);
    link_request(device->link, request);
    link_unlock(device->link);
}

VkResult layer_QueueSubmit(VkQueue handle, uint32_t count, const VkSubmitInfo *submits,
                           VkFence fence)
{
    Queue *queue = queue_find(handle);
    uint64_t started_ns = begin_work(queue, count);
    VkResult result = queue_submit(queue, count, submits, fence);
    end_work(queue, started_ns);
    return result;
}

static VkResult submit2(Queue *queue, PFN_vkQueueSubmit2 submit, uint32_t count,
                        const VkSubmitInfo2 *submits, VkFence fence)
{
    uint64_t started_ns = begin_work(queue, count);
    pthread_mutex_lock(&queue->lock);
    VkResult result = submit(queue->handle, count, submits, fence);
    pthread_mutex_unlock(&queue->lock);
    end_work(queue, started_ns);
    return result;
}

VkResult layer_QueueSubmit2(VkQueue handle, uint32_t count, const VkSubmitInfo2 *submits,
                            VkFence fence)
{
    Queue *queue = queue_find(handle);
    return submit2(queue, queue->device->next.QueueSubmit2, count, submits, fence);
}

VkResult layer_QueueSubmit2KHR(VkQueue handle, uint32_t count, const VkSubmitInfo2 *submits,
                               VkFence fence)
{
    Queue *queue = queue_find(handle);
    return submit2(queue, queue->device->next.QueueSubmit2KHR, count, submits, fence);
}
