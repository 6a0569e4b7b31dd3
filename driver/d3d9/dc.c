/* GetDC. GDI draws with the blit engine, whatever the type of the device. */
#include <stdlib.h>

#include "driver/d3d9/resource.h"
#include "driver/runtime/gdi_surface.h"
#include "sim/util/rop3.h"

typedef struct Dc {
    Object object;
    Resource *surface;
} Dc;

static void destroy(Object *object)
{
    Dc *dc = (Dc *)object;
    dc->surface->has_dc = false;
    object_drop_hold(&dc->surface->object);
    free(dc);
}

bool resource_shares_a_dc(Resource *part)
{
    uint32_t count = 0;
    const Resource *parts = resource_parts(part->texture ? part->texture : part, &count);
    bool has_dc = false;
    for (uint32_t i = 0; i < count; i++) {
        has_dc |= parts[i].has_dc;
    }
    return has_dc;
}

const char *resource_dc_refusal(Resource *surface)
{
    uint32_t count = 0;
    const Resource *parts = resource_parts(surface->texture ? surface->texture : surface, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (resource_is_locked(&parts[i])) {
            return "it or another level of its texture is locked, or has a DC already";
        }
    }
    return surface->lockable ? NULL : "give a lockable surface";
}

FsResult core_get_dc(FsSurface surface, FsDc *dc)
{
    Resource *self = resource_find(surface, FS_RTYPE_SURFACE, NULL);
    if (!self || !dc) {
        return FS_ERR_INVALIDCALL;
    }
    if (resource_dc_refusal(self)) {
        return refuse(self->object.host, "GetDC", resource_dc_refusal(self));
    }
    if (self->desc.pool == FS_POOL_SCRATCH || !format_is_bgr32(resource_format(self)->hardware)) {
        return refuse(self->object.host, "GetDC",
                      "give a lockable A8R8G8B8 or X8R8G8B8 surface outside SCRATCH");
    }
    Dc *made = malloc(sizeof *made);
    if (!made) {
        return FS_ERR_OUTOFMEMORY;
    }
    *made = (Dc){{OBJECT_DC, self->object.host, destroy, .owner = self->object.owner,
                  .blocks_reset = self->object.blocks_reset},
                 self};
    object_hold(&self->object);
    self->has_dc = true;
    resource_mark_dirty(self, storage_rect(&self->storage));
    return object_get_handle(&made->object, dc);
}

/* Draws text if `coverage` is given, and a solid fill otherwise. */
static Status draw(Gdi *gdi, GdiArea target, const uint32_t *coverage, uint32_t color, uint8_t rop3)
{
    Allocation *glyphs = NULL;
    Status status = device_flush(gdi->device);
    if (status == STATUS_SUCCESS && coverage) {
        status = gdi_create_surface(gdi, GDI_SURFACE_STAGING, rect_width(target.rect),
                                    rect_height(target.rect), FORMAT_B8G8R8A8, &glyphs);
    }
    if (status == STATUS_SUCCESS && coverage) {
        status = gdi_upload(gdi, glyphs, (const uint8_t *)coverage);
    }
    if (status == STATUS_SUCCESS) {
        const GdiText ink = {color, color, .gamma = GDI_NO_GAMMA};
        status = gdi_draw(
            gdi,
            coverage ? gdi_cleartype_blend(target, glyphs,
                                           (Point){-target.rect.left, -target.rect.top}, ink)
                     : gdi_color_fill(target, color, rop3),
            NULL, 0);
    }
    allocation_release(glyphs);
    return status == STATUS_SUCCESS ? gdi_flush(gdi) : status;
}

static FsResult draw_on(FsDc dc, const FsRect *rect, const uint32_t *coverage, uint32_t color,
                        uint8_t rop3)
{
    const Dc *self = object_find(dc, OBJECT_DC);
    if (!self || !rect) {
        return FS_ERR_INVALIDCALL;
    }
    const D3dDevice *device = self->surface->device;
    const GdiArea target = {self->surface->storage.system, rect_from(rect)};
    if (!rect_fits_16_bits(target.rect) ||
        (coverage && MAX(rect_width(target.rect), rect_height(target.rect)) > SURFACE_MAX_SIDE) ||
        rop3_uses_source(rop3)) {
        return refuse(self->object.host, "GDI",
                      "the rectangle is inverted or too large, or the ROP3 needs a source");
    }
    if (rect_is_empty(target.rect) || device_removed_reason(device->gpu)) {
        return FS_OK;
    }
    Gdi *gdi = NULL;
    Status status = gdi_create(device->gpu, &gdi);
    if (status == STATUS_SUCCESS) {
        status = draw(gdi, target, coverage, color, rop3);
    }
    gdi_destroy(gdi);
    return d3d_device_draw_result(device, status);
}

FsResult core_dc_fill(FsDc dc, const FsRect *rect, uint32_t color, uint8_t rop3)
{
    return draw_on(dc, rect, NULL, color, rop3);
}

FsResult core_dc_draw_text(FsDc dc, const FsRect *rect, const uint32_t *coverage, uint32_t color)
{
    return coverage ? draw_on(dc, rect, coverage, color, 0) : FS_ERR_INVALIDCALL;
}
