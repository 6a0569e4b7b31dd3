/* Handles, results and formats. Every number that Direct3D 9 has too is Direct3D 9's. */
#ifndef FLIPSIM_TYPES_H
#define FLIPSIM_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FS_API extern "C" __attribute__((visibility("default")))
#else
#define FS_API __attribute__((visibility("default")))
#endif

/*
 * A handle is a number, never 0, and never means a second object. One that is 0, released, of the
 * wrong kind or another device's gets FS_ERR_INVALIDCALL. All calls belong on one thread.
 */
typedef uint64_t FsHandle;
typedef FsHandle FsMachine, FsWindow, FsDirect3D, FsDevice, FsSwapChain, FsResource, FsDc;
typedef FsResource FsSurface;

/*
 * Failures are negative. FS_ERR_ stands for D3DERR_. The kernel calls and DXGI also give NTSTATUS
 * and DXGI codes, whose names are Microsoft's after FS_.
 */
typedef int32_t FsResult;

#define FS_RESULTS(X)                                              \
    X(FS_OK, 0)                                                    \
    X(FS_OK_NOAUTOGEN, 0x0876086F)                                 \
    X(FS_PRESENT_MODE_CHANGED, 0x08760877)                         \
    X(FS_PRESENT_OCCLUDED, 0x08760878)                             \
    X(FS_ERR_OUTOFMEMORY, 0x8007000E)                              \
    X(FS_ERR_OUTOFVIDEOMEMORY, 0x8876017C)                         \
    X(FS_ERR_WASSTILLDRAWING, 0x8876021C)                          \
    X(FS_ERR_DRIVERINTERNALERROR, 0x88760827)                      \
    X(FS_ERR_NOTFOUND, 0x88760866)                                 \
    X(FS_ERR_DEVICELOST, 0x88760868)                               \
    X(FS_ERR_DEVICENOTRESET, 0x88760869)                           \
    X(FS_ERR_NOTAVAILABLE, 0x8876086A)                             \
    X(FS_ERR_INVALIDDEVICE, 0x8876086B)                            \
    X(FS_ERR_INVALIDCALL, 0x8876086C)                              \
    X(FS_ERR_DEVICEREMOVED, 0x88760870)                            \
    X(FS_ERR_DEVICEHUNG, 0x88760874)                               \
    X(FS_STATUS_WAIT_1, 0x00000001)                                \
    X(FS_STATUS_WAIT_2, 0x00000002)                                \
    X(FS_STATUS_WAIT_3, 0x00000003)                                \
    X(FS_STATUS_WAIT_4, 0x00000004)                                \
    X(FS_STATUS_WAIT_5, 0x00000005)                                \
    X(FS_STATUS_WAIT_6, 0x00000006)                                \
    X(FS_STATUS_WAIT_7, 0x00000007)                                \
    X(FS_STATUS_WAIT_8, 0x00000008)                                \
    X(FS_STATUS_TIMEOUT, 0x00000102)                               \
    X(FS_STATUS_INVALID_HANDLE, 0xC0000008)                        \
    X(FS_STATUS_INVALID_PARAMETER, 0xC000000D)                     \
    X(FS_STATUS_NO_MEMORY, 0xC0000017)                             \
    X(FS_STATUS_ILLEGAL_INSTRUCTION, 0xC000001D)                   \
    X(FS_STATUS_ACCESS_DENIED, 0xC0000022)                         \
    X(FS_STATUS_PRIVILEGED_INSTRUCTION, 0xC0000096)                \
    X(FS_STATUS_INVALID_USER_BUFFER, 0xC00000E8)                   \
    X(FS_STATUS_DRIVER_INTERNAL_ERROR, 0xC0000183)                 \
    X(FS_STATUS_RETRY, 0xC000022D)                                 \
    X(FS_STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER, 0xC01E0001)      \
    X(FS_STATUS_GRAPHICS_CANNOTCOLORCONVERT, 0xC01E0008)           \
    X(FS_STATUS_GRAPHICS_NO_VIDEO_MEMORY, 0xC01E0100)              \
    X(FS_STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE, 0xC01E0200)      \
    X(FS_STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED, 0xC01E0306) \
    X(FS_E_ACCESSDENIED, 0x80070005)                               \
    X(FS_E_INVALIDARG, 0x80070057)                                 \
    X(FS_DXGI_STATUS_OCCLUDED, 0x087A0001)                         \
    X(FS_DXGI_ERROR_INVALID_CALL, 0x887A0001)                      \
    X(FS_DXGI_ERROR_NOT_FOUND, 0x887A0002)                         \
    X(FS_DXGI_ERROR_MORE_DATA, 0x887A0003)                         \
    X(FS_DXGI_ERROR_UNSUPPORTED, 0x887A0004)                       \
    X(FS_DXGI_ERROR_DEVICE_REMOVED, 0x887A0005)                    \
    X(FS_DXGI_ERROR_DEVICE_HUNG, 0x887A0006)                       \
    X(FS_DXGI_ERROR_DEVICE_RESET, 0x887A0007)                      \
    X(FS_DXGI_ERROR_WAS_STILL_DRAWING, 0x887A000A)                 \
    X(FS_DXGI_ERROR_FRAME_STATISTICS_DISJOINT, 0x887A000B)         \
    X(FS_DXGI_ERROR_DRIVER_INTERNAL_ERROR, 0x887A0020)             \
    X(FS_DXGI_ERROR_NOT_CURRENTLY_AVAILABLE, 0x887A0022)

enum {
#define FS_RESULT_CONSTANT(name, value) name = (int32_t)(value),
    FS_RESULTS(FS_RESULT_CONSTANT)
#undef FS_RESULT_CONSTANT
};

FS_API const char *fs_result_name(FsResult result);

/* Each call that hands out a handle counts one reference. The last release ends the handle. */
FS_API FsResult fs_add_ref(FsHandle handle);
FS_API FsResult fs_release(FsHandle handle);

/* The right and bottom edges are excluded. */
typedef struct FsRect {
    int32_t left, top, right, bottom;
} FsRect;

typedef struct FsPoint {
    int32_t x, y;
} FsPoint;

/* D3DFORMAT. Names read from the highest bit down. */
typedef uint32_t FsFormat;
enum {
    FS_FORMAT_UNKNOWN = 0,
    FS_FORMAT_R8G8B8 = 20,
    FS_FORMAT_A8R8G8B8 = 21,
    FS_FORMAT_X8R8G8B8 = 22,
    FS_FORMAT_R5G6B5 = 23,
    FS_FORMAT_X1R5G5B5 = 24,
    FS_FORMAT_A1R5G5B5 = 25,
    FS_FORMAT_A4R4G4B4 = 26,
    FS_FORMAT_R3G3B2 = 27,
    FS_FORMAT_A8 = 28,
    FS_FORMAT_A8R3G3B2 = 29,
    FS_FORMAT_X4R4G4B4 = 30,
    FS_FORMAT_A2B10G10R10 = 31,
    FS_FORMAT_A8B8G8R8 = 32,
    FS_FORMAT_X8B8G8R8 = 33,
    FS_FORMAT_G16R16 = 34,
    FS_FORMAT_A2R10G10B10 = 35,
    FS_FORMAT_A16B16G16R16 = 36,
    FS_FORMAT_A8P8 = 40,
    FS_FORMAT_P8 = 41,
    FS_FORMAT_L8 = 50,
    FS_FORMAT_A8L8 = 51,
    FS_FORMAT_A4L4 = 52,
    FS_FORMAT_V8U8 = 60,
    FS_FORMAT_L6V5U5 = 61,
    FS_FORMAT_X8L8V8U8 = 62,
    FS_FORMAT_Q8W8V8U8 = 63,
    FS_FORMAT_V16U16 = 64,
    FS_FORMAT_A2W10V10U10 = 67,
    FS_FORMAT_D16_LOCKABLE = 70,
    FS_FORMAT_D32 = 71,
    FS_FORMAT_D15S1 = 73,
    FS_FORMAT_D24S8 = 75,
    FS_FORMAT_D24X8 = 77,
    FS_FORMAT_D24X4S4 = 79,
    FS_FORMAT_D16 = 80,
    FS_FORMAT_L16 = 81,
    FS_FORMAT_D32F_LOCKABLE = 82,
    FS_FORMAT_D24FS8 = 83,
    FS_FORMAT_D32_LOCKABLE = 84,
    FS_FORMAT_S8_LOCKABLE = 85,
    FS_FORMAT_VERTEXDATA = 100,
    FS_FORMAT_INDEX16 = 101,
    FS_FORMAT_INDEX32 = 102,
    FS_FORMAT_Q16W16V16U16 = 110,
    FS_FORMAT_R16F = 111,
    FS_FORMAT_G16R16F = 112,
    FS_FORMAT_A16B16G16R16F = 113,
    FS_FORMAT_R32F = 114,
    FS_FORMAT_G32R32F = 115,
    FS_FORMAT_A32B32G32R32F = 116,
    FS_FORMAT_CxV8U8 = 117,
    FS_FORMAT_A1 = 118,
    FS_FORMAT_A2B10G10R10_XR_BIAS = 119,
    FS_FORMAT_BINARYBUFFER = 199,
    FS_FORMAT_DXT1 = 0x31545844,
    FS_FORMAT_DXT2 = 0x32545844,
    FS_FORMAT_DXT3 = 0x33545844,
    FS_FORMAT_DXT4 = 0x34545844,
    FS_FORMAT_DXT5 = 0x35545844,
    FS_FORMAT_MULTI2_ARGB8 = 0x3154454D,
    FS_FORMAT_UYVY = 0x59565955,
    FS_FORMAT_YUY2 = 0x32595559,
    FS_FORMAT_NV12 = 0x3231564E, /* the chroma plane follows the last row of luma */
    FS_FORMAT_YV12 = 0x32315659, /* luma, then V, then U; the last two at half the pitch */
    FS_FORMAT_ATI1 = 0x31495441, /* Windows counts a byte a pixel for these two */
    FS_FORMAT_ATI2 = 0x32495441,
    FS_FORMAT_NULL = 0x4C4C554E, /* a render target that keeps nothing */
    FS_FORMAT_R8G8_B8G8 = 0x47424752,
    FS_FORMAT_G8R8_G8B8 = 0x42475247,
};

/* Pixels are stored in blocks, which for most formats are one pixel. */
typedef struct FsFormatInfo {
    FsFormat format;
    const char *name;
    uint32_t block_width, block_height, block_bytes; /* no bytes: it holds no pixels */
} FsFormatInfo;

/* By code, or by place in the table from 0. FS_ERR_NOTFOUND if there is none. */
FS_API FsResult fs_format_info(FsFormat format, FsFormatInfo *info);
FS_API FsResult fs_format_at(uint32_t index, FsFormatInfo *info);

/* D3DRESOURCETYPE */
enum {
    FS_RTYPE_SURFACE = 1,
    FS_RTYPE_VOLUME,
    FS_RTYPE_TEXTURE,
    FS_RTYPE_VOLUMETEXTURE,
    FS_RTYPE_CUBETEXTURE,
    FS_RTYPE_VERTEXBUFFER,
    FS_RTYPE_INDEXBUFFER,
};

/* D3DUSAGE. Those from QUERY_ on are only for fs_check_device_format(). */
enum {
    FS_USAGE_RENDERTARGET = 0x1,
    FS_USAGE_DEPTHSTENCIL = 0x2,
    FS_USAGE_WRITEONLY = 0x8,
    FS_USAGE_SOFTWAREPROCESSING = 0x10,
    FS_USAGE_DONOTCLIP = 0x20,
    FS_USAGE_POINTS = 0x40,
    FS_USAGE_RTPATCHES = 0x80,
    FS_USAGE_NPATCHES = 0x100,
    FS_USAGE_DYNAMIC = 0x200,
    FS_USAGE_AUTOGENMIPMAP = 0x400,
    FS_USAGE_DMAP = 0x4000,
    FS_USAGE_QUERY_LEGACYBUMPMAP = 0x8000,
    FS_USAGE_QUERY_SRGBREAD = 0x10000,
    FS_USAGE_QUERY_FILTER = 0x20000,
    FS_USAGE_QUERY_SRGBWRITE = 0x40000,
    FS_USAGE_QUERY_POSTPIXELSHADER_BLENDING = 0x80000,
    FS_USAGE_QUERY_VERTEXTEXTURE = 0x100000,
    FS_USAGE_QUERY_WRAPANDMIP = 0x200000,
};

/* D3DMULTISAMPLE_TYPE. From 2 to 16 it is the number of samples. */
enum {
    FS_MULTISAMPLE_NONE,
    FS_MULTISAMPLE_NONMASKABLE,
};

/* D3DTEXTUREFILTERTYPE */
enum {
    FS_FILTER_NONE,
    FS_FILTER_POINT,
    FS_FILTER_LINEAR,
};

/* D3DCLEAR */
enum {
    FS_CLEAR_TARGET = 0x1,
    FS_CLEAR_ZBUFFER = 0x2,
    FS_CLEAR_STENCIL = 0x4,
};

#endif
