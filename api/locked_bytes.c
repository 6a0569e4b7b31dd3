#include "api/locked_bytes.h"

#include "api/recorded_call.h"
#include "driver/d3d9/resource.h"
#include "driver/kmt/objects.h"
#include "traces/language/blob.h"

#define WRITE_PIECE_BYTES MIB

LockedBytes locked_bytes_find(FsHandle handle)
{
    const Resource *resource = resource_find(handle, 0, NULL);
    const KmtAllocation *allocation = object_find(handle, OBJECT_ALLOCATION);
    if (resource && resource->lock_count > 0) {
        const Layout *layout = &resource->storage.layout;
        return (LockedBytes){resource->mapped,
                             resource->writable_from_bytes,
                             resource->writable_to_bytes,
                             layout->width,
                             layout->height,
                             resource->storage.pitch_bytes,
                             resource->desc.format == FS_FORMAT_YV12 ? FORMAT_NONE
                                                                     : layout->format->hardware};
    }
    if (allocation && allocation->mapped) {
        const AllocationInfo *info = &allocation->info;
        return (LockedBytes){allocation->mapped,
                             0,
                             allocation->is_mapped_for_writing ? (size_t)info->size_bytes : 0,
                             info->desc.width,
                             info->desc.height,
                             info->pitch_bytes,
                             info->desc.format};
    }
    return (LockedBytes){0};
}

void locked_bytes_record(RecordedCall *recorded, const ApiField *field)
{
    const FsHandle resource = *(const FsHandle *)api_field_value(field);
    const LockedBytes locked = locked_bytes_find(resource);
    recorded->out = &recorded->recording->before;
    for (size_t at_bytes = locked.writable_from_bytes; at_bytes < locked.writable_to_bytes;
         at_bytes += WRITE_PIECE_BYTES) {
        text_buffer_print(recorded->out, "write ");
        recorded_call_write_handle(recorded, resource);
        text_buffer_print(recorded->out, " offset=%zu bytes=", at_bytes);
        blob_write_deflated(recorded->out, locked.bytes + at_bytes,
                            MIN(locked.writable_to_bytes - at_bytes, WRITE_PIECE_BYTES));
        text_buffer_print(recorded->out, "\n");
        recorded->recording->recorder->is_in_call = false;
        recorder_add_text(recorded->recording->recorder, TRACK_MAIN, recorded->out);
        recorded->out->length_bytes = 0;
    }
    recorded->out = &recorded->recording->line;
}
