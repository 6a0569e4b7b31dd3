#include "sim/surface.h"

static bool is_valid_side(uint32_t pixels)
{
    return pixels > 0 && pixels <= SURFACE_MAX_SIDE;
}

SurfaceError surface_measure(const Surface *surface, uint64_t *span_bytes)
{
    const FormatInfo *format = format_info(surface->format);
    if (!format) {
        return SURFACE_BAD_FORMAT;
    }
    const uint64_t row_bytes = (uint64_t)surface->width * format->pixel_bytes;
    if (!is_valid_side(surface->width) || !is_valid_side(surface->height) ||
        surface->pitch_bytes < row_bytes || surface->pitch_bytes % format->pixel_bytes != 0 ||
        surface->address % format->pixel_bytes != 0) {
        return SURFACE_BAD_LAYOUT;
    }
    *span_bytes = (uint64_t)(surface->height - 1) * surface->pitch_bytes + row_bytes;
    return SURFACE_OK;
}

SurfaceError surface_view(const Memory *memory, const Surface *surface, Rect rect,
                          SurfaceView *view)
{
    uint64_t span_bytes = 0;
    const SurfaceError error = surface_measure(surface, &span_bytes);
    if (error != SURFACE_OK) {
        return error;
    }
    if (rect_is_empty(rect) || !rect_contains(surface_rect(surface), rect)) {
        return SURFACE_BAD_RECT;
    }
    uint8_t *base = memory_map(memory, surface->address, span_bytes);
    if (!base) {
        return SURFACE_BAD_ADDRESS;
    }
    const uint32_t pixel_bytes = format_info(surface->format)->pixel_bytes;
    const uint64_t offset_bytes =
        (uint64_t)rect.top * surface->pitch_bytes + (uint64_t)rect.left * pixel_bytes;
    *view = (SurfaceView){
        .address = surface->address + offset_bytes,
        .pixels = base + offset_bytes,
        .pitch_bytes = surface->pitch_bytes,
        .width = rect_width(rect),
        .height = rect_height(rect),
        .pixel_bytes = pixel_bytes,
        .format = (PixelFormat)surface->format,
    };
    return SURFACE_OK;
}
