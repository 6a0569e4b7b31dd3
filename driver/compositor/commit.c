#include "driver/compositor/commit.h"

#include "driver/compositor/plan.h"
#include "driver/compositor/scene.h"
#include "driver/compositor/span.h"

static Frame *frame_in(const Layer *layer)
{
    return layer->content ? CONTAINER_OF(layer->content, Frame, flippable) : NULL;
}

/* The commit keeps the frame in flight until the flip queue takes over. */
static void put_on_plane(Commit *commit, uint32_t plane, Frame *frame, PlanePlacement placement)
{
    frame_get_in_flight(frame);
    commit->fence_ps = MAX(commit->fence_ps, frame->rendered.signalled_ps);
    commit->flip.planes |= 1U << plane;
    commit->flip.layers[plane] = (Layer){&frame->flippable, placement};
}

static void release_layers(Commit *commit)
{
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        Frame *frame = frame_in(&commit->flip.layers[plane]);
        commit->flip.layers[plane].content = NULL;
        if (frame) {
            frame_put_in_flight(frame);
        }
    }
}

void commit_settle_frames(Commit *commit, const FrameRecord *composition)
{
    for (Frame *frame; (frame = LIST_POP(&commit->composed, Frame, link));) {
        if (composition && composition->fate == FRAME_DISPLAYED) {
            /* A mirrored frame is dated in refreshes of the monitor that paces its window. */
            const FlipQueue *pacing_display = frame->queue->display;
            const bool is_same_display =
                pacing_display == CONTAINER_OF(commit, Compositor, commit)->display;
            frame_displayed(frame, composition->displayed_ps,
                            is_same_display ? composition->refresh
                                            : pacing_display->status.refresh);
        }
        frame_put_in_flight(frame);
    }
}

void commit_abandon(Commit *commit)
{
    release_layers(commit);
    commit_settle_frames(commit, NULL);
    commit->state = COMMIT_IDLE;
}

static void take_for_plane(Compositor *compositor, const Window *window, Frame *due)
{
    const PlaneGrant *grant = &window->planned.grant;
    Commit *commit = &compositor->commit;
    if (due) {
        frame_take(due, grant->mode);
    }
    put_on_plane(commit, grant->plane, window->chain->queue->current, grant->placement);
    if (due) {
        frame_put_in_flight(due);
    }
}

/*
 * A hidden window's frames are dropped at the pace at which they would have been shown, unless a
 * mirror on another monitor shows them.
 */
static void take_hidden_frame(const Window *window, Frame *due)
{
    Mirror *mirror = span_visible_mirror(window);
    frame_take(due, frame_composed_mode(due));
    if (mirror) {
        mirror_set_pending(mirror, due);
    } else {
        due->record.cause = CAUSE_HIDDEN;
        frame_put_in_flight(due);
    }
}

static void take_window(Compositor *compositor, Window *window, bool at_cutoff)
{
    PresentQueue *queue = window->chain->queue;
    const WindowRole role = window->planned.role;
    Frame *due = window_due_frame(window);
    scene_damage_plan(compositor, window);
    if (window->is_mirror) {
        mirror_commit(window_as_mirror(window));
    } else if (role == ROLE_ON_PLANE && !queue->independent) {
        take_for_plane(compositor, window, due);
    } else if (role == ROLE_COMPOSED && due) {
        scene_damage_contents(compositor, window, frame_damage(due));
        window->composing = true;
        frame_take(due, frame_composed_mode(due));
        due->record.composed_ps = sim_now_ps(compositor->kernel->sim);
        list_append(&compositor->commit.composed, &due->link);
    } else if (role == ROLE_HIDDEN && due && at_cutoff) {
        take_hidden_frame(window, due);
    }
    window->committed = window->planned;
}

static Status compose(Compositor *compositor)
{
    const Sim *sim = compositor->kernel->sim;
    compositor->device->context->cpu_busy_until_ps =
        sim_now_ps(sim) + to_ps(sim->settings.compositor_cpu_us, PS_PER_US);
    Allocation *target = NULL;
    Status status = swap_chain_back_buffer(compositor->chain, &target);
    if (status == STATUS_SUCCESS) {
        status = scene_draw(compositor, target);
    }
    sim->counters->compositions++;
    return status == STATUS_SUCCESS
               ? swap_chain_present(compositor->chain,
                                    &(PresentArgs){1, .flags = PRESENT_DO_NOT_WAIT}, NULL)
               : status;
}

/*
 * Decides what to redraw of the primary. Until a window has a picture, the screen keeps the black
 * of the mode change.
 */
static void update_primary_damage(Compositor *compositor)
{
    bool lit = compositor->lit;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        lit |= window->planned.role == ROLE_COMPOSED || window->planned.role == ROLE_ON_PLANE;
    }
    if (!compositor->needs_primary) {
        compositor->damage.count = 0;
    } else if (!compositor->primary_on || lit != compositor->lit) {
        compositor->damage = region_of(flip_queue_screen(compositor->display));
    }
    compositor->lit = lit;
}

/* Notes what the planes will hold, and turns off those that fall out of use. */
static void update_plane_masks(Compositor *compositor)
{
    Commit *commit = &compositor->commit;
    uint32_t planes = 0;
    bool direct = false;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        const WindowPlan *plan = &window->planned;
        if (plan->role == ROLE_ON_PLANE) {
            planes |= 1U << plan->grant.plane;
            direct |= plan->grant.mode == PRESENT_MODE_INDEPENDENT_FLIP;
        }
    }
    const uint32_t primary = 1U << PRIMARY_PLANE;
    const uint32_t were_on = compositor->window_planes | (compositor->primary_on ? primary : 0);
    const bool transition =
        (direct && compositor->primary_on) || (compositor->direct_on && compositor->needs_primary);
    commit->flip.planes |= were_on & ~(planes | (compositor->needs_primary ? primary : 0));
    commit->flip.flags = transition ? FLIP_SHARED_PRIMARY_TRANSITION : 0;
    commit->variable_refresh = planes & ALL_BUT_CURSOR;
    compositor->window_planes = planes;
    compositor->direct_on = direct;
    compositor->primary_on = compositor->needs_primary;
}

Status commit_begin(Compositor *compositor, bool at_cutoff)
{
    Commit *commit = &compositor->commit;
    commit->flip = (Flip){0};
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        take_window(compositor, window, at_cutoff);
    }
    update_primary_damage(compositor);
    update_plane_masks(compositor);
    commit->awaits_composition = compositor->damage.count > 0 || !list_is_empty(&commit->composed);
    commit->state =
        commit->awaits_composition || commit->flip.planes ? COMMIT_WAITING : COMMIT_IDLE;
    const Status status = commit->awaits_composition ? compose(compositor) : STATUS_SUCCESS;
    return status == STATUS_SUCCESS ? commit_advance(compositor) : status;
}

/*
 * A flip of one new frame that may tear is immediate, even on the frame that enters independent
 * flip.
 */
static uint32_t timing_flag(const Flip *flip)
{
    Frame *frame =
        is_power_of_two(flip->planes) ? frame_in(&flip->layers[__builtin_ctz(flip->planes)]) : NULL;
    if (!frame || frame->record.fate != FRAME_PENDING || frame->taken_early ||
        !frame_would_tear(frame)) {
        return FLIP_ON_NEXT_VSYNC;
    }
    frame->immediate = true;
    return FLIP_IMMEDIATE;
}

/*
 * Waiting for the composition may have made the flip miss the refresh that its frames were taken
 * for.
 */
static void note_expected_latch(const Compositor *compositor)
{
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        Frame *frame = frame_in(&compositor->commit.flip.layers[plane]);
        if (frame && frame->record.fate == FRAME_PENDING) {
            frame->expected_ps = flip_queue_latch_ps(compositor->display, 0);
        }
    }
}

static void hand_over_planes(const Compositor *compositor)
{
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        if (!window->chain->queue->independent && plan_keeps_plane(window)) {
            present_queue_start_flipping(window->chain->queue, &window->planned.grant);
        }
    }
}

static Status submit(Compositor *compositor)
{
    Commit *commit = &compositor->commit;
    flip_queue_poll(compositor->display);
    if (!flip_queue_may_program(compositor->display, commit->fence_ps) ||
        !flip_queue_can_take(compositor->display, &commit->flip)) {
        return STATUS_SUCCESS;
    }
    /* A head that is stretching its blank must get this flip before variable refresh ends. */
    RefreshControl *refresh = &compositor->display->refresh;
    refresh_control_set_variable(refresh, refresh->variable || commit->variable_refresh);
    note_expected_latch(compositor);
    commit->flip.flags |= timing_flag(&commit->flip);
    const Status status = flip_queue_submit(compositor->display, &commit->flip);
    refresh_control_set_variable(refresh, commit->variable_refresh);
    release_layers(commit);
    commit->state = COMMIT_QUEUED;
    hand_over_planes(compositor);
    return status;
}

Status commit_advance(Compositor *compositor)
{
    Commit *commit = &compositor->commit;
    Frame *composition = present_queue_peek(compositor->chain->queue);
    if (commit->awaits_composition && composition) {
        frame_take(composition, PRESENT_MODE_LEGACY_FLIP);
        put_on_plane(commit, PRIMARY_PLANE, composition,
                     flip_queue_whole_screen(compositor->display));
        frame_put_in_flight(composition);
        commit->awaits_composition = false;
    }
    if (!commit->awaits_composition) {
        span_end_reading(compositor);
    }
    const Status status = commit->state == COMMIT_WAITING && !commit->awaits_composition
                              ? submit(compositor)
                              : STATUS_SUCCESS;
    if (commit->state == COMMIT_QUEUED &&
        !flip_queue_is_pending(compositor->display, commit->flip.id)) {
        commit->state = COMMIT_IDLE;
    }
    return status;
}
