#ifndef BRIDGES_VULKAN_INSTANCE_H
#define BRIDGES_VULKAN_INSTANCE_H

#include "bridges/vulkan/registry.h"

typedef struct Instance {
    Registered entry;
    VkInstance handle;
    InstanceCalls next;
} Instance;

#endif
