#include "bridges/vulkan/queue.h"

#include "bridges/vulkan/hooks.h"

#include <stdlib.h>

static VkResult add_queue(Device *device, const VkDeviceQueueCreateInfo *info, uint32_t index)
{
    Queue *queue = &device->queues[device->queue_count++];
    queue->device = device;
    queue->family = info->queueFamilyIndex;
    pthread_mutex_init(&queue->lock, NULL);
    if (info->flags) {
        VkDeviceQueueInfo2 which = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_INFO_2,
                                    .flags = info->flags,
                                    .queueFamilyIndex = queue->family,
                                    .queueIndex = index};
        device->next.GetDeviceQueue2(device->handle, &which, &queue->handle);
    } else {
        device->next.GetDeviceQueue(device->handle, queue->family, index, &queue->handle);
    }
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkResult result = device->set_loader_data(device->handle, queue->handle);
    if (result == VK_SUCCESS) {
        result = device->next.CreateFence(device->handle, &fence, NULL, &queue->present_fence);
    }
    if (result == VK_SUCCESS) {
        result = device->next.CreateFence(device->handle, &fence, NULL, &queue->work_fence);
    }
    return result;
}

VkResult queues_create(Device *device, const VkDeviceCreateInfo *info)
{
    size_t count = 0;
    for (uint32_t i = 0; i < info->queueCreateInfoCount; i++) {
        count += info->pQueueCreateInfos[i].queueCount;
    }
    if (count == 0) {
        return VK_SUCCESS;
    }
    device->queues = calloc(count, sizeof(*device->queues));
    VkResult result = device->queues ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < info->queueCreateInfoCount; i++) {
        const VkDeviceQueueCreateInfo *family = &info->pQueueCreateInfos[i];
        for (uint32_t index = 0; index < family->queueCount && result == VK_SUCCESS; index++) {
            result = add_queue(device, family, index);
        }
    }
    return result;
}

void queues_destroy(Device *device)
{
    /* The program has waited for its own submissions, but knows nothing of the layer's. */
    if (device->queue_count) {
        device->next.DeviceWaitIdle(device->handle);
    }
    for (uint32_t i = 0; i < device->queue_count; i++) {
        Queue *queue = &device->queues[i];
        device->next.DestroyCommandPool(device->handle, queue->pool, NULL);
        device->next.DestroyFence(device->handle, queue->work_fence, NULL);
        device->next.DestroyFence(device->handle, queue->present_fence, NULL);
        pthread_mutex_destroy(&queue->lock);
    }
    free(device->queues);
}

Queue *queue_find(VkQueue handle)
{
    const Device *device = registry_find(handle);
    Queue *queue = device->queues;
    while (queue->handle != handle) {
        queue++;
    }
    return queue;
}

VkResult queue_submit(Queue *queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
    pthread_mutex_lock(&queue->lock);
    VkResult result = queue->device->next.QueueSubmit(queue->handle, count, submits, fence);
    pthread_mutex_unlock(&queue->lock);
    return result;
}

static VkResult allocate_commands(Queue *queue)
{
    const Device *device = queue->device;
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = queue->family};
    VkResult result =
        queue->pool ? VK_SUCCESS
                    : device->next.CreateCommandPool(device->handle, &pool, NULL, &queue->pool);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = queue->pool,
                                        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                        .commandBufferCount = 1};
    result = device->next.AllocateCommandBuffers(device->handle, &info, &queue->commands);
    return result == VK_SUCCESS ? device->set_loader_data(device->handle, queue->commands) : result;
}

VkResult queue_begin_commands(Queue *queue)
{
    VkResult result = queue->commands ? VK_SUCCESS : allocate_commands(queue);
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return result == VK_SUCCESS ? queue->device->next.BeginCommandBuffer(queue->commands, &info)
                                : result;
}

VkResult layer_QueueBindSparse(VkQueue handle, uint32_t count, const VkBindSparseInfo *binds,
                               VkFence fence)
{
    Queue *queue = queue_find(handle);
    pthread_mutex_lock(&queue->lock);
    VkResult result = queue->device->next.QueueBindSparse(handle, count, binds, fence);
    pthread_mutex_unlock(&queue->lock);
    return result;
}

VkResult layer_QueueWaitIdle(VkQueue handle)
{
    Queue *queue = queue_find(handle);
    pthread_mutex_lock(&queue->lock);
    VkResult result = queue->device->next.QueueWaitIdle(handle);
    pthread_mutex_unlock(&queue->lock);
    return result;
}

VkResult layer_DeviceWaitIdle(VkDevice handle)
{
    Device *device = registry_find(handle);
    for (uint32_t i = 0; i < device->queue_count; i++) {
        pthread_mutex_lock(&device->queues[i].lock);
    }
    VkResult result = device->next.DeviceWaitIdle(handle);
    for (uint32_t i = 0; i < device->queue_count; i++) {
        pthread_mutex_unlock(&device->queues[i].lock);
    }
    return result;
}
