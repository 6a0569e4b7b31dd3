/* IDirect3D9: adapters, their modes, and what they can do. An adapter is one monitor's output. */
#ifndef FLIPSIM_DIRECT3D_H
#define FLIPSIM_DIRECT3D_H

#include "flipsim/types.h"

enum {
    FS_SDK_VERSION = 32,
    FS_ENUM_WHQL_LEVEL = 2,
};

/* D3DDEVTYPE */
enum {
    FS_DEVTYPE_HAL = 1, /* the simulated GPU */
    FS_DEVTYPE_REF,     /* the reference kernels, on the processor */
    FS_DEVTYPE_SW,      /* what fs_register_software_device() was given */
    FS_DEVTYPE_NULLREF, /* draws nothing; the queries refuse it */
};

/* Direct3DCreate9 and Direct3DCreate9Ex. They also take 31, Direct3D 9.0b's version. */
FS_API FsResult fs_direct3d_create(FsMachine machine, uint32_t sdk_version, FsDirect3D *direct3d);
FS_API FsResult fs_direct3d_create_ex(FsMachine machine, uint32_t sdk_version,
                                      FsDirect3D *direct3d);

typedef struct FsAdapterIdentifier {
    char driver[512], description[512], device_name[32];
    uint64_t driver_version;
    uint32_t vendor_id, device_id, subsys_id, revision;
    uint8_t device_identifier[16];
    uint32_t whql_level;
} FsAdapterIdentifier;

typedef struct FsDisplayMode {
    uint32_t width, height;
    uint32_t refresh_rate; /* in whole hertz, rounded down as Windows does: 59.94 is 59 */
    FsFormat format;
} FsDisplayMode;

/* What GetMonitorInfo would say of the monitor's handle. */
typedef struct FsMonitor {
    char name[32];
    FsRect rect; /* on the virtual desktop */
    double refresh_hz;
} FsMonitor;

/* The counts are 0 for a bad argument. */
FS_API uint32_t fs_get_adapter_count(FsDirect3D direct3d);
FS_API uint32_t fs_get_adapter_mode_count(FsDirect3D direct3d, uint32_t adapter, FsFormat format);
FS_API FsResult fs_get_adapter_identifier(FsDirect3D direct3d, uint32_t adapter, uint32_t flags,
                                          FsAdapterIdentifier *identifier);
FS_API FsResult fs_enum_adapter_modes(FsDirect3D direct3d, uint32_t adapter, FsFormat format,
                                      uint32_t index, FsDisplayMode *mode);
FS_API FsResult fs_get_adapter_display_mode(FsDirect3D direct3d, uint32_t adapter,
                                            FsDisplayMode *mode);
FS_API FsResult fs_get_adapter_monitor(FsDirect3D direct3d, uint32_t adapter, FsMonitor *monitor);

FS_API FsResult fs_check_device_type(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                     FsFormat display, FsFormat back_buffer, bool windowed);
FS_API FsResult fs_check_device_format(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                       FsFormat display, uint32_t usage, uint32_t resource_type,
                                       FsFormat format);
FS_API FsResult fs_check_depth_stencil_match(FsDirect3D direct3d, uint32_t adapter,
                                             uint32_t device_type, FsFormat display,
                                             FsFormat target, FsFormat depth);
FS_API FsResult fs_check_device_multi_sample_type(FsDirect3D direct3d, uint32_t adapter,
                                                  uint32_t device_type, FsFormat format,
                                                  bool windowed, uint32_t multi_sample_type,
                                                  uint32_t *quality_levels);
FS_API FsResult fs_check_device_format_conversion(FsDirect3D direct3d, uint32_t adapter,
                                                  uint32_t device_type, FsFormat source,
                                                  FsFormat target);

/* D3DPRESENT_INTERVAL */
#define FS_INTERVAL_DEFAULT 0x0U
#define FS_INTERVAL_ONE 0x1U
#define FS_INTERVAL_TWO 0x2U
#define FS_INTERVAL_THREE 0x4U
#define FS_INTERVAL_FOUR 0x8U
#define FS_INTERVAL_IMMEDIATE 0x80000000U

enum {
    FS_CAPS_READ_SCANLINE = 0x20000,
    FS_CAPS2_DYNAMICTEXTURES = 0x20000000,
    FS_CAPS2_CANAUTOGENMIPMAP = 0x40000000,
    FS_CAPS3_COPY_TO_VIDMEM = 0x100,
    FS_CAPS3_COPY_TO_SYSTEMMEM = 0x200,
    FS_CURSORCAPS_COLOR = 0x1,
    FS_CURSORCAPS_LOWRES = 0x2,
    FS_DEVCAPS_TEXTUREVIDEOMEMORY = 0x200,
    FS_DEVCAPS_CANRENDERAFTERFLIP = 0x800,
    FS_DEVCAPS_TEXTURENONLOCALVIDMEM = 0x1000,
    FS_DEVCAPS_CANBLTSYSTONONLOCAL = 0x20000,
    FS_MISCCAPS_MRTINDEPENDENTBITDEPTHS = 0x40000,
    FS_DEVCAPS2_CAN_STRETCHRECT_FROM_TEXTURES = 0x10,
    FS_TEXTURECAPS_ALPHA = 0x4,
    FS_TEXTURECAPS_CUBEMAP = 0x800,
    FS_TEXTURECAPS_VOLUMEMAP = 0x2000,
    FS_TEXTURECAPS_MIPMAP = 0x4000,
    FS_TEXTURECAPS_MIPVOLUMEMAP = 0x8000,
    FS_TEXTURECAPS_MIPCUBEMAP = 0x10000,
    FS_FILTERCAPS_MINFPOINT = 0x100,
    FS_FILTERCAPS_MINFLINEAR = 0x200,
    FS_FILTERCAPS_MIPFPOINT = 0x10000,
    FS_FILTERCAPS_MAGFPOINT = 0x1000000,
    FS_FILTERCAPS_MAGFLINEAR = 0x2000000,
};

/* The members of D3DCAPS9 that decide what can be created and presented. */
typedef struct FsCaps {
    uint32_t device_type, adapter_ordinal;
    uint32_t caps2, presentation_intervals, dev_caps2, texture_caps, stretch_rect_filter_caps;
    uint32_t max_texture_width, max_texture_height, max_volume_extent;
    uint32_t num_simultaneous_rts;
    uint32_t master_adapter_ordinal, adapter_ordinal_in_group, number_of_adapters_in_group;
} FsCaps;

/* Every member of D3DCAPS9 that is not 0. The rest are about shaders and triangles. */
typedef struct FsFullCaps {
    FsCaps basic;
    uint32_t caps, caps3, cursor_caps, dev_caps, primitive_misc_caps, texture_filter_caps;
    uint32_t max_texture_aspect_ratio, max_texture_repeat, max_anisotropy;
    uint32_t max_texture_blend_stages, max_simultaneous_textures;
} FsFullCaps;

FS_API FsResult fs_get_device_caps(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                   FsCaps *caps);
FS_API FsResult fs_get_full_device_caps(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                        FsFullCaps *caps);

/* A rectangle of pixels, in rows. */
typedef struct FsImage {
    void *bits;
    uint32_t pitch_bytes, width, height;
    FsFormat format;
} FsImage;

/*
 * What a software device draws with. The runtime has checked and clipped everything, and does the
 * copies within one format itself. None may be NULL, or call flipsim.
 */
typedef struct FsSoftwareDevice {
    void *context;
    FsResult (*fill)(void *context, const FsImage *target, uint32_t color);
    FsResult (*clear_depth)(void *context, const FsImage *target, uint32_t flags, float depth,
                            uint32_t stencil);
    /* Converts and stretches; the filter is POINT or LINEAR. Between depth formats it only
     * converts. */
    FsResult (*blt)(void *context, const FsImage *target, const FsImage *source, uint32_t filter);
} FsSoftwareDevice;

/* The table is copied. There can be only one. */
FS_API FsResult fs_register_software_device(FsDirect3D direct3d, const FsSoftwareDevice *software);

#endif
