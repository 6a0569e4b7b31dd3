#include "client.h"

#include <stdio.h>
#include <stdlib.h>

void expect(bool holds, const char *text, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        exit(1);
    }
}

VkSurfaceKHR client_create_surface(const Client *client)
{
    const xcb_screen_t *screen = xcb_setup_roots_iterator(xcb_get_setup(client->connection)).data;
    VkXcbSurfaceCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
                                      .connection = client->connection,
                                      .window = xcb_generate_id(client->connection)};
    xcb_create_window(client->connection, XCB_COPY_FROM_PARENT, info.window, screen->root, 0, 0, 64,
                      64, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual, 0, NULL);
    VkSurfaceKHR surface;
    OK(vkCreateXcbSurfaceKHR(client->instance, &info, NULL, &surface));
    return surface;
}

static void create_instance(Client *client)
{
    const char *extensions[] = {VK_KHR_SURFACE_EXTENSION_NAME, VK_KHR_XCB_SURFACE_EXTENSION_NAME,
                                VK_KHR_GET_SURFACE_CAPABILITIES_2_EXTENSION_NAME,
                                VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = sizeof(extensions) / sizeof(*extensions),
                                 .ppEnabledExtensionNames = extensions};
    /* Many programs make an instance only to look around, after which the loader unloads layers. */
    OK(vkCreateInstance(&info, NULL, &client->instance));
    vkDestroyInstance(client->instance, NULL);
    OK(vkCreateInstance(&info, NULL, &client->instance));
    uint32_t count = 1;
    EXPECT(vkEnumeratePhysicalDevices(client->instance, &count, &client->physical) >= 0 &&
           count == 1);
}

static void create_device(Client *client)
{
    const char *extensions[] = {
        VK_KHR_SWAPCHAIN_EXTENSION_NAME, VK_KHR_SWAPCHAIN_MUTABLE_FORMAT_EXTENSION_NAME,
        VK_KHR_PRESENT_ID_EXTENSION_NAME, VK_KHR_PRESENT_WAIT_EXTENSION_NAME,
        VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME};
    VkPhysicalDeviceVulkan13Features v13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDevicePresentIdFeaturesKHR id = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR, .pNext = &v13};
    VkPhysicalDevicePresentWaitFeaturesKHR wait = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR, .pNext = &id};
    VkPhysicalDeviceVulkan12Features v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &wait};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &v12};
    vkGetPhysicalDeviceFeatures2(client->physical, &features);
    EXPECT(id.presentId && wait.presentWait);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = sizeof(extensions) / sizeof(*extensions),
                               .ppEnabledExtensionNames = extensions};
    OK(vkCreateDevice(client->physical, &info, NULL, &client->device));
    EXPECT(v12.pNext == &wait && wait.pNext == &id && id.pNext == &v13);
    vkGetDeviceQueue(client->device, 0, 0, &client->queue);
}

void client_open(Client *client)
{
    *client = (Client){.connection = xcb_connect(NULL, NULL)};
    EXPECT(!xcb_connection_has_error(client->connection));
    create_instance(client);
    client->surface = client_create_surface(client);
    create_device(client);
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    OK(vkCreateCommandPool(client->device, &pool, NULL, &client->pool));
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = client->pool,
                                            .commandBufferCount = 1};
    OK(vkAllocateCommandBuffers(client->device, &commands, &client->commands));
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    OK(vkCreateSemaphore(client->device, &semaphore, NULL, &client->acquired));
    OK(vkCreateSemaphore(client->device, &semaphore, NULL, &client->rendered));
    OK(client_create_chain(client, client->surface, VK_NULL_HANDLE, &client->chain));
}

void client_close(Client *client)
{
    OK(vkDeviceWaitIdle(client->device));
    vkDestroySwapchainKHR(client->device, client->chain, NULL);
    vkDestroySemaphore(client->device, client->rendered, NULL);
    vkDestroySemaphore(client->device, client->acquired, NULL);
    vkDestroyCommandPool(client->device, client->pool, NULL);
    vkDestroyDevice(client->device, NULL);
    vkDestroySurfaceKHR(client->instance, client->surface, NULL);
    vkDestroyInstance(client->instance, NULL);
    xcb_disconnect(client->connection);
}

static VkImage get_image(const Client *client, VkSwapchainKHR chain, uint32_t index)
{
    VkImage images[3];
    uint32_t count = 0;
    OK(vkGetSwapchainImagesKHR(client->device, chain, &count, NULL));
    EXPECT(count == 3);
    OK(vkGetSwapchainImagesKHR(client->device, chain, &count, images));
    return images[index];
}

VkResult client_create_chain(Client *client, VkSurfaceKHR surface, VkSwapchainKHR old,
                             VkSwapchainKHR *chain)
{
    VkPhysicalDeviceSurfaceInfo2KHR query = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR, .surface = surface};
    VkSurfaceCapabilities2KHR capabilities = {.sType =
                                                  VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR};
    OK(vkGetPhysicalDeviceSurfaceCapabilities2KHR(client->physical, &query, &capabilities));
    client->extent = capabilities.surfaceCapabilities.currentExtent;
    VkImageFormatListCreateInfo formats = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO,
        .viewFormatCount = 2,
        .pViewFormats = (VkFormat[]){VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM}};
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .pNext = &formats,
        .flags = VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR,
        .surface = surface,
        .minImageCount = 3,
        .imageFormat = VK_FORMAT_B8G8R8A8_SRGB,
        .imageExtent = client->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .oldSwapchain = old,
    };
    VkResult result = vkCreateSwapchainKHR(client->device, &info, NULL, chain);
    if (result == VK_SUCCESS) {
        /* The validation layer follows only images that the program has asked for. */
        get_image(client, *chain, 0);
    }
    return result;
}

VkResult client_acquire(const Client *client, VkSwapchainKHR chain, uint32_t *index)
{
    /* There is one command buffer and one pair of semaphores. */
    OK(vkQueueWaitIdle(client->queue));
    VkAcquireNextImageInfoKHR info = {.sType = VK_STRUCTURE_TYPE_ACQUIRE_NEXT_IMAGE_INFO_KHR,
                                      .swapchain = chain,
                                      .timeout = UINT64_MAX,
                                      .semaphore = client->acquired,
                                      .deviceMask = 1};
    return vkAcquireNextImage2KHR(client->device, &info, index);
}

static void record_clear(VkCommandBuffer commands, VkImage image)
{
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    OK(vkBeginCommandBuffer(commands, &begin));
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                    .image = image,
                                    .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, all, all, 0, 0, NULL, 0, NULL, 1, &barrier);
    VkClearColorValue orange = {.float32 = {1, 0.2F, 0, 1}};
    vkCmdClearColorImage(commands, image, barrier.newLayout, &orange, 1, &barrier.subresourceRange);
    barrier.srcAccessMask = barrier.dstAccessMask;
    barrier.dstAccessMask = 0;
    barrier.oldLayout = barrier.newLayout;
    barrier.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    vkCmdPipelineBarrier(commands, all, all, 0, 0, NULL, 0, NULL, 1, &barrier);
    OK(vkEndCommandBuffer(commands));
}

static void render(const Client *client, VkImage image)
{
    record_clear(client->commands, image);
    VkSemaphoreSubmitInfo wait = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                  .semaphore = client->acquired,
                                  .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    VkSemaphoreSubmitInfo signal = wait;
    signal.semaphore = client->rendered;
    VkCommandBufferSubmitInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                          .commandBuffer = client->commands};
    VkSubmitInfo2 submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                            .waitSemaphoreInfoCount = 1,
                            .pWaitSemaphoreInfos = &wait,
                            .commandBufferInfoCount = 1,
                            .pCommandBufferInfos = &commands,
                            .signalSemaphoreInfoCount = 1,
                            .pSignalSemaphoreInfos = &signal};
    OK(vkQueueSubmit2(client->queue, 1, &submit, VK_NULL_HANDLE));
}

VkResult client_present(Client *client, VkSwapchainKHR chain, uint32_t index, uint64_t desired_ns)
{
    render(client, get_image(client, chain, index));
    client->present_id++;
    VkPresentTimesInfoGOOGLE times = {.sType = VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE,
                                      .swapchainCount = 1,
                                      .pTimes =
                                          &(VkPresentTimeGOOGLE){client->present_id, desired_ns}};
    VkPresentIdKHR id = {.sType = VK_STRUCTURE_TYPE_PRESENT_ID_KHR,
                         .pNext = &times,
                         .swapchainCount = 1,
                         .pPresentIds = &(uint64_t){client->present_id}};
    VkResult own = VK_RESULT_MAX_ENUM;
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .pNext = &id,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &client->rendered,
                             .swapchainCount = 1,
                             .pSwapchains = &chain,
                             .pImageIndices = &index,
                             .pResults = &own};
    VkResult result = vkQueuePresentKHR(client->queue, &info);
    EXPECT(own == result);
    return result;
}

VkResult client_draw(Client *client, uint64_t desired_ns)
{
    uint32_t index;
    VkResult result = client_acquire(client, client->chain, &index);
    return result == VK_SUCCESS ? client_present(client, client->chain, index, desired_ns) : result;
}
