/* Blt without filtering, between every pair of formats, and from YUV rectangles with odd edges. */
#include <math.h>
#include <string.h>

#include "sim/pixel/resample.h"
#include "tests/driver/color_model.h"
#include "tests/driver/surfaces.h"
#include "tests/sim/yuv_model.h"

enum {
    WIDTH = 42, /* so that NV12's rows are padded */
    HEIGHT = 10,
    MAX_SOURCE_BYTES = WIDTH * HEIGHT * 8,
    MAX_TARGET_WIDTH = 100,
};

static const PixelFormat yuv_formats[] = {FORMAT_NV12, FORMAT_YUY2, FORMAT_UYVY};
static const Rect parts[] = {{0, 0, WIDTH, HEIGHT}, {3, 1, 40, 8}, {2, 4, 41, 9}, {41, 9, 42, 10}};
static const ColorLayout *const bgra = &color_layouts[0];

/* A surface over system memory, with its rows padded to 4 bytes, and a copy on the host. */
typedef struct Source {
    const ColorLayout *layout; /* NULL for YUV */
    Surface surface;
    Allocation *allocation;
    uint8_t bytes[MAX_SOURCE_BYTES];
} Source;

static void source_create(Source *source, Device *device, PixelFormat format,
                          const ColorLayout *layout)
{
    VideoMemory *memory = &device->kernel->memory;
    const uint32_t pixel_bytes = format_info(format)->pixel_bytes;
    const uint32_t pitch_bytes = low_dword(align_up((uint64_t)WIDTH * pixel_bytes, 4));
    const uint32_t flags = layout ? 0 : YUV_NOMINAL_RANGE;
    const AllocationDesc desc = {WIDTH, HEIGHT, format, .cpu_visible = true, .yuv_flags = flags};
    *source =
        (Source){layout, .surface = {0, pitch_bytes, WIDTH, HEIGHT, format, .yuv_flags = flags}};
    random_fill(&(Random){format}, source->bytes, sizeof source->bytes);
    /* The model covers colours from 0 to 1. */
    for (size_t i = 0; layout && i < (size_t)WIDTH * HEIGHT; i++) {
        uint8_t *pixel = source->bytes + i * pixel_bytes;
        store_le(pixel, pixel_bytes, model_color_convert(bgra, load_le32(pixel), layout, 0));
    }
    Allocation *owner = surface_create(
        device, (AllocationDesc){MAX_SOURCE_BYTES, 1, FORMAT_A8, .cpu_visible = true});
    memcpy(allocation_map(memory, owner), source->bytes, sizeof source->bytes);
    REQUIRE(allocation_create_over(memory, &desc, owner, 0, pitch_bytes, &source->allocation) ==
            STATUS_SUCCESS);
    allocation_release(owner);
}

/* The least (`side` -1) or the greatest (1) channels that a source pixel may convert to. */
static uint64_t bound(const Source *source, uint32_t x, uint32_t y, const ColorLayout *to, int side)
{
    const double nudge = side * 1.0 / UINT16_MAX;
    if (source->layout) {
        const size_t pixel_bytes = format_info(source->surface.format)->pixel_bytes;
        const uint8_t *pixel = source->bytes + ((size_t)y * WIDTH + x) * pixel_bytes;
        return model_color_convert(source->layout, load_le(pixel, pixel_bytes), to, nudge);
    }
    const Triple bgr = model_bgr_of(source->surface.yuv_flags,
                                    model_yuv_at(&source->surface, source->bytes, x, y));
    uint32_t pixel = 0xff000000;
    for (size_t c = 0; c < 3; c++) {
        pixel |= (uint32_t)lround(bgr.at[c] + side * (YUV_TOLERANCE - 0.5)) << 8 * c;
    }
    return model_color_convert(bgra, pixel, to, nudge);
}

static void check_against_model(const Source *source, Rect part, const Image *image,
                                const ColorLayout *to)
{
    const uint32_t width = image->desc.width;
    const uint32_t height = image->desc.height;
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t x =
            (uint32_t)part.left + (2 * (i % width) + 1) * rect_width(part) / (2 * width);
        const uint32_t y =
            (uint32_t)part.top + (2 * (i / width) + 1) * rect_height(part) / (2 * height);
        const uint64_t pixel = image_get(image, i % width, i / width);
        const uint64_t least = bound(source, x, y, to, -1);
        const uint64_t most = bound(source, x, y, to, 1);
        for (const uint64_t *mask = to->masks; mask < to->masks + COLOR_CHANNELS; mask++) {
            REQUIRE((least & *mask) <= (pixel & *mask) && (pixel & *mask) <= (most & *mask));
        }
    }
}

/* This is how a software device takes a rectangle of a view. Spare bits may differ. */
static void check_against_resampler(Source *source, const BltArgs *args, const Image *image,
                                    const ColorLayout *to)
{
    static Resampler resampler;
    const Rect part = args->source_rect;
    const uint32_t width = image->desc.width;
    const Resampling job = {
        surface_view_at(source->bytes, &source->surface, surface_rect(&source->surface)),
        {rect_width(part), width, .nearest = true, .source_first = (uint32_t)part.left},
        {rect_height(part), image->desc.height, .nearest = true,
         .source_first = (uint32_t)part.top},
        .width = width,
        .target_format = to->format,
        .rules = {true, args->raw_float}};
    const uint64_t mask = to->masks[0] | to->masks[1] | to->masks[2] | to->masks[3];
    resampler_prepare(&resampler, &job, false);
    for (uint32_t y = 0; y < image->desc.height; y++) {
        uint8_t row[MAX_TARGET_WIDTH * sizeof(uint64_t)];
        resampler_row(&resampler, row, y, (Interval){0, width});
        for (uint32_t x = 0; x < width; x++) {
            const uint64_t pixel = load_le(row + x * image->pixel_bytes, image->pixel_bytes);
            REQUIRE(CHECK_EQUAL(pixel & mask, image_get(image, x, y) & mask));
        }
    }
}

/* `args` lacks its target, which is a new surface. */
static Image blt_to_image(Device *device, BltArgs args, Size size, PixelFormat format)
{
    args.target =
        surface_create(device, (AllocationDesc){size.width, size.height, .format = format});
    args.target_rect = allocation_rect(args.target);
    REQUIRE(device_blt(device, &args) == STATUS_SUCCESS);
    const Image image = image_from_surface(device, args.target);
    allocation_release(args.target);
    return image;
}

static void check_every_target(PixelFormat format, const ColorLayout *layout)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Source source;
    source_create(&source, device, format, layout);
    for (const ColorLayout *to = color_layouts; to < color_layouts + MODEL_SCANOUT_FORMATS; to++) {
        for (size_t i = 0; i < 6 * COUNT_OF(parts); i++) {
            const Rect part = parts[i / 6];
            const Size sizes[] = {
                {rect_width(part), rect_height(part)}, {MAX_TARGET_WIDTH, 13}, {17, 3}};
            const BltArgs args = {source.allocation, part, .nearest = true, .raw_float = i % 2};
            const Image image = blt_to_image(device, args, sizes[i % 3], to->format);
            if (!args.raw_float) {
                check_against_model(&source, part, &image, to);
            }
            check_against_resampler(&source, &args, &image, to);
            free(image.pixels);
        }
    }
    allocation_release(source.allocation);
    device_destroy(device);
    rig_destroy(rig);
}

static void rgb_gives_the_pixel_under_each_centre(void)
{
    for (size_t i = 0; i < MODEL_SCANOUT_FORMATS; i++) {
        check_every_target(color_layouts[i].format, &color_layouts[i]);
    }
}

static void yuv_gives_the_pixel_under_each_centre(void)
{
    for (size_t i = 0; i < COUNT_OF(yuv_formats); i++) {
        check_every_target(yuv_formats[i], NULL);
    }
}

/* The other image is made from an RGB copy of the rectangle alone, so nothing may bleed in. */
static void odd_edges_bound_a_filtered_and_turned_source(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    for (uint32_t i = 0; i < 4 * COUNT_OF(parts) * COUNT_OF(yuv_formats); i++) {
        const Rect part = parts[i / 4 % COUNT_OF(parts)];
        const Size size = {50, 23};
        Source source;
        source_create(&source, device, yuv_formats[i / 4 / COUNT_OF(parts)], NULL);
        BltArgs args = {source.allocation, .source_rect = part};
        const Image crop =
            blt_to_image(device, args, (Size){rect_width(part), rect_height(part)}, bgra->format);
        check_against_model(&source, part, &crop, bgra);
        args.quarter_turns = i % 4;
        const Image direct = blt_to_image(device, args, size, bgra->format);
        args.source = surface_from_image(device, &crop);
        args.source_rect = allocation_rect(args.source);
        const Image indirect = blt_to_image(device, args, size, bgra->format);
        CHECK(memcmp(direct.pixels, indirect.pixels,
                     direct.pixel_bytes * size.width * size.height) == 0);
        free(crop.pixels);
        free(direct.pixels);
        free(indirect.pixels);
        allocation_release(args.source);
        allocation_release(source.allocation);
    }
    device_destroy(device);
    rig_destroy(rig);
}

static void chroma_is_neither_split_by_a_copy_nor_left_outside_memory(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *packed = surface_create(device, (AllocationDesc){8, 8, .format = FORMAT_UYVY});
    CHECK_EQUAL(
        device_blt(device, &(BltArgs){packed, {1, 0, 3, 2}, packed, .target_rect = {4, 4, 6, 6}}),
        D3DERR_INVALIDCALL);
    CHECK_CONTAINS(rig->message, "share chroma");

    Allocation *owner =
        surface_create(device, (AllocationDesc){64, 64, FORMAT_A8, .cpu_visible = true});
    Allocation *planar = NULL;
    CHECK_EQUAL(allocation_create_over(&device->kernel->memory,
                                       &(AllocationDesc){64, 64, FORMAT_NV12, .cpu_visible = true},
                                       owner, 0, 64, &planar),
                STATUS_INVALID_PARAMETER);
    allocation_release(packed);
    allocation_release(owner);
    device_destroy(device);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(rgb_gives_the_pixel_under_each_centre),
        TEST(yuv_gives_the_pixel_under_each_centre),
        TEST(odd_edges_bound_a_filtered_and_turned_source),
        TEST(chroma_is_neither_split_by_a_copy_nor_left_outside_memory),
    };
    return RUN_TESTS(cases);
}
