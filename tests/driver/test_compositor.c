/* What the compositor draws, and when it hands the display to an application instead. */
#include "tests/driver/rig.h"

#define SMALL                                         \
    {                                                 \
        40, 30, FORMAT_B8G8R8A8, .cpu_visible = false \
    }
#define LARGE                                                                  \
    {                                                                          \
        SCREEN_WIDTH + 8, SCREEN_HEIGHT, FORMAT_B8G8R8X8, .cpu_visible = false \
    }
#define CPU_VISIBLE                                                       \
    {                                                                     \
        SCREEN_WIDTH, SCREEN_HEIGHT, FORMAT_B8G8R8X8, .cpu_visible = true \
    }

#define SCREEN_IN(pixel_format) \
    ((AllocationDesc){SCREEN_WIDTH, SCREEN_HEIGHT, .format = (pixel_format)})

static void check_composed(const char *settings, AppDesc desc, bool covered, const char *why)
{
    Rig *rig = rig_create(settings);
    App *app = app_open(rig, desc);
    App *cover = covered ? app_open(rig, (AppDesc){.surface = SMALL}) : NULL;
    if (cover) {
        app_present(cover, RED, 1);
    }
    app_present(app, RED, 1);
    rig_run_refreshes(rig, 3);
    CHECK_CONTAINS(app->log->path.refusal ? app->log->path.refusal : "", why);
    CHECK_EQUAL(rig_screen_pixel(rig, 20, 20), RED);
    CHECK_EQUAL(rig->sim->counters->compositions, 1);
    app_close(cover);
    app_close(app);
    rig_destroy(rig);
}

static void each_refusal_of_direct_flip_has_its_reason(void)
{
    check_composed(NULL, (AppDesc){.copies = true}, false, "copy model");
    check_composed(NULL, (AppDesc){.policy = WINDOW_ALWAYS_COMPOSED}, false, "as composed");
    check_composed(NULL, (AppDesc){.surface = SMALL}, false, "does not cover");
    check_composed(NULL, (AppDesc){.position = {1, 0}}, false, "does not cover");
    check_composed(NULL, (AppDesc){.translucent = true}, false, "translucent");
    check_composed(NULL, (AppDesc){0}, true, "on top of it");
    check_composed("driver.direct_flip=none", (AppDesc){0}, false, "does not support");
    check_composed(NULL, (AppDesc){.surface = SCREEN_IN(FORMAT_R8G8B8A8)}, false,
                   "format is not the desktop's");
    check_composed(NULL, (AppDesc){.surface = LARGE}, false, "not the size of the screen");
}

static void an_exclusive_window_that_cannot_be_scanned_is_composed(void)
{
    check_composed(NULL, (AppDesc){SCREEN_IN(FORMAT_R8G8B8X8), .exclusive = true}, false,
                   "cannot scan its format");
    check_composed(NULL, (AppDesc){SMALL, .exclusive = true}, false, "scaled by more than");
}

static void an_exclusive_window_needs_no_direct_flip_and_hides_the_rest(void)
{
    Rig *rig = rig_create("driver.direct_flip=none");
    App *game = app_open(rig, (AppDesc){.exclusive = true});
    App *popup = app_open(rig, (AppDesc){.surface = SMALL});
    app_present(game, RED, 1);
    app_present(popup, GREEN, 1);
    rig_run_refreshes(rig, 4);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), RED);
    CHECK_EQUAL(popup->log->frames[0].fate, FRAME_DROPPED);
    CHECK_EQUAL(rig->sim->counters->compositions, 0);
    app_close(game);
    rig_run_refreshes(rig, 3);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), GREEN);
    app_close(popup);
    rig_destroy(rig);
}

static void a_translucent_window_is_blended_and_clipped(void)
{
    Rig *rig = rig_create(NULL);
    App *below = app_open(rig, (AppDesc){0});
    App *glass = app_open(rig, (AppDesc){SMALL, .position = {-10, 180}, .translucent = true});
    app_present(below, 0xffff6432, 1);
    app_present(glass, 0x33001020, 1);
    rig_run_refreshes(rig, 3);
    /* Four fifths of (255, 100, 50) show through, under (0, 16, 32). */
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 180), 0xffcc6048);
    CHECK_EQUAL(rig_screen_pixel(rig, 29, 199), 0xffcc6048);
    CHECK_EQUAL(rig_screen_pixel(rig, 30, 199), 0xffff6432);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 179), 0xffff6432);
    app_close(glass);
    app_close(below);
    rig_destroy(rig);
}

static void nothing_is_composed_while_nothing_changes(void)
{
    Rig *rig = rig_create(NULL);
    App *app = app_open(rig, (AppDesc){.surface = SMALL});
    rig_run_refreshes(rig, 3);
    CHECK_EQUAL(rig->sim->counters->compositions, 0);
    app_present(app, RED, 1);
    rig_run_refreshes(rig, 10);
    CHECK_EQUAL(rig->sim->counters->compositions, 1);
    app->window.position = (Point){100, 100};
    compositor_windows_changed(&rig->machine->desktop.outputs[0].compositor);
    rig_run_refreshes(rig, 10);
    CHECK_EQUAL(rig->sim->counters->compositions, 2);
    CHECK_EQUAL(rig_screen_pixel(rig, 100, 100), RED);
    CHECK(rig_screen_pixel(rig, 0, 0) != RED);
    app_close(app);
    rig_destroy(rig);
}

/* A popup comes and goes over an application that presents at every refresh. */
static void promotion_and_demotion_are_seamless(void)
{
    Rig *rig = rig_create(NULL);
    App *app = app_open(rig, (AppDesc){0});
    App *popup = NULL;
    for (uint32_t i = 0; i < 24; i++) {
        if (i == 6) {
            popup = app_open(rig, (AppDesc){SMALL, .position = {100, 100}});
            app_present(popup, GREEN, 1);
            REQUIRE(BLOCKING(device_finish, popup->device) == STATUS_SUCCESS);
        } else if (i == 14) {
            CHECK_EQUAL(rig_screen_pixel(rig, 100, 100), GREEN);
            app_close(popup);
        }
        app_present(app, frame_color(0, i), 1);
        rig_run_refreshes(rig, 1);
    }
    rig_run_refreshes(rig, 2);
    /* Only the step into composition repeats a frame, and none is skipped. */
    for (uint32_t refresh = 1; refresh <= 25; refresh++) {
        const RefreshLog *seen = &rig->refreshes[refresh];
        CHECK_EQUAL(seen->first_pixel, frame_color(0, refresh - (refresh < 7 ? 1 : 2)));
        CHECK_EQUAL(seen->last_pixel, seen->first_pixel);
        CHECK(!seen->torn);
    }
    CHECK_EQUAL(rig_screen_pixel(rig, 100, 100), frame_color(0, 23));
    CHECK_EQUAL(app->log->frames[5].mode, PRESENT_MODE_INDEPENDENT_FLIP);
    CHECK_EQUAL(app->log->frames[10].mode, PRESENT_MODE_COMPOSED_FLIP);
    CHECK_EQUAL(app->log->frames[20].mode, PRESENT_MODE_INDEPENDENT_FLIP);
    app_close(app);
    rig_destroy(rig);
}

static void a_popup_leaves_no_trace_on_an_idle_application(void)
{
    Rig *rig = rig_create(NULL);
    App *app = app_open(rig, (AppDesc){0});
    app_present(app, RED, 1);
    rig_run_refreshes(rig, 2);
    App *popup = app_open(rig, (AppDesc){.surface = SMALL});
    app_present(popup, GREEN, 1);
    rig_run_refreshes(rig, 3);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), GREEN);
    CHECK_EQUAL(rig_screen_pixel(rig, 40, 0), RED);
    app_close(popup);
    rig_run_refreshes(rig, 3);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), RED);
    app_close(app);
    rig_destroy(rig);
}

static void a_window_that_has_not_presented_hides_nothing(void)
{
    Rig *rig = rig_create(NULL);
    App *app = app_open(rig, (AppDesc){.buffers = 2});
    app_present(app, RED, 1);
    rig_run_refreshes(rig, 2);
    App *empty = app_open(rig, (AppDesc){0});
    app_present(app, GREEN, 1);
    rig_run_refreshes(rig, 3);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), GREEN);
    app_close(empty);
    app_present(app, BLUE, 1);
    rig_run_refreshes(rig, 3);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), BLUE);
    empty = app_open(rig, (AppDesc){0});
    app_close(app);
    rig_run_refreshes(rig, 3);
    CHECK(rig_screen_pixel(rig, 0, 0) != BLUE);
    app_close(empty);
    rig_destroy(rig);
}

static void an_idle_exclusive_window_is_redrawn_when_its_cover_goes(void)
{
    Rig *rig = rig_create(NULL);
    App *game = app_open(rig, (AppDesc){0});
    App *cover = app_open(rig, (AppDesc){0});
    app_present(game, RED, 1);
    app_present(cover, GREEN, 1);
    rig_run_refreshes(rig, 3);
    app_set_fullscreen(game, true);
    rig_run_refreshes(rig, 3);
    app_close(cover);
    rig_run_refreshes(rig, 3);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), RED);
    app_close(game);
    rig_destroy(rig);
}

static void the_display_refuses_surfaces_that_it_cannot_scan(void)
{
    static const struct {
        AllocationDesc desc;
        const char *cause;
    } cases[] = {
        {CPU_VISIBLE, "SetVidPnSourceAddress: the surface is not in video memory"},
        {LARGE, "SetVidPnSourceAddress: a 328x200 surface does not fit the 320x200 mode"},
        {{320, 199, FORMAT_B8G8R8X8, .cpu_visible = false}, "a 320x199 surface does not fit"},
    };
    Rig *rig = rig_create(NULL);
    rig_run_refreshes(rig, 1);
    const uint64_t flips = rig->sim->counters->flips;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Allocation *surface = NULL;
        REQUIRE(allocation_create(&rig->kernel->memory, &cases[i].desc, &surface) ==
                STATUS_SUCCESS);
        const SourceAddress request = {0, allocation_entry(surface, false),
                                       .flags = FLIP_ON_NEXT_VSYNC};
        CHECK_EQUAL(miniport_set_source_address(&rig->kernel->miniport, &request),
                    STATUS_INVALID_PARAMETER);
        CHECK_CONTAINS(rig->message, cases[i].cause);
        allocation_release(surface);
    }
    rig_run_refreshes(rig, 2);
    CHECK_EQUAL(rig->sim->counters->flips, flips);
    CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), BLACK);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_refusal_of_direct_flip_has_its_reason),
        TEST(an_exclusive_window_that_cannot_be_scanned_is_composed),
        TEST(an_exclusive_window_needs_no_direct_flip_and_hides_the_rest),
        TEST(a_translucent_window_is_blended_and_clipped),
        TEST(nothing_is_composed_while_nothing_changes),
        TEST(promotion_and_demotion_are_seamless),
        TEST(a_popup_leaves_no_trace_on_an_idle_application),
        TEST(a_window_that_has_not_presented_hides_nothing),
        TEST(an_idle_exclusive_window_is_redrawn_when_its_cover_goes),
        TEST(the_display_refuses_surfaces_that_it_cannot_scan),
    };
    return RUN_TESTS(cases);
}
