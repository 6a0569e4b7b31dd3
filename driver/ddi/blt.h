/* The rules that the miniport's Present and the user-mode Blt share. */
#ifndef DRIVER_DDI_BLT_H
#define DRIVER_DDI_BLT_H

#include "driver/ddi/ddi.h"

static inline bool blt_can_convert(PixelFormat from, PixelFormat to)
{
    return format_holds_pictures(from) && format_supports(to, SUPPORT_RENDER_TARGET);
}

/* A plain copy neither converts, stretches nor rotates, and is the only blt that may overlap. */
static inline bool blt_is_plain_copy(PixelFormat from, Rect source, PixelFormat to, Rect target,
                                     uint32_t quarter_turns)
{
    return ((from == to && from != FORMAT_NV12) || (format_is_8888(from) && format_is_8888(to))) &&
           quarter_turns == 0 && rects_match_in_size(source, target);
}

#endif
