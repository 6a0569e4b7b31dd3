/* The program's queues, which the layer submits to as well. */
#ifndef BRIDGES_VULKAN_QUEUE_H
#define BRIDGES_VULKAN_QUEUE_H

#include "bridges/vulkan/device.h"

struct Queue {
    Device *device;
    VkQueue handle;
    uint32_t family;
    /* Acquire submits to a queue that the program may be using on another thread. */
    pthread_mutex_t lock;

    /* Only calls on this queue use the rest, and the program must not overlap those. */
    VkFence present_fence, work_fence;
    bool work_is_pending; /* the wait for work_fence was given up */
    VkCommandPool pool;
    VkCommandBuffer commands;
};

VkResult queues_create(Device *device, const VkDeviceCreateInfo *info);
void queues_destroy(Device *device);

Queue *queue_find(VkQueue handle);

/* vkQueueSubmit under the queue's lock. */
VkResult queue_submit(Queue *queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence);

/* Begins to record queue->commands, which must not be running. */
VkResult queue_begin_commands(Queue *queue);

#endif
