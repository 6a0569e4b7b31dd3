/* Order, preemption, signals and the end of a context. */
#include <string.h>

#include "tests/driver/rig.h"
#include "tests/support/delays.h"

/* Room for fetches, interrupts and DPCs. */
#define SLACK_PS (100 * PS_PER_US)

static void work_and_signal(Device *device, Allocation *target, uint32_t ms, FenceWaiter *waiter)
{
    const TimedWork work = {.duration_ns = ms * 1000000};
    REQUIRE(device_work(device, target, work) == STATUS_SUCCESS);
    REQUIRE(device_flush(device) == STATUS_SUCCESS);
    REQUIRE(context_signal(device->context, 0, waiter) == STATUS_SUCCESS);
}

static void check_signalled_at(const FenceWaiter *waiter, uint64_t ms)
{
    CHECK(waiter->signalled);
    const uint64_t half_ps = SLACK_PS / 2;
    CHECK_NEAR(waiter->signalled_ps, ms * PS_PER_MS + half_ps, half_ps);
}

/* A has 6 ms of work and B has 3, so with slices of 2 ms they run A, B, A, B and A. */
static void equal_priorities_take_turns(void)
{
    Rig *rig = rig_create(NO_DELAYS "driver.time_slice_ms=2");
    Device *devices[] = {rig_device(rig, PRIORITY_APPLICATION),
                         rig_device(rig, PRIORITY_APPLICATION)};
    FenceWaiter done[2] = {0};
    work_and_signal(devices[0], NULL, 6, &done[0]);
    work_and_signal(devices[1], NULL, 3, &done[1]);
    rig_run_refreshes(rig, 1);
    CHECK_NEAR(done[1].signalled_ps, 7 * PS_PER_MS, SLACK_PS);
    check_signalled_at(&done[0], 9);
    CHECK_EQUAL(rig->sim->counters->preemptions, 3);
    device_destroy(devices[0]);
    device_destroy(devices[1]);
    rig_destroy(rig);
}

/* A has four buffers of 2 ms, two of them in the ring, when B comes with 1 ms. */
static void a_context_gives_way_between_buffers_without_preemption(void)
{
    for (int yields = 0; yields < 2; yields++) {
        Rig *rig =
            rig_create(yields ? NO_DELAYS "driver.time_slice_ms=100"
                              : NO_DELAYS "driver.time_slice_ms=100 driver.yield_after_ms=0");
        Device *a = rig_device(rig, PRIORITY_APPLICATION);
        Device *b = rig_device(rig, PRIORITY_APPLICATION);
        FenceWaiter done = {0};
        for (int i = 0; i < 4; i++) {
            work_and_signal(a, NULL, 2, NULL);
        }
        work_and_signal(b, NULL, 1, &done);
        rig_run_refreshes(rig, 1);
        check_signalled_at(&done, yields ? 5 : 9);
        CHECK_EQUAL(rig->sim->counters->preemptions, 0);
        device_destroy(a);
        device_destroy(b);
        rig_destroy(rig);
    }
}

static void preempted_work_resumes_where_it_stopped(void)
{
    Rig *rig = rig_create(NO_DELAYS);
    Device *low = rig_device(rig, PRIORITY_APPLICATION);
    Device *high = rig_device(rig, PRIORITY_COMPOSITOR);
    Allocation *broken = rig_canvas(rig, 128, 128);
    Allocation *whole = rig_canvas(rig, 128, 128);
    FenceWaiter slow = {0};
    FenceWaiter urgent[2] = {0};
    device_fill(low, whole, rect_at(0, 0, 1, 1), RED);
    work_and_signal(low, broken, 10, &slow);
    rig_run_to(rig, 3 * PS_PER_MS);
    work_and_signal(high, NULL, 1, &urgent[0]);
    rig_run_to(rig, 7 * PS_PER_MS);
    work_and_signal(high, NULL, 2, &urgent[1]);
    rig_run_refreshes(rig, 1);
    check_signalled_at(&urgent[0], 4);
    check_signalled_at(&urgent[1], 9);
    check_signalled_at(&slow, 13);
    CHECK_EQUAL(rig->sim->counters->preemptions, 2);
    CHECK_EQUAL(rig->sim->counters->blit_operations, 1);
    CHECK_EQUAL(rig->machine->cards[0]->fabric.memory.traffic[CLIENT_RENDER].write_bytes,
                128 * 128 * 4);

    work_and_signal(low, whole, 1, &slow);
    rig_run_refreshes(rig, 1);
    CHECK(memcmp(allocation_map(&rig->kernel->memory, broken),
                 allocation_map(&rig->kernel->memory, whole), whole->info.size_bytes) == 0);
    allocation_release(broken);
    allocation_release(whole);
    device_destroy(low);
    device_destroy(high);
    rig_destroy(rig);
}

static void a_timed_signal_fires_on_time_and_holds_up_no_work(void)
{
    Rig *rig = rig_create(NULL);
    Device *timed = rig_device(rig, PRIORITY_APPLICATION);
    Device *busy = rig_device(rig, PRIORITY_APPLICATION);
    FenceWaiter at_five = {0};
    FenceWaiter follower = {0};
    FenceWaiter worked = {0};
    context_signal(timed->context, 5 * PS_PER_MS, &at_five);
    context_signal(timed->context, 2 * PS_PER_MS, &follower);
    work_and_signal(busy, NULL, 10, &worked);
    rig_run_to(rig, 5 * PS_PER_MS - 1);
    CHECK(!at_five.signalled && !follower.signalled);
    rig_run_to(rig, 5 * PS_PER_MS + SLACK_PS);
    CHECK_NEAR(at_five.signalled_ps, 5 * PS_PER_MS, PS_PER_US);
    check_signalled_at(&follower, 5);
    rig_run_refreshes(rig, 1);
    check_signalled_at(&worked, 10);
    device_destroy(timed);
    device_destroy(busy);
    rig_destroy(rig);
}

static void closing_a_context_drops_its_queued_work(void)
{
    Rig *rig = rig_create("driver.hardware_queue_depth=1 driver.time_slice_ms=100");
    Device *closing = rig_device(rig, PRIORITY_APPLICATION);
    Device *staying = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *target = rig_canvas(rig, 64, 64);
    FenceWaiter running = {0};
    FenceWaiter queued = {0};
    FenceWaiter other = {0};
    work_and_signal(closing, NULL, 4, &running);
    work_and_signal(closing, target, 8, &queued);
    work_and_signal(staying, NULL, 1, &other);
    rig_run_to(rig, PS_PER_MS);
    allocation_release(target);
    device_destroy(closing);
    rig_run_refreshes(rig, 1);
    CHECK(!running.signalled && !queued.signalled);
    check_signalled_at(&other, 5);
    device_destroy(staying);
    rig_destroy(rig);
}

static void a_closed_contexts_late_signal_lands_on_nobody_else(void)
{
    Rig *rig = rig_create(NULL);
    Device *closing = rig_device(rig, PRIORITY_APPLICATION);
    FenceWaiter late = {0};
    context_signal(closing->context, 30 * PS_PER_MS, &late);
    rig_run_to(rig, PS_PER_MS);
    device_destroy(closing);
    rig_run_refreshes(rig, 1);
    Device *next = rig_device(rig, PRIORITY_APPLICATION);
    FenceWaiter worked = {0};
    work_and_signal(next, NULL, 10, &worked);
    rig_run_refreshes(rig, 1);
    check_signalled_at(&worked, 35);
    device_destroy(next);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(equal_priorities_take_turns),
        TEST(a_context_gives_way_between_buffers_without_preemption),
        TEST(preempted_work_resumes_where_it_stopped),
        TEST(a_timed_signal_fires_on_time_and_holds_up_no_work),
        TEST(closing_a_context_drops_its_queued_work),
        TEST(a_closed_contexts_late_signal_lands_on_nobody_else),
    };
    return RUN_TESTS(cases);
}
