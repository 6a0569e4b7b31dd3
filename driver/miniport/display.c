/* Modes and flips. */
#include "display/registers.h"
#include "driver/miniport/encoder.h"
#include "driver/miniport/miniport.h"

static void head_write(Miniport *miniport, uint32_t source, uint32_t offset, uint32_t value)
{
    register_write(&miniport->fabric->bus, head_register(source, offset), value);
}

static uint32_t head_read(Miniport *miniport, uint32_t source, uint32_t offset)
{
    return register_read(&miniport->fabric->bus, head_register(source, offset));
}

static uint64_t head_read_ps(Miniport *miniport, uint32_t source, uint32_t ns_offset)
{
    return register_read64(&miniport->fabric->bus, head_register(source, ns_offset)) * PS_PER_NS;
}

static void write_axis(Miniport *miniport, uint32_t source, uint32_t active_offset, TimingAxis axis)
{
    head_write(miniport, source, active_offset, axis.active);
    head_write(miniport, source, active_offset + 4, axis.front_porch);
    head_write(miniport, source, active_offset + 8, axis.sync);
    head_write(miniport, source, active_offset + 12, axis.back_porch);
}

static PlanePlacement whole_screen(const VideoTiming *mode)
{
    return (PlanePlacement){timing_screen(mode), .target = timing_screen(mode)};
}

bool miniport_check_mode(const Settings *settings, const VideoTiming *mode, Error *error)
{
    const PlanePlacement placement = whole_screen(mode);
    const double needed_gb_s = miniport_plane_gb_s(mode, FORMAT_B8G8R8X8, &placement);
    const double limit_gb_s = miniport_scanout_limit_gb_s(settings);
    return needed_gb_s <= limit_gb_s ||
           FAIL(error,
                "%ux%u at %.6g Hz needs %.2f GB/s for scan-out, and the driver allows %.2f on this "
                "memory; choose a smaller mode, add dram.channels, or raise "
                "driver.scanout_limit_pct to watch it underrun",
                mode->horizontal.active, mode->vertical.active, timing_refresh_hz(mode),
                needed_gb_s, limit_gb_s);
}

double miniport_other_sources_gb_s(const Miniport *miniport, uint32_t source)
{
    double gb_s = 0;
    for (uint32_t other = 0; other < MAX_HEADS; other++) {
        const SourceState *state = &miniport->sources[other];
        const PlanePlacement placement = whole_screen(&state->mode);
        double planes_gb_s = 0;
        for (uint32_t plane = 0; plane < CURSOR_PLANE; plane++) {
            planes_gb_s += state->planes_on >> plane & 1 ? state->plane_gb_s[plane] : 0;
        }
        const double desktop_gb_s = miniport_plane_gb_s(&state->mode, FORMAT_B8G8R8X8, &placement);
        gb_s += other == source ? 0 : MAX(planes_gb_s, desktop_gb_s);
    }
    return gb_s;
}

bool miniport_check_source_mode(const Miniport *miniport, uint32_t source, const VideoTiming *mode,
                                Error *error)
{
    const Settings *settings = &miniport->fabric->sim.settings;
    const PlanePlacement placement = whole_screen(mode);
    const double needed_gb_s = miniport_plane_gb_s(mode, FORMAT_B8G8R8X8, &placement) +
                               miniport_other_sources_gb_s(miniport, source);
    const double limit_gb_s = miniport_scanout_limit_gb_s(settings);
    return miniport_check_mode(settings, mode, error) &&
           (needed_gb_s <= limit_gb_s ||
            FAIL(error,
                 "the monitors together need %.2f GB/s for scan-out, and the driver allows %.2f on "
                 "this memory; choose smaller modes, add dram.channels, or raise "
                 "driver.scanout_limit_pct to watch them underrun",
                 needed_gb_s, limit_gb_s));
}

Status miniport_commit_mode(Miniport *miniport, uint32_t source, const VideoTiming *timing)
{
    Sim *sim = &miniport->fabric->sim;
    Error error;
    if (!miniport_check_source_mode(miniport, source, timing, &error)) {
        return REFUSE(sim, STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED, "CommitVidPn: %s",
                      error.text);
    }
    head_write(miniport, source, HEAD_PIXEL_CLOCK_HZ, timing->pixel_clock_hz);
    write_axis(miniport, source, HEAD_H_ACTIVE, timing->horizontal);
    write_axis(miniport, source, HEAD_V_ACTIVE, timing->vertical);
    head_write(miniport, source, HEAD_CONTROL, HEAD_CONTROL_ENABLE);
    if (!(head_read(miniport, source, HEAD_STATUS) & HEAD_STATUS_RUNNING)) {
        return REFUSE(sim, STATUS_INVALID_PARAMETER,
                      "CommitVidPn: source %u does not exist or cannot run this timing", source);
    }
    miniport->sources[source] = (SourceState){.mode = *timing};
    return STATUS_SUCCESS;
}

static const char *flags_refusal(const Miniport *miniport, uint32_t source, uint32_t flags)
{
    const uint32_t stereo = FLIP_STEREO | FLIP_STEREO_TEMPORARY_MONO | FLIP_STEREO_PREFER_RIGHT;
    if (source >= MAX_HEADS || miniport->sources[source].mode.pixel_clock_hz == 0) {
        return "the source has no mode";
    }
    if (flags >= 2 * FLIP_MOVE || (flags & FLIP_IMMEDIATE && flags & FLIP_ON_NEXT_VSYNC)) {
        return "the flags are unknown, or contradict one another";
    }
    if (flags & stereo) {
        return "the display is not stereo";
    }
    return flags & FLIP_IMMEDIATE && !miniport->fabric->sim.settings.driver_immediate_flips
               ? "the adapter cannot flip without waiting for vertical blank"
               : NULL;
}

static const char *request_refusal(const Miniport *miniport, const PlanesRequest *request)
{
    const char *refusal = flags_refusal(miniport, request->source, request->flags);
    for (uint32_t plane = 0; !refusal && plane < PLANE_COUNT; plane++) {
        const PlaneRequest *layer = &request->layers[plane];
        if (request->planes >> plane & 1 && layer->surface.info) {
            refusal = layer->surface.segment != SEGMENT_VIDEO
                          ? "the surface is not in video memory"
                          : miniport_plane_refusal(miniport, request->source, plane, layer);
        }
    }
    return refusal;
}

static HeadFlip head_flip_of(const PlanesRequest *request)
{
    return (HeadFlip){request->target_ps / PS_PER_NS, request->flip_id, request->planes,
                      request->flags & (FLIP_IMMEDIATE | FLIP_MODE_CHANGE), request->quiet};
}

static void write_flip(Miniport *miniport, const PlanesRequest *request)
{
    SourceState *state = &miniport->sources[request->source];
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        const AllocationListEntry *surface = &request->layers[plane].surface;
        PlaneSetup setup = {.placement = request->layers[plane].placement};
        if (!(request->planes >> plane & 1)) {
            continue;
        }
        state->planes_on &= ~(1U << plane);
        if (surface->info) {
            setup.surface = allocation_surface(surface->info, surface->address);
            state->planes_on |= 1U << plane;
            state->plane_gb_s[plane] =
                miniport_plane_gb_s(&state->mode, surface->info->desc.format, &setup.placement);
            state->primary = plane == PRIMARY_PLANE ? surface->info->desc : state->primary;
        }
        plane_write_setup(&miniport->fabric->bus, request->source, plane, &setup);
    }
    const HeadFlip flip = head_flip_of(request);
    head_write_flip(&miniport->fabric->bus, request->source, &flip);
}

Status miniport_set_planes(Miniport *miniport, const PlanesRequest *request)
{
    const char *refusal = request_refusal(miniport, request);
    if (refusal) {
        return REFUSE(&miniport->fabric->sim, STATUS_INVALID_PARAMETER,
                      "SetVidPnSourceAddressWithMultiPlaneOverlay: %s", refusal);
    }
    write_flip(miniport, request);
    return STATUS_SUCCESS;
}

static const char *primary_refusal(const Miniport *miniport, const PlanesRequest *request)
{
    const SourceState *state = &miniport->sources[request->source];
    const AllocationDesc *desc = &request->layers[PRIMARY_PLANE].surface.info->desc;
    const char *refusal = request_refusal(miniport, request);
    return !refusal && request->flags & FLIP_SHARED_PRIMARY_TRANSITION
               ? primary_mismatch(desc, &state->primary)
               : refusal;
}

Status miniport_set_source_address(Miniport *miniport, const SourceAddress *request)
{
    PlanesRequest planes = {request->source, request->flags, .flip_id = request->flip_id};
    const char *refusal = flags_refusal(miniport, request->source, request->flags);
    if (!refusal) {
        const SourceState *state = &miniport->sources[request->source];
        const AllocationDesc *desc = &request->primary.info->desc;
        const Rect screen = timing_screen(&state->mode);
        if (!rects_equal(rect_at(0, 0, desc->width, desc->height), screen)) {
            return REFUSE(&miniport->fabric->sim, STATUS_INVALID_PARAMETER,
                          "SetVidPnSourceAddress: a %ux%u surface does not fit the %dx%d mode",
                          desc->width, desc->height, screen.right, screen.bottom);
        }
        planes.planes = 1U << PRIMARY_PLANE | (state->planes_on & ALL_BUT_CURSOR);
        planes.layers[PRIMARY_PLANE] = (PlaneRequest){request->primary, whole_screen(&state->mode)};
        refusal = primary_refusal(miniport, &planes);
    }
    if (refusal) {
        return REFUSE(&miniport->fabric->sim, STATUS_INVALID_PARAMETER, "SetVidPnSourceAddress: %s",
                      refusal);
    }
    write_flip(miniport, &planes);
    return STATUS_SUCCESS;
}

Status miniport_present_flip(Miniport *miniport, const PlanesRequest *request, DmaContents *dma)
{
    const char *refusal = is_power_of_two(request->planes) ? request_refusal(miniport, request)
                                                           : "it flips exactly one plane";
    if (refusal) {
        return REFUSE(&miniport->fabric->sim, STATUS_INVALID_PARAMETER, "Present: %s", refusal);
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

void miniport_cancel_flips(Miniport *miniport, uint32_t source, uint32_t first_flip_id)
{
    head_write(miniport, source, HEAD_CANCEL, first_flip_id);
}

bool miniport_next_flip_outcome(Miniport *miniport, uint32_t source, FlipOutcome *outcome)
{
    if (!(head_read(miniport, source, HEAD_STATUS) & HEAD_STATUS_LOG_READY)) {
        return false;
    }
    *outcome = (FlipOutcome){head_read(miniport, source, HEAD_LOG_ID),
                             head_read(miniport, source, HEAD_LOG_PLANES),
                             head_read(miniport, source, HEAD_LOG_REFRESH),
                             head_read_ps(miniport, source, HEAD_LOG_NS_LO)};
    head_write(miniport, source, HEAD_LOG_NEXT, 1);
    return true;
}

void miniport_control_vsync_interrupt(Miniport *miniport, uint32_t source, bool every_refresh)
{
    head_write(miniport, source, HEAD_QUIET, !every_refresh);
}

void miniport_set_refresh_range(Miniport *miniport, uint32_t source, uint64_t shortest_ps,
                                uint64_t longest_ps)
{
    head_write(miniport, source, HEAD_VRR_SHORTEST_NS, low_dword(shortest_ps / PS_PER_NS));
    head_write(miniport, source, HEAD_VRR_LONGEST_NS, low_dword(longest_ps / PS_PER_NS));
}

void miniport_set_gamma_ramp(Miniport *miniport, uint32_t source, const uint32_t *ramp)
{
    const uint32_t color =
        head_read(miniport, source, HEAD_COLOR) & ~(uint32_t)HEAD_COLOR_USE_GAMMA;
    head_write(miniport, source, HEAD_GAMMA_INDEX, 0);
    for (size_t i = 0; ramp && i < HEAD_GAMMA_ENTRIES; i++) {
        head_write(miniport, source, HEAD_GAMMA_DATA, ramp[i]);
    }
    head_write(miniport, source, HEAD_COLOR, color | (ramp ? HEAD_COLOR_USE_GAMMA : 0));
}

ScanoutStatus miniport_scanout_status(Miniport *miniport, uint32_t source)
{
    return (ScanoutStatus){head_read(miniport, source, HEAD_REFRESH),
                           head_read_ps(miniport, source, HEAD_VBLANK_NS_LO)};
}
