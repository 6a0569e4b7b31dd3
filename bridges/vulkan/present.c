/* vkQueuePresentKHR, which hands a finished frame to the simulator. */
#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/swapchain.h"
#include "bridges/vulkan/util.h"

#include <stdlib.h>

/* Consumes the present's semaphores, runs `commands` if there are any, and waits for both. */
static VkResult finish_rendering(Queue *queue, const VkPresentInfoKHR *info,
                                 VkCommandBuffer commands)
{
    const Device *device = queue->device;
    VkPipelineStageFlags *stages = calloc((size_t)info->waitSemaphoreCount + 1, sizeof(*stages));
    if (!stages) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    for (uint32_t i = 0; i < info->waitSemaphoreCount; i++) {
        stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    }
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .waitSemaphoreCount = info->waitSemaphoreCount,
                           .pWaitSemaphores = info->pWaitSemaphores,
                           .pWaitDstStageMask = stages,
                           .commandBufferCount = commands ? 1 : 0,
                           .pCommandBuffers = &commands};
    VkResult result = queue_submit(queue, 1, &submit, queue->present_fence);
    free(stages);
    if (result == VK_SUCCESS) {
        result = device->next.WaitForFences(device->handle, 1, &queue->present_fence, VK_TRUE,
                                            UINT64_MAX);
    }
    if (result == VK_SUCCESS) {
        result = device->next.ResetFences(device->handle, 1, &queue->present_fence);
    }
    return result;
}

static VkResult share_pixels(Queue *queue, const VkPresentInfoKHR *info, uint32_t which)
{
    const Swapchain *chain = swapchain_from_handle(info->pSwapchains[which]);
    VkImage image = chain->images[info->pImageIndices[which]].handle;
    VkResult result = readback_record(&chain->readback, queue, image);
    if (result == VK_SUCCESS) {
        result = finish_rendering(queue, info, queue->commands);
    }
    if (result == VK_SUCCESS) {
        memcpy(queue->device->link->pixels, chain->readback.pixels, chain->readback.bytes);
    }
    return result;
}

static Frame describe_frame(const VkPresentInfoKHR *info, uint32_t which)
{
    const VkPresentIdKHR *ids = find_structure(info->pNext, VK_STRUCTURE_TYPE_PRESENT_ID_KHR);
    const VkPresentTimesInfoGOOGLE *times =
        find_structure(info->pNext, VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE);
    Frame frame = {.present_id = ids && ids->pPresentIds ? ids->pPresentIds[which] : 0};
    if (times && times->pTimes) {
        frame.wants_timing = true;
        frame.time = times->pTimes[which];
    }
    return frame;
}

/* Presents to the open swap chain, which is info->pSwapchains[which]. */
static VkResult present(Queue *queue, const VkPresentInfoKHR *info, uint32_t which)
{
    Link *link = queue->device->link;
    link_lock(link);
    link_pause(link);
    bool wants_pixels = link->reply.wants_pixels;
    link_unlock(link);

    VkResult result =
        wants_pixels ? share_pixels(queue, info, which) : finish_rendering(queue, info, NULL);

    link_lock(link);
    if (result == VK_SUCCESS) {
        Frame frame = describe_frame(info, which);
        result = link_present(link, swapchain_from_handle(info->pSwapchains[which])->mode, &frame);
    } else {
        /* Only a request ends the pause. */
        link_request(link, (LaunchRequest){.kind = LAUNCH_QUERY});
    }
    link_unlock(link);
    return result;
}

/* info->swapchainCount if all are retired. */
static uint32_t find_open(Link *link, const VkPresentInfoKHR *info)
{
    uint32_t which = 0;
    link_lock(link);
    while (which < info->swapchainCount &&
           swapchain_from_handle(info->pSwapchains[which]) != link->open) {
        which++;
    }
    link_unlock(link);
    return which;
}

VkResult layer_QueuePresentKHR(VkQueue handle, const VkPresentInfoKHR *info)
{
    Queue *queue = queue_find(handle);
    uint32_t open = find_open(queue->device->link, info);
    VkResult result = open < info->swapchainCount ? present(queue, info, open)
                                                  : finish_rendering(queue, info, NULL);
    VkResult overall = result;
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        Swapchain *chain = swapchain_from_handle(info->pSwapchains[i]);
        chain->images[info->pImageIndices[i]].is_acquired = false;
        chain->queue = queue;
        if (info->pResults) {
            info->pResults[i] = i == open ? result : VK_ERROR_OUT_OF_DATE_KHR;
        }
        if (i != open && overall == VK_SUCCESS) {
            overall = VK_ERROR_OUT_OF_DATE_KHR;
        }
    }
    return overall;
}
