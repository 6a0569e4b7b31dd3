/* DxgkDdiCreateAllocation: how surfaces are laid out, and where they live. */
#include "driver/miniport/adapter.h"

enum {
    PITCH_ALIGNMENT_BYTES = 64,
    LARGE_ALIGNMENT_BYTES = 65536,
};

/* NULL if GDI allows the surface; else the rule that it breaks. */
static const char *gdi_surface_refusal(const AllocationDesc *desc)
{
    const bool is_a8 = desc->format == FORMAT_A8;
    const bool is_32_bit = format_is_8888(desc->format);
    switch (desc->gdi_type) {
    case GDI_SURFACE_NONE:
        return NULL;
    case GDI_SURFACE_TEXTURE:
    case GDI_SURFACE_TEXTURE_CROSSADAPTER:
        return is_32_bit ? NULL : "a GDI texture has four 8-bit channels";
    case GDI_SURFACE_STAGING_CPUVISIBLE:
    case GDI_SURFACE_STAGING:
    case GDI_SURFACE_EXISTINGSYSMEM:
        return is_32_bit || is_a8 ? NULL : "a GDI staging surface is A8 or has four 8-bit channels";
    case GDI_SURFACE_LOOKUPTABLE:
        return is_a8 && desc->width == GDI_GAMMA_WIDTH && desc->height == GDI_GAMMA_ROWS
                   ? NULL
                   : "a GDI lookup table is A8 and 512x16";
    }
    return "this GDI surface type is reserved or unknown";
}

Status kmd_create_allocation(Adapter *adapter, const AllocationDesc *desc, AllocationInfo *info)
{
    const FormatInfo *format = format_info(desc->format);
    const uint32_t side = format_is_tiled(desc->format) ? TILE_SIDE : 1;
    const uint64_t row_bytes = align_up(desc->width, side) * (format ? format->pixel_bytes : 0);
    const bool cpu_visible =
        desc->gdi_type ? gdi_surface_is_linear(desc->gdi_type) : desc->cpu_visible;
    const bool shared = desc->gdi_type == GDI_SURFACE_TEXTURE_CROSSADAPTER;
    *info = (AllocationInfo){
        .desc = *desc,
        .pitch_bytes = low_dword(align_up(row_bytes, PITCH_ALIGNMENT_BYTES)),
        .segment = cpu_visible || shared ? SEGMENT_APERTURE : SEGMENT_VIDEO,
    };
    info->desc.cpu_visible = cpu_visible;
    if (info->segment == SEGMENT_VIDEO && format_takes_blocks(desc->format)) {
        info->block_bytes = desc->block_bytes;
    }
    const char *refusal = gdi_surface_refusal(desc);
    if (refusal) {
        return KMD_REFUSE(adapter, STATUS_INVALID_PARAMETER, "CreateAllocation: %s", refusal);
    }
    const Surface surface = allocation_surface(info, 0);
    uint64_t span_bytes = 0;
    if (surface_measure(&surface, &span_bytes) != SURFACE_OK || desc->samples > MAX_SAMPLES ||
        desc->priority < ALLOCATION_MINIMUM || desc->priority > ALLOCATION_MAXIMUM) {
        return KMD_REFUSE(
            adapter, STATUS_INVALID_PARAMETER,
            "CreateAllocation: a surface needs a known format, at most %d samples, and "
            "sides from 1 to %d (even for YUV), not %ux%u",
            MAX_SAMPLES, SURFACE_MAX_SIDE, desc->width, desc->height);
    }
    const uint64_t lines =
        align_up(surface_lines(desc->format, desc->height), info->block_bytes ? BLOCK_ROWS : side);
    info->size_bytes = align_up(info->pitch_bytes * lines * MAX(desc->samples, 1), PAGE_BYTES);
    /* Large surfaces start on a DRAM page, so that equal surfaces break into equal runs. */
    info->alignment_bytes =
        info->size_bytes >= LARGE_ALIGNMENT_BYTES ? LARGE_ALIGNMENT_BYTES : PAGE_BYTES;
    return STATUS_SUCCESS;
}
