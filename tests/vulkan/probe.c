/*
 * Checks from inside a launched program what vkcube and mpv do not use. It expects a 640x480 mode
 * at 50 Hz. usage: probe CASE
 */
#include "client.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MS UINT64_C(1000000)
#define REFRESH_NS (20 * MS)

static bool is_near(uint64_t a_ns, uint64_t b_ns)
{
    return a_ns + 1000 > b_ns && b_ns + 1000 > a_ns;
}

static VkResult wait_for(const Client *client, uint64_t id, uint64_t timeout_ns)
{
    return DEVICE_CALL(client, vkWaitForPresentKHR)(client->device, client->chain, id, timeout_ns);
}

/* The timing of frame `id`, which must be the only one that is new. */
static VkPastPresentationTimingGOOGLE take_timing(const Client *client, uint32_t id)
{
    VkPastPresentationTimingGOOGLE timings[2];
    uint32_t count = 2;
    OK(DEVICE_CALL(client, vkGetPastPresentationTimingGOOGLE)(client->device, client->chain, &count,
                                                              timings));
    EXPECT(count == 1 && timings[0].presentID == id);
    return timings[0];
}

static VkPastPresentationTimingGOOGLE show(Client *client, uint64_t desired_ns)
{
    OK(client_draw(client, desired_ns));
    OK(wait_for(client, client->present_id, UINT64_MAX));
    return take_timing(client, client->present_id);
}

static void check_display_timing(Client *client)
{
    VkRefreshCycleDurationGOOGLE cycle;
    OK(DEVICE_CALL(client, vkGetRefreshCycleDurationGOOGLE)(client->device, client->chain, &cycle));
    EXPECT(is_near(cycle.refreshDuration, REFRESH_NS));
    uint64_t last_ns = show(client, 0).actualPresentTime;
    for (int i = 0; i < 5; i++) {
        VkPastPresentationTimingGOOGLE timing = show(client, 0);
        EXPECT(is_near(timing.actualPresentTime, last_ns + REFRESH_NS));
        /* The frame was begun at a refresh, and took 2 ms of CPU time and 3 ms of GPU time. */
        EXPECT(timing.presentMargin > 14 * MS && timing.presentMargin <= 15 * MS);
        last_ns = timing.actualPresentTime;
    }
    /* Early or late in a refresh, a desired time means the next one. */
    for (uint64_t delay_ns = 43 * MS; delay_ns < 60 * MS; delay_ns += 14 * MS) {
        VkPastPresentationTimingGOOGLE timing = show(client, last_ns + delay_ns);
        EXPECT(timing.desiredPresentTime == last_ns + delay_ns);
        EXPECT(is_near(timing.actualPresentTime, last_ns + 3 * REFRESH_NS));
        EXPECT(is_near(timing.earliestPresentTime, last_ns + REFRESH_NS));
        last_ns = timing.actualPresentTime;
    }
}

static void check_present_wait(Client *client)
{
    EXPECT(wait_for(client, 1, 5 * MS) == VK_TIMEOUT);
    OK(client_draw(client, 0));
    OK(client_draw(client, 0));
    OK(wait_for(client, 1, UINT64_MAX));
    take_timing(client, 1);
    EXPECT(wait_for(client, 2, 0) == VK_TIMEOUT);
    while (wait_for(client, 2, 0) == VK_TIMEOUT) {
    }
    take_timing(client, 2);
}

enum {
    THREAD_FRAMES = 20
};

static void *wait_for_each(void *client)
{
    for (uint64_t id = 1; id <= THREAD_FRAMES; id++) {
        OK(wait_for(client, id, UINT64_MAX));
    }
    return NULL;
}

/* The last frames are shown while the presenting thread asks for nothing. */
static void check_waiting_thread(Client *client)
{
    pthread_t waiter;
    EXPECT(pthread_create(&waiter, NULL, wait_for_each, client) == 0);
    for (int i = 0; i < THREAD_FRAMES; i++) {
        OK(client_draw(client, 0));
    }
    pthread_join(waiter, NULL);
    uint32_t count = 0;
    OK(DEVICE_CALL(client, vkGetPastPresentationTimingGOOGLE)(client->device, client->chain, &count,
                                                              NULL));
    EXPECT(count == THREAD_FRAMES);
}

/* The scene makes the window 320x240 within the first second. */
static void check_resize(Client *client)
{
    EXPECT(client->extent.width == 640 && client->extent.height == 480);
    VkResult result;
    while ((result = client_draw(client, 0)) == VK_SUCCESS) {
        EXPECT(client->present_id < 50);
    }
    EXPECT(result == VK_ERROR_OUT_OF_DATE_KHR && client->present_id > 10);
    VkSwapchainKHR old = client->chain;
    OK(client_create_chain(client, client->surface, old, &client->chain));
    EXPECT(client->extent.width == 320 && client->extent.height == 240);
    vkDestroySwapchainKHR(client->device, old, NULL);
    for (int i = 0; i < 5; i++) {
        show(client, 0);
    }
}

static void check_retired_chain(Client *client)
{
    VkSwapchainKHR old = client->chain;
    uint32_t index;
    OK(client_acquire(client, old, &index));
    OK(client_create_chain(client, client->surface, old, &client->chain));
    EXPECT(client_present(client, old, index, 0) == VK_ERROR_OUT_OF_DATE_KHR);
    EXPECT(client_acquire(client, old, &index) == VK_ERROR_OUT_OF_DATE_KHR);
    vkDestroySwapchainKHR(client->device, old, NULL);
    show(client, 0);
}

static void check_second_window(Client *client)
{
    VkSurfaceKHR surface = client_create_surface(client);
    VkSwapchainKHR chain;
    for (int i = 0; i < 2; i++) {
        EXPECT(client_create_chain(client, surface, VK_NULL_HANDLE, &chain) ==
               VK_ERROR_NATIVE_WINDOW_IN_USE_KHR);
    }
    vkDestroySurfaceKHR(client->instance, surface, NULL);
    show(client, 0);
}

/* Validation below the layer would report a handle that got through, or a view not allowed for. */
static void check_objects(Client *client)
{
    VkDebugUtilsObjectNameInfoEXT name = {.sType =
                                              VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                          .objectType = VK_OBJECT_TYPE_SWAPCHAIN_KHR,
                                          .objectHandle = (uint64_t)client->chain,
                                          .pObjectName = "chain"};
    OK(((PFN_vkSetDebugUtilsObjectNameEXT)vkGetInstanceProcAddr(
        client->instance, "vkSetDebugUtilsObjectNameEXT"))(client->device, &name));
    VkPrivateDataSlotCreateInfo slot_info = {.sType =
                                                 VK_STRUCTURE_TYPE_PRIVATE_DATA_SLOT_CREATE_INFO};
    VkPrivateDataSlot slot;
    uint64_t value = 0;
    OK(vkCreatePrivateDataSlot(client->device, &slot_info, NULL, &slot));
    OK(vkSetPrivateData(client->device, name.objectType, name.objectHandle, slot, 42));
    vkGetPrivateData(client->device, name.objectType, name.objectHandle, slot, &value);
    EXPECT(value == 42);
    vkDestroyPrivateDataSlot(client->device, slot, NULL);

    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = VK_FORMAT_B8G8R8A8_UNORM,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    EXPECT(vkGetSwapchainImagesKHR(client->device, client->chain, &(uint32_t){1}, &info.image) ==
           VK_INCOMPLETE);
    VkImageView view;
    OK(vkCreateImageView(client->device, &info, NULL, &view));
    vkDestroyImageView(client->device, view, NULL);
    show(client, 0);
}

/* Submits work that waits on a timeline semaphore that has yet to be signalled. */
static VkSemaphore submit_blocked(const Client *client)
{
    VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    VkSemaphoreSubmitInfo wait = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                  .value = 1,
                                  .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    OK(vkCreateSemaphore(client->device, &info, NULL, &wait.semaphore));
    VkSubmitInfo2 submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                            .waitSemaphoreInfoCount = 1,
                            .pWaitSemaphoreInfos = &wait};
    OK(vkQueueSubmit2(client->queue, 1, &submit, VK_NULL_HANDLE));
    return wait.semaphore;
}

static void check_wait_before_signal(Client *client)
{
    show(client, 0);
    VkSemaphoreSignalInfo signal = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO,
                                    .semaphore = submit_blocked(client),
                                    .value = 1};
    OK(vkSignalSemaphore(client->device, &signal));
    show(client, 0);
    vkDestroySemaphore(client->device, signal.semaphore, NULL);
}

/* Sleeps for 50 ms between frames. The script checks that this is not taken for CPU time. */
static void sleep_between_frames(Client *client)
{
    for (int i = 0; i < 15; i++) {
        OK(client_draw(client, 0));
        usleep(50000);
    }
}

/* Prints its process id once a frame is on the screen, and then never calls Vulkan again. */
static void idle(Client *client)
{
    show(client, 0);
    printf("%d\n", getpid());
    fflush(stdout);
    sleep(60);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Client *client);
    } cases[] = {
        {"display-timing", check_display_timing},
        {"present-wait", check_present_wait},
        {"waiting-thread", check_waiting_thread},
        {"resize", check_resize},
        {"retired-chain", check_retired_chain},
        {"second-window", check_second_window},
        {"objects", check_objects},
        {"wait-before-signal", check_wait_before_signal},
        {"sleep", sleep_between_frames},
        {"idle", idle},
    };
    for (size_t i = 0; argc == 2 && i < sizeof(cases) / sizeof(*cases); i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            Client client;
            client_open(&client);
            cases[i].run(&client);
            client_close(&client);
            return 0;
        }
    }
    fputs("usage: probe CASE\n", stderr);
    return 2;
}
