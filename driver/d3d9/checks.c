/*
 * IDirect3D9's five Check calls and GetDeviceCaps. All device types that draw have the same
 * capabilities.
 */
#include "driver/d3d9/direct3d.h"

enum {
    MAX_MULTISAMPLE_TYPE = 16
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
    const bool fits =
        windowed ? !back_buffer || d3d_format_is_back_buffer(d3d_format(back_buffer, self->ex))
                 : d3d_display_format_of(back_buffer) == display;
    return available_if(fits && d3d_format_is_display(display));
}

bool format_supports_usage(const D3dFormat *format, uint32_t usage, uint32_t resource_type)
{
    const bool is_volume =
        resource_type == FS_RTYPE_VOLUME || resource_type == FS_RTYPE_VOLUMETEXTURE;
    if (!d3d_format_has_pixels(format) || usage & FS_USAGE_DMAP ||
        (is_volume && (usage & (FS_USAGE_RENDERTARGET | FS_USAGE_DEPTHSTENCIL) ||
                       d3d_format_is_depth(format)))) {
        return false;
    }
    if (usage & FS_USAGE_DEPTHSTENCIL) {
        return !(usage & FS_USAGE_RENDERTARGET) && d3d_format_is_depth_target(format);
    }
    if (d3d_format_is_depth(format) && format_is_tiled(format->hardware) &&
        !d3d_format_is_depth_target(format)) {
        return false;
    }
    return !(usage & FS_USAGE_RENDERTARGET) || d3d_format_is_target(format);
}

FsResult fs_check_device_format(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                FsFormat display, uint32_t usage, uint32_t resource_type,
                                FsFormat format)
{
    const uint32_t needs_shaders = FS_USAGE_QUERY_LEGACYBUMPMAP | FS_USAGE_QUERY_SRGBREAD |
                                   FS_USAGE_QUERY_SRGBWRITE |
                                   FS_USAGE_QUERY_POSTPIXELSHADER_BLENDING |
                                   FS_USAGE_QUERY_VERTEXTEXTURE | FS_USAGE_QUERY_WRAPANDMIP;
    const Direct3D *self = NULL;
    const FsResult result = begin(direct3d, adapter, device_type, FS_ERR_INVALIDCALL, &self);
    if (result != FS_OK) {
        return result;
    }
    if (display == FS_FORMAT_UNKNOWN || resource_type < FS_RTYPE_SURFACE ||
        resource_type > FS_RTYPE_CUBETEXTURE) {
        return FS_ERR_INVALIDCALL;
    }
    const D3dFormat *row = d3d_format(format, self->ex);
    if (!d3d_format_is_display(display) || !format_supports_usage(row, usage, resource_type) ||
        usage & needs_shaders ||
        (usage & FS_USAGE_QUERY_FILTER && !format_holds_pictures(row->hardware))) {
        return FS_ERR_NOTAVAILABLE;
    }
    return usage & FS_USAGE_AUTOGENMIPMAP ? FS_OK_NOAUTOGEN : FS_OK;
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
    const D3dFormat *row = d3d_format(format, self->ex);
    const uint32_t levels = row ? d3d_quality_levels(row, multi_sample_type) : 0;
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
        .caps2 = FS_CAPS2_DYNAMICTEXTURES,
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
