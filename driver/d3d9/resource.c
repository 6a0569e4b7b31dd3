/* Creating resources: the rules of pools and usage, and the memory that each gets. */
#include "driver/d3d9/resource.h"

#include <stdlib.h>

#include "driver/d3d9/chain.h"

enum {
    CUBE_FACES = 6,
    TARGET_USAGES = FS_USAGE_RENDERTARGET | FS_USAGE_DEPTHSTENCIL,
    TEXTURE_USAGES = TARGET_USAGES | FS_USAGE_DYNAMIC | FS_USAGE_AUTOGENMIPMAP |
                     FS_USAGE_SOFTWAREPROCESSING | FS_USAGE_DMAP,
    BUFFER_USAGES = FS_USAGE_WRITEONLY | FS_USAGE_DYNAMIC | FS_USAGE_SOFTWAREPROCESSING |
                    FS_USAGE_DONOTCLIP | FS_USAGE_POINTS | FS_USAGE_RTPATCHES | FS_USAGE_NPATCHES,
};

static bool is_texture(const FsResourceDesc *desc)
{
    return desc->type >= FS_RTYPE_TEXTURE && desc->type <= FS_RTYPE_CUBETEXTURE;
}

static uint32_t full_level_count(const FsResourceDesc *desc)
{
    uint32_t count = 0;
    for (uint32_t side = MAX(MAX(desc->width, desc->height), desc->depth); side > 0; side /= 2) {
        count++;
    }
    return count;
}

static Layout layout_of(const FsResourceDesc *desc)
{
    const bool is_flat = desc_is_buffer(desc) || desc->type == FS_RTYPE_VOLUME ||
                         desc->type == FS_RTYPE_VOLUMETEXTURE;
    return (Layout){d3d_format(desc->format, true),
                    desc->width,
                    desc->height,
                    desc->depth,
                    is_flat,
                    d3d_sample_count(desc->multi_sample_type, desc->multi_sample_quality)};
}

static const char *pool_refusal(const FsResourceDesc *desc, bool ex)
{
    const uint32_t pool = desc->pool;
    if (pool > FS_POOL_SCRATCH || (pool == FS_POOL_MANAGED && ex)) {
        return "there is no such pool; Direct3D 9Ex has no MANAGED";
    }
    if (desc->usage & TARGET_USAGES &&
        (pool != FS_POOL_DEFAULT || desc->usage & FS_USAGE_DYNAMIC)) {
        return "a render target or a depth surface is in DEFAULT, and not DYNAMIC";
    }
    if (desc->usage & FS_USAGE_DYNAMIC && pool != FS_POOL_DEFAULT && pool != FS_POOL_SYSTEMMEM) {
        return "DYNAMIC needs DEFAULT or SYSTEMMEM";
    }
    if (desc->usage & FS_USAGE_AUTOGENMIPMAP && (pool > FS_POOL_MANAGED || desc->levels > 1)) {
        return "AUTOGENMIPMAP needs DEFAULT or MANAGED, and 0 levels or 1";
    }
    if (desc->type == FS_RTYPE_SURFACE && pool == FS_POOL_MANAGED) {
        return "a plain surface cannot be MANAGED";
    }
    return desc_is_buffer(desc) && pool == FS_POOL_SCRATCH ? "a buffer cannot be in SCRATCH" : NULL;
}

static const char *usage_refusal(const FsResourceDesc *desc)
{
    const uint32_t allowed = desc_is_buffer(desc) ? BUFFER_USAGES
                             : desc->type == FS_RTYPE_VOLUMETEXTURE
                                 ? FS_USAGE_DYNAMIC | FS_USAGE_SOFTWAREPROCESSING
                                 : TEXTURE_USAGES;
    return desc->usage & ~allowed ? "this type of resource cannot have that usage" : NULL;
}

static const char *format_refusal(const FsResourceDesc *desc, const D3dFormat *format)
{
    if (desc_is_buffer(desc)) {
        const bool is_index =
            desc->format == FS_FORMAT_INDEX16 || desc->format == FS_FORMAT_INDEX32;
        return desc->type == FS_RTYPE_INDEXBUFFER && !is_index ? "give INDEX16 or INDEX32" : NULL;
    }
    if (desc->pool == FS_POOL_SCRATCH ? !d3d_format_has_pixels(format)
                                      : !format_supports_usage(format, desc->usage, desc->type)) {
        return "the format cannot have that usage; CheckDeviceFormat tells which can";
    }
    if (d3d_format_is_depth(format) && desc->pool != FS_POOL_DEFAULT &&
        (is_texture(desc) || format_is_tiled(format->hardware))) {
        return "a depth texture or an opaque depth surface is in DEFAULT";
    }
    if (desc->format != FS_FORMAT_A1 &&
        (desc->width % format->info.block_width || desc->height % format->info.block_height)) {
        return "its size must be whole blocks of its format";
    }
    return desc->multi_sample_quality >= d3d_quality_levels(format, desc->multi_sample_type)
               ? "there is no such multisampling; CheckDeviceMultiSampleType tells what there is"
               : NULL;
}

static const char *size_refusal(const FsResourceDesc *desc)
{
    const Layout layout = layout_of(desc);
    const uint32_t most =
        desc->type == FS_RTYPE_VOLUMETEXTURE ? MAX_VOLUME_EXTENT : SURFACE_MAX_SIDE;
    const bool for_device = desc->pool != FS_POOL_SCRATCH;
    if (desc->width == 0 || desc->height == 0 || desc->depth == 0 ||
        desc->levels > full_level_count(desc)) {
        return "a side is 0, or there are more levels than halvings";
    }
    return !layout_fits(&layout, for_device) ||
                   (for_device && !desc_is_buffer(desc) &&
                    MAX(MAX(desc->width, desc->height), desc->depth) > most)
               ? "it is larger than the hardware can address"
               : NULL;
}

static const char *refusal_of(const D3dDevice *device, const FsResourceDesc *desc, bool lockable)
{
    const char *why = usage_refusal(desc);
    why = why ? why : pool_refusal(desc, device->direct3d->ex);
    why = why ? why : format_refusal(desc, d3d_format(desc->format, device->direct3d->ex));
    why = why ? why : size_refusal(desc);
    return !why && lockable && desc->multi_sample_type ? "a multisampled surface cannot be lockable"
                                                       : why;
}

static bool is_lockable(const FsResourceDesc *desc, bool asked)
{
    const D3dFormat *format = d3d_format(desc->format, true);
    if (d3d_format_is_depth(format)) {
        return !format_is_tiled(format->hardware) && !is_texture(desc);
    }
    return asked || desc->pool != FS_POOL_DEFAULT || desc->usage & FS_USAGE_DYNAMIC ||
           desc_is_buffer(desc) || (desc->type == FS_RTYPE_SURFACE && desc->usage == 0);
}

/*
 * Direct3D 9 promises that the DEFAULT pool fits in video memory, so this refuses what the kernel
 * could have paged.
 */
static FsResult allocate_video_memory(Resource *part)
{
    D3dDevice *device = part->device;
    const FsResult result = storage_add_video(&part->storage, device, ALLOCATION_NORMAL);
    if (result != FS_OK) {
        return result;
    }
    part->default_bytes = part->storage.video->info.size_bytes;
    device->default_bytes += part->default_bytes;
    return device->default_bytes <= device->gpu->kernel->adapter.segments[SEGMENT_VIDEO].size_bytes
               ? FS_OK
               : refuse_with(device->object.host, FS_ERR_OUTOFVIDEOMEMORY, "Create",
                             "the DEFAULT pool is full");
}

static FsResult allocate_memory(Resource *part)
{
    if (part->desc.pool == FS_POOL_SCRATCH) {
        return storage_add_scratch(&part->storage);
    }
    return part->lockable || part->device->type != FS_DEVTYPE_HAL
               ? storage_add_system(&part->storage, part->device)
               : allocate_video_memory(part);
}

static void destroy(Object *object)
{
    Resource *resource = (Resource *)object;
    uint32_t count = 0;
    Resource *parts = resource_parts(resource, &count);
    for (uint32_t i = 0; i < count; i++) {
        resource->device->default_bytes -= parts[i].default_bytes;
        storage_free(&parts[i].storage);
    }
    list_remove(&resource->managed);
    free(resource->parts);
    free(resource);
}

static Resource resource_of(D3dDevice *device, FsResourceDesc desc, bool lockable)
{
    const Object object = {OBJECT_RESOURCE, device->object.host, destroy, .owner = &device->object,
                           .blocks_reset = desc.pool == FS_POOL_DEFAULT && !device->direct3d->ex};
    const Storage storage = storage_of(layout_of(&desc));
    return (Resource){object,
                      device,
                      desc,
                      .storage = storage,
                      .lockable = lockable,
                      .dirty = {1, {storage_rect(&storage)}}};
}

static FsResult add_parts(Resource *texture)
{
    const FsResourceDesc *whole = &texture->desc;
    const uint32_t count = whole->levels * (whole->type == FS_RTYPE_CUBETEXTURE ? CUBE_FACES : 1);
    texture->parts = calloc(count, sizeof *texture->parts);
    FsResult result = texture->parts ? FS_OK : FS_ERR_OUTOFMEMORY;
    while (result == FS_OK && texture->part_count < count) {
        const uint32_t level = texture->part_count % whole->levels;
        Resource *part = &texture->parts[texture->part_count++];
        const FsResourceDesc desc = {whole->type == FS_RTYPE_VOLUMETEXTURE ? FS_RTYPE_VOLUME
                                                                           : FS_RTYPE_SURFACE,
                                     whole->format,
                                     whole->usage,
                                     whole->pool,
                                     .width = MAX(whole->width >> level, 1),
                                     .height = MAX(whole->height >> level, 1),
                                     .depth = MAX(whole->depth >> level, 1),
                                     .levels = 1};
        *part = resource_of(texture->device, desc, texture->lockable);
        part->object.container = &texture->object;
        part->texture = texture;
        result = allocate_memory(part);
    }
    return result;
}

FsResult resource_create(D3dDevice *device, const char *call, FsResourceDesc desc, bool lockable,
                         Resource **resource)
{
    const char *why = refusal_of(device, &desc, lockable);
    Resource *made = why ? NULL : malloc(sizeof *made);
    *resource = NULL;
    if (!made) {
        return why ? refuse(device->object.host, call, why) : FS_ERR_OUTOFMEMORY;
    }
    if (desc.levels == 0) {
        desc.levels = desc.usage & FS_USAGE_AUTOGENMIPMAP ? 1 : full_level_count(&desc);
    }
    *made = resource_of(device, desc, is_lockable(&desc, lockable));
    const FsResult result = is_texture(&desc) ? add_parts(made) : allocate_memory(made);
    if (result != FS_OK) {
        destroy(&made->object);
        return result;
    }
    if (desc.pool == FS_POOL_MANAGED) {
        list_append(&device->managed, &made->managed);
    }
    *resource = made;
    return FS_OK;
}

FsResult resource_create_lent(Chain *chain, FsResourceDesc desc, Resource **resource)
{
    *resource = malloc(sizeof **resource);
    if (*resource) {
        **resource = resource_of(chain->device, desc, false);
        (*resource)->lender = chain;
    }
    return *resource ? FS_OK : FS_ERR_OUTOFMEMORY;
}

Resource *resource_find(FsResource handle, uint32_t type, const D3dDevice *device)
{
    Resource *resource = object_find(handle, OBJECT_RESOURCE);
    return resource && (!type || resource->desc.type == type) &&
                   (!device || resource->device == device)
               ? resource
               : NULL;
}

bool resource_resolve_rect(const Resource *surface, const FsRect *given, Rect *rect)
{
    *rect = given ? rect_from(given) : storage_rect(&surface->storage);
    return rect_is_well_ordered(*rect) && !rect_is_empty(*rect) &&
           rect_contains(storage_rect(&surface->storage), *rect);
}

bool resource_keeps_blocks_whole(const Resource *surface, Rect rect)
{
    const Rect all = storage_rect(&surface->storage);
    const int32_t width = (int32_t)resource_format(surface)->info.block_width;
    const int32_t height = (int32_t)resource_format(surface)->info.block_height;
    return rect.left % width == 0 && rect.top % height == 0 &&
           (rect.right % width == 0 || rect.right == all.right) &&
           (rect.bottom % height == 0 || rect.bottom == all.bottom);
}
