/* LockRect, LockBox, a buffer's Lock, Unlock, and the lock that lends memory to a GDI. */
#include "driver/runtime/lock.h"

#include "driver/d3d9/resource.h"

enum {
    KNOWN_FLAGS = FS_LOCK_READONLY | FS_LOCK_NOSYSLOCK | FS_LOCK_NOOVERWRITE | FS_LOCK_DISCARD |
                  FS_LOCK_DONOTWAIT | FS_LOCK_NO_DIRTY_UPDATE
};

/* Windows does not check a buffer's flags, and programs pass it rubbish. */
static const char *refusal_of(Resource *resource, uint32_t flags)
{
    if (flags & ~(uint32_t)KNOWN_FLAGS && !desc_is_buffer(&resource->desc)) {
        return "a flag is unknown";
    }
    if (!resource->lockable) {
        return "it is not lockable; copy it to a surface in SYSTEMMEM";
    }
    return (resource_is_locked(resource) || resource_shares_a_dc(resource)) &&
                   !desc_is_buffer(&resource->desc)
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

/* Where levels follow one another, programs lock the top one and write the rest through it. */
static size_t mip_chain_bytes(const Resource *resource)
{
    const Resource *texture = resource->texture;
    const bool leads =
        resource->storage.is_shared && (resource - texture->parts) % texture->desc.levels == 0;
    size_t size_bytes = 0;
    for (uint32_t level = 0; leads && level < texture->desc.levels; level++) {
        size_bytes += (size_t)storage_size_bytes(&resource[level].storage);
    }
    return size_bytes;
}

static void note_writable(Resource *resource, FsBox box)
{
    const Storage *storage = &resource->storage;
    const uint32_t right =
        low_dword(align_up(box.right, resource_format(resource)->info.block_width));
    const size_t from_bytes = storage_offset(storage, box.left, box.top, box.front);
    const size_t to_bytes = storage_offset(storage, right, box.bottom - 1, box.back - 1);
    resource->writable_from_bytes = MIN(resource->writable_from_bytes, from_bytes);
    resource->writable_to_bytes = d3d_format_is_planar(resource_format(resource))
                                      ? storage->slice_pitch_bytes
                                      : MAX(resource->writable_to_bytes, to_bytes);
    if (rects_equal(face_of(box), storage_rect(storage)) &&
        box.back - box.front == storage->layout.depth) {
        resource->writable_to_bytes = MAX(resource->writable_to_bytes, mip_chain_bytes(resource));
    }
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
            resource_note_written(resource);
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
    return resource_keeps_blocks_whole(resource, *rect) ? NULL : "the area must be whole blocks";
}

static FsBox box_of(Rect rect)
{
    return (FsBox){
        (uint32_t)rect.left, (uint32_t)rect.top, (uint32_t)rect.right, (uint32_t)rect.bottom, 0, 1};
}

/* The address of a corner that may lie outside the surface, where C's pointers may not go. */
static void *address_of_corner(const Resource *surface, const FsRect *rect)
{
    const FsFormatInfo *info = &resource_format(surface)->info;
    const int64_t offset_bytes =
        (int64_t)(rect->top / (int32_t)info->block_height) * surface->storage.pitch_bytes +
        (int64_t)(rect->left / (int32_t)info->block_width) * info->block_bytes;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (void *)((uintptr_t)surface->mapped + (uintptr_t)offset_bytes);
}

/* Outside DEFAULT, Windows takes any rectangle at all and gives the address of its corner. */
FsResult core_lock_rect(FsSurface surface, const FsRect *rect, uint32_t flags, FsLocked *locked,
                        Operation *operation)
{
    Resource *self = resource_find(surface, FS_RTYPE_SURFACE, NULL);
    Rect area;
    if (!self || !locked) {
        return FS_ERR_INVALIDCALL;
    }
    const char *why = rect_refusal(self, rect, &area);
    if (!why || self->desc.pool == FS_POOL_DEFAULT) {
        return lock(self, "LockRect", why, box_of(area), flags, locked, operation);
    }
    const FsResult result = lock(self, "LockRect", NULL, box_of(storage_rect(&self->storage)),
                                 flags & ~(uint32_t)FS_LOCK_DISCARD, locked, operation);
    if (result == FS_OK) {
        locked->bits = address_of_corner(self, rect);
    }
    return result;
}

FsResult core_lock_box(FsResource volume, const FsBox *box, uint32_t flags, FsLocked *locked,
                       Operation *operation)
{
    Resource *self = resource_find(volume, FS_RTYPE_VOLUME, NULL);
    Rect unused;
    if (!self || !locked) {
        return FS_ERR_INVALIDCALL;
    }
    locked->bits = NULL;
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

/*
 * As on Windows, it is no error to unlock what is not locked if it is a buffer, a level of a 2D
 * texture, or kept from locks by a DC.
 */
FsResult core_unlock(FsResource resource)
{
    Resource *self = resource_find(resource, 0, NULL);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (resource_shares_a_dc(self)) {
        return FS_OK;
    }
    if (self->lock_count > 0) {
        self->lock_count--;
        return FS_OK;
    }
    const bool forgives = desc_is_buffer(&self->desc) ||
                          (self->texture && self->texture->desc.type == FS_RTYPE_TEXTURE);
    return refuse(self->object.host, "Unlock", forgives ? NULL : "it is not locked");
}

static bool gdi_draws(FsFormat format)
{
    return format >= FS_FORMAT_R8G8B8 && format <= FS_FORMAT_A1R5G5B5;
}

FsResult core_get_dc_memory(FsSurface surface, FsLocked *locked, Operation *operation)
{
    Resource *self = resource_find(surface, FS_RTYPE_SURFACE, NULL);
    if (!self || !locked) {
        return FS_ERR_INVALIDCALL;
    }
    const char *why =
        gdi_draws(self->desc.format) ? resource_dc_refusal(self) : "GDI cannot draw in that format";
    const FsResult result =
        lock(self, "GetDC", why, box_of(storage_rect(&self->storage)), 0, locked, operation);
    self->has_dc |= result == FS_OK;
    return result;
}

FsResult core_release_dc_memory(FsSurface surface)
{
    Resource *self = resource_find(surface, FS_RTYPE_SURFACE, NULL);
    if (!self || !self->has_dc || self->lock_count == 0) {
        return self ? refuse(self->object.host, "ReleaseDC", "it has no DC") : FS_ERR_INVALIDCALL;
    }
    self->has_dc = false;
    self->lock_count = 0;
    return FS_OK;
}
