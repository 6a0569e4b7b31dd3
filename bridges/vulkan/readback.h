/* Brings a presented image to the host. */
#ifndef BRIDGES_VULKAN_READBACK_H
#define BRIDGES_VULKAN_READBACK_H

#include "bridges/vulkan/queue.h"

typedef struct Readback {
    VkExtent2D extent;
    size_t bytes;
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *pixels;
} Readback;

/* `readback` starts zeroed, and is to be destroyed even if this fails. */
VkResult readback_create(Readback *readback, const Device *device, VkExtent2D extent);
void readback_destroy(Readback *readback, const Device *device);

/* Records the copy in queue->commands. When they have run, readback->pixels holds the image. */
VkResult readback_record(const Readback *readback, Queue *queue, VkImage image);

#endif
