/* IDXGISwapChain::Present. */
#include "driver/runtime/gdi.h"
#include "driver/runtime/swap_chain_damage.h"

enum {
    KNOWN_FLAGS = PRESENT_TEST | PRESENT_DO_NOT_SEQUENCE | PRESENT_RESTART | PRESENT_DO_NOT_WAIT |
                  PRESENT_USE_DURATION | PRESENT_ALLOW_TEARING
};

static uint32_t allowed_flags(SwapChainRules rules, bool may_tear, uint32_t sync_interval)
{
    uint32_t barred = 0;
    if (sync_interval != 0 || !may_tear || rules.fullscreen) {
        barred |= PRESENT_ALLOW_TEARING;
    }
    if (!swap_effect_flips(rules.effect) && !rules.fullscreen) {
        barred |= PRESENT_RESTART;
    }
    if (!swap_effect_keeps_contents(rules.effect)) {
        barred |= PRESENT_DO_NOT_SEQUENCE;
    }
    return KNOWN_FLAGS & ~barred;
}

uint32_t swap_chain_allowed_flags(const SwapChain *chain, uint32_t sync_interval)
{
    return allowed_flags(chain->asked, chain->flags & SWAP_CHAIN_ALLOW_TEARING, sync_interval);
}

/* Gives a valid Present its forced sync interval, and leaves out the flags that the path bars. */
static PresentArgs apply_what_if(const SwapChain *chain, PresentArgs args)
{
    if (args.forced.is_set) {
        const bool tears = args.forced.tears && swap_effect_flips(chain->effect);
        args.sync_interval = args.forced.interval;
        args.flags &= ~(uint32_t)PRESENT_ALLOW_TEARING;
        args.flags |= tears ? PRESENT_ALLOW_TEARING : 0U;
    }
    args.flags &=
        allowed_flags((SwapChainRules){chain->effect, chain->fullscreen}, true, args.sync_interval);
    return args;
}

static const char *refusal_of(const SwapChain *chain, const PresentArgs *args)
{
    const uint32_t barred = args->flags & ~swap_chain_allowed_flags(chain, args->sync_interval);
    if (barred & ~(uint32_t)KNOWN_FLAGS) {
        return "a flag is unknown";
    }
    if (args->sync_interval > MAX_SYNC_INTERVAL) {
        return "the sync interval is at most 4";
    }
    if (args->dirty_count > 0 && !args->dirty_rects) {
        return "the dirty rectangles are missing";
    }
    if (args->dirty_count > 0 && !swap_effect_keeps_contents(chain->effect)) {
        return "a swap effect that discards cannot take dirty rectangles";
    }
    if (chain->needs_resize) {
        return "after a switch to or from full screen, call ResizeBuffers first";
    }
    if (barred & PRESENT_ALLOW_TEARING) {
        return "tearing needs sync interval 0, a chain that allows it, and no exclusive full "
               "screen";
    }
    if (barred & PRESENT_RESTART) {
        return "only the flip model or full screen can restart";
    }
    if (barred & PRESENT_DO_NOT_SEQUENCE) {
        return "a swap effect that discards has nothing to show again";
    }
    if (args->flags & PRESENT_USE_DURATION &&
        !refresh_control_takes_duration(&chain->queue->display->refresh, args->duration_ps)) {
        return "the monitor cannot refresh at that duration";
    }
    return NULL;
}

static Status check_present(const SwapChain *chain, const PresentArgs *args)
{
    if (chain->device->context->lost) {
        return DXGI_ERROR_DEVICE_REMOVED;
    }
    const char *refusal = refusal_of(chain, args);
    return refusal
               ? REFUSE(chain->device->kernel->sim, DXGI_ERROR_INVALID_CALL, "Present: %s", refusal)
               : STATUS_SUCCESS;
}

static bool is_at_frame_latency(const SwapChain *chain, uint32_t more_frames)
{
    if (chain->flags & SWAP_CHAIN_WAITABLE) {
        return chain->queue->outstanding + more_frames >= chain->queue->frame_latency;
    }
    LIST_FOR_EACH(SwapChain, other, &chain->device->swap_chains, link) {
        more_frames += other->queue->outstanding;
    }
    return more_frames >= chain->device->frame_latency;
}

static WaitDesc frame_latency_wait(const SwapChain *chain, uint64_t timeout_ps)
{
    Device *device = chain->device;
    return (WaitDesc){
        device->context->lost || !is_at_frame_latency(chain, 0), timeout_ps, {&device->progress}};
}

/* Each wait for earlier frames is reported with the frame whose start it delayed. */
static Status wait_and_count(SwapChain *chain, const WaitDesc *wait, Operation *operation)
{
    Sim *sim = chain->device->kernel->sim;
    const uint64_t waited_ps = operation_waited_ps(operation, sim);
    const Status status = operation_wait(operation, sim, wait);
    chain->waited_ps += status == STATUS_PENDING ? 0 : waited_ps;
    return status;
}

static Status wait_for_frame_latency(SwapChain *chain, const WaitDesc *wait, Operation *operation)
{
    if (!wait->is_satisfied && wait->timeout_ps > 0 && !operation_is_restarted(operation)) {
        LIST_FOR_EACH(SwapChain, other, &chain->device->swap_chains, link) {
            present_queue_end_quiet(other->queue);
        }
    }
    return wait_and_count(chain, wait, operation);
}

Status swap_chain_wait(SwapChain *chain, uint64_t timeout_ps, Operation *operation)
{
    const WaitDesc wait = frame_latency_wait(chain, timeout_ps);
    return wait_for_frame_latency(chain, &wait, operation);
}

Status swap_chain_wait_for_gpu(SwapChain *chain, uint32_t frames, Operation *operation)
{
    Device *device = chain->device;
    const bool has_room = present_queue_count_rendering(chain->queue) < frames;
    return wait_and_count(
        chain, &(WaitDesc){device->context->lost || has_room, NEVER_PS, {&device->progress}},
        operation);
}

bool swap_chain_is_busy(SwapChain *chain)
{
    flip_queue_poll(chain->queue->display);
    return !frame_latency_wait(chain, 0).is_satisfied;
}

static Status wait_to_present(SwapChain *chain, const PresentArgs *args, Operation *operation)
{
    const uint32_t flags = args->flags;
    const uint64_t timeout_ps = args->never_times_out ? NEVER_PS : PRESENT_TIMEOUT_PS;
    if (!operation_is_restarted(operation)) {
        flip_queue_poll(chain->queue->display);
        /*
         * If PRESENT_RESTART drops a queued frame, the new frame takes its place and need not wait.
         */
        if (flags & PRESENT_RESTART && present_queue_prepare_restart(chain->queue)) {
            return STATUS_SUCCESS;
        }
    }
    WaitDesc wait = frame_latency_wait(chain, flags & PRESENT_DO_NOT_WAIT ? 0 : timeout_ps);
    wait.events[1] = &chain->device->context->removed;
    const Status status = wait_for_frame_latency(chain, &wait, operation);
    return status == STATUS_TIMEOUT ? DXGI_ERROR_WAS_STILL_DRAWING : status;
}

static Status copy_into(SwapChain *chain, Frame *frame, bool is_partial)
{
    Allocation *source = NULL;
    const Status status = swap_chain_back_buffer(chain, &source);
    frame->copied = !swap_effect_flips(chain->effect);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    return is_partial && !swap_chain_converts(chain)
               ? damage_copy_to_frame(chain, frame)
               : context_present_blt(chain->device->context, source, frame->surface,
                                     chain->quarter_turns);
}

static void remember(SwapChain *chain, Allocation *presented)
{
    const uint32_t kept = chain->buffer_count - 1;
    if (kept > 0) {
        allocation_release(chain->past[kept - 1]);
        for (uint32_t i = kept - 1; i > 0; i--) {
            chain->past[i] = chain->past[i - 1];
        }
        chain->past[0] = allocation_retain(presented);
    }
}

/* Generated frames lie between the last rendered frame and this one, so they are shown first. */
static bool next_is_generated(const SwapChain *chain)
{
    return chain->generated_frames + 1 < chain->modes.group_frames;
}

/* The compositor reads compressed buffers as they are, so only a chain on a plane pays. */
static bool needs_resolve(const SwapChain *chain, const Frame *frame)
{
    return chain->queue->independent && !chain->device->kernel->adapter.scans_compressed &&
           blocks_are_compressed(frame->surface->info.block_bytes);
}

/* A generated frame costs its time and a copy. It shows the newer picture, and no interpolation. */
static Status submit(SwapChain *chain, Frame *frame, bool is_partial, uint64_t complete_ps)
{
    if (frame->sealed) {
        return STATUS_SUCCESS;
    }
    const TimedWork generation = {.duration_ns = low_dword(chain->modes.generation_ps / PS_PER_NS)};
    Status status = next_is_generated(chain) && generation.duration_ns > 0
                        ? device_work(chain->device, NULL, generation)
                        : STATUS_SUCCESS;
    status = status == STATUS_SUCCESS ? device_flush(chain->device) : status;
    if (status == STATUS_SUCCESS && swap_chain_presents_by_blt(chain)) {
        status = copy_into(chain, frame, is_partial);
    }
    if (status == STATUS_SUCCESS && needs_resolve(chain, frame)) {
        status = context_present_resolve(chain->device->context, frame->surface);
    }
    return status == STATUS_SUCCESS ? frame_seal(frame, chain->device->context, complete_ps)
                                    : status;
}

Status swap_chain_submit_early(SwapChain *chain, uint64_t complete_ps)
{
    Frame *frame = NULL;
    const Status status = swap_chain_next_frame(chain, &frame);
    return status == STATUS_SUCCESS ? submit(chain, frame, false, complete_ps) : status;
}

static Status finish_back_buffer(SwapChain *chain, Frame *frame, const PresentArgs *args)
{
    /* The blit engine cannot write YUV, so such a frame must be drawn whole. */
    const bool is_partial = args->dirty_count > 0 && !format_is_yuv(chain->back_buffer.format);
    /* A surface that was drawn on, or submitted early, no longer holds just an older frame. */
    const bool is_untouched = !frame->sealed && !frame->surface->is_back_buffer;
    Status status = damage_note_frame(chain, frame, args);
    if (status == STATUS_SUCCESS && is_partial) {
        status = damage_complete_back_buffer(chain, frame, args);
    }
    if (status == STATUS_SUCCESS) {
        status = submit(chain, frame, is_partial && is_untouched, frame->not_before_ps);
    }
    if (status == STATUS_SUCCESS) {
        remember(chain, frame->surface);
        chain->copy_source_is_current = swap_chain_presents_by_blt(chain);
    }
    return status;
}

static Status prepare_frame(SwapChain *chain, const PresentArgs *args, Frame **frame)
{
    Status status = args->flags & PRESENT_DO_NOT_SEQUENCE
                        ? present_queue_repeat(chain->queue, frame)
                        : STATUS_SUCCESS;
    if (*frame) {
        status = frame_seal(*frame, chain->device->context, 0);
        if (status != STATUS_SUCCESS) {
            frame_release(*frame);
        }
        return status;
    }
    if (status == STATUS_SUCCESS) {
        status = swap_chain_next_frame(chain, frame);
    }
    return status == STATUS_SUCCESS ? finish_back_buffer(chain, *frame, args) : status;
}

static PresentArgs args_for_kernel(const SwapChain *chain, PresentArgs args)
{
    /* In exclusive full screen, sync interval 0 tears without the flag. */
    if (chain->fullscreen && args.sync_interval == 0 && !args.never_tear) {
        args.flags |= PRESENT_ALLOW_TEARING;
    }
    /* Dirty rectangles do not survive a stretch or a turn. */
    const AllocationDesc *presented = &chain->queue->desc.surface;
    if (chain->quarter_turns != 0 || chain->back_buffer.width != presented->width ||
        chain->back_buffer.height != presented->height) {
        args.dirty_count = 0;
    }
    /*
     * If the next Present would wait for this frame, the frame cannot be quiet, or nothing would
     * end that wait.
     */
    args.quiet &= !is_at_frame_latency(chain, 1);
    return args;
}

/* The GPU's time for the whole group goes before its first frame. */
static PresentArgs args_in_group(const SwapChain *chain, PresentArgs args)
{
    const FrameNotes notes = args.notes;
    args.group_frames = chain->modes.group_frames;
    args.is_generated = next_is_generated(chain);
    args.notes.gpu_ps = chain->generated_frames == 0 ? notes.gpu_ps : 0;
    args.notes.interval_ps = notes.interval_ps / args.group_frames;
    args.flags &= chain->generated_frames == 0 ? ~0U : ~(uint32_t)PRESENT_RESTART;
    return args;
}

/* Queues the frame, after any that are generated from it. Gives how late Present is to return. */
static Status queue_frames(SwapChain *chain, const PresentArgs *args, uint64_t *delay_ps)
{
    const bool generates =
        chain->modes.group_frames > 1 && !(args->flags & PRESENT_DO_NOT_SEQUENCE);
    Status status = gdi_flush_device(chain->device);
    for (bool has_more = true; has_more && status == STATUS_SUCCESS; chain->generated_frames++) {
        Frame *frame = NULL;
        PresentArgs final = args_for_kernel(chain, generates ? args_in_group(chain, *args) : *args);
        has_more = generates && final.is_generated;
        status = prepare_frame(chain, args, &frame);
        if (status != STATUS_SUCCESS) {
            break;
        }
        if (chain->modes.low_latency && !final.is_generated &&
            !(args->flags & PRESENT_DO_NOT_WAIT)) {
            *delay_ps = low_latency_delay_ps(&chain->low_latency, frame, chain->waited_ps);
            final.notes.in_present_ps += *delay_ps;
        }
        frame->record.present_flags = args->flags;
        present_queue_present(frame, &final);
    }
    chain->generated_frames = 0;
    return status;
}

static Status wait_and_queue(SwapChain *chain, const PresentArgs *args, Operation *operation,
                             uint64_t *delay_ps)
{
    const uint64_t waited_ps = operation_waited_ps(operation, chain->device->kernel->sim);
    PresentArgs applied = apply_what_if(chain, *args);
    applied.waited_ps += waited_ps;
    applied.notes.in_present_ps += applied.waited_ps;
    if (!args->states_held_time) {
        applied.notes.held_ps = chain->held_in_present_ps + chain->waited_ps;
    }
    Status status = wait_to_present(chain, &applied, operation);
    if (status == STATUS_SUCCESS) {
        status = queue_frames(chain, &applied, delay_ps);
    }
    if (status == STATUS_SUCCESS) {
        chain->held_in_present_ps = waited_ps + *delay_ps;
        chain->waited_ps = 0;
    }
    return status == STATUS_SUCCESS || !chain->device->context->lost ? status
                                                                     : DXGI_ERROR_DEVICE_REMOVED;
}

static Status presented_status(const SwapChain *chain)
{
    return chain->queue->occluded && !swap_effect_flips(chain->effect) ? DXGI_STATUS_OCCLUDED
                                                                       : STATUS_SUCCESS;
}

static Status return_after(SwapChain *chain, uint64_t delay_ps, Operation *operation)
{
    chain->delays_return =
        operation_sleep(operation, chain->device->kernel->sim, delay_ps) == STATUS_PENDING;
    return chain->delays_return ? STATUS_PENDING : presented_status(chain);
}

Status swap_chain_present(SwapChain *chain, const PresentArgs *args, Operation *operation)
{
    if (chain->delays_return && operation_is_restarted(operation)) {
        return return_after(chain, 0, operation);
    }
    chain->delays_return = false;
    Status status = check_present(chain, args);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    if (args->flags & PRESENT_TEST) {
        return chain->queue->occluded ? DXGI_STATUS_OCCLUDED : STATUS_SUCCESS;
    }
    uint64_t delay_ps = 0;
    status = wait_and_queue(chain, args, operation, &delay_ps);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    return delay_ps > 0 ? return_after(chain, delay_ps, operation) : presented_status(chain);
}

Status swap_chain_present_from(SwapChain *chain, Allocation *source, const PresentArgs *args,
                               Operation *operation)
{
    Allocation *own = chain->copy_source;
    chain->copy_source = source;
    const Status status = swap_chain_present(chain, args, operation);
    source->is_back_buffer = false;
    chain->copy_source = own;
    return status;
}
