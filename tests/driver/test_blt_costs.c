/* The traffic and time of depth/stencil copies and of conversions, against closed forms. */
#include "display/modes.h"
#include "tests/driver/surfaces.h"

#define VIDEO(width, height, name) ((AllocationDesc){width, height, .format = FORMAT_##name})
#define SYSTEM(width, height, name) \
    ((AllocationDesc){width, height, FORMAT_##name, .cpu_visible = true})

enum {
    SIDE = 256,
    AREA = SIDE * SIDE,
};

typedef struct Job {
    AllocationDesc source, target; /* with no source it is a clear */
    Rect source_rect, target_rect; /* whole if left out */
    uint32_t clear_flags, quarter_turns;
} Job;

typedef struct Cost {
    uint64_t read_bytes, write_bytes, pixels, cycles, elapsed_ps;
} Cost;

static Status record(Device *device, const Job *job, Allocation *source, Allocation *target)
{
    const Rect to = rect_is_empty(job->target_rect) ? allocation_rect(target) : job->target_rect;
    if (!source) {
        return device_clear_depth(device, target, to, job->clear_flags, 1, 0);
    }
    const Rect from = rect_is_empty(job->source_rect) ? allocation_rect(source) : job->source_rect;
    return device_blt(device,
                      &(BltArgs){source, from, target, to, .quarter_turns = job->quarter_turns});
}

static Cost run_job(const Settings *settings, const Job *job, bool timing_only)
{
    Error error;
    MachineConfig config = {*settings, .timing_only = timing_only};
    config.monitor_count = 1;
    REQUIRE(mode_timing(64, 64, 50, &config.monitors[0].mode, &error));
    Machine *machine = machine_create(&config, &error);
    Device *device = NULL;
    REQUIRE(machine &&
            device_create(machine->kernels[0], PRIORITY_APPLICATION, &device) == STATUS_SUCCESS);
    Allocation *source = job->source.format ? surface_create(device, job->source) : NULL;
    Allocation *target = surface_create(device, job->target);
    CHECK_EQUAL(record(device, job, source, target), STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);

    const Sim *sim = &machine->cards[0]->fabric.sim;
    const bool depth = format_supports(job->target.format, SUPPORT_DEPTH_STENCIL);
    const ClientTraffic *traffic =
        &machine->cards[0]->fabric.memory.traffic[depth ? CLIENT_DEPTH : CLIENT_BLIT];
    const Cost cost = {traffic->read_bytes, traffic->write_bytes,
                       depth ? sim->counters->depth_pixels : sim->counters->blit_pixels,
                       depth ? sim->counters->depth_cycles : sim->counters->blit_cycles,
                       sim_now_ps(sim)};
    CHECK_EQUAL(sim->counters->depth_operations, depth);
    CHECK_EQUAL(sim->counters->blit_operations, !depth);
    allocation_release(source);
    allocation_release(target);
    device_destroy(device);
    machine_destroy(machine);
    return cost;
}

/* Every job is also run without pixels, which must change nothing. */
static Cost cost_of(const Settings *settings, Job job)
{
    const Cost cost = run_job(settings, &job, false);
    const Cost timed = run_job(settings, &job, true);
    CHECK_EQUAL(timed.read_bytes, cost.read_bytes);
    CHECK_EQUAL(timed.write_bytes, cost.write_bytes);
    CHECK_EQUAL(timed.pixels, cost.pixels);
    CHECK_EQUAL(timed.cycles, cost.cycles);
    CHECK_EQUAL(timed.elapsed_ps, cost.elapsed_ps);
    return cost;
}

static void check_traffic(Job job, int read_bytes, int write_bytes, int pixels)
{
    const Settings settings = settings_default();
    const Cost cost = cost_of(&settings, job);
    CHECK_EQUAL(cost.read_bytes, read_bytes);
    CHECK_EQUAL(cost.write_bytes, write_bytes);
    CHECK_EQUAL(cost.pixels, pixels);
}

static Job between(AllocationDesc source, AllocationDesc target)
{
    return (Job){.source = source, .target = target};
}

static void the_target_is_read_only_to_keep_a_channel(void)
{
    const AllocationDesc both = VIDEO(SIDE, SIDE, D24S8);
    const AllocationDesc depth = SYSTEM(SIDE, SIDE, D16_LOCKABLE);
    const AllocationDesc stencil = SYSTEM(SIDE, SIDE, S8_LOCKABLE);
    check_traffic(between(both, depth), 4 * AREA, 2 * AREA, AREA);
    check_traffic(between(both, stencil), 4 * AREA, AREA, AREA);
    check_traffic(between(both, both), 4 * AREA, 4 * AREA, AREA);
    check_traffic(between(depth, VIDEO(SIDE, SIDE, D24X8)), 2 * AREA, 4 * AREA, AREA);
    check_traffic(between(depth, both), (2 + 4) * AREA, 4 * AREA, AREA);
    check_traffic(between(stencil, both), (1 + 4) * AREA, 4 * AREA, AREA);
    check_traffic((Job){.target = both, .clear_flags = CLEAR_DEPTH}, 4 * AREA, 4 * AREA, AREA);
    check_traffic((Job){.target = both, .clear_flags = CLEAR_DEPTH | CLEAR_STENCIL}, 0, 4 * AREA,
                  AREA);
}

static void tiles_move_whole_and_linear_rows_exactly(void)
{
    const AllocationDesc tiled = VIDEO(64, 64, D32);
    const AllocationDesc linear = SYSTEM(64, 64, D16_LOCKABLE);
    const Rect across_tiles = {7, 6, 17, 10}; /* touches 3 by 2 of them */
    const Rect elsewhere = {21, 33, 31, 37};
    check_traffic((Job){tiled, linear, across_tiles, .target_rect = elsewhere}, 6 * 64 * 4, 40 * 2,
                  40);
    check_traffic((Job){linear, tiled, elsewhere, .target_rect = across_tiles}, 40 * 2, 6 * 64 * 4,
                  40);
}

/* At the default 1000 MHz a cycle is a nanosecond. The link is slow enough to hide the DRAM. */
static void the_link_s_bandwidth_and_latency_set_the_time(void)
{
    const AllocationDesc opaque = VIDEO(SIDE, SIDE, D24X8);
    const Job jobs[] = {between(opaque, SYSTEM(SIDE, SIDE, D32F_LOCKABLE)),
                        between(opaque, SYSTEM(SIDE, SIDE, D16_LOCKABLE)),
                        between(SYSTEM(SIDE, SIDE, D32_LOCKABLE), opaque)};
    const double link_bytes[] = {4 * AREA, 2 * AREA, 4 * AREA};
    Settings settings = settings_default();
    settings.link_gb_s = 0.25;
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        const double sending_ns = link_bytes[i] / settings.link_gb_s;
        const uint64_t cycles = cost_of(&settings, jobs[i]).cycles;
        CHECK((double)cycles >= sending_ns + settings.link_latency_ns);
        CHECK_NEAR(cycles, sending_ns, 0.04 * sending_ns);
    }
    /* Writes are posted, so a read-back pays the latency once. */
    const uint64_t near_cycles = cost_of(&settings, jobs[0]).cycles;
    settings.link_latency_ns += 50000;
    CHECK_NEAR(cost_of(&settings, jobs[0]).cycles - near_cycles, 50000, 1000);
}

static void a_clear_in_system_memory_takes_setup_a_band_and_the_link(void)
{
    Settings settings = settings_default();
    settings.link_gb_s = 2;
    settings.link_latency_ns = 700;
    settings.depth_setup_cycles = 100;
    settings.depth_pixels_per_clock = 4;
    const Job job = {.target = SYSTEM(SIDE, TILE_SIDE, D32_LOCKABLE), .clear_flags = CLEAR_DEPTH};
    const double pixels = SIDE * TILE_SIDE;
    CHECK_NEAR(cost_of(&settings, job).cycles, 100 + pixels / 4 + 4 * pixels / 2 + 700, 2);
}

static void the_unit_s_rate_sets_the_time_in_video_memory(void)
{
    Settings settings = settings_default();
    const Job job = between(VIDEO(SIDE, SIDE, D24S8), VIDEO(SIDE, SIDE, D16_LOCKABLE));
    for (uint32_t rate = 1; rate <= 2; rate++) {
        settings.depth_pixels_per_clock = rate;
        const uint64_t cycles = cost_of(&settings, job).cycles;
        CHECK(cycles >= settings.depth_setup_cycles + AREA / rate);
        CHECK_NEAR(cycles, (double)AREA / rate, 0.05 * AREA / rate);
    }
}

static void a_conversion_reads_and_writes_each_pixel_once(void)
{
    for (uint32_t turns = 0; turns < 4; turns++) {
        Job job = {.source = turns % 2 ? VIDEO(70, 100, B8G8R8A8) : VIDEO(100, 70, B8G8R8A8),
                   .target = VIDEO(100, 70, B5G6R5),
                   .quarter_turns = turns};
        check_traffic(job, 4 * 7000, 2 * 7000, 7000);
        job.target = VIDEO(333, 217, R16G16B16A16_FLOAT);
        check_traffic(job, 4 * 7000, 8 * 333 * 217, 333 * 217);
        job.target = VIDEO(50, 35, R10G10B10A2);
        check_traffic(job, 4 * 7000, 4 * 50 * 35, 50 * 35);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_target_is_read_only_to_keep_a_channel),
        TEST(tiles_move_whole_and_linear_rows_exactly),
        TEST(the_link_s_bandwidth_and_latency_set_the_time),
        TEST(a_clear_in_system_memory_takes_setup_a_band_and_the_link),
        TEST(the_unit_s_rate_sets_the_time_in_video_memory),
        TEST(a_conversion_reads_and_writes_each_pixel_once),
    };
    return RUN_TESTS(cases);
}
