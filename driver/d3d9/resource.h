/* The seven kinds of resource. A texture is its parts; each of the others has storage of its own.
 */
#ifndef DRIVER_D3D9_RESOURCE_H
#define DRIVER_D3D9_RESOURCE_H

#include "driver/d3d9/storage.h"

enum {
    MAX_DIRTY_RECTS = 8
};

/* Rectangles of whole blocks, none inside another. One too many merges them into their bounds. */
typedef struct DirtyRegion {
    uint32_t count;
    Rect rects[MAX_DIRTY_RECTS];
} DirtyRegion;

struct Resource {
    Object object;
    D3dDevice *device;
    FsResourceDesc desc;
    Resource *texture; /* of which it is a part; or NULL */
    Resource *parts;   /* face by face, and in each the largest first */
    uint32_t part_count;

    Storage storage;
    bool lockable, discardable;
    bool has_dc;
    uint32_t lock_count;
    uint8_t *mapped;                               /* while it is locked */
    size_t writable_from_bytes, writable_to_bytes; /* of that, under the locks so far */
    DirtyRegion dirty; /* what has changed since it was last uploaded, or UpdateTexture read it */

    ListNode managed;
    uint32_t priority;
    uint64_t default_bytes;
    Chain *lender; /* whose DXGI buffers stand in for its video memory; or NULL */
};

/* NULL unless it is alive, of that type (0 for any), and that device's (NULL for any). */
Resource *resource_find(FsResource handle, uint32_t type, const D3dDevice *device);

/* Checks the description. Nothing holds the new resource yet. */
FsResult resource_create(D3dDevice *device, const char *call, FsResourceDesc desc, bool lockable,
                         Resource **resource);

/* The same for a surface whose video memory a swap chain lends, a frame at a time. */
FsResult resource_create_lent(Chain *chain, FsResourceDesc desc, Resource **resource);

static inline bool desc_is_buffer(const FsResourceDesc *desc)
{
    return desc->type == FS_RTYPE_VERTEXBUFFER || desc->type == FS_RTYPE_INDEXBUFFER;
}

/* A texture's parts, or else the resource itself. */
static inline Resource *resource_parts(Resource *resource, uint32_t *count)
{
    *count = resource->parts ? resource->part_count : 1;
    return resource->parts ? resource->parts : resource;
}

static inline const D3dFormat *resource_format(const Resource *resource)
{
    return resource->storage.layout.format;
}

static inline bool resource_is_locked(const Resource *resource)
{
    return resource->lock_count > 0 || resource->has_dc;
}

/* Neither a texture's part nor a target. */
static inline bool resource_is_plain(const Resource *surface)
{
    return !surface->texture && surface->desc.usage == 0;
}

/* All of it for NULL. False unless the rectangle has pixels, and all are the surface's. */
bool resource_take_rect(const Resource *surface, const FsRect *given, Rect *rect);

/* Whether a rectangle's edges are those of blocks, or of the surface. */
bool resource_keeps_blocks_whole(const Resource *surface, Rect rect);

/* Notes a change to a surface, a volume or a buffer. That of a top level reaches the levels below.
 */
void resource_mark_dirty(Resource *part, Rect rect);

/* Uploads what has changed of a MANAGED resource. Any other has nothing to do. */
FsResult resource_use(Resource *resource);
void resources_evict_managed(D3dDevice *device);

#endif
