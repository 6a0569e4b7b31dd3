/* The public numbers of the hardware's pixel formats. */
#ifndef DRIVER_KMT_FORMATS_H
#define DRIVER_KMT_FORMATS_H

#include "flipsim/kmt.h"
#include "sim/pixel_format.h"

/*
 * Each row is Microsoft's name and the hardware's. No format is in both lists. B5G5R5X1,
 * B10G10R10A2 and UYVY are in neither, so the kernel-mode calls cannot name them.
 */
/* clang-format off */
#define DXGI_FORMATS(X) \
    X(R16G16B16A16_FLOAT, R16G16B16A16_FLOAT) \
    X(D32_FLOAT_S8X24_UINT, D32_FLOAT_S8X24_UINT) \
    X(R10G10B10A2_UNORM, R10G10B10A2) \
    X(R8G8B8A8_UNORM, R8G8B8A8) \
    X(R8G8B8A8_UNORM_SRGB, R8G8B8A8_SRGB) \
    X(D32_FLOAT, D32_FLOAT) \
    X(D24_UNORM_S8_UINT, D24_UNORM_S8_UINT) \
    X(D16_UNORM, D16_UNORM) \
    X(A8_UNORM, A8) \
    X(B5G6R5_UNORM, B5G6R5) \
    X(B5G5R5A1_UNORM, B5G5R5A1) \
    X(B8G8R8A8_UNORM, B8G8R8A8) \
    X(B8G8R8X8_UNORM, B8G8R8X8) \
    X(R10G10B10_XR_BIAS_A2_UNORM, R10G10B10_XR_BIAS_A2) \
    X(B8G8R8A8_UNORM_SRGB, B8G8R8A8_SRGB) \
    X(NV12, NV12) \
    X(YUY2, YUY2)

#define DDI_FORMATS(X) \
    X(X1R5G5B5, B5G5R5X1) \
    X(X8B8G8R8, R8G8B8X8) \
    X(A2R10G10B10, B10G10R10A2) \
    X(UYVY, UYVY) \
    X(D16_LOCKABLE, D16_LOCKABLE) \
    X(D32, D32) \
    X(S1D15, S1D15) \
    X(D15S1, D15S1) \
    X(S8D24, S8D24) \
    X(D24S8, D24S8) \
    X(X8D24, X8D24) \
    X(D24X8, D24X8) \
    X(X4S4D24, X4S4D24) \
    X(D24X4S4, D24X4S4) \
    X(D16, D16) \
    X(D32F_LOCKABLE, D32F_LOCKABLE) \
    X(D24FS8, D24FS8) \
    X(D32_LOCKABLE, D32_LOCKABLE) \
    X(S8_LOCKABLE, S8_LOCKABLE)
/* clang-format on */

/* Each gives 0, which is FORMAT_NONE or UNKNOWN, for a format that the other side lacks. */
PixelFormat format_from_dxgi(FsDxgiFormat format);
PixelFormat format_from_ddi(FsDdiFormat format);
FsDxgiFormat format_to_dxgi(PixelFormat format);
FsDdiFormat format_to_ddi(PixelFormat format);

#endif
