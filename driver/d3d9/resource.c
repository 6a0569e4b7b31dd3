/* Creating resources, and the memory that each gets. */
#include "driver/d3d9/resource.h"

#include <stdlib.h>

#include "driver/d3d9/chain.h"

enum {
    CUBE_FACE_ALIGNMENT_BYTES = 16
};

static bool is_lockable(const FsResourceDesc *desc, bool asked)
{
    const D3dFormat *format = d3d_format(desc->format, true);
    if (d3d_format_is_depth(format)) {
        return !format_is_tiled(format->hardware) && !desc_is_texture(desc);
    }
    return asked || desc->pool != FS_POOL_DEFAULT || desc->usage & FS_USAGE_DYNAMIC ||
           desc_is_buffer(desc) || (desc->type == FS_RTYPE_SURFACE && desc->usage == 0) ||
           d3d_format_hides_blocks(format);
}

/*
 * Direct3D 9 promises that the DEFAULT pool fits in video memory, so this refuses what the kernel
 * could have paged. 9Ex lets it page.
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
    return device->direct3d->ex ||
                   device->default_bytes <=
                       device->gpu->kernel->adapter.segments[SEGMENT_VIDEO].size_bytes
               ? FS_OK
               : refuse_with(device->object.host, FS_ERR_OUTOFVIDEOMEMORY, "Create",
                             "the DEFAULT pool is full");
}

static FsResult allocate_memory(Resource *part)
{
    if (d3d_format_is_null(resource_format(part)) && !part->lockable) {
        return FS_OK;
    }
    if (part->desc.pool == FS_POOL_SCRATCH || d3d_format_is_null(resource_format(part))) {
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
    storage_free(&resource->storage);
    resource_free_generated(resource);
    list_remove(&resource->managed);
    free(resource->parts);
    free(resource);
}

static Resource resource_of(D3dDevice *device, FsResourceDesc desc, bool lockable)
{
    const Object object = {OBJECT_RESOURCE, device->object.host, destroy, .owner = &device->object,
                           .blocks_reset = desc.pool == FS_POOL_DEFAULT && !device->direct3d->ex};
    const Storage storage = storage_of(desc_layout(&desc));
    return (Resource){object,
                      device,
                      desc,
                      .storage = storage,
                      .mip_filter =
                          desc.usage & FS_USAGE_AUTOGENMIPMAP ? FS_FILTER_LINEAR : FS_FILTER_NONE,
                      .lockable = lockable,
                      .dirty = {1, {storage_rect(&storage)}}};
}

Resource resource_level_of(Resource *texture, uint32_t level)
{
    const FsResourceDesc *whole = &texture->desc;
    const FsResourceDesc desc = {whole->type == FS_RTYPE_VOLUMETEXTURE ? FS_RTYPE_VOLUME
                                                                       : FS_RTYPE_SURFACE,
                                 whole->format,
                                 whole->usage,
                                 whole->pool,
                                 .width = MAX(whole->width >> level, 1),
                                 .height = MAX(whole->height >> level, 1),
                                 .depth = MAX(whole->depth >> level, 1),
                                 .levels = 1};
    return resource_of(texture->device, desc, texture->lockable);
}

static uint64_t offset_after(const Resource *texture, uint32_t part, uint64_t offset_bytes)
{
    const uint64_t end_bytes = offset_bytes + storage_size_bytes(&texture->parts[part].storage);
    return (part + 1) % texture->desc.levels ? end_bytes
                                             : align_up(end_bytes, CUBE_FACE_ALIGNMENT_BYTES);
}

/* Programs rely on the levels following one another outside DEFAULT, as they do on Windows. */
static FsResult allocate_block(Resource *texture)
{
    uint64_t offset_bytes = 0;
    for (uint32_t i = 0; i < texture->part_count; i++) {
        offset_bytes = offset_after(texture, i, offset_bytes);
    }
    FsResult result = storage_add_block(
        &texture->storage, texture->desc.pool == FS_POOL_SCRATCH ? NULL : texture->device,
        offset_bytes);
    offset_bytes = 0;
    for (uint32_t i = 0; result == FS_OK && i < texture->part_count; i++) {
        result =
            storage_place_in_block(&texture->parts[i].storage, &texture->storage, offset_bytes);
        offset_bytes = offset_after(texture, i, offset_bytes);
    }
    return result;
}

static FsResult add_parts(Resource *texture)
{
    const FsResourceDesc *whole = &texture->desc;
    const uint32_t count = whole->levels * (whole->type == FS_RTYPE_CUBETEXTURE ? CUBE_FACES : 1);
    const bool shares_a_block = whole->pool != FS_POOL_DEFAULT && count > 1;
    texture->parts = calloc(count, sizeof *texture->parts);
    FsResult result = texture->parts ? FS_OK : FS_ERR_OUTOFMEMORY;
    while (result == FS_OK && texture->part_count < count) {
        Resource *part = &texture->parts[texture->part_count];
        *part = resource_level_of(texture, texture->part_count++ % whole->levels);
        part->object.container = &texture->object;
        part->texture = texture;
        result = shares_a_block ? FS_OK : allocate_memory(part);
    }
    return result == FS_OK && shares_a_block ? allocate_block(texture) : result;
}

FsResult resource_create(D3dDevice *device, const char *call, FsResourceDesc desc, bool lockable,
                         Resource **resource)
{
    const char *why = desc_refusal(&desc, device->direct3d->ex, lockable);
    Resource *made = why ? NULL : malloc(sizeof *made);
    *resource = NULL;
    if (!made) {
        return why ? refuse(device->object.host, call, why) : FS_ERR_OUTOFMEMORY;
    }
    if (desc.levels == 0) {
        desc.levels = desc.usage & FS_USAGE_AUTOGENMIPMAP ? 1 : desc_full_level_count(&desc);
    }
    *made = resource_of(device, desc, is_lockable(&desc, lockable));
    const FsResult result = desc_is_texture(&desc) ? add_parts(made) : allocate_memory(made);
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
    const D3dFormat *format = resource_format(surface);
    const int32_t side = d3d_format_hides_blocks(format) ? 4 : d3d_format_is_planar(format) ? 2 : 1;
    const int32_t width = MAX(side, (int32_t)format->info.block_width);
    const int32_t height = MAX(side, (int32_t)format->info.block_height);
    return rect.left % width == 0 && rect.top % height == 0 &&
           (rect.right % width == 0 || rect.right == all.right) &&
           (rect.bottom % height == 0 || rect.bottom == all.bottom);
}
