#include "driver/compositor/plan.h"

#include "driver/compositor/span.h"

/* Windows are planned from the top down. */
typedef struct Planner {
    Compositor *compositor;
    Rect screen;
    const Window *exclusive;
    Region uncovered;
    Region composed; /* covers the composed windows planned so far, and possibly more */
    PlaneRequest layers[PLANE_COUNT];
    uint32_t overlays_left; /* also the next overlay's plane, until number_overlays() runs */
} Planner;

Frame *window_due_frame(const Window *window)
{
    const PresentQueue *queue = window->chain->queue;
    Frame *frame =
        queue->independent || !list_is_empty(&queue->flipping) ? NULL : present_queue_peek(queue);
    return frame && frame_due_ps(frame) <= flip_queue_latch_ps(queue->display, 0) + PS_PER_US
               ? frame
               : NULL;
}

static Allocation *picture_of(const Window *window)
{
    if (window->is_mirror) {
        return mirror_picture(window_as_mirror(window));
    }
    const Frame *frame = window_due_frame(window);
    frame = frame ? frame : window->chain->queue->current;
    return frame ? frame->surface : NULL;
}

/* The largest rectangle of a picture's shape that fits in the middle of an area. */
static Rect letterbox(Rect area, const AllocationDesc *picture)
{
    const uint32_t across = rect_width(area);
    const uint32_t down = rect_height(area);
    const uint32_t width = MAX(MIN(across, down * picture->width / picture->height), 1);
    const uint32_t height = MAX(MIN(down, across * picture->height / picture->width), 1);
    return rect_at(area.left + (int32_t)(across - width) / 2,
                   area.top + (int32_t)(down - height) / 2, width, height);
}

static void place(const Planner *planner, Window *window)
{
    const AllocationDesc *desc = &window->picture->info.desc;
    const int32_t far = 2 * SURFACE_MAX_SIDE;
    WindowPlan *plan = &window->planned;
    plan->source = allocation_rect(window->picture);
    plan->rect =
        rect_at(MIN(MAX(window->position.x, -far), far), MIN(MAX(window->position.y, -far), far),
                MIN(window->width ? window->width : desc->width, SURFACE_MAX_SIDE),
                MIN(window->height ? window->height : desc->height, SURFACE_MAX_SIDE));
    if (window->chain->fullscreen) {
        plan->rect = planner->screen;
    } else if (window->scaling == SCALING_ASPECT_RATIO_STRETCH) {
        plan->rect = letterbox(plan->rect, desc);
    } else if (window->scaling == SCALING_NONE) {
        const Point corner = {plan->rect.left, plan->rect.top};
        plan->rect = rect_intersection(plan->rect, rect_moved(plan->source, corner.x, corner.y));
        plan->source = rect_moved(plan->rect, -corner.x, -corner.y);
    }
}

/* Takes the plane if the display can scan the window there, beside the planes taken so far. */
static PlaneRefusal try_plane(Planner *planner, Window *window, uint32_t plane, PresentMode mode)
{
    const Compositor *compositor = planner->compositor;
    WindowPlan *plan = &window->planned;
    const PlanePlacement placement = {plan->source, plan->rect, .blend = !plan->opaque};
    PlaneRequest layers[PLANE_COUNT];
    for (size_t i = 0; i < PLANE_COUNT; i++) {
        layers[i] = planner->layers[i];
    }
    if (plan->opaque && rect_contains(plan->rect, planner->screen)) {
        layers[PRIMARY_PLANE] = (PlaneRequest){0};
    }
    layers[plane] = (PlaneRequest){{.info = &window->picture->info}, placement};
    const char *refusal =
        miniport_check_planes(&compositor->kernel->miniport, compositor->display->source, layers);
    if (!refusal) {
        planner->layers[plane] = layers[plane];
        plan->grant = (PlaneGrant){plane, placement, window->picture->info.desc, mode};
    }
    return (PlaneRefusal){refusal ? REASON_CANNOT_SCAN : REASON_NONE, refusal};
}

/* Where the window is the screen, the display's scaler can make up for the size of its buffers. */
static PlaneRefusal try_direct_flip(Planner *planner, Window *window)
{
    const Compositor *compositor = planner->compositor;
    const AllocationDesc *primary = &compositor->chain->queue->desc.surface;
    AllocationDesc buffer = window->picture->info.desc;
    buffer.width = rect_width(window->planned.rect);
    buffer.height = rect_height(window->planned.rect);
    const char *refusal = device_check_direct_flip(
        compositor->device, &buffer, primary,
        window->chain->queue->wants_tearing ? CHECK_DIRECT_FLIP_IMMEDIATE : 0);
    return refusal ? (PlaneRefusal){REASON_INCOMPATIBLE, refusal}
                   : try_plane(planner, window, PRIMARY_PLANE, PRESENT_MODE_INDEPENDENT_FLIP);
}

static PlaneRefusal try_overlay(Planner *planner, Window *window)
{
    if (planner->overlays_left == 0) {
        return (PlaneRefusal){REASON_NO_FREE_PLANE,
                              "the windows above it have taken every overlay plane"};
    }
    if (window->chain->queue->wants_tearing &&
        !(planner->compositor->kernel->adapter.flip_caps & FLIP_CAPS_IMMEDIATE_MMIO)) {
        return (PlaneRefusal){REASON_NO_IMMEDIATE_FLIP,
                              "it asks for tearing, and the adapter flips only at vertical blank"};
    }
    const PlaneRefusal refusal =
        try_plane(planner, window, planner->overlays_left, PRESENT_MODE_OVERLAY_FLIP);
    planner->overlays_left -= !refusal.reason;
    return refusal;
}

static PlaneRefusal try_flip_window(Planner *planner, Window *window)
{
    const Kernel *kernel = planner->compositor->kernel;
    const WindowPlan *plan = &window->planned;
    const bool has_overlays = kernel->adapter.max_overlay_planes > 1;
    const bool covers = rect_contains(plan->rect, planner->screen);
    if (!kernel_supports_direct_flip(kernel)) {
        return (PlaneRefusal){REASON_NO_DIRECT_FLIP, "the adapter does not support DirectFlip"};
    }
    if (!has_overlays && !(covers && plan->opaque)) {
        return covers
                   ? (PlaneRefusal){REASON_TRANSLUCENT, "its window is translucent, and the "
                                                        "adapter offers no overlay planes"}
                   : (PlaneRefusal){
                         REASON_NOT_COVERING,
                         "its window does not cover the screen, and the adapter offers no overlay "
                         "planes"};
    }
    if (region_within(&planner->composed, plan->rect).count > 0) {
        return (PlaneRefusal){REASON_WINDOW_ON_TOP, "another window is on top of it"};
    }
    if (!covers || !plan->opaque) {
        return try_overlay(planner, window);
    }
    if (window->policy == WINDOW_PREFERS_OVERLAY && !try_overlay(planner, window).reason) {
        return (PlaneRefusal){REASON_NONE, NULL};
    }
    const PlaneRefusal refusal = try_direct_flip(planner, window);
    return refusal.reason && planner->overlays_left > 0 ? try_overlay(planner, window) : refusal;
}

/* Returns REASON_NONE if the window got a plane, and otherwise the reason why it did not. */
static PlaneRefusal try_planes(Planner *planner, Window *window)
{
    const SwapChain *chain = window->chain;
    if (window->is_mirror || span_is_on_other_monitor(window)) {
        return (PlaneRefusal){REASON_SPANS_MONITORS, "its window spans monitors"};
    }
    if (window->policy == WINDOW_CURSOR) {
        if (planner->compositor->display->pointer.pixels) {
            return (PlaneRefusal){REASON_WINDOW_ON_TOP, "the pointer has the cursor plane"};
        }
        return planner->layers[CURSOR_PLANE].surface.info || planner->composed.count > 0
                   ? (PlaneRefusal){REASON_WINDOW_ON_TOP, "another cursor is above it"}
                   : try_plane(planner, window, CURSOR_PLANE, PRESENT_MODE_OVERLAY_FLIP);
    }
    if (chain->fullscreen && planner->composed.count == 0) {
        const bool copies = !swap_effect_flips(chain->effect) && swap_chain_presents_by_blt(chain);
        return try_plane(planner, window, PRIMARY_PLANE,
                         copies ? PRESENT_MODE_LEGACY_COPY : PRESENT_MODE_LEGACY_FLIP);
    }
    if (!swap_effect_flips(chain->effect)) {
        return (PlaneRefusal){REASON_COPY_MODEL, "its swap chain uses the copy model"};
    }
    if (window->policy == WINDOW_ALWAYS_COMPOSED) {
        return (PlaneRefusal){REASON_ALWAYS_COMPOSED,
                              "its window was set up, or recorded, as composed"};
    }
    return try_flip_window(planner, window);
}

static void plan_window(Planner *planner, Window *window)
{
    WindowPlan *plan = &window->planned;
    *plan = (WindowPlan){.role = ROLE_ABSENT};
    if (!window->picture) {
        return;
    }
    const bool excluded =
        planner->exclusive && window != planner->exclusive && window->policy != WINDOW_CURSOR;
    place(planner, window);
    plan->opaque = !window->translucent || window->chain->fullscreen;
    window->visible = region_within(&planner->uncovered, excluded ? (Rect){0} : plan->rect);
    if (window->visible.count == 0) {
        plan->role = ROLE_HIDDEN;
        plan->refusal =
            excluded ? (PlaneRefusal){REASON_SCREEN_TAKEN, "another application has the screen"}
                     : (PlaneRefusal){REASON_HIDDEN, "its window is hidden"};
        return;
    }
    plan->refusal = try_planes(planner, window);
    plan->role = plan->refusal.reason ? ROLE_COMPOSED : ROLE_ON_PLANE;
    if (plan->refusal.reason) {
        region_add_or_bound(&planner->composed, rect_intersection(plan->rect, planner->screen));
    }
    if (plan->opaque) {
        region_subtract_or_keep(&planner->uncovered, plan->rect);
    }
}

/*
 * Overlays are numbered from the bottom, so that a window keeps its plane when another comes or
 * goes above it.
 */
static void number_overlays(const Planner *planner)
{
    const bool any =
        planner->overlays_left + 1 < planner->compositor->kernel->adapter.max_overlay_planes;
    LIST_FOR_EACH(Window, window, &planner->compositor->windows, link) {
        PlaneGrant *grant = &window->planned.grant;
        if (window->planned.role != ROLE_ON_PLANE || grant->plane == CURSOR_PLANE) {
            continue;
        }
        if (grant->plane != PRIMARY_PLANE) {
            grant->plane -= planner->overlays_left;
        } else if (any) {
            grant->mode = PRESENT_MODE_OVERLAY_FLIP;
        }
    }
}

void plan_windows(Compositor *compositor)
{
    const Rect screen = flip_queue_screen(compositor->display);
    Planner planner = {
        .compositor = compositor,
        .screen = screen,
        .uncovered = region_of(screen),
        .layers[PRIMARY_PLANE] = {{.info = &compositor->chain->queue->buffers.buffers[0]->info},
                                  flip_queue_whole_screen(compositor->display)},
        .overlays_left = compositor->kernel->adapter.max_overlay_planes - 1,
    };
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        window->picture = picture_of(window);
        planner.exclusive =
            window->picture && window->chain->fullscreen ? window : planner.exclusive;
    }
    for (Window *window = LIST_LAST(&compositor->windows, Window, link); window;
         window = LIST_PREVIOUS(&compositor->windows, window, Window, link)) {
        plan_window(&planner, window);
    }
    number_overlays(&planner);
    compositor->background = planner.uncovered;
    compositor->needs_primary = planner.uncovered.count > 0 || planner.composed.count > 0;
}

bool plan_keeps_plane(const Window *window)
{
    const PlaneGrant *now = &window->committed.grant;
    const PlaneGrant *next = &window->planned.grant;
    return window->committed.role == ROLE_ON_PLANE && window->planned.role == ROLE_ON_PLANE &&
           now->plane == next->plane && placements_equal(&now->placement, &next->placement) &&
           allocation_descs_match(&now->surface, &next->surface);
}
