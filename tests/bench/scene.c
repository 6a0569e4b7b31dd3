#include <stdlib.h>

#include "sim/util/endian.h"
#include "tests/bench/bench.h"
#include "tests/support/harness.h"

static uint32_t window_pixel(uint32_t x, uint32_t y, uint32_t noise)
{
    /* A third is opaque, a sixth is shadow, and the rest is clear. */
    const uint32_t across = (x * 6 / 480 + y / 32) % 6;
    if (across < 2) {
        return noise | 0xff000000;
    }
    return across == 2 ? (noise & 0x3f3f3f3f) | 0x40000000 : 0;
}

static uint32_t glyph_pixel(uint32_t x, uint32_t y, uint32_t noise)
{
    const bool in_word = y % 20 < 12 && (x + y / 20 * 17) % 56 < 48;
    const uint32_t kind = noise >> 29;
    if (!in_word || kind < 4) {
        return 0;
    }
    return kind == 4 ? UINT32_MAX : noise;
}

static void paint(const SurfaceView *view, Content content, Random *random)
{
    for (uint32_t y = 0; content != CONTENT_RANDOM && y < view->height; y++) {
        for (uint32_t x = 0; x < view->width; x++) {
            const uint32_t noise = low_dword(random_next(random));
            store_le32(view_row(view, y) + (size_t)4 * x, content == CONTENT_WINDOWS
                                                              ? window_pixel(x, y, noise)
                                                              : glyph_pixel(x, y, noise));
        }
    }
}

static Surface place(uint64_t *used_bytes, PixelFormat format, uint32_t percent, uint32_t width,
                     uint32_t height)
{
    Surface surface = {
        .address = VIDEO_MEMORY_BASE + *used_bytes,
        .width = percent ? width * percent / 100 : width,
        .height = percent ? height * percent / 100 : height,
        .format = format ? format : FORMAT_B8G8R8A8,
        .yuv_flags = YUV_NOMINAL_RANGE, /* of BT.601, as libyuv assumes */
    };
    surface.pitch_bytes =
        low_dword(align_up((uint64_t)surface.width * format_info(surface.format)->pixel_bytes, 64));
    *used_bytes += align_up(
        (uint64_t)surface.pitch_bytes * surface_lines(surface.format, surface.height), PAGE_BYTES);
    return surface;
}

static pixman_image_t *wrap(const Scene *scene, const Surface *surface)
{
    static const pixman_format_code_t formats[FORMAT_COUNT] = {
        [FORMAT_B8G8R8A8] = PIXMAN_a8r8g8b8,
        [FORMAT_B8G8R8X8] = PIXMAN_x8r8g8b8,
        [FORMAT_R8G8B8A8] = PIXMAN_a8b8g8r8,
        [FORMAT_R8G8B8X8] = PIXMAN_x8b8g8r8,
        [FORMAT_A8] = PIXMAN_a8,
        [FORMAT_B5G6R5] = PIXMAN_r5g6b5,
        [FORMAT_B5G5R5A1] = PIXMAN_a1r5g5b5,
        [FORMAT_R10G10B10A2] = PIXMAN_a2b10g10r10,
    };
    void *pixels = scene->memory + (surface->address - VIDEO_MEMORY_BASE);
    return pixman_image_create_bits(formats[surface->format], (int)surface->width,
                                    (int)surface->height, pixels, (int)surface->pitch_bytes);
}

static uint16_t widen(uint32_t channel)
{
    return (uint16_t)((channel & 0xff) * 257);
}

static void make_images(Scene *scene, const Blit *blit)
{
    const bool is_text = blit->kind == BLIT_TEXT;
    const uint32_t color = is_text ? blit->color : (uint32_t)blit->alpha << 24;
    scene->solid = pixman_image_create_solid_fill(
        &(pixman_color_t){widen(color >> 16), widen(color >> 8), widen(color), widen(color >> 24)});
    scene->source = wrap(scene, &blit->source);
    scene->target = wrap(scene, &blit->target);
    pixman_image_set_component_alpha(scene->source, is_text);
    if (blit->stretched) {
        pixman_transform_t scale;
        pixman_transform_init_scale(
            &scale, (pixman_fixed_t)((blit->source.width << 16) / blit->target.width),
            (pixman_fixed_t)((blit->source.height << 16) / blit->target.height));
        pixman_image_set_transform(scene->source, &scale);
        pixman_image_set_filter(
            scene->source,
            blit->kind == BLIT_CONVERT ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, NULL, 0);
    }
}

static bool make_plan(const Memory *memory, const Blit *blit, BlitPlan *plan)
{
    if (format_supports(blit->target.format, SUPPORT_RENDER_TARGET)) {
        return blit_plan(memory, blit, plan) == SURFACE_OK;
    }
    plan->blit = *blit;
    return surface_view(memory, &blit->source, blit->source_rect, &plan->source) == SURFACE_OK &&
           surface_view(memory, &blit->target, blit->target_rect, &plan->target) == SURFACE_OK;
}

bool scene_init(Scene *scene, const Case *row, uint32_t width, uint32_t height)
{
    uint64_t bytes = 0;
    Blit blit = row->blit;
    blit.source = place(&bytes, row->source_format, row->source_percent, width, height);
    blit.gamma = place(&bytes, FORMAT_A8, 0, GAMMA_ROW_BYTES, 1);
    blit.target = place(&bytes, row->target_format, row->target_percent, width, height);
    blit.source_rect = surface_rect(&blit.source);
    blit.target_rect = blit.mapped_rect = surface_rect(&blit.target);

    *scene = (Scene){.memory = aligned_alloc(PAGE_BYTES, bytes)};
    const Memory memory = {.video = {VIDEO_MEMORY_BASE, bytes, scene->memory}};
    if (!scene->memory || !make_plan(&memory, &blit, &scene->plan)) {
        free(scene->memory);
        return false;
    }
    Random random = {1};
    random_fill(&random, scene->memory, bytes);
    paint(&scene->plan.source, row->content, &random);
    if (row->pixman) {
        make_images(scene, &blit);
    }
    return true;
}

void scene_fini(Scene *scene)
{
    if (scene->source) {
        pixman_image_unref(scene->source);
        pixman_image_unref(scene->target);
        pixman_image_unref(scene->solid);
    }
    free(scene->memory);
}
