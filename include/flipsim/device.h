/* IDirect3DDevice9 and IDirect3DSwapChain9: presenting, losing the device, and drawing. */
#ifndef FLIPSIM_DEVICE_H
#define FLIPSIM_DEVICE_H

#include "flipsim/direct3d.h"

/* D3DSWAPEFFECT. The last two are 9Ex's. */
enum {
    FS_SWAP_DISCARD = 1,
    FS_SWAP_FLIP,
    FS_SWAP_COPY,
    FS_SWAP_OVERLAY,
    FS_SWAP_FLIPEX,
};

/* D3DPRESENTFLAG */
enum {
    FS_PRESENTFLAG_LOCKABLE_BACKBUFFER = 0x1,
    FS_PRESENTFLAG_DISCARD_DEPTHSTENCIL = 0x2,
    FS_PRESENTFLAG_DEVICECLIP = 0x4,
    FS_PRESENTFLAG_VIDEO = 0x10,
};

/* D3DCREATE */
enum {
    FS_CREATE_FPU_PRESERVE = 0x2,
    FS_CREATE_MULTITHREADED = 0x4,
    FS_CREATE_PUREDEVICE = 0x10,
    FS_CREATE_SOFTWARE_VERTEXPROCESSING = 0x20,
    FS_CREATE_HARDWARE_VERTEXPROCESSING = 0x40,
    FS_CREATE_MIXED_VERTEXPROCESSING = 0x80,
    FS_CREATE_DISABLE_DRIVER_MANAGEMENT = 0x100,
    FS_CREATE_ADAPTERGROUP_DEVICE = 0x200,
    FS_CREATE_DISABLE_DRIVER_MANAGEMENT_EX = 0x400,
    FS_CREATE_NOWINDOWCHANGES = 0x800,
};

enum {
    FS_PRESENT_DONOTWAIT = 0x1
};

/* D3DPRESENT_PARAMETERS. A call that takes them writes back what it chose for a 0. */
typedef struct FsPresentParameters {
    uint32_t back_buffer_width, back_buffer_height;
    FsFormat back_buffer_format;
    uint32_t back_buffer_count;
    uint32_t multi_sample_type, multi_sample_quality;
    uint32_t swap_effect;
    FsWindow device_window;
    bool windowed;
    bool enable_auto_depth_stencil;
    FsFormat auto_depth_stencil_format;
    uint32_t flags;
    uint32_t full_screen_refresh_rate_hz;
    uint32_t presentation_interval;
} FsPresentParameters;

/* With FS_CREATE_ADAPTERGROUP_DEVICE, here and in Reset, there are parameters for each head. */
FS_API FsResult fs_create_device(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                                 FsWindow focus_window, uint32_t behavior_flags,
                                 FsPresentParameters *parameters, FsDevice *device);
FS_API FsResult fs_test_cooperative_level(FsDevice device);
FS_API FsResult fs_reset(FsDevice device, FsPresentParameters *parameters);

/* It waits while three frames are on their way. */
FS_API FsResult fs_present(FsDevice device);

FS_API FsResult fs_create_additional_swap_chain(FsDevice device, FsPresentParameters *parameters,
                                                FsSwapChain *chain);
FS_API FsResult fs_get_swap_chain(FsDevice device, uint32_t head, FsSwapChain *chain);
FS_API FsResult fs_get_back_buffer(FsDevice device, uint32_t head, uint32_t index,
                                   FsSurface *surface);
FS_API FsResult fs_swap_chain_get_back_buffer(FsSwapChain chain, uint32_t index,
                                              FsSurface *surface);
FS_API FsResult fs_swap_chain_get_present_parameters(FsSwapChain chain,
                                                     FsPresentParameters *parameters);
FS_API FsResult fs_swap_chain_present(FsSwapChain chain, uint32_t flags);

/* A surface of 0 empties a slot, but for render target 0. */
FS_API FsResult fs_set_render_target(FsDevice device, uint32_t index, FsSurface surface);
FS_API FsResult fs_get_render_target(FsDevice device, uint32_t index, FsSurface *surface);
FS_API FsResult fs_set_depth_stencil_surface(FsDevice device, FsSurface surface);
FS_API FsResult fs_get_depth_stencil_surface(FsDevice device, FsSurface *surface);

FS_API FsResult fs_begin_scene(FsDevice device);
FS_API FsResult fs_end_scene(FsDevice device);

/* Colours are 0xAARRGGBB. With no rectangles it clears everything; they are clipped. */
FS_API FsResult fs_clear(FsDevice device, uint32_t rect_count, const FsRect *rects, uint32_t flags,
                         uint32_t color, float depth, uint32_t stencil);

/*
 * These two stand for the draw calls. One takes GPU time, up to 4 s. The other stretches a
 * texture's top level over part of render target 0, which is a use of that texture.
 */
FS_API FsResult fs_draw_work(FsDevice device, uint32_t duration_ns);
FS_API FsResult fs_draw_texture(FsDevice device, FsResource texture, const FsRect *rect,
                                uint32_t filter);

/* Waits until the GPU has done all that it was given, as an event query would. */
FS_API FsResult fs_finish(FsDevice device);

#endif
