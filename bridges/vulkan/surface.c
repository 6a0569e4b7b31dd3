#include "bridges/vulkan/surface.h"

#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/instance.h"
#include "bridges/vulkan/util.h"

#include <stdlib.h>

/* Both are laid out as the shared memory is, so a frame is copied and never converted. */
static const VkSurfaceFormatKHR formats[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
    {VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
};

static const VkPresentModeKHR modes[LAUNCH_MODE_COUNT] = {
    [LAUNCH_IMMEDIATE] = VK_PRESENT_MODE_IMMEDIATE_KHR,
    [LAUNCH_MAILBOX] = VK_PRESENT_MODE_MAILBOX_KHR,
    [LAUNCH_FIFO] = VK_PRESENT_MODE_FIFO_KHR,
    [LAUNCH_FIFO_RELAXED] = VK_PRESENT_MODE_FIFO_RELAXED_KHR,
};

bool surface_has_format(VkFormat format)
{
    for (uint32_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].format == format) {
            return true;
        }
    }
    return false;
}

static VkResult query_window(VkExtent2D *extent)
{
    Link *link = registry_link();
    link_lock(link);
    VkResult result = link_request(link, (LaunchRequest){.kind = LAUNCH_QUERY});
    *extent = (VkExtent2D){link->reply.width, link->reply.height};
    link_unlock(link);
    return result == VK_ERROR_SURFACE_LOST_KHR ? result : VK_SUCCESS;
}

/* To present is to copy an image, so any queue that can copy will do. */
VkResult layer_GetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice physical, uint32_t family,
                                                  VkSurfaceKHR surface, VkBool32 *supported)
{
    (void)surface;
    const Instance *instance = registry_find(physical);
    uint32_t count = family + 1;
    VkQueueFamilyProperties *families = calloc(count, sizeof(*families));
    if (!families) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    instance->next.GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    *supported = (families[family].queueFlags &
                  (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT)) != 0;
    free(families);
    return VK_SUCCESS;
}

/* Vulkan requires all but storage of every driver, for these formats. */
static VkImageUsageFlags supported_usage(VkPhysicalDevice physical)
{
    const Instance *instance = registry_find(physical);
    VkFormatProperties format;
    instance->next.GetPhysicalDeviceFormatProperties(physical, formats[0].format, &format);
    bool has_storage = format.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
    return VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
           VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
           VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT | (has_storage ? VK_IMAGE_USAGE_STORAGE_BIT : 0);
}

VkResult layer_GetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice physical,
                                                       VkSurfaceKHR surface,
                                                       VkSurfaceCapabilitiesKHR *capabilities)
{
    (void)surface;
    VkExtent2D window;
    VkResult result = query_window(&window);
    *capabilities = (VkSurfaceCapabilitiesKHR){
        .minImageCount = LAUNCH_MIN_IMAGES,
        .maxImageCount = LAUNCH_MAX_IMAGES,
        .currentExtent = window,
        .minImageExtent = window,
        .maxImageExtent = window,
        .maxImageArrayLayers = 1,
        .supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .supportedUsageFlags = supported_usage(physical),
    };
    return result;
}

/* VK_EXT_surface_maintenance1 belongs to the instance, where a layer cannot hide an extension. */
static void describe_maintenance(const void *query, VkSurfaceCapabilities2KHR *out)
{
    const VkSurfacePresentModeEXT *mode =
        find_structure(query, VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_EXT);
    VkSurfacePresentModeCompatibilityEXT *compatible =
        find_structure(out->pNext, VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_COMPATIBILITY_EXT);
    VkSurfacePresentScalingCapabilitiesEXT *scaling =
        find_structure(out->pNext, VK_STRUCTURE_TYPE_SURFACE_PRESENT_SCALING_CAPABILITIES_EXT);
    if (mode && compatible) {
        copy_out(&mode->presentMode, 1, sizeof(mode->presentMode), &compatible->presentModeCount,
                 compatible->pPresentModes);
    }
    if (scaling) {
        *scaling = (VkSurfacePresentScalingCapabilitiesEXT){
            .sType = scaling->sType,
            .pNext = scaling->pNext,
            .minScaledImageExtent = out->surfaceCapabilities.minImageExtent,
            .maxScaledImageExtent = out->surfaceCapabilities.maxImageExtent,
        };
    }
}

VkResult layer_GetPhysicalDeviceSurfaceCapabilities2KHR(VkPhysicalDevice physical,
                                                        const VkPhysicalDeviceSurfaceInfo2KHR *info,
                                                        VkSurfaceCapabilities2KHR *out)
{
    VkResult result = layer_GetPhysicalDeviceSurfaceCapabilitiesKHR(physical, info->surface,
                                                                    &out->surfaceCapabilities);
    VkSurfaceProtectedCapabilitiesKHR *protection =
        find_structure(out->pNext, VK_STRUCTURE_TYPE_SURFACE_PROTECTED_CAPABILITIES_KHR);
    if (protection) {
        protection->supportsProtected = VK_FALSE;
    }
    describe_maintenance(info->pNext, out);
    return result;
}

VkResult layer_GetPhysicalDeviceSurfaceCapabilities2EXT(VkPhysicalDevice physical,
                                                        VkSurfaceKHR surface,
                                                        VkSurfaceCapabilities2EXT *out)
{
    VkSurfaceCapabilitiesKHR plain;
    VkResult result = layer_GetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, &plain);
    *out = (VkSurfaceCapabilities2EXT){
        .sType = out->sType,
        .pNext = out->pNext,
        .minImageCount = plain.minImageCount,
        .maxImageCount = plain.maxImageCount,
        .currentExtent = plain.currentExtent,
        .minImageExtent = plain.minImageExtent,
        .maxImageExtent = plain.maxImageExtent,
        .maxImageArrayLayers = plain.maxImageArrayLayers,
        .supportedTransforms = plain.supportedTransforms,
        .currentTransform = plain.currentTransform,
        .supportedCompositeAlpha = plain.supportedCompositeAlpha,
        .supportedUsageFlags = plain.supportedUsageFlags,
    };
    return result;
}

VkResult layer_GetPhysicalDeviceSurfaceFormatsKHR(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                  uint32_t *count, VkSurfaceFormatKHR *out)
{
    (void)physical, (void)surface;
    return copy_out(formats, COUNT_OF(formats), sizeof(*formats), count, out);
}

VkResult layer_GetPhysicalDeviceSurfaceFormats2KHR(VkPhysicalDevice physical,
                                                   const VkPhysicalDeviceSurfaceInfo2KHR *info,
                                                   uint32_t *count, VkSurfaceFormat2KHR *out)
{
    (void)physical, (void)info;
    VkResult result = count_out(COUNT_OF(formats), count, out);
    for (uint32_t i = 0; out && i < *count; i++) {
        out[i].surfaceFormat = formats[i];
    }
    return result;
}

VkResult layer_GetPhysicalDeviceSurfacePresentModesKHR(VkPhysicalDevice physical,
                                                       VkSurfaceKHR surface, uint32_t *count,
                                                       VkPresentModeKHR *out)
{
    (void)physical, (void)surface;
    return copy_out(modes, COUNT_OF(modes), sizeof(*modes), count, out);
}

/* This call has no code for a lost surface, so it then gives the last size known. */
VkResult layer_GetPhysicalDevicePresentRectanglesKHR(VkPhysicalDevice physical,
                                                     VkSurfaceKHR surface, uint32_t *count,
                                                     VkRect2D *out)
{
    (void)physical, (void)surface;
    VkRect2D window = {0};
    query_window(&window.extent);
    return copy_out(&window, 1, sizeof(window), count, out);
}
