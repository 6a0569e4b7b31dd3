/* A surface is the driver's object, but what it can do is what the simulated window can. */
#ifndef BRIDGES_VULKAN_SURFACE_H
#define BRIDGES_VULKAN_SURFACE_H

#include "bridges/vulkan/dispatch.h"

#include <stdbool.h>

bool surface_has_format(VkFormat format);

#endif
