/* Depth and stencil in the application's own memory. */
#ifndef WORKLOADS_DEPTH_IMAGE_H
#define WORKLOADS_DEPTH_IMAGE_H

#include "sim/util/endian.h"
#include "workloads/depth/results.h"

enum {
    DEPTH_IMAGE_BYTES = 4
};

/* The planes are rows of D32_LOCKABLE and of S8_LOCKABLE, without padding. */
typedef struct DepthImage {
    uint32_t width, height;
    uint8_t *depth, *stencil;
} DepthImage;

/* The image starts as zeros, and must be freed even after a failure. */
bool depth_image_init(DepthImage *image, uint32_t width, uint32_t height);
void depth_image_free(DepthImage *image);

static inline size_t depth_image_pixels(const DepthImage *image)
{
    return (size_t)image->width * image->height;
}

static inline uint32_t depth_image_at(const DepthImage *image, size_t index)
{
    return load_le32(image->depth + index * DEPTH_IMAGE_BYTES);
}

/* The two images must be the same size. */
DepthLoss depth_image_compare(const DepthImage *original, const DepthImage *copy);

#endif
