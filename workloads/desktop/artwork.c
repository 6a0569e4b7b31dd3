#include "workloads/desktop/artwork.h"

#include <stdlib.h>

#include "sim/util/endian.h"

/* Places in an image, and weights, are fractions of ONE. */
enum {
    ONE = 1 << 14,
    HILL_COUNT = 4,
};

#define PERCENT(n) ((n)*ONE / 100)

static uint32_t mix(uint32_t from, uint32_t to, int32_t weight)
{
    const uint32_t share = (uint32_t)MIN(MAX(weight, 0), ONE);
    uint32_t color = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const uint32_t sum = (from >> shift & 0xff) * (ONE - share) + (to >> shift & 0xff) * share;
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

static void put(const SurfaceView *image, uint32_t x, uint32_t y, uint32_t color)
{
    store_le32(view_row(image, y) + (size_t)4 * x, color);
}

static int32_t place_of(uint32_t offset, uint32_t length)
{
    return (int32_t)(offset * ONE / length);
}

/* Hills, one before the other: their colours, and their crests in each of some columns. */
typedef struct Hills {
    uint32_t colors[HILL_COUNT];
    int32_t crests[HILL_COUNT][SHADER_MOST_COLUMNS];
} Hills;

/* A hill's weight rises to ONE over a pixel, which smooths its edge. */
static void draw_hills(const Hills *hills, const SurfaceView *image, Interval columns, uint32_t y)
{
    const int32_t height = (int32_t)image->height;
    const int32_t place = place_of(y, image->height);
    const int32_t solid = place - (ONE + height - 1) / height;
    const size_t count = columns.end - columns.begin;
    uint8_t *pixels = view_row(image, y) + (size_t)4 * columns.begin;
    for (size_t i = 0; i < HILL_COUNT; i++) {
        const int32_t *crests = hills->crests[i];
        const uint32_t color = hills->colors[i];
        for (size_t x = 0; x < count; x++) {
            if (crests[x] < place) {
                store_le32(pixels + 4 * x, crests[x] <= solid
                                               ? color
                                               : mix(load_le32(pixels + 4 * x), color,
                                                     (place - crests[x]) * height));
            }
        }
    }
}

void wallpaper_shade(const SurfaceView *image, Interval columns)
{
    Hills swells = {.colors = {0xff1f6a9c, 0xff18578a, 0xff124272, 0xff0d2f58}};
    int32_t slants[SHADER_MOST_COLUMNS] = {0};
    for (uint32_t x = columns.begin; x < columns.end; x++) {
        const int32_t place = place_of(x, image->width);
        slants[x - columns.begin] = place / 3;
        for (int32_t i = 0; i < HILL_COUNT; i++) {
            swells.crests[i][x - columns.begin] =
                PERCENT(48 + 13 * i) + wave(place * (4 + i) / 6 + PERCENT(23 * i)) / 16;
        }
    }
    for (uint32_t y = 0; y < image->height; y++) {
        const int32_t place = place_of(y, image->height);
        uint8_t *pixels = view_row(image, y) + (size_t)4 * columns.begin;
        for (size_t x = 0; x < columns.end - columns.begin; x++) {
            store_le32(pixels + 4 * x, mix(0xff1b3c74, 0xff4aa8c8, place + slants[x]));
        }
        draw_hills(&swells, image, columns, y);
    }
}

void landscape_shade(const SurfaceView *image, Interval columns)
{
    const Point size = {(int32_t)image->width, (int32_t)image->height};
    const int32_t radius_px = size.y / 9;
    Hills ridges = {.colors = {0xffc0708a, 0xff85507e, 0xff4d3868, 0xff232446}};
    for (uint32_t x = columns.begin; x < columns.end; x++) {
        const int32_t place = place_of(x, image->width);
        for (int32_t i = 0; i < HILL_COUNT; i++) {
            const int32_t phase = place * (5 - i) / 2 + PERCENT(37 * i);
            ridges.crests[i][x - columns.begin] = PERCENT(38 + 14 * i) + place / 8 +
                                                  zigzag(phase) / 14 + zigzag(phase * 10 / 3) / 60 +
                                                  wave(phase * 9) / 300;
        }
    }
    for (uint32_t y = 0; y < image->height; y++) {
        const uint32_t sky = mix(0xff5468b8, 0xffffb070, place_of(y, image->height) * 2);
        for (uint32_t x = columns.begin; x < columns.end; x++) {
            const Point from_sun = {(int32_t)x - size.x * 3 / 4, (int32_t)y - size.y / 3};
            const int32_t inside =
                radius_px * radius_px - from_sun.x * from_sun.x - from_sun.y * from_sun.y;
            put(image, x, y, mix(sky, 0xfffff2c0, inside * (ONE / (2 * radius_px))));
        }
        draw_hills(&ridges, image, columns, y);
    }
}

void shadow_shade(const SurfaceView *image, Interval columns)
{
    for (uint32_t y = 0; y < image->height; y++) {
        const uint32_t down = MIN(MIN(y, image->height - 1 - y), SHADOW_PX);
        for (uint32_t x = columns.begin; x < columns.end; x++) {
            const uint32_t across = MIN(MIN(x, image->width - 1 - x), SHADOW_PX);
            const int32_t depth = (int32_t)(across * down * ONE / (SHADOW_PX * SHADOW_PX));
            put(image, x, y, mix(0, 0x70000000, depth * depth / ONE));
        }
    }
}

static void paint_image(const void *context, const SurfaceView *image)
{
    Shader *const *shade = context;
    for (uint32_t x = 0; x < image->width; x += SHADER_MOST_COLUMNS) {
        (*shade)(image, (Interval){x, MIN(x + SHADER_MOST_COLUMNS, image->width)});
    }
}

Status artwork_create(Gdi *gdi, Shader *shade, Point size, Allocation **texture)
{
    const Status status = gdi_create_surface(gdi, GDI_SURFACE_TEXTURE, (uint32_t)size.x,
                                             (uint32_t)size.y, FORMAT_B8G8R8A8, texture);
    return status == STATUS_SUCCESS ? gdi_upload_painted(gdi, *texture, paint_image, &shade)
                                    : status;
}
