/* What a program may write through a lock, which a recording keeps as `write` statements. */
#ifndef API_LOCKED_BYTES_H
#define API_LOCKED_BYTES_H

#include "api/call.h"
#include "sim/pixel_format.h"

typedef struct LockedBytes {
    uint8_t *bytes; /* the first byte of the resource or the allocation */
    size_t writable_from_bytes, writable_to_bytes;
    uint32_t width, height, pitch_bytes;
    PixelFormat format;
} LockedBytes;

/* Returns all zeros unless the handle names a locked Direct3D 9 resource or a locked allocation. */
LockedBytes locked_bytes_find(FsHandle handle);

/* The ApiKind.record of a handle that is being unlocked. The statements go before the call's. */
void locked_bytes_record(RecordedCall *recorded, const ApiField *field);

#endif
