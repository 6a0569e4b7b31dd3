/* Waiting for vertical blank, when it interrupts, and a refresh rate that follows the frames. */
#include "tests/driver/routes.h"

static void set_event(void *context)
{
    event_set(context);
}

static void a_vblank_wait_ends_at_the_blank_or_the_first_event(void)
{
    Rig *rig = rig_create(NULL);
    FlipQueue *source = &rig->kernel->sources[0];
    Event events[9] = {0};
    Event *handles[COUNT_OF(events)];
    Timer timer;
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        handles[i] = &events[i];
    }
    rig_run_refreshes(rig, 20);
    for (uint32_t i = 0; i < 8; i++) {
        timer_init(&timer, rig->sim, set_event, &events[i]);
        timer_arm_after(&timer, PS_PER_MS);
        CHECK_EQUAL(BLOCKING(flip_queue_wait_for_vblank, source, handles, 8), i + 1);
        CHECK_EQUAL(sim_now_ps(rig->sim), (406 + i) * PS_PER_MS);
        event_reset(&events[i]);
    }
    CHECK_EQUAL(BLOCKING(flip_queue_wait_for_vblank, source, handles, 8), 0);
    CHECK_NEAR(sim_now_ps(rig->sim), 21 * rig->period_ps + rig_wake_ps(rig), 10 * PS_PER_US);

    event_set(&events[5]);
    event_set(&events[2]);
    CHECK_EQUAL(flip_queue_wait_for_vblank(source, handles, 8, &(Operation){0}), 3);
    CHECK_EQUAL(BLOCKING(flip_queue_wait_for_vblank, source, handles, 9), STATUS_INVALID_PARAMETER);
    handles[1] = NULL;
    CHECK_EQUAL(BLOCKING(flip_queue_wait_for_vblank, source, handles, 2), STATUS_INVALID_PARAMETER);
    rig_destroy(rig);
}

static void an_idle_screen_stops_interrupting_and_wakes_for_a_frame(void)
{
    FOR_EACH_ROUTE(route) {
        App *app = open_in_refresh_one(route->app);
        const Counters *counters = app->rig->sim->counters;
        app_present(app, RED, 1);
        rig_run_refreshes(app->rig, route->first_refresh + 10);
        const Counters before = *counters;
        rig_run_refreshes(app->rig, 30 - app->rig->refresh_count);
        CHECK_EQUAL(counters->interrupts, before.interrupts);
        CHECK_EQUAL(counters->compositions, before.compositions);
        app_present(app, GREEN, 1);
        rig_run_refreshes(app->rig, 3);
        check_shown(app, 1, 29 + route->first_refresh, GREEN);
        app_close_with_rig(app);
    }
}

static void a_deep_flip_queue_plays_quiet_frames_without_interrupts(void)
{
    App *app = open_on_machine("display.flip_queue_depth=8", (AppDesc){.buffers = 9});
    app_present(app, frame_color(0, 0), 1);
    rig_run_refreshes(app->rig, 19);
    for (uint32_t i = 1; i <= 8; i++) {
        present_next(app, (PresentArgs){2, .quiet = i < 8});
    }
    rig_run_to(app->rig, sim_now_ps(app->rig->sim) + 5 * PS_PER_MS);
    const uint64_t before = app->rig->sim->counters->interrupts;
    rig_run_refreshes(app->rig, 18);
    CHECK_EQUAL(app->rig->sim->counters->interrupts - before, 1);
    for (uint32_t i = 1; i <= 8; i++) {
        check_shown(app, i, 19 + 2 * i, frame_color(0, i));
    }
    app_close_with_rig(app);
}

/* On a monitor of 20 to 50 Hz: frames at a steady pace, and time for the last to show. */
static App *play_variable(const char *settings, AppDesc desc, PresentArgs args, uint64_t pace_ps)
{
    App *app = app_open(rig_create_variable(settings, 20), desc);
    for (uint32_t i = 0; i < 16; i++) {
        rig_run_to(app->rig, MAX(sim_now_ps(app->rig->sim), 25 * PS_PER_MS + i * pace_ps));
        CHECK_EQUAL(present_next(app, args), STATUS_SUCCESS);
    }
    while (app->log->retired < 16) {
        rig_run_refreshes(app->rig, 1);
    }
    for (uint32_t i = 1; i < app->rig->refresh_count; i++) {
        const RefreshLog *seen = &app->rig->refreshes[i];
        CHECK_NEAR(seen->start_ps - seen[-1].start_ps, 35 * PS_PER_MS, 15 * PS_PER_MS + PS_PER_US);
    }
    return app;
}

/* A flip by DMA also waits for the scheduler. */
static uint64_t flip_delay_ps(const Rig *rig)
{
    const Settings *settings = &rig->sim->settings;
    const bool by_dma = rig->kernel->sources[0].context != NULL;
    return to_ps(settings->driver_flip_latency_us + by_dma * settings->driver_submit_latency_us,
                 PS_PER_US);
}

static void within_the_range_a_frame_on_a_plane_starts_a_refresh(void)
{
    static const char *const machines[] = {"driver.direct_flip=full",
                                           "driver.direct_flip=full driver.flips=dma"};
    FOR_EACH_ROUTE(route) {
        for (uint32_t variant = 0; variant < 4; variant++) {
            App *app = play_variable(machines[variant / 2], route->app,
                                     (PresentArgs){.sync_interval = variant % 2}, 31 * PS_PER_MS);
            for (const FrameRecord *frame = app->log->frames + 4; frame < app->log->frames + 15;
                 frame++) {
                const bool scanned = present_mode_info(route->mode)->scanned_directly;
                CHECK_NEAR(frame->displayed_ps,
                           scanned ? frame->gpu_done_ps + flip_delay_ps(app->rig)
                                   : frame->refresh * app->rig->period_ps,
                           20 * PS_PER_US);
                CHECK(!app->rig->refreshes[frame->refresh].torn);
            }
            app_close_with_rig(app);
        }
    }
}

static void above_the_range_frames_queue_or_tear(void)
{
    for (uint32_t tears = 0; tears < 2; tears++) {
        const PresentArgs args = {!tears, .flags = tears ? PRESENT_ALLOW_TEARING : 0};
        App *app = play_variable("display.fifo_bytes=4096", (AppDesc){0}, args, 13 * PS_PER_MS);
        for (const FrameRecord *frame = app->log->frames + 6; frame < app->log->frames + 16;
             frame++) {
            CHECK_NEAR(frame->displayed_ps - frame[-1].displayed_ps, (tears ? 13 : 20) * PS_PER_MS,
                       tears ? 2 * PS_PER_MS : PS_PER_US);
        }
        CHECK_EQUAL(app->rig->refreshes[6].torn, tears);
        app_close_with_rig(app);
    }
}

/* An unpaced repeat starts 50 ms after a frame, and the next frame, due at 60, waits until 70. */
static void below_the_range_repeats_are_timed_to_miss_the_frames(void)
{
    for (int paced = 0; paced < 2; paced++) {
        App *app = play_variable(paced ? "" : "driver.pace_repeats=off", (AppDesc){0},
                                 (PresentArgs){.sync_interval = 1}, 60 * PS_PER_MS);
        uint64_t longest_wait_ps = 0;
        for (const FrameRecord *frame = app->log->frames + 6; frame < app->log->frames + 16;
             frame++) {
            CHECK_EQUAL(frame->fate, FRAME_DISPLAYED);
            longest_wait_ps = MAX(longest_wait_ps, frame->displayed_ps - frame->gpu_done_ps);
        }
        CHECK(paced ? longest_wait_ps < flip_delay_ps(app->rig) + 20 * PS_PER_US
                    : longest_wait_ps > 9 * PS_PER_MS);
        app_close_with_rig(app);
    }
}

static void a_duration_sets_the_refresh_period(void)
{
    PresentArgs args = {1, PRESENT_USE_DURATION, .duration_ps = 40 * PS_PER_MS};
    App *app = play_variable("", (AppDesc){0}, args, 0);
    for (const FrameRecord *frame = app->log->frames + 2; frame < app->log->frames + 16; frame++) {
        CHECK_NEAR(frame->displayed_ps - frame[-1].displayed_ps, args.duration_ps, PS_PER_US);
    }
    args.duration_ps = 51 * PS_PER_MS;
    CHECK_EQUAL(present_next(app, args), DXGI_ERROR_INVALID_CALL);
    args.duration_ps = 19 * PS_PER_MS;
    CHECK_EQUAL(present_next(app, args), DXGI_ERROR_INVALID_CALL);
    app_close_with_rig(app);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_vblank_wait_ends_at_the_blank_or_the_first_event),
        TEST(an_idle_screen_stops_interrupting_and_wakes_for_a_frame),
        TEST(a_deep_flip_queue_plays_quiet_frames_without_interrupts),
        TEST(within_the_range_a_frame_on_a_plane_starts_a_refresh),
        TEST(above_the_range_frames_queue_or_tear),
        TEST(below_the_range_repeats_are_timed_to_miss_the_frames),
        TEST(a_duration_sets_the_refresh_period),
    };
    return RUN_TESTS(cases);
}
