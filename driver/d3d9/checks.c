/*
 * IDirect3D9's five Check calls and GetDeviceCaps. All device types that draw have the same
 * capabilities.
 */
#include "driver/d3d9/resource.h"

enum {
    MAX_MULTISAMPLE_TYPE = 16,
    SHADER_USAGES = FS_USAGE_QUERY_LEGACYBUMPMAP | FS_USAGE_QUERY_SRGBREAD |
                    FS_USAGE_QUERY_SRGBWRITE | FS_USAGE_QUERY_POSTPIXELSHADER_BLENDING |
                    FS_USAGE_QUERY_VERTEXTEXTURE,
    QUERY_USAGES = SHADER_USAGES | FS_USAGE_QUERY_FILTER | FS_USAGE_QUERY_WRAPANDMIP,
};

/*
 * Looks up the Direct3D object, and validates the adapter and the device type that every query
 * takes.
 */
static FsResult begin(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                      FsResult bad_type, const Direct3D **self)
{
    *self = object_find(direct3d, OBJECT_DIRECT3D);
    if (!*self || !direct3d_output(*self, adapter)) {
        return FS_ERR_INVALIDCALL;
    }
    if (device_type < FS_DEVTYPE_HAL || device_type > FS_DEVTYPE_SW) {
        return bad_type;
    }
    return device_type == FS_DEVTYPE_SW && !(*self)->software.fill ? FS_ERR_NOTAVAILABLE : FS_OK;
}

static FsResult available_if(bool holds)
{
    return holds ? FS_OK : FS_ERR_NOTAVAILABLE;
}

FsResult fs_check_device_type(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                              FsFormat display, FsFormat back_buffer, bool windowed)
{
    const Direct3D *self = NULL;
    const FsResult result = begin(direct3d, adapter, device_type, FS_ERR_INVALIDCALL, &self);
    if (result != FS_OK) {
        return result;
    }
    const bool fits = windowed ? display != FS_FORMAT_A2R10G10B10 &&
                                     (!back_buffer ||
                                      d3d_format_is_back_buffer(d3d_format(back_buffer, self->ex)))
                               : d3d_display_format_of(back_buffer) == display;
    return available_if(fits && d3d_format_is_display(display));
}

/* The answer comes from the rules that creating follows, so that the two cannot disagree. */
static bool can_be_created(FsFormat format, uint32_t usage, uint32_t resource_type, bool ex)
{
    const FsResourceDesc desc = {resource_type == FS_RTYPE_VOLUME ? FS_RTYPE_VOLUMETEXTURE
                                                                  : resource_type,
                                 format,
                                 usage & ~(uint32_t)QUERY_USAGES,
                                 FS_POOL_DEFAULT,
                                 .width = 8,
                                 .height = 8,
                                 .depth = 1,
                                 .levels = 1};
    return !desc_refusal(&desc, ex, false);
}

FsResult fs_check_device_format(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                FsFormat display, uint32_t usage, uint32_t resource_type,
                                FsFormat format)
{
    const Direct3D *self = NULL;
    const FsResult result = begin(direct3d, adapter, device_type, FS_ERR_INVALIDCALL, &self);
    /* Bad arguments are refused even for a device type that is not available. */
    if (display == FS_FORMAT_UNKNOWN || resource_type < FS_RTYPE_SURFACE ||
        resource_type > FS_RTYPE_CUBETEXTURE) {
        return FS_ERR_INVALIDCALL;
    }
    if (result != FS_OK) {
        return result;
    }
    const D3dFormat *row = d3d_format(format, self->ex);
    if (!d3d_format_is_display(display) ||
        !can_be_created(format, usage, resource_type, self->ex) || usage & SHADER_USAGES ||
        (usage & FS_USAGE_QUERY_FILTER && !format_holds_pictures(row->hardware))) {
        return FS_ERR_NOTAVAILABLE;
    }
    return usage & FS_USAGE_AUTOGENMIPMAP && !d3d_format_generates_mips(row) ? FS_OK_NOAUTOGEN
                                                                             : FS_OK;
}

FsResult fs_check_depth_stencil_match(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                      FsFormat display, FsFormat target, FsFormat depth)
{
    const Direct3D *self = NULL;
    const FsResult result = begin(direct3d, adapter, device_type, FS_ERR_INVALIDCALL, &self);
    return result != FS_OK ? result
                           : available_if(d3d_format_is_display(display) &&
                                          d3d_format_is_target(d3d_format(target, self->ex)) &&
                                          d3d_format_is_depth_target(d3d_format(depth, self->ex)));
}

/* Like Windows, this reports one quality level even when the multisample type is not available. */
FsResult fs_check_device_multi_sample_type(FsDirect3D direct3d, uint32_t adapter,
                                           uint32_t device_type, FsFormat format, bool windowed,
                                           uint32_t multi_sample_type, uint32_t *quality_levels)
{
    const Direct3D *self = NULL;
    const FsResult result = begin(direct3d, adapter, device_type, FS_ERR_INVALIDDEVICE, &self);
    (void)windowed;
    if (result != FS_OK) {
        return result;
    }
    if (format == FS_FORMAT_UNKNOWN || multi_sample_type > MAX_MULTISAMPLE_TYPE) {
        return FS_ERR_INVALIDCALL;
    }
    const uint32_t levels = d3d_quality_levels(d3d_format(format, self->ex), multi_sample_type);
    if (quality_levels) {
        *quality_levels = MAX(levels, 1);
    }
    return available_if(levels > 0);
}

FsResult fs_check_device_format_conversion(FsDirect3D direct3d, uint32_t adapter,
                                           uint32_t device_type, FsFormat source, FsFormat target)
{
    const Direct3D *self = NULL;
    const FsResult result = begin(direct3d, adapter, device_type, FS_ERR_NOTAVAILABLE, &self);
    return result != FS_OK ? result
                           : available_if(d3d_format_converts(d3d_format(source, self->ex),
                                                              d3d_format(target, self->ex)));
}

FsResult fs_get_device_caps(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                            FsCaps *caps)
{
    const Direct3D *self = NULL;
    const FsResult result = begin(direct3d, adapter, device_type, FS_ERR_INVALIDDEVICE, &self);
    if (result != FS_OK || !caps) {
        return caps ? result : FS_ERR_INVALIDCALL;
    }
    const Output *output = direct3d_output(self, adapter);
    const bool has_intervals = output->kernel->adapter.flip_caps & FLIP_CAPS_INTERVAL;
    uint32_t group[MAX_HEADS];
    const uint32_t head_count = direct3d_group(self, adapter, group);
    *caps = (FsCaps){
        .device_type = device_type,
        .adapter_ordinal = adapter,
        .caps2 = FS_CAPS2_DYNAMICTEXTURES | FS_CAPS2_CANAUTOGENMIPMAP,
        .presentation_intervals =
            FS_INTERVAL_IMMEDIATE | FS_INTERVAL_ONE |
            (has_intervals ? FS_INTERVAL_TWO | FS_INTERVAL_THREE | FS_INTERVAL_FOUR : 0),
        .dev_caps2 = FS_DEVCAPS2_CAN_STRETCHRECT_FROM_TEXTURES,
        .texture_caps = FS_TEXTURECAPS_ALPHA | FS_TEXTURECAPS_CUBEMAP | FS_TEXTURECAPS_VOLUMEMAP |
                        FS_TEXTURECAPS_MIPMAP | FS_TEXTURECAPS_MIPVOLUMEMAP |
                        FS_TEXTURECAPS_MIPCUBEMAP,
        .stretch_rect_filter_caps = FS_FILTERCAPS_MINFPOINT | FS_FILTERCAPS_MINFLINEAR |
                                    FS_FILTERCAPS_MAGFPOINT | FS_FILTERCAPS_MAGFLINEAR,
        .max_texture_width = SURFACE_MAX_SIDE,
        .max_texture_height = SURFACE_MAX_SIDE,
        .max_volume_extent = MAX_VOLUME_EXTENT,
        .num_simultaneous_rts = MAX_RENDER_TARGETS,
        .master_adapter_ordinal = group[0],
        .adapter_ordinal_in_group = output->head,
        .number_of_adapters_in_group = group[0] == adapter ? head_count : 0,
    };
    return FS_OK;
}

FsResult fs_get_full_device_caps(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                 FsFullCaps *caps)
{
    FsCaps basic;
    const FsResult result =
        fs_get_device_caps(direct3d, adapter, device_type, caps ? &basic : NULL);
    if (result != FS_OK) {
        return result;
    }
    *caps = (FsFullCaps){
        .basic = basic,
        .caps = FS_CAPS_READ_SCANLINE,
        .caps3 = FS_CAPS3_COPY_TO_VIDMEM | FS_CAPS3_COPY_TO_SYSTEMMEM,
        .cursor_caps = FS_CURSORCAPS_COLOR | FS_CURSORCAPS_LOWRES,
        .dev_caps = FS_DEVCAPS_TEXTUREVIDEOMEMORY | FS_DEVCAPS_CANRENDERAFTERFLIP |
                    FS_DEVCAPS_TEXTURENONLOCALVIDMEM | FS_DEVCAPS_CANBLTSYSTONONLOCAL,
        .primitive_misc_caps = FS_MISCCAPS_MRTINDEPENDENTBITDEPTHS,
        .texture_filter_caps = basic.stretch_rect_filter_caps | FS_FILTERCAPS_MIPFPOINT,
        .max_texture_aspect_ratio = SURFACE_MAX_SIDE,
        .max_texture_repeat = 1,
        .max_anisotropy = 1,
        .max_texture_blend_stages = 1,
        .max_simultaneous_textures = 1,
    };
    return FS_OK;
}
