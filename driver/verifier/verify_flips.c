/* Each flip that a miniport takes must come out of its log, once and in time. */
#include <string.h>

#include "driver/verifier/state.h"

enum {
    MOST_LATE_REFRESHES = 8,
    MOST_LOG_ENTRIES = 1024, /* far more than the hardware's log holds */
};

static void open_flip(Verifier *verifier, uint32_t source, OpenFlip flip)
{
    SourceWatch *watch = &verifier->sources[source];
    flip.due_ps = MAX(flip.due_ps, sim_now_ps(verifier->sim));
    for (const OpenFlip *older = watch->flips; older < watch->flips + watch->flip_count; older++) {
        flip.due_ps = older->planes & flip.planes ? MAX(flip.due_ps, older->due_ps) : flip.due_ps;
    }
    if (watch->flip_count < COUNT_OF(watch->flips)) {
        watch->flips[watch->flip_count++] = flip;
    }
}

Status verify_set_source_address(Adapter *adapter, const SourceAddress *request)
{
    Verifier *verifier = verifier_of(adapter);
    const Status status =
        verifier->driver->DxgkDdiSetVidPnSourceAddress(verifier->adapter, request);
    if (status == STATUS_SUCCESS) {
        open_flip(verifier, request->source,
                  (OpenFlip){request->flip_id, ALL_BUT_CURSOR, .interrupts = true});
    }
    return status;
}

Status verify_set_planes(Adapter *adapter, const PlanesRequest *request)
{
    Verifier *verifier = verifier_of(adapter);
    const Status status = verifier->driver->DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay(
        verifier->adapter, request);
    if (status == STATUS_SUCCESS) {
        open_flip(verifier, request->source,
                  (OpenFlip){request->flip_id, request->planes, request->target_ps,
                             .interrupts = !request->quiet});
    }
    return status;
}

static bool close_flip(SourceWatch *watch, const FlipOutcome *outcome, Error *cause)
{
    OpenFlip *const end = watch->flips + watch->flip_count;
    OpenFlip *flip = watch->flips;
    while (flip < end && flip->id != outcome->flip_id) {
        flip++;
    }
    if (++watch->log_streak > MOST_LOG_ENTRIES) {
        return FAIL(cause, "its log never empties; an entry that is taken must be discarded");
    }
    if (flip == end) {
        return watch->flips_by_dma ||
               FAIL(cause, "it reported flip %u, which it was never given or has reported before",
                    outcome->flip_id);
    }
    if (outcome->shown_planes & ~flip->planes) {
        return FAIL(cause, "it reported flip %u on planes %#x, and that was for planes %#x",
                    flip->id, outcome->shown_planes, flip->planes);
    }
    memmove(flip, flip + 1, (size_t)(end - flip - 1) * sizeof *flip);
    watch->flip_count--;
    return true;
}

bool verify_update_flip_queue_log(Adapter *adapter, uint32_t source, FlipOutcome *outcome)
{
    Verifier *verifier = verifier_of(adapter);
    SourceWatch *watch = &verifier->sources[source];
    Error cause;
    if (!verifier->driver->DxgkDdiUpdateFlipQueueLog(verifier->adapter, source, outcome)) {
        watch->log_streak = 0;
        return false;
    }
    if (!close_flip(watch, outcome, &cause)) {
        verifier_fail(verifier, DDI_UPDATE_FLIP_QUEUE_LOG, "on source %u, %s", source, cause.text);
        return false;
    }
    return !outcome->shown_planes ||
           verifier_check_past(verifier, DDI_UPDATE_FLIP_QUEUE_LOG, "a flip", outcome->time_ps);
}

/* A refresh's end and the next one's blank come at the same time, so one refresh is allowed for. */
ScanoutStatus verify_get_scan_line(Adapter *adapter, uint32_t source)
{
    Verifier *verifier = verifier_of(adapter);
    const ScanoutStatus status = verifier->driver->DxgkDdiGetScanLine(verifier->adapter, source);
    const uint64_t *ends_ps = verifier->sources[source].refresh_ends_ps;
    if (verifier_check_past(verifier, DDI_GET_SCAN_LINE, "the last vertical blank",
                            status.vblank_ps) &&
        status.vblank_ps < earlier_by(ends_ps[0], PS_PER_US)) {
        verifier_fail(
            verifier, DDI_GET_SCAN_LINE,
            "it puts the last vertical blank of source %u at %.6f s, and there was one at "
            "%.6f s; times are in picoseconds",
            source, from_ps(status.vblank_ps, PS_PER_S), from_ps(ends_ps[1], PS_PER_S));
    }
    return status;
}

void verify_flips_are_reported(void *context, const ProbeEvent *event)
{
    Verifier *verifier = context;
    const Settings *settings = &verifier->sim->settings;
    if (event->type != PROBE_SCANOUT || event->card != verifier->sim->card) {
        return;
    }
    const uint64_t latency_ps =
        to_ps(settings->driver_interrupt_latency_us + settings->driver_dpc_latency_us, PS_PER_US);
    SourceWatch *watch = &verifier->sources[event->scanout->head];
    watch->refresh_ends_ps[0] = watch->refresh_ends_ps[1];
    watch->refresh_ends_ps[1] = event->time_ps;
    for (OpenFlip *flip = watch->flips; flip < watch->flips + watch->flip_count; flip++) {
        if (flip->interrupts && earlier_by(event->time_ps, latency_ps) > flip->due_ps &&
            ++flip->late_refreshes == MOST_LATE_REFRESHES) {
            verifier_fail(verifier, DDI_UPDATE_FLIP_QUEUE_LOG,
                          "flip %u of source %u was never reported, though it was due %d refreshes "
                          "ago; it needs a CRTC_VSYNC interrupt, and an entry in the log",
                          flip->id, event->scanout->head, MOST_LATE_REFRESHES);
        }
    }
}
