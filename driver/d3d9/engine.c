#include "driver/d3d9/engine.h"

#include <stdlib.h>
#include <string.h>

#include "driver/d3d9/chain.h"
#include "driver/d3d9/fill_block.h"
#include "driver/runtime/blt.h"

static Status allocation_of(const Resource *resource, Allocation **allocation)
{
    Chain *lender = resource->lender;
    if (lender && resource == lender->buffers[0]) {
        return swap_chain_back_buffer(chain_dxgi(lender), allocation);
    }
    const Status status = lender ? chain_stop_lending(lender) : STATUS_SUCCESS;
    *allocation = storage_allocation(&resource->storage);
    return status;
}

static FsResult lock_area(Area area, Operation *operation)
{
    return storage_lock(&area.resource->storage, area.resource->device, 0, operation);
}

static FsImage image_of(Area area)
{
    const Storage *storage = &area.resource->storage;
    return (FsImage){storage_bytes(storage) + storage_offset(storage, (uint32_t)area.rect.left,
                                                             (uint32_t)area.rect.top, 0),
                     storage->pitch_bytes, rect_width(area.rect), rect_height(area.rect),
                     area.resource->desc.format};
}

/*
 * The blit engine fills only formats of four 8-bit channels. Any other format is filled by
 * stretching one pixel of the colour over the rectangle.
 */
static Status gpu_fill(D3dDevice *device, Allocation *target, Rect rect, uint32_t color)
{
    const Rect pixel = {0, 0, 1, 1};
    if (format_is_8888(target->info.desc.format)) {
        return device_fill(device->gpu, target, rect, color);
    }
    Status status =
        device->swatch ? STATUS_SUCCESS
                       : device_create_allocation(device->gpu,
                                                  (AllocationDesc){1, 1, .format = FORMAT_B8G8R8A8},
                                                  &device->swatch);
    if (status == STATUS_SUCCESS) {
        status = device_fill(device->gpu, device->swatch, pixel, color);
    }
    return status == STATUS_SUCCESS
               ? device_blt(device->gpu, &(BltArgs){device->swatch, pixel, target,
                                                    .target_rect = rect, .raw_float = true})
               : status;
}

/* NV12 has one plane of U and V pairs. YV12 has a plane of V, and then one of U. */
static uint32_t chroma_plane_count(const Resource *surface)
{
    return surface->desc.format == FS_FORMAT_YV12 ? 2
                                                  : d3d_format_is_planar(resource_format(surface));
}

/* The bytes of one chroma plane that go with an area. */
static FsImage chroma_of(Area area, uint32_t plane)
{
    const Storage *storage = &area.resource->storage;
    const uint32_t planes = area.resource->desc.format == FS_FORMAT_YV12 ? 2 : 1;
    const uint32_t pitch_bytes = storage->pitch_bytes / planes;
    const size_t row = (plane * storage->layout.height + (uint32_t)area.rect.top) / 2;
    uint8_t *chroma =
        storage_bytes(storage) + storage_offset(storage, 0, storage->layout.height, 0);
    return (FsImage){chroma + row * pitch_bytes + (uint32_t)area.rect.left / planes, pitch_bytes,
                     rect_width(area.rect) / planes, rect_height(area.rect) / 2, FS_FORMAT_L8};
}

static void repeat_block(FsImage image, const uint8_t *block, FsFormatInfo shape)
{
    const uint64_t columns = divide_round_up(image.width, shape.block_width);
    uint8_t *first = image.bits;
    for (size_t x = 0; x < columns; x++) {
        memcpy(first + x * shape.block_bytes, block, shape.block_bytes);
    }
    for (size_t y = 1; y < divide_round_up(image.height, shape.block_height); y++) {
        memcpy(first + y * image.pitch_bytes, first, columns * shape.block_bytes);
    }
}

static bool processor_draws(const D3dDevice *device)
{
    return device->type != FS_DEVTYPE_NULLREF && device_has_pixels(device->gpu);
}

/* What no engine can write is a plain surface, and so lockable. The processor fills it. */
static FsResult fill_blocks(Area target, uint32_t color, Operation *operation)
{
    const D3dFormat *format = resource_format(target.resource);
    const FillBlock block = fill_block_of(format, color);
    const FsResult result = lock_area(target, operation);
    if (result == FS_OK && processor_draws(target.resource->device)) {
        repeat_block(image_of(target), block.bytes, format->info);
        if (format->info.format == FS_FORMAT_YV12) {
            repeat_block(chroma_of(target, 0), block.bytes + 2, format->info);
            repeat_block(chroma_of(target, 1), block.bytes + 1, format->info);
        } else if (d3d_format_is_planar(format)) {
            repeat_block(chroma_of(target, 0), block.bytes + 1,
                         (FsFormatInfo){.block_width = 2, .block_height = 1, .block_bytes = 2});
        }
    }
    return result;
}

FsResult engine_fill(Area target, uint32_t color, Operation *operation)
{
    D3dDevice *device = target.resource->device;
    if (d3d_device_is_lost(device) || d3d_format_is_null(resource_format(target.resource))) {
        return FS_OK;
    }
    if (!d3d_format_is_target(resource_format(target.resource))) {
        return fill_blocks(target, color, operation);
    }
    resource_note_written(target.resource);
    if (device->type != FS_DEVTYPE_HAL) {
        const FsResult result = lock_area(target, operation);
        const FsImage image = image_of(target);
        return result == FS_OK ? device->software.fill(device->software.context, &image, color)
                               : result;
    }
    Allocation *allocation = NULL;
    const Status status = allocation_of(target.resource, &allocation);
    return d3d_device_draw_result(device, status == STATUS_SUCCESS
                                              ? gpu_fill(device, allocation, target.rect, color)
                                              : status);
}

FsResult engine_clear_depth(Area target, uint32_t flags, float depth, uint8_t stencil,
                            Operation *operation)
{
    D3dDevice *device = target.resource->device;
    if (d3d_device_is_lost(device)) {
        return FS_OK;
    }
    if (device->type != FS_DEVTYPE_HAL) {
        const FsResult result = lock_area(target, operation);
        const FsImage image = image_of(target);
        return result == FS_OK ? device->software.clear_depth(device->software.context, &image,
                                                              flags, depth, stencil)
                               : result;
    }
    return d3d_device_draw_result(
        device, device_clear_depth(device->gpu, storage_allocation(&target.resource->storage),
                                   target.rect, flags, depth, stencil));
}

/* Copies from the bottom up when a top-down copy would overwrite rows that it has yet to read. */
static void copy_rows(const Storage *storage, const FsImage *target, const FsImage *source)
{
    const uint32_t block_width = storage->layout.format->info.block_width;
    const size_t row_bytes =
        storage_offset(storage, low_dword(align_up(target->width, block_width)), 0, 0);
    const size_t rows = divide_round_up(target->height, storage->layout.format->info.block_height) *
                        storage->layout.depth;
    for (size_t i = 0; i < rows; i++) {
        const size_t row = (uintptr_t)target->bits > (uintptr_t)source->bits ? rows - 1 - i : i;
        memmove((uint8_t *)target->bits + row * target->pitch_bytes,
                (const uint8_t *)source->bits + row * source->pitch_bytes, row_bytes);
    }
}

/* An FsImage cannot describe two planes, or begin inside a pair, so such YUV goes as RGB. */
static FsResult software_convert(const D3dDevice *device, const FsImage *to, Area source,
                                 uint32_t filter)
{
    const D3dFormat *format = resource_format(source.resource);
    const Storage *storage = &source.resource->storage;
    FsImage from = image_of(source);
    if (!d3d_format_is_planar(format) &&
        resource_keeps_blocks_whole(source.resource, source.rect)) {
        return device->software.blt(device->software.context, to, &from, filter);
    }
    const SurfaceView view = {.pixels = storage_bytes(storage),
                              .pitch_bytes = storage->pitch_bytes,
                              .width = storage->layout.width,
                              .height = storage->layout.height,
                              .pixel_bytes = format_info(format->hardware)->pixel_bytes,
                              .format = format->hardware,
                              .chroma_bytes =
                                  (uint64_t)storage->pitch_bytes * storage->layout.height};
    from = (FsImage){calloc((size_t)from.width * from.height, 4), 4 * from.width, from.width,
                     from.height, FS_FORMAT_X8R8G8B8};
    if (!from.bits) {
        return FS_ERR_OUTOFMEMORY;
    }
    const YuvConverter converter = yuv_converter(d3d_format_yuv_flags(format), false);
    yuv_read(&converter, &view, (Interval){(uint32_t)source.rect.left, (uint32_t)source.rect.right},
             (Interval){(uint32_t)source.rect.top, (uint32_t)source.rect.bottom}, from.bits,
             from.pitch_bytes);
    const FsResult result = device->software.blt(device->software.context, to, &from, filter);
    free(from.bits);
    return result;
}

static FsResult software_blt(const D3dDevice *device, Area target, Area source, uint32_t filter,
                             Operation *operation)
{
    /*
     * A nonzero substage means that the target is already locked, and the call was waiting for the
     * source.
     */
    FsResult result = operation->substage ? FS_OK : lock_area(target, operation);
    if (result == FS_OK) {
        result = lock_area(source, operation);
        operation->substage = result == RESULT_PENDING;
    }
    if (result != FS_OK) {
        return result;
    }
    const FsImage to = image_of(target);
    const FsImage from = image_of(source);
    if (to.format != from.format || !rects_match_in_size(target.rect, source.rect)) {
        return software_convert(device, &to, source, filter);
    }
    if (processor_draws(device)) {
        copy_rows(&target.resource->storage, &to, &from);
        for (uint32_t plane = 0; plane < chroma_plane_count(target.resource); plane++) {
            const FsImage chroma[] = {chroma_of(target, plane), chroma_of(source, plane)};
            copy_rows(&target.resource->storage, &chroma[0], &chroma[1]);
        }
    }
    return FS_OK;
}

/* FS_FILTER_NONE leaves the choice to the driver, which takes the engine's simplest path. */
static uint32_t drivers_filter(Area target, Area source)
{
    return format_is_8888(resource_format(target.resource)->hardware) &&
                   format_is_8888(resource_format(source.resource)->hardware)
               ? FS_FILTER_POINT
               : FS_FILTER_LINEAR;
}

static FsResult blt(Area target, Area source, uint32_t filter, Operation *operation)
{
    const D3dDevice *device = target.resource->device;
    /* The blit engine cannot write planar formats, so the processor copies them. */
    if (device->type != FS_DEVTYPE_HAL || d3d_format_is_planar(resource_format(target.resource))) {
        return software_blt(device, target, source, filter, operation);
    }
    const bool converts = target.resource->desc.format != source.resource->desc.format;
    BltArgs args = {.source_rect =
                        converts ? source.rect
                                 : storage_carrier_rect(&source.resource->storage, source.rect),
                    .target_rect = storage_carrier_rect(&target.resource->storage, target.rect),
                    .nearest = filter == FS_FILTER_POINT,
                    .raw_float = true};
    Status status = allocation_of(source.resource, &args.source);
    if (status == STATUS_SUCCESS) {
        status = allocation_of(target.resource, &args.target);
    }
    return d3d_device_draw_result(device, status == STATUS_SUCCESS ? device_blt(device->gpu, &args)
                                                                   : status);
}

static void rearrange_as_nv12(Area nv12, Area yv12)
{
    const FsImage luma[] = {image_of(nv12), image_of(yv12)};
    const FsImage pairs = chroma_of(nv12, 0);
    const FsImage v = chroma_of(yv12, 0);
    const FsImage u = chroma_of(yv12, 1);
    copy_rows(&nv12.resource->storage, &luma[0], &luma[1]);
    for (size_t y = 0; y < v.height; y++) {
        uint8_t *row = (uint8_t *)pairs.bits + y * pairs.pitch_bytes;
        for (size_t x = 0; x < v.width; x++) {
            row[2 * x] = ((const uint8_t *)u.bits)[y * u.pitch_bytes + x];
            row[2 * x + 1] = ((const uint8_t *)v.bits)[y * v.pitch_bytes + x];
        }
    }
}

/*
 * Nothing reads three planes, so YV12 is converted from a copy in NV12. The GPU never touches the
 * surface itself, and the copy is new, so neither has to be waited for.
 */
static FsResult convert_yv12(Area target, Area source, uint32_t filter, Operation *operation)
{
    Resource copy = {.device = source.resource->device, .desc = source.resource->desc};
    copy.desc.format = FS_FORMAT_NV12;
    copy.storage = storage_of(desc_layout(&copy.desc));
    FsResult result = storage_add_system(&copy.storage, copy.device);
    if (result == FS_OK && processor_draws(copy.device)) {
        rearrange_as_nv12(area_whole(&copy), area_whole(source.resource));
    }
    result = result ? result : blt(target, (Area){&copy, source.rect}, filter, operation);
    storage_free(&copy.storage);
    return result;
}

FsResult engine_blt(Area target, Area source, uint32_t filter, Operation *operation)
{
    if (rects_match_in_size(target.rect, source.rect)) {
        filter = FS_FILTER_POINT;
    } else if (filter == FS_FILTER_NONE) {
        filter = drivers_filter(target, source);
    }
    if (d3d_device_is_lost(target.resource->device) ||
        d3d_format_is_null(resource_format(target.resource)) ||
        d3d_format_is_null(resource_format(source.resource))) {
        return FS_OK;
    }
    resource_note_written(target.resource);
    return source.resource->desc.format == FS_FORMAT_YV12 &&
                   target.resource->desc.format != FS_FORMAT_YV12
               ? convert_yv12(target, source, filter, operation)
               : blt(target, source, filter, operation);
}
