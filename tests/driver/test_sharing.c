/* How contexts share the two nodes: overlap, priority, fairness, and the grain of preemption. */
#include <stdio.h>

#include "tests/driver/rig.h"
#include "tests/support/delays.h"

#define SLACK_PS (100 * PS_PER_US)

static void work_us(Device *device, uint32_t duration_us)
{
    REQUIRE(device_work(device, NULL, (TimedWork){.duration_ns = 1000 * duration_us}) ==
            STATUS_SUCCESS);
}

static void flush_and_signal(Device *device, FenceWaiter *waiter)
{
    REQUIRE(device_flush(device) == STATUS_SUCCESS);
    REQUIRE(context_signal(device->context, 0, waiter) == STATUS_SUCCESS);
}

/* At a byte a clock, the copy takes a good part of the work's time. */
static uint64_t time_work_and_copy(uint32_t duration_us, bool in_sequence)
{
    Rig *rig = rig_create(NO_DELAYS "copy.bytes_per_clock=1");
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Device *queue = NULL;
    REQUIRE(device_create_copy_queue(device, &queue) == STATUS_SUCCESS);
    Allocation *source = rig_canvas(rig, 512, 512);
    Allocation *target = rig_canvas(rig, 512, 512);
    device_copy(queue, target, allocation_rect(target), source, (Point){0});
    device_flush(queue);
    if (in_sequence) {
        device_wait_for(device, queue);
    }
    work_us(device, duration_us);
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(device_finish, queue), STATUS_SUCCESS);
    const uint64_t time_ps = sim_now_ps(rig->sim);
    allocation_release(source);
    allocation_release(target);
    device_destroy(queue);
    device_destroy(device);
    rig_destroy(rig);
    return time_ps;
}

static void the_nodes_overlap_unless_one_waits_for_the_other(void)
{
    const uint64_t copy_ps = time_work_and_copy(1, false);
    CHECK(copy_ps > 4 * SLACK_PS && copy_ps < 5 * PS_PER_MS);
    CHECK_NEAR(time_work_and_copy(5000, false), 5 * PS_PER_MS, SLACK_PS);
    CHECK_NEAR(time_work_and_copy(5000, true), 5 * PS_PER_MS + copy_ps, SLACK_PS);
}

static void priorities_go_in_order_whoever_came_first(void)
{
    static const Priority priorities[] = {PRIORITY_APPLICATION, PRIORITY_BELOW_NORMAL,
                                          PRIORITY_COMPOSITOR, PRIORITY_ABOVE_NORMAL};
    static const uint64_t ends_ms[] = {15, 20, 5, 10};
    Rig *rig = rig_create("driver.time_slice_ms=1");
    Device *devices[COUNT_OF(priorities)];
    FenceWaiter done[COUNT_OF(priorities)] = {0};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        devices[i] = rig_device(rig, priorities[i]);
        work_us(devices[i], 5000);
        flush_and_signal(devices[i], &done[i]);
    }
    rig_run_refreshes(rig, 2);
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        CHECK_NEAR(done[i].signalled_ps, ends_ms[i] * PS_PER_MS, 2 * SLACK_PS);
        device_destroy(devices[i]);
    }
    rig_destroy(rig);
}

/* Each has 20 ms of work, so with fair shares all end in the last round or two. */
static void equals_get_equal_time_whatever_their_buffers_are_like(void)
{
    static const uint32_t buffer_counts[] = {1, 8, 200};
    Rig *rig = rig_create(NO_DELAYS "driver.time_slice_ms=1");
    Device *devices[COUNT_OF(buffer_counts)];
    FenceWaiter done[COUNT_OF(buffer_counts)] = {0};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        devices[i] = rig_device(rig, PRIORITY_APPLICATION);
        for (uint32_t n = 0; n < buffer_counts[i]; n++) {
            work_us(devices[i], 20000 / buffer_counts[i]);
            device_flush(devices[i]);
        }
        flush_and_signal(devices[i], &done[i]);
    }
    rig_run_refreshes(rig, 4);
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        CHECK_NEAR(done[i].signalled_ps, 60 * PS_PER_MS, 3 * PS_PER_MS);
        device_destroy(devices[i]);
    }
    rig_destroy(rig);
}

/* The interrupt alone takes longer than a slice, and so does decoding up to a resume point. */
static void the_shortest_slice_still_lets_work_end(void)
{
    Rig *rig = rig_create("driver.time_slice_ms=0.01 driver.dpc_latency_us=40");
    Device *devices[2];
    FenceWaiter done[COUNT_OF(devices)] = {0};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        devices[i] = rig_device(rig, PRIORITY_APPLICATION);
        for (uint32_t n = 0; n < 900; n++) {
            work_us(devices[i], 1);
        }
        flush_and_signal(devices[i], &done[i]);
    }
    rig_run_refreshes(rig, 10);
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        CHECK(done[i].signalled);
        device_destroy(devices[i]);
    }
    rig_destroy(rig);
}

static void destroy_both(void *context)
{
    Device **devices = context;
    for (size_t i = 0; i < 2; i++) {
        device_destroy(devices[i]);
        devices[i] = NULL;
    }
}

static void a_waiter_may_destroy_its_own_device_and_others(void)
{
    Rig *rig = rig_create(NULL);
    Device *devices[] = {rig_device(rig, PRIORITY_APPLICATION),
                         rig_device(rig, PRIORITY_APPLICATION)};
    FenceWaiter done = {.callback = {destroy_both, devices}};
    work_us(devices[0], 10);
    flush_and_signal(devices[0], &done);
    rig_run_refreshes(rig, 1);
    CHECK(!devices[0]);
    rig_destroy(rig);
}

/* How many of a window's 12 frames reach the screen, beside a game whose buffers take 50 ms. */
static uint32_t frames_shown_beside_a_game(const char *grain, uint32_t packets_a_buffer)
{
    char settings[64];
    snprintf(settings, sizeof settings, "driver.preemption=%s", grain);
    Rig *rig = rig_create(settings);
    App *app = app_open(rig, (AppDesc){{64, 64, .format = FORMAT_B8G8R8X8}, .buffers = 16});
    Device *game = rig_device(rig, PRIORITY_APPLICATION);
    rig_run_refreshes(rig, 2);
    const uint32_t first_refresh = rig->refresh_count + 1;
    for (uint32_t frame = 0; frame < 12; frame++) {
        app_present(app, frame_color(0, frame), 1);
    }
    rig_run_to(rig, sim_now_ps(rig->sim) + PS_PER_MS);
    for (uint32_t i = 0; i < 6 * packets_a_buffer; i++) {
        work_us(game, 50000 / packets_a_buffer);
        if ((i + 1) % packets_a_buffer == 0) {
            device_flush(game);
        }
    }
    rig_run_refreshes(rig, 14);
    uint32_t shown = 0;
    for (uint32_t i = first_refresh; i < rig->refresh_count; i++) {
        shown += rig->refreshes[i].first_pixel != rig->refreshes[i - 1].first_pixel;
    }
    device_destroy(game);
    app_close_with_rig(app);
    return shown;
}

static void the_compositor_makes_its_vblank_only_with_fine_preemption(void)
{
    CHECK_EQUAL(frames_shown_beside_a_game("work", 1), 12);
    CHECK_EQUAL(frames_shown_beside_a_game("packet", 250), 12);
    /* 280 ms hold the ends of at most 6 of the game's buffers. */
    CHECK(frames_shown_beside_a_game("packet", 1) <= 6);
    CHECK(frames_shown_beside_a_game("buffer", 250) <= 6);
    CHECK(frames_shown_beside_a_game("none", 250) <= 6);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_nodes_overlap_unless_one_waits_for_the_other),
        TEST(priorities_go_in_order_whoever_came_first),
        TEST(equals_get_equal_time_whatever_their_buffers_are_like),
        TEST(the_shortest_slice_still_lets_work_end),
        TEST(a_waiter_may_destroy_its_own_device_and_others),
        TEST(the_compositor_makes_its_vblank_only_with_fine_preemption),
    };
    return RUN_TESTS(cases);
}
