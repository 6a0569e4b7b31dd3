/* Pictures on the host, and their comparison. */
#include <stdlib.h>
#include <string.h>

#include "analysis/conform/bench.h"
#include "sim/pixel/color.h"
#include "sim/surface_layout.h"
#include "sim/util/text.h"

static size_t bytes_of(const Bitmap *bitmap)
{
    return (size_t)bitmap->size.width * surface_lines(bitmap->format, bitmap->size.height) *
           format_info(bitmap->format)->pixel_bytes;
}

Bitmap bitmap_create(Trial *trial, PixelFormat format, Size size)
{
    Bitmap bitmap = {format, size, NULL};
    bitmap.bytes = trial_allocate(trial, bytes_of(&bitmap));
    return bitmap;
}

Bitmap bitmap_noise(Trial *trial, PixelFormat format, Size size)
{
    const Bitmap bitmap = bitmap_create(trial, format, size);
    for (size_t i = 0, count = bytes_of(&bitmap); i < count; i++) {
        bitmap.bytes[i] = (uint8_t)trial_random(trial);
    }
    return bitmap;
}

Bitmap bitmap_pattern(Trial *trial, Size size, uint32_t seed)
{
    const Bitmap bitmap = bitmap_create(trial, FORMAT_B8G8R8A8, size);
    for (uint32_t y = 0; y < size.height; y++) {
        for (uint32_t x = 0; x < size.width; x++) {
            const uint32_t blue = ((x / 16 + y / 16) % 2 * 128 + seed * 37) & 0xff;
            bitmap_pixels(&bitmap)[y * size.width + x] =
                OPAQUE | x * 255 / size.width << 16 | y * 255 / size.height << 8 | blue;
        }
    }
    return bitmap;
}

Bitmap bitmap_convert(Trial *trial, const Bitmap *source, PixelFormat format)
{
    const Bitmap target = bitmap_create(trial, format, source->size);
    ColorConverter *converter = trial_allocate(trial, sizeof *converter);
    color_converter_select(converter, source->format, format, false);
    for (uint32_t y = 0; y < source->size.height; y++) {
        color_convert(converter, bitmap_at(&target, 0, y), bitmap_at(source, 0, y),
                      source->size.width);
    }
    return target;
}

void bitmap_paste(const Bitmap *target, Point at, const Bitmap *source)
{
    const Rect rect =
        rect_intersection(rect_at(at.x, at.y, source->size.width, source->size.height),
                          rect_at(0, 0, target->size.width, target->size.height));
    for (int32_t y = rect.top; !rect_is_empty(rect) && y < rect.bottom; y++) {
        memcpy(bitmap_at(target, (uint32_t)rect.left, (uint32_t)y),
               bitmap_at(source, (uint32_t)(rect.left - at.x), (uint32_t)(y - at.y)),
               (size_t)rect_width(rect) * format_info(source->format)->pixel_bytes);
    }
}

static uint64_t value_at(const Bitmap *bitmap, uint32_t index)
{
    const uint32_t pixel_bytes = format_info(bitmap->format)->pixel_bytes;
    uint64_t value = 0;
    memcpy(&value, bitmap->bytes + (size_t)index * pixel_bytes, pixel_bytes);
    return value;
}

static bool is_near(uint64_t a, uint64_t b, uint32_t tolerance)
{
    bool near = true;
    for (; a != b; a >>= 8, b >>= 8) {
        near &= (uint32_t)abs((int)(a & 0xff) - (int)(b & 0xff)) <= tolerance;
    }
    return near;
}

/* A format that is no colour is drawn in the grey of its top byte. */
static void draw(Trial *trial, const Bitmap *bitmap, uint32_t *picture)
{
    const bool is_color = format_supports(bitmap->format, SUPPORT_RENDER_TARGET);
    const Bitmap colors = is_color ? bitmap_convert(trial, bitmap, FORMAT_B8G8R8X8) : *bitmap;
    const uint32_t top_shift = 8 * (format_info(bitmap->format)->pixel_bytes - 1);
    for (uint32_t i = 0; i < bitmap->size.width * bitmap->size.height; i++) {
        const uint64_t value = value_at(&colors, i);
        picture[i] = OPAQUE | low_dword(is_color ? value : (value >> top_shift) * 0x010101);
    }
}

/* The difference shows the wrong pixels in red, on a dim copy of what was expected. */
static void keep_pictures(Trial *trial, const Bitmap *expected, const Bitmap *got,
                          uint32_t tolerance)
{
    CaseResult *result = trial->result;
    const uint32_t count = expected->size.width * expected->size.height;
    if (count > CASE_MOST_PIXELS) {
        return;
    }
    result->picture_size = expected->size;
    draw(trial, expected, result->pictures[0]);
    draw(trial, got, result->pictures[1]);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_right = is_near(value_at(expected, i), value_at(got, i), tolerance);
        result->pictures[2][i] =
            OPAQUE | (is_right ? (result->pictures[0][i] >> 10 & 0x3f) * 0x010101 : 0xff0000);
    }
}

void expect_bitmap(Trial *trial, const Bitmap *expected, const Bitmap *got, uint32_t tolerance)
{
    const Size size = expected->size;
    const int digits = 2 * (int)format_info(expected->format)->pixel_bytes;
    char text[sizeof trial->result->expected] = "";
    text_append(text, sizeof text, "a picture of %ux%u", size.width, size.height);
    EXPECT_THAT(got->size.width == size.width && got->size.height == size.height, text,
                "one of %ux%u", got->size.width, got->size.height);
    uint32_t wrong = 0;
    uint32_t first = 0;
    for (uint32_t i = size.width * size.height; i-- > 0;) {
        if (!is_near(value_at(expected, i), value_at(got, i), tolerance)) {
            wrong++;
            first = i;
        }
    }
    if (wrong > 0) {
        keep_pictures(trial, expected, got, tolerance);
        snprintf(text, sizeof text, "%0*llx at %u,%u of the %s picture", digits,
                 (unsigned long long)value_at(expected, first), first % size.width,
                 first / size.width, format_info(expected->format)->name);
        trial_fail(trial, text, "%0*llx; %u of %u pixels differ", digits,
                   (unsigned long long)value_at(got, first), wrong, size.width * size.height);
    }
}

Rect random_rect(Trial *trial, Size within)
{
    const uint32_t width = 1 + trial_below(trial, within.width);
    const uint32_t height = 1 + trial_below(trial, within.height);
    const uint32_t left = trial_below(trial, within.width - width + 1);
    const uint32_t top = trial_below(trial, within.height - height + 1);
    return rect_at((int32_t)left, (int32_t)top, width, height);
}
