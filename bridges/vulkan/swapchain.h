/*
 * A swap chain of ordinary images. The buffers that are queued and scanned out are the simulator's,
 * so an image here is free again as soon as Present has copied it.
 */
#ifndef BRIDGES_VULKAN_SWAPCHAIN_H
#define BRIDGES_VULKAN_SWAPCHAIN_H

#include "bridges/vulkan/readback.h"

typedef struct SwapchainImage {
    VkImage handle;
    VkDeviceMemory memory;
    bool is_acquired;
} SwapchainImage;

typedef struct PrivateData {
    struct PrivateData *next;
    VkPrivateDataSlot slot;
    uint64_t value;
} PrivateData;

struct Swapchain {
    Device *device;
    LaunchMode mode;
    SwapchainImage images[LAUNCH_MAX_IMAGES];
    uint32_t image_count;
    uint32_t next_image; /* where Acquire starts to look */
    Queue *queue;        /* where Acquire signals: the last to present */
    Readback readback;
    PrivateData *private_data; /* guarded by the link's lock */
};

/* Calls that take an object of any type pass its handle as an integer. */
static inline Swapchain *swapchain_from_object(uint64_t handle)
{
    return (Swapchain *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

static inline Swapchain *swapchain_from_handle(VkSwapchainKHR handle)
{
    return swapchain_from_object((uint64_t)handle);
}

#endif
