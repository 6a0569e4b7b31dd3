/* Which level of a texture is drawn: SetLOD, and the levels that AUTOGENMIPMAP generates. */
#include <stdlib.h>

#include "driver/d3d9/engine.h"

enum {
    D3DTEXF_GAUSSIANQUAD = 7
};

static Resource *texture_find(FsResource handle)
{
    Resource *resource = resource_find(handle, 0, NULL);
    return resource && desc_is_texture(&resource->desc) ? resource : NULL;
}

/* How many levels are generated below each face's top. */
static uint32_t hidden_level_count(const Resource *texture)
{
    return texture->desc.usage & FS_USAGE_AUTOGENMIPMAP &&
                   d3d_format_generates_mips(resource_format(texture))
               ? desc_full_level_count(&texture->desc) - 1
               : 0;
}

void resource_free_generated(Resource *texture)
{
    for (uint32_t i = 0; i < texture->generated_count; i++) {
        storage_free(&texture->generated[i].storage);
    }
    free(texture->generated);
    texture->generated = NULL;
    texture->generated_count = 0;
}

static FsResult add_hidden_levels(Resource *texture, uint32_t levels)
{
    D3dDevice *device = texture->device;
    const uint32_t count = levels * texture->part_count;
    texture->generated = calloc(count, sizeof *texture->generated);
    texture->stale_faces = UINT32_MAX;
    FsResult result = texture->generated ? FS_OK : FS_ERR_OUTOFMEMORY;
    while (result == FS_OK && texture->generated_count < count) {
        Resource *level = &texture->generated[texture->generated_count];
        *level = resource_level_of(texture, 1 + texture->generated_count++ % levels);
        result = device->type == FS_DEVTYPE_HAL
                     ? storage_add_video(&level->storage, device, ALLOCATION_NORMAL)
                     : storage_add_system(&level->storage, device);
    }
    if (result != FS_OK) {
        resource_free_generated(texture);
    }
    return result;
}

/* Each level is the one above it, halved. Only a face's first step can wait. */
static FsResult generate_face(Resource *texture, uint32_t face, Operation *operation)
{
    const uint32_t levels = hidden_level_count(texture);
    const uint32_t filter = MIN(texture->mip_filter, FS_FILTER_LINEAR);
    Resource *above = &texture->parts[face];
    FsResult result = FS_OK;
    for (uint32_t i = 0; result == FS_OK && i < levels; i++) {
        Resource *level = &texture->generated[face * levels + i];
        result = engine_blt(area_whole(level), area_whole(above), filter, operation);
        above = level;
    }
    /* A locked face stays stale, because the application may still write to it. */
    if (result == FS_OK && !resource_is_locked(&texture->parts[face])) {
        texture->stale_faces &= ~(1U << face);
    }
    return result;
}

static FsResult bring_up_to_date(Resource *texture, Operation *operation)
{
    const uint32_t levels = hidden_level_count(texture);
    FsResult result = resource_use(texture);
    if (result != FS_OK || levels == 0 || d3d_device_is_lost(texture->device)) {
        return result;
    }
    result = texture->generated ? FS_OK : add_hidden_levels(texture, levels);
    for (uint32_t face = 0; result == FS_OK && face < texture->part_count; face++) {
        result = texture->stale_faces >> face & 1 ? generate_face(texture, face, operation) : FS_OK;
    }
    return result;
}

FsResult resource_level_to_draw(Resource *texture, Rect target, Resource **level,
                                Operation *operation)
{
    const FsResult result = bring_up_to_date(texture, operation);
    *level = &texture->parts[texture->lod];
    for (uint32_t i = 0; result == FS_OK && i < texture->generated_count; i++) {
        const FsResourceDesc *desc = &texture->generated[i].desc;
        if (desc->width >= rect_width(target) && desc->height >= rect_height(target)) {
            *level = &texture->generated[i];
        }
    }
    return result;
}

FsResult core_generate_mip_sub_levels(FsResource texture, Operation *operation)
{
    Resource *self = texture_find(texture);
    return self ? bring_up_to_date(self, operation) : FS_ERR_INVALIDCALL;
}

/* Filters beyond LINEAR are accepted, as on Windows, and act as LINEAR. */
FsResult core_set_auto_gen_filter_type(FsResource texture, uint32_t filter)
{
    Resource *self = texture_find(texture);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (!(self->desc.usage & FS_USAGE_AUTOGENMIPMAP) || filter == FS_FILTER_NONE ||
        filter > D3DTEXF_GAUSSIANQUAD) {
        return refuse(self->object.host, "SetAutoGenFilterType",
                      "give a texture with AUTOGENMIPMAP, and a filter other than NONE");
    }
    self->stale_faces |= filter == self->mip_filter ? 0 : UINT32_MAX;
    self->mip_filter = filter;
    return FS_OK;
}

FsResult fs_get_auto_gen_filter_type(FsResource texture, uint32_t *filter)
{
    const Resource *self = texture_find(texture);
    if (!self || !filter) {
        return FS_ERR_INVALIDCALL;
    }
    *filter = self->mip_filter;
    return FS_OK;
}

FsResult core_set_lod(FsResource texture, uint32_t level)
{
    Resource *self = texture_find(texture);
    if (self && self->desc.pool == FS_POOL_MANAGED) {
        self->lod = MIN(level, self->desc.levels - 1);
    }
    return self ? FS_OK : FS_ERR_INVALIDCALL;
}

FsResult fs_get_lod(FsResource texture, uint32_t *level)
{
    const Resource *self = texture_find(texture);
    if (!self || !level) {
        return FS_ERR_INVALIDCALL;
    }
    *level = self->lod;
    return FS_OK;
}
