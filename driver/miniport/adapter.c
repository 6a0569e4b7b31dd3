/* What the adapter has, and how allocations are laid out in it. */
#include "driver/miniport/miniport.h"

enum {
    PITCH_ALIGNMENT_BYTES = 64,
    LARGE_ALIGNMENT_BYTES = 65536,
};

AdapterInfo miniport_query_adapter(const Fabric *fabric)
{
    const Settings *settings = &fabric->sim.settings;
    const bool direct_flip = settings->driver_direct_flip != DIRECT_FLIP_NONE;
    return (AdapterInfo){
        .segments[SEGMENT_VIDEO] = {VIDEO_MEMORY_BASE, settings->memory_video_mib * MIB,
                                    direct_flip ? SEGMENT_DIRECT_FLIP : 0},
        .segments[SEGMENT_SYSTEM] = {SYSTEM_MEMORY_BASE, settings->memory_system_mib * MIB,
                                     SEGMENT_CPU_VISIBLE | SEGMENT_POPULATED_FROM_SYSTEM_MEMORY},
        .supports_direct_flip = direct_flip,
    };
}

Status miniport_create_allocation(Miniport *miniport, const AllocationDesc *desc,
                                  AllocationInfo *info)
{
    const FormatInfo *format = format_info(desc->format);
    const uint64_t row_bytes = (uint64_t)desc->width * (format ? format->pixel_bytes : 0);
    *info = (AllocationInfo){
        .desc = *desc,
        .pitch_bytes = low_dword(align_up(row_bytes, PITCH_ALIGNMENT_BYTES)),
        .segment = desc->cpu_visible ? SEGMENT_SYSTEM : SEGMENT_VIDEO,
    };
    const Surface surface = allocation_surface(info, 0);
    uint64_t span_bytes = 0;
    if (surface_measure(&surface, &span_bytes) != SURFACE_OK) {
        return REFUSE(
            &miniport->fabric->sim, STATUS_INVALID_PARAMETER,
            "CreateAllocation: a surface needs a known format and sides from 1 to %d, not %ux%u",
            SURFACE_MAX_SIDE, desc->width, desc->height);
    }
    info->size_bytes = align_up((uint64_t)info->pitch_bytes * desc->height, PAGE_BYTES);
    /* Large surfaces start on a DRAM page, so that like surfaces break into like runs. */
    info->alignment_bytes =
        info->size_bytes >= LARGE_ALIGNMENT_BYTES ? LARGE_ALIGNMENT_BYTES : PAGE_BYTES;
    return STATUS_SUCCESS;
}
