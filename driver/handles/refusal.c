#include "driver/handles/refusal.h"

const char *fs_result_name(FsResult result)
{
    switch (result) {
#define X(name, value) \
    case name:         \
        return #name;
        FS_RESULTS(X)
#undef X
    default:
        return "an unknown result";
    }
}

FsResult refuse_with(const Host *host, FsResult result, const char *call, const char *why)
{
    driver_message(host->sim, "%s: %s: %s", fs_result_name(result), call, why);
    return result;
}

FsResult result_of(Status status)
{
    if (status == STATUS_PENDING) {
        return RESULT_PENDING;
    }
    switch (status) {
    case STATUS_SUCCESS:
    case DXGI_STATUS_OCCLUDED:
        return FS_OK;
    case STATUS_NO_MEMORY:
    case E_OUTOFMEMORY:
        return FS_ERR_OUTOFMEMORY;
    case STATUS_GRAPHICS_NO_VIDEO_MEMORY:
        return FS_ERR_OUTOFVIDEOMEMORY;
    case D3DERR_WASSTILLDRAWING:
    case DXGI_ERROR_WAS_STILL_DRAWING:
        return FS_ERR_WASSTILLDRAWING;
    case DXGI_ERROR_DEVICE_REMOVED:
    case STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE:
        return FS_ERR_DEVICELOST;
    case STATUS_ACCESS_DENIED:
    case STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED:
        return FS_ERR_NOTAVAILABLE;
    default:
        return FS_ERR_DRIVERINTERNALERROR;
    }
}
