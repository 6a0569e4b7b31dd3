/* The calls on a living swap chain: Present's flags, frame latency, buffers and statistics. */
#include "driver/runtime/lock.h"
#include "tests/driver/routes.h"
#include "tests/driver/surfaces.h"

static void a_refused_present_queues_nothing(void)
{
    static const struct {
        AppDesc app;
        PresentArgs args;
        const char *cause;
    } cases[] = {
        {{.buffers = 2}, {.sync_interval = 5}, "at most 4"},
        {{.buffers = 2}, {.dirty_count = 1}, "rectangles are missing"},
        {{.buffers = 2}, {.flags = 0x10}, "a flag is unknown"},
        {{.buffers = 2}, {1, .flags = PRESENT_ALLOW_TEARING}, "tearing needs"},
        {{.copies = true}, {.flags = PRESENT_ALLOW_TEARING}, "tearing needs"},
        {{.exclusive = true}, {.flags = PRESENT_ALLOW_TEARING}, "tearing needs"},
        {{.copies = true}, {.flags = PRESENT_RESTART}, "can restart"},
        {{.buffers = 2}, {.flags = PRESENT_DO_NOT_SEQUENCE}, "nothing to show again"},
        {{.buffers = 2},
         {.flags = PRESENT_USE_DURATION, .duration_ps = 25 * PS_PER_MS},
         "cannot refresh at that duration"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        App *app = open_in_refresh_one(cases[i].app);
        CHECK_EQUAL(present_next(app, cases[i].args), DXGI_ERROR_INVALID_CALL);
        CHECK_CONTAINS(app->rig->message, cases[i].cause);
        CHECK_EQUAL(app->log->presented, 0);
        app_close_with_rig(app);
    }
}

static void a_test_and_a_copy_present_report_occlusion(void)
{
    const PresentArgs test = {.flags = PRESENT_TEST};
    for (int copies = 0; copies < 2; copies++) {
        App *app = open_in_refresh_one((AppDesc){.copies = copies});
        app_present(app, RED, 1);
        rig_run_refreshes(app->rig, 3);
        CHECK_EQUAL(BLOCKING(swap_chain_present, app->chain, &test), STATUS_SUCCESS);
        App *cover = app_open(app->rig, (AppDesc){0});
        app_present(cover, GREEN, 1);
        rig_run_refreshes(app->rig, 3);
        CHECK_EQUAL(BLOCKING(swap_chain_present, app->chain, &test), DXGI_STATUS_OCCLUDED);
        CHECK_EQUAL(app->log->presented, 1);
        CHECK_EQUAL(present_next(app, (PresentArgs){.sync_interval = 1}),
                    copies ? DXGI_STATUS_OCCLUDED : STATUS_SUCCESS);
        rig_run_refreshes(app->rig, 2);
        check_dropped(app, 1, CAUSE_HIDDEN);
        app_close(cover);
        rig_run_refreshes(app->rig, 3);
        CHECK_EQUAL(BLOCKING(swap_chain_present, app->chain, &test), STATUS_SUCCESS);
        CHECK_EQUAL(rig_screen_pixel(app->rig, 0, 0), frame_color(0, 1));
        app_close_with_rig(app);
    }
}

static void do_not_sequence_shows_the_last_frame_again(void)
{
    FOR_EACH_ROUTE(route) {
        AppDesc desc = route->app;
        desc.sequential = true;
        App *app = open_in_refresh_one(desc);
        app_present(app, RED, 1);
        app_fill(app, GREEN);
        BLOCKING(swap_chain_present, app->chain,
                 &(PresentArgs){1, .flags = PRESENT_DO_NOT_SEQUENCE});
        BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
        rig_run_refreshes(app->rig, 5);
        for (uint32_t i = 0; i < 3; i++) {
            check_shown(app, i, route->first_refresh + i, i < 2 ? RED : GREEN);
        }
        app_close_with_rig(app);
    }
}

static void restart_drops_the_queue_even_from_the_hardware(void)
{
    for (const PathCase *route = routes; !route->app.copies; route++) {
        App *app = open_on_machine("display.flip_queue_depth=4", route->app);
        for (uint32_t i = 0; i < 5; i++) {
            app_present(app, frame_color(0, i), 3);
        }
        rig_run_refreshes(app->rig, 2);
        present_next(app, (PresentArgs){1, .flags = PRESENT_RESTART});
        rig_run_refreshes(app->rig, 5);
        for (uint32_t i = 1; i < 5; i++) {
            check_dropped(app, i, CAUSE_RESTART);
        }
        check_shown(app, 5, route->first_refresh + 3, frame_color(0, 5));
        app_close_with_rig(app);
    }
}

static void present_blocks_at_the_devices_frame_latency(void)
{
    for (uint32_t latency = 0; latency <= 4; latency++) {
        App *app = open_in_refresh_one((AppDesc){0});
        const Sim *sim = app->rig->sim;
        const uint64_t start_ps = sim_now_ps(sim);
        CHECK_EQUAL(device_set_frame_latency(app->device, latency), STATUS_SUCCESS);
        CHECK_EQUAL(device_set_frame_latency(app->device, 17), DXGI_ERROR_INVALID_CALL);
        for (uint32_t i = 0; i < (latency ? latency : 3); i++) {
            app_present(app, frame_color(0, i), 1);
        }
        CHECK_EQUAL(present_next(app, (PresentArgs){1, .flags = PRESENT_DO_NOT_WAIT}),
                    DXGI_ERROR_WAS_STILL_DRAWING);
        CHECK_EQUAL(sim_now_ps(sim), start_ps);
        for (uint32_t refresh = 2; refresh < 5; refresh++) {
            CHECK_EQUAL(present_next(app, (PresentArgs){.sync_interval = 1}), STATUS_SUCCESS);
            CHECK_NEAR(sim_now_ps(sim), refresh * app->rig->period_ps + rig_wake_ps(app->rig),
                       10 * PS_PER_US);
        }
        app_close_with_rig(app);
    }
}

static void the_waitable_object_is_set_while_there_is_room(void)
{
    App *app = open_in_refresh_one((AppDesc){.waitable = true});
    Event *room = NULL;
    REQUIRE(swap_chain_waitable(app->chain, &room) == STATUS_SUCCESS);
    CHECK(room->is_set);
    app_present(app, RED, 1);
    CHECK(!room->is_set);
    const uint64_t start_ps = sim_now_ps(app->rig->sim);
    CHECK_EQUAL(swap_chain_wait(app->chain, 0, NULL), STATUS_TIMEOUT);
    CHECK_EQUAL(BLOCKING(swap_chain_wait, app->chain, PS_PER_MS), STATUS_TIMEOUT);
    CHECK_EQUAL(sim_now_ps(app->rig->sim), start_ps + PS_PER_MS);
    CHECK_EQUAL(BLOCKING(swap_chain_wait, app->chain, NEVER_PS), STATUS_SUCCESS);
    CHECK(room->is_set);
    CHECK_NEAR(sim_now_ps(app->rig->sim), 2 * app->rig->period_ps + rig_wake_ps(app->rig),
               10 * PS_PER_US);
    CHECK_EQUAL(swap_chain_set_frame_latency(app->chain, 0), DXGI_ERROR_INVALID_CALL);
    CHECK_EQUAL(swap_chain_set_frame_latency(app->chain, 17), DXGI_ERROR_INVALID_CALL);
    CHECK_EQUAL(swap_chain_set_frame_latency(app->chain, 2), STATUS_SUCCESS);
    app_present(app, GREEN, 1);
    CHECK(room->is_set);
    app_present(app, BLUE, 1);
    CHECK(!room->is_set);

    App *plain = app_open(app->rig, (AppDesc){0});
    CHECK_EQUAL(swap_chain_waitable(plain->chain, &room), DXGI_ERROR_INVALID_CALL);
    CHECK_EQUAL(swap_chain_set_frame_latency(plain->chain, 2), DXGI_ERROR_INVALID_CALL);
    app_close(plain);
    app_close_with_rig(app);
}

/* The flip is due long after vertical blanks have stopped interrupting. */
static void a_quiet_frame_still_ends_a_wait(void)
{
    App *app = open_in_refresh_one((AppDesc){0});
    app_present(app, RED, 1);
    rig_run_refreshes(app->rig, 2);
    present_next(app, (PresentArgs){1, .target_ps = 30 * app->rig->period_ps, .quiet = true});
    rig_run_refreshes(app->rig, 1);
    device_set_frame_latency(app->device, 1);
    app_present(app, GREEN, 1);
    CHECK_NEAR(sim_now_ps(app->rig->sim), 30 * app->rig->period_ps + rig_wake_ps(app->rig),
               10 * PS_PER_US);
    app_close_with_rig(app);
}

static uint64_t first_pixel_of_buffer(App *app, uint32_t index)
{
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_get_buffer(app->chain, index, &buffer) == STATUS_SUCCESS);
    const Image image = image_from_surface(app->device, buffer);
    const uint64_t pixel = image_get(&image, 0, 0);
    CHECK_EQUAL(device_fill(app->device, buffer, rect_at(1, 1, 1, 1), BLACK),
                index == 0 ? STATUS_SUCCESS : E_INVALIDARG);
    swap_chain_release_buffer(app->chain, buffer);
    free(image.pixels);
    return pixel;
}

static void sequential_effects_let_earlier_frames_be_read(void)
{
    for (uint32_t effect = 0; effect < 4; effect++) {
        const AppDesc desc = {.copies = effect & 1, .sequential = effect & 2};
        App *app = open_in_refresh_one(desc);
        Allocation *buffer = NULL;
        for (uint32_t i = 0; i < 4; i++) {
            app_present(app, frame_color(0, i), 1);
        }
        CHECK_EQUAL(swap_chain_get_buffer(app->chain, desc.sequential ? 3 : 1, &buffer),
                    DXGI_ERROR_INVALID_CALL);
        if (desc.sequential) {
            CHECK_EQUAL(first_pixel_of_buffer(app, 0), frame_color(0, desc.copies ? 3 : 1));
            CHECK_EQUAL(first_pixel_of_buffer(app, 1), frame_color(0, 2));
            CHECK_EQUAL(first_pixel_of_buffer(app, 2), frame_color(0, 3));
        }
        app_close_with_rig(app);
    }
}

static void a_refused_resize_changes_nothing(void)
{
    App *app = open_in_refresh_one((AppDesc){0});
    Allocation *held = NULL;
    REQUIRE(swap_chain_get_buffer(app->chain, 0, &held) == STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 0, 8, 8, FORMAT_NONE),
                DXGI_ERROR_INVALID_CALL);
    CHECK_CONTAINS(app->rig->message, "still holds a buffer");
    swap_chain_release_buffer(app->chain, held);
    app_fill(app, RED);
    CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 1, 0, 0, FORMAT_NONE),
                DXGI_ERROR_INVALID_CALL);
    CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 17, 0, 0, FORMAT_NONE),
                DXGI_ERROR_INVALID_CALL);
    CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 0, 99999, 0, FORMAT_NONE),
                STATUS_INVALID_PARAMETER);
    CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 0, 4096, 4096, FORMAT_NONE),
                STATUS_GRAPHICS_NO_VIDEO_MEMORY);
    BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
    rig_run_refreshes(app->rig, 2);
    check_shown(app, 0, 2, RED);
    app_close_with_rig(app);
}

/* The window shrinks with its buffers, except in exclusive full screen. */
static void queued_frames_survive_a_resize_at_their_old_size(void)
{
    FOR_EACH_ROUTE(route) {
        App *app = open_on_machine("display.flip_queue_depth=4", route->app);
        for (uint32_t i = 0; i < 8; i++) {
            if (i == 5) {
                CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 2, 160, 100, FORMAT_NONE),
                            STATUS_SUCCESS);
            }
            app_present(app, frame_color(0, i), 1);
        }
        rig_run_refreshes(app->rig, 12);
        for (uint32_t i = 0; i < 8; i++) {
            const FrameRecord *frame = &app->log->frames[i];
            const RefreshLog *seen = &app->rig->refreshes[frame->refresh];
            CHECK_EQUAL(seen->first_pixel, frame_color(0, i));
            CHECK_EQUAL(seen->last_pixel == seen->first_pixel, i < 5 || route->app.exclusive);
            CHECK(frame->refresh <= route->first_refresh + i + (i >= 5));
            CHECK(frame->buffer_ps > 0 && frame->buffer_ps <= frame->gpu_start_ps);
        }
        app_close_with_rig(app);
    }
}

static void only_the_flip_model_must_resize_after_a_switch(void)
{
    for (uint32_t buffers = 1; buffers <= 3; buffers++) {
        const bool copies = buffers < 3;
        App *app = open_in_refresh_one((AppDesc){.buffers = buffers, .copies = copies});
        CHECK_EQUAL(swap_chain_set_fullscreen(app->chain, true), STATUS_SUCCESS);
        if (!copies) {
            CHECK_EQUAL(present_next(app, (PresentArgs){.sync_interval = 1}),
                        DXGI_ERROR_INVALID_CALL);
            CHECK_CONTAINS(app->rig->message, "call ResizeBuffers first");
            CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 0, 0, 0, FORMAT_NONE),
                        STATUS_SUCCESS);
        }
        app_present(app, RED, 1);
        rig_run_refreshes(app->rig, 2);
        check_shown(app, 0, 2, RED);
        CHECK_EQUAL(app->log->frames[0].mode,
                    buffers == 1 ? PRESENT_MODE_LEGACY_COPY : PRESENT_MODE_LEGACY_FLIP);
        app_close_with_rig(app);
    }
}

static void statistics_name_the_last_frame_shown_and_the_latest_refresh(void)
{
    FOR_EACH_ROUTE(route) {
        App *app = open_in_refresh_one(route->app);
        const bool counts = !route->app.copies;
        FrameStatistics seen;
        CHECK_EQUAL(swap_chain_statistics(app->chain, &seen), DXGI_ERROR_FRAME_STATISTICS_DISJOINT);
        app_present(app, RED, 2);
        app_present(app, GREEN, 2);
        rig_run_refreshes(app->rig, 20);
        CHECK_EQUAL(swap_chain_statistics(app->chain, &seen), STATUS_SUCCESS);
        CHECK_EQUAL(seen.present_count, counts ? 2 : 0);
        CHECK_EQUAL(seen.present_refresh_count, counts ? route->first_refresh + 2 : 0);
        CHECK_EQUAL(seen.sync_refresh_count, counts ? 21 : 0);
        CHECK_NEAR(seen.sync_time_ps, counts ? 21 * app->rig->period_ps : 0, PS_PER_US);
        app_set_fullscreen(app, !route->app.exclusive);
        CHECK_EQUAL(swap_chain_statistics(app->chain, &seen), DXGI_ERROR_FRAME_STATISTICS_DISJOINT);
        app_close_with_rig(app);
    }
}

static void a_removed_device_cannot_present_and_its_frames_retire(void)
{
    App *app = open_on_machine("driver.strict_debug_layer=on", (AppDesc){0});
    Allocation *buffer = NULL;
    app_present(app, RED, 1);
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(device_map, app->device, buffer, &(MappedSurface){0}),
                DXGI_ERROR_DEVICE_REMOVED);
    CHECK_EQUAL(BLOCKING(swap_chain_present, app->chain, &(PresentArgs){0}),
                DXGI_ERROR_DEVICE_REMOVED);
    CHECK_EQUAL(swap_chain_set_fullscreen(app->chain, true), DXGI_ERROR_DEVICE_REMOVED);
    CHECK_EQUAL(BLOCKING(swap_chain_resize, app->chain, 2, 0, 0, FORMAT_NONE),
                DXGI_ERROR_DEVICE_REMOVED);
    app_close_with_rig(app);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_refused_present_queues_nothing),
        TEST(a_test_and_a_copy_present_report_occlusion),
        TEST(do_not_sequence_shows_the_last_frame_again),
        TEST(restart_drops_the_queue_even_from_the_hardware),
        TEST(present_blocks_at_the_devices_frame_latency),
        TEST(the_waitable_object_is_set_while_there_is_room),
        TEST(a_quiet_frame_still_ends_a_wait),
        TEST(sequential_effects_let_earlier_frames_be_read),
        TEST(a_refused_resize_changes_nothing),
        TEST(queued_frames_survive_a_resize_at_their_old_size),
        TEST(only_the_flip_model_must_resize_after_a_switch),
        TEST(statistics_name_the_last_frame_shown_and_the_latest_refresh),
        TEST(a_removed_device_cannot_present_and_its_frames_retire),
    };
    return RUN_TESTS(cases);
}
