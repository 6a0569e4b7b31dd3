/* vkAcquireNextImageKHR, which returns when the simulated swap chain has a buffer free. */
#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/swapchain.h"

static uint32_t count_acquired(const Swapchain *chain)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < chain->image_count; i++) {
        count += chain->images[i].is_acquired;
    }
    return count;
}

static VkResult wait_for_buffer(const Swapchain *chain, bool may_wait)
{
    Link *link = chain->device->link;
    LaunchRequest request = {
        .kind = LAUNCH_ACQUIRE, .frames = count_acquired(chain), .may_wait = may_wait};
    link_lock(link);
    VkResult result = link->open == chain ? link_request(link, request) : VK_ERROR_OUT_OF_DATE_KHR;
    link_unlock(link);
    if (result == VK_NOT_READY || (result == VK_SUCCESS && request.frames == chain->image_count)) {
        return may_wait ? VK_TIMEOUT : VK_NOT_READY;
    }
    return result;
}

/* The image is ready at once, but only a queue can signal a binary semaphore or a fence. */
static VkResult signal_ready(Queue *queue, VkSemaphore semaphore, VkFence fence)
{
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .signalSemaphoreCount = semaphore ? 1 : 0,
                           .pSignalSemaphores = &semaphore};
    return queue_submit(queue, 1, &submit, fence);
}

VkResult layer_AcquireNextImageKHR(VkDevice device, VkSwapchainKHR handle, uint64_t timeout_ns,
                                   VkSemaphore semaphore, VkFence fence, uint32_t *index)
{
    (void)device;
    Swapchain *chain = swapchain_from_handle(handle);
    VkResult result = wait_for_buffer(chain, timeout_ns != 0);
    if (result == VK_SUCCESS) {
        result = signal_ready(chain->queue, semaphore, fence);
    }
    if (result != VK_SUCCESS) {
        return result;
    }
    do {
        *index = chain->next_image;
        chain->next_image = (*index + 1) % chain->image_count;
    } while (chain->images[*index].is_acquired);
    chain->images[*index].is_acquired = true;
    return VK_SUCCESS;
}

VkResult layer_AcquireNextImage2KHR(VkDevice device, const VkAcquireNextImageInfoKHR *info,
                                    uint32_t *index)
{
    return layer_AcquireNextImageKHR(device, info->swapchain, info->timeout, info->semaphore,
                                     info->fence, index);
}
