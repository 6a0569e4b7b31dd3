/* Which descriptions make a resource: the rules of pools, usage, formats and sizes. */
#include "driver/d3d9/resource.h"

enum {
    TARGET_USAGES = FS_USAGE_RENDERTARGET | FS_USAGE_DEPTHSTENCIL,
    TEXTURE_USAGES = TARGET_USAGES | FS_USAGE_DYNAMIC | FS_USAGE_AUTOGENMIPMAP |
                     FS_USAGE_SOFTWAREPROCESSING | FS_USAGE_DMAP,
    BUFFER_USAGES = FS_USAGE_WRITEONLY | FS_USAGE_DYNAMIC | FS_USAGE_SOFTWAREPROCESSING |
                    FS_USAGE_DONOTCLIP | FS_USAGE_POINTS | FS_USAGE_RTPATCHES | FS_USAGE_NPATCHES,
};

uint32_t desc_full_level_count(const FsResourceDesc *desc)
{
    uint32_t count = 0;
    for (uint32_t side = MAX(MAX(desc->width, desc->height), desc->depth); side > 0; side /= 2) {
        count++;
    }
    return count;
}

Layout desc_layout(const FsResourceDesc *desc)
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

static bool format_supports_usage(const D3dFormat *format, uint32_t usage, uint32_t resource_type)
{
    if (!d3d_format_has_pixels(format) || usage & FS_USAGE_DMAP ||
        (resource_type == FS_RTYPE_VOLUMETEXTURE && d3d_format_is_depth(format))) {
        return false;
    }
    if (usage & FS_USAGE_DEPTHSTENCIL) {
        return !(usage & FS_USAGE_RENDERTARGET) && d3d_format_is_depth_target(format);
    }
    if (d3d_format_is_depth(format) && format_is_tiled(format->hardware) &&
        !d3d_format_is_depth_target(format)) {
        return false;
    }
    return usage & FS_USAGE_RENDERTARGET ? d3d_format_is_target(format)
                                         : !d3d_format_is_null(format);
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
        (desc_is_texture(desc) || format_is_tiled(format->hardware))) {
        return "a depth texture or an opaque depth surface is in DEFAULT";
    }
    if (d3d_format_is_planar(format) &&
        (desc->type != FS_RTYPE_SURFACE || (desc->width | desc->height) % 2)) {
        return "NV12 and YV12 are for plain surfaces with even sides";
    }
    if (d3d_format_hides_blocks(format) && desc->type == FS_RTYPE_SURFACE &&
        desc->pool != FS_POOL_SCRATCH) {
        return "outside SCRATCH, ATI1 and ATI2 are for textures";
    }
    if (format->info.block_height > 1 &&
        (desc->width % format->info.block_width || desc->height % format->info.block_height)) {
        return "its size must be whole blocks of its format";
    }
    return desc->multi_sample_quality >= d3d_quality_levels(format, desc->multi_sample_type)
               ? "there is no such multisampling; CheckDeviceMultiSampleType tells what there is"
               : NULL;
}

static const char *size_refusal(const FsResourceDesc *desc)
{
    const Layout layout = desc_layout(desc);
    const uint32_t most =
        desc->type == FS_RTYPE_VOLUMETEXTURE ? MAX_VOLUME_EXTENT : SURFACE_MAX_SIDE;
    const bool for_device = desc->pool != FS_POOL_SCRATCH;
    if (desc->width == 0 || desc->height == 0 || desc->depth == 0 ||
        desc->levels > desc_full_level_count(desc)) {
        return "a side is 0, or there are more levels than halvings";
    }
    return !layout_fits(&layout, for_device) ||
                   (for_device && !desc_is_buffer(desc) &&
                    MAX(MAX(desc->width, desc->height), desc->depth) > most)
               ? "it is larger than the hardware can address"
               : NULL;
}

const char *desc_refusal(const FsResourceDesc *desc, bool ex, bool lockable)
{
    const char *why = usage_refusal(desc);
    why = why ? why : pool_refusal(desc, ex);
    why = why ? why : format_refusal(desc, d3d_format(desc->format, ex));
    why = why ? why : size_refusal(desc);
    return !why && lockable && desc->multi_sample_type ? "a multisampled surface cannot be lockable"
                                                       : why;
}
