/* LockRect, LockBox, a buffer's Lock, and Unlock. */
#include "driver/runtime/lock.h"

#include "driver/d3d9/resource.h"

enum {
    KNOWN_FLAGS = FS_LOCK_READONLY | FS_LOCK_NOSYSLOCK | FS_LOCK_NOOVERWRITE | FS_LOCK_DISCARD |
                  FS_LOCK_DONOTWAIT | FS_LOCK_NO_DIRTY_UPDATE
};

static const char *refusal_of(const Resource *resource, uint32_t flags)
{
    if (flags & ~(uint32_t)KNOWN_FLAGS) {
        return "a flag is unknown";
    }
    if (!resource->lockable) {
        return "it is not lockable; copy it to a surface in SYSTEMMEM";
    }
    return resource_is_locked(resource) && !desc_is_buffer(&resource->desc)
               ? "it is locked already, or has a DC"
               : NULL;
}

static Rect face_of(FsBox box)
{
    return (Rect){(int32_t)box.left, (int32_t)box.top, (int32_t)box.right, (int32_t)box.bottom};
}

/*
 * Windows accepts DISCARD and NOOVERWRITE on any resource, but acts on them only for a dynamic one.
 * DISCARD is not defined for part of a surface, so a partial lock keeps the rest.
 */
static uint32_t kernel_flags(const Resource *resource, FsBox box, uint32_t flags)
{
    const Storage *storage = &resource->storage;
    const bool dynamic = resource->desc.usage & FS_USAGE_DYNAMIC;
    const bool may_discard =
        dynamic && resource->lock_count == 0 &&
        (storage->layout.is_flat || rects_equal(face_of(box), storage_rect(storage)));
    return (flags & FS_LOCK_DONOTWAIT ? LOCK_DO_NOT_WAIT : 0U) |
           (flags & FS_LOCK_READONLY ? LOCK_IGNORE_READ_SYNC : 0U) |
           (dynamic && flags & FS_LOCK_NOOVERWRITE ? LOCK_IGNORE_SYNC : 0U) |
           (may_discard && flags & FS_LOCK_DISCARD ? LOCK_DISCARD : 0U);
}

static void note_writable(Resource *resource, FsBox box)
{
    const Storage *storage = &resource->storage;
    const uint32_t right =
        low_dword(align_up(box.right, resource_format(resource)->info.block_width));
    const size_t from_bytes = storage_offset(storage, box.left, box.top, box.front);
    const size_t to_bytes = storage_offset(storage, right, box.bottom - 1, box.back - 1);
    resource->writable_from_bytes = MIN(resource->writable_from_bytes, from_bytes);
    resource->writable_to_bytes = MAX(resource->writable_to_bytes, to_bytes);
}

static FsResult lock(Resource *resource, const char *call, const char *why, FsBox box,
                     uint32_t flags, FsLocked *locked, Operation *operation)
{
    Storage *storage = &resource->storage;
    FsResult result = refuse(resource->object.host, call, why ? why : refusal_of(resource, flags));
    if (result == FS_OK) {
        result =
            storage_lock(storage, resource->device, kernel_flags(resource, box, flags), operation);
    }
    if (result == FS_OK) {
        uint8_t *bytes = storage_bytes(storage);
        if (resource->lock_count++ == 0) {
            resource->writable_from_bytes = SIZE_MAX;
            resource->writable_to_bytes = 0;
        }
        if (!(flags & FS_LOCK_READONLY)) {
            note_writable(resource, box);
        }
        resource->mapped = bytes;
        if (!(flags & (FS_LOCK_READONLY | FS_LOCK_NO_DIRTY_UPDATE))) {
            resource_mark_dirty(resource, face_of(box));
        }
        *locked = (FsLocked){bytes + storage_offset(storage, box.left, box.top, box.front),
                             storage->pitch_bytes, storage->slice_pitch_bytes};
    }
    return result;
}

static const char *rect_refusal(const Resource *resource, const FsRect *given, Rect *rect)
{
    if (!resource_resolve_rect(resource, given, rect)) {
        return "the area is empty, inverted or outside";
    }
    return resource->desc.pool == FS_POOL_DEFAULT && !resource_keeps_blocks_whole(resource, *rect)
               ? "in DEFAULT the area must be whole blocks"
               : NULL;
}

FsResult core_lock_rect(FsSurface surface, const FsRect *rect, uint32_t flags, FsLocked *locked,
                        Operation *operation)
{
    Resource *self = resource_find(surface, FS_RTYPE_SURFACE, NULL);
    Rect area;
    if (!self || !locked) {
        return FS_ERR_INVALIDCALL;
    }
    const char *why = rect_refusal(self, rect, &area);
    return lock(self, "LockRect", why,
                (FsBox){(uint32_t)area.left, (uint32_t)area.top, (uint32_t)area.right,
                        (uint32_t)area.bottom, 0, 1},
                flags, locked, operation);
}

FsResult core_lock_box(FsResource volume, const FsBox *box, uint32_t flags, FsLocked *locked,
                       Operation *operation)
{
    Resource *self = resource_find(volume, FS_RTYPE_VOLUME, NULL);
    Rect unused;
    if (!self || !locked) {
        return FS_ERR_INVALIDCALL;
    }
    const FsBox area =
        box ? *box : (FsBox){0, 0, self->desc.width, self->desc.height, 0, self->desc.depth};
    const FsRect face = {(int32_t)area.left, (int32_t)area.top, (int32_t)area.right,
                         (int32_t)area.bottom};
    const char *why = area.front >= area.back || area.back > self->desc.depth
                          ? "the box has no slices, or is outside"
                          : rect_refusal(self, &face, &unused);
    return lock(self, "LockBox", why, area, flags, locked, operation);
}

FsResult core_lock_buffer(FsResource buffer, uint32_t offset_bytes, uint32_t size_bytes,
                          uint32_t flags, void **bits, Operation *operation)
{
    Resource *self = resource_find(buffer, 0, NULL);
    FsLocked locked = {0};
    if (!self || !desc_is_buffer(&self->desc) || !bits) {
        return FS_ERR_INVALIDCALL;
    }
    const char *why = (uint64_t)offset_bytes + MAX(size_bytes, 1) > self->desc.width
                          ? "the range is outside"
                          : NULL;
    const uint32_t end_bytes = size_bytes ? offset_bytes + size_bytes : self->desc.width;
    const FsResult result = lock(self, "Lock", why, (FsBox){offset_bytes, 0, end_bytes, 1, 0, 1},
                                 flags, &locked, operation);
    *bits = locked.bits;
    return result;
}

/* As on Windows, unlocking a buffer or a level of a 2D texture that is not locked is no error. */
FsResult core_unlock(FsResource resource)
{
    Resource *self = resource_find(resource, 0, NULL);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (self->lock_count > 0) {
        self->lock_count--;
        return FS_OK;
    }
    const bool forgives = desc_is_buffer(&self->desc) ||
                          (self->texture && self->texture->desc.type == FS_RTYPE_TEXTURE);
    return refuse(self->object.host, "Unlock", forgives ? NULL : "it is not locked");
}
