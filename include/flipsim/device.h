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
    FS_PRESENTFLAG_NOAUTOROTATE = 0x20, /* 9Ex's, as is the next */
    FS_PRESENTFLAG_UNPRUNEDMODE = 0x40,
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
    FS_CREATE_DISABLE_PSGP_THREADING = 0x2000,
    FS_CREATE_ENABLE_PRESENTSTATS = 0x4000,
    FS_CREATE_DISABLE_PRINTSCREEN = 0x8000,
    FS_CREATE_SCREENSAVER = 0x10000000,
};

enum {
    FS_PRESENT_DONOTWAIT = 0x1
};

/*
 * D3DPRESENT_PARAMETERS. A call that takes them writes back what it chose for a 0, and in
 * place of too many back buffers, the count that would work.
 */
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

/* 9Ex's CheckDeviceState. `window` may be 0. */
FS_API FsResult fs_check_device_state(FsDevice device, FsWindow window);

/* It waits while three frames are on their way, or as many as 9Ex has set: from 1 to 30, 0 for 3.
 */
FS_API FsResult fs_present(FsDevice device);
FS_API FsResult fs_set_maximum_frame_latency(FsDevice device, uint32_t frames);
FS_API FsResult fs_get_maximum_frame_latency(FsDevice device, uint32_t *frames);

/*
 * Present with all its arguments: part of the back buffer is stretched to part of the client area,
 * of `window` if that is not 0. A rectangle that is NULL means all, and the others are clipped.
 * Rectangles need COPY, or a window without FLIPEX.
 */
FS_API FsResult fs_present_rects(FsDevice device, const FsRect *source_rect,
                                 const FsRect *target_rect, FsWindow window, uint32_t flags);
FS_API FsResult fs_swap_chain_present_rects(FsSwapChain chain, const FsRect *source_rect,
                                            const FsRect *target_rect, FsWindow window,
                                            uint32_t flags);

typedef struct FsRasterStatus {
    bool in_vblank;
    uint32_t scan_line; /* 0 in the blank */
} FsRasterStatus;

FS_API FsResult fs_get_display_mode(FsDevice device, uint32_t head, FsDisplayMode *mode);
FS_API FsResult fs_get_raster_status(FsDevice device, uint32_t head, FsRasterStatus *status);
FS_API FsResult fs_wait_for_vblank(FsDevice device, uint32_t head);

/*
 * The cursor is an A8R8G8B8 surface whose sides are powers of two. Its position is that of the hot
 * spot, on the virtual desktop. Showing it does nothing until it has a shape.
 */
FS_API FsResult fs_set_cursor_properties(FsDevice device, uint32_t x_hot, uint32_t y_hot,
                                         FsSurface surface);
FS_API FsResult fs_set_cursor_position(FsDevice device, int32_t x, int32_t y);
FS_API FsResult fs_show_cursor(FsDevice device, bool show);
FS_API FsResult fs_get_cursor_shown(FsDevice device, bool *shown);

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

/* Setting render target 0 makes the viewport all of it. Only Clear looks at the viewport. */
FS_API FsResult fs_set_viewport(FsDevice device, const FsRect *rect, float min_z, float max_z);
FS_API FsResult fs_get_viewport(FsDevice device, FsRect *rect, float *min_z, float *max_z);

FS_API FsResult fs_begin_scene(FsDevice device);
FS_API FsResult fs_end_scene(FsDevice device);

/* Colours are 0xAARRGGBB. With no rectangles it clears the viewport; they are clipped to it. */
FS_API FsResult fs_clear(FsDevice device, uint32_t rect_count, const FsRect *rects, uint32_t flags,
                         uint32_t color, float depth, uint32_t stencil);

/*
 * These two stand for the draw calls. One takes GPU time, up to 4 s. The other stretches a
 * texture over part of render target 0, which is a use of that texture. It reads the top level, or
 * that of SetLOD, or the nearest in size of generated levels.
 */
FS_API FsResult fs_draw_work(FsDevice device, uint32_t duration_ns);
FS_API FsResult fs_draw_texture(FsDevice device, FsResource texture, const FsRect *rect,
                                uint32_t filter);

/* Waits until the GPU has done all that it was given, as an event query would. */
FS_API FsResult fs_finish(FsDevice device);

#endif
