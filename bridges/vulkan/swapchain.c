#include "bridges/vulkan/swapchain.h"

#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/surface.h"
#include "bridges/vulkan/util.h"

#include <stdio.h>
#include <stdlib.h>

_Static_assert(LAUNCH_IMMEDIATE == (int)VK_PRESENT_MODE_IMMEDIATE_KHR &&
                   LAUNCH_MAILBOX == (int)VK_PRESENT_MODE_MAILBOX_KHR &&
                   LAUNCH_FIFO == (int)VK_PRESENT_MODE_FIFO_KHR &&
                   LAUNCH_FIFO_RELAXED == (int)VK_PRESENT_MODE_FIFO_RELAXED_KHR,
               "A LaunchMode is a VkPresentModeKHR");

static VkResult create_image(const Device *device, const VkSwapchainCreateInfoKHR *chain,
                             SwapchainImage *image)
{
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = chain->imageFormat,
        .extent = {chain->imageExtent.width, chain->imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = chain->imageUsage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .sharingMode = chain->imageSharingMode,
        .queueFamilyIndexCount = chain->queueFamilyIndexCount,
        .pQueueFamilyIndices = chain->pQueueFamilyIndices,
    };
    if (chain->flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR) {
        info.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
    }
    const VkImageFormatListCreateInfo *given =
        find_structure(chain->pNext, VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO);
    VkImageFormatListCreateInfo view_formats;
    if (given) {
        view_formats = *given;
        view_formats.pNext = NULL;
        info.pNext = &view_formats;
    }
    VkResult result = device->next.CreateImage(device->handle, &info, NULL, &image->handle);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkMemoryRequirements requirements;
    device->next.GetImageMemoryRequirements(device->handle, image->handle, &requirements);
    result = device_allocate(device, &requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                             &image->memory);
    if (result != VK_SUCCESS) {
        return result;
    }
    return device->next.BindImageMemory(device->handle, image->handle, image->memory, 0);
}

/* Drivers let some invalid swap chains pass. Here they would overrun the shared memory. */
static bool is_supported(const VkSwapchainCreateInfoKHR *info)
{
    uint64_t pixels = (uint64_t)info->imageExtent.width * info->imageExtent.height;
    return surface_has_format(info->imageFormat) && pixels > 0 &&
           pixels <= LAUNCH_MEMORY_BYTES / 4 && info->minImageCount <= LAUNCH_MAX_IMAGES &&
           (uint32_t)info->presentMode < LAUNCH_MODE_COUNT;
}

static VkResult build(Swapchain *chain, const VkSwapchainCreateInfoKHR *info)
{
    if (!is_supported(info)) {
        fputs("flipsim: the program asked for a swap chain whose format, size, image count or "
              "present mode the surface does not offer.\n",
              stderr);
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    chain->mode = (LaunchMode)info->presentMode;
    chain->queue = chain->device->queues;
    chain->image_count =
        info->minImageCount < LAUNCH_MIN_IMAGES ? LAUNCH_MIN_IMAGES : info->minImageCount;
    VkResult result = readback_create(&chain->readback, chain->device, info->imageExtent);
    for (uint32_t i = 0; i < chain->image_count && result == VK_SUCCESS; i++) {
        result = create_image(chain->device, info, &chain->images[i]);
    }
    return result;
}

/* The link is locked. */
static VkResult open_locked(Link *link, const Swapchain *chain, const Swapchain *old)
{
    if (link->open && link->open != old) {
        if (!link->refused_second_window) {
            fputs("flipsim: the program asked for a second swap chain, and was refused. "
                  "`flipsim launch` shows one window at a time.\n",
                  stderr);
        }
        link->refused_second_window = true;
        return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
    }
    link->open = chain;
    VkResult result = link_request(link, (LaunchRequest){.kind = LAUNCH_OPEN,
                                                         .width = chain->readback.extent.width,
                                                         .height = chain->readback.extent.height,
                                                         .image_count = chain->image_count});
    link->out_of_date = false;
    history_restart(&link->history);
    return result;
}

static void close_if_open(Link *link, const Swapchain *chain)
{
    link_lock(link);
    if (chain && link->open == chain) {
        link->open = NULL;
        link_request(link, (LaunchRequest){.kind = LAUNCH_CLOSE});
    }
    link_unlock(link);
}

static void destroy(Swapchain *chain)
{
    if (!chain) {
        return;
    }
    const Device *device = chain->device;
    close_if_open(device->link, chain);
    for (uint32_t i = 0; i < chain->image_count; i++) {
        device->next.DestroyImage(device->handle, chain->images[i].handle, NULL);
        device->next.FreeMemory(device->handle, chain->images[i].memory, NULL);
    }
    readback_destroy(&chain->readback, device);
    while (chain->private_data) {
        PrivateData *data = chain->private_data;
        chain->private_data = data->next;
        free(data);
    }
    free(chain);
}

VkResult layer_CreateSwapchainKHR(VkDevice handle, const VkSwapchainCreateInfoKHR *info,
                                  const VkAllocationCallbacks *allocator, VkSwapchainKHR *out)
{
    (void)allocator;
    Device *device = registry_find(handle);
    const Swapchain *old = swapchain_from_handle(info->oldSwapchain);
    Swapchain *chain = calloc(1, sizeof(*chain));
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (chain) {
        chain->device = device;
        result = build(chain, info);
    }
    if (result == VK_SUCCESS) {
        link_lock(device->link);
        result = open_locked(device->link, chain, old);
        link_unlock(device->link);
    }
    if (result != VK_SUCCESS) {
        /* Vulkan retires the old swap chain even if there is no new one. */
        close_if_open(device->link, old);
        destroy(chain);
        return result;
    }
    *out = (VkSwapchainKHR)chain;
    return VK_SUCCESS;
}

void layer_DestroySwapchainKHR(VkDevice device, VkSwapchainKHR handle,
                               const VkAllocationCallbacks *allocator)
{
    (void)device, (void)allocator;
    destroy(swapchain_from_handle(handle));
}

VkResult layer_GetSwapchainImagesKHR(VkDevice device, VkSwapchainKHR handle, uint32_t *count,
                                     VkImage *out)
{
    (void)device;
    const Swapchain *chain = swapchain_from_handle(handle);
    VkResult result = count_out(chain->image_count, count, out);
    for (uint32_t i = 0; out && i < *count; i++) {
        out[i] = chain->images[i].handle;
    }
    return result;
}
