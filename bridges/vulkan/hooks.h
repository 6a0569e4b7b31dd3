/* The calls that the layer intercepts. vkName is implemented by layer_Name. */
#ifndef BRIDGES_VULKAN_HOOKS_H
#define BRIDGES_VULKAN_HOOKS_H

#include "bridges/vulkan/dispatch.h"

/* These keep the chain of layers together, and are all there is in a program not launched. */
#define CHAIN_HOOKS(X)   \
    X(CreateDevice)      \
    X(CreateInstance)    \
    X(DestroyDevice)     \
    X(DestroyInstance)   \
    X(GetDeviceProcAddr) \
    X(GetInstanceProcAddr)

/* Each of these exists only if the driver's does, so it follows the program's API version. */
#define DRIVER_HOOKS(X)                         \
    X(AcquireNextImage2KHR)                     \
    X(AcquireNextImageKHR)                      \
    X(CreateImage)                              \
    X(CreateSwapchainKHR)                       \
    X(DebugMarkerSetObjectNameEXT)              \
    X(DebugMarkerSetObjectTagEXT)               \
    X(DestroySwapchainKHR)                      \
    X(DeviceWaitIdle)                           \
    X(EnumerateDeviceExtensionProperties)       \
    X(GetPhysicalDeviceFeatures2)               \
    X(GetPhysicalDeviceFeatures2KHR)            \
    X(GetPhysicalDevicePresentRectanglesKHR)    \
    X(GetPhysicalDeviceSurfaceCapabilities2EXT) \
    X(GetPhysicalDeviceSurfaceCapabilities2KHR) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR)  \
    X(GetPhysicalDeviceSurfaceFormats2KHR)      \
    X(GetPhysicalDeviceSurfaceFormatsKHR)       \
    X(GetPhysicalDeviceSurfacePresentModesKHR)  \
    X(GetPhysicalDeviceSurfaceSupportKHR)       \
    X(GetPrivateData)                           \
    X(GetPrivateDataEXT)                        \
    X(GetSwapchainImagesKHR)                    \
    X(QueueBindSparse)                          \
    X(QueuePresentKHR)                          \
    X(QueueSubmit)                              \
    X(QueueSubmit2)                             \
    X(QueueSubmit2KHR)                          \
    X(QueueWaitIdle)                            \
    X(SetDebugUtilsObjectNameEXT)               \
    X(SetDebugUtilsObjectTagEXT)                \
    X(SetPrivateData)                           \
    X(SetPrivateDataEXT)

/* These belong to the layer's own extensions. */
#define EXTENSION_HOOKS(X)                                       \
    X(GetPastPresentationTimingGOOGLE, EXTENSION_DISPLAY_TIMING) \
    X(GetRefreshCycleDurationGOOGLE, EXTENSION_DISPLAY_TIMING)   \
    X(WaitForPresentKHR, EXTENSION_PRESENT_WAIT)

/* Taking each prototype from Vulkan's own type has the compiler check every definition. */
#define DECLARE_HOOK(name) extern __typeof__(*(PFN_vk##name)0) layer_##name;
#define DECLARE_EXTENSION_HOOK(name, extension) DECLARE_HOOK(name)
CHAIN_HOOKS(DECLARE_HOOK)
DRIVER_HOOKS(DECLARE_HOOK)
EXTENSION_HOOKS(DECLARE_EXTENSION_HOOK)
#undef DECLARE_EXTENSION_HOOK
#undef DECLARE_HOOK

#endif
