/* Direct3D 9's formats: how each is stored, and which of the hardware's it is. */
#ifndef DRIVER_D3D9_FORMATS_H
#define DRIVER_D3D9_FORMATS_H

#include "flipsim/types.h"
#include "sim/pixel_format.h"

typedef struct D3dFormat {
    FsFormatInfo info;
    PixelFormat hardware; /* with FORMAT_NONE it can only be stored, locked and copied */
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
