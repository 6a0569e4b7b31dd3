/* Swap chains: what they refuse, and at which refresh each frame shows on each path. */
#include "tests/driver/rig.h"

typedef struct Route {
    AppDesc app;
    PresentMode mode;
    uint32_t first_refresh; /* of a frame presented during refresh 1 */
} Route;

static const Route routes[] = {
    {{.policy = WINDOW_MAY_DIRECT_FLIP}, PRESENT_MODE_INDEPENDENT_FLIP, 2},
    {{.exclusive = true}, PRESENT_MODE_LEGACY_FLIP, 2},
    {{.policy = WINDOW_ALWAYS_COMPOSED}, PRESENT_MODE_COMPOSED_FLIP, 3},
    {{.copies = true}, PRESENT_MODE_COMPOSED_COPY_GPU, 3},
};

static App *open_in_refresh_one(AppDesc desc)
{
    App *app = app_open(rig_create(NULL), desc);
    rig_run_refreshes(app->rig, 1);
    return app;
}

static void close_all(App *app)
{
    Rig *rig = app->rig;
    app_close(app);
    rig_destroy(rig);
}

static void check_shown(const App *app, uint32_t number, uint32_t refresh, uint32_t color)
{
    const FrameRecord *frame = &app->log->frames[number];
    const RefreshLog *seen = &app->rig->refreshes[refresh];
    CHECK_EQUAL(frame->fate, FRAME_DISPLAYED);
    CHECK_EQUAL(frame->refresh, refresh);
    CHECK_NEAR(frame->displayed_ps, refresh * app->rig->period_ps, PS_PER_US);
    CHECK_EQUAL(seen->first_pixel, color);
    CHECK_EQUAL(seen->last_pixel, color);
    CHECK(!seen->torn);
}

static void creation_checks_its_buffers(void)
{
    static const struct {
        SwapEffect model;
        uint32_t count, limit, side;
        Status status;
    } cases[] = {
        {SWAP_FLIP_DISCARD, 0, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_FLIP_DISCARD, 1, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_FLIP_DISCARD, 2, 0, 8, STATUS_SUCCESS},
        {SWAP_FLIP_DISCARD, 16, 0, 8, STATUS_SUCCESS},
        {SWAP_FLIP_DISCARD, 17, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_FLIP_DISCARD, 2, 17, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_DISCARD, 0, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_DISCARD, 1, 0, 8, STATUS_SUCCESS},
        {SWAP_DISCARD, 17, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_FLIP_DISCARD, 2, 0, 0, STATUS_INVALID_PARAMETER},
        {SWAP_FLIP_DISCARD, 2, 0, 2048, STATUS_GRAPHICS_NO_VIDEO_MEMORY},
    };
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const PresentQueueDesc desc = {
            {cases[i].side, cases[i].side, FORMAT_B8G8R8X8, .cpu_visible = false},
            cases[i].count,
            .buffer_limit = cases[i].limit};
        SwapChain *chain = NULL;
        CHECK_EQUAL(
            swap_chain_create(device, &(SwapChainDesc){cases[i].model, .presented = desc}, &chain),
            cases[i].status);
        swap_chain_destroy(chain);
    }
    device_destroy(device);
    rig_destroy(rig);
}

static void a_refused_present_queues_nothing(void)
{
    App *app = open_in_refresh_one((AppDesc){0});
    CHECK_EQUAL(swap_chain_present(app->chain, &(PresentArgs){.sync_interval = 5}),
                DXGI_ERROR_INVALID_CALL);
    CHECK_CONTAINS(app->rig->message, "at most 4");
    CHECK_EQUAL(swap_chain_present(app->chain, &(PresentArgs){1, .flags = PRESENT_ALLOW_TEARING}),
                DXGI_ERROR_INVALID_CALL);
    CHECK_CONTAINS(app->rig->message, "tearing needs sync interval 0");
    CHECK_EQUAL(app->log->presented, 0);
    close_all(app);
}

/* There are more frames than buffers, so the later ones get theirs late. */
static void each_frame_stays_for_its_interval(void)
{
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        for (uint32_t interval = 1; interval <= 4; interval++) {
            App *app = open_in_refresh_one(route->app);
            for (uint32_t i = 0; i < 5; i++) {
                app_present(app, frame_color(0, i), interval);
            }
            rig_run_refreshes(app->rig, 4 * interval + 3);
            for (uint32_t i = 0; i < 5; i++) {
                check_shown(app, i, route->first_refresh + i * interval, frame_color(0, i));
                CHECK_EQUAL(app->log->frames[i].mode, route->mode);
            }
            close_all(app);
        }
    }
}

static void at_interval_zero_the_newest_frame_wins(void)
{
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        App *app = open_in_refresh_one(route->app);
        for (uint32_t i = 0; i < 5; i++) {
            app_present(app, frame_color(0, i), 0);
            rig_run_to(app->rig, app->rig->sim->now_ps + PS_PER_MS);
        }
        rig_run_refreshes(app->rig, 3);
        for (uint32_t i = 0; i < 4; i++) {
            CHECK_EQUAL(app->log->frames[i].fate, FRAME_DROPPED);
        }
        check_shown(app, 4, route->first_refresh, frame_color(0, 4));
        close_all(app);
    }
}

/* The example in Microsoft's "DXGI flip model". */
static void the_queue_of_the_reference_page(void)
{
    static const uint32_t intervals[] = {3, 0, 0, 1, 0};
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        AppDesc desc = route->app;
        desc.buffers = 6;
        App *app = open_in_refresh_one(desc);
        for (uint32_t i = 0; i < COUNT_OF(intervals); i++) {
            app_present(app, frame_color(0, i), intervals[i]);
        }
        rig_run_refreshes(app->rig, 8);
        check_shown(app, 0, route->first_refresh, frame_color(0, 0));
        CHECK_EQUAL(app->log->frames[1].fate, FRAME_DROPPED);
        CHECK_EQUAL(app->log->frames[2].fate, FRAME_DROPPED);
        check_shown(app, 3, route->first_refresh + 1, frame_color(0, 3));
        check_shown(app, 4, route->first_refresh + 2, frame_color(0, 4));
        CHECK_EQUAL(app->rig->refreshes[8].first_pixel, frame_color(0, 4));
        close_all(app);
    }
}

static void tearing_happens_only_where_the_display_has_the_buffers(void)
{
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        App *app = open_in_refresh_one(route->app);
        app_present(app, RED, 1);
        rig_run_refreshes(app->rig, 3);
        app_fill(app, GREEN);
        const bool must_ask = !route->app.copies && !route->app.exclusive;
        CHECK_EQUAL(swap_chain_present(
                        app->chain, &(PresentArgs){.flags = must_ask ? PRESENT_ALLOW_TEARING : 0}),
                    STATUS_SUCCESS);
        rig_run_refreshes(app->rig, 3);
        const bool direct = route->first_refresh == 2;
        const RefreshLog *seen = &app->rig->refreshes[4];
        CHECK_EQUAL(seen->torn, direct);
        CHECK_EQUAL(seen->first_pixel, RED);
        CHECK_EQUAL(seen->last_pixel, direct ? GREEN : RED);
        CHECK_EQUAL(app->log->frames[1].refresh, direct ? 4 : 6);
        close_all(app);
    }
}

static void every_path_shows_the_same_pictures(void)
{
    uint32_t crcs[COUNT_OF(routes)][4];
    for (size_t r = 0; r < COUNT_OF(routes); r++) {
        App *app = open_in_refresh_one(routes[r].app);
        for (uint32_t i = 0; i < 4; i++) {
            Allocation *buffer = NULL;
            REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
            device_work(app->device, buffer, (WorkPacket){.duration_ns = 1000000, .frame = i});
            swap_chain_present(app->chain, &(PresentArgs){.sync_interval = 1});
        }
        rig_run_refreshes(app->rig, 6);
        for (uint32_t i = 0; i < 4; i++) {
            crcs[r][i] = app->rig->refreshes[routes[r].first_refresh + i].crc32;
            CHECK_EQUAL(crcs[r][i], crcs[0][i]);
            CHECK(i == 0 || crcs[r][i] != crcs[r][i - 1]);
        }
        const ClientTraffic *traffic = app->rig->machine->fabric.memory.traffic;
        const uint64_t bytes = UINT64_C(4) * 4 * SCREEN_WIDTH * SCREEN_HEIGHT;
        CHECK_EQUAL(traffic[CLIENT_BLIT].write_bytes, routes[r].app.copies ? bytes : 0);
        CHECK_EQUAL(traffic[CLIENT_COMPOSITOR].read_bytes,
                    routes[r].first_refresh == 3 ? bytes : 0);
        close_all(app);
    }
}

static void the_copy_model_keeps_its_back_buffer(void)
{
    App *app = open_in_refresh_one((AppDesc){.copies = true, .buffers = 1});
    app_present(app, RED, 1);
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    device_fill(app->device, buffer, rect_at(0, 0, 1, 1), BLUE);
    swap_chain_present(app->chain, &(PresentArgs){.sync_interval = 1});
    rig_run_refreshes(app->rig, 4);
    check_shown(app, 0, 3, RED);
    CHECK_EQUAL(app->rig->refreshes[4].first_pixel, BLUE);
    CHECK_EQUAL(app->rig->refreshes[4].last_pixel, RED);
    close_all(app);
}

static void a_frame_submitted_early_completes_when_asked(void)
{
    App *app = open_in_refresh_one((AppDesc){0});
    app_fill(app, RED);
    CHECK_EQUAL(swap_chain_submit_early(app->chain, 61 * PS_PER_MS), STATUS_SUCCESS);
    rig_run_refreshes(app->rig, 1);
    swap_chain_present(app->chain, &(PresentArgs){.sync_interval = 1});
    rig_run_refreshes(app->rig, 3);
    CHECK_NEAR(app->log->frames[0].gpu_done_ps, 61 * PS_PER_MS, PS_PER_US);
    check_shown(app, 0, 4, RED);
    close_all(app);
}

/* Two buffers take turns, so a frame with no drawing shows what the one before the last did. */
static void a_frame_without_drawing_waits_for_its_buffer(void)
{
    for (const Route *route = routes; route->app.copies == false; route++) {
        App *app = open_in_refresh_one((AppDesc){.policy = route->app.policy, .buffers = 2});
        app_present(app, RED, 1);
        app_present(app, GREEN, 1);
        for (uint32_t i = 0; i < 3; i++) {
            swap_chain_present(app->chain, &(PresentArgs){.sync_interval = 1});
        }
        rig_run_refreshes(app->rig, 7);
        for (uint32_t i = 0; i < 5; i++) {
            check_shown(app, i, route->first_refresh + i, i % 2 ? GREEN : RED);
        }
        for (uint32_t i = 0; i < 4; i++) {
            swap_chain_present(app->chain, &(PresentArgs){.sync_interval = 0});
        }
        rig_run_refreshes(app->rig, 7);
        CHECK_EQUAL(app->log->frames[8].fate, FRAME_DISPLAYED);
        CHECK_TEXT(app->rig->message, "");
        close_all(app);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(creation_checks_its_buffers),
        TEST(a_refused_present_queues_nothing),
        TEST(each_frame_stays_for_its_interval),
        TEST(at_interval_zero_the_newest_frame_wins),
        TEST(the_queue_of_the_reference_page),
        TEST(tearing_happens_only_where_the_display_has_the_buffers),
        TEST(every_path_shows_the_same_pictures),
        TEST(the_copy_model_keeps_its_back_buffer),
        TEST(a_frame_submitted_early_completes_when_asked),
        TEST(a_frame_without_drawing_waits_for_its_buffer),
    };
    return RUN_TESTS(cases);
}
