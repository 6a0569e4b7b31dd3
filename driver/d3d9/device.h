/* IDirect3DDevice9, as the rest of the runtime needs it. */
#ifndef DRIVER_D3D9_DEVICE_H
#define DRIVER_D3D9_DEVICE_H

#include "driver/d3d9/direct3d.h"
#include "driver/handles/app_window.h"

typedef struct Chain Chain;
typedef struct Resource Resource;

typedef struct Viewport {
    Rect rect;
    float min_z, max_z;
} Viewport;

typedef struct Cursor {
    bool has_shape, is_shown;
    Point hot_spot, position;
} Cursor;

typedef struct D3dDevice {
    Object object;
    DisplayClient display_client;
    Direct3D *direct3d;
    uint32_t type, behavior;
    AppWindow *focus_window; /* may be NULL */
    uint32_t adapters[MAX_HEADS], head_count;
    Device *gpu;                 /* a software device has one too, to present with */
    FsSoftwareDevice software;   /* the function table of a device that is not HAL */
    struct Resampler *resampler; /* used only by a REF device */
    /*
     * A HAL device fills this one pixel and stretches it, to fill formats that the blit engine
     * cannot.
     */
    Allocation *swatch;

    /* The device that GetFrontBufferData reads the screen with, while that call is in progress. */
    Device *screen_reader;
    Allocation *screen_copy;

    bool full_screen, needs_reset, in_scene;
    Chain *chains[MAX_HEADS];
    Resource *targets[MAX_RENDER_TARGETS], *depth, *auto_depth;
    Viewport viewport;
    Cursor cursor;
    uint32_t frame_latency; /* as the application set it; 0 for the default */
    List managed;
    uint64_t default_bytes; /* the video memory that its DEFAULT pool uses */
} D3dDevice;

static inline D3dDevice *d3d_device_find(FsDevice handle)
{
    return object_find(handle, OBJECT_DEVICE);
}

static inline Output *d3d_device_output(const D3dDevice *device, uint32_t head)
{
    return direct3d_output(device->direct3d, device->adapters[head]);
}

/* Drawing calls on a lost device succeed and do nothing. */
static inline bool d3d_device_is_lost(const D3dDevice *device)
{
    return device->needs_reset || device_removed_reason(device->gpu);
}

/*
 * Converts the status of a drawing operation to the call's result. A device that is removed during
 * the call is treated as lost.
 */
static inline FsResult d3d_device_draw_result(const D3dDevice *device, Status status)
{
    return d3d_device_is_lost(device) ? FS_OK : result_of(status);
}

/* Returns what TestCooperativeLevel reports. */
FsResult d3d_device_state(const D3dDevice *device);

/* Binds a surface, or NULL, to one of a device's render target or depth/stencil slots. */
void d3d_device_bind(Resource **slot, Resource *surface);

/* Makes the viewport all of render target 0. */
void d3d_device_reset_viewport(D3dDevice *device);

void d3d_device_hide_cursor(D3dDevice *device);

/* Whether a full-screen device's window lacks the focus. That loses it, unless it is 9Ex's. */
bool d3d_device_is_in_background(const D3dDevice *device);

/*
 * Whether the device is denied the display, because it lacks the focus or another client owns the
 * display.
 */
bool d3d_device_is_barred(const D3dDevice *device);

/*
 * These DisplayClientOps mark the device as lost when the focus or the display goes to another
 * client.
 */
bool d3d_device_follow_focus(Object *object);
bool d3d_device_follow_owner(Object *object);

#endif
