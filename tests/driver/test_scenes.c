/* The compositor's picture against a plain redraw of everything, and what it costs. */
#include <string.h>

#include "sim/pixel/yuv.h"
#include "tests/driver/routes.h"
#include "tests/driver/surfaces.h"

#define DESKTOP UINT32_C(0xff1b2433)

enum {
    SCREEN_BYTES = 4 * SCREEN_WIDTH * SCREEN_HEIGHT
};

/* A window and the host's copy of its last frame. A stretched one has a single colour. */
typedef struct Sheet {
    App *app;
    Image image;
} Sheet;

typedef struct Scene {
    Rig *rig;
    Random random;
    uint32_t count;
    Sheet sheets[RIG_STREAMS]; /* bottom first */
} Scene;

static uint32_t over(uint32_t top, uint32_t bottom)
{
    uint32_t result = BLACK;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t through = ((bottom >> shift & 0xff) * (255 - (top >> 24)) + 127) / 255;
        result |= ((top >> shift & 0xff) + through) << shift;
    }
    return result;
}

static void draw_sheet(const Sheet *sheet, uint32_t *screen)
{
    const Window *window = &sheet->app->window;
    const AllocationDesc *desc = &sheet->image.desc;
    const Rect rect =
        rect_at(window->position.x, window->position.y, window->width ? window->width : desc->width,
                window->height ? window->height : desc->height);
    const Rect seen = rect_intersection(rect, rect_at(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT));
    for (int32_t y = seen.top; y < seen.bottom; y++) {
        for (int32_t x = seen.left; x < seen.right; x++) {
            const uint32_t pixel =
                (uint32_t)image_get(&sheet->image, (uint32_t)(x - rect.left) % desc->width,
                                    (uint32_t)(y - rect.top) % desc->height);
            uint32_t *target = &screen[y * SCREEN_WIDTH + x];
            *target = window->translucent ? over(pixel, *target) : pixel | BLACK;
        }
    }
}

static bool check_screen(const Scene *scene)
{
    uint32_t *screen = malloc(SCREEN_BYTES);
    REQUIRE(screen);
    for (size_t i = 0; i < SCREEN_BYTES / 4; i++) {
        screen[i] = DESKTOP;
    }
    for (uint32_t i = 0; i < scene->count; i++) {
        draw_sheet(&scene->sheets[i], screen);
    }
    const bool same = CHECK(memcmp(screen, scene->rig->screen, SCREEN_BYTES) == 0);
    free(screen);
    return same;
}

static uint32_t premultiplied_color(Random *random)
{
    const uint32_t alpha = random_below(random, 256);
    uint32_t color = alpha;
    for (int channel = 0; channel < 3; channel++) {
        color = color << 8 | random_below(random, alpha + 1);
    }
    return color;
}

static void paint(const Image *image, Rect rect, uint32_t color)
{
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            image_set(image, (uint32_t)x, (uint32_t)y, color);
        }
    }
}

static void present_image(App *app, const Image *image, PresentArgs args)
{
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    REQUIRE(device_upload(app->device, buffer, image->pixels) == STATUS_SUCCESS);
    CHECK(BLOCKING(swap_chain_present, app->chain, &args) >= STATUS_SUCCESS);
}

/* Some frames have more dirty rectangles than a region holds. */
static void present_changes(Scene *scene, const Sheet *sheet)
{
    Random *random = &scene->random;
    const AllocationDesc *desc = &sheet->image.desc;
    const Rect whole = rect_at(0, 0, desc->width, desc->height);
    Rect dirty[2 * REGION_MAX_RECTS] = {whole};
    PresentArgs args = {random_below(random, 3), .dirty_rects = dirty, .dirty_count = 1};
    if (sheet->app->window.width == 0 && sheet->app->log->presented > 0) {
        args.dirty_count = random_below(random, 6) ? 1 + random_below(random, 3) : COUNT_OF(dirty);
        for (uint32_t i = 0; i < args.dirty_count; i++) {
            const int32_t x = (int32_t)random_below(random, desc->width) - 2;
            const int32_t y = (int32_t)random_below(random, desc->height) - 2;
            dirty[i] = rect_at(x, y, 2 + 20 / args.dirty_count, 2 + 12 / args.dirty_count);
        }
    }
    for (uint32_t i = 0; i < args.dirty_count; i++) {
        paint(&sheet->image, rect_intersection(dirty[i], whole), premultiplied_color(random));
    }
    const bool restarts =
        swap_effect_flips(sheet->app->chain->effect) && random_below(random, 8) == 0;
    args.flags = restarts ? PRESENT_RESTART : 0;
    present_image(sheet->app, &sheet->image, args);
}

static Point random_position(Random *random)
{
    const int32_t x = (int32_t)random_below(random, SCREEN_WIDTH) - 20;
    return (Point){x, (int32_t)random_below(random, SCREEN_HEIGHT) - 20};
}

static void add_sheet(Scene *scene, uint32_t longest_side)
{
    Random *random = &scene->random;
    AppDesc desc = {
        {.format = FORMAT_B8G8R8A8}, .position = random_position(random), .sequential = true};
    desc.surface.width = 4 + random_below(random, longest_side);
    desc.surface.height = 4 + random_below(random, longest_side);
    desc.copies = random_below(random, 4) == 0;
    desc.translucent = random_below(random, 4) == 0;
    if (random_below(random, 5) == 0) {
        desc.stretch = (Size){desc.surface.height, 2 * desc.surface.width};
    }
    Sheet *sheet = &scene->sheets[scene->count++];
    *sheet = (Sheet){app_open(scene->rig, desc), image_random(desc.surface, random)};
    present_changes(scene, sheet);
}

static void change_at_random(Scene *scene)
{
    Compositor *compositor = &scene->rig->machine->desktop.outputs[0].compositor;
    const uint32_t index = random_below(&scene->random, scene->count);
    const uint32_t action = random_below(&scene->random, 10);
    const Sheet sheet = scene->sheets[index];
    Window *window = &sheet.app->window;
    if (action == 0) {
        window->position = random_position(&scene->random);
    } else if (action == 1) {
        window->translucent = !window->translucent;
    } else if (action == 2) {
        compositor_restack_window(compositor, window, false);
        memmove(scene->sheets + 1, scene->sheets, index * sizeof sheet);
        scene->sheets[0] = sheet;
    } else if (action == 3) {
        compositor_restack_window(compositor, window, true);
        memmove(scene->sheets + index, scene->sheets + index + 1,
                (scene->count - 1 - index) * sizeof sheet);
        scene->sheets[scene->count - 1] = sheet;
    }
    for (uint32_t i = 0; action > 3 && i <= action % 3; i++) {
        present_changes(scene, &sheet);
    }
    compositor_windows_changed(compositor);
    rig_run_to(scene->rig,
               sim_now_ps(scene->rig->sim) + random_below(&scene->random, 12) * PS_PER_MS);
}

static void settle(Rig *rig)
{
    for (const StreamLog *log = rig->streams; log < rig->streams + rig->stream_count; log++) {
        while (log->retired < log->presented) {
            rig_run_refreshes(rig, 1);
        }
    }
    rig_run_refreshes(rig, 3);
}

static void play_scene(uint32_t seed, uint32_t window_count, uint32_t longest_side)
{
    Scene scene = {rig_create(seed % 2 ? "driver.direct_flip=full" : NULL), .random = {seed}};
    while (scene.count < window_count) {
        add_sheet(&scene, longest_side);
    }
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < 6; i++) {
            change_at_random(&scene);
        }
        settle(scene.rig);
        if (!check_screen(&scene)) {
            fprintf(stderr, "in round %d with seed %u\n", round, seed);
            break;
        }
    }
    CHECK_TEXT(scene.rig->message, "");
    for (uint32_t i = 0; i < scene.count; i++) {
        app_close(scene.sheets[i].app);
        free(scene.sheets[i].image.pixels);
    }
    rig_destroy(scene.rig);
}

static void redrawing_only_damage_gives_the_whole_picture(void)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        play_scene(seed, 1 + seed % 6, 200);
    }
}

/* Each small opaque window cuts what is left of the desktop into three more pieces. */
static void more_windows_than_a_region_can_describe(void)
{
    for (uint32_t seed = 0; seed < 2; seed++) {
        play_scene(seed, RIG_STREAMS, 16);
    }
}

static ClientTraffic compositor_traffic(const Rig *rig)
{
    return rig->machine->cards[0]->fabric.memory.traffic[CLIENT_COMPOSITOR];
}

/* Per frame, once both of the compositor's buffers are up to date. The window is 100x80. */
static void check_traffic(AppDesc cover_desc, Rect dirty, uint64_t read_pixels,
                          uint64_t written_pixels)
{
    Rig *rig = rig_create(NULL);
    App *app = app_open(rig, (AppDesc){{100, 80, .format = FORMAT_B8G8R8X8}, .sequential = true});
    App *cover = app_open(rig, cover_desc);
    ClientTraffic before = {0};
    app_present(cover, 0x80402010, 1);
    for (uint32_t i = 0; i < 8; i++) {
        before = i == 4 ? compositor_traffic(rig) : before;
        present_next(app, (PresentArgs){1, .dirty_rects = &dirty, .dirty_count = 1});
        rig_run_refreshes(rig, 2);
    }
    CHECK_EQUAL(compositor_traffic(rig).read_bytes - before.read_bytes, 4 * (4 * read_pixels));
    CHECK_EQUAL(compositor_traffic(rig).write_bytes - before.write_bytes, 4 * (4 * written_pixels));
    app_close(cover);
    app_close_with_rig(app);
}

static void traffic_is_the_damage_that_can_be_seen(void)
{
    const AllocationDesc small = {40, 30, .format = FORMAT_B8G8R8A8};
    const Rect whole = rect_at(0, 0, 100, 80);
    check_traffic((AppDesc){small, .position = {200, 0}}, whole, 8000, 8000);
    check_traffic((AppDesc){small, .position = {200, 0}}, rect_at(90, 10, 50, 20), 200, 200);
    check_traffic((AppDesc){small, .position = {10, 10}}, whole, 8000 - 1200, 8000 - 1200);
    check_traffic((AppDesc){small, .position = {10, 10}}, rect_at(10, 10, 5, 5), 0, 0);
    check_traffic((AppDesc){small, .stretch = {100, 80}}, whole, 0, 0);
    /* A blend reads both pictures, and writes one. */
    check_traffic((AppDesc){small, .translucent = true}, whole, 8000 + 2400, 8000 + 1200);
}

/* Frame 4 is dropped before the compositor has taken frame 3. */
static void a_dropped_frames_damage_goes_to_its_successor(void)
{
    App *app = open_in_refresh_one(
        (AppDesc){.policy = WINDOW_ALWAYS_COMPOSED, .buffers = 4, .sequential = true});
    const Image image = image_random(SCREEN, &(Random){0});
    for (uint32_t i = 0; i < 3; i++) {
        paint(&image, rect_at(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT), RED);
        present_image(app, &image, (PresentArgs){.sync_interval = 1});
    }
    settle(app->rig);
    const uint64_t before = compositor_traffic(app->rig).write_bytes;
    for (int32_t i = 0; i < 3; i++) {
        const Rect dirty = rect_at(10 * i, 0, 1, 1);
        paint(&image, dirty, GREEN);
        present_image(app, &image, (PresentArgs){i != 1, .dirty_rects = &dirty, .dirty_count = 1});
    }
    settle(app->rig);
    check_dropped(app, 4, CAUSE_SUPERSEDED);
    for (uint32_t i = 0; i < 3; i++) {
        CHECK_EQUAL(rig_screen_pixel(app->rig, 10 * i, 0), GREEN);
    }
    /* One buffer had yet to catch up with the last whole frame. */
    CHECK_EQUAL(compositor_traffic(app->rig).write_bytes - before, SCREEN_BYTES + 3 * 4);
    free(image.pixels);
    app_close_with_rig(app);
}

static void moving_the_cursor_composes_nothing(void)
{
    App *app = open_in_refresh_one((AppDesc){.copies = true});
    App *cursor = app_open(
        app->rig,
        (AppDesc){{8, 8, .format = FORMAT_B8G8R8A8}, .policy = WINDOW_CURSOR, .translucent = true});
    App *later = app_open(app->rig, (AppDesc){.copies = true});
    app_present(later, RED, 1);
    app_present(cursor, GREEN, 1);
    settle(app->rig);
    const uint64_t compositions = app->rig->sim->counters->compositions;
    for (int32_t x = 8; x < 40; x += 8) {
        cursor->window.position.x = x;
        compositor_windows_changed(&app->rig->machine->desktop.outputs[0].compositor);
        rig_run_refreshes(app->rig, 3);
        CHECK_EQUAL(rig_screen_pixel(app->rig, (uint32_t)x, 0), GREEN);
        CHECK_EQUAL(rig_screen_pixel(app->rig, (uint32_t)x - 1, 0), RED);
    }
    CHECK_EQUAL(app->rig->sim->counters->compositions, compositions);
    app_close(later);
    app_close(cursor);
    app_close_with_rig(app);
}

/* Video gets timed work's test card, and the rest premultiplied noise. */
static void present_picture(App *app, AllocationDesc desc, Random *random)
{
    if (format_is_yuv(desc.format)) {
        Allocation *buffer = NULL;
        REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
        CHECK_EQUAL(device_work(app->device, buffer, (TimedWork){.frame = 7}), STATUS_SUCCESS);
        BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
        return;
    }
    const Image image = image_random(desc, random);
    for (uint32_t i = 0; i < desc.width * desc.height; i++) {
        image_set(&image, i % desc.width, i / desc.width, premultiplied_color(random));
    }
    present_image(app, &image, (PresentArgs){.sync_interval = 1});
    free(image.pixels);
}

static uint32_t crc_of_scene(const AppDesc *descs, size_t count, bool on_planes)
{
    Rig *rig = rig_create("driver.direct_flip=full");
    Random random = {1};
    App *apps[PLANE_COUNT];
    for (size_t i = 0; i < count; i++) {
        AppDesc desc = descs[i];
        desc.policy = on_planes ? desc.policy : WINDOW_ALWAYS_COMPOSED;
        apps[i] = app_open(rig, desc);
        present_picture(apps[i], desc.surface, &random);
    }
    settle(rig);
    const uint32_t crc32 = rig->refreshes[rig->refresh_count - 1].crc32;
    for (size_t i = 0; i < count; i++) {
        CHECK_EQUAL(present_mode_info(apps[i]->log->path.mode)->scanned_directly, on_planes);
        app_close(apps[i]);
    }
    rig_destroy(rig);
    return crc32;
}

static void planes_and_the_compositor_draw_the_same_picture(void)
{
    static const AppDesc windows[] = {
        {{200, 120, .format = FORMAT_B8G8R8X8}, .stretch = {SCREEN_WIDTH, SCREEN_HEIGHT}},
        {{96, 64, FORMAT_NV12, .yuv_flags = YUV_BT709 | YUV_NOMINAL_RANGE},
         .position = {-13, 21},
         .stretch = {171, 99}},
        {{90, 70, .format = FORMAT_B8G8R8A8},
         .position = {120, 150},
         .translucent = true,
         .stretch = {61, 113}},
        {{64, 48, .format = FORMAT_YUY2}, .position = {101, 60}},
        {{32, 32, .format = FORMAT_B8G8R8A8},
         .position = {140, 95},
         .translucent = true,
         .policy = WINDOW_CURSOR},
    };
    const size_t count = COUNT_OF(windows);
    CHECK_EQUAL(crc_of_scene(windows, count, true), crc_of_scene(windows, count, false));
    for (size_t i = 0; i < count; i++) {
        CHECK_EQUAL(crc_of_scene(&windows[i], 1, true), crc_of_scene(&windows[i], 1, false));
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(redrawing_only_damage_gives_the_whole_picture),
        TEST(more_windows_than_a_region_can_describe),
        TEST(traffic_is_the_damage_that_can_be_seen),
        TEST(a_dropped_frames_damage_goes_to_its_successor),
        TEST(moving_the_cursor_composes_nothing),
        TEST(planes_and_the_compositor_draw_the_same_picture),
    };
    return RUN_TESTS(cases);
}
