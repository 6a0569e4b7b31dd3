#include "sim/surface.h"

#include <string.h>

SurfaceError surface_view(const Memory *memory, const Surface *surface, Rect rect,
                          SurfaceView *view)
{
    uint64_t span_bytes = 0;
    const SurfaceError error = surface_measure(surface, &span_bytes);
    if (error != SURFACE_OK) {
        return error;
    }
    if (rect_is_empty(rect) || !rect_contains(surface_rect(surface), rect) ||
        rect_splits_chroma(surface->format, rect)) {
        return SURFACE_BAD_RECT;
    }
    /* Blocks are modelled by their traffic alone, so a platform's memory would not hold them. */
    if (surface->block_bytes && memory_is_external(memory, surface->address)) {
        return SURFACE_BAD_LAYOUT;
    }
    uint8_t *base = memory_map(memory, surface->address, span_bytes);
    if (!base) {
        return SURFACE_BAD_ADDRESS;
    }
    *view = surface_view_at(base, surface, rect);
    return SURFACE_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): written through the view */
SurfaceView surface_view_at(uint8_t *base, const Surface *surface, Rect rect)
{
    const uint32_t pixel_bytes = format_info(surface->format)->pixel_bytes;
    const int32_t side = format_is_tiled(surface->format) ? TILE_SIDE : 1;
    const Point origin = {rect.left % side, rect.top % side};
    const uint64_t offset_bytes = (uint64_t)(rect.top - origin.y) * surface->pitch_bytes +
                                  (uint64_t)(rect.left - origin.x) * (uint64_t)side * pixel_bytes;
    return (SurfaceView){
        .address = surface->address + offset_bytes,
        .pixels = base + offset_bytes,
        .pitch_bytes = surface->pitch_bytes,
        .width = rect_width(rect),
        .height = rect_height(rect),
        .pixel_bytes = pixel_bytes,
        .format = (PixelFormat)surface->format,
        .tiled = side > 1,
        .origin = origin,
        .yuv_flags = surface->yuv_flags,
        .chroma_bytes =
            surface->format == FORMAT_NV12
                ? (uint64_t)(surface->height - (uint32_t)rect.top / 2) * surface->pitch_bytes
                : 0,
        .block_bytes = surface->block_bytes,
        .surface_address = surface->address,
        .surface_size = {surface->width, surface->height},
        .corner = {rect.left, rect.top},
    };
}

SurfaceView view_packed_like(const SurfaceView *view)
{
    SurfaceView packed = *view;
    packed.address = 0;
    packed.block_bytes = 0;
    packed.pixels = NULL;
    packed.pitch_bytes = view_row_bytes(view);
    packed.chroma_bytes = view->chroma_bytes > 0 ? (uint64_t)view->height * packed.pitch_bytes : 0;
    return packed;
}

uint8_t *view_pixel(const SurfaceView *view, uint32_t x, uint32_t y)
{
    if (!view->tiled) {
        return view_row(view, y) + (size_t)x * view->pixel_bytes;
    }
    const size_t across = x + (size_t)view->origin.x;
    const size_t down = y + (size_t)view->origin.y;
    const size_t in_band =
        (across - across % TILE_SIDE + down % TILE_SIDE) * TILE_SIDE + across % TILE_SIDE;
    return view->pixels + (down - down % TILE_SIDE) * view->pitch_bytes +
           in_band * view->pixel_bytes;
}

/* How many of `count` pixels from `x` lie side by side in memory. */
static uint32_t adjacent_pixels(const SurfaceView *view, uint32_t x, uint32_t count)
{
    const uint32_t left_in_tile = TILE_SIDE - (x + (uint32_t)view->origin.x) % TILE_SIDE;
    return view->tiled ? MIN(count, left_in_tile) : count;
}

void view_read_row(const SurfaceView *view, uint32_t x, uint32_t y, uint32_t count, uint8_t *pixels)
{
    for (uint32_t done = 0, step; done < count; done += step) {
        step = adjacent_pixels(view, x + done, count - done);
        memcpy(pixels + (size_t)done * view->pixel_bytes, view_pixel(view, x + done, y),
               (size_t)step * view->pixel_bytes);
    }
}

void view_write_row(const SurfaceView *view, uint32_t y, const uint8_t *pixels)
{
    for (uint32_t x = 0, step; x < view->width; x += step) {
        step = adjacent_pixels(view, x, view->width - x);
        memcpy(view_pixel(view, x, y), pixels + (size_t)x * view->pixel_bytes,
               (size_t)step * view->pixel_bytes);
    }
}

Extent view_rows_extent(const SurfaceView *view, uint32_t top, uint32_t bottom)
{
    const uint32_t side = view->tiled ? TILE_SIDE : 1;
    const uint32_t first = (top + (uint32_t)view->origin.y) / side;
    const uint32_t last = (bottom - 1 + (uint32_t)view->origin.y) / side;
    const uint32_t width = low_dword(align_up((uint32_t)view->origin.x + view->width, side));
    return (Extent){view_row_address(view, first * side), width * side * view->pixel_bytes,
                    last - first + 1, view->pitch_bytes * side};
}
