/* The calls that the layer makes on the next layer or the driver. */
#ifndef BRIDGES_VULKAN_DISPATCH_H
#define BRIDGES_VULKAN_DISPATCH_H

#define VK_NO_PROTOTYPES
#include <vulkan/vk_layer.h>

#define INSTANCE_CALLS(X)                 \
    X(DestroyInstance)                    \
    X(EnumerateDeviceExtensionProperties) \
    X(GetPhysicalDeviceFeatures2)         \
    X(GetPhysicalDeviceFeatures2KHR)      \
    X(GetPhysicalDeviceFormatProperties)  \
    X(GetPhysicalDeviceMemoryProperties)  \
    X(GetPhysicalDeviceQueueFamilyProperties)

#define DEVICE_CALLS(X)            \
    X(AllocateCommandBuffers)      \
    X(AllocateMemory)              \
    X(BeginCommandBuffer)          \
    X(BindBufferMemory)            \
    X(BindImageMemory)             \
    X(CmdCopyImageToBuffer)        \
    X(CmdPipelineBarrier)          \
    X(CreateBuffer)                \
    X(CreateCommandPool)           \
    X(CreateFence)                 \
    X(CreateImage)                 \
    X(DebugMarkerSetObjectNameEXT) \
    X(DebugMarkerSetObjectTagEXT)  \
    X(DestroyBuffer)               \
    X(DestroyCommandPool)          \
    X(DestroyDevice)               \
    X(DestroyFence)                \
    X(DestroyImage)                \
    X(DeviceWaitIdle)              \
    X(EndCommandBuffer)            \
    X(FreeMemory)                  \
    X(GetBufferMemoryRequirements) \
    X(GetDeviceQueue)              \
    X(GetDeviceQueue2)             \
    X(GetFenceStatus)              \
    X(GetImageMemoryRequirements)  \
    X(GetPrivateData)              \
    X(GetPrivateDataEXT)           \
    X(MapMemory)                   \
    X(QueueBindSparse)             \
    X(QueueSubmit)                 \
    X(QueueSubmit2)                \
    X(QueueSubmit2KHR)             \
    X(QueueWaitIdle)               \
    X(ResetFences)                 \
    X(SetDebugUtilsObjectNameEXT)  \
    X(SetDebugUtilsObjectTagEXT)   \
    X(SetPrivateData)              \
    X(SetPrivateDataEXT)           \
    X(WaitForFences)

#define DECLARE_CALL(name) PFN_vk##name name;

typedef struct InstanceCalls {
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    INSTANCE_CALLS(DECLARE_CALL)
} InstanceCalls;

typedef struct DeviceCalls {
    PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
    DEVICE_CALLS(DECLARE_CALL)
} DeviceCalls;

#undef DECLARE_CALL

#endif
