/* The device extensions that the layer adds, and those that it hides. */
#ifndef BRIDGES_VULKAN_EXTENSIONS_H
#define BRIDGES_VULKAN_EXTENSIONS_H

#include "bridges/vulkan/dispatch.h"

typedef enum Extension {
    EXTENSION_PRESENT_ID,
    EXTENSION_PRESENT_WAIT,
    EXTENSION_DISPLAY_TIMING,
    EXTENSION_COUNT
} Extension;

/*
 * Creates a device without the layer's own extensions and features, which the driver may lack and
 * does not need. *enabled gets a bit for each Extension that the program asked for.
 */
VkResult extensions_create_device(PFN_vkCreateDevice create, VkPhysicalDevice physical,
                                  const VkDeviceCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkDevice *handle,
                                  uint32_t *enabled);

#endif
