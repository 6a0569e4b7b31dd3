/*
 * The layer's end of traces/launch_protocol.h. A process has one link, which outlives its
 * instances and devices. Any thread may use it, and one request is under way at a time.
 */
#ifndef BRIDGES_VULKAN_LINK_H
#define BRIDGES_VULKAN_LINK_H

#include "bridges/vulkan/clock.h"
#include "bridges/vulkan/history.h"

#include <pthread.h>

typedef struct Swapchain Swapchain;

typedef struct Link {
    int socket;
    void *pixels; /* the shared memory */

    pthread_mutex_t lock; /* guards the rest, and is not held while a reply is awaited */
    pthread_cond_t changed;
    bool lost;   /* the simulator has gone */
    bool busy;   /* a request awaits its reply */
    bool paused; /* LAUNCH_PAUSE has been sent since the last reply */
    LaunchReply reply;
    uint64_t replied_ns;
    SleepMeter sleep;

    const Swapchain *open; /* the one that is not retired */
    bool out_of_date;
    bool refused_second_window;
    pthread_t presenter;
    uint32_t polls; /* of vkWaitForPresentKHR, since the last Present */
    History history;
} Link;

/* NULL unless LAUNCH_VARIABLE names the simulator's descriptors. */
Link *link_open(void);

/* A link is locked for each of the calls below. */
void link_lock(Link *link);
void link_unlock(Link *link);

/* Waits for a reply to another thread, or until `deadline_ns`. */
void link_wait(Link *link, uint64_t deadline_ns);

/* Says that the time until the next request is the layer's. */
void link_pause(Link *link);

/* Sends a request, and waits until link->reply is its reply. Returns the status in Vulkan's terms.
 */
VkResult link_request(Link *link, LaunchRequest request);

/* The same for LAUNCH_PRESENT. The frame enters the history if it is accepted. */
VkResult link_present(Link *link, LaunchMode mode, const Frame *frame);

#endif
