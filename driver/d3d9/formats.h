/* Direct3D 9's formats: how each is stored, and which of the hardware's it is. */
#ifndef DRIVER_D3D9_FORMATS_H
#define DRIVER_D3D9_FORMATS_H

#include "flipsim/types.h"
#include "sim/pixel/yuv.h"
#include "sim/pixel_format.h"

typedef struct D3dFormat {
    FsFormatInfo info;
    PixelFormat hardware; /* with FORMAT_NONE it can only be stored, locked, copied and filled */
    bool ex_only;
} D3dFormat;

/* Returns NULL for an unknown format code, and for a 9Ex-only format unless `ex` is set. */
const D3dFormat *d3d_format(FsFormat code, bool ex);

/* Each of these predicates accepts a NULL format. */
bool d3d_format_has_pixels(const D3dFormat *format);
bool d3d_format_is_target(const D3dFormat *format);
bool d3d_format_is_depth(const D3dFormat *format);
bool d3d_format_is_depth_target(const D3dFormat *format);
bool d3d_format_is_back_buffer(const D3dFormat *format);
bool d3d_format_converts(const D3dFormat *from, const D3dFormat *to);

static inline bool d3d_format_is_null(const D3dFormat *format)
{
    return format->info.format == FS_FORMAT_NULL;
}

static inline bool d3d_format_is_planar(const D3dFormat *format)
{
    return format->hardware == FORMAT_NV12;
}

/* Windows does not know that these are blocks of 4x4, and lays them out as a byte a pixel. */
static inline bool d3d_format_hides_blocks(const D3dFormat *format)
{
    return format->info.format == FS_FORMAT_ATI1 || format->info.format == FS_FORMAT_ATI2;
}

/* Whether the blit engine can read it and write it, as generating mip levels needs. */
static inline bool d3d_format_generates_mips(const D3dFormat *format)
{
    return format_supports(format->hardware, SUPPORT_RENDER_TARGET);
}

/* Direct3D 9 has no way to choose a matrix, and drivers take YUV as BT.601 from 16 to 235. */
static inline uint32_t d3d_format_yuv_flags(const D3dFormat *format)
{
    return format_is_yuv(format->hardware) ? YUV_NOMINAL_RANGE : 0;
}

/* The display format that shows a back buffer in full screen; FS_FORMAT_UNKNOWN if none does. */
FsFormat d3d_display_format_of(FsFormat back_buffer);

static inline bool d3d_format_is_display(FsFormat format)
{
    return format != FS_FORMAT_UNKNOWN && d3d_display_format_of(format) == format;
}

/*
 * Returns the number of quality levels, or 0 if the format does not support the multisample type.
 */
uint32_t d3d_quality_levels(const D3dFormat *format, uint32_t multi_sample_type);
uint32_t d3d_sample_count(uint32_t multi_sample_type, uint32_t quality);

#endif
