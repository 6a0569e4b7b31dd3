/* Sleeping DRAM against DRAMPower, and the whole device's power against arithmetic. */
#include <stdio.h>

#include "tests/e2e/results.h"

#define PHONE "--machine phone --timing-only --warm-up 0.1 --seconds 0.2 "
#define STILL "run idle " PHONE

/* DRAMPower 4.1's figures for the same device, at 1920x1080@60. */
static void the_phones_dram_is_within_5_percent_of_drampower(void)
{
    static const char *const workloads[] = {"idle --set display.self_refresh=on", "idle",
                                            "app --path direct", "app --path composed"};
    static const struct {
        const char *sleep;
        double mw[COUNT_OF(workloads)];
    } rows[] = {{"none", {157.2, 178.7, 194.7, 232.3}},
                {"power-down", {54.3, 78.4, 97.1, 139.8}},
                {"self-refresh", {4.4, 37.2, 58.4, 103.5}}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (size_t j = 0; j < COUNT_OF(workloads); j++) {
            json_t *run =
                FLIPSIM_JSON("run %s " PHONE "--set dram.sleep=%s", workloads[j], rows[i].sleep);
            CHECK_NEAR(number_at(run, "steady.dram_mw") / rows[i].mw[j], 1, 0.05);
            CHECK_EQUAL(number_at(run, "heads.0.underruns"), 0);
            CHECK_NEAR(number_at(run, "steady.dram_awake_pct") +
                           number_at(run, "steady.dram_power_down_pct") +
                           number_at(run, "steady.dram_self_refresh_pct"),
                       100, 1e-3);
            json_decref(run);
        }
    }
}

static double still_figure(const char *options, const char *path)
{
    json_t *run = FLIPSIM_JSON(STILL "%s", options);
    const double figure = number_at(run, path);
    json_decref(run);
    return figure;
}

/* Scan-out alone keeps the buses busy for 497.7 of 25,600 MB/s, which bounds the sleep. */
static void a_larger_fifo_sleeps_longer(void)
{
    double asleep_pct = 0;
    for (unsigned bytes = 32768; bytes <= 524288; bytes *= 4) {
        char option[48];
        snprintf(option, sizeof option, "--set display.fifo_bytes=%u", bytes);
        const double longer_pct = still_figure(option, "steady.dram_self_refresh_pct");
        CHECK(longer_pct > asleep_pct && longer_pct < 100 * (1 - 497.7 / 25600));
        asleep_pct = longer_pct;
    }
    CHECK(asleep_pct > 97.5);
}

/* What is left when the fetch resumes, 24 KiB, lasts for 49 us at 1080p. */
static void the_fifo_has_to_cover_the_exit(void)
{
    CHECK_EQUAL(still_figure("--set sleep.wake_us=30", "heads.0.underruns"), 0);
    json_t *run = FLIPSIM_JSON(STILL "--set sleep.wake_us=%d", 60);
    CHECK_TEXT(text_at(run, "heads.0.first_underruns.1.held_by"), "sleep");
    json_decref(run);
}

static void a_threshold_that_is_never_reached_keeps_a_state_unused(void)
{
    CHECK_EQUAL(still_figure("--set sleep.power_down_after_ns=1e9", "steady.dram_power_down_pct"),
                0);
    CHECK_EQUAL(still_figure("--set sleep.self_refresh_gap_us=1e6", "steady.dram_self_refresh_pct"),
                0);
}

/* A write may wait in the buffer while its rank sleeps. Awake time follows the work that was done.
 */
static void buffered_writes_do_not_keep_a_rank_awake(void)
{
    double awake_pct[2];
    for (int i = 0; i < 2; i++) {
        json_t *run = FLIPSIM_JSON(
            "run app --machine laptop --path copy --mode 1280x720 --seconds 0.3 --warm-up 0.1 "
            "--timing-only --set memory.detail=runs --fps %d",
            i == 0 ? 47 : 60);
        awake_pct[i] = number_at(run, "steady.dram_awake_pct");
        json_decref(run);
    }
    CHECK(awake_pct[0] < awake_pct[1]);
}

static void each_part_is_its_rate_times_its_use(void)
{
#define RATES                                                                                 \
    "--set power.io_pj_per_byte=40 --set power.gpu_asleep_mw=3 --set power.gpu_awake_mw=100 " \
    "--set power.gpu_idle_us=2000 --set power.render_mw=1000 --set power.display_mw=20 "      \
    "--set power.link_mw_per_gbit=10 --set power.panel_mw=300 --set power.platform_mw=200 "   \
    "--set power.controller_mw=50 --set power.battery_wh=10 --set dram.sleep=power-down "
    json_t *run = FLIPSIM_JSON("run app --path direct --gpu-ms %d " PHONE RATES, 3);
    json_t *steady = member_at(run, "steady");
    const double busy = 60 * 0.003;
    const double awake = 60 * (0.003 + 0.002);
    const double parts_mw[] = {40 * 2 * 0.4977,
                               50,
                               1000 * busy + 100 * awake + 3 * (1 - awake),
                               20,
                               10 * 24 * 0.1485,
                               300,
                               200};
    static const char *const keys[] = {"dram_io_mw", "controller_mw", "engines_mw", "display_mw",
                                       "link_mw",    "panel_mw",      "platform_mw"};
    double total_mw = number_at(steady, "dram_mw");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        CHECK_NEAR(number_at(steady, keys[i]) / parts_mw[i], 1, 0.01);
        total_mw += parts_mw[i];
    }
    CHECK_NEAR(number_at(steady, "battery_minutes") / (60 * 10 / (total_mw / 1000)), 1, 0.01);
    json_decref(run);
}

static void a_panel_that_refreshes_itself_turns_the_link_off(void)
{
    json_t *run = FLIPSIM_JSON(STILL "--set display.self_refresh=%s", "on");
    CHECK_NEAR(number_at(run, "steady.link_mw") + number_at(run, "steady.display_mw") +
                   number_at(run, "steady.controller_mw"),
               0, 1e-3);
    json_decref(run);
}

static void a_preset_never_sleeps_and_a_desktop_has_no_battery(void)
{
    json_t *run =
        FLIPSIM_JSON("run idle --timing-only --seconds 0.05 --set dram.preset=%s", "lpddr4");
    CHECK_NEAR(number_at(run, "power.dram_awake_pct"), 100, 1e-6);
    CHECK(json_is_null(member_at(run, "power.battery_minutes")));
    json_decref(run);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_phones_dram_is_within_5_percent_of_drampower),
        TEST(a_larger_fifo_sleeps_longer),
        TEST(the_fifo_has_to_cover_the_exit),
        TEST(a_threshold_that_is_never_reached_keeps_a_state_unused),
        TEST(buffered_writes_do_not_keep_a_rank_awake),
        TEST(each_part_is_its_rate_times_its_use),
        TEST(a_panel_that_refreshes_itself_turns_the_link_off),
        TEST(a_preset_never_sleeps_and_a_desktop_has_no_battery),
    };
    return RUN_TESTS(cases);
}
