/* GDI's surfaces, and moving pixels between them and the caller. */
#ifndef DRIVER_RUNTIME_GDI_SURFACE_H
#define DRIVER_RUNTIME_GDI_SURFACE_H

#include "driver/runtime/gdi.h"

/*
 * Creates a surface of any type but EXISTINGSYSMEM. The caller frees it with allocation_release().
 */
Status gdi_create_surface(Gdi *gdi, GdiSurfaceType type, uint32_t width, uint32_t height,
                          PixelFormat format, Allocation **surface);

/* An EXISTINGSYSMEM surface over CPU-visible memory; `layout.address` is an offset into that. */
Status gdi_wrap_memory(Gdi *gdi, Allocation *memory, Surface layout, Allocation **surface);

/* A lookup table, filled from GDI_GAMMA_ROWS rows of GDI_GAMMA_WIDTH bytes. */
Status gdi_create_gamma_table(Gdi *gdi, const uint8_t *rows, Allocation **table);

/*
 * Uploading and reading back both go through a staging surface and a BitBlt. The pixels are the
 * whole surface's, in its own format and without padding. Reading waits for the GPU.
 */
Status gdi_upload(Gdi *gdi, Allocation *surface, const uint8_t *pixels);

/* The same, with the pixels made in place. The painter is not called in a timing-only run. */
typedef void SurfacePainter(const void *context, const SurfaceView *view);
Status gdi_upload_painted(Gdi *gdi, Allocation *surface, SurfacePainter *paint,
                          const void *context);
Status gdi_read_back(Gdi *gdi, Allocation *surface, uint8_t *pixels, Operation *operation);

static inline GdiArea gdi_whole(Allocation *surface)
{
    return (GdiArea){surface, allocation_rect(surface)};
}

#endif
