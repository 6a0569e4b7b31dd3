/* VK_KHR_present_wait and VK_GOOGLE_display_timing, which tell when frames were shown. */
#include "bridges/vulkan/hooks.h"
#include "bridges/vulkan/swapchain.h"

/*
 * Nobody else can make a request while LAUNCH_WAIT is under way, so a thread that sent it eagerly
 * would hold up the one that draws. It waits until the link has been idle for this long.
 */
#define IDLE_NS (20 * NS_PER_MS)

/* With --cpu-ms no time passes while a program polls, so one that keeps on is made to wait. */
enum {
    MAX_POLLS = 100
};

/* VK_TIMEOUT if the frame may yet be shown. The link is locked. */
static VkResult present_status(const Link *link, const Swapchain *chain, uint64_t present_id)
{
    if (link->lost) {
        return VK_ERROR_SURFACE_LOST_KHR;
    }
    if (link->open != chain) {
        return VK_ERROR_OUT_OF_DATE_KHR;
    }
    if (link->history.completed_id >= present_id) {
        return VK_SUCCESS;
    }
    uint32_t later;
    bool is_queued = history_frames_after(&link->history, present_id, &later);
    return link->out_of_date && !is_queued ? VK_ERROR_OUT_OF_DATE_KHR : VK_TIMEOUT;
}

static bool is_idle(const Link *link)
{
    return !link->busy && !link->paused && monotonic_ns() - link->replied_ns >= IDLE_NS;
}

/* Whether the calling thread can use the link without holding up the one that presents. */
static bool may_ask(const Link *link)
{
    return is_idle(link) || (!link->busy && pthread_equal(link->presenter, pthread_self()));
}

static VkResult wait_locked(Link *link, const Swapchain *chain, uint64_t present_id,
                            uint64_t timeout_ns)
{
    uint64_t started_ns = monotonic_ns();
    VkResult result;
    while ((result = present_status(link, chain, present_id)) == VK_TIMEOUT) {
        LaunchRequest request = {.kind = LAUNCH_WAIT};
        uint64_t waited_ns = monotonic_ns() - started_ns;
        bool is_due = waited_ns >= timeout_ns;
        if (history_frames_after(&link->history, present_id, &request.frames) && may_ask(link)) {
            /* LAUNCH_WAIT has no timeout, so a poll only fetches the frames that have retired. */
            if (is_due && link->polls++ < MAX_POLLS) {
                link_request(link, (LaunchRequest){.kind = LAUNCH_QUERY});
                return present_status(link, chain, present_id);
            }
            return link_request(link, request);
        }
        if (is_due) {
            break;
        }
        uint64_t left_ns = timeout_ns - waited_ns;
        link_wait(link, started_ns + waited_ns + (left_ns < IDLE_NS ? left_ns : IDLE_NS));
    }
    return result;
}

VkResult layer_WaitForPresentKHR(VkDevice device, VkSwapchainKHR handle, uint64_t present_id,
                                 uint64_t timeout_ns)
{
    (void)device;
    const Swapchain *chain = swapchain_from_handle(handle);
    Link *link = chain->device->link;
    link_lock(link);
    VkResult result = wait_locked(link, chain, present_id, timeout_ns);
    link_unlock(link);
    return result;
}

VkResult layer_GetRefreshCycleDurationGOOGLE(VkDevice device, VkSwapchainKHR handle,
                                             VkRefreshCycleDurationGOOGLE *duration)
{
    (void)device;
    Link *link = swapchain_from_handle(handle)->device->link;
    link_lock(link);
    duration->refreshDuration = link->reply.refresh_ns;
    VkResult result = link->lost ? VK_ERROR_SURFACE_LOST_KHR : VK_SUCCESS;
    link_unlock(link);
    return result;
}

VkResult layer_GetPastPresentationTimingGOOGLE(VkDevice device, VkSwapchainKHR handle,
                                               uint32_t *count,
                                               VkPastPresentationTimingGOOGLE *timings)
{
    (void)device;
    const Swapchain *chain = swapchain_from_handle(handle);
    Link *link = chain->device->link;
    link_lock(link);
    /* A program that has stopped presenting gets no replies unless it asks. */
    if (!timings && link->open == chain && is_idle(link)) {
        link_request(link, (LaunchRequest){.kind = LAUNCH_QUERY});
    }
    VkResult result = link->lost ? VK_ERROR_SURFACE_LOST_KHR : VK_ERROR_OUT_OF_DATE_KHR;
    if (!link->lost && link->open == chain) {
        result = history_take_timings(&link->history, count, timings);
    } else {
        *count = 0;
    }
    link_unlock(link);
    return result;
}
