#include "bridges/vulkan/extensions.h"

#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/instance.h"
#include "bridges/vulkan/util.h"

#include <stdlib.h>

/* The loader reads the same list in flipsim_swapchain.json.in. */
static const VkExtensionProperties offered[EXTENSION_COUNT] = {
    [EXTENSION_PRESENT_ID] = {VK_KHR_PRESENT_ID_EXTENSION_NAME, 1},
    [EXTENSION_PRESENT_WAIT] = {VK_KHR_PRESENT_WAIT_EXTENSION_NAME, 1},
    [EXTENSION_DISPLAY_TIMING] = {VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME, 1},
};

/*
 * These would hand the layer's swap chains to the driver, or promise what they do not do. Some are
 * newer than the headers, so they are spelt out.
 */
static const char *const hidden[] = {
    "VK_AMD_display_native_hdr",
    "VK_EXT_display_control",
    "VK_EXT_full_screen_exclusive",
    "VK_EXT_hdr_metadata",
    "VK_EXT_image_compression_control_swapchain",
    "VK_EXT_present_mode_fifo_latest_ready",
    "VK_EXT_present_timing",
    "VK_EXT_swapchain_maintenance1",
    "VK_KHR_display_swapchain",
    "VK_KHR_present_id2",
    "VK_KHR_present_mode_fifo_latest_ready",
    "VK_KHR_present_wait2",
    "VK_KHR_shared_presentable_image",
    "VK_KHR_swapchain_maintenance1",
    "VK_NV_low_latency2",
    "VK_NV_present_barrier",
    "VK_NV_present_metering",
};

/* EXTENSION_COUNT if it is not the layer's. */
static Extension find_offered(const char *name)
{
    Extension each = 0;
    while (each < EXTENSION_COUNT && strcmp(offered[each].extensionName, name) != 0) {
        each++;
    }
    return each;
}

static bool is_hidden(const char *name)
{
    for (uint32_t i = 0; i < COUNT_OF(hidden); i++) {
        if (strcmp(hidden[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static VkResult list_extensions(const Instance *instance, VkPhysicalDevice physical,
                                uint32_t *count, VkExtensionProperties *out)
{
    uint32_t listed = 0, kept = 0;
    VkResult result =
        instance->next.EnumerateDeviceExtensionProperties(physical, NULL, &listed, NULL);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkExtensionProperties *all = calloc((size_t)listed + EXTENSION_COUNT, sizeof(*all));
    if (!all) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    result = instance->next.EnumerateDeviceExtensionProperties(physical, NULL, &listed, all);
    if (result >= VK_SUCCESS) {
        for (uint32_t i = 0; i < listed; i++) {
            const char *name = all[i].extensionName;
            if (!is_hidden(name) && find_offered(name) == EXTENSION_COUNT) {
                all[kept++] = all[i];
            }
        }
        memcpy(all + kept, offered, sizeof(offered));
        result = copy_out(all, kept + EXTENSION_COUNT, sizeof(*all), count, out);
    }
    free(all);
    return result;
}

VkResult layer_EnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                                  uint32_t *count, VkExtensionProperties *out)
{
    const Instance *instance = registry_find(physical);
    if (!layer || !*layer) {
        return list_extensions(instance, physical, count, out);
    }
    if (strcmp(layer, LAUNCH_LAYER_NAME) == 0) {
        return copy_out(offered, EXTENSION_COUNT, sizeof(*offered), count, out);
    }
    return instance->next.EnumerateDeviceExtensionProperties(physical, layer, count, out);
}

static void add_features(VkPhysicalDeviceFeatures2 *features)
{
    VkPhysicalDevicePresentIdFeaturesKHR *id =
        find_structure(features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR);
    VkPhysicalDevicePresentWaitFeaturesKHR *wait = find_structure(
        features->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR);
    if (id) {
        id->presentId = VK_TRUE;
    }
    if (wait) {
        wait->presentWait = VK_TRUE;
    }
}

void layer_GetPhysicalDeviceFeatures2(VkPhysicalDevice physical,
                                      VkPhysicalDeviceFeatures2 *features)
{
    const Instance *instance = registry_find(physical);
    instance->next.GetPhysicalDeviceFeatures2(physical, features);
    add_features(features);
}

void layer_GetPhysicalDeviceFeatures2KHR(VkPhysicalDevice physical,
                                         VkPhysicalDeviceFeatures2 *features)
{
    const Instance *instance = registry_find(physical);
    instance->next.GetPhysicalDeviceFeatures2KHR(physical, features);
    add_features(features);
}

/*
 * A structure taken out of the program's chain for the length of a call. The chain cannot be
 * copied instead, since it may hold structures of sizes that these headers do not know.
 */
typedef struct Unlinked {
    VkBaseOutStructure *before, *structure;
} Unlinked;

static Unlinked unlink_structure(VkBaseOutStructure *head, VkStructureType type)
{
    for (VkBaseOutStructure *before = head; before->pNext; before = before->pNext) {
        VkBaseOutStructure *structure = before->pNext;
        if (structure->sType == type) {
            before->pNext = structure->pNext;
            return (Unlinked){before, structure};
        }
    }
    return (Unlinked){0};
}

static void relink_structure(Unlinked unlinked)
{
    if (unlinked.before) {
        unlinked.before->pNext = unlinked.structure;
    }
}

VkResult extensions_create_device(PFN_vkCreateDevice create, VkPhysicalDevice physical,
                                  const VkDeviceCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkDevice *handle,
                                  uint32_t *enabled)
{
    const char **names = calloc((size_t)info->enabledExtensionCount + 1, sizeof(*names));
    if (!names) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    VkDeviceCreateInfo reduced = *info;
    reduced.ppEnabledExtensionNames = names;
    reduced.enabledExtensionCount = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        const char *name = info->ppEnabledExtensionNames[i];
        Extension extension = find_offered(name);
        if (is_hidden(name)) {
            free(names);
            return VK_ERROR_EXTENSION_NOT_PRESENT;
        }
        if (extension == EXTENSION_COUNT) {
            names[reduced.enabledExtensionCount++] = name;
        } else {
            *enabled |= 1U << extension;
        }
    }
    VkBaseOutStructure head = {.pNext = (VkBaseOutStructure *)info->pNext};
    Unlinked id =
        unlink_structure(&head, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR);
    Unlinked wait =
        unlink_structure(&head, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR);
    reduced.pNext = head.pNext;
    VkResult result = create(physical, &reduced, allocator, handle);
    relink_structure(wait);
    relink_structure(id);
    free(names);
    return result;
}
