#include "workloads/depth/image.h"

#include <stdlib.h>

bool depth_image_init(DepthImage *image, uint32_t width, uint32_t height)
{
    const size_t pixels = (size_t)width * height;
    *image = (DepthImage){width, height, calloc(pixels, DEPTH_IMAGE_BYTES), calloc(pixels, 1)};
    return image->depth && image->stencil;
}

void depth_image_free(DepthImage *image)
{
    free(image->depth);
    free(image->stencil);
}

DepthLoss depth_image_compare(const DepthImage *original, const DepthImage *copy)
{
    const size_t pixels = depth_image_pixels(original);
    uint32_t worst = 0;
    uint64_t sum = 0;
    uint64_t changed = 0;
    for (size_t i = 0; i < pixels; i++) {
        const uint32_t before = depth_image_at(original, i);
        const uint32_t after = depth_image_at(copy, i);
        const uint32_t error = MAX(before, after) - MIN(before, after);
        worst = MAX(worst, error);
        sum += error;
        changed += original->stencil[i] != copy->stencil[i];
    }
    return (DepthLoss){(double)worst / UINT32_MAX, (double)sum / (double)pixels / UINT32_MAX,
                       changed};
}
