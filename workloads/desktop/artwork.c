#include "workloads/desktop/artwork.h"

#include <stdlib.h>

#include "sim/util/endian.h"

/* Places in an image, and weights, are fractions of ONE. */
enum {
    ONE = 1 << 14
};

#define PERCENT(n) ((n)*ONE / 100)

static uint32_t mix(uint32_t from, uint32_t to, int32_t weight)
{
    if (weight <= 0 || weight >= ONE) {
        return weight <= 0 ? from : to;
    }
    uint32_t color = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const uint32_t sum = (from >> shift & 0xff) * (uint32_t)(ONE - weight) +
                             (to >> shift & 0xff) * (uint32_t)weight;
        color |= sum / ONE << shift;
    }
    return color;
}

/* Between -ONE and ONE with a period of ONE, from a phase that is not negative. */
static int32_t zigzag(int32_t phase)
{
    return abs(phase % ONE * 4 - 2 * ONE) - ONE;
}

/* A zigzag with its corners rounded, which is close to a cosine. */
static int32_t wave(int32_t phase)
{
    const int32_t line = zigzag(phase);
    return line * (3 * ONE - line * line / ONE) / (2 * ONE);
}

static Point place_of(Point at, Point size)
{
    return (Point){at.x * ONE / size.x, at.y * ONE / size.y};
}

uint32_t wallpaper_shade(Point at, Point size)
{
    static const uint32_t swells[] = {0xff1f6a9c, 0xff18578a, 0xff124272, 0xff0d2f58};
    const Point place = place_of(at, size);
    uint32_t color = mix(0xff1b3c74, 0xff4aa8c8, place.y + place.x / 3);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(swells); i++) {
        const int32_t crest =
            PERCENT(48 + 13 * i) + wave(place.x * (4 + i) / 6 + PERCENT(23 * i)) / 16;
        /* The weight rises to ONE over a pixel, which smooths the edge. */
        color = mix(color, swells[i], (place.y - crest) * size.y);
    }
    return color;
}

uint32_t landscape_shade(Point at, Point size)
{
    static const uint32_t ridges[] = {0xffc0708a, 0xff85507e, 0xff4d3868, 0xff232446};
    const Point place = place_of(at, size);
    const Point from_sun = {at.x - size.x * 3 / 4, at.y - size.y / 3};
    const int32_t radius_px = size.y / 9;
    const int32_t inside =
        radius_px * radius_px - from_sun.x * from_sun.x - from_sun.y * from_sun.y;
    uint32_t color = mix(0xff5468b8, 0xffffb070, place.y * 2);
    color = mix(color, 0xfffff2c0, inside * (ONE / (2 * radius_px)));
    for (int32_t i = 0; i < (int32_t)COUNT_OF(ridges); i++) {
        const int32_t phase = place.x * (5 - i) / 2 + PERCENT(37 * i);
        const int32_t crest = PERCENT(38 + 14 * i) + place.x / 8 + zigzag(phase) / 14 +
                              zigzag(phase * 10 / 3) / 60 + wave(phase * 9) / 300;
        color = mix(color, ridges[i], (place.y - crest) * size.y);
    }
    return color;
}

uint32_t shadow_shade(Point at, Point size)
{
    const int32_t across = MIN(MIN(at.x, size.x - 1 - at.x), SHADOW_PX);
    const int32_t down = MIN(MIN(at.y, size.y - 1 - at.y), SHADOW_PX);
    const int32_t depth = across * down * ONE / (SHADOW_PX * SHADOW_PX);
    return mix(0, 0x70000000, depth * depth / ONE);
}

Status artwork_create(Gdi *gdi, Shader *shade, Point size, Allocation **texture)
{
    Status status = gdi_create_surface(gdi, GDI_SURFACE_TEXTURE, (uint32_t)size.x, (uint32_t)size.y,
                                       FORMAT_B8G8R8A8, texture);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    uint8_t *pixels = malloc((size_t)size.x * (size_t)size.y * 4);
    if (!pixels) {
        return STATUS_NO_MEMORY;
    }
    uint8_t *pixel = pixels;
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x++, pixel += 4) {
            store_le32(pixel, shade((Point){x, y}, size));
        }
    }
    status = gdi_upload(gdi, *texture, pixels);
    free(pixels);
    return status;
}
