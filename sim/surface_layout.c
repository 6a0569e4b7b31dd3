#include "sim/surface_layout.h"

static bool is_valid_side(uint32_t pixels)
{
    return pixels > 0 && pixels <= SURFACE_MAX_SIDE;
}

static SurfaceError measure_blocks(const Surface *surface, uint64_t *span_bytes)
{
    if (!format_takes_blocks(surface->format) || surface->block_bytes < MIN_BLOCK_BYTES ||
        surface->block_bytes > BLOCK_BYTES || surface->pitch_bytes % BLOCK_ROW_BYTES != 0 ||
        surface->pitch_bytes > UINT32_MAX / BLOCK_ROWS) {
        return SURFACE_BAD_LAYOUT;
    }
    *span_bytes = align_up(surface->height, BLOCK_ROWS) * surface->pitch_bytes;
    return SURFACE_OK;
}

SurfaceError surface_measure(const Surface *surface, uint64_t *span_bytes)
{
    const FormatInfo *format = format_info(surface->format);
    if (!format) {
        return SURFACE_BAD_FORMAT;
    }
    const uint32_t side = format_is_tiled(surface->format) ? TILE_SIDE : 1;
    const uint64_t row_bytes = align_up(surface->width, side) * format->pixel_bytes;
    if (!is_valid_side(surface->width) || !is_valid_side(surface->height) ||
        surface->pitch_bytes < row_bytes ||
        surface->pitch_bytes % (side * format->pixel_bytes) != 0 ||
        surface->address % format->pixel_bytes != 0 ||
        rect_splits_chroma(surface->format, surface_rect(surface))) {
        return SURFACE_BAD_LAYOUT;
    }
    const uint32_t lines = surface_lines(surface->format, surface->height);
    *span_bytes = (align_up(lines, side) - side) * surface->pitch_bytes + side * row_bytes;
    return surface->block_bytes ? measure_blocks(surface, span_bytes) : SURFACE_OK;
}
