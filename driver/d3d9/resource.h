/*
 * The seven kinds of resource. A texture consists of parts, one for each face and level; every
 * other kind has storage of its own.
 */
#ifndef DRIVER_D3D9_RESOURCE_H
#define DRIVER_D3D9_RESOURCE_H

#include "driver/d3d9/storage.h"

enum {
    MAX_DIRTY_RECTS = 8,
    CUBE_FACES = 6,
};

/*
 * A set of block-aligned rectangles, none inside another. On overflow they merge into their
 * bounding box.
 */
typedef struct DirtyRegion {
    uint32_t count;
    Rect rects[MAX_DIRTY_RECTS];
} DirtyRegion;

struct Resource {
    Object object;
    D3dDevice *device;
    FsResourceDesc desc;
    Resource *texture; /* the texture that this is a part of, or NULL */
    Resource *parts;   /* ordered by face, then from the largest level down */
    uint32_t part_count;

    uint32_t lod;

    /* The hidden levels of AUTOGENMIPMAP, ordered as `parts`; NULL until they are first needed. */
    Resource *generated;
    uint32_t generated_count;
    uint32_t mip_filter;
    uint32_t stale_faces; /* a bit for each face that was written since its levels were generated */

    Storage storage; /* a texture has at most the block that its parts share */
    bool lockable, discardable;
    bool has_dc;
    uint32_t lock_count;
    uint8_t *mapped; /* the mapping, while the resource is locked */
    /* The range of the mapping that the locks so far have made writable. */
    size_t writable_from_bytes, writable_to_bytes;
    DirtyRegion dirty; /* what has changed since it was last uploaded, or UpdateTexture read it */

    ListNode managed;
    uint32_t priority;
    uint64_t default_bytes;
    Chain *lender; /* the swap chain whose buffers serve as its video memory, or NULL */
};

/*
 * Returns the resource, or NULL if the handle is stale or the type or the device differs. A type of
 * 0 and a NULL device match any.
 */
Resource *resource_find(FsResource handle, uint32_t type, const D3dDevice *device);

/* Validates the description and creates a resource with no references. */
FsResult resource_create(D3dDevice *device, const char *call, FsResourceDesc desc, bool lockable,
                         Resource **resource);

/*
 * Creates a back buffer surface that borrows its video memory from the swap chain, one frame at a
 * time.
 */
FsResult resource_create_lent(Chain *chain, FsResourceDesc desc, Resource **resource);

static inline bool desc_is_buffer(const FsResourceDesc *desc)
{
    return desc->type == FS_RTYPE_VERTEXBUFFER || desc->type == FS_RTYPE_INDEXBUFFER;
}

static inline bool desc_is_texture(const FsResourceDesc *desc)
{
    return desc->type >= FS_RTYPE_TEXTURE && desc->type <= FS_RTYPE_CUBETEXTURE;
}

uint32_t desc_full_level_count(const FsResourceDesc *desc);
Layout desc_layout(const FsResourceDesc *desc);

/* Returns why no such resource can be created, or NULL. */
const char *desc_refusal(const FsResourceDesc *desc, bool ex, bool lockable);

/* Returns a level of a texture, with no memory yet. */
Resource resource_level_of(Resource *texture, uint32_t level);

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

/* A DC on one part of a texture keeps locks and other DCs from all of its parts. */
bool resource_shares_a_dc(Resource *part);

/* Returns why GetDC fails on a surface whatever its format, or NULL. */
const char *resource_dc_refusal(Resource *surface);

/* Whether a surface is neither part of a texture nor a render or depth/stencil target. */
static inline bool resource_is_plain(const Resource *surface)
{
    return !surface->texture && surface->desc.usage == 0;
}

/*
 * Converts a caller's rectangle, where NULL means the whole surface. Returns false if it is empty
 * or reaches outside the surface.
 */
bool resource_resolve_rect(const Resource *surface, const FsRect *given, Rect *rect);

/* Whether a rectangle's edges are those of blocks, or of the surface. */
bool resource_keeps_blocks_whole(const Resource *surface, Rect rect);

/*
 * Marks part of a surface, a volume or a buffer as dirty. Marking a top level also marks the levels
 * below it.
 */
void resource_mark_dirty(Resource *part, Rect rect);

/* Notes that a surface is being written, which outdates the levels that were generated from it. */
static inline void resource_note_written(const Resource *part)
{
    Resource *texture = part->texture;
    if (texture && texture->desc.usage & FS_USAGE_AUTOGENMIPMAP) {
        texture->stale_faces |= 1U << (part - texture->parts);
    }
}

/* Finds the level of a texture that a draw into `target` reads, and generates it if need be. */
FsResult resource_level_to_draw(Resource *texture, Rect target, Resource **level,
                                Operation *operation);
void resource_free_generated(Resource *texture);

/* Uploads the dirty parts of a MANAGED resource. It does nothing for the other pools. */
FsResult resource_use(Resource *resource);
void resources_evict_managed(D3dDevice *device);

#endif
