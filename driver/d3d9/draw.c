/* Targets, the viewport, scenes, Clear and ColorFill. */
#include "driver/d3d9/engine.h"

#define LONGEST_WORK_NS UINT32_C(4000000000)

typedef struct ClearValues {
    uint32_t flags, color;
    float depth;
    uint8_t stencil;
} ClearValues;

void d3d_device_bind(Resource **slot, Resource *surface)
{
    Resource *old = *slot;
    *slot = surface;
    object_hold(surface ? &surface->object : NULL);
    object_drop_hold(old ? &old->object : NULL);
}

static FsResult set_target(D3dDevice *device, const char *call, Resource **slot, FsSurface surface,
                           uint32_t usage)
{
    Resource *target = resource_find(surface, FS_RTYPE_SURFACE, device);
    if (surface ? !target || !(target->desc.usage & usage) : slot == device->targets) {
        return refuse(device->object.host, call,
                      "give one of the device's surfaces with that usage");
    }
    d3d_device_bind(slot, target);
    return FS_OK;
}

static FsResult get_target(Resource *target, FsSurface *surface)
{
    *surface = 0;
    return target ? object_get_handle(&target->object, surface) : FS_ERR_NOTFOUND;
}

FsResult core_set_render_target(FsDevice device, uint32_t index, FsSurface surface)
{
    D3dDevice *self = d3d_device_find(device);
    const FsResult result = self && index < MAX_RENDER_TARGETS
                                ? set_target(self, "SetRenderTarget", &self->targets[index],
                                             surface, FS_USAGE_RENDERTARGET)
                                : FS_ERR_INVALIDCALL;
    if (result == FS_OK && index == 0) {
        d3d_device_reset_viewport(self);
    }
    return result;
}

void d3d_device_reset_viewport(D3dDevice *device)
{
    device->viewport = (Viewport){storage_rect(&device->targets[0]->storage), 0, 1};
}

/* As on Windows, it may reach beyond render target 0, and so into larger surfaces beside it. */
FsResult core_set_viewport(FsDevice device, const FsRect *rect, float min_z, float max_z)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self || !rect) {
        return FS_ERR_INVALIDCALL;
    }
    if (!rect_is_well_ordered(rect_from(rect))) {
        return refuse(self->object.host, "SetViewport", "the rectangle is inverted");
    }
    self->viewport = (Viewport){rect_from(rect), min_z, max_z};
    return FS_OK;
}

FsResult fs_get_viewport(FsDevice device, FsRect *rect, float *min_z, float *max_z)
{
    const D3dDevice *self = d3d_device_find(device);
    if (!self || !rect || !min_z || !max_z) {
        return FS_ERR_INVALIDCALL;
    }
    const Rect area = self->viewport.rect;
    *rect = (FsRect){area.left, area.top, area.right, area.bottom};
    *min_z = self->viewport.min_z;
    *max_z = self->viewport.max_z;
    return FS_OK;
}

FsResult core_get_render_target(FsDevice device, uint32_t index, FsSurface *surface)
{
    const D3dDevice *self = d3d_device_find(device);
    return self && surface && index < MAX_RENDER_TARGETS ? get_target(self->targets[index], surface)
                                                         : FS_ERR_INVALIDCALL;
}

FsResult core_set_depth_stencil_surface(FsDevice device, FsSurface surface)
{
    D3dDevice *self = d3d_device_find(device);
    return self ? set_target(self, "SetDepthStencilSurface", &self->depth, surface,
                             FS_USAGE_DEPTHSTENCIL)
                : FS_ERR_INVALIDCALL;
}

FsResult core_get_depth_stencil_surface(FsDevice device, FsSurface *surface)
{
    const D3dDevice *self = d3d_device_find(device);
    return self && surface ? get_target(self->depth, surface) : FS_ERR_INVALIDCALL;
}

static FsResult set_scene(FsDevice device, bool inside)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self || self->in_scene == inside) {
        return self ? refuse(self->object.host, "BeginScene and EndScene", "they must alternate")
                    : FS_ERR_INVALIDCALL;
    }
    self->in_scene = inside;
    return FS_OK;
}

FsResult core_begin_scene(FsDevice device)
{
    return set_scene(device, true);
}

FsResult core_end_scene(FsDevice device)
{
    return set_scene(device, false);
}

static bool clip(Resource *target, Rect rect, Area *area)
{
    *area = (Area){target,
                   target ? rect_intersection(rect, storage_rect(&target->storage)) : (Rect){0}};
    return !rect_is_empty(area->rect);
}

static const char *clear_refusal(const D3dDevice *device, uint32_t flags)
{
    const FormatInfo *format =
        device->depth ? format_info(resource_format(device->depth)->hardware) : NULL;
    const uint32_t possible = FS_CLEAR_TARGET | (format ? FS_CLEAR_ZBUFFER : 0U) |
                              (format && format->stencil.bits ? FS_CLEAR_STENCIL : 0U);
    return flags == 0 || flags & ~possible ? "give flags, and only for what is bound" : NULL;
}

/* The slots are the render targets, and then the depth/stencil surface. */
static FsResult clear_slot(D3dDevice *device, uint32_t slot, Rect rect, const ClearValues *values,
                           Operation *operation)
{
    const uint32_t depth_flags = values->flags & (FS_CLEAR_ZBUFFER | FS_CLEAR_STENCIL);
    Area area;
    if (slot < MAX_RENDER_TARGETS) {
        return values->flags & FS_CLEAR_TARGET && clip(device->targets[slot], rect, &area)
                   ? engine_fill(area, values->color, operation)
                   : FS_OK;
    }
    return depth_flags && clip(device->depth, rect, &area)
               ? engine_clear_depth(area, depth_flags, values->depth, values->stencil, operation)
               : FS_OK;
}

FsResult core_clear(FsDevice device, uint32_t rect_count, const FsRect *rects, uint32_t flags,
                    uint32_t color, float depth, uint32_t stencil, Operation *operation)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self || (rect_count > 0 && !rects)) {
        return FS_ERR_INVALIDCALL;
    }
    if (d3d_device_is_lost(self)) {
        return FS_OK;
    }
    const Rect viewport = self->viewport.rect;
    FsResult result = refuse(self->object.host, "Clear", clear_refusal(self, flags));
    const ClearValues values = {flags, color, depth, (uint8_t)stencil};
    /* The stage is the rectangle, and the substage is the slot. */
    while (result == FS_OK && operation->stage < MAX(rect_count, 1)) {
        const uint32_t i = operation->stage;
        const Rect rect = rect_count ? rect_intersection(rect_from(&rects[i]), viewport) : viewport;
        result = clear_slot(self, operation->substage, rect, &values, operation);
        if (result == FS_OK && operation->substage++ == MAX_RENDER_TARGETS) {
            operation->substage = 0;
            operation->stage++;
        }
    }
    return result;
}

FsResult core_color_fill(FsDevice device, FsSurface surface, const FsRect *rect, uint32_t color,
                         Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    Area area = {.resource = resource_find(surface, FS_RTYPE_SURFACE, self)};
    const Resource *target = area.resource;
    if (!self || !target) {
        return FS_ERR_INVALIDCALL;
    }
    const char *why = NULL;
    if (target->desc.pool != FS_POOL_DEFAULT || d3d_format_is_depth(resource_format(target)) ||
        !(resource_is_plain(target) || target->desc.usage & FS_USAGE_RENDERTARGET)) {
        why = "give a render target, or a plain colour surface in DEFAULT";
    } else if (resource_is_locked(target) || !resource_resolve_rect(target, rect, &area.rect) ||
               !resource_keeps_blocks_whole(target, area.rect)) {
        why = "it is locked, or the rectangle is empty, leaves it or splits a block";
    }
    return why ? refuse(self->object.host, "ColorFill", why) : engine_fill(area, color, operation);
}

FsResult core_draw_work(FsDevice device, uint32_t duration_ns)
{
    const D3dDevice *self = d3d_device_find(device);
    if (!self || duration_ns > LONGEST_WORK_NS) {
        return FS_ERR_INVALIDCALL;
    }
    return self->type == FS_DEVTYPE_HAL && !d3d_device_is_lost(self)
               ? d3d_device_draw_result(self, device_work(self->gpu, NULL,
                                                          (TimedWork){.tint = WORK_NO_TINT,
                                                                      .duration_ns = duration_ns}))
               : FS_OK;
}

FsResult core_finish(FsDevice device, Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    return self ? result_of(device_finish(self->gpu, operation)) : FS_ERR_INVALIDCALL;
}
