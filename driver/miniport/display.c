/* Modes and flips. */
#include "display/registers.h"
#include "driver/miniport/miniport.h"

static void write_axis(RegisterBus *bus, uint32_t active_address, TimingAxis axis)
{
    register_write(bus, active_address, axis.active);
    register_write(bus, active_address + 4, axis.front_porch);
    register_write(bus, active_address + 8, axis.sync);
    register_write(bus, active_address + 12, axis.back_porch);
}

Status miniport_commit_mode(Miniport *miniport, uint32_t source, const VideoTiming *timing)
{
    RegisterBus *bus = &miniport->fabric->bus;
    register_write(bus, head_register(source, HEAD_PIXEL_CLOCK_HZ), timing->pixel_clock_hz);
    write_axis(bus, head_register(source, HEAD_H_ACTIVE), timing->horizontal);
    write_axis(bus, head_register(source, HEAD_V_ACTIVE), timing->vertical);
    register_write(bus, head_register(source, HEAD_CONTROL), HEAD_CONTROL_ENABLE);
    if (!(register_read(bus, head_register(source, HEAD_STATUS)) & HEAD_STATUS_RUNNING)) {
        return REFUSE(&miniport->fabric->sim, STATUS_INVALID_PARAMETER,
                      "CommitVidPn: source %u does not exist or cannot run this timing", source);
    }
    miniport->modes[source] = *timing;
    return STATUS_SUCCESS;
}

Status miniport_set_source_address(Miniport *miniport, const SourceAddress *request)
{
    Sim *sim = &miniport->fabric->sim;
    const AllocationInfo *info = request->primary.info;
    const VideoTiming *mode = &miniport->modes[request->source];
    if (request->primary.segment != SEGMENT_VIDEO) {
        return REFUSE(sim, STATUS_INVALID_PARAMETER,
                      "SetVidPnSourceAddress: the surface is not in video memory");
    }
    if (!format_supports(info->desc.format, SUPPORT_DISPLAY)) {
        return REFUSE(sim, STATUS_INVALID_PARAMETER,
                      "SetVidPnSourceAddress: the display cannot scan %s",
                      format_info(info->desc.format)->name);
    }
    if (info->desc.width != mode->horizontal.active || info->desc.height != mode->vertical.active) {
        return REFUSE(sim, STATUS_INVALID_PARAMETER,
                      "SetVidPnSourceAddress: a %ux%u surface does not fit the %ux%u mode",
                      info->desc.width, info->desc.height, mode->horizontal.active,
                      mode->vertical.active);
    }
    const HeadFlip flip = {request->primary.address, info->pitch_bytes, info->desc.format,
                           request->flip_id, request->flags & (FLIP_IMMEDIATE | FLIP_MODE_CHANGE)};
    head_write_flip(&miniport->fabric->bus, request->source, &flip);
    return STATUS_SUCCESS;
}

void miniport_set_gamma_ramp(Miniport *miniport, uint32_t source, const uint32_t *ramp)
{
    RegisterBus *bus = &miniport->fabric->bus;
    const uint32_t color =
        register_read(bus, head_register(source, HEAD_COLOR)) & ~(uint32_t)HEAD_COLOR_USE_GAMMA;
    register_write(bus, head_register(source, HEAD_GAMMA_INDEX), 0);
    for (size_t i = 0; ramp && i < HEAD_GAMMA_ENTRIES; i++) {
        register_write(bus, head_register(source, HEAD_GAMMA_DATA), ramp[i]);
    }
    register_write(bus, head_register(source, HEAD_COLOR),
                   color | (ramp ? HEAD_COLOR_USE_GAMMA : 0));
}

ScanoutStatus miniport_scanout_status(Miniport *miniport, uint32_t source)
{
    RegisterBus *bus = &miniport->fabric->bus;
    return (ScanoutStatus){
        .refresh = register_read(bus, head_register(source, HEAD_REFRESH)),
        .vblank_ps = register_read64(bus, head_register(source, HEAD_VBLANK_NS_LO)) * PS_PER_NS,
        .shown_id = register_read(bus, head_register(source, HEAD_SHOWN_ID)),
        .shown_refresh = register_read(bus, head_register(source, HEAD_SHOWN_REFRESH)),
        .shown_ps = register_read64(bus, head_register(source, HEAD_SHOWN_NS_LO)) * PS_PER_NS,
    };
}
