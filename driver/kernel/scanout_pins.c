#include "driver/kernel/scanout_pins.h"

#include "driver/kernel/scheduler.h"

/* A waiting flip is retried at each refresh, so one not retried for this long was given up. */
#define EXPIRY_PS (50 * PS_PER_MS)
#define RESIDENCY_TIMEOUT_PS (10 * PS_PER_S)

static void stop_awaiting(ScanoutPins *pins, uint32_t plane)
{
    Allocation *root = pins->awaited[plane].root;
    pins->awaited[plane].root = NULL;
    list_remove(&pins->awaited[plane].link);
    if (root) {
        allocation_unreserve(root);
        callback_invoke(root->reservations == 0 ? root->manager->room_made : (Callback){0});
        allocation_release(root);
    }
}

void scanout_pins_drop_awaited(ScanoutPins *pins)
{
    timer_cancel(&pins->expiry);
    pins->refused_since_ps = NEVER_PS;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        stop_awaiting(pins, plane);
    }
}

static void expire(void *context)
{
    scanout_pins_drop_awaited(context);
}

void scanout_pins_init(ScanoutPins *pins, Pager *pager, Sim *sim)
{
    *pins = (ScanoutPins){pager, .refused_since_ps = NEVER_PS};
    timer_init(&pins->expiry, sim, expire, pins);
}

bool scanout_pins_fetch(ScanoutPins *pins, uint32_t plane, Allocation *surface)
{
    Allocation *root = allocation_root(surface);
    Sim *sim = pins->pager->context->scheduler->sim;
    allocation_reserve(allocation_retain(root));
    stop_awaiting(pins, plane);
    pins->awaited[plane].root = root;
    list_append(&pins->pager->requests, &pins->awaited[plane].link);
    timer_arm_after(&pins->expiry, EXPIRY_PS);

    const Status status = pager_make_resident(pins->pager, root);
    pins->refused_since_ps = status == STATUS_SUCCESS
                                 ? pins->refused_since_ps
                                 : MIN(pins->refused_since_ps, sim_now_ps(sim));
    Error error;
    if (status != STATUS_SUCCESS &&
        (status != STATUS_GRAPHICS_NO_VIDEO_MEMORY ||
         sim_now_ps(sim) - pins->refused_since_ps > RESIDENCY_TIMEOUT_PS)) {
        status_check(status, "a flip", &error);
        timebase_fail(sim->time, &error);
    }
    if (pins->pager->open) {
        scheduler_wake(pins->pager->context->scheduler);
    }
    return status == STATUS_SUCCESS && pager_is_paged_in(pins->pager, root);
}

bool scanout_pins_await_any(const ScanoutPins *pins)
{
    bool any = false;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        any |= pins->awaited[plane].root != NULL;
    }
    return any;
}

void scanout_pin(ScanoutPins *pins, uint32_t plane, Allocation *surface)
{
    Allocation *root = allocation_root(surface);
    allocation_reserve(root);
    root->pins++;
    stop_awaiting(pins, plane);
    if (!scanout_pins_await_any(pins)) {
        scanout_pins_drop_awaited(pins);
    }
}

void scanout_unpin(Allocation *surface)
{
    Allocation *root = allocation_root(surface);
    root->pins--;
    allocation_unreserve(root);
    callback_invoke(root->manager->room_made);
}
