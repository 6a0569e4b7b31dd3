/* The DRAM figures are the devices' data, as DRAMsim3's configurations give them. */
#include "tests/support/rig.h"

/* Asks for a range run by run, as fast as memory grants them. */
typedef struct Stream {
    MemoryPort port;
    uint32_t left_bytes;
    uint64_t done_ps;
} Stream;

static void served(MemoryPort *port, const RunTiming *timing)
{
    Stream *stream = CONTAINER_OF(port, Stream, port);
    const MemoryRun run = port->run;
    stream->done_ps = MAX(stream->done_ps, timing->done_ps);
    stream->left_bytes -= run.bytes;
    if (stream->left_bytes > 0) {
        port_request(port, (MemoryRun){run.address + run.bytes, 0, stream->left_bytes, run.write});
    }
}

static void start(Stream *stream, Rig *rig, MemoryClient client, MemoryRun range)
{
    *stream = (Stream){.left_bytes = range.bytes};
    memory_add_port(&rig->fabric.memory, &stream->port, client, served);
    port_request(&stream->port, range);
}

static double time_alone_ns(const char *settings, MemoryRun range)
{
    Rig *rig = rig_create(settings, false);
    Stream stream;
    start(&stream, rig, CLIENT_BLIT, range);
    rig_run_for(rig, PS_PER_S);
    CHECK_EQUAL(stream.left_bytes, 0);
    rig_destroy(rig);
    return from_ps(stream.done_ps, PS_PER_NS);
}

static const struct {
    const char *settings;
    double tck_ns, burst, spacing, cl, trcd, trp, trfc, trefi;
} devices[] = {
    {"dram.preset=ddr4", 0.63, 4, 8, 22, 22, 22, 560, 12480},
    {"dram.preset=ddr4-bgi", 0.63, 4, 4, 22, 22, 22, 560, 12480},
    {"dram.preset=lpddr4", 0.83, 8, 8, 17, 15, 15, 392, 8660},
    {"dram.preset=gddr5", 0.667, 2, 2, 24, 24, 24, 74, 3800},
};

static void latency_follows_the_state_of_the_row(void)
{
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        const double hit = 1 + devices[i].cl + devices[i].burst;
        const double cycles[] = {devices[i].trcd + hit, hit,
                                 devices[i].trp + devices[i].trcd + hit};
        const uint64_t offsets[] = {0, 256, 256 * MIB};
        Rig *rig = rig_create(devices[i].settings, false);
        Stream streams[3];
        for (size_t k = 0; k < 3; k++) {
            const uint64_t start_ps = rig_now_ps(rig);
            start(&streams[k], rig, CLIENT_BLIT,
                  (MemoryRun){VIDEO_MEMORY_BASE + offsets[k], 0, 64, false});
            rig_run_for(rig, 200 * PS_PER_NS);
            CHECK_NEAR(streams[k].done_ps - start_ps, cycles[k] * devices[i].tck_ns * 1000, 2);
        }
        rig_destroy(rig);
    }
}

static void sequential_bandwidth_is_the_burst_rate_less_refresh(void)
{
    for (size_t i = 0; i < 2 * COUNT_OF(devices); i++) {
        const size_t d = i / 2;
        /* Where a group is slower than the bus, a row's last 40 bursts, which fill the queues,
         * overlap the next row's, except for the time that it takes to open. */
        const double overlap = devices[d].spacing > devices[d].burst
                                   ? 40 * devices[d].spacing - devices[d].trp - devices[d].trcd
                                   : 0;
        const MemoryRun range = {VIDEO_MEMORY_BASE, 0, 64 * MIB, i % 2 == 1};
        const double gb_s = range.bytes / time_alone_ns(devices[d].settings, range);
        const double burst_gb_s = 8192 / ((128 * devices[d].spacing - overlap) * devices[d].tck_ns);
        CHECK(gb_s < burst_gb_s);
        CHECK_NEAR(gb_s, burst_gb_s * (1 - devices[d].trfc / devices[d].trefi), 0.03 * burst_gb_s);
    }
}

static void channels_multiply_bandwidth(void)
{
    const MemoryRun range = {VIDEO_MEMORY_BASE, 0, 64 * MIB, false};
    const double one_ns = time_alone_ns("dram.channels=1", range);
    CHECK_NEAR(one_ns / time_alone_ns("dram.channels=2", range), 2, 0.05);
    CHECK_NEAR(one_ns / time_alone_ns("dram.channels=8", range), 8, 0.2);
}

static void the_link_is_a_latency_and_a_rate(void)
{
    const MemoryRun range = {SYSTEM_MEMORY_BASE + 100, 0, 1000000, false};
    CHECK_NEAR(time_alone_ns("link.gb_s=8 link.latency_ns=700", range), 700 + 125000, 0.5);
}

/* When scan-out finishes, as a share of the time that it and an equal blit take together. */
static double scanout_finish(const char *settings)
{
    Rig *rig = rig_create(settings, false);
    Stream blit;
    Stream scanout;
    start(&blit, rig, CLIENT_BLIT, (MemoryRun){VIDEO_MEMORY_BASE + 64 * MIB, 0, 4 * MIB, true});
    start(&scanout, rig, CLIENT_SCANOUT, (MemoryRun){VIDEO_MEMORY_BASE + 4, 0, 4 * MIB, false});
    rig_run_for(rig, PS_PER_S);
    const Memory *memory = &rig->fabric.memory;
    CHECK_EQUAL(memory->traffic[CLIENT_BLIT].write_bytes, 4 * MIB);
    CHECK_EQUAL(memory->traffic[CLIENT_SCANOUT].read_bytes, 4 * MIB);
    CHECK_EQUAL(memory_total_bytes(memory), 8 * MIB);
    rig_destroy(rig);
    return (double)scanout.done_ps / (double)MAX(blit.done_ps, scanout.done_ps);
}

static void the_policy_decides_who_waits(void)
{
    CHECK_NEAR(scanout_finish("dram.channels=1 arbiter.policy=priority"), 0.5, 0.02);
    CHECK_NEAR(scanout_finish("dram.channels=1 arbiter.policy=round-robin"), 1, 0.02);
}

static void only_ranges_inside_one_memory_map(void)
{
    Rig *rig = rig_create("memory.video_mib=1 memory.system_mib=1", false);
    const Memory *memory = &rig->fabric.memory;
    CHECK(memory_map(memory, VIDEO_MEMORY_BASE, MIB));
    CHECK(!memory_map(memory, VIDEO_MEMORY_BASE + 1, MIB));
    CHECK(!memory_map(memory, 0, 4));
    CHECK(!memory_map(memory, SYSTEM_MEMORY_BASE - 4, 8));
    CHECK(!memory_map(memory, SYSTEM_MEMORY_BASE + 8, UINT64_MAX - 4));
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(latency_follows_the_state_of_the_row),
        TEST(sequential_bandwidth_is_the_burst_rate_less_refresh),
        TEST(channels_multiply_bandwidth),
        TEST(the_link_is_a_latency_and_a_rate),
        TEST(the_policy_decides_who_waits),
        TEST(only_ranges_inside_one_memory_map),
    };
    return RUN_TESTS(cases);
}
