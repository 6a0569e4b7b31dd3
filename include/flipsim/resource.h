/* Direct3D 9's resources. A rectangle or a box that is NULL means all of a level. */
#ifndef FLIPSIM_RESOURCE_H
#define FLIPSIM_RESOURCE_H

#include "flipsim/types.h"

/* D3DPOOL */
enum {
    FS_POOL_DEFAULT,
    FS_POOL_MANAGED,
    FS_POOL_SYSTEMMEM,
    FS_POOL_SCRATCH,
};

/* D3DLOCK */
enum {
    FS_LOCK_READONLY = 0x10,
    FS_LOCK_NOSYSLOCK = 0x800,
    FS_LOCK_NOOVERWRITE = 0x1000,
    FS_LOCK_DISCARD = 0x2000,
    FS_LOCK_DONOTWAIT = 0x4000,
    FS_LOCK_NO_DIRTY_UPDATE = 0x8000,
};

/* A new resource reads as zeros. With 0 levels, a texture has them all, down to one pixel. */
FS_API FsResult fs_create_texture(FsDevice device, uint32_t width, uint32_t height, uint32_t levels,
                                  uint32_t usage, FsFormat format, uint32_t pool,
                                  FsResource *texture);
FS_API FsResult fs_create_cube_texture(FsDevice device, uint32_t edge, uint32_t levels,
                                       uint32_t usage, FsFormat format, uint32_t pool,
                                       FsResource *texture);
FS_API FsResult fs_create_volume_texture(FsDevice device, uint32_t width, uint32_t height,
                                         uint32_t depth, uint32_t levels, uint32_t usage,
                                         FsFormat format, uint32_t pool, FsResource *texture);
FS_API FsResult fs_create_vertex_buffer(FsDevice device, uint32_t size_bytes, uint32_t usage,
                                        uint32_t pool, FsResource *buffer);
FS_API FsResult fs_create_index_buffer(FsDevice device, uint32_t size_bytes, uint32_t usage,
                                       FsFormat format, uint32_t pool, FsResource *buffer);
FS_API FsResult fs_create_offscreen_plain_surface(FsDevice device, uint32_t width, uint32_t height,
                                                  FsFormat format, uint32_t pool,
                                                  FsSurface *surface);
FS_API FsResult fs_create_render_target(FsDevice device, uint32_t width, uint32_t height,
                                        FsFormat format, uint32_t multi_sample_type,
                                        uint32_t multi_sample_quality, bool lockable,
                                        FsSurface *surface);
FS_API FsResult fs_create_depth_stencil_surface(FsDevice device, uint32_t width, uint32_t height,
                                                FsFormat format, uint32_t multi_sample_type,
                                                uint32_t multi_sample_quality, bool discard,
                                                FsSurface *surface);

/* A buffer's width is its size in bytes. */
typedef struct FsResourceDesc {
    uint32_t type;
    FsFormat format;
    uint32_t usage, pool;
    uint32_t multi_sample_type, multi_sample_quality;
    uint32_t width, height, depth, levels;
} FsResourceDesc;

FS_API FsResult fs_get_desc(FsResource resource, FsResourceDesc *desc);

/* GetSurfaceLevel, GetCubeMapSurface and GetVolumeLevel. Only a cube has faces other than 0. */
FS_API FsResult fs_get_level(FsResource texture, uint32_t face, uint32_t level, FsResource *part);

typedef struct FsBox {
    uint32_t left, top, right, bottom, front, back;
} FsBox;

typedef struct FsLocked {
    void *bits;
    uint32_t pitch_bytes, slice_pitch_bytes; /* from one row of blocks, or one slice, to the next */
} FsLocked;

/* For a surface, a volume and a buffer. A size of 0 reaches to the end. */
FS_API FsResult fs_lock_rect(FsSurface surface, const FsRect *rect, uint32_t flags,
                             FsLocked *locked);
FS_API FsResult fs_lock_box(FsResource volume, const FsBox *box, uint32_t flags, FsLocked *locked);
FS_API FsResult fs_lock_buffer(FsResource buffer, uint32_t offset_bytes, uint32_t size_bytes,
                               uint32_t flags, void **bits);
FS_API FsResult fs_unlock(FsResource resource);

/* A texture's UnlockRect and UnlockBox. For a cube it forgives what its surfaces' Unlock does not.
 */
FS_API FsResult fs_unlock_level(FsResource texture, uint32_t face, uint32_t level);

/*
 * AddDirtyRect and AddDirtyBox. UpdateTexture copies, and the MANAGED pool uploads, only what is
 * dirty: all of a new texture, and then what this or a lock of the top level marks, scaled to the
 * levels below. In a volume texture any mark makes every level dirty.
 */
FS_API FsResult fs_add_dirty_rect(FsResource texture, uint32_t face, const FsRect *rect);

FS_API FsResult fs_update_surface(FsDevice device, FsSurface source, const FsRect *source_rect,
                                  FsSurface target, const FsPoint *target_point);
FS_API FsResult fs_update_texture(FsDevice device, FsResource source, FsResource target);
FS_API FsResult fs_get_render_target_data(FsDevice device, FsSurface source, FsSurface target);
FS_API FsResult fs_stretch_rect(FsDevice device, FsSurface source, const FsRect *source_rect,
                                FsSurface target, const FsRect *target_rect, uint32_t filter);
FS_API FsResult fs_color_fill(FsDevice device, FsSurface surface, const FsRect *rect,
                              uint32_t color);

/* It waits for the frames that were presented. The target is A8R8G8B8, and the monitor's size. */
FS_API FsResult fs_get_front_buffer_data(FsDevice device, uint32_t head, FsSurface target);

/* A MANAGED resource is uploaded when it is next used or preloaded, and evicted by priority. */
FS_API FsResult fs_pre_load(FsResource resource);
FS_API FsResult fs_set_priority(FsResource resource, uint32_t priority);
FS_API FsResult fs_get_priority(FsResource resource, uint32_t *priority);
FS_API FsResult fs_evict_managed_resources(FsDevice device);

/* The largest level of a MANAGED texture that is uploaded and drawn. For others it stays 0. */
FS_API FsResult fs_set_lod(FsResource texture, uint32_t level);
FS_API FsResult fs_get_lod(FsResource texture, uint32_t *level);

/* With AUTOGENMIPMAP the levels below the top are hidden, and made again when it is next drawn. */
FS_API FsResult fs_set_auto_gen_filter_type(FsResource texture, uint32_t filter);
FS_API FsResult fs_get_auto_gen_filter_type(FsResource texture, uint32_t *filter);
FS_API FsResult fs_generate_mip_sub_levels(FsResource texture);

/* Video memory less the DEFAULT pool and the swap chains, rounded to the nearest MiB. */
FS_API FsResult fs_get_available_texture_mem(FsDevice device, uint64_t *size_bytes);

/* GDI, on a lockable surface of four 8-bit channels. fs_release() is ReleaseDC. Drawing is clipped.
 */
FS_API FsResult fs_get_dc(FsSurface surface, FsDc *dc);
FS_API FsResult fs_dc_fill(FsDc dc, const FsRect *rect, uint32_t color, uint8_t rop3);

/*
 * GetDC and ReleaseDC for a GDI of the caller's, such as Wine's, which draws in the surface's
 * memory. This also takes the formats R5G6B5, X1R5G5B5, A1R5G5B5 and R8G8B8.
 */
FS_API FsResult fs_get_dc_memory(FsSurface surface, FsLocked *locked);
FS_API FsResult fs_release_dc_memory(FsSurface surface);

/* ClearType text: `coverage` is rows without padding, of 0x00RRGGBB, one for each subpixel. */
FS_API FsResult fs_dc_draw_text(FsDc dc, const FsRect *rect, const uint32_t *coverage,
                                uint32_t color);

#endif
