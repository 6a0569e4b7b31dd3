#include "gpu/card_pixels.h"

#include <string.h>

static void prepare(void *context, const void *card_plan)
{
    CardPixels *pixels = context;
    const SurfaceView *target = &((const CardPlan *)card_plan)->target;
    if (format_is_yuv(target->format)) {
        pixels->yuv = yuv_converter(target->yuv_flags, pixels->use_simd);
    } else {
        color_converter_select(&pixels->colors, FORMAT_B8G8R8A8, target->format, pixels->use_simd);
    }
}

/* Draws some columns of a row as B8G8R8A8. A picture of another size gives its nearest pixels. */
static void draw(const CardPixels *pixels, const CardPlan *plan, uint8_t *line, uint32_t y,
                 Interval columns)
{
    const SurfaceView *picture = &plan->picture;
    const SurfaceView *target = &plan->target;
    if (picture->width == 0) {
        test_card_draw(&plan->card, pixels->kernels, line, (int32_t)y, (int32_t)columns.begin,
                       (int32_t)columns.end);
        return;
    }
    const uint8_t *from = view_row(picture, y * picture->height / target->height);
    if (picture->width == target->width) {
        memcpy(line + (size_t)4 * columns.begin, from + (size_t)4 * columns.begin,
               (size_t)4 * (columns.end - columns.begin));
        return;
    }
    for (size_t x = columns.begin; x < columns.end; x++) {
        memcpy(line + 4 * x, from + 4 * (x * picture->width / target->width), 4);
    }
}

/* NV12's rows of chroma follow its rows of luma. */
static void paint_yuv(CardPixels *pixels, const CardPlan *plan, uint32_t row, Interval bytes)
{
    const SurfaceView *target = &plan->target;
    const bool chroma = row >= target->height;
    const YuvLine kind = chroma ? YUV_LINE_CHROMA : yuv_luma_line(target->format);
    const uint32_t y = chroma ? 2 * (row - target->height) : row;
    draw(pixels, plan, pixels->line, y,
         (Interval){bytes.begin / target->pixel_bytes & ~1U, bytes.end / target->pixel_bytes});
    const PixelRows line = one_row(view_row(target, row), pixels->line, target->width);
    yuv_write(&pixels->yuv, kind, &line, bytes);
}

static void paint_rgb(CardPixels *pixels, const CardPlan *plan, uint32_t row, Interval bytes)
{
    const SurfaceView *target = &plan->target;
    const uint32_t left = bytes.begin / target->pixel_bytes;
    const uint32_t right = bytes.end / target->pixel_bytes;
    const PixelRows span =
        one_row(view_row(target, row) + bytes.begin, pixels->line + (size_t)4 * left, right - left);
    const bool converts = !format_is_bgr32(target->format);
    const bool streams = view_bytes(target) >= STREAM_FROM_BYTES;
    draw(pixels, plan, converts || streams ? pixels->line : view_row(target, row), row,
         (Interval){left, right});
    if (converts) {
        color_convert_rows(&pixels->colors, &span);
    } else if (streams) {
        pixels->kernels->stream(&span, 0);
    }
}

static void paint(void *context, const void *card_plan, PixelSpan span)
{
    const CardPlan *plan = card_plan;
    const Interval bytes = {span.bytes.begin, MIN(span.bytes.end, view_row_bytes(&plan->target))};
    for (uint32_t row = span.rows.begin; row < span.rows.end; row++) {
        (format_is_yuv(plan->target.format) ? paint_yuv : paint_rgb)(context, plan, row, bytes);
    }
}

void card_pixels_init(CardPixels *pixels, bool use_simd)
{
    pixels->painter = (PixelPainter){prepare, paint, .context = pixels};
    pixels->use_simd = use_simd;
    pixels->kernels = pixel_kernels(use_simd);
}
