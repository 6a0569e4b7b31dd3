/*
 * Calls that are not about presenting but may name a swap chain, in extensions too common to hide.
 * The driver would take the layer's swap chain for one of its own, so it must not see them.
 */
#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/swapchain.h"
#include "bridges/vulkan/util.h"

#include <stdio.h>
#include <stdlib.h>

/* Names and tags are only for debuggers, so a swap chain's are dropped. */
#define DEFINE_LABEL_HOOK(call, Info, swapchain_type)                                             \
    VkResult layer_##call(VkDevice handle, const Info *info)                                      \
    {                                                                                             \
        const Device *device = registry_find(handle);                                             \
        return info->objectType == swapchain_type ? VK_SUCCESS : device->next.call(handle, info); \
    }

DEFINE_LABEL_HOOK(SetDebugUtilsObjectNameEXT, VkDebugUtilsObjectNameInfoEXT,
                  VK_OBJECT_TYPE_SWAPCHAIN_KHR)
DEFINE_LABEL_HOOK(SetDebugUtilsObjectTagEXT, VkDebugUtilsObjectTagInfoEXT,
                  VK_OBJECT_TYPE_SWAPCHAIN_KHR)
DEFINE_LABEL_HOOK(DebugMarkerSetObjectNameEXT, VkDebugMarkerObjectNameInfoEXT,
                  VK_DEBUG_REPORT_OBJECT_TYPE_SWAPCHAIN_KHR_EXT)
DEFINE_LABEL_HOOK(DebugMarkerSetObjectTagEXT, VkDebugMarkerObjectTagInfoEXT,
                  VK_DEBUG_REPORT_OBJECT_TYPE_SWAPCHAIN_KHR_EXT)

/* Where the slot's entry is linked, or would be. */
static PrivateData **find_private_data(Swapchain *chain, VkPrivateDataSlot slot)
{
    PrivateData **place = &chain->private_data;
    while (*place && (*place)->slot != slot) {
        place = &(*place)->next;
    }
    return place;
}

static VkResult set_private_data(Swapchain *chain, VkPrivateDataSlot slot, uint64_t value)
{
    link_lock(chain->device->link);
    PrivateData **place = find_private_data(chain, slot);
    PrivateData *data = *place ? *place : calloc(1, sizeof(*data));
    if (data) {
        data->slot = slot;
        data->value = value;
        *place = data;
    }
    link_unlock(chain->device->link);
    return data ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

static uint64_t get_private_data(Swapchain *chain, VkPrivateDataSlot slot)
{
    link_lock(chain->device->link);
    const PrivateData *data = *find_private_data(chain, slot);
    uint64_t value = data ? data->value : 0;
    link_unlock(chain->device->link);
    return value;
}

#define DEFINE_PRIVATE_DATA_HOOKS(set, get)                                                       \
    VkResult layer_##set(VkDevice handle, VkObjectType type, uint64_t object,                     \
                         VkPrivateDataSlot slot, uint64_t value)                                  \
    {                                                                                             \
        const Device *device = registry_find(handle);                                             \
        return type == VK_OBJECT_TYPE_SWAPCHAIN_KHR                                               \
                   ? set_private_data(swapchain_from_object(object), slot, value)                 \
                   : device->next.set(handle, type, object, slot, value);                         \
    }                                                                                             \
    void layer_##get(VkDevice handle, VkObjectType type, uint64_t object, VkPrivateDataSlot slot, \
                     uint64_t *value)                                                             \
    {                                                                                             \
        const Device *device = registry_find(handle);                                             \
        if (type == VK_OBJECT_TYPE_SWAPCHAIN_KHR) {                                               \
            *value = get_private_data(swapchain_from_object(object), slot);                       \
        } else {                                                                                  \
            device->next.get(handle, type, object, slot, value);                                  \
        }                                                                                         \
    }

DEFINE_PRIVATE_DATA_HOOKS(SetPrivateData, GetPrivateData)
DEFINE_PRIVATE_DATA_HOOKS(SetPrivateDataEXT, GetPrivateDataEXT)

/* Device groups alias a swap chain's memory in this way. Only such an image can be bound to it. */
VkResult layer_CreateImage(VkDevice handle, const VkImageCreateInfo *info,
                           const VkAllocationCallbacks *allocator, VkImage *image)
{
    const Device *device = registry_find(handle);
    const VkImageSwapchainCreateInfoKHR *alias =
        find_structure(info->pNext, VK_STRUCTURE_TYPE_IMAGE_SWAPCHAIN_CREATE_INFO_KHR);
    if (alias && alias->swapchain) {
        fputs("flipsim: the program asked for an image in a swap chain's memory "
              "(VkImageSwapchainCreateInfoKHR), which `flipsim launch` does not support.\n",
              stderr);
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    return device->next.CreateImage(handle, info, allocator, image);
}
