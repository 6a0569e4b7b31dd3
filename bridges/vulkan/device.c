/* Joins a device's chain of layers. */
#include "bridges/vulkan/device.h"

#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/queue.h"
#include "bridges/vulkan/util.h"

#include <stdlib.h>

static VkLayerDeviceCreateInfo *find_loader_info(const VkDeviceCreateInfo *info,
                                                 VkLayerFunction function)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceCreateInfo *each = find_structure(info->pNext, type);
    while (each && each->function != function) {
        each = find_structure(each->pNext, type);
    }
    return each;
}

static void load_calls(Device *device, const Instance *instance, PFN_vkGetDeviceProcAddr look_up)
{
    device->next.GetDeviceProcAddr = look_up;
#define LOAD(name) device->next.name = (PFN_vk##name)look_up(device->handle, "vk" #name);
    DEVICE_CALLS(LOAD)
#undef LOAD
    /* mpv calls these without enabling their extension, when only the instance gives them. */
#define LOAD_IF_MISSING(name)                                                               \
    if (!device->next.name) {                                                               \
        device->next.name =                                                                 \
            (PFN_vk##name)instance->next.GetInstanceProcAddr(instance->handle, "vk" #name); \
    }
    LOAD_IF_MISSING(SetDebugUtilsObjectNameEXT)
    LOAD_IF_MISSING(SetDebugUtilsObjectTagEXT)
#undef LOAD_IF_MISSING
}

VkResult layer_CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkDevice *handle)
{
    const Instance *instance = registry_find(physical);
    VkLayerDeviceCreateInfo *chain = find_loader_info(info, VK_LAYER_LINK_INFO);
    const VkLayerDeviceCreateInfo *callback = find_loader_info(info, VK_LOADER_DATA_CALLBACK);
    if (!chain || !callback) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    Device *device = calloc(1, sizeof(*device));
    if (!device) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    const VkLayerDeviceLink *below = chain->u.pLayerInfo;
    chain->u.pLayerInfo = below->pNext;
    PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)below->pfnNextGetInstanceProcAddr(instance->handle, "vkCreateDevice");
    device->link = registry_link();
    VkResult result = device->link ? extensions_create_device(create, physical, info, allocator,
                                                              handle, &device->extensions)
                                   : create(physical, info, allocator, handle);
    if (result != VK_SUCCESS) {
        free(device);
        return result;
    }
    device->handle = *handle;
    device->set_loader_data = callback->u.pfnSetDeviceLoaderData;
    load_calls(device, instance, below->pfnNextGetDeviceProcAddr);
    instance->next.GetPhysicalDeviceMemoryProperties(physical, &device->memory);
    registry_add(&device->entry, *handle);
    result = device->link ? queues_create(device, info) : VK_SUCCESS;
    if (result != VK_SUCCESS) {
        layer_DestroyDevice(*handle, allocator);
    }
    return result;
}

void layer_DestroyDevice(VkDevice handle, const VkAllocationCallbacks *allocator)
{
    Device *device = registry_find(handle);
    queues_destroy(device);
    registry_remove(&device->entry);
    device->next.DestroyDevice(handle, allocator);
    free(device);
}

static bool find_memory_type(const Device *device, uint32_t allowed, VkMemoryPropertyFlags flags,
                             uint32_t *type)
{
    for (*type = 0; *type < device->memory.memoryTypeCount; ++*type) {
        if (allowed >> *type & 1 &&
            (device->memory.memoryTypes[*type].propertyFlags & flags) == flags) {
            return true;
        }
    }
    return false;
}

VkResult device_allocate(const Device *device, const VkMemoryRequirements *requirements,
                         VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                         VkDeviceMemory *memory)
{
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = requirements->size};
    uint32_t allowed = requirements->memoryTypeBits;
    if (!find_memory_type(device, allowed, required | preferred, &info.memoryTypeIndex) &&
        !find_memory_type(device, allowed, required, &info.memoryTypeIndex)) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    return device->next.AllocateMemory(device->handle, &info, NULL, memory);
}
