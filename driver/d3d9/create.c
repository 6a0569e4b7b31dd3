/* The calls that create resources, and GetDesc. */
#include "driver/d3d9/resource.h"

static FsResult create(FsDevice device, const char *call, FsResourceDesc desc, bool lockable,
                       FsResource *handle)
{
    D3dDevice *self = d3d_device_find(device);
    Resource *made = NULL;
    if (handle) {
        *handle = 0;
    }
    const FsResult result =
        self && handle ? resource_create(self, call, desc, lockable, &made) : FS_ERR_INVALIDCALL;
    return made ? object_get_handle(&made->object, handle) : result;
}

FsResult core_create_texture(FsDevice device, uint32_t width, uint32_t height, uint32_t levels,
                             uint32_t usage, FsFormat format, uint32_t pool, FsResource *texture)
{
    const FsResourceDesc desc = {FS_RTYPE_TEXTURE, format, usage, pool,
                                 .width = width,   height, 1,     levels};
    return create(device, "CreateTexture", desc, false, texture);
}

FsResult core_create_cube_texture(FsDevice device, uint32_t edge, uint32_t levels, uint32_t usage,
                                  FsFormat format, uint32_t pool, FsResource *texture)
{
    const FsResourceDesc desc = {FS_RTYPE_CUBETEXTURE, format, usage, pool,
                                 .width = edge,        edge,   1,     levels};
    return create(device, "CreateCubeTexture", desc, false, texture);
}

FsResult core_create_volume_texture(FsDevice device, uint32_t width, uint32_t height,
                                    uint32_t depth, uint32_t levels, uint32_t usage,
                                    FsFormat format, uint32_t pool, FsResource *texture)
{
    const FsResourceDesc desc = {FS_RTYPE_VOLUMETEXTURE, format, usage, pool,
                                 .width = width,         height, depth, levels};
    return create(device, "CreateVolumeTexture", desc, false, texture);
}

FsResult core_create_vertex_buffer(FsDevice device, uint32_t size_bytes, uint32_t usage,
                                   uint32_t pool, FsResource *buffer)
{
    const FsResourceDesc desc = {
        FS_RTYPE_VERTEXBUFFER, FS_FORMAT_VERTEXDATA, usage, pool, .width = size_bytes, 1, 1, 1};
    return create(device, "CreateVertexBuffer", desc, false, buffer);
}

FsResult core_create_index_buffer(FsDevice device, uint32_t size_bytes, uint32_t usage,
                                  FsFormat format, uint32_t pool, FsResource *buffer)
{
    const FsResourceDesc desc = {FS_RTYPE_INDEXBUFFER, format, usage, pool,
                                 .width = size_bytes,  1,      1,     1};
    return create(device, "CreateIndexBuffer", desc, false, buffer);
}

FsResult core_create_offscreen_plain_surface(FsDevice device, uint32_t width, uint32_t height,
                                             FsFormat format, uint32_t pool, FsSurface *surface)
{
    const FsResourceDesc desc = {FS_RTYPE_SURFACE, format, 0, pool, .width = width, height, 1, 1};
    return create(device, "CreateOffscreenPlainSurface", desc, false, surface);
}

FsResult core_create_render_target(FsDevice device, uint32_t width, uint32_t height,
                                   FsFormat format, uint32_t multi_sample_type,
                                   uint32_t multi_sample_quality, bool lockable, FsSurface *surface)
{
    const FsResourceDesc desc = {FS_RTYPE_SURFACE,
                                 format,
                                 FS_USAGE_RENDERTARGET,
                                 FS_POOL_DEFAULT,
                                 multi_sample_type,
                                 multi_sample_quality,
                                 width,
                                 height,
                                 1,
                                 1};
    return create(device, "CreateRenderTarget", desc, lockable, surface);
}

FsResult core_create_depth_stencil_surface(FsDevice device, uint32_t width, uint32_t height,
                                           FsFormat format, uint32_t multi_sample_type,
                                           uint32_t multi_sample_quality, bool discard,
                                           FsSurface *surface)
{
    const FsResourceDesc desc = {FS_RTYPE_SURFACE,
                                 format,
                                 FS_USAGE_DEPTHSTENCIL,
                                 FS_POOL_DEFAULT,
                                 multi_sample_type,
                                 multi_sample_quality,
                                 width,
                                 height,
                                 1,
                                 1};
    const FsResult result = create(device, "CreateDepthStencilSurface", desc, false, surface);
    if (result == FS_OK) {
        resource_find(*surface, 0, NULL)->discardable = discard;
    }
    return result;
}

FsResult fs_get_desc(FsResource resource, FsResourceDesc *desc)
{
    const Resource *self = resource_find(resource, 0, NULL);
    if (!self || !desc) {
        return FS_ERR_INVALIDCALL;
    }
    *desc = self->desc;
    return FS_OK;
}

FsResult core_get_level(FsResource texture, uint32_t face, uint32_t level, FsResource *part)
{
    Resource *self = resource_find(texture, 0, NULL);
    if (!self || !part) {
        return FS_ERR_INVALIDCALL;
    }
    const uint32_t levels = self->desc.levels;
    if (level >= levels || face >= self->part_count / levels) {
        return refuse(self->object.host, "GetSurfaceLevel", "it has no such face or level");
    }
    return object_get_handle(&self->parts[face * levels + level].object, part);
}
