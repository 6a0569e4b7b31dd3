/* Who is served when, the background client, and the waits and stalls that get counted. */
#include "sim/memory/background.h"
#include "tests/gpu/drawing.h"

/* On this link a run of 1000 bytes takes 1 us, and its data follows its grant by 500 ns. */
#define PLAIN_LINK "link.gb_s=1 link.latency_ns=500 "

enum {
    RUN_BYTES = 1000
};

/* Asks for the same run a number of times. */
typedef struct Asker {
    MemoryPort port;
    uint32_t runs_left;
    uint64_t last_grant_ps;
} Asker;

static void served(MemoryPort *port, const RunTiming *timing)
{
    Asker *asker = CONTAINER_OF(port, Asker, port);
    asker->last_grant_ps = timing->grant_ps;
    if (--asker->runs_left > 0) {
        port_request(port, port->run);
    }
}

static void ask(Asker *asker, Rig *rig, MemoryClient client, uint32_t runs)
{
    *asker = (Asker){.runs_left = runs};
    memory_add_port(&rig->fabric.memory, &asker->port, client, served);
    port_request(&asker->port, (MemoryRun){SYSTEM_MEMORY_BASE + MIB, 0, RUN_BYTES, false});
}

/* When the last of ten scan-out runs is granted, beside a blit that never lets up. */
static double scanout_ends_us(const char *settings, uint64_t urgent_ps)
{
    Rig *rig = rig_create(settings, false);
    Asker blit;
    Asker scanout;
    ask(&blit, rig, CLIENT_BLIT, 100);
    ask(&scanout, rig, CLIENT_SCANOUT, 10);
    scanout.port.urgent_ps = urgent_ps;
    rig_run_for(rig, PS_PER_MS);
    CHECK_EQUAL(blit.last_grant_ps, 109 * PS_PER_US);
    rig_destroy(rig);
    return from_ps(scanout.last_grant_ps, PS_PER_US);
}

static void deadline_takes_turns_until_a_port_is_urgent(void)
{
    CHECK_EQUAL(scanout_ends_us(PLAIN_LINK "arbiter.policy=round-robin", 0), 19);
    CHECK_EQUAL(scanout_ends_us(PLAIN_LINK "arbiter.policy=priority", NEVER_PS), 9);
    CHECK_EQUAL(scanout_ends_us(PLAIN_LINK "arbiter.policy=deadline", NEVER_PS), 19);
    CHECK_EQUAL(scanout_ends_us(PLAIN_LINK "arbiter.policy=deadline", 0), 9);
    /* Four runs in turn, and then six in a row. */
    CHECK_EQUAL(scanout_ends_us(PLAIN_LINK "arbiter.policy=deadline", 8 * PS_PER_US), 13);
}

static void a_wait_is_the_runs_ahead_and_the_latency(void)
{
    static const MemoryClient by_priority[] = {CLIENT_SCANOUT, CLIENT_COMMAND, CLIENT_DEPTH};
    Rig *rig = rig_create(PLAIN_LINK "arbiter.policy=priority", false);
    Asker askers[COUNT_OF(by_priority)];
    for (size_t i = COUNT_OF(askers); i-- > 0;) {
        ask(&askers[i], rig, by_priority[i], 2);
    }
    rig_run_for(rig, PS_PER_MS);
    for (uint64_t i = 0; i < COUNT_OF(askers); i++) {
        /* The first run waits for the clients above, and the second for the first. */
        const ClientTraffic *traffic = &rig->fabric.memory.traffic[by_priority[i]];
        CHECK_EQUAL(traffic->runs, 2);
        CHECK_EQUAL(traffic->wait_ps, (2000 * i + 500 + 1500) * PS_PER_NS);
        CHECK_EQUAL(traffic->worst_wait_ps, MAX(2000 * i + 500, 1500) * PS_PER_NS);
    }
    rig_destroy(rig);
}

static void the_background_keeps_its_rate_and_share_of_writes(void)
{
    static const struct {
        const char *settings;
        double gb_s, written;
    } cases[] = {
        {"background.gb_s=5", 5, 0.3},
        {"background.gb_s=0.5 background.write_pct=0 background.run_bytes=64", 0.5, 0},
        {"background.gb_s=40 background.write_pct=100", 40, 1},
        {"dram.preset=lpddr4 background.gb_s=6 background.write_pct=55 background.run_bytes=65536",
         6, 0.55},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rig *rig = rig_create(cases[i].settings, false);
        Background background;
        background_init(&background, &rig->fabric.memory);
        rig_run_for(rig, PS_PER_MS);
        const ClientTraffic *traffic = &rig->fabric.memory.traffic[CLIENT_BACKGROUND];
        const double bytes = (double)(traffic->read_bytes + traffic->write_bytes);
        CHECK_NEAR(bytes / 1e6, cases[i].gb_s, 0.005 * cases[i].gb_s);
        CHECK_NEAR((double)traffic->write_bytes / bytes, cases[i].written, 0.005);
        rig_destroy(rig);
    }
}

static void the_background_gives_up_what_memory_cannot_carry(void)
{
    Rig *rig = rig_create("dram.preset=lpddr4 background.gb_s=100 background.write_pct=0", false);
    Background background;
    background_init(&background, &rig->fabric.memory);
    rig_run_for(rig, PS_PER_MS);
    const uint64_t bytes = memory_total_bytes(&rig->fabric.memory);
    CHECK(bytes > 8000000 && bytes < 9640000);
    CHECK(rig->fabric.memory.traffic[CLIENT_BACKGROUND].worst_wait_ps < 5 * PS_PER_US);
    background_set_rate(&background, 0);
    rig_run_for(rig, PS_PER_MS);
    CHECK_EQUAL(memory_total_bytes(&rig->fabric.memory), bytes);
    rig_destroy(rig);
}

/* The blit engine's time for filling 256 x 100 pixels of system memory. */
static EngineTime time_to_fill(const char *settings)
{
    Rig *rig = rig_create(settings, false);
    Surface target = rig_surface(0, 256, 100);
    target.address = SYSTEM_MEMORY_BASE + MIB;
    bind_slot(rig, SLOT_TARGET, target);
    run(rig, PACKET(FILL, fill, .width = 256, .height = 100));
    const EngineTime time = rig->fabric.counters.engines[ENGINE_BLIT];
    rig_destroy(rig);
    return time;
}

static void a_stall_is_the_time_beyond_the_engines_own(void)
{
    /* At 1 GHz the set-up takes 32 ns. A row is 1024 ns on the link, and 16 ns or 2560 ns of work.
     */
    const EngineTime starved = time_to_fill(PLAIN_LINK);
    CHECK_EQUAL(starved.busy_ps, (32 + 16 + 100 * 1024 + 500) * PS_PER_NS);
    CHECK_EQUAL(starved.busy_ps - starved.stalled_ps, (32 + 100 * 16) * PS_PER_NS);
    const EngineTime fed = time_to_fill(PLAIN_LINK "gpu.clock_mhz=100 blit.pixels_per_clock=1");
    CHECK_EQUAL(fed.stalled_ps, (1024 + 500) * PS_PER_NS);
    CHECK_EQUAL(fed.busy_ps - fed.stalled_ps, (320 + 100 * 2560) * PS_PER_NS);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(deadline_takes_turns_until_a_port_is_urgent),
        TEST(a_wait_is_the_runs_ahead_and_the_latency),
        TEST(the_background_keeps_its_rate_and_share_of_writes),
        TEST(the_background_gives_up_what_memory_cannot_carry),
        TEST(a_stall_is_the_time_beyond_the_engines_own),
    };
    return RUN_TESTS(cases);
}
