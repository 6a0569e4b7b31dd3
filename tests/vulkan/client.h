/* The least that a Vulkan program needs to present frames of one colour. Any failure ends it. */
#ifndef TESTS_VULKAN_CLIENT_H
#define TESTS_VULKAN_CLIENT_H

#include <stdbool.h>
#include <xcb/xcb.h>
#define VK_USE_PLATFORM_XCB_KHR
#include <vulkan/vulkan.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) expect((call) == VK_SUCCESS, #call, __FILE__, __LINE__)
#define DEVICE_CALL(client, name) ((PFN_##name)vkGetDeviceProcAddr((client)->device, #name))

typedef struct Client {
    xcb_connection_t *connection;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkSurfaceKHR surface;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkSemaphore acquired, rendered;
    VkSwapchainKHR chain;
    VkExtent2D extent;
    uint32_t present_id; /* of the last frame, counted from 1 */
} Client;

void expect(bool holds, const char *text, const char *file, int line);

void client_open(Client *client);
void client_close(Client *client);

VkSurfaceKHR client_create_surface(const Client *client);

/* An sRGB FIFO swap chain of three images that can also be viewed as UNORM. Sets client->extent. */
VkResult client_create_chain(Client *client, VkSurfaceKHR surface, VkSwapchainKHR old,
                             VkSwapchainKHR *chain);

VkResult client_acquire(const Client *client, VkSwapchainKHR chain, uint32_t *index);

/* Clears the acquired image to linear (1, 0.2, 0), and presents it under the next id. */
VkResult client_present(Client *client, VkSwapchainKHR chain, uint32_t index, uint64_t desired_ns);

/* Both, on client->chain. */
VkResult client_draw(Client *client, uint64_t desired_ns);

#endif
