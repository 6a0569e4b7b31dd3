/* The calls that move pixels from one resource to another, and their rules. */
#include "driver/d3d9/engine.h"

static bool resolve_area(const D3dDevice *device, FsSurface surface, Area *area)
{
    area->resource = device ? resource_find(surface, FS_RTYPE_SURFACE, device) : NULL;
    return area->resource != NULL;
}

static const char *common_refusal(Area target, Area source)
{
    if (resource_is_locked(target.resource) || resource_is_locked(source.resource)) {
        return "a surface is locked";
    }
    const bool converts = target.resource->desc.format != source.resource->desc.format;
    return resource_keeps_blocks_whole(target.resource, target.rect) &&
                   (converts || resource_keeps_blocks_whole(source.resource, source.rect))
               ? NULL
               : "the rectangles must be whole blocks";
}

static const char *depth_update_refusal(const D3dDevice *device, const Resource *target,
                                        const Resource *source)
{
    const PixelFormat to = resource_format(target)->hardware;
    const PixelFormat from = resource_format(source)->hardware;
    if (!device->direct3d->ex) {
        return "only Direct3D 9Ex copies depth formats";
    }
    return format_is_tiled(to) == format_is_tiled(from) || !formats_share_a_channel(from, to) ||
                   target->desc.pool == FS_POOL_SCRATCH || source->desc.pool == FS_POOL_SCRATCH
               ? "one surface must be lockable and one opaque, with a channel in common"
               : NULL;
}

static const char *update_refusal(const D3dDevice *device, const Resource *target,
                                  const Resource *source)
{
    if (target->desc.multi_sample_type || source->desc.multi_sample_type) {
        return "a surface is multisampled";
    }
    if (d3d_format_is_depth(resource_format(source)) &&
        d3d_format_is_depth(resource_format(target))) {
        return depth_update_refusal(device, target, source);
    }
    if (source->desc.pool != FS_POOL_SYSTEMMEM || target->desc.pool != FS_POOL_DEFAULT) {
        return "it copies from SYSTEMMEM to DEFAULT";
    }
    return source->desc.format != target->desc.format ? "the formats differ" : NULL;
}

FsResult core_update_surface(FsDevice device, FsSurface source, const FsRect *source_rect,
                             FsSurface target, const FsPoint *target_point, Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    const FsPoint at = target_point ? *target_point : (FsPoint){0};
    Area from;
    Area to;
    if (!resolve_area(self, source, &from) || !resolve_area(self, target, &to)) {
        return FS_ERR_INVALIDCALL;
    }
    const char *why = update_refusal(self, to.resource, from.resource);
    if (!why && !(resource_resolve_rect(from.resource, source_rect, &from.rect) &&
                  MAX(at.x, at.y) < SURFACE_MAX_SIDE &&
                  resource_resolve_rect(to.resource,
                                        &(FsRect){at.x, at.y, at.x + (int32_t)rect_width(from.rect),
                                                  at.y + (int32_t)rect_height(from.rect)},
                                        &to.rect))) {
        why = "the rectangle is empty, or leaves a surface";
    }
    why = why ? why : common_refusal(to, from);
    return why ? refuse(self->object.host, "UpdateSurface", why)
               : engine_blt(to, from, FS_FILTER_NONE, operation);
}

/*
 * Returns the source's level that goes to the target's top. Levels are matched from the smallest
 * up, so the source may have extra, larger ones. With AUTOGENMIPMAP only the top is copied, from
 * the level of its size.
 */
static uint32_t first_source_level(const Resource *target, const Resource *source)
{
    uint32_t level = source->desc.levels - target->desc.levels;
    while (
        target->desc.usage & FS_USAGE_AUTOGENMIPMAP && level > 0 &&
        !rects_equal(storage_rect(&source->parts[level].storage), storage_rect(&target->storage))) {
        level--;
    }
    return level;
}

static const char *texture_refusal(const Resource *target, const Resource *source)
{
    if (!source->parts || source->desc.type != target->desc.type) {
        return "give two textures of one type";
    }
    if (source->desc.levels < target->desc.levels) {
        return "the source has fewer levels";
    }
    const FsResourceDesc *top = &source->parts[first_source_level(target, source)].desc;
    if (top->width != target->desc.width || top->height != target->desc.height ||
        top->depth != target->desc.depth) {
        return "their smallest levels differ in size";
    }
    /* Unlike UpdateSurface, Windows lets it read a level that is locked. */
    for (uint32_t i = 0; i < target->part_count; i++) {
        if (resource_is_locked(&target->parts[i])) {
            return "a level of the target is locked";
        }
    }
    return d3d_format_is_depth(resource_format(source))
               ? "it copies no depth format"
               : update_refusal(source->device, target, source);
}

static FsResult copy_dirty_region(Resource *target, Resource *source, Operation *operation)
{
    FsResult result = FS_OK;
    for (uint32_t i = 0; result == FS_OK && i < source->dirty.count; i++) {
        const Rect rect = source->dirty.rects[i];
        result = engine_blt((Area){target, rect}, (Area){source, rect}, FS_FILTER_NONE, operation);
    }
    return result;
}

FsResult core_update_texture(FsDevice device, FsResource source, FsResource target,
                             Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    Resource *from = resource_find(source, 0, self);
    const Resource *to = resource_find(target, 0, self);
    if (!self || !from || !to) {
        return FS_ERR_INVALIDCALL;
    }
    const uint32_t levels = to->desc.levels;
    FsResult result = refuse(self->object.host, "UpdateTexture", texture_refusal(to, from));
    /* Only the first rectangle of a part can wait, so the stage need count only the parts. */
    for (uint32_t i = operation->stage; result == FS_OK && i < to->part_count; i++) {
        operation->stage = i;
        Resource *part = &from->parts[i / levels * from->desc.levels +
                                      first_source_level(to, from) + i % levels];
        result = copy_dirty_region(&to->parts[i], part, operation);
    }
    for (uint32_t i = 0; result == FS_OK && !d3d_device_is_lost(self) && i < from->part_count;
         i++) {
        if (!resource_is_locked(&from->parts[i])) {
            from->parts[i].dirty.count = 0;
        }
    }
    return result;
}

static const char *read_back_refusal(const FsResourceDesc *target, const FsResourceDesc *source)
{
    if (!(source->usage & FS_USAGE_RENDERTARGET) || target->pool != FS_POOL_SYSTEMMEM) {
        return "it copies from a render target to SYSTEMMEM";
    }
    if (source->multi_sample_type) {
        return "resolve the multisampled surface with StretchRect first";
    }
    return source->width != target->width || source->height != target->height ||
                   source->format != target->format
               ? "the sizes or the formats differ"
               : NULL;
}

FsResult core_get_render_target_data(FsDevice device, FsSurface source, FsSurface target,
                                     Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    Area from;
    Area to;
    if (!resolve_area(self, source, &from) || !resolve_area(self, target, &to)) {
        return FS_ERR_INVALIDCALL;
    }
    from = area_whole(from.resource);
    to = area_whole(to.resource);
    const char *why = read_back_refusal(&to.resource->desc, &from.resource->desc);
    FsResult result =
        refuse(self->object.host, "GetRenderTargetData", why ? why : common_refusal(to, from));
    if (result == FS_OK) {
        resource_mark_dirty(to.resource, to.rect);
        result = engine_blt(to, from, FS_FILTER_NONE, operation);
    }
    return result == FS_OK && d3d_device_is_lost(self) ? FS_ERR_DEVICELOST : result;
}

static const char *depth_stretch_refusal(Area target, Area source)
{
    const Resource *to = target.resource;
    const Resource *from = source.resource;
    const bool whole = rects_equal(target.rect, storage_rect(&to->storage)) &&
                       rects_equal(source.rect, storage_rect(&from->storage));
    if (to == from || !whole || !rects_equal(target.rect, source.rect) ||
        to->desc.format != from->desc.format) {
        return "depth goes whole, between two surfaces of one size and format";
    }
    if (to->texture || from->texture ||
        !(to->desc.usage & from->desc.usage & FS_USAGE_DEPTHSTENCIL) || to->discardable ||
        from->discardable) {
        return "depth goes between depth surfaces that are not discardable";
    }
    return to->device->in_scene ? "depth cannot be copied inside a scene" : NULL;
}

static const char *stretch_refusal(Area target, Area source)
{
    const Resource *to = target.resource;
    const Resource *from = source.resource;
    const bool scales = !rects_match_in_size(target.rect, source.rect);
    if (to->desc.pool != FS_POOL_DEFAULT || from->desc.pool != FS_POOL_DEFAULT) {
        return "both surfaces must be in DEFAULT";
    }
    if (d3d_format_is_depth(resource_format(to)) || d3d_format_is_depth(resource_format(from))) {
        return depth_stretch_refusal(target, source);
    }
    if (!(to->desc.usage & FS_USAGE_RENDERTARGET) &&
        !(resource_is_plain(to) && resource_is_plain(from) && !scales)) {
        return "the target must be a render target, or else both plain surfaces, unscaled";
    }
    if (to == from && scales) {
        return "it cannot scale within one surface";
    }
    return (scales || to->desc.format != from->desc.format) &&
                   !d3d_format_converts(resource_format(from), resource_format(to))
               ? "these formats can only be copied; see CheckDeviceFormatConversion"
               : NULL;
}

static const char *filter_refusal(Area target, Area source, uint32_t filter)
{
    return filter > FS_FILTER_LINEAR ? "there is no such filter" : common_refusal(target, source);
}

FsResult core_stretch_rect(FsDevice device, FsSurface source, const FsRect *source_rect,
                           FsSurface target, const FsRect *target_rect, uint32_t filter,
                           Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    Area from = {0};
    Area to = {0};
    if (!resolve_area(self, source, &from) || !resolve_area(self, target, &to)) {
        return FS_ERR_INVALIDCALL;
    }
    const bool inside = resource_resolve_rect(from.resource, source_rect, &from.rect) &&
                        resource_resolve_rect(to.resource, target_rect, &to.rect);
    const char *why =
        inside ? stretch_refusal(to, from) : "a rectangle is empty, or leaves its surface";
    why = why ? why : filter_refusal(to, from, filter);
    return why ? refuse(self->object.host, "StretchRect", why)
               : engine_blt(to, from, filter, operation);
}

FsResult core_draw_texture(FsDevice device, FsResource texture, const FsRect *rect, uint32_t filter,
                           Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    Resource *source = resource_find(texture, FS_RTYPE_TEXTURE, self);
    if (!self || !source) {
        return FS_ERR_INVALIDCALL;
    }
    if (d3d_device_is_lost(self)) {
        return FS_OK;
    }
    Area to = {.resource = self->targets[0]};
    const char *why = NULL;
    if (!resource_resolve_rect(to.resource, rect, &to.rect)) {
        why = "the rectangle is empty, or leaves the render target";
    } else if (source->desc.pool > FS_POOL_MANAGED || to.resource->texture == source ||
               !d3d_format_converts(resource_format(source), resource_format(to.resource))) {
        why = "give another texture than the target's, in DEFAULT or MANAGED, that can be filtered";
    }
    why = why ? why : filter_refusal(to, area_whole(&source->parts[source->lod]), filter);
    Resource *level = NULL;
    const FsResult result = why ? refuse(self->object.host, "Draw", why)
                                : resource_level_to_draw(source, to.rect, &level, operation);
    return result == FS_OK && level ? engine_blt(to, area_whole(level), filter, operation) : result;
}
