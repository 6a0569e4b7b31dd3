/* Vulkan's conventions: structure chains, and arrays that are asked for twice. */
#ifndef BRIDGES_VULKAN_UTIL_H
#define BRIDGES_VULKAN_UTIL_H

#include "bridges/vulkan/dispatch.h"

#include <string.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/* The first structure of `type` in a pNext chain, or NULL. Like strchr, it drops the const. */
static inline void *find_structure(const void *chain, VkStructureType type)
{
    const VkBaseInStructure *each = chain;
    while (each && each->sType != type) {
        each = each->pNext;
    }
    return (void *)each;
}

/* Sets *count to how many of the `available` items go in `out`, or to all if it is NULL. */
static inline VkResult count_out(uint32_t available, uint32_t *count, const void *out)
{
    if (out && *count < available) {
        return VK_INCOMPLETE;
    }
    *count = available;
    return VK_SUCCESS;
}

static inline VkResult copy_out(const void *items, uint32_t available, size_t item_bytes,
                                uint32_t *count, void *out)
{
    VkResult result = count_out(available, count, out);
    if (out) {
        memcpy(out, items, *count * item_bytes);
    }
    return result;
}

#endif
