#ifndef BRIDGES_VULKAN_DEVICE_H
#define BRIDGES_VULKAN_DEVICE_H

#include "bridges/vulkan/extensions.h"
#include "bridges/vulkan/instance.h"

typedef struct Queue Queue;

typedef struct Device {
    Registered entry;
    VkDevice handle;
    DeviceCalls next;
    /* Makes a queue or a command buffer that the loader has not seen fit to pass down the chain. */
    PFN_vkSetDeviceLoaderData set_loader_data;
    Link *link;
    uint32_t extensions; /* a bit for each Extension that is enabled */
    VkPhysicalDeviceMemoryProperties memory;
    Queue *queues;
    uint32_t queue_count;
} Device;

/* Allocates memory that has the `required` properties, and the `preferred` ones if any has. */
VkResult device_allocate(const Device *device, const VkMemoryRequirements *requirements,
                         VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                         VkDeviceMemory *memory);

#endif
