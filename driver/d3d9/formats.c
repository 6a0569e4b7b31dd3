#include "driver/d3d9/formats.h"

enum {
    MAX_SUPPORTED_SAMPLES = 8,
    NONMASKABLE_LEVELS = 3, /* 2, 4 and 8 samples */
};

/* clang-format off */
#define ROW(name, width, height, bytes, hardware, ex_only) \
    {{FS_FORMAT_##name, #name, width, height, bytes}, FORMAT_##hardware, ex_only}

static const D3dFormat table[] = {
    ROW(UNKNOWN,             1, 1, 0,  NONE,                 false),
    ROW(R8G8B8,              1, 1, 3,  NONE,                 false),
    ROW(A8R8G8B8,            1, 1, 4,  B8G8R8A8,             false),
    ROW(X8R8G8B8,            1, 1, 4,  B8G8R8X8,             false),
    ROW(R5G6B5,              1, 1, 2,  B5G6R5,               false),
    ROW(X1R5G5B5,            1, 1, 2,  B5G5R5X1,             false),
    ROW(A1R5G5B5,            1, 1, 2,  B5G5R5A1,             false),
    ROW(A4R4G4B4,            1, 1, 2,  NONE,                 false),
    ROW(R3G3B2,              1, 1, 1,  NONE,                 false),
    ROW(A8,                  1, 1, 1,  NONE,                 false),
    ROW(A8R3G3B2,            1, 1, 2,  NONE,                 false),
    ROW(X4R4G4B4,            1, 1, 2,  NONE,                 false),
    ROW(A2B10G10R10,         1, 1, 4,  R10G10B10A2,          false),
    ROW(A8B8G8R8,            1, 1, 4,  R8G8B8A8,             false),
    ROW(X8B8G8R8,            1, 1, 4,  R8G8B8X8,             false),
    ROW(G16R16,              1, 1, 4,  NONE,                 false),
    ROW(A2R10G10B10,         1, 1, 4,  B10G10R10A2,          false),
    ROW(A16B16G16R16,        1, 1, 8,  NONE,                 false),
    ROW(A8P8,                1, 1, 2,  NONE,                 false),
    ROW(P8,                  1, 1, 1,  NONE,                 false),
    ROW(L8,                  1, 1, 1,  NONE,                 false),
    ROW(A8L8,                1, 1, 2,  NONE,                 false),
    ROW(A4L4,                1, 1, 1,  NONE,                 false),
    ROW(V8U8,                1, 1, 2,  NONE,                 false),
    ROW(L6V5U5,              1, 1, 2,  NONE,                 false),
    ROW(X8L8V8U8,            1, 1, 4,  NONE,                 false),
    ROW(Q8W8V8U8,            1, 1, 4,  NONE,                 false),
    ROW(V16U16,              1, 1, 4,  NONE,                 false),
    ROW(A2W10V10U10,         1, 1, 4,  NONE,                 false),
    ROW(D16_LOCKABLE,        1, 1, 2,  D16_LOCKABLE,         false),
    ROW(D32,                 1, 1, 4,  D32,                  false),
    ROW(D15S1,               1, 1, 2,  D15S1,                false),
    ROW(D24S8,               1, 1, 4,  D24S8,                false),
    ROW(D24X8,               1, 1, 4,  D24X8,                false),
    ROW(D24X4S4,             1, 1, 4,  D24X4S4,              false),
    ROW(D16,                 1, 1, 2,  D16,                  false),
    ROW(L16,                 1, 1, 2,  NONE,                 false),
    ROW(D32F_LOCKABLE,       1, 1, 4,  D32F_LOCKABLE,        false),
    ROW(D24FS8,              1, 1, 4,  D24FS8,               false),
    ROW(D32_LOCKABLE,        1, 1, 4,  D32_LOCKABLE,         true),
    ROW(S8_LOCKABLE,         1, 1, 1,  S8_LOCKABLE,          true),
    ROW(VERTEXDATA,          1, 1, 0,  NONE,                 false),
    ROW(INDEX16,             1, 1, 0,  NONE,                 false),
    ROW(INDEX32,             1, 1, 0,  NONE,                 false),
    ROW(Q16W16V16U16,        1, 1, 8,  NONE,                 false),
    ROW(R16F,                1, 1, 2,  NONE,                 false),
    ROW(G16R16F,             1, 1, 4,  NONE,                 false),
    ROW(A16B16G16R16F,       1, 1, 8,  R16G16B16A16_FLOAT,   false),
    ROW(R32F,                1, 1, 4,  NONE,                 false),
    ROW(G32R32F,             1, 1, 8,  NONE,                 false),
    ROW(A32B32G32R32F,       1, 1, 16, NONE,                 false),
    ROW(CxV8U8,              1, 1, 2,  NONE,                 false),
    ROW(A1,                  8, 1, 1,  NONE,                 true),
    ROW(A2B10G10R10_XR_BIAS, 1, 1, 4,  R10G10B10_XR_BIAS_A2, true),
    ROW(BINARYBUFFER,        1, 1, 0,  NONE,                 true),
    ROW(DXT1,                4, 4, 8,  NONE,                 false),
    ROW(DXT2,                4, 4, 16, NONE,                 false),
    ROW(DXT3,                4, 4, 16, NONE,                 false),
    ROW(DXT4,                4, 4, 16, NONE,                 false),
    ROW(DXT5,                4, 4, 16, NONE,                 false),
    ROW(MULTI2_ARGB8,        1, 1, 0,  NONE,                 false),
    ROW(UYVY,                2, 1, 4,  UYVY,                 false),
    ROW(YUY2,                2, 1, 4,  YUY2,                 false),
    ROW(R8G8_B8G8,           2, 1, 4,  NONE,                 false),
    ROW(G8R8_G8B8,           2, 1, 4,  NONE,                 false),
    ROW(NV12,                1, 1, 1,  NV12,                 false),
    {{FS_FORMAT_NULL, "NULL", 1, 1, 4}, FORMAT_NONE, false},
    ROW(YV12,                1, 1, 1,  NV12,                 false), /* once it is rearranged */
    ROW(ATI1,                1, 1, 1,  NONE,                 false),
    ROW(ATI2,                1, 1, 1,  NONE,                 false),
};
/* clang-format on */

const D3dFormat *d3d_format(FsFormat code, bool ex)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (table[i].info.format == code) {
            return ex || !table[i].ex_only ? &table[i] : NULL;
        }
    }
    return NULL;
}

static FsResult describe(const D3dFormat *format, FsFormatInfo *info)
{
    if (!info || !format) {
        return info ? FS_ERR_NOTFOUND : FS_ERR_INVALIDCALL;
    }
    *info = format->info;
    return FS_OK;
}

FsResult fs_format_info(FsFormat format, FsFormatInfo *info)
{
    return describe(d3d_format(format, true), info);
}

FsResult fs_format_at(uint32_t index, FsFormatInfo *info)
{
    return describe(index < COUNT_OF(table) ? &table[index] : NULL, info);
}

bool d3d_format_has_pixels(const D3dFormat *format)
{
    return format && format->info.block_bytes > 0;
}

bool d3d_format_is_target(const D3dFormat *format)
{
    return format &&
           (format_supports(format->hardware, SUPPORT_RENDER_TARGET) || d3d_format_is_null(format));
}

bool d3d_format_is_depth(const D3dFormat *format)
{
    return format && format_supports(format->hardware, SUPPORT_DEPTH_STENCIL);
}

/* No Windows driver offers D32, and programs rely on being told so. */
bool d3d_format_is_depth_target(const D3dFormat *format)
{
    return d3d_format_is_depth(format) && format->info.format != FS_FORMAT_D32 &&
           format_info(format->hardware)->depth.bits > 0;
}

bool d3d_format_is_back_buffer(const D3dFormat *format)
{
    return format && d3d_display_format_of(format->info.format);
}

bool d3d_format_converts(const D3dFormat *from, const D3dFormat *to)
{
    return from && format_holds_pictures(from->hardware) && d3d_format_is_target(to);
}

FsFormat d3d_display_format_of(FsFormat back_buffer)
{
    switch (back_buffer) {
    case FS_FORMAT_A8R8G8B8:
    case FS_FORMAT_X8R8G8B8:
        return FS_FORMAT_X8R8G8B8;
    case FS_FORMAT_A1R5G5B5:
    case FS_FORMAT_X1R5G5B5:
        return FS_FORMAT_X1R5G5B5;
    case FS_FORMAT_R5G6B5:
    case FS_FORMAT_A2R10G10B10:
        return back_buffer;
    default:
        return FS_FORMAT_UNKNOWN;
    }
}

uint32_t d3d_quality_levels(const D3dFormat *format, uint32_t multi_sample_type)
{
    if (multi_sample_type == FS_MULTISAMPLE_NONE) {
        return 1;
    }
    if (!d3d_format_is_target(format) &&
        !(d3d_format_is_depth_target(format) && format_is_tiled(format->hardware))) {
        return 0;
    }
    return multi_sample_type == FS_MULTISAMPLE_NONMASKABLE
               ? NONMASKABLE_LEVELS
               : is_power_of_two(multi_sample_type) && multi_sample_type <= MAX_SUPPORTED_SAMPLES;
}

uint32_t d3d_sample_count(uint32_t multi_sample_type, uint32_t quality)
{
    return multi_sample_type == FS_MULTISAMPLE_NONMASKABLE ? 2U << quality
                                                           : MAX(multi_sample_type, 1);
}
