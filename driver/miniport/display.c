/* Sets modes and flips, through the registers of the heads and their planes. */
#include "display/registers.h"
#include "driver/miniport/adapter.h"
#include "driver/miniport/encoder.h"
#include "sim/stall_registers.h"

static void head_write(Adapter *adapter, uint32_t source, uint32_t offset, uint32_t value)
{
    adapter_write(adapter, head_register(source, offset), value);
}

static uint32_t head_read(Adapter *adapter, uint32_t source, uint32_t offset)
{
    return adapter_read(adapter, head_register(source, offset));
}

static uint64_t head_read_ps(Adapter *adapter, uint32_t source, uint32_t ns_offset)
{
    return adapter_read64(adapter, head_register(source, ns_offset)) * PS_PER_NS;
}

static void write_axis(Adapter *adapter, uint32_t source, uint32_t active_offset, TimingAxis axis)
{
    head_write(adapter, source, active_offset, axis.active);
    head_write(adapter, source, active_offset + 4, axis.front_porch);
    head_write(adapter, source, active_offset + 8, axis.sync);
    head_write(adapter, source, active_offset + 12, axis.back_porch);
}

static PlanePlacement whole_screen(const VideoTiming *mode)
{
    return (PlanePlacement){timing_screen(mode), .target = timing_screen(mode)};
}

static bool can_feed_alone(const Adapter *adapter, const VideoTiming *mode, Error *error)
{
    const PlanePlacement placement = whole_screen(mode);
    const double needed_gb_s = plane_gb_s(mode, FORMAT_B8G8R8X8, &placement);
    const double limit_gb_s = adapter->scanout_limit_gb_s;
    return needed_gb_s <= limit_gb_s ||
           FAIL(error,
                "%ux%u at %.6g Hz needs %.2f GB/s for scan-out, and the driver allows %.2f on this "
                "memory; choose a smaller mode, add dram.channels, or raise "
                "driver.scanout_limit_pct to watch it underrun",
                mode->horizontal.active, mode->vertical.active, timing_refresh_hz(mode),
                needed_gb_s, limit_gb_s);
}

/*
 * The bandwidth that the other sources need: for each, its planes or a whole desktop, whichever is
 * more.
 */
double other_sources_gb_s(const Adapter *adapter, uint32_t source)
{
    double gb_s = 0;
    for (uint32_t other = 0; other < MAX_HEADS; other++) {
        const SourceState *state = &adapter->sources[other];
        const PlanePlacement placement = whole_screen(&state->mode);
        double planes_gb_s = 0;
        for (uint32_t plane = 0; plane < CURSOR_PLANE; plane++) {
            planes_gb_s += state->planes_on >> plane & 1 ? state->plane_gb_s[plane] : 0;
        }
        const double desktop_gb_s = plane_gb_s(&state->mode, FORMAT_B8G8R8X8, &placement);
        gb_s += other == source ? 0 : MAX(planes_gb_s, desktop_gb_s);
    }
    return gb_s;
}

bool kmd_is_supported_vidpn(Adapter *adapter, uint32_t source, const VideoTiming *mode,
                            Error *error)
{
    const PlanePlacement placement = whole_screen(mode);
    const double needed_gb_s =
        plane_gb_s(mode, FORMAT_B8G8R8X8, &placement) + other_sources_gb_s(adapter, source);
    const double limit_gb_s = adapter->scanout_limit_gb_s;
    return can_feed_alone(adapter, mode, error) &&
           (source == SOURCE_ALONE || needed_gb_s <= limit_gb_s ||
            FAIL(error,
                 "the monitors together need %.2f GB/s for scan-out, and the driver allows %.2f on "
                 "this memory; choose smaller modes, add dram.channels, or raise "
                 "driver.scanout_limit_pct to watch them underrun",
                 needed_gb_s, limit_gb_s));
}

/*
 * The source with the fastest pixel clock empties its FIFO soonest, so stalls wait for its blank.
 * Another rides them out if its blank coincides or its FIFO lasts, and otherwise underruns.
 */
static void place_stalls(Adapter *adapter)
{
    uint32_t fastest = 0;
    for (uint32_t source = 1; source < MAX_HEADS; source++) {
        if (adapter->sources[source].mode.pixel_clock_hz >
            adapter->sources[fastest].mode.pixel_clock_hz) {
            fastest = source;
        }
    }
    adapter_write(adapter, STALL_BASE + STALL_CONTROL,
                  adapter->hides_stalls ? STALL_CONTROL_IN_BLANK | fastest : 0);
}

Status kmd_commit_vidpn(Adapter *adapter, uint32_t source, const VideoTiming *timing)
{
    Error error;
    if (!kmd_is_supported_vidpn(adapter, source, timing, &error)) {
        return KMD_REFUSE(adapter, STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED, "CommitVidPn: %s",
                          error.text);
    }
    head_write(adapter, source, HEAD_PIXEL_CLOCK_HZ, low_dword(timing->pixel_clock_hz));
    head_write(adapter, source, HEAD_PIXEL_CLOCK_HZ_HI, high_dword(timing->pixel_clock_hz));
    write_axis(adapter, source, HEAD_H_ACTIVE, timing->horizontal);
    write_axis(adapter, source, HEAD_V_ACTIVE, timing->vertical);
    head_write(adapter, source, HEAD_CONTROL, HEAD_CONTROL_ENABLE);
    if (!(head_read(adapter, source, HEAD_STATUS) & HEAD_STATUS_RUNNING)) {
        return KMD_REFUSE(adapter, STATUS_INVALID_PARAMETER,
                          "CommitVidPn: source %u does not exist or cannot run this timing",
                          source);
    }
    adapter->sources[source] = (SourceState){.mode = *timing};
    place_stalls(adapter);
    return STATUS_SUCCESS;
}

static const char *flags_refusal(const Adapter *adapter, uint32_t source, uint32_t flags)
{
    const uint32_t stereo = FLIP_STEREO | FLIP_STEREO_TEMPORARY_MONO | FLIP_STEREO_PREFER_RIGHT;
    if (source >= MAX_HEADS || adapter->sources[source].mode.pixel_clock_hz == 0) {
        return "the source has no mode";
    }
    if (flags >= 2 * FLIP_MOVE || (flags & FLIP_IMMEDIATE && flags & FLIP_ON_NEXT_VSYNC)) {
        return "the flags are unknown, or contradict one another";
    }
    if (flags & stereo) {
        return "the display is not stereo";
    }
    return flags & FLIP_IMMEDIATE && !adapter->flips_immediately
               ? "the adapter cannot flip without waiting for vertical blank"
               : NULL;
}

static const char *request_refusal(const Adapter *adapter, const PlanesRequest *request)
{
    const char *refusal = flags_refusal(adapter, request->source, request->flags);
    for (uint32_t plane = 0; !refusal && plane < PLANE_COUNT; plane++) {
        const PlaneRequest *layer = &request->layers[plane];
        if (request->planes >> plane & 1 && layer->surface.info) {
            refusal = layer->surface.segment != SEGMENT_VIDEO
                          ? "the surface is not in video memory"
                          : plane_refusal(adapter, request->source, plane, layer);
        }
    }
    return refusal;
}

static HeadFlip head_flip_of(const PlanesRequest *request)
{
    return (HeadFlip){request->target_ps / PS_PER_NS, request->flip_id, request->planes,
                      request->flags & (FLIP_IMMEDIATE | FLIP_MODE_CHANGE), request->quiet};
}

/* For a display that cannot scan a compressed surface, Present has resolved it in place. */
static Surface scanned_surface(const Adapter *adapter, const AllocationListEntry *entry)
{
    Surface surface = allocation_surface(entry->info, entry->address);
    if (blocks_are_compressed(surface.block_bytes) && !adapter->scans_compressed) {
        surface.block_bytes = BLOCK_BYTES;
    }
    return surface;
}

static void write_flip(Adapter *adapter, const PlanesRequest *request)
{
    const RegisterWriter registers = adapter_writer(adapter);
    SourceState *state = &adapter->sources[request->source];
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        const AllocationListEntry *surface = &request->layers[plane].surface;
        PlaneSetup setup = {.placement = request->layers[plane].placement};
        if (!(request->planes >> plane & 1)) {
            continue;
        }
        state->planes_on &= ~(1U << plane);
        if (surface->info) {
            setup.surface = scanned_surface(adapter, surface);
            state->planes_on |= 1U << plane;
            state->plane_gb_s[plane] =
                plane_gb_s(&state->mode, surface->info->desc.format, &setup.placement);
            state->primary = plane == PRIMARY_PLANE ? surface->info->desc : state->primary;
        }
        plane_write_setup(registers, request->source, plane, &setup);
    }
    const HeadFlip flip = head_flip_of(request);
    head_write_flip(registers, request->source, &flip);
}

Status kmd_set_source_address_with_overlay(Adapter *adapter, const PlanesRequest *request)
{
    const char *refusal = request_refusal(adapter, request);
    if (refusal) {
        return KMD_REFUSE(adapter, STATUS_INVALID_PARAMETER,
                          "SetVidPnSourceAddressWithMultiPlaneOverlay: %s", refusal);
    }
    write_flip(adapter, request);
    return STATUS_SUCCESS;
}

static const char *primary_refusal(const Adapter *adapter, const PlanesRequest *request)
{
    const SourceState *state = &adapter->sources[request->source];
    const AllocationDesc *desc = &request->layers[PRIMARY_PLANE].surface.info->desc;
    const char *refusal = request_refusal(adapter, request);
    return !refusal && request->flags & FLIP_SHARED_PRIMARY_TRANSITION
               ? primary_mismatch(desc, &state->primary)
               : refusal;
}

Status kmd_set_source_address(Adapter *adapter, const SourceAddress *request)
{
    PlanesRequest planes = {request->source, request->flags, .flip_id = request->flip_id};
    const char *refusal = flags_refusal(adapter, request->source, request->flags);
    if (!refusal) {
        const SourceState *state = &adapter->sources[request->source];
        const AllocationDesc *desc = &request->primary.info->desc;
        const Rect screen = timing_screen(&state->mode);
        if (!rects_equal(rect_at(0, 0, desc->width, desc->height), screen)) {
            return KMD_REFUSE(adapter, STATUS_INVALID_PARAMETER,
                              "SetVidPnSourceAddress: a %ux%u surface does not fit the %dx%d mode",
                              desc->width, desc->height, screen.right, screen.bottom);
        }
        planes.planes = 1U << PRIMARY_PLANE | (state->planes_on & ALL_BUT_CURSOR);
        planes.layers[PRIMARY_PLANE] = (PlaneRequest){request->primary, whole_screen(&state->mode)};
        refusal = primary_refusal(adapter, &planes);
    }
    if (refusal) {
        return KMD_REFUSE(adapter, STATUS_INVALID_PARAMETER, "SetVidPnSourceAddress: %s", refusal);
    }
    write_flip(adapter, &planes);
    return STATUS_SUCCESS;
}

Status present_flip(Adapter *adapter, const PlanesRequest *request, DmaContents *dma)
{
    const char *refusal = is_power_of_two(request->planes) ? request_refusal(adapter, request)
                                                           : "it flips exactly one plane";
    if (refusal) {
        return KMD_REFUSE(adapter, STATUS_INVALID_PARAMETER, "Present: %s", refusal);
    }
    const AllocationInfo *info = dma->allocations[1].info;
    const HeadFlip flip = head_flip_of(request);
    const Packet packet = {OP_FLIP, .flip = {.head = request->source,
                                             .immediate = flip.immediate,
                                             .quiet = flip.quiet,
                                             .plane = (uint32_t)__builtin_ctz(flip.planes),
                                             .format = info->desc.format,
                                             .pitch_bytes = info->pitch_bytes,
                                             .id = flip.id,
                                             .not_before_ns = flip.target_ns}};
    return encoder_emit_addressed(dma, &packet, 1) ? STATUS_SUCCESS
                                                   : STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER;
}

void kmd_cancel_flips(Adapter *adapter, uint32_t source, uint32_t first_flip_id)
{
    head_write(adapter, source, HEAD_CANCEL, first_flip_id);
}

bool kmd_update_flip_queue_log(Adapter *adapter, uint32_t source, FlipOutcome *outcome)
{
    while (head_read(adapter, source, HEAD_STATUS) & HEAD_STATUS_LOG_READY) {
        *outcome = (FlipOutcome){head_read(adapter, source, HEAD_LOG_ID),
                                 head_read(adapter, source, HEAD_LOG_PLANES),
                                 head_read(adapter, source, HEAD_LOG_REFRESH),
                                 head_read_ps(adapter, source, HEAD_LOG_NS_LO)};
        head_write(adapter, source, HEAD_LOG_NEXT, 1);
        if (outcome->flip_id != POINTER_FLIP_ID) {
            return true;
        }
    }
    return false;
}

void kmd_control_interrupt(Adapter *adapter, uint32_t source, bool every_refresh)
{
    head_write(adapter, source, HEAD_QUIET, !every_refresh);
}

void kmd_set_refresh_range(Adapter *adapter, uint32_t source, uint64_t shortest_ps,
                           uint64_t longest_ps)
{
    head_write(adapter, source, HEAD_VRR_SHORTEST_NS, low_dword(shortest_ps / PS_PER_NS));
    head_write(adapter, source, HEAD_VRR_LONGEST_NS, low_dword(longest_ps / PS_PER_NS));
}

void kmd_update_present_path(Adapter *adapter, uint32_t source, const uint32_t *ramp)
{
    const uint32_t color = head_read(adapter, source, HEAD_COLOR) & ~(uint32_t)HEAD_COLOR_USE_GAMMA;
    head_write(adapter, source, HEAD_GAMMA_INDEX, 0);
    for (size_t i = 0; ramp && i < HEAD_GAMMA_ENTRIES; i++) {
        head_write(adapter, source, HEAD_GAMMA_DATA, ramp[i]);
    }
    head_write(adapter, source, HEAD_COLOR, color | (ramp ? HEAD_COLOR_USE_GAMMA : 0));
}

ScanoutStatus kmd_get_scan_line(Adapter *adapter, uint32_t source)
{
    return (ScanoutStatus){head_read(adapter, source, HEAD_REFRESH),
                           head_read_ps(adapter, source, HEAD_VBLANK_NS_LO),
                           head_read(adapter, source, HEAD_STATUS) & HEAD_STATUS_IN_VBLANK,
                           head_read(adapter, source, HEAD_SCAN_LINE)};
}
