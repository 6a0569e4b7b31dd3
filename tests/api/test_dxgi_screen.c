/* What DXGI's calls put on the screen, and by which path. */
#include <math.h>

#include "tests/api/dxgi_fixture.h"

static const uint32_t effects[] = {DISCARD, SEQUENTIAL, FLIP_SEQUENTIAL, FLIP_DISCARD};

/* Checks that a colour fills a rectangle, and is nowhere else. */
static void check_area(FsScreen screen, uint32_t color, FsRect rect)
{
    uint32_t wrong = 0;
    for (int32_t y = 0; y < SCREEN_HEIGHT; y++) {
        for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
            const bool inside =
                x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
            wrong += (screen_at(screen, (uint32_t)x, (uint32_t)y) == color) != inside;
        }
    }
    CHECK_EQUAL(wrong, 0);
}

static void check_path(const App *app, FsDxgiPath path, FsDxgiReason reason, const char *words)
{
    const FsDxgiPathInfo info = app_path(app);
    CHECK_EQUAL(info.path, path);
    CHECK_EQUAL(info.reason, reason);
    CHECK_CONTAINS(info.reason_text, words);
    CHECK_EQUAL(info.reason_text[0] == '\0', reason == FS_DXGI_REASON_NONE);
}

static void go_full_screen(const App *app, bool fullscreen)
{
    OK(fs_dxgi_set_fullscreen_state(app->chain, fullscreen));
    OK(fs_dxgi_resize_buffers(app->chain, 0, 0, 0, 0, 0));
}

static void a_held_buffer_0_draws_every_frame_of_every_effect(void)
{
    for (size_t i = 0; i < 2 * COUNT_OF(effects); i++) {
        const bool fullscreen = i % 2;
        const App app = app_open(SMALL_WINDOW, CHAIN(effects[i / 2], 2));
        go_full_screen(&app, fullscreen);
        const FsAllocation back = app_buffer(&app, 0);
        for (uint32_t color = RED; color < RED + 5; color++) {
            OK(fs_kmt_color_fill(app.device, back, NULL, color));
            CHECK_EQUAL(app_read(&app, back), color);
            OK(fs_dxgi_present(app.chain, 1, 0));
            check_area(app_screen(&app), color, fullscreen ? WHOLE_SCREEN : SMALL_WINDOW);
        }
        OK(fs_release(app.machine));
    }
}

static void held_buffers_rotate_with_a_sequential_flip_chain(void)
{
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_SEQUENTIAL, 3));
    const FsAllocation buffers[] = {app_buffer(&app, 0), app_buffer(&app, 1), app_buffer(&app, 2)};
    for (uint32_t frame = 0; frame < 7; frame++) {
        app_show(&app, RED + frame);
        for (uint32_t i = 0; frame >= 2 && i < 3; i++) {
            CHECK_EQUAL(app_read(&app, buffers[i]), RED + frame - 2 + i);
        }
    }
    app_fill(&app, NULL, GREEN);
    OK(fs_dxgi_present(app.chain, 1, FS_DXGI_PRESENT_DO_NOT_SEQUENCE));
    check_area(app_screen(&app), RED + 6, SMALL_WINDOW);
    OK(fs_dxgi_present(app.chain, 1, 0));
    check_area(app_screen(&app), GREEN, SMALL_WINDOW);
    OK(fs_release(app.machine));
}

static void dirty_rectangles_add_up(void)
{
    for (uint32_t i = 0; i < 4; i++) {
        const App app = app_open(WHOLE_SCREEN, CHAIN(i % 2 ? SEQUENTIAL : FLIP_SEQUENTIAL, 2 + i));
        app_show(&app, BLUE);
        for (int32_t x = 0; x < 56; x += 8) {
            const FsRect rects[] = {{x, 10, x + 8, 20}, {x, 20, x + 8, 30}};
            app_fill(&app, &rects[0], RED);
            app_fill(&app, &rects[1], RED);
            OK(fs_dxgi_present1(app.chain, 1, 0,
                                &(FsDxgiPresentParameters){2, .dirty_rects = rects}));
        }
        const FsScreen screen = app_screen(&app);
        check_area(screen, RED, (FsRect){0, 10, 56, 30});
        CHECK_EQUAL(screen_at(screen, 56, 10), BLUE);
        OK(fs_release(app.machine));
    }
}

/* Microsoft's own example: of A:3, B:0, C:0, D:1 and E:0, A and D show once each, and E stays. */
static void sync_intervals_cut_and_drop_frames(void)
{
    static const uint32_t intervals[] = {3, 0, 0, 1, 0};
    const App app = app_open(WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 8));
    char seen[8] = "";
    OK(fs_dxgi_device_set_maximum_frame_latency(app.device, 8));
    app_show(&app, RED + '-');
    app_screen(&app);
    OK(fs_machine_advance(app.machine, REFRESH_NS / 2));
    for (uint32_t i = 0; i < COUNT_OF(intervals); i++) {
        app_fill(&app, NULL, RED + 'A' + i);
        OK(fs_dxgi_present(app.chain, intervals[i], 0));
    }
    for (size_t i = 0; i + 1 < sizeof seen; i++) {
        FsScreen screen;
        OK(fs_machine_advance(app.machine, REFRESH_NS));
        OK(fs_machine_get_screen(app.machine, 0, &screen));
        seen[i] = (char)(screen.pixels[0] & 0xff);
    }
    CHECK_CONTAINS(seen, "-ADEE");
    OK(fs_release(app.machine));
}

static void only_the_flag_or_full_screen_tears(void)
{
    for (uint32_t way = 0; way < 3; way++) {
        /* A smaller screen would fit whole in the display's FIFO, and so could not tear. */
        const App app =
            app_beside(small_machine("320x240@60", NULL, NULL), (FsRect){0, 0, 320, 240},
                       CHAIN(FLIP_DISCARD, 3, .flags = way == 1 ? TEARING : 0));
        bool has_torn = false;
        if (way == 2) {
            go_full_screen(&app, true);
        }
        for (uint32_t frame = 0; frame < 30; frame++) {
            FsScreen screen = {0};
            app_fill(&app, NULL, RED + frame);
            OK(fs_dxgi_present(app.chain, 0, way == 1 ? FS_DXGI_PRESENT_ALLOW_TEARING : 0));
            OK(fs_machine_advance(app.machine, 5000000));
            has_torn |= fs_machine_get_screen(app.machine, 0, &screen) == FS_OK && screen.torn;
        }
        CHECK_EQUAL(has_torn, way > 0);
        OK(fs_release(app.machine));
    }
}

/* The window is 64x32 at 16,8. Each row runs composed, and then on an overlay plane. */
static void each_scaling_fits_the_buffers_to_the_window(void)
{
    static const struct {
        uint32_t scaling, width, height;
        FsRect shown;
    } rows[] = {
        {FS_DXGI_SCALING_STRETCH, 32, 32, {16, 8, 80, 40}},
        {FS_DXGI_SCALING_NONE, 32, 16, {16, 8, 48, 24}},
        {FS_DXGI_SCALING_NONE, 100, 20, {16, 8, 80, 28}},
        {FS_DXGI_SCALING_ASPECT_RATIO_STRETCH, 16, 16, {32, 8, 64, 40}},
        {FS_DXGI_SCALING_ASPECT_RATIO_STRETCH, 32, 8, {16, 16, 80, 32}},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i++) {
        const char *setting = i % 2 ? "driver.direct_flip=full" : "driver.direct_flip=none";
        const App app = app_beside(small_machine("128x96@60", setting, NULL), SMALL_WINDOW,
                                   CHAIN(FLIP_DISCARD, 2, .scaling = rows[i / 2].scaling,
                                         .width = rows[i / 2].width, .height = rows[i / 2].height));
        FsRect shown = rows[i / 2].shown;
        app_fill(&app, NULL, GREEN); /* which must be cropped off */
        app_fill(&app,
                 &(FsRect){0, 0, MIN((int32_t)rows[i / 2].width, 64), (int32_t)rows[i / 2].height},
                 RED);
        OK(fs_dxgi_present(app.chain, 1, 0));
        check_area(app_screen(&app), RED, shown);
        CHECK_EQUAL(app_path(&app).path, i % 2 ? FS_DXGI_PATH_OVERLAY : FS_DXGI_PATH_COMPOSED);

        /* Its left half stays on the first monitor, and its right half goes to the second. */
        OK(fs_window_move(app.window, SCREEN_WIDTH - 32, 8));
        check_area(app_screen(&app), RED,
                   (FsRect){shown.left + 80, shown.top, shown.right + 80, shown.bottom});
        check_area(fixture_screen(&(Fixture){.machine = app.machine}, 1), RED,
                   (FsRect){shown.left - 48, shown.top, shown.right - 48, shown.bottom});
        OK(fs_release(app.machine));
    }
}

static void premultiplied_alpha_blends(void)
{
    const App under = app_open(WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 2));
    const App over =
        app_beside(under.machine, SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2, .alpha_mode = 1));
    app_show(&under, BLUE);
    app_show(&over, 0x80800000);
    check_area(app_screen(&over), 0xff80007f, SMALL_WINDOW);
    OK(fs_release(under.machine));
}

static void a_lone_chain_has_a_reason_for_its_path(void)
{
    const struct {
        const char *setting;
        FsRect rect;
        FsDxgiSwapChainDesc1 desc;
        FsDxgiPath path;
        FsDxgiReason reason;
        const char *words;
    } rows[] = {
        {"driver.direct_flip=partial", WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 2),
         FS_DXGI_PATH_DIRECT_FLIP, 0, ""},
        {"driver.direct_flip=full", SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2), FS_DXGI_PATH_OVERLAY, 0,
         ""},
        {"driver.direct_flip=full", WHOLE_SCREEN, CHAIN(DISCARD, 2), FS_DXGI_PATH_COPY,
         FS_DXGI_REASON_COPY_MODEL, "copy model"},
        {"driver.direct_flip=none", WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 2), FS_DXGI_PATH_COMPOSED,
         FS_DXGI_REASON_NO_DIRECT_FLIP, "does not support"},
        {"driver.direct_flip=partial", SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2), FS_DXGI_PATH_COMPOSED,
         FS_DXGI_REASON_NOT_COVERING, "does not cover"},
        {"driver.direct_flip=partial", WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 2, .alpha_mode = 1),
         FS_DXGI_PATH_COMPOSED, FS_DXGI_REASON_TRANSLUCENT, "translucent"},
        {"driver.direct_flip=partial",
         {0, 0, 128, 100},
         CHAIN(FLIP_DISCARD, 2),
         FS_DXGI_PATH_COMPOSED,
         FS_DXGI_REASON_INCOMPATIBLE,
         "size of the screen"},
        {"driver.direct_flip=full", WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 2, .width = 8),
         FS_DXGI_PATH_COMPOSED, FS_DXGI_REASON_CANNOT_SCAN, "4 times"},
        {"driver.direct_flip=full",
         {100, 0, 140, 40},
         CHAIN(FLIP_DISCARD, 2),
         FS_DXGI_PATH_COMPOSED,
         FS_DXGI_REASON_SPANS_MONITORS,
         "spans"},
        {"driver.direct_flip=full",
         {0, 200, 40, 240},
         CHAIN(FLIP_DISCARD, 2),
         FS_DXGI_PATH_HIDDEN,
         FS_DXGI_REASON_HIDDEN,
         "hidden"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const App app = app_beside(small_machine("128x96@60", rows[i].setting, NULL), rows[i].rect,
                                   rows[i].desc);
        check_path(&app, FS_DXGI_PATH_NONE, FS_DXGI_REASON_NONE, "");
        app_show(&app, RED);
        check_path(&app, rows[i].path, rows[i].reason, rows[i].words);
        OK(fs_release(app.machine));
    }
}

static void another_format_needs_an_overlay_or_full_screen(void)
{
    FsDxgiSwapChainDesc1 desc = CHAIN(FLIP_DISCARD, 2);
    desc.format = FS_DXGI_FORMAT_R10G10B10A2_UNORM;
    const App app = app_beside(small_machine("128x96@60", "driver.direct_flip=partial", NULL),
                               WHOLE_SCREEN, desc);
    OK(fs_dxgi_present(app.chain, 1, 0));
    check_path(&app, FS_DXGI_PATH_COMPOSED, FS_DXGI_REASON_INCOMPATIBLE, "not the desktop's");
    go_full_screen(&app, true);
    check_path(&app, FS_DXGI_PATH_EXCLUSIVE, FS_DXGI_REASON_NONE, "");
    OK(fs_release(app.machine));
}

static void other_windows_take_the_planes_and_the_screen(void)
{
    const App app =
        app_beside(small_machine("128x96@60", "display.planes=2", "driver.immediate_flips=off"),
                   SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2, .flags = TEARING));
    OK(fs_dxgi_present(app.chain, 0, FS_DXGI_PRESENT_ALLOW_TEARING));
    check_path(&app, FS_DXGI_PATH_COMPOSED, FS_DXGI_REASON_NO_IMMEDIATE_FLIP, "tearing");
    app_show(&app, RED);
    const App flip = app_beside(app.machine, (FsRect){90, 0, 110, 20}, CHAIN(FLIP_DISCARD, 2));
    app_show(&flip, GREEN);
    check_path(&app, FS_DXGI_PATH_COMPOSED, FS_DXGI_REASON_NO_FREE_PLANE, "every overlay");
    OK(fs_release(flip.chain));
    const App copy = app_beside(app.machine, (FsRect){20, 20, 60, 50}, CHAIN(DISCARD, 1));
    app_show(&copy, BLUE);
    check_path(&app, FS_DXGI_PATH_COMPOSED, FS_DXGI_REASON_WINDOW_ON_TOP, "on top");
    OK(fs_dxgi_set_fullscreen_state(copy.chain, true));
    check_path(&copy, FS_DXGI_PATH_EXCLUSIVE, FS_DXGI_REASON_NONE, "");
    check_path(&app, FS_DXGI_PATH_HIDDEN, FS_DXGI_REASON_SCREEN_TAKEN, "has the screen");
    CHECK_EQUAL(fs_dxgi_present(app.chain, 1, FS_DXGI_PRESENT_TEST), FS_DXGI_STATUS_OCCLUDED);
    OK(fs_dxgi_present(app.chain, 1, 0));
    OK(fs_dxgi_set_fullscreen_state(copy.chain, false));
    OK(fs_window_move(copy.window, 0, 500));
    CHECK_EQUAL(fs_dxgi_present(copy.chain, 1, 0), FS_DXGI_STATUS_OCCLUDED);
    check_path(&app, FS_DXGI_PATH_OVERLAY, FS_DXGI_REASON_NONE, "");
    OK(fs_window_move(app.window, SCREEN_WIDTH + 10, 0));
    check_path(&app, FS_DXGI_PATH_COMPOSED, FS_DXGI_REASON_SPANS_MONITORS, "spans");
    OK(fs_release(app.machine));
}

static bool is_full_screen(const App *app)
{
    bool fullscreen = false;
    OK(fs_dxgi_get_fullscreen_state(app->chain, &fullscreen));
    return fullscreen;
}

static void full_screen_goes_with_the_focus(void)
{
    const FsResult busy = FS_DXGI_ERROR_NOT_CURRENTLY_AVAILABLE;
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2));
    const App right = app_beside(app.machine, (FsRect){140, 0, 150, 10}, CHAIN(FLIP_DISCARD, 2));
    CHECK_REFUSAL(&app, fs_dxgi_set_fullscreen_state(app.chain, true), busy, "focus");
    go_full_screen(&right, true);
    OK(fs_window_focus(app.window));
    go_full_screen(&app, true);
    app_show(&app, RED);
    app_show(&right, GREEN);
    CHECK(is_full_screen(&app) && is_full_screen(&right));
    check_area(app_screen(&app), RED, WHOLE_SCREEN);
    check_area(fixture_screen(&(Fixture){.machine = app.machine}, 1), GREEN, WHOLE_SCREEN);
    app_bare(app.machine, SMALL_WINDOW);
    CHECK(!is_full_screen(&app) && is_full_screen(&right));
    check_area(app_screen(&app), RED, SMALL_WINDOW);
    CHECK_REFUSAL(&app, fs_dxgi_present(app.chain, 1, 0), INVALID, "ResizeBuffers first");
    OK(fs_release(app.machine));
}

static void direct3d_9_shares_windows_and_monitors(void)
{
    Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    App app = {f.machine, .window = f.window};
    OK(fs_kmt_create_device(f.machine, 0, FS_PRIORITY_NORMAL, &app.device));
    OK(fs_dxgi_create_swap_chain(app.device, f.window, &CHAIN(DISCARD, 1), 0, &app.chain));
    for (uint32_t i = 0; i < 4; i++) {
        i % 2 ? fixture_show(&f, RED + i) : app_show(&app, RED + i);
        CHECK_EQUAL(screen_at(app_screen(&app), WINDOW_LEFT, WINDOW_TOP), RED + i);
    }
    OK(fs_reset(f.device, &FULL_SCREEN));
    CHECK_REFUSAL(&app, fs_dxgi_set_fullscreen_state(app.chain, true),
                  FS_DXGI_ERROR_NOT_CURRENTLY_AVAILABLE, "another swap chain");
    OK(fs_reset(f.device, &WINDOWED));
    OK(fs_dxgi_set_fullscreen_state(app.chain, true));
    OK(fs_reset(f.device, &FULL_SCREEN));
    CHECK(!is_full_screen(&app));
    fixture_close(&f);
}

static void gamma_lasts_as_long_as_full_screen(void)
{
    const App app = app_open(WHOLE_SCREEN, CHAIN(DISCARD, 1));
    FsDxgiGammaControlCapabilities caps;
    FsDxgiGammaControl curve = {0};
    FsDxgiGammaControl given;
    CHECK_REFUSAL(&app, fs_dxgi_set_gamma_control(app.chain, &curve), INVALID, "full screen");
    CHECK_EQUAL(fs_dxgi_get_gamma_control(app.chain, &curve), INVALID);
    CHECK_EQUAL(fs_dxgi_get_gamma_control_capabilities(app.chain, &caps), INVALID);
    for (int way_out = 0; way_out < 2; way_out++) {
        go_full_screen(&app, true);
        OK(fs_dxgi_get_gamma_control_capabilities(app.chain, &caps));
        OK(fs_dxgi_get_gamma_control(app.chain, &curve));
        CHECK_EQUAL(caps.num_gamma_control_points, 256);
        for (uint32_t i = 0; i < caps.num_gamma_control_points; i++) {
            const float x = caps.control_point_positions[i];
            CHECK_NEAR(curve.gamma_curve[i].green, i / 255.0, 1e-6);
            curve.gamma_curve[i] = (FsDxgiRgb){1 - x, x * x, way_out ? NAN : -x};
        }
        OK(fs_dxgi_set_gamma_control(app.chain, &curve));
        OK(fs_dxgi_get_gamma_control(app.chain, &given));
        CHECK_NEAR(given.gamma_curve[51].red, 0.8, 1e-6);
        app_show(&app, 0xff108040);
        check_area(app_screen(&app), 0xffef4000, WHOLE_SCREEN);
        if (way_out == 0) {
            go_full_screen(&app, false);
            check_area(app_screen(&app), 0xff108040, WHOLE_SCREEN);
        }
    }
    OK(fs_release(app.chain));
    const App next = app_beside(app.machine, WHOLE_SCREEN, CHAIN(DISCARD, 1));
    app_show(&next, 0xff108040);
    check_area(app_screen(&next), 0xff108040, WHOLE_SCREEN);
    OK(fs_release(app.machine));
}

/* Yellow is exact in every one of these formats. */
static void every_scanned_format_and_multisampling_reach_the_screen(void)
{
    static const FsDxgiFormat formats[] = {10, 24, 28, 29, 85, 86, 87, 88, 89, 91};
    const uint32_t yellow = RED | GREEN;
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        FsDxgiSwapChainDesc1 desc = CHAIN(i % 2 ? DISCARD : FLIP_DISCARD, 2);
        desc.format = formats[i / 2];
        desc.sample_desc.count = i % 2 ? 4 : 1;
        const App app = app_open(SMALL_WINDOW, desc);
        FsAllocation source = 0;
        OK(fs_kmt_create_allocation(app.device, &(FsAllocationDesc){64, 32, .format = BGRA},
                                    &source));
        OK(fs_kmt_color_fill(app.device, source, NULL, yellow));
        OK(fs_kmt_blt(app.device, source, NULL, app_buffer(&app, 0), NULL, 0, 0));
        OK(fs_dxgi_present(app.chain, 1, 0));
        check_area(app_screen(&app), yellow, SMALL_WINDOW);
        OK(fs_release(app.machine));
    }
}

static void a_restart_drops_the_queue_and_a_resize_does_not(void)
{
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_DISCARD, 6, .scaling = FS_DXGI_SCALING_NONE));
    OK(fs_dxgi_device_set_maximum_frame_latency(app.device, 8));
    for (uint32_t frame = 0; frame < 4; frame++) {
        app_fill(&app, NULL, RED);
        OK(fs_dxgi_present(app.chain, 4, 0));
    }
    OK(fs_dxgi_resize_buffers(app.chain, 0, 32, 16, 0, 0));
    app_show(&app, GREEN);
    check_area(app_screen(&app), RED, SMALL_WINDOW);
    app_fill(&app, NULL, BLUE);
    OK(fs_dxgi_present(app.chain, 1, FS_DXGI_PRESENT_RESTART));
    check_area(app_screen(&app), BLUE, (FsRect){16, 8, 48, 24});
    OK(fs_release(app.machine));
}

static void full_screen_takes_the_monitor_that_the_window_is_on(void)
{
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        const App app = app_open(SMALL_WINDOW, CHAIN(effects[i], 2));
        const FsAllocation back = app_buffer(&app, 0);
        uint32_t count = 0;
        app_show(&app, RED);
        app_show(&app, RED);
        OK(fs_window_move(app.window, SCREEN_WIDTH + 8, 8));
        OK(fs_dxgi_set_fullscreen_state(app.chain, true));
        CHECK_REFUSAL(&app, fs_dxgi_resize_buffers(app.chain, 0, 0, 0, 0, 0), INVALID, "holds");
        OK(fs_release(back));
        OK(fs_dxgi_resize_buffers(app.chain, 0, 0, 0, 0, 0));
        app_show(&app, GREEN);
        check_area(fixture_screen(&(Fixture){.machine = app.machine}, 1), GREEN, WHOLE_SCREEN);
        check_area(app_screen(&app), GREEN, (FsRect){0});
        check_path(&app, FS_DXGI_PATH_EXCLUSIVE, FS_DXGI_REASON_NONE, "");
        OK(fs_dxgi_get_last_present_count(app.chain, &count));
        CHECK_EQUAL(count, 3);
        OK(fs_release(app.machine));
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_held_buffer_0_draws_every_frame_of_every_effect),
        TEST(held_buffers_rotate_with_a_sequential_flip_chain),
        TEST(dirty_rectangles_add_up),
        TEST(sync_intervals_cut_and_drop_frames),
        TEST(only_the_flag_or_full_screen_tears),
        TEST(each_scaling_fits_the_buffers_to_the_window),
        TEST(premultiplied_alpha_blends),
        TEST(a_lone_chain_has_a_reason_for_its_path),
        TEST(another_format_needs_an_overlay_or_full_screen),
        TEST(other_windows_take_the_planes_and_the_screen),
        TEST(full_screen_goes_with_the_focus),
        TEST(full_screen_takes_the_monitor_that_the_window_is_on),
        TEST(direct3d_9_shares_windows_and_monitors),
        TEST(gamma_lasts_as_long_as_full_screen),
        TEST(every_scanned_format_and_multisampling_reach_the_screen),
        TEST(a_restart_drops_the_queue_and_a_resize_does_not),
    };
    return RUN_TESTS(cases);
}
