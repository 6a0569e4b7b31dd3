/* Checks one GDI command against its allocations, and works out what the engine must do for it. */
#ifndef DRIVER_MINIPORT_GDI_DRAW_H
#define DRIVER_MINIPORT_GDI_DRAW_H

#include "driver/miniport/adapter.h"
#include "driver/miniport/encoder.h"

typedef struct GdiDraw {
    const Adapter *adapter;
    const DmaContents *dma;
    const uint8_t *commands; /* the whole buffer */
    uint32_t command_bytes, offset_bytes;
    GdiCommand command;
    const uint8_t *sub_rects;

    /* From gdi_draw_prepare(). */
    EngineState state;
    Packet packet; /* to be placed at each sub-rectangle */
    GdiShift shift;
    bool moves_within_surface;
} GdiDraw;

/* For `return REFUSE_DRAW(draw, STATUS_..., "why")`. */
#define REFUSE_DRAW(draw, status, ...) (gdi_draw_explain(draw, status, __VA_ARGS__), (status))
void gdi_draw_explain(const GdiDraw *draw, Status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The command must be well formed, and not an Escape. */
Status gdi_draw_prepare(GdiDraw *draw);

static inline Rect gdi_draw_sub_rect(const GdiDraw *draw, uint32_t index)
{
    return gdi_rect_read(draw->sub_rects + (size_t)index * GDI_RECT_BYTES);
}

#endif
