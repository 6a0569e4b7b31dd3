/* The processor's access to an allocation: pfnLockCb, and Map on top of it. */
#ifndef DRIVER_RUNTIME_LOCK_H
#define DRIVER_RUNTIME_LOCK_H

#include "driver/runtime/device.h"

/* D3DDDICB_LOCKFLAGS */
enum {
    LOCK_READ_ONLY = 0x1,
    LOCK_WRITE_ONLY = 0x2,
    LOCK_DO_NOT_WAIT = 0x4,
    LOCK_IGNORE_SYNC = 0x8,
    LOCK_ENTIRE = 0x10,
    LOCK_DO_NOT_EVICT = 0x20,
    LOCK_DISCARD = 0x80,
    LOCK_NO_EXISTING_REFERENCE = 0x100,
    LOCK_IGNORE_READ_SYNC = 0x400,
};

/* The pixels are in system memory and never move, so there is nothing to unlock. */
typedef struct MappedSurface {
    uint8_t *pixels;
    uint32_t pitch_bytes;
} MappedSurface;

/*
 * Flushes, and waits until the GPU has finished with the surface. With LOCK_DISCARD a busy surface
 * is renamed: the caller's reference then names another instance, to be used from there on.
 */
Status device_lock(Device *device, Allocation **surface, uint32_t flags, MappedSurface *mapped,
                   Operation *operation);

static inline Status device_map(Device *device, Allocation *surface, MappedSurface *mapped,
                                Operation *operation)
{
    return device_lock(device, &surface, 0, mapped, operation);
}

#endif
