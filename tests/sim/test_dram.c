/* The DRAM model on its own: closed forms in the devices' timings, and properties. */
#include <stdio.h>
#include <string.h>

#include "sim/memory/dram.h"
#include "tests/support/harness.h"
#include "tests/support/settings.h"

#define OTHER_ROW (256 * MIB)

typedef struct Bench {
    Settings s;
    Dram dram;
    uint64_t now_ps;
} Bench;

/* `assignments` are "key=value" in the dram section, separated by spaces. */
static void bench_init(Bench *bench, const char *assignments)
{
    Error error;
    *bench = (Bench){.s = settings_default()};
    assign_settings(&bench->s, "dram.", assignments);
    REQUIRE(settings_check(&bench->s, &error) && dram_init(&bench->dram, &bench->s, &error));
}

static double cycles_of(const Bench *bench, uint64_t time_ps)
{
    return from_ps(time_ps, PS_PER_NS) / bench->s.dram_tck_ns;
}

static void go_to_cycle(Bench *bench, double cycle)
{
    bench->now_ps = to_ps(cycle * bench->s.dram_tck_ns, PS_PER_NS);
}

static RunTiming serve(Bench *bench, uint64_t address, uint32_t bytes, bool write)
{
    bench->now_ps = MAX(bench->now_ps, dram_channel(&bench->dram, address)->accept_ps);
    return dram_serve(&bench->dram, address, bytes, write, bench->now_ps);
}

static double read_done(Bench *bench, uint64_t address, uint32_t bytes)
{
    return cycles_of(bench, serve(bench, address, bytes, false).done_ps);
}

static double finish(Bench *bench)
{
    const double cycles = cycles_of(bench, dram_flush(&bench->dram, bench->now_ps));
    dram_fini(&bench->dram);
    return cycles;
}

static double cycles_per_run(const char *assignments, uint32_t bytes, uint64_t stride, bool write)
{
    const uint64_t runs = 4 * MIB / bytes;
    Bench bench;
    bench_init(&bench, assignments);
    for (uint64_t i = 0; i < runs; i++) {
        serve(&bench, i * stride, bytes, write);
    }
    return finish(&bench) / (double)runs;
}

static void a_run_streams_at_its_groups_pace(void)
{
    Bench bench;
    bench_init(&bench, "preset=ddr4");
    const RunTiming timing = serve(&bench, 32, 8160, false);
    CHECK_NEAR(cycles_of(&bench, timing.first_data_ps), 1 + 22 + 22 + 4, 0.01);
    CHECK_NEAR(cycles_of(&bench, timing.done_ps - timing.first_data_ps), 127 * 8, 0.01);
    /* The last burst gets in when 32 + 8 are left, so when the 88th has issued. */
    CHECK_NEAR(cycles_of(&bench, bench.dram.channels[0].accept_ps), 1 + 22 + 87 * 8 + 1, 0.01);
    finish(&bench);
}

static void groups_overlap_and_banks_of_one_group_do_not(void)
{
    /* The second run arrives 32 cycles after the first, and in another group falls between. */
    static const struct {
        uint64_t second;
        double cycles;
    } cases[] = {{8192, 32 + 4 + 32 * 8}, {32768, 64 * 8}, {OTHER_ROW, 63 * 8 + 12 + 22 + 22}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        bench_init(&bench, "preset=ddr4");
        serve(&bench, 0, 2048, false);
        CHECK_NEAR(read_done(&bench, cases[i].second, 2048), 41 + cases[i].cycles, 0.01);
        finish(&bench);
    }
}

static void a_hit_overtakes_a_miss(void)
{
    Bench bench;
    bench_init(&bench, "preset=ddr4");
    const double first = read_done(&bench, 0, 64);
    CHECK_NEAR(read_done(&bench, OTHER_ROW, 64), first + 52 + 22, 0.01);
    CHECK_NEAR(read_done(&bench, 64, 64), first + 8, 0.01);
    CHECK_EQUAL(dram_report(&bench.dram, 0, PS_PER_US).activates, 2);
    finish(&bench);
}

static void the_tightest_limit_paces_activates(void)
{
    static const struct {
        const char *assignments;
        uint64_t stride;
        double cycles;
    } cases[] = {
        {"preset=gddr5 trefi=10000000", 8192, 360 / 32.0},
        {"preset=gddr5 trefi=10000000 t32aw=0 tfaw=70", 8192, 70 / 4.0},
        {"preset=gddr5 trefi=10000000 trrd_s=13", 8192, 13},
        {"preset=gddr5 trefi=10000000", MIB, 56 + 24},
        {"preset=ddr4 trefi=10000000 ranks=1 trrd_l=30", 32768, 30},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_NEAR(cycles_per_run(cases[i].assignments, 64, cases[i].stride, false),
                   cases[i].cycles, 0.02);
    }
}

static void writes_wait_in_the_buffer_until_enough_have_come(void)
{
    Bench bench;
    bench_init(&bench, "preset=ddr4");
    CHECK_NEAR(cycles_of(&bench, serve(&bench, 0, 8 * 64, true).done_ps), 8, 0.01);
    go_to_cycle(&bench, 1000);
    CHECK_NEAR(read_done(&bench, OTHER_ROW, 64), 1000 + 1 + 22 + 22 + 4, 0.01);
    CHECK_EQUAL(dram_report(&bench.dram, 0, PS_PER_US).activates, 1);
    go_to_cycle(&bench, 2000);
    serve(&bench, 512, 64, true);
    go_to_cycle(&bench, 3000);
    CHECK_NEAR(finish(&bench), 2000 + 1 + 22 + 22 + 8 * 8 + 16 + 4, 0.01);
}

static void a_read_waits_for_the_bus_to_turn_round(void)
{
    static const struct {
        uint64_t address;
        double gap;
    } cases[] = {{32768, 12 + 22}, {8192, 4 + 22}, {131072, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        bench_init(&bench, "preset=ddr4");
        serve(&bench, 0, 4096, true);
        const double written = 8 + 1 + 22 + 63 * 8 + 16 + 4;
        CHECK_NEAR(read_done(&bench, cases[i].address, 64), written + cases[i].gap + 4, 0.01);
        finish(&bench);
    }
}

static void a_refresh_interrupts_a_run(void)
{
    Bench bench;
    bench_init(&bench, "preset=gddr5");
    go_to_cycle(&bench, 3800 - 125);
    const RunTiming timing = serve(&bench, 0, 8192, false);
    /* 50 bursts issue, the last at 3798. Then tRTP, tRP, tRFC, tRCD, and the other 78. */
    CHECK_NEAR(cycles_of(&bench, timing.done_ps), 3798 + 5 + 24 + 74 + 24 + 77 * 2 + 26, 0.01);
    CHECK_NEAR(cycles_of(&bench, timing.refresh_ps), 3 + 24 + 74, 0.01);
    go_to_cycle(&bench, 5000);
    CHECK_EQUAL(serve(&bench, 0, 64, false).refresh_ps, 0);
    finish(&bench);
}

static void ranks_take_turns_to_refresh(void)
{
    Bench bench;
    bench_init(&bench, "preset=ddr4");
    const double due = 1000 * 12480 + 6240;
    go_to_cycle(&bench, due + 100);
    CHECK_NEAR(read_done(&bench, 131072, 64), due + 100 + 1 + 22 + 26, 0.01);
    CHECK_NEAR(read_done(&bench, 0, 64), due + 22 + 560 + 22 + 26, 0.01);
    finish(&bench);
}

static void energy_follows_from_the_currents(void)
{
    const double pj_per_ma_cycle = 1.2 * 0.63 * 8;
    Bench bench;
    bench_init(&bench, "preset=ddr4");
    serve(&bench, 0, 640, false);
    serve(&bench, 640, 320, true);
    dram_flush(&bench.dram, bench.now_ps);
    go_to_cycle(&bench, 100000);
    const DramReport report = dram_report(&bench.dram, 0, bench.now_ps);
    CHECK_EQUAL(report.read_bursts, 10);
    CHECK_EQUAL(report.write_bursts, 5);
    CHECK_EQUAL(report.row_hit_bursts, 14);
    CHECK_EQUAL(report.refreshes, 100000 / 6240);
    CHECK_NEAR(cycles_of(&bench, report.bus_busy_ps), 15 * 4, 0.01);
    const double activate = 57 * 74 - 52 * 52 - 37 * 22;
    const double bursts = (10 * (168 - 52) + 5 * (150 - 52)) * 4;
    const double refreshes = 16 * (250 - 52) * 560;
    const double background = 2 * 100000 * 37 + (6240 - 1) * (52 - 37);
    CHECK_NEAR(report.activate_pj / pj_per_ma_cycle, activate, 0.01);
    CHECK_NEAR(report.burst_pj / pj_per_ma_cycle, bursts, 0.01);
    CHECK_NEAR(report.refresh_pj / pj_per_ma_cycle, refreshes, 0.01);
    CHECK_NEAR(dram_energy_pj(&report) / pj_per_ma_cycle,
               activate + bursts + refreshes + background, 0.01);
    finish(&bench);
}

static void a_stream_takes_as_long_in_bursts_as_in_pages(void)
{
    static const char *const presets[] = {"preset=ddr4", "preset=ddr4-bgi", "preset=lpddr4",
                                          "preset=gddr5"};
    static const uint32_t page_bytes[] = {8192, 32768, 4096, 8192};
    for (size_t i = 0; i < 2 * COUNT_OF(presets); i++) {
        const uint32_t bytes = page_bytes[i / 2];
        const double in_bursts = cycles_per_run(presets[i / 2], 64, 64, i % 2) * bytes / 64;
        CHECK_NEAR(cycles_per_run(presets[i / 2], bytes, bytes, i % 2), in_bursts,
                   0.03 * in_bursts);
    }
}

/* Any value of every setting, often the least or a small one. */
static Settings random_device(Random *random)
{
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    Settings settings = settings_default();
    Error error;
    do {
        for (const SettingInfo *info = table; info < table + count; info++) {
            const uint32_t span = (uint32_t)(info->most - info->least) + 1;
            const uint32_t spans[] = {1, MIN(span, 40), MIN(span, 40), span};
            const uint32_t whole =
                (uint32_t)info->least + random_below(random, spans[random_below(random, 4)]);
            char value[32];
            snprintf(value, sizeof value, "%u",
                     info->type == SETTING_POWER2 ? (uint32_t)info->least << random_below(random, 5)
                                                  : whole);
            if (strncmp(info->name, "dram.", 5) == 0) {
                settings_set(&settings, info->name, value, &error); /* some are out of range */
            }
        }
        settings.dram_mapping = random_below(random, 2);
        settings.dram_closed_page = random_below(random, 4) == 0;
        settings.dram_sleep = random_below(random, DRAM_STATE_COUNT);
        settings.dram_idd3n_ma = settings.dram_ipp3n_ma = 0;
    } while (!settings_check(&settings, &error));
    return settings;
}

/* Serves a random run, and returns its bursts. */
static uint32_t serve_at_random(Bench *bench, Random *random, uint32_t pages, uint32_t write_pct)
{
    const uint32_t page_bytes = dram_page_bytes(&bench->dram);
    const uint32_t offset = random_below(random, page_bytes);
    const uint32_t longest = random_below(random, 4) ? 100 : page_bytes;
    const uint32_t bytes = 1 + random_below(random, MIN(longest, page_bytes - offset));
    const uint64_t address = (uint64_t)random_below(random, pages) * 5 * page_bytes + offset;
    const RunTiming timing = serve(bench, address, bytes, random_below(random, 100) < write_pct);
    REQUIRE(timing.grant_ps < timing.first_data_ps && timing.first_data_ps <= timing.done_ps);
    REQUIRE(timing.refresh_ps <= timing.done_ps - timing.grant_ps);
    REQUIRE(timing.grant_ps < bench->dram.channels[0].accept_ps);
    return (offset + bytes - 1) / bench->s.dram_burst_bytes - offset / bench->s.dram_burst_bytes +
           1;
}

static void check_random_traffic(Bench *bench, Random *random)
{
    const Settings *s = &bench->s;
    const double held =
        s->dram_read_queue + s->dram_write_buffer +
        s->dram_bank_queue * s->dram_ranks * s->dram_bank_groups * s->dram_banks_per_group;
    const uint32_t pages = 1U << random_below(random, 12);
    const uint32_t write_pct = 25 * random_below(random, 5);
    uint64_t bursts = 0;
    double lowest = 0; /* of bursts accepted less bursts that the bus could have carried */
    for (int i = 0; i < 500; i++) {
        bench->now_ps += random_below(random, 50) ? 0 : random_below(random, 2000000);
        const double before = (double)bursts;
        bursts += serve_at_random(bench, random, pages, write_pct);
        lowest = MIN(lowest, before - cycles_of(bench, bench->now_ps) / s->dram_burst_cycles);
        const double carried =
            cycles_of(bench, bench->dram.channels[0].accept_ps) / s->dram_burst_cycles;
        REQUIRE((double)bursts - carried - lowest <= held + 0.01);
    }
    const uint64_t end_ps = dram_flush(&bench->dram, bench->now_ps);
    const DramReport report = dram_report(&bench->dram, 0, end_ps);
    CHECK(cycles_of(bench, end_ps) >= (double)bursts * s->dram_burst_cycles);
    CHECK_EQUAL(report.read_bursts + report.write_bursts, bursts);
    CHECK(report.row_hit_bursts < bursts && report.row_hit_bursts + report.activates >= bursts);
}

static void no_traffic_on_any_device_beats_the_peak(void)
{
    static const char *const presets[] = {"preset=ddr4", "preset=ddr4-bgi", "preset=lpddr4",
                                          "preset=gddr5"};
    for (uint64_t seed = 0; seed < 400; seed++) {
        Random random = {seed};
        Bench bench = {0};
        Error error;
        if (seed % 2 == 0) {
            bench_init(&bench, presets[seed / 2 % COUNT_OF(presets)]);
        } else {
            bench.s = random_device(&random);
            bench.s.dram_channels = 1;
            REQUIRE(dram_init(&bench.dram, &bench.s, &error));
        }
        check_random_traffic(&bench, &random);
        dram_fini(&bench.dram);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_run_streams_at_its_groups_pace),
        TEST(groups_overlap_and_banks_of_one_group_do_not),
        TEST(a_hit_overtakes_a_miss),
        TEST(the_tightest_limit_paces_activates),
        TEST(writes_wait_in_the_buffer_until_enough_have_come),
        TEST(a_read_waits_for_the_bus_to_turn_round),
        TEST(a_refresh_interrupts_a_run),
        TEST(ranks_take_turns_to_refresh),
        TEST(energy_follows_from_the_currents),
        TEST(a_stream_takes_as_long_in_bursts_as_in_pages),
        TEST(no_traffic_on_any_device_beats_the_peak),
    };
    return RUN_TESTS(cases);
}
