/* IDirect3DDevice9, as the rest of the runtime needs it. */
#ifndef DRIVER_D3D9_DEVICE_H
#define DRIVER_D3D9_DEVICE_H

#include "driver/d3d9/direct3d.h"
#include "driver/handles/app_window.h"

typedef struct Chain Chain;
typedef struct Resource Resource;

typedef struct D3dDevice {
    Object object;
    DisplayClient display_client;
    Direct3D *direct3d;
    uint32_t type, behavior;
    AppWindow *focus_window; /* may be NULL */
    uint32_t adapters[MAX_HEADS], head_count;
    Device *gpu;                 /* a software device has one too, to present with */
    FsSoftwareDevice software;   /* unless it is a HAL device */
    struct Resampler *resampler; /* REF's */
    Allocation *swatch; /* HAL's: one pixel, through which a colour reaches other formats */

    /* GetFrontBufferData's, while it runs. */
    Device *screen_reader;
    Allocation *screen_copy;

    bool full_screen, needs_reset, in_scene;
    Chain *chains[MAX_HEADS];
    Resource *targets[MAX_RENDER_TARGETS], *depth, *auto_depth;
    List managed;
    uint64_t default_bytes; /* of video memory, in the DEFAULT pool */
} D3dDevice;

static inline D3dDevice *d3d_device_find(FsDevice handle)
{
    return object_find(handle, OBJECT_DEVICE);
}

static inline Output *d3d_device_output(const D3dDevice *device, uint32_t head)
{
    return direct3d_output(device->direct3d, device->adapters[head]);
}

/* Its drawing is then dropped in silence. */
static inline bool d3d_device_is_lost(const D3dDevice *device)
{
    return device->needs_reset || device_removed_reason(device->gpu);
}

/* What drawing returns. A device that is removed in the course of a call is lost like any other. */
static inline FsResult d3d_device_drawn(const D3dDevice *device, Status status)
{
    return d3d_device_is_lost(device) ? FS_OK : result_of(status);
}

/* TestCooperativeLevel. */
FsResult d3d_device_state(const D3dDevice *device);

/* Sets one of its targets. The surface may be NULL. */
void d3d_device_bind(Resource **slot, Resource *surface);

/* Whether it may not have the display now, for want of focus or for another's owning it. */
bool d3d_device_is_barred(const D3dDevice *device);

/* These lose a device, as its DisplayClientOps. */
bool d3d_device_follow_focus(Object *object);
bool d3d_device_follow_owner(Object *object);

#endif
