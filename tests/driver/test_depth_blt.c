/* Depth/stencil copies and clears, from Blt to memory and back: pixels and refusals. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/driver/depth_model.h"
#include "tests/driver/surfaces.h"

typedef struct Bench {
    Rig *rig;
    Device *device;
    Random random;
} Bench;

/* A surface, and what it should hold. */
typedef struct Tracked {
    Allocation *surface;
    Image image;
    const DepthLayout *layout;
} Tracked;

static Bench bench_open(const char *settings)
{
    Rig *rig = rig_create(settings);
    return (Bench){rig, rig_device(rig, PRIORITY_APPLICATION), {1}};
}

static void bench_close(const Bench *bench)
{
    CHECK_EQUAL(bench->rig->sim->counters->faults, 0);
    device_destroy(bench->device);
    rig_destroy(bench->rig);
}

/* Few random floats lie between 2^-32 and 1, so every other column is moved there. */
static Tracked track(Bench *bench, PixelFormat format, uint32_t width, uint32_t height,
                     bool in_system_memory)
{
    const AllocationDesc desc = {width, height, format, .cpu_visible = in_system_memory};
    const Image image = image_random(desc, &bench->random);
    const DepthLayout *layout = depth_layout(format);
    for (uint32_t y = 0; layout->code == CODE_BINARY32 && y < height; y++) {
        for (uint32_t x = 0; x < width; x += 2) {
            image_set(&image, x, y, (image_get(&image, x, y) & ~UINT64_C(0xf0000000)) | 0x30000000);
        }
    }
    return (Tracked){surface_from_image(bench->device, &image), image, layout};
}

static void check_and_release(const Bench *bench, const Tracked *tracked, const char *what)
{
    const Image actual = image_from_surface(bench->device, tracked->surface);
    const size_t size_bytes = actual.pixel_bytes * actual.desc.width * actual.desc.height;
    check_true(memcmp(actual.pixels, tracked->image.pixels, size_bytes) == 0, what, __FILE__,
               __LINE__);
    free(actual.pixels);
    free(tracked->image.pixels);
    allocation_release(tracked->surface);
}

static void copy(const Bench *bench, const Tracked *source, Point from, const Tracked *target,
                 Rect rect)
{
    const BltArgs args = {source->surface,
                          rect_at(from.x, from.y, rect_width(rect), rect_height(rect)),
                          target->surface, .target_rect = rect};
    CHECK_EQUAL(device_blt(bench->device, &args), STATUS_SUCCESS);
    for (uint32_t down = 0; down < rect_height(rect); down++) {
        for (uint32_t across = 0; across < rect_width(rect); across++) {
            const uint32_t x = (uint32_t)rect.left + across;
            const uint32_t y = (uint32_t)rect.top + down;
            uint64_t pixel =
                image_get(&source->image, (uint32_t)from.x + across, (uint32_t)from.y + down);
            if (source->layout != target->layout) {
                pixel = model_depth_copy(source->layout, pixel, target->layout,
                                         image_get(&target->image, x, y));
            }
            image_set(&target->image, x, y, pixel);
        }
    }
}

static Point random_place(Random *random, const Image *image, uint32_t width, uint32_t height)
{
    const uint32_t x = random_below(random, image->desc.width - width + 1);
    return (Point){(int32_t)x, (int32_t)random_below(random, image->desc.height - height + 1)};
}

static void copy_at_random(Bench *bench, const Tracked *source, const Tracked *target)
{
    const AllocationDesc *a = &source->image.desc;
    const AllocationDesc *b = &target->image.desc;
    const uint32_t width = 1 + random_below(&bench->random, MIN(a->width, b->width));
    const uint32_t height = 1 + random_below(&bench->random, MIN(a->height, b->height));
    const Point from = random_place(&bench->random, &source->image, width, height);
    const Point to = random_place(&bench->random, &target->image, width, height);
    copy(bench, source, from, target, rect_at(to.x, to.y, width, height));
}

static void check_refused(const Bench *bench, BltArgs args, const char *reason)
{
    *bench->rig->message = '\0';
    CHECK_EQUAL(device_blt(bench->device, &args), D3DERR_INVALIDCALL);
    CHECK_CONTAINS(bench->rig->message, reason);
    CHECK_CONTAINS(bench->rig->message, format_info(args.source->info.desc.format)->name);
    CHECK_CONTAINS(bench->rig->message, format_info(args.target->info.desc.format)->name);
}

/* Bit 0 of `placement` puts the source in system memory, and bit 1 the target. */
static bool try_pair(Bench *bench, const DepthLayout *from, const DepthLayout *to,
                     unsigned placement)
{
    char name[96];
    snprintf(name, sizeof name, "%s to %s, placement %u", format_info(from->format)->name,
             format_info(to->format)->name, placement);
    const Tracked source = track(bench, from->format, 43, 19, placement & 1);
    const Tracked target = track(bench, to->format, 37, 26, placement & 2);
    const bool possible =
        (from->depth_mask && to->depth_mask) || (from->stencil_mask && to->stencil_mask);
    if (possible) {
        copy(bench, &source, (Point){5, 1}, &target, rect_at(2, 7, 33, 18));
        copy_at_random(bench, &source, &target);
        copy_at_random(bench, &source, &target);
    } else {
        check_refused(
            bench,
            (BltArgs){source.surface, {0, 0, 8, 8}, target.surface, .target_rect = {0, 0, 8, 8}},
            "neither depth nor stencil in common");
    }
    check_and_release(bench, &target, name);
    check_and_release(bench, &source, name);
    return possible;
}

static void check_every_pair(const char *settings)
{
    Bench bench = bench_open(settings);
    unsigned copied = 0;
    for (size_t lockable = 0; lockable < MODEL_LOCKABLE_FORMATS; lockable++) {
        for (size_t opaque = MODEL_LOCKABLE_FORMATS; opaque < MODEL_DEPTH_FORMATS; opaque++) {
            for (unsigned placement = 0; placement < 4; placement++) {
                const DepthLayout *a = &depth_layouts[lockable];
                const DepthLayout *b = &depth_layouts[opaque];
                copied += try_pair(&bench, a, b, placement);
                copied += try_pair(&bench, b, a, placement);
            }
        }
    }
    /* All 15 opaque formats have depth, and 9 have stencil. */
    CHECK_EQUAL(copied, (3 * 15 + 9) * 2 * 4);
    bench_close(&bench);
}

static void every_pair_converts_both_ways_in_either_memory(void)
{
    check_every_pair(NULL);
    check_every_pair("host.simd=off link.run_bytes=64 dram.row_bytes=512");
}

static void a_format_copies_to_itself_bit_for_bit(void)
{
    Bench bench = bench_open(NULL);
    for (size_t i = 0; i < MODEL_DEPTH_FORMATS; i++) {
        CHECK(try_pair(&bench, &depth_layouts[i], &depth_layouts[i], i % 4));
    }
    const Tracked both = track(&bench, FORMAT_D24X8, 30, 20, false);
    copy(&bench, &both, (Point){1, 2}, &both, rect_at(13, 5, 12, 15));
    check_and_release(&bench, &both, "within a surface, sharing tiles");
    bench_close(&bench);
}

static void the_widest_rows_convert(void)
{
    Bench bench = bench_open("link.run_bytes=65536");
    const Tracked opaque = track(&bench, FORMAT_D32_FLOAT_S8X24_UINT, SURFACE_MAX_SIDE, 3, false);
    const Tracked lockable = track(&bench, FORMAT_D16_LOCKABLE, SURFACE_MAX_SIDE, 3, true);
    copy(&bench, &opaque, (Point){0, 0}, &lockable, rect_at(0, 2, SURFACE_MAX_SIDE, 1));
    copy(&bench, &lockable, (Point){1, 0}, &opaque, rect_at(0, 1, SURFACE_MAX_SIDE - 1, 2));
    check_and_release(&bench, &opaque, "opaque");
    check_and_release(&bench, &lockable, "lockable");
    bench_close(&bench);
}

/* Each copy reads what the one before wrote, so they must also run in order. */
static uint64_t buffers_for_a_batch(const char *settings)
{
    Bench bench = bench_open(settings);
    const Counters *counters = bench.rig->sim->counters;
    const Tracked opaque = track(&bench, FORMAT_D24S8, 40, 30, false);
    const Tracked depth = track(&bench, FORMAT_D32F_LOCKABLE, 40, 30, true);
    const Tracked stencil = track(&bench, FORMAT_S8_LOCKABLE, 40, 30, true);
    CHECK_EQUAL(BLOCKING(device_finish, bench.device), STATUS_SUCCESS);
    const Counters before = *counters;
    for (int round = 0; round < 5; round++) {
        copy_at_random(&bench, &depth, &opaque);
        copy_at_random(&bench, &stencil, &opaque);
        copy_at_random(&bench, &opaque, &depth);
        copy_at_random(&bench, &opaque, &stencil);
    }
    CHECK_EQUAL(BLOCKING(device_finish, bench.device), STATUS_SUCCESS);
    CHECK_EQUAL(counters->depth_operations - before.depth_operations, 20);
    const uint64_t buffers = counters->dma_buffers - before.dma_buffers;
    check_and_release(&bench, &opaque, "opaque");
    check_and_release(&bench, &depth, "depth");
    check_and_release(&bench, &stencil, "stencil");
    bench_close(&bench);
    return buffers;
}

static void copies_share_a_dma_buffer(void)
{
    CHECK_EQUAL(buffers_for_a_batch(NULL), 1);
    CHECK(buffers_for_a_batch("driver.dma_buffer_bytes=128") >= 20 * 16 / 128);
}

/* A clear is a copy from a source that has only the chosen channels. */
static void clear(const Bench *bench, const Tracked *target, Rect rect, uint32_t flags, float depth)
{
    const DepthLayout given = {FORMAT_NONE, CODE_BINARY32, flags & CLEAR_DEPTH ? UINT32_MAX : 0,
                               flags & CLEAR_STENCIL ? 0xff00000000 : 0};
    const bool possible = (!given.depth_mask || target->layout->depth_mask) &&
                          (!given.stencil_mask || target->layout->stencil_mask);
    CHECK_EQUAL(device_clear_depth(bench->device, target->surface, rect, flags, depth, 0xcb),
                possible ? STATUS_SUCCESS : D3DERR_INVALIDCALL);
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    for (uint32_t y = (uint32_t)rect.top; possible && y < (uint32_t)rect.bottom; y++) {
        for (uint32_t x = (uint32_t)rect.left; x < (uint32_t)rect.right; x++) {
            image_set(&target->image, x, y,
                      model_depth_copy(&given, 0xcb00000000 | bits, target->layout,
                                       image_get(&target->image, x, y)));
        }
    }
}

static void clears_set_the_chosen_channels(void)
{
    Bench bench = bench_open(NULL);
    for (size_t i = 0; i < MODEL_DEPTH_FORMATS; i++) {
        const PixelFormat format = depth_layouts[i].format;
        const Tracked target = track(&bench, format, 29, 21, i % 2);
        clear(&bench, &target, (Rect){3, 2, 20, 11}, CLEAR_DEPTH, 0.1F);
        clear(&bench, &target, (Rect){9, 7, 29, 17}, CLEAR_STENCIL, 0.5F);
        clear(&bench, &target, (Rect){0, 15, 10, 21}, CLEAR_DEPTH | CLEAR_STENCIL, 0.75F);
        clear(&bench, &target, (Rect){25, 0, 26, 1}, CLEAR_DEPTH, 1.5F);
        clear(&bench, &target, (Rect){26, 0, 27, 1}, CLEAR_DEPTH, NAN);
        clear(&bench, &target, (Rect){4, 4, 4, 9}, CLEAR_DEPTH, 1);
        check_and_release(&bench, &target, format_info(format)->name);
    }
    bench_close(&bench);
}

static void bad_clears_are_refused(void)
{
    const Bench bench = bench_open(NULL);
    Allocation *depth = surface_create(bench.device, (AllocationDesc){8, 8, .format = FORMAT_D16});
    Allocation *color = rig_canvas(bench.rig, 8, 8);
    const struct {
        Allocation *target;
        Rect rect;
        uint32_t flags;
    } cases[] = {
        {depth, {0, 0, 8, 8}, 0},           {depth, {0, 0, 8, 8}, CLEAR_DEPTH | 1},
        {depth, {0, 0, 9, 8}, CLEAR_DEPTH}, {depth, {5, 0, 4, 8}, CLEAR_DEPTH},
        {color, {0, 0, 8, 8}, CLEAR_DEPTH},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        *bench.rig->message = '\0';
        CHECK_EQUAL(
            device_clear_depth(bench.device, cases[i].target, cases[i].rect, cases[i].flags, 1, 0),
            D3DERR_INVALIDCALL);
        CHECK_CONTAINS(bench.rig->message, "Clear: ");
    }
    allocation_release(depth);
    allocation_release(color);
    bench_close(&bench);
}

static void each_refusal_gives_its_reason_and_writes_nothing(void)
{
    Bench bench = bench_open(NULL);
    const Tracked all[] = {
        track(&bench, FORMAT_D24S8, 16, 16, false),
        track(&bench, FORMAT_D16, 16, 16, false),
        track(&bench, FORMAT_D16_LOCKABLE, 16, 16, true),
        track(&bench, FORMAT_D32_LOCKABLE, 16, 16, true),
    };
    Allocation *opaque = all[0].surface;
    Allocation *lockable = all[2].surface;
    const Rect rect = {0, 0, 8, 8};
    const struct {
        BltArgs args;
        const char *reason;
    } cases[] = {
        {{opaque, rect, lockable, .target_rect = {0, 0, 16, 8}}, "cannot be stretched"},
        {{opaque, rect, lockable, .target_rect = {0, 0, 8, 7}}, "cannot be stretched"},
        {{opaque, rect, lockable, rect, .quarter_turns = 2}, "or rotated"},
        {{opaque, rect, lockable, rect, .mirror = true}, "cannot mirror"},
        {{opaque, rect, lockable, rect, .color_key = true}, "colour key"},
        {{opaque, rect, all[1].surface, .target_rect = rect}, "lockable and the other opaque"},
        {{lockable, rect, all[3].surface, .target_rect = rect}, "lockable and the other opaque"},
        {{opaque, rect, opaque, .target_rect = {7, 7, 15, 15}}, "overlap"},
        {{opaque, {9, 0, 17, 8}, lockable, .target_rect = rect}, "leaves its surface"},
        {{opaque, rect, lockable, .target_rect = {0, -1, 8, 7}}, "leaves its surface"},
        {{opaque, rect, lockable, rect, .clip = &(Rect){0, 0, 9, 8}}, "leaves its surface"},
        {{opaque, {8, 0, 0, 8}, lockable, .target_rect = {8, 0, 0, 8}}, "inverted"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_refused(&bench, cases[i].args, cases[i].reason);
    }
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        check_and_release(&bench, &all[i], "unchanged");
    }
    bench_close(&bench);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_pair_converts_both_ways_in_either_memory),
        TEST(a_format_copies_to_itself_bit_for_bit),
        TEST(the_widest_rows_convert),
        TEST(copies_share_a_dma_buffer),
        TEST(clears_set_the_chosen_channels),
        TEST(bad_clears_are_refused),
        TEST(each_refusal_gives_its_reason_and_writes_nothing),
    };
    return RUN_TESTS(cases);
}
