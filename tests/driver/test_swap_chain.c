/* Swap chains: what they refuse, and at which refresh each frame shows on each path. */
#include "tests/driver/routes.h"

static const char *const flip_machines[] = {
    "display.flip_queue_depth=1",
    "display.flip_queue_depth=2",
    "display.flip_queue_depth=16",
    "driver.flips=dma",
    "driver.flips=dma display.flip_queue_depth=4",
};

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
        {SWAP_FLIP_SEQUENTIAL, 1, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_SEQUENTIAL, 16, 0, 8, STATUS_SUCCESS},
        {2, 2, 0, 8, DXGI_ERROR_INVALID_CALL},
        {5, 2, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_DISCARD, 17, 0, 8, DXGI_ERROR_INVALID_CALL},
        {SWAP_FLIP_DISCARD, 2, 0, 0, STATUS_INVALID_PARAMETER},
        {SWAP_FLIP_DISCARD, 2, 0, 4096, STATUS_GRAPHICS_NO_VIDEO_MEMORY},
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

static void creation_checks_its_flags_against_the_model(void)
{
    static const struct {
        SwapEffect effect;
        uint32_t flags, samples;
        const char *refusal;
    } cases[] = {
        {SWAP_FLIP_DISCARD, SWAP_CHAIN_WAITABLE | SWAP_CHAIN_ALLOW_TEARING, 1, ""},
        {SWAP_DISCARD, 0, 4, ""},
        {SWAP_FLIP_DISCARD, 0, 4, "cannot be multisampled"},
        {SWAP_DISCARD, SWAP_CHAIN_WAITABLE, 1, "need the flip model"},
        {SWAP_SEQUENTIAL, SWAP_CHAIN_ALLOW_TEARING, 1, "need the flip model"},
        {SWAP_FLIP_DISCARD, 0x1, 1, "a flag is unknown"},
    };
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SwapChainDesc desc = {
            cases[i].effect, {SCREEN, .buffer_count = 2}, .flags = cases[i].flags};
        SwapChain *chain = NULL;
        desc.presented.surface.samples = cases[i].samples;
        CHECK_EQUAL(swap_chain_create(device, &desc, &chain),
                    *cases[i].refusal ? DXGI_ERROR_INVALID_CALL : STATUS_SUCCESS);
        CHECK_CONTAINS(rig->message, cases[i].refusal);
        swap_chain_destroy(chain);
    }
    device_destroy(device);
    rig_destroy(rig);
}

/* There are more frames than buffers, so the later ones get theirs late. */
static void each_frame_stays_for_its_interval(void)
{
    FOR_EACH_ROUTE(route) {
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
            app_close_with_rig(app);
        }
    }
}

static void at_interval_zero_the_newest_frame_wins(void)
{
    FOR_EACH_ROUTE(route) {
        for (size_t m = 0; m < COUNT_OF(flip_machines); m++) {
            App *app = open_on_machine(flip_machines[m], route->app);
            app_present(app, RED, 0);
            rig_run_refreshes(app->rig, 3);
            for (uint32_t i = 1; i <= 5; i++) {
                app_present(app, frame_color(0, i), 0);
                rig_run_to(app->rig, sim_now_ps(app->rig->sim) + PS_PER_MS);
            }
            rig_run_refreshes(app->rig, 3);
            for (uint32_t i = 1; i < 5; i++) {
                check_dropped(app, i, CAUSE_SUPERSEDED);
            }
            check_shown(app, 5, route->first_refresh + 3, frame_color(0, 5));
            app_close_with_rig(app);
        }
    }
}

static void check_reference_queue(const PathCase *route, const char *machine)
{
    static const uint32_t intervals[] = {3, 0, 0, 1, 0};
    AppDesc desc = route->app;
    desc.buffers = 6;
    App *app = open_on_machine(machine, desc);
    for (uint32_t i = 0; i < COUNT_OF(intervals); i++) {
        app_present(app, frame_color(0, i), intervals[i]);
    }
    rig_run_refreshes(app->rig, 8);
    check_shown(app, 0, route->first_refresh, frame_color(0, 0));
    check_dropped(app, 1, CAUSE_SUPERSEDED);
    check_dropped(app, 2, CAUSE_SUPERSEDED);
    check_shown(app, 3, route->first_refresh + 1, frame_color(0, 3));
    check_shown(app, 4, route->first_refresh + 2, frame_color(0, 4));
    CHECK_EQUAL(app->rig->refreshes[8].first_pixel, frame_color(0, 4));
    app_close_with_rig(app);
}

/* The example in Microsoft's "DXGI flip model". */
static void the_queue_of_the_reference_page(void)
{
    FOR_EACH_ROUTE(route) {
        for (size_t i = 0; i < COUNT_OF(flip_machines); i++) {
            check_reference_queue(route, flip_machines[i]);
        }
    }
}

/* When each of some frames was shown, or 0. They come at random times, clear of the blank. */
static void play_at_random(const char *machine, uint32_t seed, uint64_t *refreshes, size_t count)
{
    App *app = open_on_machine(machine, (AppDesc){.buffers = MAX_BUFFERS});
    Random random = {seed};
    for (uint32_t i = 0; i < count; i++) {
        app_present(app, frame_color(0, i), random_below(&random, 2) * random_below(&random, 4));
        rig_run_to(app->rig,
                   sim_now_ps(app->rig->sim) + random_below(&random, 4) * app->rig->period_ps / 2);
    }
    while (app->log->retired < count) {
        rig_run_refreshes(app->rig, 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        refreshes[i] = app->log->frames[i].refresh;
    }
    app_close_with_rig(app);
}

static void the_kind_of_flip_changes_no_frames_refresh(void)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        uint64_t refreshes[COUNT_OF(flip_machines)][14];
        for (size_t m = 0; m < COUNT_OF(flip_machines); m++) {
            play_at_random(flip_machines[m], seed, refreshes[m], COUNT_OF(refreshes[m]));
            for (size_t i = 0; i < COUNT_OF(refreshes[m]); i++) {
                if (!CHECK_EQUAL(refreshes[m][i], refreshes[0][i])) {
                    fprintf(stderr, "frame %zu with seed %u and %s\n", i, seed, flip_machines[m]);
                    break;
                }
            }
        }
    }
}

static void every_effect_works_with_few_buffers_and_many(void)
{
    static const uint32_t counts[] = {1, 2, 3, MAX_BUFFERS};
    for (uint32_t effect = 0; effect < 4; effect++) {
        const bool copies = effect & 1;
        for (size_t c = !copies; c < COUNT_OF(counts); c++) {
            App *app = open_in_refresh_one(
                (AppDesc){.buffers = counts[c], .copies = copies, .sequential = effect & 2});
            for (uint32_t i = 0; i < MAX_BUFFERS + 2; i++) {
                app_present(app, frame_color(0, i), 1);
            }
            rig_run_refreshes(app->rig, MAX_BUFFERS + 4);
            for (uint32_t i = 0; i < MAX_BUFFERS + 2; i++) {
                check_shown(app, i, 2 + copies + i, frame_color(0, i));
            }
            app_close_with_rig(app);
        }
    }
}

/* Frame 2 needs frame 0's buffer, which is scanned until frame 1 latches at refresh 3. */
static void the_gpu_and_not_present_waits_for_a_buffer(void)
{
    App *app = open_in_refresh_one((AppDesc){.buffers = 2});
    const uint64_t start_ps = sim_now_ps(app->rig->sim);
    for (uint32_t i = 0; i < 3; i++) {
        app_present(app, frame_color(0, i), 1);
    }
    CHECK_EQUAL(sim_now_ps(app->rig->sim), start_ps);
    rig_run_refreshes(app->rig, 4);
    CHECK(app->log->frames[1].gpu_done_ps < start_ps + PS_PER_MS);
    CHECK_NEAR(app->log->frames[2].gpu_start_ps,
               3 * app->rig->period_ps + rig_resubmit_ps(app->rig), 10 * PS_PER_US);
    check_shown(app, 2, 4, frame_color(0, 2));
    app_close_with_rig(app);
}

static void a_frame_shows_at_the_refresh_nearest_its_target(void)
{
    FOR_EACH_ROUTE(route) {
        for (size_t i = 0; i < COUNT_OF(flip_machines); i++) {
            App *app = open_on_machine(flip_machines[i], route->app);
            present_next(app, (PresentArgs){1, .target_ps = 109 * PS_PER_MS});
            present_next(app, (PresentArgs){1, .target_ps = 131 * PS_PER_MS});
            present_next(app, (PresentArgs){1, .target_ps = 100 * PS_PER_MS});
            rig_run_refreshes(app->rig, 8);
            check_shown(app, 0, 5, frame_color(0, 0));
            check_shown(app, 1, 7, frame_color(0, 1));
            check_shown(app, 2, 8, frame_color(0, 2));
            app_close_with_rig(app);
        }
    }
}

static void a_tearing_frame_leaves_half_a_refresh_to_one_of_interval_one(void)
{
    for (size_t i = 0; i < COUNT_OF(flip_machines); i++) {
        App *app = open_on_machine(flip_machines[i], (AppDesc){0});
        app_present(app, BLUE, 1);
        rig_run_refreshes(app->rig, 1);
        app_present(app, RED, 1);
        present_next(app, (PresentArgs){.flags = PRESENT_ALLOW_TEARING});
        rig_run_refreshes(app->rig, 2);
        CHECK_EQUAL(app->rig->refreshes[3].first_pixel, RED);
        CHECK_EQUAL(app->rig->refreshes[3].last_pixel, frame_color(0, 2));
        CHECK_NEAR(app->log->frames[2].displayed_ps, 70 * PS_PER_MS, 200 * PS_PER_US);
        app_close_with_rig(app);
    }
}

static void tearing_happens_only_where_the_display_has_the_buffers(void)
{
    FOR_EACH_ROUTE(route) {
        App *app = open_in_refresh_one(route->app);
        app_present(app, RED, 1);
        rig_run_refreshes(app->rig, 3);
        app_fill(app, GREEN);
        const bool must_ask = !route->app.copies && !route->app.exclusive;
        CHECK_EQUAL(BLOCKING(swap_chain_present, app->chain,
                             &(PresentArgs){.flags = must_ask ? PRESENT_ALLOW_TEARING : 0}),
                    STATUS_SUCCESS);
        rig_run_refreshes(app->rig, 3);
        const bool direct = route->first_refresh == 2;
        const RefreshLog *seen = &app->rig->refreshes[4];
        CHECK_EQUAL(seen->torn, direct);
        CHECK_EQUAL(seen->first_pixel, RED);
        CHECK_EQUAL(seen->last_pixel, direct ? GREEN : RED);
        CHECK_EQUAL(app->log->frames[1].refresh, direct ? 4 : 6);
        app_close_with_rig(app);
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
            device_work(app->device, buffer, (TimedWork){.duration_ns = 1000000, .frame = i});
            BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
        }
        rig_run_refreshes(app->rig, 6);
        for (uint32_t i = 0; i < 4; i++) {
            crcs[r][i] = app->rig->refreshes[routes[r].first_refresh + i].crc32;
            CHECK_EQUAL(crcs[r][i], crcs[0][i]);
            CHECK(i == 0 || crcs[r][i] != crcs[r][i - 1]);
        }
        const ClientTraffic *traffic = app->rig->machine->cards[0]->fabric.memory.traffic;
        const uint64_t bytes = UINT64_C(4) * 4 * SCREEN_WIDTH * SCREEN_HEIGHT;
        CHECK_EQUAL(traffic[CLIENT_BLIT].write_bytes, routes[r].app.copies ? bytes : 0);
        CHECK_EQUAL(traffic[CLIENT_COMPOSITOR].read_bytes,
                    routes[r].first_refresh == 3 ? bytes : 0);
        app_close_with_rig(app);
    }
}

static void the_copy_model_keeps_its_back_buffer(void)
{
    App *app = open_in_refresh_one((AppDesc){.copies = true, .buffers = 1});
    app_present(app, RED, 1);
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    device_fill(app->device, buffer, rect_at(0, 0, 1, 1), BLUE);
    BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
    rig_run_refreshes(app->rig, 4);
    check_shown(app, 0, 3, RED);
    CHECK_EQUAL(app->rig->refreshes[4].first_pixel, BLUE);
    CHECK_EQUAL(app->rig->refreshes[4].last_pixel, RED);
    app_close_with_rig(app);
}

static void a_frame_submitted_early_completes_when_asked(void)
{
    App *app = open_in_refresh_one((AppDesc){0});
    app_fill(app, RED);
    CHECK_EQUAL(swap_chain_submit_early(app->chain, 61 * PS_PER_MS), STATUS_SUCCESS);
    rig_run_refreshes(app->rig, 1);
    BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
    rig_run_refreshes(app->rig, 3);
    CHECK_NEAR(app->log->frames[0].gpu_done_ps, 61 * PS_PER_MS, PS_PER_US);
    check_shown(app, 0, 4, RED);
    app_close_with_rig(app);
}

/* Two buffers take turns, so a frame with no drawing shows what the one before the last did. */
static void a_frame_without_drawing_waits_for_its_buffer(void)
{
    for (const PathCase *route = routes; route->app.copies == false; route++) {
        App *app = open_in_refresh_one((AppDesc){.policy = route->app.policy, .buffers = 2});
        app_present(app, RED, 1);
        app_present(app, GREEN, 1);
        for (uint32_t i = 0; i < 3; i++) {
            BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
        }
        rig_run_refreshes(app->rig, 7);
        for (uint32_t i = 0; i < 5; i++) {
            check_shown(app, i, route->first_refresh + i, i % 2 ? GREEN : RED);
        }
        for (uint32_t i = 0; i < 4; i++) {
            BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 0});
        }
        rig_run_refreshes(app->rig, 7);
        CHECK_EQUAL(app->log->frames[8].fate, FRAME_DISPLAYED);
        CHECK_TEXT(app->rig->message, "");
        app_close_with_rig(app);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(creation_checks_its_buffers),
        TEST(creation_checks_its_flags_against_the_model),
        TEST(each_frame_stays_for_its_interval),
        TEST(at_interval_zero_the_newest_frame_wins),
        TEST(the_queue_of_the_reference_page),
        TEST(the_kind_of_flip_changes_no_frames_refresh),
        TEST(every_effect_works_with_few_buffers_and_many),
        TEST(the_gpu_and_not_present_waits_for_a_buffer),
        TEST(a_frame_shows_at_the_refresh_nearest_its_target),
        TEST(a_tearing_frame_leaves_half_a_refresh_to_one_of_interval_one),
        TEST(tearing_happens_only_where_the_display_has_the_buffers),
        TEST(every_path_shows_the_same_pictures),
        TEST(the_copy_model_keeps_its_back_buffer),
        TEST(a_frame_submitted_early_completes_when_asked),
        TEST(a_frame_without_drawing_waits_for_its_buffer),
    };
    return RUN_TESTS(cases);
}
