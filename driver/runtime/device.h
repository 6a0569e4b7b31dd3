/*
 * A device. The runtime checks each call and hands it to the user-mode driver, whose command buffer
 * goes to the kernel when it is flushed or full.
 */
#ifndef DRIVER_RUNTIME_DEVICE_H
#define DRIVER_RUNTIME_DEVICE_H

#include "driver/kernel/kernel.h"

typedef struct Device {
    Kernel *kernel;
    Context *context;
    List swap_chains;
    uint32_t frame_latency;
    Event progress; /* pulsed when a frame of one of its swap chains is rendered or retired */
    AllocationList allocations;
    UmdDevice *umd;
    struct Gdi *batching_gdi; /* the GDI layer that has commands to send on its context, or NULL */
} Device;

Status device_create(Kernel *kernel, Priority priority, Device **device);
Status device_create_in_process(Kernel *kernel, Priority priority, uint32_t process_id,
                                const char *process_name, Device **device);

/*
 * Creates a companion device on the copy node, which accepts only device_copy() within one format.
 */
Status device_create_copy_queue(const Device *device, Device **queue);

/* Replaces a removed device with one that may use its allocations. It has no swap chains. */
Status device_recreate(Device **device);

void device_destroy(Device *device); /* after its swap chains; takes NULL */

/* Creates an allocation that no other device may use. */
Status device_create_allocation(Device *device, AllocationDesc desc, Allocation **allocation);

/* SetMaximumFrameLatency: for all of its swap chains together. 0 restores the default. */
Status device_set_frame_latency(Device *device, uint32_t frames);

/* Rectangles lie inside their surfaces, or the call gives E_INVALIDARG. An empty one draws nothing.
 */
Status device_fill(Device *device, Allocation *target, Rect rect, uint32_t color);
Status device_copy(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin);
Status device_blend(Device *device, Allocation *target, Rect rect, Allocation *source,
                    Point origin);

/* Applies any of the 256 ROP3 codes, with the colour as the pattern. */
Status device_rop(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin,
                  uint32_t color, uint8_t rop3);

/* Records timed work that draws on a target. With a NULL target the work only takes time. */
Status device_work(Device *device, Allocation *target, TimedWork work);

/* Records timed work that draws on only the top `rows` rows of a target, which must not be NV12. */
Status device_work_on_rows(Device *device, Allocation *target, uint32_t rows, TimedWork work);

/* Refuses a target that may not be drawn on, and accepts NULL. It is internal to the runtime. */
Status device_check_target(const Device *device, const Allocation *target);

static inline UmdSurface umd_surface(Allocation *allocation)
{
    return (UmdSurface){allocation, allocation ? &allocation->info : NULL};
}

/* Whether there are calls that have not been flushed. */
bool device_has_commands(const Device *device);

Status device_flush(Device *device);

/* Flushes, and waits until the GPU has finished. */
Status device_finish(Device *device, Operation *operation);

/*
 * Flushes both devices, and holds back `device`'s later work until `other`'s work so far is done.
 */
Status device_wait_for(Device *device, Device *other);

/* False in a timing-only run, where the processor too leaves the pixels alone. */
static inline bool device_has_pixels(const Device *device)
{
    return device->kernel->sim->has_pixels;
}

/* GetDeviceRemovedReason; STATUS_SUCCESS while it lives. */
static inline Status device_removed_reason(const Device *device)
{
    return device->context->lost;
}

/* D3D11_1DDI_CHECK_DIRECT_FLIP_FLAGS */
enum {
    CHECK_DIRECT_FLIP_IMMEDIATE = 0x1
};

/*
 * CheckDirectFlipSupport. Returns NULL if the display can scan out the application's surface in
 * place of the compositor's, and otherwise the reason why not.
 */
const char *device_check_direct_flip(const Device *device, const AllocationDesc *application,
                                     const AllocationDesc *compositor, uint32_t flags);

#endif
