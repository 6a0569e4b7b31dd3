/*
 * The Vulkan layer of `flipsim launch`, which makes a program's swap chain one of the simulator's.
 * The program renders to ordinary images on its own driver. Present copies the image to shared
 * memory, and the simulator decides when Acquire and Present return.
 *
 * This file is what the loader sees: the one exported function, and the lookup of the rest.
 */
#include "bridges/vulkan/device.h"
#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/util.h"

typedef enum HookKind {
    HOOK_CHAIN,
    HOOK_DRIVER,
    HOOK_EXTENSION
} HookKind;

typedef struct Hook {
    const char *name;
    PFN_vkVoidFunction function;
    HookKind kind;
    Extension extension;
} Hook;

#define HOOK(call, ...) \
    {.name = "vk" #call, .function = (PFN_vkVoidFunction)layer_##call, __VA_ARGS__},
#define CHAIN_HOOK(call) HOOK(call, .kind = HOOK_CHAIN)
#define DRIVER_HOOK(call) HOOK(call, .kind = HOOK_DRIVER)
#define EXTENSION_HOOK(call, owner) HOOK(call, .kind = HOOK_EXTENSION, .extension = owner)
static const Hook hooks[] = {CHAIN_HOOKS(CHAIN_HOOK) DRIVER_HOOKS(DRIVER_HOOK)
                                 EXTENSION_HOOKS(EXTENSION_HOOK)};

/* `next` is the function below the layer, and `extensions` has a bit for each that is enabled. */
static PFN_vkVoidFunction look_up(const char *name, PFN_vkVoidFunction next, uint32_t extensions)
{
    for (const Hook *hook = hooks; hook < hooks + COUNT_OF(hooks); hook++) {
        if (strcmp(hook->name, name) != 0) {
            continue;
        }
        bool exists = hook->kind == HOOK_DRIVER ? next != NULL : extensions >> hook->extension & 1;
        return hook->kind == HOOK_CHAIN || (exists && registry_link()) ? hook->function : next;
    }
    return next;
}

PFN_vkVoidFunction layer_GetInstanceProcAddr(VkInstance handle, const char *name)
{
    const Instance *instance = handle ? registry_find(handle) : NULL;
    if (!instance) {
        return look_up(name, NULL, 0);
    }
    return look_up(name, instance->next.GetInstanceProcAddr(handle, name), UINT32_MAX);
}

PFN_vkVoidFunction layer_GetDeviceProcAddr(VkDevice handle, const char *name)
{
    const Device *device = registry_find(handle);
    PFN_vkVoidFunction next = device->next.GetDeviceProcAddr(handle, name);
    PFN_vkVoidFunction found = look_up(name, next, device->extensions);
    /* A device does not have the functions that make it and its instance. */
    bool is_for_instance = found == (PFN_vkVoidFunction)layer_CreateInstance ||
                           found == (PFN_vkVoidFunction)layer_DestroyInstance ||
                           found == (PFN_vkVoidFunction)layer_GetInstanceProcAddr ||
                           found == (PFN_vkVoidFunction)layer_CreateDevice;
    return is_for_instance ? next : found;
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    enum {
        INTERFACE_VERSION = 2
    };
    if (pVersionStruct->loaderLayerInterfaceVersion < INTERFACE_VERSION) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    pVersionStruct->loaderLayerInterfaceVersion = INTERFACE_VERSION;
    pVersionStruct->pfnGetInstanceProcAddr = layer_GetInstanceProcAddr;
    pVersionStruct->pfnGetDeviceProcAddr = layer_GetDeviceProcAddr;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
