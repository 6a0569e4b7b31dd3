/* A value that the user gives is the value that runs, or the command says that it had no effect. */
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"
#include "tests/support/delays.h"

#define SMALL "--mode 64x64 --timing-only"
#define TALL "--mode 640x480 --timing-only" /* more than the FIFO holds, so that it can tear */

static bool any_contains(json_t *notes, const char *part)
{
    bool found = false;
    for (size_t i = 0; i < json_array_size(notes); i++) {
        found |= strstr(json_string_value(json_array_get(notes, i)), part) != NULL;
    }
    return found;
}

static void a_given_default_beats_a_fitted_value(void)
{
    const char *const ways[] = {"--set compositor.latch_delay_us=100", "--machine %cutoff.ini"};
    scratch_text("cutoff.ini", "[compositor]\nlatch_delay_us = 100\n");
    json_decref(FLIPSIM_JSON("run app " SMALL
                             " --path composed --sync 0 --fps %g --seconds 20 --set "
                             "compositor.latch_delay_us=500 --frames-csv %%late.csv",
                             171.3));
    json_t *fitted = FLIPSIM_JSON("replay %%late.csv %s", SMALL);
    CHECK(any_contains(member_at(fitted, "assumptions"), "as fitted to the early frames"));
    CHECK(number_at(fitted, "streams.0.score.right_verdict_pct") > 99);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        /* At 171.3 fps, 0.4 ms of each refresh holds a frame 7% of the time, and that swaps two. */
        json_t *given = FLIPSIM_JSON("replay %%late.csv " SMALL " %s", ways[i]);
        CHECK(any_contains(member_at(given, "assumptions"), "is 100 as given"));
        CHECK_NEAR(number_at(given, "streams.0.score.right_verdict_pct"),
                   100 * (1 - 2 * 0.4e-3 * 60), 1.5);
        json_decref(given);
    }
    json_decref(fitted);
}

static void a_preset_applies_first_wherever_it_stands(void)
{
    /* A channel of DDR4-3200 moves 8 bytes twice in each clock of 0.63 ns. */
    const double channel_gb_s = 16 / 0.63;
    const char *const runs[] = {
        "idle --set dram.channels=2 --set dram.preset=ddr4",
        "idle --set dram.preset=ddr4 --set dram.channels=2",
        "%both.scenario",
        "%channels.scenario --set dram.preset=ddr4",
    };
    scratch_text("both.scenario", "set dram.channels=2\nset dram.preset=ddr4\nwait 1ms\n");
    scratch_text("channels.scenario", "set dram.channels=2\nwait 1ms\n");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_t *run = FLIPSIM_JSON("run %s " SMALL " --seconds 0.1", runs[i]);
        CHECK_NEAR(number_at(run, "memory.dram_peak_gb_s"), 2 * channel_gb_s, 0.01);
        json_decref(run);
    }
    /* A still desktop draws almost nothing but each channel's standby power. */
    json_t *sweep = FLIPSIM_JSON("sweep idle %s --seconds 0.1 --vary dram.channels=1,2,4 --vary "
                                 "dram.preset=ddr4",
                                 SMALL);
    CHECK_NEAR(number_at(sweep, "rows.1.dram_mw") / number_at(sweep, "rows.0.dram_mw"), 2, 0.05);
    CHECK_NEAR(number_at(sweep, "rows.2.dram_mw") / number_at(sweep, "rows.0.dram_mw"), 4, 0.1);
    json_decref(sweep);
}

static void an_option_without_effect_says_so(void)
{
    static const char *const cases[][2] = {
        {"video --sync 2", "--sync had no effect"},
        {"video --buffers 4", "--buffers had no effect"},
        {"video --frame-latency 1", "--frame-latency had no effect"},
        {"video --tearing", "--tearing had no effect"},
        {"idle --fps 30", "--fps had no effect"},
        {"app --inject hang@100", "hang at 100 s had no effect"},
        {"idle --inject hang@0.1", "no application ran into it"},
        {"app --hitch-ms 30", "--hitch-ms had no effect"},
        {"app --catch-up", "--catch-up has no effect"},
        {"app --scale-late", "--scale-late has no effect"},
        {"app --tearing --sync 1", "--tearing has no effect"},
        {"app --tearing --path copy", "--tearing had no effect"},
        {"app --window 64x64 --path exclusive", "--window has no effect"},
        {"app --set background.write_pct=10", "settings had no effect"},
        {"app --set link.gb_s=1 --machine laptop", "settings had no effect"},
        {"app --vrr 40-60 --path composed", "--vrr never varied"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("run %s " SMALL " --seconds 0.5", cases[i][0]);
        CHECK_EQUAL(result.status, 0);
        CHECK_CONTAINS(result.err, cases[i][1]);
        result_free(&result);
    }
    Result effective =
        FLIPSIM("run app " SMALL " --seconds 1.5 --sync 0 --tearing --buffers 4 --fps 50 "
                "--catch-up --hitch-ms 30 --frame-latency 2 --vrr 40-60");
    CHECK_TEXT(effective.err, "");
    result_free(&effective);
}

static void a_sweep_tells_of_an_axis_without_effect(void)
{
    Result result =
        FLIPSIM("sweep video " SMALL " --seconds 0.3 --vary sync=0..1 --vary buffers=2,4 "
                "--vary fps=24,30 --vary display.watermark_pct=20,60");
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "--sync had no effect");
    CHECK_CONTAINS(result.out, "--buffers had no effect");
    CHECK_CONTAINS(result.out, "varying display.watermark_pct had no effect");
    CHECK(!strstr(result.out, "varying fps"));
    result_free(&result);
    Result fixed = FLIPSIM(
        "sweep app " SMALL
        " --seconds 0.1 --fps 10 --vary fps=30 --set dram.channels=4 --vary dram.channels=1");
    CHECK_CONTAINS(fixed.out, "fixed value of fps had no effect");
    CHECK_CONTAINS(fixed.out, "fixed value of dram.channels had no effect");
    result_free(&fixed);
}

static void a_rows_command_repeats_it(void)
{
    json_t *sweep = FLIPSIM_JSON(
        "sweep app --seconds 0.3 --warm-up 0.1 --machine laptop --mode 128x64@59.94 --monitor "
        "64x64@75-64+0/card1 --inject lost-interrupt@0.15 --format B5G6R5 --render-size 32x32 "
        "--rotate 90 --tearing --set dram.channels=2 --set dram.preset=lpddr4 --vary %s",
        "fps=47.3");
    json_t *alone =
        result_json(process_wait(process_start("%s --json -", text_at(sweep, "rows.0.command"))));
    CHECK(number_at(alone, "steady.gb_s") == number_at(sweep, "rows.0.gb_s"));
    CHECK(number_at(alone, "steady.dram_mw") == number_at(sweep, "rows.0.dram_mw"));
    CHECK(number_at(alone, "steady.latency_ms") == number_at(sweep, "rows.0.latency_ms"));
    CHECK_EQUAL(number_at(alone, "heads.1.position.x"), -64);
    json_decref(alone);
    json_decref(sweep);
}

static void what_changes_no_result_leaves_the_crcs_checked(void)
{
    const char *const options[] = {"--set host.simd=off", "--machine laptop", "--mode 64x64@60",
                                   "--set dram.channels=2"};
    json_decref(FLIPSIM_JSON(
        "run app --headless --machine laptop --mode %s --seconds 0.1 --record %%t", "64x64"));
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        json_t *replay = FLIPSIM_JSON("replay %%t --headless %s", options[i]);
        CHECK_EQUAL(number_at(replay, "checks.refreshes_same"), 6);
        json_decref(replay);
    }
}

static void a_crc_of_another_version_says_so(void)
{
    scratch_text("old.scenario", "recorded version=0.0.1\nmonitor 64x64\nduration 50ms\n"
                                 "refresh 0 crc=12345678\n");
    Result result = FLIPSIM("run %%old.scenario --headless");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, "flipsim 0.0.1 made the recording");
    result_free(&result);
}

static void sync_0_reaches_every_kind_of_input(void)
{
    json_t *exclusive = FLIPSIM_JSON("run direct3d %s --seconds 1 --sync 0", TALL);
    json_t *composed = FLIPSIM_JSON(
        "run direct3d %s --seconds 1 --sync 0 --path composed" NO_DELAYS_OPTIONS, TALL);
    /* The sample's frames take 2 ms of the GPU, and no refresh holds them back. */
    CHECK_EQUAL(number_at(exclusive, "streams.0.dropped"), 0);
    CHECK(number_at(exclusive, "heads.0.torn_frames") > 55);
    CHECK_NEAR(number_at(composed, "streams.0.presented"), 500, 10);
    json_decref(FLIPSIM_JSON("run app %s --seconds 1 --path composed --tearing --fps 200 "
                             "--frames-csv %%asked.csv",
                             TALL));
    json_t *what_if = FLIPSIM_JSON("replay %%asked.csv %s --path direct", TALL);
    CHECK(number_at(what_if, "heads.0.torn_frames") > 55);
    json_decref(exclusive);
    json_decref(composed);
    json_decref(what_if);
}

static void a_machine_file_is_read_once(void)
{
    scratch_text("m.ini", "[dram]\nchannels = 2\n");
    scratch_text("piped.sh",
                 "cat \"$2\" | \"$1\" $3 --machine /dev/stdin " SMALL " --seconds 0.1 --json -\n");
    json_t *run =
        result_json(process_wait(process_start("sh %%piped.sh " FLIPSIM_COMMAND " %%m.ini run")));
    CHECK_EQUAL(json_array_size(member_at(run, "memory.channels")), 2);
    json_decref(run);
    json_decref(result_json(
        process_wait(process_start("sh %%piped.sh " FLIPSIM_COMMAND " %%m.ini bench"))));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_given_default_beats_a_fitted_value),
        TEST(a_preset_applies_first_wherever_it_stands),
        TEST(an_option_without_effect_says_so),
        TEST(a_sweep_tells_of_an_axis_without_effect),
        TEST(a_rows_command_repeats_it),
        TEST(what_changes_no_result_leaves_the_crcs_checked),
        TEST(a_crc_of_another_version_says_so),
        TEST(sync_0_reaches_every_kind_of_input),
        TEST(a_machine_file_is_read_once),
    };
    return RUN_TESTS(cases);
}
