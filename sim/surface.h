/* A surface in simulated memory, and the one check that bounds every access to one. */
#ifndef SIM_SURFACE_H
#define SIM_SURFACE_H

#include "sim/memory/memory.h"
#include "sim/surface_layout.h"

/* A rectangle of a surface, known to lie in memory. */
typedef struct SurfaceView {
    uint64_t address; /* of its top left pixel, or of that pixel's tile */
    uint8_t *pixels;  /* the host's pointer to `address` */
    uint32_t pitch_bytes;
    uint32_t width, height;
    uint32_t pixel_bytes;
    PixelFormat format;
    bool tiled;
    Point origin; /* where the top left pixel lies within its tile */
    uint32_t yuv_flags;
    /* In NV12, the offset from `address` to its chroma, which follows all luma. Otherwise 0. */
    uint64_t chroma_bytes;
    /* Blocks are counted from the surface's corner, so these place the view in it. */
    uint32_t block_bytes;
    uint64_t surface_address;
    Size surface_size;
    Point corner;
} SurfaceView;

/* Widens a range of columns to whole pairs in a YUV format, where two pixels share their chroma. */
static inline Interval columns_with_chroma(uint32_t format, Interval columns)
{
    return format_is_yuv(format) ? (Interval){columns.begin & ~1U, (columns.end + 1) & ~1U}
                                 : columns;
}

/* Engines reach pixels only through a view from here. */
SurfaceError surface_view(const Memory *memory, const Surface *surface, Rect rect,
                          SurfaceView *view);

/*
 * Makes a view of a surface whose pixels the host already holds. The surface and the rectangle must
 * be valid.
 */
SurfaceView surface_view_at(uint8_t *base, const Surface *surface, Rect rect);

/* A linear view's layout at address 0, without padding and without pixels. */
SurfaceView view_packed_like(const SurfaceView *view);

/* These work on linear and tiled views alike. */
uint8_t *view_pixel(const SurfaceView *view, uint32_t x, uint32_t y);
void view_read_row(const SurfaceView *view, uint32_t x, uint32_t y, uint32_t count,
                   uint8_t *pixels);
void view_write_row(const SurfaceView *view, uint32_t y, const uint8_t *pixels);

/* The memory under some rows: in a tiled view, every tile that they touch. */
Extent view_rows_extent(const SurfaceView *view, uint32_t top, uint32_t bottom);

/* The remaining functions take only a linear view. */
static inline uint64_t view_row_address(const SurfaceView *view, uint32_t row)
{
    return view->address + (uint64_t)row * view->pitch_bytes;
}

static inline uint8_t *view_row(const SurfaceView *view, uint32_t row)
{
    return view->pixels + (size_t)row * view->pitch_bytes;
}

/* From the view's start to a row, or to that row's chroma in NV12. */
static inline uint64_t view_line_offset(const SurfaceView *view, uint32_t row, bool chroma)
{
    return chroma ? view->chroma_bytes + (uint64_t)(row / 2) * view->pitch_bytes
                  : (uint64_t)row * view->pitch_bytes;
}

static inline uint32_t view_row_bytes(const SurfaceView *view)
{
    return view->width * view->pixel_bytes;
}

static inline uint64_t view_bytes(const SurfaceView *view)
{
    return (uint64_t)view_row_bytes(view) * view->height;
}

static inline Extent view_row_extent(const SurfaceView *view, uint32_t row)
{
    return (Extent){view_row_address(view, row), view_row_bytes(view), 1, view->pitch_bytes};
}

/* The address just past its last pixel. */
static inline uint64_t view_end_address(const SurfaceView *view)
{
    return view->address + view_line_offset(view, view->height - 1, view->chroma_bytes > 0) +
           view_row_bytes(view);
}

static inline AddressRange view_range(const SurfaceView *view)
{
    return view->pixels ? (AddressRange){view->address, view_end_address(view)} : (AddressRange){0};
}

static inline bool views_may_overlap(const SurfaceView *a, const SurfaceView *b)
{
    return a->address < view_end_address(b) && b->address < view_end_address(a);
}

#endif
