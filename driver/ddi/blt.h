/* The choice that Present and the user-mode Blt share: how to get colours from here to there. */
#ifndef DRIVER_DDI_BLT_H
#define DRIVER_DDI_BLT_H

#include "dmaengine/packets.h"
#include "driver/ddi/ddi.h"
#include "sim/pixel/real_color.h"

/* STATUS_GRAPHICS_CANNOTCOLORCONVERT, explained in the name of `who`, unless the engine can do it.
 */
static inline Status check_color_conversion(Sim *sim, const char *who, PixelFormat from,
                                            PixelFormat to)
{
    if (format_holds_pictures(from) && format_supports(to, SUPPORT_RENDER_TARGET)) {
        return STATUS_SUCCESS;
    }
    return REFUSE(sim, STATUS_GRAPHICS_CANNOTCOLORCONVERT,
                  "%s: there is no conversion from %s to %s", who, format_info(from)->name,
                  format_info(to)->name);
}

/* Whether COPY will do; it needs no mapping, and may overlap. */
static inline bool blt_is_plain_copy(PixelFormat from, Rect source, PixelFormat to, Rect target,
                                     uint32_t quarter_turns)
{
    return ((from == to && from != FORMAT_NV12) || (format_is_8888(from) && format_is_8888(to))) &&
           quarter_turns == 0 && rects_match_in_size(source, target);
}

/* A CONVERT that is yet to be placed. Every API keeps the extended range where both formats have
 * one. */
static inline Packet blt_convert_packet(PixelFormat from, PixelFormat to, uint32_t quarter_turns,
                                        bool raw_float)
{
    const ColorRules rules = color_rules_for((ColorRules){true, raw_float}, from, to);
    return (Packet){OP_CONVERT, .convert = {.quarter_turns = quarter_turns,
                                            .keeps_range = rules.keeps_range,
                                            .raw_float = rules.raw_float}};
}

#endif
