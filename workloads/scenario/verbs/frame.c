/* Windows, the pace of frames, and Present. */
#include "workloads/scenario/verbs/frames.h"
#include "workloads/scenario/verbs/verbs.h"

static Status open_window(Process *process, Statement *statement)
{
    PresenterDesc desc;
    const Status status = frames_plan_window(process, statement, &desc);
    return status == STATUS_SUCCESS ? frames_open(process, &desc) : status;
}

static Status close_window(Process *process, Statement *statement)
{
    (void)statement;
    process_release_device(process);
    return STATUS_SUCCESS;
}

static Status no_window(Process *process)
{
    return process_fail(process, "there is no window; open one with `window` first");
}

static Status move(Process *process, Statement *statement)
{
    const Point to = ((MaybePoint *)statement_arguments(statement))->point;
    const Point origin = process_output(process)->position;
    if (!process_chain(process)) {
        return no_window(process);
    }
    if (!point_fits_16_bits(to)) {
        return statement_fail(statement, statement_word(statement, "to"),
                              "give coordinates from %d to %d", INT16_MIN, INT16_MAX);
    }
    virtual_desktop_move_window(&process->app.presenter.window,
                                (Point){origin.x + to.x, origin.y + to.y});
    return STATUS_SUCCESS;
}

static Status raise_window(Process *process, Statement *statement)
{
    Window *window = &process->app.presenter.window;
    if (!process_chain(process)) {
        return no_window(process);
    }
    compositor_restack_window(window->compositor, window, !*(bool *)statement_arguments(statement));
    return STATUS_SUCCESS;
}

/* The time until which the limiter sleeps at one of its places. */
static uint64_t limiter_slot(Process *process, LimiterPlace place)
{
    const ApplicationConfig config = process_config(process);
    Limiter *limiter = &process->app.frame.limiter;
    if (limiter->fps != config.fps) {
        *limiter = (Limiter){config.fps, .origin_ps = process_now_ps(process)};
    }
    limiter->catches_up = config.catches_up;
    process_use_settings(process, CONFIG_BIT(fps) | CONFIG_BIT(catches_up) | CONFIG_BIT(limiter));
    return config.limiter == place ? limiter_slot_ps(limiter) : 0;
}

static Status start_frame(Process *process)
{
    FrameState *frame = &process->app.frame;
    if (process_config(process).limiter == LIMITER_BEFORE_FRAME) {
        limiter_start_frame(&frame->limiter, process_now_ps(process));
    }
    frame->notes.interval_ps = limiter_interval_ps(&frame->limiter);
    return STATUS_SUCCESS;
}

static Status spend_cpu(Process *process, uint64_t cpu_ps)
{
    FrameState *frame = &process->app.frame;
    const uint64_t left_ps = earlier_by(cpu_ps, frame->spent_ps);
    frame->notes.cpu_ps += cpu_ps;
    frame->spent_ps = 0;
    return process_sleep(process, process_now_ps(process) + left_ps, NULL);
}

static Status start_frame_and_work(Process *process)
{
    const ApplicationConfig config = process_config(process);
    const bool hitches = !process->app.has_hitched && process_now_ps(process) >= HITCH_AT_PS;
    process->app.has_hitched |= hitches;
    start_frame(process);
    return spend_cpu(process, to_ps(config.cpu_ms + (hitches ? config.hitch_ms : 0), PS_PER_MS));
}

static Status wait_to_begin(Process *process)
{
    const Status status = frames_wait_for_latency(process, process_config(process).frame_latency);
    process->interpreter.step = start_frame_and_work;
    return process_await(process, status, wait_to_begin);
}

static Status begin_frame(Process *process, Statement *statement)
{
    const ApplicationConfig config = process_config(process);
    StreamInfo *stream = process->app.stream;
    (void)statement;
    if (stream) {
        stream->frame_latency = process->app.draws_more || config.low_latency ||
                                        config.frame_generation > 1 ||
                                        config.limiter == LIMITER_IN_PRESENT
                                    ? 0
                                    : config.frame_latency;
        stream->buffer_count = config.buffers;
        stream->fps_limit = config.fps;
    }
    process_use_settings(process,
                         CONFIG_BIT(cpu_ms) | CONFIG_BIT(hitch_ms) | CONFIG_BIT(frame_latency));
    return process_sleep(process, limiter_slot(process, LIMITER_BEFORE_FRAME), wait_to_begin);
}

static Status pace(Process *process, Statement *statement)
{
    const uint64_t rested_ps =
        process_now_ps(process) + *(uint64_t *)statement_arguments(statement);
    const uint64_t slot_ps = limiter_slot(process, LIMITER_BEFORE_FRAME);
    return process_sleep(process, MAX(rested_ps, slot_ps), start_frame);
}

static Status cpu(Process *process, Statement *statement)
{
    return spend_cpu(process, *(uint64_t *)statement_arguments(statement));
}

static Status submit(Process *process, Statement *statement)
{
    const SubmitArgs *args = statement_arguments(statement);
    FrameState *frame = &process->app.frame;
    Device *device = NULL;
    if (!process_chain(process)) {
        return no_window(process);
    }
    frames_follow_path(process);
    frame->is_begun = true;
    frame->gpu_free_ps =
        MIN(MAX(frame->gpu_free_ps, process_now_ps(process)) + args->gpu_ps, 2 * LATEST_PS);
    const uint64_t ready_ps =
        args->delay_ps == NEVER_PS ? args->ready_ps : frame->gpu_free_ps + args->delay_ps;
    const Status status = frames_device(process, &device);
    return status == STATUS_SUCCESS ? swap_chain_submit_early(process_chain(process), ready_ps)
                                    : status;
}

/*
 * The animation moves by the frame time that the settings lead one to expect. It does not read the
 * clock, so a frame is the same picture on every path.
 */
static uint64_t scene_step_ps(const Process *process)
{
    const ApplicationConfig config = process_config(process);
    const PresentArgs *args = &process->app.frame.present;
    const uint64_t working_ps = to_ps(MAX(config.cpu_ms, config.gpu_ms), PS_PER_MS);
    const uint64_t synced_ps =
        args->sync_interval * timing_period_ps(&process_chain(process)->queue->display->mode);
    return MAX(args->notes.interval_ps, MAX(working_ps, synced_ps));
}

/* A frame that Present refuses to wait for is still the application's, to present again. */
static Status call_present(Process *process)
{
    FrameState *frame = &process->app.frame;
    frames_follow_path(process);
    const Status status =
        presenter_present(&process->app.presenter, frame->present, &process->interpreter.operation);
    if (status != STATUS_PENDING && status != DXGI_ERROR_WAS_STILL_DRAWING) {
        process->app.scene_ps += status == STATUS_SUCCESS ? scene_step_ps(process) : 0;
        frame->notes = (FrameNotes){0};
        frame->is_begun = frame->has_dirty = false;
    }
    return process_await(process, status, call_present);
}

static Status end_limiter_sleep(Process *process)
{
    FrameState *frame = &process->app.frame;
    limiter_start_frame(&frame->limiter, process_now_ps(process));
    return call_present(process);
}

/* The GPU gets the frame's work first, so the sleep delays only its flip. */
static Status sleep_in_present(Process *process)
{
    FrameState *frame = &process->app.frame;
    const uint64_t slot_ps = limiter_slot(process, LIMITER_IN_PRESENT);
    frame->present.waited_ps = earlier_by(slot_ps, process_now_ps(process));
    frame->present.notes.interval_ps = limiter_interval_ps(&frame->limiter);
    Device *device = NULL;
    Status status = frames_device(process, &device);
    status = status == STATUS_SUCCESS ? device_flush(device) : status;
    return status == STATUS_SUCCESS ? process_sleep(process, slot_ps, end_limiter_sleep) : status;
}

/* What the statement states about its frame takes the place of what was measured. */
static FrameNotes notes_of(Statement *statement, const FrameNotes *measured, bool is_what_if)
{
    const PresentStatementArgs *args = statement_arguments(statement);
    const FrameNotes *stated = &args->notes;
    FrameNotes notes = *stated;
    notes.cpu_ps = statement_gives(statement, &stated->cpu_ps) ? stated->cpu_ps : measured->cpu_ps;
    notes.gpu_ps = statement_gives(statement, &stated->gpu_ps) ? stated->gpu_ps : measured->gpu_ps;
    notes.interval_ps = stated->interval_ps ? stated->interval_ps : measured->interval_ps;
    notes.early_gpu_ps = measured->early_gpu_ps;
    notes.has_recorded_target = !args->target_ps;
    notes.has_recorded_sync = !is_what_if && statement_gives(statement, &stated->recorded_sync);
    return notes;
}

/*
 * Ends the span that the frame rate is counted over, giving the last frame the mean time of the
 * others.
 */
static void close_stream(Process *process)
{
    StreamInfo *stream = process->app.stream;
    const uint64_t now_ps = process_now_ps(process);
    const uint64_t open_ps = now_ps - MIN(stream->opens_ps, now_ps);
    stream->closes_ps = now_ps + open_ps / MAX(process_chain(process)->queue->presented, 1) + 1;
}

/*
 * Whether interval 0 in exclusive full screen must wait for vertical blank. Without `never-tear`, a
 * statement that has `held` is a stored capture's row, which tore only if it has `tearing`. Neither
 * applies once the user chooses the sync interval, or if the row's own path was another.
 */
static bool never_tears(const Process *process, Statement *statement)
{
    const PresentStatementArgs *args = statement_arguments(statement);
    const bool asked = statement_gives(statement, &args->never_tear)
                           ? args->never_tear
                           : statement_gives(statement, &args->notes.held_ps) && !args->tearing;
    return asked && process->app.config.path == PATH_EXCLUSIVE &&
           !process_is_overridden(process, CONFIG_BIT(sync_interval));
}

static Status present(Process *process, Statement *statement)
{
    const PresentStatementArgs *args = statement_arguments(statement);
    FrameState *frame = &process->app.frame;
    ApplicationConfig config = process_config(process);
    if (!process_chain(process)) {
        return no_window(process);
    }
    if (!process_is_overridden(process, CONFIG_BIT(sync_interval)) &&
        (statement_gives(statement, &args->sync_interval) || args->tearing)) {
        config.sync_interval = args->sync_interval;
        config.tearing = args->tearing;
    }
    process_use_settings(process, CONFIG_BIT(sync_interval) | CONFIG_BIT(tearing) |
                                      CONFIG_BIT(buffers) | CONFIG_BIT(frame_latency) |
                                      CONFIG_MODE_BITS);
    const bool is_what_if =
        process_is_overridden(process, CONFIG_BIT(sync_interval) | CONFIG_BIT(path));
    const bool is_as_recorded = process->script->expectations.verdict.is_binding && !is_what_if;
    frame->dirty = rect_or(args->dirty, frame->dirty);
    frame->has_dirty |= args->dirty.given;
    frame->present =
        (PresentArgs){config.sync_interval,
                      args->flags | (config.tearing ? PRESENT_ALLOW_TEARING : 0U),
                      &frame->dirty,
                      frame->has_dirty,
                      MAX(args->target_ps, is_as_recorded ? args->queued_ps : 0),
                      .never_tear = never_tears(process, statement),
                      .is_relaxed = args->is_relaxed &&
                                    !process_is_overridden(process, CONFIG_BIT(sync_interval)),
                      .never_times_out = true,
                      .group_frames = args->group_frames,
                      .is_generated = args->is_generated,
                      .states_held_time = statement_gives(statement, &args->notes.held_ps),
                      .notes = notes_of(statement, &frame->notes, is_what_if)};
    if (args->is_last && process->app.stream) {
        close_stream(process);
    }
    /* An application that restarts its queue does not mean to wait for it. */
    swap_chain_set_frame_latency(process_chain(process), args->flags & PRESENT_RESTART
                                                             ? MAX_FRAME_LATENCY
                                                             : config.frame_latency);
    const bool sleeps = config.limiter == LIMITER_IN_PRESENT && config.fps > 0 &&
                        !(args->flags & (PRESENT_TEST | PRESENT_DO_NOT_WAIT));
    return sleeps ? sleep_in_present(process) : call_present(process);
}

static const Choice present_flags[] = {{"test", PRESENT_TEST},
                                       {"do-not-sequence", PRESENT_DO_NOT_SEQUENCE},
                                       {"restart", PRESENT_RESTART},
                                       {"do-not-wait", PRESENT_DO_NOT_WAIT},
                                       {0}};

static const Choice recorded_intervals[] = {
    {"unknown", UINT32_MAX}, {"0", 0}, {"1", 1}, {"2", 2}, {"3", 3}, {"4", 4}, {0}};

#define WINDOW(member) offsetof(WindowArgs, member)
#define PRESENT(member) offsetof(PresentStatementArgs, member)

/* clang-format off */
const Parameter window_parameters[] = {
    {"size", &type_size, WINDOW(size), "The window's size in pixels; by default the screen's", .flags = POSITIONAL},
    {"at", &type_point, WINDOW(position), .meaning = "The window's top left corner on its monitor, in pixels; by "
     "default the window is centred"},
    {"shift", &type_point, WINDOW(shift), .meaning = "An offset in pixels that is added to the window's position "
     "(default 0,0)"},
    {"straddle", &type_flag, WINDOW(straddles), .meaning = "Centres the window on the edge between its monitor and "
     "the next"},
    {"translucent", &type_flag, WINDOW(translucent), .meaning = "Blends the window by its premultiplied alpha"},
    {"back", &type_flag, WINDOW(at_the_back), .meaning = "Opens the window behind all other windows"},
    {"cursor", &type_flag, WINDOW(is_cursor), .meaning = "Keeps the window on top, and on the cursor plane if it fits"},
    {"grow", &type_flag, WINDOW(grows), .meaning = "Adds a buffer to the swap chain whenever a frame would wait for "
     "one"},
    {"swap-effect", &type_choice, WINDOW(swap_effect), "DXGI's [swap effect](../guide/scenarios.md#swap-effects). By "
     "default the swap chain discards until a `present` has dirty rectangles or shows a frame again",
     .choices = dxgi_swap_effect_choices},
    {0},
};

const Verb frame_verbs[] = {
    [VERB_WINDOW] = {"window", "Opens the application's window, with the swap chain that its settings describe",
     IN_PROCESS,
     open_window, window_parameters, .results = status_choices},
    [VERB_BEGIN_FRAME] = {"begin-frame", "Waits for the frame limiter, then until fewer than `frame-latency` frames "
     "are outstanding, and then spends `cpu-ms` of CPU time", IN_PROCESS, .run = begin_frame},
    [VERB_PRESENT] = {"present", "Presents the back buffer, once fewer than `frame-latency` frames are "
     "outstanding", IN_PROCESS,
     present, PARAMETERS(
         {"sync", &type_count, PRESENT(sync_interval), "The sync interval, in refreshes; by default the "
          "application's `sync` setting, or 0 with `tearing`", .most = UINT32_MAX - 1},
         {"tearing", &type_flag, PRESENT(tearing), .meaning = "Sets DXGI_PRESENT_ALLOW_TEARING; without this or "
          "`sync`, the application's `tearing` setting applies"},
         {"never-tear", &type_flag, PRESENT(never_tear), .meaning = "With path=exclusive, makes sync interval 0 "
          "wait for vertical "
          "blank, as a driver may force it to. By default it is on only with `held` and without `tearing`"},
         {"relaxed", &type_flag, PRESENT(is_relaxed), .meaning = "Lets a frame that has missed its refresh tear "
          "at once, as Vulkan's FIFO_RELAXED does. It needs a plane, and a fixed refresh rate"},
         {"flags", &type_code, PRESENT(flags), "DXGI_PRESENT flags (default none)", .choices = present_flags},
         {"dirty", &type_rect, PRESENT(dirty), .meaning = "The rectangle of pixels that was drawn; the rest comes "
          "from the previous frame. By default the whole buffer is new"},
         {"show-at", &type_time, PRESENT(target_ps), .meaning = "A time from the start of the run; the frame is "
          "shown at the nearest refresh to it, or later"},
         {"queued", &type_time, PRESENT(queued_ps), .meaning = "For replays: the time until which the recorded "
          "queue held the frame. It acts as `show-at`, unless the recording is run with changes"},
         {"last", &type_flag, PRESENT(is_last), .meaning = "For replays: ends the span over which the frame rate is "
          "counted at this frame"},
         {"held", &type_time, PRESENT(notes.held_ps), .meaning = "For replays: the wait before the frame began, "
          "which reports give in place of the measured one"},
         {"cpu", &type_time, PRESENT(notes.cpu_ps), .meaning = "For replays: the frame's CPU time, which reports "
          "give in place of the measured one"},
         {"gpu", &type_time, PRESENT(notes.gpu_ps), .meaning = "For replays: the frame's GPU time, which reports "
          "give in place of the measured one"},
         {"in-present", &type_time, PRESENT(notes.in_present_ps), .meaning = "For replays: time spent inside "
          "Present, which reports add to the simulated wait (default 0)"},
         {"interval", &type_time, PRESENT(notes.interval_ps), .meaning = "For replays: the frame time that the "
          "recorded application's limiter aimed for"},
         {"group", &type_count, PRESENT(group_frames), "For replays: how many recorded frames were made from the "
          "same rendering as this one. Their flips are spread evenly", .least = 1, MAX_GROUP_FRAMES},
         {"generated", &type_flag, PRESENT(is_generated), .meaning = "For replays: a frame generator made this "
          "frame, and more of its `group` follow"},
         {"recorded-sync", &type_choice, PRESENT(notes.recorded_sync), "For replays: the sync interval that the "
          "capture recorded, where the frame is played with another", .choices = recorded_intervals},
         {"assumed", &type_time, PRESENT(notes.assumed_ps), .meaning = "For replays: the part of the frame's "
          "completion time that was fitted and not recorded (default 0)"}),
     .results = status_choices},
    [VERB_CPU] = {"cpu", "Spends CPU time on the current frame", IN_PROCESS, cpu,
     .parameters = PARAMETERS({"time", &type_time, 0, "The CPU time to spend", .flags = SUBJECT})},
    [VERB_PACE] = {"pace", "Waits until the frame limiter, which `fps` sets, lets the next frame start",
     IN_PROCESS, pace,
     .parameters = PARAMETERS({"rest", &type_time, 0, "The shortest time to wait (default 0)", .flags = POSITIONAL})},
    [VERB_SUBMIT] = {"submit", "Hands the frame to the GPU ahead of its `present`", IN_PROCESS, submit, PARAMETERS(
         {"ready", &type_time, offsetof(SubmitArgs, ready_ps), .meaning = "The earliest time at which the frame "
          "completes, from the start of the run (default 0); `delay` replaces it"},
         {"gpu", &type_time, offsetof(SubmitArgs, gpu_ps), .meaning = "The time that the frame would take on a GPU "
          "of the application's own, for use with `delay` (default 0)"},
         {"delay", &type_time, offsetof(SubmitArgs, delay_ps), .meaning = "Completes the frame no sooner than this "
          "long after a GPU of the application's own would have"}),
     status_choices, DEFAULTS(SubmitArgs, .delay_ps = NEVER_PS)},
    [VERB_MOVE] = {"move", "Moves the window", IN_PROCESS, move,
     .parameters = PARAMETERS({"to", &type_point, 0, "The window's new top left corner on its monitor, in pixels",
     .flags = SUBJECT})},
    [VERB_RAISE] = {"raise", "Brings the window to the front", IN_PROCESS, raise_window,
     .parameters = PARAMETERS({"back", &type_flag, 0, .meaning = "Sends the window to the back instead"})},
    [VERB_CLOSE] = {"close", "Closes the window, and releases the surfaces and the device", IN_PROCESS,
     .run = close_window},
    {0},
};
/* clang-format on */
