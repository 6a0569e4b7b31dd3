#include "driver/d3d9/storage.h"

#include <stdlib.h>

#include "driver/runtime/lock.h"

enum {
    PITCH_ALIGNMENT_BYTES = 4
};

static uint64_t pitch_of(const Layout *layout)
{
    const FsFormatInfo *info = &layout->format->info;
    return align_up(divide_round_up(layout->width, info->block_width) * MAX(info->block_bytes, 1),
                    PITCH_ALIGNMENT_BYTES);
}

static uint64_t block_rows_of(const Layout *layout)
{
    return divide_round_up(layout->height, layout->format->info.block_height);
}

static uint64_t rows_of(const Layout *layout)
{
    return block_rows_of(layout) + (d3d_format_is_planar(layout->format) ? layout->height / 2 : 0);
}

/* A program writes whole blocks of ATI2, which reach up to three rows past the last. */
static uint64_t overhang_bytes_of(const Storage *storage)
{
    return d3d_format_hides_blocks(storage->layout.format) ? 3 * (uint64_t)storage->pitch_bytes : 0;
}

/*
 * Describes a surface that holds `size_bytes` contiguously. Its full rows are 64 KiB, which needs
 * no padding.
 */
static AllocationDesc dwords_for(uint64_t size_bytes)
{
    const uint64_t dwords = divide_round_up(size_bytes, 4);
    return (AllocationDesc){low_dword(MIN(dwords, SURFACE_MAX_SIDE)),
                            low_dword(divide_round_up(dwords, SURFACE_MAX_SIDE)),
                            .format = FORMAT_B8G8R8A8};
}

static PixelFormat carrier_of(const D3dFormat *format)
{
    const uint32_t bytes = format->info.block_bytes;
    if (format->hardware) {
        return format->hardware;
    }
    return bytes % 8 == 0 ? FORMAT_R16G16B16A16_FLOAT
           : bytes == 4   ? FORMAT_B8G8R8A8
           : bytes == 2   ? FORMAT_B5G6R5
                          : FORMAT_A8;
}

static uint64_t carrier_columns(const D3dFormat *format, uint32_t columns)
{
    return divide_round_up(columns, format->info.block_width) * format->info.block_bytes /
           format_info(carrier_of(format))->pixel_bytes;
}

static AllocationDesc carrier_desc(const Layout *layout)
{
    if (layout->is_flat) {
        return dwords_for(pitch_of(layout) * rows_of(layout) * layout->depth);
    }
    return (AllocationDesc){low_dword(carrier_columns(layout->format, layout->width)),
                            low_dword(block_rows_of(layout)), carrier_of(layout->format),
                            .yuv_flags = d3d_format_yuv_flags(layout->format),
                            .samples = layout->samples};
}

bool layout_fits(const Layout *layout, bool for_device)
{
    const double size_bytes = (double)pitch_of(layout) * (double)rows_of(layout) * layout->depth;
    if (!for_device || size_bytes > INT32_MAX) {
        return size_bytes <= INT32_MAX && MAX(layout->width, layout->height) <= INT32_MAX;
    }
    const AllocationDesc carrier = carrier_desc(layout);
    return MAX(carrier.width, carrier.height) <= SURFACE_MAX_SIDE &&
           size_bytes <= 4.0 * SURFACE_MAX_SIDE * SURFACE_MAX_SIDE;
}

Storage storage_of(Layout layout)
{
    return (Storage){layout, low_dword(pitch_of(&layout)),
                     .slice_pitch_bytes = low_dword(pitch_of(&layout) * rows_of(&layout))};
}

void storage_free(Storage *storage)
{
    allocation_release(storage->system);
    allocation_release(storage->video);
    free(storage->is_shared ? NULL : storage->scratch);
    *storage = (Storage){storage->layout, storage->pitch_bytes,
                         .slice_pitch_bytes = storage->slice_pitch_bytes};
}

/* Only a software device keeps an opaque depth format here, and the GPU never sees it. */
FsResult storage_add_system(Storage *storage, D3dDevice *device)
{
    AllocationDesc whole = dwords_for(storage_size_bytes(storage) + overhang_bytes_of(storage));
    AllocationDesc carrier = carrier_desc(&storage->layout);
    Allocation *memory = NULL;
    whole.cpu_visible = carrier.cpu_visible = true;
    carrier.samples = 0;
    Status status = device_create_allocation(device->gpu, whole, &memory);
    if (status == STATUS_SUCCESS && !storage->layout.is_flat && !format_is_tiled(carrier.format)) {
        status = allocation_create_over(&device->gpu->kernel->memory, &carrier, memory, 0,
                                        storage->pitch_bytes, &storage->system);
        allocation_release(memory);
    } else {
        storage->system = memory;
    }
    return status == STATUS_GRAPHICS_NO_VIDEO_MEMORY ? FS_ERR_OUTOFMEMORY : result_of(status);
}

FsResult storage_add_video(Storage *storage, D3dDevice *device, AllocationPriority priority)
{
    AllocationDesc desc = carrier_desc(&storage->layout);
    desc.priority = priority;
    return result_of(device_create_allocation(device->gpu, desc, &storage->video));
}

FsResult storage_add_scratch(Storage *storage)
{
    storage->scratch =
        calloc(1, (size_t)(storage_size_bytes(storage) + overhang_bytes_of(storage)));
    return storage->scratch ? FS_OK : FS_ERR_OUTOFMEMORY;
}

FsResult storage_add_block(Storage *block, D3dDevice *device, uint64_t size_bytes)
{
    size_bytes += overhang_bytes_of(block);
    if (!device) {
        block->scratch = calloc(1, (size_t)size_bytes);
        return block->scratch ? FS_OK : FS_ERR_OUTOFMEMORY;
    }
    /* The last row of a flat level's carrier may reach past the level. */
    const uint64_t slack_bytes = block->layout.is_flat ? 4 * SURFACE_MAX_SIDE : 0;
    AllocationDesc desc = dwords_for(size_bytes + slack_bytes);
    desc.cpu_visible = true;
    const Status status = desc.height <= SURFACE_MAX_SIDE
                              ? device_create_allocation(device->gpu, desc, &block->system)
                              : STATUS_GRAPHICS_NO_VIDEO_MEMORY;
    return status == STATUS_GRAPHICS_NO_VIDEO_MEMORY ? FS_ERR_OUTOFMEMORY : result_of(status);
}

FsResult storage_place_in_block(Storage *storage, const Storage *block, uint64_t offset_bytes)
{
    storage->is_shared = true;
    if (block->scratch) {
        storage->scratch = block->scratch + offset_bytes;
        return FS_OK;
    }
    AllocationDesc carrier = carrier_desc(&storage->layout);
    carrier.cpu_visible = true;
    return result_of(allocation_create_over(
        block->system->manager, &carrier, block->system, low_dword(offset_bytes),
        storage->layout.is_flat ? 4 * carrier.width : storage->pitch_bytes, &storage->system));
}

Rect storage_carrier_rect(const Storage *storage, Rect rect)
{
    const D3dFormat *format = storage->layout.format;
    const uint32_t rows = format->info.block_height;
    if (storage->layout.is_flat) {
        return allocation_rect(storage_allocation(storage));
    }
    return (Rect){(int32_t)carrier_columns(format, (uint32_t)rect.left), rect.top / (int32_t)rows,
                  (int32_t)carrier_columns(format, (uint32_t)rect.right),
                  (int32_t)divide_round_up((uint32_t)rect.bottom, rows)};
}

/*
 * The surface aliases its owner's memory at the pitch that Windows uses. When DISCARD renames that
 * memory, the surface is recreated over the new instance.
 */
static Status lock_surface(Storage *storage, Device *gpu, uint32_t flags, Operation *operation)
{
    Allocation *surface = storage->system;
    Allocation *memory = allocation_retain(surface->owner);
    Allocation *renamed = NULL;
    Status status = device_lock(gpu, &memory, flags, &(MappedSurface){0}, operation);
    if (status == STATUS_SUCCESS && memory != surface->owner) {
        status = allocation_create_over(&gpu->kernel->memory, &surface->info.desc, memory, 0,
                                        storage->pitch_bytes, &renamed);
    }
    if (renamed) {
        storage->system = renamed;
        allocation_release(surface);
    }
    allocation_release(memory);
    return status;
}

/* The GPU will never touch a removed device's memory again, so there is nothing to wait for. */
FsResult storage_lock(Storage *storage, D3dDevice *device, uint32_t flags, Operation *operation)
{
    if (storage->scratch) {
        return FS_OK;
    }
    if (storage->is_shared) {
        flags &= ~(uint32_t)LOCK_DISCARD; /* the other levels must stay where they are */
    }
    const Status status =
        storage->system->is_handle
            ? lock_surface(storage, device->gpu, flags, operation)
            : device_lock(device->gpu, &storage->system, flags, &(MappedSurface){0}, operation);
    return device_removed_reason(device->gpu) ? FS_OK : result_of(status);
}

uint8_t *storage_bytes(const Storage *storage)
{
    return storage->scratch ? storage->scratch
                            : allocation_map(storage->system->manager, storage->system);
}

size_t storage_offset(const Storage *storage, uint32_t x, uint32_t y, uint32_t z)
{
    const FsFormatInfo *info = &storage->layout.format->info;
    return (size_t)z * storage->slice_pitch_bytes +
           (size_t)(y / info->block_height) * storage->pitch_bytes +
           (size_t)(x / info->block_width) * MAX(info->block_bytes, 1);
}
