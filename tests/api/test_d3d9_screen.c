/* What reaches the screen: Present's rectangles, resized and other windows, and the cursor. */
#include <string.h>

#include "tests/api/fixture.h"

enum {
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
};

static uint32_t in_window(FsScreen screen, uint32_t x, uint32_t y)
{
    return screen_at(screen, WINDOW_LEFT + x, WINDOW_TOP + y) & 0xffffff;
}

static void rectangles_replace_only_their_part(void)
{
    const Fixture f = fixture_open(
        FS_DEVTYPE_HAL, (FsPresentParameters){.swap_effect = FS_SWAP_COPY, .windowed = true});
    const FsRect corner = {0, 0, 8, 8};
    fixture_show(&f, RED);
    OK(fs_clear(f.device, 0, NULL, FS_CLEAR_TARGET, BLUE, 0, 0));
    OK(fs_clear(f.device, 1, &corner, FS_CLEAR_TARGET, GREEN, 0, 0));
    OK(fs_present_rects(f.device, &corner, &(FsRect){16, 16, 32, 32}, 0, 0));
    /* Only the right half of the back buffer falls inside the window. */
    OK(fs_present_rects(f.device, NULL, &(FsRect){-8, 0, 8, 8}, 0, 0));
    const FsScreen screen = fixture_screen(&f, 0);
    CHECK_EQUAL(in_window(screen, 16, 16), GREEN);
    CHECK_EQUAL(in_window(screen, 31, 31), GREEN);
    CHECK_EQUAL(in_window(screen, 32, 31), RED);
    CHECK_EQUAL(in_window(screen, 0, 0), BLUE);
    CHECK_EQUAL(in_window(screen, 8, 0), RED);
    fixture_show(&f, GREEN);
    CHECK_EQUAL(in_window(fixture_screen(&f, 0), 40, 40), GREEN);
    fixture_close(&f);
}

static void a_clipped_rectangle_may_show_less_than_a_pixel(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    fixture_show(&f, RED);
    OK(fs_clear(f.device, 0, NULL, FS_CLEAR_TARGET, BLUE, 0, 0));
    OK(fs_clear(f.device, 1, &(FsRect){1, 0, 2, 1}, FS_CLEAR_TARGET, GREEN, 0, 0));
    /* Two pixels become 50 each, and the last 8 of the second are inside the window. */
    OK(fs_present_rects(f.device, &(FsRect){0, 0, 2, 1}, &(FsRect){-92, 0, 8, 8}, 0, 0));
    CHECK_EQUAL(in_window(fixture_screen(&f, 0), 4, 4), GREEN);
    fixture_close(&f);
}

static void two_chains_share_a_window_by_rectangles(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsSwapChain chain = 0;
    FsSurface back = 0;
    OK(fs_create_additional_swap_chain(f.device, &WINDOWED, &chain));
    OK(fs_swap_chain_get_back_buffer(chain, 0, &back));
    for (uint32_t shade = 1; shade <= 2; shade++) {
        OK(fs_clear(f.device, 0, NULL, FS_CLEAR_TARGET, shade << 16, 0, 0));
        OK(fs_present_rects(f.device, NULL, &(FsRect){0, 0, 32, 64}, 0, 0));
        OK(fs_color_fill(f.device, back, NULL, shade));
        OK(fs_swap_chain_present_rects(chain, NULL, &(FsRect){32, 0, 64, 64}, 0, 0));
        const FsScreen screen = fixture_screen(&f, 0);
        CHECK_EQUAL(in_window(screen, 31, 10), shade << 16);
        CHECK_EQUAL(in_window(screen, 32, 10), shade);
    }
    fixture_close(&f);
}

static void a_flip_takes_no_rectangles(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, FULL_SCREEN);
    CHECK_EQUAL(fs_present_rects(f.device, &(FsRect){0, 0, 8, 8}, NULL, 0, 0), FS_ERR_INVALIDCALL);
    fixture_close(&f);
}

static void a_resized_window_is_filled(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    fixture_show(&f, RED);
    OK(fs_window_resize(f.window, 200, 100));
    fixture_show(&f, GREEN);
    FsScreen screen = fixture_screen(&f, 0);
    CHECK_EQUAL(in_window(screen, 199, 99), GREEN);
    CHECK(in_window(screen, 200, 99) != GREEN);
    OK(fs_window_resize(f.window, 10, 10));
    screen = fixture_screen(&f, 0);
    CHECK_EQUAL(in_window(screen, 9, 9), GREEN);
    CHECK(in_window(screen, 10, 9) != GREEN && in_window(screen, 40, 40) != GREEN);
    CHECK_EQUAL(fs_window_resize(f.window, 0, 10), FS_ERR_INVALIDCALL);
    fixture_close(&f);
}

static void each_window_keeps_what_was_presented_to_it(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    const FsWindow other = fixture_window(&f);
    OK(fs_window_move(other, WINDOW_LEFT + 100, WINDOW_TOP));
    fixture_show(&f, RED);
    OK(fs_clear(f.device, 0, NULL, FS_CLEAR_TARGET, BLUE, 0, 0));
    OK(fs_present_rects(f.device, NULL, NULL, other, 0));
    const FsScreen screen = fixture_screen(&f, 0);
    CHECK_EQUAL(in_window(screen, 0, 0), RED);
    CHECK_EQUAL(in_window(screen, 100, 0), BLUE);
    OK(fs_reset(f.device, &WINDOWED));
    OK(fs_present_rects(f.device, NULL, NULL, other, 0));
    fixture_close(&f);
}

/* Each of these windows takes over a megabyte, so a program that opens many would run out. */
static void a_closed_window_leaves_the_screen_and_frees_its_memory(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    uint64_t before_bytes = 0;
    uint64_t after_bytes = 0;
    OK(fs_get_available_texture_mem(f.device, &before_bytes));
    OK(fs_clear(f.device, 0, NULL, FS_CLEAR_TARGET, BLUE, 0, 0));
    for (int i = 0; i < 4; i++) {
        FsWindow other = 0;
        OK(fs_window_create(f.machine, &(FsRect){0, 0, 640, 480}, &other));
        OK(fs_present_rects(f.device, NULL, NULL, other, 0));
        OK(fs_release(other));
    }
    fixture_show(&f, RED);
    CHECK_EQUAL(in_window(fixture_screen(&f, 0), 0, 0), RED);
    OK(fs_get_available_texture_mem(f.device, &after_bytes));
    CHECK_EQUAL(after_bytes, before_bytes);
    fixture_close(&f);
}

static void the_cursor_shows_at_its_hot_spot(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    const FsSurface shape = fixture_plain(&f, 8, ARGB, FS_POOL_DEFAULT);
    bool shown = true;
    fixture_show(&f, RED);
    OK(fs_show_cursor(f.device, true));
    OK(fs_get_cursor_shown(f.device, &shown));
    CHECK(!shown);
    OK(fs_color_fill(f.device, shape, NULL, 0xff000000 | GREEN));
    OK(fs_set_cursor_properties(f.device, 2, 3, shape));
    OK(fs_set_cursor_position(f.device, WINDOW_LEFT + 12, WINDOW_TOP + 13));
    OK(fs_show_cursor(f.device, true));
    const FsScreen screen = fixture_screen(&f, 0);
    CHECK_EQUAL(in_window(screen, 10, 10), GREEN);
    CHECK_EQUAL(in_window(screen, 9, 10), RED);
    CHECK_EQUAL(in_window(screen, 17, 18), RED);
    OK(fs_show_cursor(f.device, false));
    CHECK_EQUAL(in_window(fixture_screen(&f, 0), 10, 10), RED);
    CHECK_EQUAL(
        fs_set_cursor_properties(f.device, 0, 0, fixture_plain(&f, 6, ARGB, FS_POOL_DEFAULT)),
        FS_ERR_INVALIDCALL);
    fixture_close(&f);
}

/* 800x600 at 60 Hz has 628 lines of 26.4 us, of which the first 28 after the event are blank. */
static void the_raster_follows_the_beam(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsRasterStatus status;
    OK(fs_wait_for_vblank(f.device, 0));
    OK(fs_get_raster_status(f.device, 0, &status));
    CHECK(status.in_vblank);
    OK(fs_machine_advance(f.machine, 328 * UINT64_C(26400)));
    OK(fs_get_raster_status(f.device, 0, &status));
    CHECK(!status.in_vblank);
    CHECK_NEAR(status.scan_line, 300, 8);
    fixture_close(&f);
}

static void a_9ex_device_is_occluded_and_not_lost(void)
{
    Fixture f = fixture_bare(1, NULL);
    uint32_t frames = 0;
    OK(fs_direct3d_create_ex(f.machine, FS_SDK_VERSION, &f.direct3d));
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &FULL_SCREEN,
                        &f.device));
    OK(fs_check_device_state(f.device, f.window));
    fixture_window(&f);
    CHECK_EQUAL(fs_check_device_state(f.device, f.window), FS_PRESENT_OCCLUDED);
    CHECK_EQUAL(fs_present(f.device), FS_PRESENT_OCCLUDED);
    OK(fs_window_focus(f.window));
    OK(fs_present(f.device));
    OK(fs_set_maximum_frame_latency(f.device, 30));
    CHECK_EQUAL(fs_set_maximum_frame_latency(f.device, 31), FS_ERR_INVALIDCALL);
    OK(fs_get_maximum_frame_latency(f.device, &frames));
    CHECK_EQUAL(frames, 30);
    fixture_close(&f);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(rectangles_replace_only_their_part),
        TEST(a_clipped_rectangle_may_show_less_than_a_pixel),
        TEST(two_chains_share_a_window_by_rectangles),
        TEST(a_flip_takes_no_rectangles),
        TEST(a_resized_window_is_filled),
        TEST(each_window_keeps_what_was_presented_to_it),
        TEST(a_closed_window_leaves_the_screen_and_frees_its_memory),
        TEST(the_cursor_shows_at_its_hot_spot),
        TEST(the_raster_follows_the_beam),
        TEST(a_9ex_device_is_occluded_and_not_lost),
    };
    return RUN_TESTS(cases);
}
