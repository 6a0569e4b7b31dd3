/* Surfaces of any format with a copy on the host, for tests of Blt and Present. */
#ifndef TESTS_DRIVER_SURFACES_H
#define TESTS_DRIVER_SURFACES_H

#include <stdlib.h>

#include "driver/runtime/blt.h"
#include "sim/util/endian.h"
#include "tests/driver/rig.h"

/* Rows without padding or tiles. */
typedef struct Image {
    AllocationDesc desc;
    size_t pixel_bytes;
    uint8_t *pixels; /* to be freed */
} Image;

static inline Image image_random(AllocationDesc desc, Random *random)
{
    const size_t pixel_bytes = format_info(desc.format)->pixel_bytes;
    const Image image = {desc, pixel_bytes, calloc((size_t)desc.width * desc.height, pixel_bytes)};
    REQUIRE(image.pixels);
    random_fill(random, image.pixels, pixel_bytes * desc.width * desc.height);
    return image;
}

static inline uint64_t image_get(const Image *image, uint32_t x, uint32_t y)
{
    const size_t index = (size_t)y * image->desc.width + x;
    return load_le(image->pixels + index * image->pixel_bytes, image->pixel_bytes);
}

static inline void image_set(const Image *image, uint32_t x, uint32_t y, uint64_t pixel)
{
    const size_t index = (size_t)y * image->desc.width + x;
    store_le(image->pixels + index * image->pixel_bytes, image->pixel_bytes, pixel);
}

static inline Allocation *surface_create(Device *device, AllocationDesc desc)
{
    Allocation *surface = NULL;
    REQUIRE(allocation_create(&device->kernel->memory, &desc, &surface) == STATUS_SUCCESS);
    return surface;
}

static inline Allocation *surface_from_image(Device *device, const Image *image)
{
    Allocation *surface = surface_create(device, image->desc);
    REQUIRE(device_upload(device, surface, image->pixels) == STATUS_SUCCESS);
    return surface;
}

static inline Image image_from_surface(Device *device, Allocation *surface)
{
    const Image image = image_random(surface->info.desc, &(Random){0});
    REQUIRE(BLOCKING(device_read_back, device, surface, image.pixels) == STATUS_SUCCESS);
    return image;
}

static inline BltArgs blt_of_whole(Allocation *source, Allocation *target)
{
    return (BltArgs){source, allocation_rect(source), target,
                     .target_rect = allocation_rect(target)};
}

#endif
