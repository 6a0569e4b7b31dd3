#include "workloads/scenario/verbs/frames.h"

#include "driver/runtime/gdi.h"

typedef struct Flushes {
    FenceWaiter waiters[MAX_FLUSHES];
    uint32_t next;
} Flushes;

static Point middle_of(Rect rect)
{
    return (Point){(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2};
}

static Rect window_rect(const Process *process, const WindowArgs *args,
                        const ApplicationConfig *config)
{
    const Output *output = process_output(process);
    const Rect screen = output_rect(output);
    const Size asked = config->window.width ? config->window : args->size;
    const Size size = asked.width ? asked : (Size){rect_width(screen), rect_height(screen)};
    Point corner = {screen.left + ((int32_t)rect_width(screen) - (int32_t)size.width) / 2,
                    screen.top + ((int32_t)rect_height(screen) - (int32_t)size.height) / 2};
    if (args->position.given) {
        corner = (Point){screen.left + args->position.point.x, screen.top + args->position.point.y};
    } else if (config->path == PATH_EXCLUSIVE) {
        return screen;
    } else if (args->straddles) {
        const Point edge = middle_of(rect_intersection(screen, output_rect(output + 1)));
        corner = (Point){corner.x + edge.x - middle_of(screen).x,
                         corner.y + edge.y - middle_of(screen).y};
    }
    return rect_at(corner.x + args->shift.point.x, corner.y + args->shift.point.y, size.width,
                   size.height);
}

Status frames_plan_window(Process *process, Statement *statement, PresenterDesc *desc)
{
    const WindowArgs *args = statement_arguments(statement);
    const uint32_t output = process->desc.stream.output;
    if (process_chain(process)) {
        return statement_fail(
            statement, NULL,
            "there is a window already; `close` it, or open this one in another application");
    }
    if (args->straddles && output + 1 >= process->script->machine->desktop.output_count) {
        return statement_fail(statement, statement_word(statement, "straddle"),
                              "there is no next monitor; attach one with `monitor`");
    }
    if (!point_fits_16_bits(args->position.point) || !point_fits_16_bits(args->shift.point)) {
        return statement_fail(statement, NULL, "give coordinates from %d to %d", INT16_MIN,
                              INT16_MAX);
    }
    const uint32_t effect =
        statement_gives(statement, &args->swap_effect) ? args->swap_effect : SWAP_EFFECT_AUTO;
    if (effect != SWAP_EFFECT_AUTO &&
        path_copies(process->app.config.path, effect) == swap_effect_flips(effect)) {
        return statement_fail(statement, statement_word(statement, "swap-effect"),
                              "path=%s needs the %s model; leave out the path or the swap effect",
                              path_name(process->app.config.path),
                              swap_effect_flips(effect) ? "copy" : "flip");
    }
    process->app.straddles = args->straddles;
    const ApplicationConfig config = process_config(process);
    const Status status = process_add_window_stream(process);
    const bool grows = args->grows && !process_is_overridden(process, CONFIG_BIT(buffers));
    *desc = (PresenterDesc){window_rect(process, args, &config),
                            args->translucent,
                            args->at_the_back,
                            args->is_cursor,
                            config.path,
                            config.picture,
                            {.buffer_count = grows ? MIN_FLIP_BUFFERS : config.buffers,
                             .buffer_limit = grows ? MAX_BUFFERS : 0,
                             .stream = process->app.stream,
                             .retired = process_note_retired_frame,
                             .context = process},
                            output,
                            effect};
    process_use_settings(process, CONFIG_BIT(path) | CONFIG_BIT(window) | CONFIG_PICTURE_BITS);
    return status;
}

Status frames_open(Process *process, const PresenterDesc *desc)
{
    Device *device = NULL;
    const Status status = process_device(process, &device);
    return status == STATUS_SUCCESS ? presenter_open_window(&process->app.presenter, desc) : status;
}

void frames_follow_path(Process *process)
{
    if (process_chain(process) && !process->app.frame.is_begun) {
        const ApplicationConfig config = process_config(process);
        presenter_set_path(&process->app.presenter, config.path);
        swap_chain_set_modes(process_chain(process), driver_modes_of(&config));
    }
}

Status frames_back_buffer(Process *process, Allocation **buffer)
{
    if (!process_chain(process)) {
        return process_fail(
            process, "there is no back buffer; open a `window` first, or name a surface with to=");
    }
    frames_follow_path(process);
    process->app.frame.is_begun = true;
    return swap_chain_back_buffer(process_chain(process), buffer);
}

Status frames_target(Process *process, Allocation *named, Allocation **target)
{
    process->app.draws_more = true;
    if (process->app.stream) {
        process->app.stream->frame_latency = 0;
    }
    *target = named;
    return named ? STATUS_SUCCESS : frames_back_buffer(process, target);
}

Status frames_device(Process *process, Device **device)
{
    const Status status = process_device(process, device);
    return status == STATUS_SUCCESS ? gdi_flush_device(*device) : status;
}

Status frames_prepare(Process *process, Allocation *named, Device **device, Allocation **target)
{
    const Status status = frames_device(process, device);
    return status == STATUS_SUCCESS ? frames_target(process, named, target) : status;
}

static Status record_work(Process *process, TimedWork work, uint32_t rows, uint64_t gpu_ps,
                          uint64_t scene_ps)
{
    const SwapChain *chain = process_chain(process);
    work.tint = process->app.stream ? process->app.stream->index : 0;
    work.duration_ns = low_dword(gpu_ps / PS_PER_NS);
    work.frame = chain ? low_dword(chain->queue->presented) : 0;
    work.scene_us = low_dword(scene_ps / PS_PER_US);
    Device *device = NULL;
    Allocation *target = NULL;
    Status status = frames_device(process, &device);
    if (status == STATUS_SUCCESS && (chain || rows > 0)) {
        status = frames_back_buffer(process, &target);
    }
    process->app.frame.notes.gpu_ps += gpu_ps;
    return status == STATUS_SUCCESS ? device_work_on_rows(device, target, rows, work) : status;
}

Status frames_render(Process *process, uint32_t rows, uint64_t gpu_ps, uint64_t scene_ps)
{
    return record_work(process, (TimedWork){0}, rows, gpu_ps, scene_ps);
}

Status frames_decode(Process *process, Allocation *reference, uint32_t reference_eighths,
                     uint64_t gpu_ps, uint64_t scene_ps)
{
    const TimedWork work = {.reference = umd_surface(reference),
                            .reference_eighths = reference_eighths};
    return record_work(process, work, SURFACE_MAX_SIDE, gpu_ps, scene_ps);
}

Status frames_show(Process *process, Allocation *picture, bool is_drawn, uint64_t gpu_ps)
{
    const TimedWork work = {.reference = umd_surface(picture),
                            .reference_eighths = is_drawn ? WORK_SHOWS_SOURCE : WORK_HOLDS_SOURCE};
    FrameNotes *notes = &process->app.frame.notes;
    notes->early_gpu_ps = device_has_commands(process->app.presenter.device) ? 0 : notes->gpu_ps;
    return record_work(process, work, SURFACE_MAX_SIDE, gpu_ps, process->app.scene_ps);
}

uint64_t frames_gpu_ps(Process *process, uint64_t stated_ps)
{
    if (stated_ps != NEVER_PS) {
        return stated_ps;
    }
    process_use_settings(process, CONFIG_BIT(gpu_ms));
    return to_ps(process_config(process).gpu_ms, PS_PER_MS);
}

static void release_flushes(void *state)
{
    Flushes *flushes = state;
    for (size_t i = 0; i < MAX_FLUSHES; i++) {
        fence_waiter_cancel(&flushes->waiters[i]);
    }
}

static void flush_finished(void *context)
{
    event_pulse(&((Device *)context)->progress);
}

Status frames_flush(Process *process)
{
    Flushes *flushes =
        process_verb_state(process, VERB_STATE_FLUSHES, sizeof *flushes, release_flushes);
    Device *device = NULL;
    Status status = flushes ? frames_device(process, &device) : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        status = device_flush(device);
    }
    if (status != STATUS_SUCCESS) {
        return status;
    }
    FenceWaiter *waiter = &flushes->waiters[flushes->next++ % MAX_FLUSHES];
    fence_waiter_cancel(waiter);
    waiter->callback = (Callback){flush_finished, device};
    return context_signal(device->context, 0, waiter);
}

Status frames_wait_for_flushes(Process *process, uint32_t flushes)
{
    Device *device = process->app.presenter.device;
    const Flushes *counted = process->app.verb_states[VERB_STATE_FLUSHES].state;
    uint32_t unfinished = 0;
    if (!device || device_removed_reason(device)) {
        return STATUS_SUCCESS;
    }
    for (size_t i = 0; counted && i < MAX_FLUSHES; i++) {
        unfinished += list_is_linked(&counted->waiters[i].link);
    }
    return operation_wait(&process->interpreter.operation, process_sim(process),
                          &(WaitDesc){unfinished < flushes, NEVER_PS, {&device->progress}});
}

Status frames_wait_for_latency(Process *process, uint32_t frame_latency)
{
    SwapChain *chain = process_chain(process);
    if (!chain) {
        return STATUS_SUCCESS;
    }
    if (!process->interpreter.operation.is_restarted) {
        swap_chain_set_frame_latency(chain, frame_latency);
    }
    return swap_chain_wait(chain, NEVER_PS, &process->interpreter.operation);
}
