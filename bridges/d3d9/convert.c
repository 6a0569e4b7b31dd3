#include "bridges/d3d9/convert.h"

#include <string.h>

FsPresentParameters parameters_to_fs(const D3DPRESENT_PARAMETERS *parameters, FsWindow window)
{
    return (FsPresentParameters){
        .back_buffer_width = parameters->BackBufferWidth,
        .back_buffer_height = parameters->BackBufferHeight,
        .back_buffer_format = parameters->BackBufferFormat,
        .back_buffer_count = parameters->BackBufferCount,
        .multi_sample_type = parameters->MultiSampleType,
        .multi_sample_quality = parameters->MultiSampleQuality,
        .swap_effect = parameters->SwapEffect,
        .device_window = window,
        .windowed = parameters->Windowed,
        .enable_auto_depth_stencil = parameters->EnableAutoDepthStencil,
        .auto_depth_stencil_format = parameters->AutoDepthStencilFormat,
        .flags = parameters->Flags,
        .full_screen_refresh_rate_hz = parameters->FullScreen_RefreshRateInHz,
        .presentation_interval = parameters->PresentationInterval,
    };
}

D3DPRESENT_PARAMETERS parameters_from_fs(const FsPresentParameters *parameters, HWND window)
{
    return (D3DPRESENT_PARAMETERS){
        .BackBufferWidth = parameters->back_buffer_width,
        .BackBufferHeight = parameters->back_buffer_height,
        .BackBufferFormat = parameters->back_buffer_format,
        .BackBufferCount = parameters->back_buffer_count,
        .MultiSampleType = parameters->multi_sample_type,
        .MultiSampleQuality = parameters->multi_sample_quality,
        .SwapEffect = parameters->swap_effect,
        .hDeviceWindow = window,
        .Windowed = parameters->windowed,
        .EnableAutoDepthStencil = parameters->enable_auto_depth_stencil,
        .AutoDepthStencilFormat = parameters->auto_depth_stencil_format,
        .Flags = parameters->flags,
        .FullScreen_RefreshRateInHz = parameters->full_screen_refresh_rate_hz,
        .PresentationInterval = parameters->presentation_interval,
    };
}

bool mode_matches_parameters(const D3DDISPLAYMODEEX *mode, const D3DPRESENT_PARAMETERS *parameters)
{
    if (!parameters || parameters->Windowed) {
        return !mode;
    }
    return mode && mode->Width == parameters->BackBufferWidth &&
           mode->Height == parameters->BackBufferHeight;
}

HRESULT mode_to_ex(const D3DDISPLAYMODE *mode, D3DDISPLAYMODEEX *mode_ex,
                   D3DDISPLAYROTATION *rotation)
{
    if (mode_ex && mode_ex->Size != sizeof *mode_ex) {
        return D3DERR_INVALIDCALL;
    }
    /* The display engine neither interlaces nor rotates. */
    if (mode_ex) {
        *mode_ex = (D3DDISPLAYMODEEX){.Size = sizeof *mode_ex,
                                      .Width = mode->Width,
                                      .Height = mode->Height,
                                      .RefreshRate = mode->RefreshRate,
                                      .Format = mode->Format,
                                      .ScanLineOrdering = D3DSCANLINEORDERING_PROGRESSIVE};
    }
    if (rotation) {
        *rotation = D3DDISPLAYROTATION_IDENTITY;
    }
    return D3D_OK;
}

D3DCAPS9 caps_from_fs(const FsFullCaps *full)
{
    const FsCaps *caps = &full->basic;
    return (D3DCAPS9){
        .DeviceType = caps->device_type,
        .AdapterOrdinal = caps->adapter_ordinal,
        .Caps = full->caps,
        .Caps2 = caps->caps2,
        .Caps3 = full->caps3,
        .PresentationIntervals = caps->presentation_intervals,
        .CursorCaps = full->cursor_caps,
        .DevCaps = full->dev_caps,
        .DevCaps2 = caps->dev_caps2,
        .PrimitiveMiscCaps = full->primitive_misc_caps,
        .TextureCaps = caps->texture_caps,
        .TextureFilterCaps = full->texture_filter_caps,
        .StretchRectFilterCaps = caps->stretch_rect_filter_caps,
        .MaxTextureWidth = caps->max_texture_width,
        .MaxTextureHeight = caps->max_texture_height,
        .MaxVolumeExtent = caps->max_volume_extent,
        .MaxTextureRepeat = full->max_texture_repeat,
        .MaxTextureAspectRatio = full->max_texture_aspect_ratio,
        .MaxAnisotropy = full->max_anisotropy,
        .MaxTextureBlendStages = full->max_texture_blend_stages,
        .MaxSimultaneousTextures = full->max_simultaneous_textures,
        .NumSimultaneousRTs = caps->num_simultaneous_rts,
        .MasterAdapterOrdinal = caps->master_adapter_ordinal,
        .AdapterOrdinalInGroup = caps->adapter_ordinal_in_group,
        .NumberOfAdaptersInGroup = caps->number_of_adapters_in_group,
    };
}

void identifier_from_fs(const FsAdapterIdentifier *identifier, D3DADAPTER_IDENTIFIER9 *out)
{
    *out = (D3DADAPTER_IDENTIFIER9){
        .DriverVersion.QuadPart = (LONGLONG)identifier->driver_version,
        .VendorId = identifier->vendor_id,
        .DeviceId = identifier->device_id,
        .SubSysId = identifier->subsys_id,
        .Revision = identifier->revision,
        .WHQLLevel = identifier->whql_level,
    };
    memcpy(out->Driver, identifier->driver, sizeof out->Driver);
    memcpy(out->Description, identifier->description, sizeof out->Description);
    memcpy(out->DeviceName, identifier->device_name, sizeof out->DeviceName);
    memcpy(&out->DeviceIdentifier, identifier->device_identifier, sizeof out->DeviceIdentifier);
}
