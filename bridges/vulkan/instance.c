/* Joins an instance's chain of layers. */
#include "bridges/vulkan/instance.h"

#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/util.h"

#include <stdlib.h>

static VkLayerInstanceCreateInfo *find_layer_link(const VkInstanceCreateInfo *info)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO;
    VkLayerInstanceCreateInfo *each = find_structure(info->pNext, type);
    while (each && each->function != VK_LAYER_LINK_INFO) {
        each = find_structure(each->pNext, type);
    }
    return each;
}

VkResult layer_CreateInstance(const VkInstanceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkInstance *handle)
{
    VkLayerInstanceCreateInfo *chain = find_layer_link(info);
    if (!chain) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    Instance *instance = calloc(1, sizeof(*instance));
    if (!instance) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    PFN_vkGetInstanceProcAddr look_up = chain->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)look_up(NULL, "vkCreateInstance");
    VkResult result = create(info, allocator, handle);
    if (result != VK_SUCCESS) {
        free(instance);
        return result;
    }
    instance->handle = *handle;
    instance->next.GetInstanceProcAddr = look_up;
#define LOAD(name) instance->next.name = (PFN_vk##name)look_up(*handle, "vk" #name);
    INSTANCE_CALLS(LOAD)
#undef LOAD
    registry_add(&instance->entry, *handle);
    return VK_SUCCESS;
}

void layer_DestroyInstance(VkInstance handle, const VkAllocationCallbacks *allocator)
{
    Instance *instance = registry_find(handle);
    registry_remove(&instance->entry);
    instance->next.DestroyInstance(handle, allocator);
    free(instance);
}
