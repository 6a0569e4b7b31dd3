/* Injected faults, who pays for them, and the limits on repeats. */
#include <stdio.h>

#include "tests/driver/rig.h"

#define QUICK_TIMEOUT "driver.tdr_delay_ms=30 "

enum {
    PAINTERS = 3,
    SIDE = 32,
    SEEDS = 100,
    ROP3_PATTERN_XOR = 0x5a,
};

/* It accumulates by exclusive or, so any work that is lost or repeated stays visible. */
typedef struct Painter {
    App *app;
    Allocation *texture;
    uint32_t model[SIDE][SIDE];
    Status removed_by; /* what it has had to rebuild its device for */
} Painter;

static void painter_open(Painter *painter, Rig *rig, int32_t index)
{
    const AllocationDesc desc = {SIDE, SIDE, .format = FORMAT_B8G8R8X8};
    *painter = (Painter){app_open(rig, (AppDesc){desc, .position = {2 * SIDE * index, 0}}),
                         .removed_by = painter->removed_by};
    REQUIRE(device_create_allocation(painter->app->device, desc, &painter->texture) ==
            STATUS_SUCCESS);
}

static void painter_close(Painter *painter)
{
    allocation_release(painter->texture);
    app_close(painter->app);
}

static Status paint(Painter *painter, Random *random)
{
    Device *device = painter->app->device;
    const int32_t left = (int32_t)random_below(random, SIDE);
    const int32_t top = (int32_t)random_below(random, SIDE);
    const uint32_t color = random_below(random, 1 << 24);
    for (int32_t y = top; y < SIDE; y++) {
        for (int32_t x = left; x < SIDE; x++) {
            painter->model[y][x] ^= color;
        }
    }
    Allocation *target = NULL;
    REQUIRE(swap_chain_back_buffer(painter->app->chain, &target) == STATUS_SUCCESS ||
            device_removed_reason(device));
    if (target) {
        device_rop(device, painter->texture, (Rect){left, top, SIDE, SIDE}, NULL, (Point){0}, color,
                   ROP3_PATTERN_XOR);
        device_work(device, NULL, (TimedWork){.duration_ns = random_below(random, 6000000)});
        device_copy(device, target, allocation_rect(target), painter->texture, (Point){0});
    }
    return BLOCKING(swap_chain_present, painter->app->chain, &(PresentArgs){.sync_interval = 1});
}

static void paint_or_rebuild(Painter *painter, int32_t index, Random *random)
{
    Rig *rig = painter->app->rig;
    const Status status = paint(painter, random);
    if (status != STATUS_SUCCESS) {
        CHECK_EQUAL(status, DXGI_ERROR_DEVICE_REMOVED);
        CHECK_EQUAL(painter->removed_by, STATUS_SUCCESS);
        painter->removed_by = device_removed_reason(painter->app->device);
        painter_close(painter);
        painter_open(painter, rig, index);
    }
}

static bool is_on_screen(const Painter *painter, uint32_t index)
{
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        if (rig_screen_pixel(painter->app->rig, 2 * SIDE * index + i % SIDE, i / SIDE) !=
            (BLACK | painter->model[i / SIDE][i % SIDE])) {
            return false;
        }
    }
    return true;
}

static uint32_t count_removed_by(const Painter *painters, Status reason)
{
    uint32_t count = 0;
    for (size_t i = 0; i < PAINTERS; i++) {
        count += painters[i].removed_by == reason;
    }
    return count;
}

/* DMA buffers stay in their pool, so they are not counted. */
static size_t ranges_in_use(const Rig *rig)
{
    size_t count = 0;
    LIST_FOR_EACH(Range, range, &rig->kernel->memory.segments[SEGMENT_NONE].ranges, link) {
        count +=
            range->size_bytes != align_up(rig->sim->settings.driver_dma_buffer_bytes, PAGE_BYTES);
    }
    return count;
}

static bool survives(InjectionKind kind, uint64_t seed, Status offender, Status others)
{
    Rig *rig = rig_create(QUICK_TIMEOUT "driver.dma_buffer_bytes=20480");
    const size_t ranges_before = ranges_in_use(rig);
    Painter painters[PAINTERS] = {0};
    Random random = {seed};
    for (int32_t i = 0; i < PAINTERS; i++) {
        painter_open(&painters[i], rig, i);
    }
    const InjectionPlan plan = {{{kind, random_below(&random, 80000) * PS_PER_US}}, 1};
    injector_init(&rig->machine->injector, &rig->machine->cards[0]->fabric, rig->kernel, &plan);
    for (int frame = 0; frame < 14; frame++) {
        for (int32_t i = 0; i < PAINTERS; i++) {
            paint_or_rebuild(&painters[i], i, &random);
        }
        rig_run_refreshes(rig, 1);
    }
    rig_run_refreshes(rig, 14);
    bool held =
        CHECK_EQUAL(count_removed_by(painters, offender), offender == others ? PAINTERS : 1);
    held &= CHECK(count_removed_by(painters, others) >= PAINTERS - 1);
    held &= CHECK_EQUAL(rig->sim->counters->adapter_resets, kind == INJECT_WEDGE);
    held &= CHECK_EQUAL(rig->sim->counters->underrun_interrupts, 0);
    for (uint32_t i = 0; i < PAINTERS; i++) {
        held &= CHECK(is_on_screen(&painters[i], i));
        painter_close(&painters[i]);
    }
    rig_run_refreshes(rig, 4);
    held &= CHECK(ranges_in_use(rig) <= ranges_before);
    rig_destroy(rig);
    return held;
}

static void at_many_moments(InjectionKind kind, Status offender, Status others)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        if (!survives(kind, seed, offender, others)) {
            fprintf(stderr, "with seed %u\n", (unsigned)seed);
            return;
        }
    }
}

static void a_hang_costs_one_device(void)
{
    at_many_moments(INJECT_HANG, DXGI_ERROR_DEVICE_HUNG, STATUS_SUCCESS);
}

static void a_corrupt_packet_costs_one_device(void)
{
    at_many_moments(INJECT_CORRUPT, DXGI_ERROR_DEVICE_HUNG, STATUS_SUCCESS);
}

static void a_failed_allocation_costs_one_device(void)
{
    at_many_moments(INJECT_ALLOCATION, E_OUTOFMEMORY, STATUS_SUCCESS);
}

static void a_lost_interrupt_costs_none(void)
{
    at_many_moments(INJECT_LOST_INTERRUPT, STATUS_SUCCESS, STATUS_SUCCESS);
}

static void an_adapter_reset_costs_all(void)
{
    at_many_moments(INJECT_WEDGE, DXGI_ERROR_DEVICE_HUNG, DXGI_ERROR_DEVICE_RESET);
}

/* With nothing on screen there is no vsync interrupt to find the fence by. */
static void a_lost_interrupt_is_found_by_polling(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    rig_run_refreshes(rig, 30);
    const uint64_t start_ps = sim_now_ps(rig->sim);
    injector_inject(&rig->machine->injector, INJECT_LOST_INTERRUPT);
    device_work(device, NULL, (TimedWork){.duration_ns = 1000000});
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    CHECK(sim_now_ps(rig->sim) - start_ps > 10 * PS_PER_MS);
    CHECK_EQUAL(rig->sim->counters->lost_interrupts, 1);
    CHECK_EQUAL(rig->sim->counters->engine_resets, 0);
    device_destroy(device);
    rig_destroy(rig);
}

/* The status of making a device in the process, or else why that device was removed. */
static Status run_work(Rig *rig, uint32_t process_id, TimedWork work)
{
    Device *device = NULL;
    Status status =
        device_create_in_process(rig->kernel, PRIORITY_APPLICATION, process_id, "", &device);
    if (status == STATUS_SUCCESS) {
        device_work(device, NULL, work);
        BLOCKING(device_finish, device);
        status = device_removed_reason(device);
    }
    device_destroy(device);
    return status;
}

static const TimedWork endless = {.spins = true};
static const TimedWork half_a_second = {.duration_ns = 500000000};

static void long_work_times_out_only_if_it_cannot_yield(void)
{
    Rig *rig = rig_create(QUICK_TIMEOUT);
    CHECK_EQUAL(run_work(rig, 1, half_a_second), STATUS_SUCCESS);
    rig_destroy(rig);
    rig = rig_create(QUICK_TIMEOUT "driver.preemption=packet");
    CHECK_EQUAL(run_work(rig, 1, half_a_second), DXGI_ERROR_DEVICE_HUNG);
    /* The request is made once a buffer has run for 100 ms. */
    CHECK_NEAR(sim_now_ps(rig->sim), 130 * PS_PER_MS, PS_PER_MS);
    rig_destroy(rig);
}

static void the_fifth_engine_reset_bars_the_process(void)
{
    Rig *rig = rig_create(QUICK_TIMEOUT);
    for (int i = 0; i < 5; i++) {
        CHECK_EQUAL(run_work(rig, 7, endless), DXGI_ERROR_DEVICE_HUNG);
    }
    CHECK_EQUAL(run_work(rig, 7, half_a_second), STATUS_ACCESS_DENIED);
    CHECK_EQUAL(run_work(rig, 8, half_a_second), STATUS_SUCCESS);
    CHECK_EQUAL(rig->sim->counters->adapter_resets, 0);
    rig_destroy(rig);
}

static void the_sixth_adapter_reset_is_a_bug_check(void)
{
    Rig *rig = rig_create(QUICK_TIMEOUT "driver.engine_reset=off");
    for (uint32_t i = 1; i <= 6; i++) {
        CHECK_EQUAL(run_work(rig, i, endless), DXGI_ERROR_DEVICE_HUNG);
        CHECK_EQUAL(rig->sim->counters->bug_checks, i == 6);
    }
    CHECK_EQUAL(run_work(rig, 8, half_a_second), STATUS_ACCESS_DENIED);
    rig_destroy(rig);
}

/* A hang takes 130 ms, so half a second never holds five. */
static void old_resets_are_forgiven(void)
{
    Rig *rig = rig_create(QUICK_TIMEOUT "driver.tdr_limit_s=0.5");
    for (int i = 0; i < 12; i++) {
        CHECK_EQUAL(run_work(rig, 7, endless), DXGI_ERROR_DEVICE_HUNG);
    }
    rig_destroy(rig);
}

static void scan_out_goes_on_through_an_adapter_reset(void)
{
    Rig *rig = rig_create(QUICK_TIMEOUT "driver.engine_reset=off");
    App *app = app_open(rig, (AppDesc){0});
    app_present(app, GREEN, 1);
    rig_run_refreshes(rig, 3);
    const uint32_t first = rig->refresh_count;
    CHECK_EQUAL(run_work(rig, 7, endless), DXGI_ERROR_DEVICE_HUNG);
    CHECK_EQUAL(rig->refresh_count - first, 6);
    for (uint32_t i = first; i < rig->refresh_count; i++) {
        CHECK_EQUAL(rig->refreshes[i].last_pixel, GREEN);
    }
    CHECK_EQUAL(device_removed_reason(app->device), DXGI_ERROR_DEVICE_RESET);
    app_close_with_rig(app);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_hang_costs_one_device),
        TEST(a_corrupt_packet_costs_one_device),
        TEST(a_failed_allocation_costs_one_device),
        TEST(a_lost_interrupt_costs_none),
        TEST(an_adapter_reset_costs_all),
        TEST(a_lost_interrupt_is_found_by_polling),
        TEST(long_work_times_out_only_if_it_cannot_yield),
        TEST(the_fifth_engine_reset_bars_the_process),
        TEST(the_sixth_adapter_reset_is_a_bug_check),
        TEST(old_resets_are_forgiven),
        TEST(scan_out_goes_on_through_an_adapter_reset),
    };
    return RUN_TESTS(cases);
}
