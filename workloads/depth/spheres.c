#include "workloads/depth/spheres.h"

#include <math.h>

/* A near plane this close spends most of the depth range on the first metre. */
#define NEAR_M 0.01
#define FAR_M 1000.0
#define EYE_HEIGHT_M 2.6
#define HALF_VIEW_SLOPE 0.32 /* less than the camera's tilt, so every ray meets the floor */
#define FOG_M 16.0           /* the distance at which half of the light is lost */
#define AMBIENT 0.22

/* In metres from the eye: x to the right, y up the picture and z into it. */
typedef struct Vec3 {
    double x, y, z;
} Vec3;

/* The camera looks down by the small angle of a 5-12-13 triangle. */
static const Vec3 up = {0, 12.0 / 13, -5.0 / 13};
static const Vec3 forward = {0, 5.0 / 13, 12.0 / 13};
static const Vec3 to_light = {-6.0 / 11, 7.0 / 11, -6.0 / 11};

/* Positions are measured along the floor. */
static const struct {
    double right_m, ahead_m, radius_m;
} spheres[] = {
    {0.1, 5.6, 0.95},  {-2.1, 5.0, 0.6}, {4.0, 9.0, 0.75},  {2.0, 4.7, 0.55},
    {-4.3, 8.8, 0.75}, {-0.9, 3.7, 0.3}, {-2.5, 11.5, 0.6},
};

/* With no stencil bit set, and then for each bit. */
static const uint32_t colors[] = {0xe4e4e4, 0x5c8fd6, 0xff6b57, 0xffc93c, 0x5fd47a,
                                  0x3fd8e0, 0xb98cff, 0xff8fcf, 0xff9a3c};
_Static_assert(COUNT_OF(spheres) + 2 == COUNT_OF(colors), "a colour for each stencil bit");

static double dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec3 cross(Vec3 a, Vec3 b)
{
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Vec3 scaled(Vec3 a, double factor)
{
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static Vec3 difference(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

/*
 * The ray through a pixel's centre, with a z of 1. A picture of any shape is cropped from one that
 * is 2:1.
 */
static Vec3 ray_through(const DepthImage *image, uint32_t x, uint32_t y)
{
    const double slope = HALF_VIEW_SLOPE / MAX(image->height, image->width / 2.0);
    return (Vec3){(2.0 * x + 1 - image->width) * slope, (image->height - 2.0 * y - 1) * slope, 1};
}

/* The z at which the ray enters it, or FAR_M. */
static double sphere_hit_m(Vec3 ray, size_t index)
{
    const double radius_m = spheres[index].radius_m;
    Vec3 centre =
        difference(scaled(forward, spheres[index].ahead_m), scaled(up, EYE_HEIGHT_M - radius_m));
    centre.x = spheres[index].right_m;
    const double along = dot(ray, centre);
    const double discriminant =
        along * along - dot(ray, ray) * (dot(centre, centre) - radius_m * radius_m);
    return discriminant < 0 ? FAR_M : (along - sqrt(discriminant)) / dot(ray, ray);
}

static void trace_pixel(DepthImage *image, uint32_t x, uint32_t y)
{
    const Vec3 ray = ray_through(image, x, y);
    double z_m = -EYE_HEIGHT_M / dot(ray, up);
    const Vec3 floor_point = scaled(ray, z_m);
    uint8_t stencil = (lround(floor_point.x) + lround(dot(floor_point, forward))) % 2 != 0;
    for (size_t i = 0; i < COUNT_OF(spheres); i++) {
        const double hit_m = sphere_hit_m(ray, i);
        if (hit_m < z_m) {
            z_m = hit_m;
            stencil = (uint8_t)(2U << i);
        }
    }
    const double depth = FAR_M / (FAR_M - NEAR_M) * (1 - NEAR_M / z_m);
    const size_t index = (size_t)y * image->width + x;
    store_le32(image->depth + index * DEPTH_IMAGE_BYTES, (uint32_t)llround(depth * UINT32_MAX));
    image->stencil[index] = stencil;
}

void spheres_trace(DepthImage *image)
{
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            trace_pixel(image, x, y);
        }
    }
}

static Vec3 position_at(const DepthImage *image, uint32_t x, uint32_t y)
{
    const double depth = (double)depth_image_at(image, (size_t)y * image->width + x) / UINT32_MAX;
    return scaled(ray_through(image, x, y), NEAR_M / (1 - depth * (FAR_M - NEAR_M) / FAR_M));
}

static double brightness_at(const DepthImage *image, uint32_t x, uint32_t y)
{
    const Vec3 across = difference(position_at(image, MIN(x + 1, image->width - 1), y),
                                   position_at(image, MAX(x, 1) - 1, y));
    const Vec3 down = difference(position_at(image, x, MIN(y + 1, image->height - 1)),
                                 position_at(image, x, MAX(y, 1) - 1));
    const Vec3 normal = cross(across, down);
    const double facing = dot(normal, to_light);
    const double diffuse = facing > 0 ? facing / sqrt(dot(normal, normal)) : 0;
    const double haze = position_at(image, x, y).z / FOG_M;
    return (AMBIENT + (1 - AMBIENT) * diffuse) / (1 + haze * haze * haze);
}

static uint32_t shade_pixel(const DepthImage *image, uint32_t x, uint32_t y)
{
    const unsigned stencil = image->stencil[(size_t)y * image->width + x];
    const uint32_t color = colors[stencil ? 1 + __builtin_ctz(stencil) : 0];
    const double brightness = brightness_at(image, x, y);
    uint32_t lit = 0xff000000;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        lit |= (uint32_t)((color >> shift & 0xff) * brightness) << shift;
    }
    return lit;
}

void spheres_shade(const DepthImage *image, uint8_t *pixels)
{
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++, pixels += sizeof(uint32_t)) {
            store_le32(pixels, shade_pixel(image, x, y));
        }
    }
}
