/* The way to memory, against ST's limits, drivers' budgets and faults that people have reported. */
#include <stdio.h>

#include "tests/e2e/results.h"

#define IDLE "run idle --timing-only "

enum {
    SETUPS = 16
};

static double underruns_of(json_t *run, size_t head)
{
    return number_at(json_array_get(member_at(run, "heads"), head), "underruns");
}

/* The cause of the first monitor's first underrun; "" if it has none. */
static void check_cause(const char *arguments, const char *cause)
{
    json_t *run = FLIPSIM_JSON(IDLE "%s", arguments);
    const char *found =
        underruns_of(run, 0) > 0 ? text_at(run, "heads.0.first_underruns.0.held_by") : "";
    if (!CHECK_TEXT(found, cause)) {
        puts(arguments);
    }
    json_decref(run);
}

typedef struct Board {
    const char *machine, *format;
    bool beside_blit, has_second_layer;
} Board;

/* Whether a refresh still underruns once the start-up's clearing and drawing are over. */
static bool board_underruns(Board board, double clock_mhz)
{
    FILE *file = fopen(scratch_path("board.scenario").text, "w");
    REQUIRE(file);
    fprintf(file,
            "monitor timing=%.0f,800,40,48,40,120,13,3,29\n"
            "application ui path=%s format=%s buffers=2\nwindow\ntest-card\npresent\nend\n",
            1e6 * clock_mhz, board.has_second_layer ? "overlay" : "exclusive", board.format);
    if (board.has_second_layer) {
        fputs("application top path=overlay buffers=2\nwindow translucent\nfill "
              "0x80000000\npresent\nend\n",
              file);
    }
    if (board.beside_blit) {
        fputs("process blitter\nsurface a 800x120\nsurface b 800x120\n"
              "repeat\nwait flushes=2\nblt a to=b\nflush\nend\nend\n",
              file);
    }
    fclose(file);
    double counts[2];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        json_t *run = FLIPSIM_JSON("run %%board.scenario --timing-only --machine %s --seconds %g",
                                   board.machine, 0.15 + 0.05 * (double)i);
        counts[i] = underruns_of(run, 0);
        json_decref(run);
    }
    return counts[1] > counts[0];
}

static void check_limit(Board board, double limit_mhz)
{
    if (!CHECK(!board_underruns(board, 0.88 * limit_mhz) &&
               board_underruns(board, 1.12 * limit_mhz))) {
        printf("%s, %s, %g MHz\n", board.machine, board.format, limit_mhz);
    }
}

/* Table 10 of ST's application note AN4861. */
static void the_stm32s_pixel_clock_limits_are_met_within_12_percent(void)
{
    check_limit((Board){"stm32f429", .format = "B8G8R8A8"}, 38);
    check_limit((Board){"stm32f429", .format = "B5G6R5"}, 76);
    check_limit((Board){"stm32f429-32bit", .format = "B8G8R8A8"}, 67);
    check_limit((Board){"stm32f429", "B8G8R8A8", .beside_blit = true}, 22);
    check_limit((Board){"stm32f429", "B5G6R5", .beside_blit = true}, 45);
    check_limit((Board){"stm32f429-32bit", "B8G8R8A8", .beside_blit = true}, 35);
    check_limit((Board){"stm32f429-32bit", "B5G6R5", .beside_blit = true}, 70);
}

/* They share one bus master, so together they get what one layer gets alone. */
static void two_layers_halve_the_limit(void)
{
    check_limit((Board){"stm32f429", "B8G8R8A8", false, true}, 38.0 / 2);
    check_limit((Board){"stm32f429-32bit", "B8G8R8A8", true, true}, 35.0 / 2);
}

/* Little's law: 256 bytes in each round trip of 1 us cannot feed 594 MB/s, and 1024 can. */
static void outstanding_requests_bound_the_rate(void)
{
#define NARROW "--seconds 0.04 --set memory.latency_ns=1000 --set display.burst_bytes=256 "
    check_cause(NARROW "--set display.outstanding=4", "");
    Result refused = FLIPSIM(IDLE NARROW "--set display.outstanding=1");
    CHECK_CONTAINS(refused.err, "the driver allows 0.23 on this memory");
    result_free(&refused);
    json_t *run = FLIPSIM_JSON(IDLE NARROW "--set display.outstanding=1 --set %s",
                               "driver.scanout_limit_pct=1000");
    CHECK_NEAR(number_at(run, "memory.clients.scanout.gb_s"), 0.256 / 1.05, 0.015);
    json_decref(run);
}

static void advice_allows_for_few_outstanding_requests(void)
{
#define FEW                                                                                    \
    "--seconds 0.04 --machine steam-deck --set memory.stall_us=0 --set dram.sleep=none --set " \
    "display.refill_pct=0 --set display.outstanding=2 "
    json_t *run = FLIPSIM_JSON(IDLE "%s", FEW);
    char options[256];
    snprintf(options, sizeof options, FEW "--set display.fifo_bytes=%.0f",
             number_at(run, "heads.0.fifo.recommended_bytes"));
    check_cause(options, "");
    json_decref(run);
}

/* A 1080p line of 7680 bytes lasts 14.81 us, and is visible for 12.93 of them. */
static void advice_covers_a_stall_that_the_run_did_not_meet(void)
{
    json_t *run = FLIPSIM_JSON(IDLE "--seconds 0.04 --machine %s", "steam-deck");
    json_t *parts = member_at(run, "heads.0.fifo.recommended_parts_bytes");
    CHECK_EQUAL(number_at(run, "counters.memory_stalls"), 0);
    CHECK_NEAR(number_at(parts, "latency"), 4 * 594, 2);
    CHECK_NEAR(number_at(parts, "stall"), 7680 + (23.84 - 14.815) * 594, 4);
    CHECK_EQUAL(number_at(parts, "latency") + number_at(parts, "stall") +
                    number_at(parts, "sleep") + number_at(parts, "waits") +
                    number_at(parts, "burst"),
                number_at(run, "heads.0.fifo.recommended_bytes"));
    json_decref(run);
}

/* The second refresh's picture begins at 17.333 ms. */
static void a_large_fifo_fills_early_enough_for_a_stall_at_the_top(void)
{
#define AT_THE_TOP \
    "--seconds 0.04 --mode 3840x2160@60 --set driver.hide_stalls=off --inject stall@0.017315 "
    check_cause(AT_THE_TOP "--set display.fifo_bytes=4194304", "");
    check_cause(AT_THE_TOP "--set display.fifo_bytes=4194304 --set display.prefetch_lines=2",
                "stall");
}

/* TI's errata SPRZ408D, advisory 14. */
static void a_1_kib_fifo_underruns_above_1024x768_while_others_write(void)
{
#define SMALL_FIFO                                                          \
    "--seconds 0.1 --set dram.preset=ddr3 --set dram.burst_cycles=8 --set " \
    "display.fifo_bytes=1024 "
#define WRITERS \
    "--set background.gb_s=6 --set background.write_pct=100 --set background.run_bytes=8192 "
    check_cause(SMALL_FIFO WRITERS "--mode 1024x768@60", "");
    check_cause(SMALL_FIFO "--mode 1280x1024@60", "");
    json_t *run = FLIPSIM_JSON(IDLE SMALL_FIFO WRITERS "--mode %s", "1280x1024@60");
    CHECK_EQUAL(underruns_of(run, 0), number_at(run, "heads.0.refreshes"));
    CHECK_TEXT(text_at(run, "heads.0.first_underruns.5.held_by"), "background");
    json_decref(run);
}

/* A report to WattmanGTK. */
static void a_clock_change_glitches_only_with_monitors_whose_blanks_differ(void)
{
#define CHANGES "--seconds 0.25 --set memory.stall_us=129 --set memory.stall_every_ms=103 "
    check_cause(CHANGES, "");
    check_cause(CHANGES "--monitor 1920x1080@60", "");
    check_cause(CHANGES "--monitor 2560x1440@144", "stall");
    check_cause(CHANGES "--set driver.hide_stalls=off", "stall");
}

/* A Raspberry Pi 4. Both modes have 135,000 lines a second, so they need 518 and 553 MHz. */
static void a_wider_line_at_the_same_pixel_clock_needs_a_faster_core(void)
{
#define CORE "--seconds 0.02 --set display.pixels_per_clock=1 --set display.core_clock_mhz="
    check_cause(CORE "520 --mode 3840x2160@60", "");
    check_cause(CORE "550 --mode 4096x2160@60", "core clock");
    check_cause(CORE "555 --mode 4096x2160@60", "");
}

static void any_number_of_channels_share_a_stream_evenly(void)
{
    for (int channels = 3; channels <= 24; channels += 7) {
        json_t *run = FLIPSIM_JSON(
            IDLE "--seconds 0.04 --set dram.preset=gddr6 --set dram.channels=%d", channels);
        json_t *last = json_array_get(member_at(run, "memory.channels"), (size_t)channels - 1);
        CHECK_NEAR(number_at(last, "bytes") / number_at(run, "memory.channels.0.bytes"), 1, 0.03);
        json_decref(run);
    }
}

/* The peak is the data rate times the width. */
static void each_preset_has_its_peak_and_says_whether_it_is_calibrated(void)
{
    static const struct {
        const char *name;
        double peak_gb_s;
        bool is_calibrated;
    } presets[] = {{"sdr", 0.090 * 2, false},       {"ddr3", 1.6 * 8, false},
                   {"ddr4", 3.2 * 8, true},         {"ddr5", 4.4 * 4, false},
                   {"lpddr4-3200", 3.2 * 2, false}, {"lpddr5", 5.5 * 2, false},
                   {"gddr5", 6 * 8, true},          {"gddr6", 12 * 4, false}};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        json_t *run = FLIPSIM_JSON(IDLE "--seconds 0.02 --mode 320x180 --set dram.preset=%s",
                                   presets[i].name);
        CHECK_NEAR(number_at(run, "memory.dram_peak_gb_s") / presets[i].peak_gb_s, 1, 0.011);
        CHECK_EQUAL(json_is_true(member_at(run, "memory.dram_calibrated")),
                    presets[i].is_calibrated);
        json_decref(run);
    }
}

#define PICK(random, list) (list)[random_below(random, COUNT_OF(list))]

static void the_advised_fifo_never_underruns(void)
{
    static const char *const scenarios[] = {"idle", "app", "contention", "video-window"};
    static const char *const machines[] = {"discrete", "laptop", "handheld", "steam-deck", "phone"};
    static const char *const modes[] = {"1280x720@60", "1920x1080@60", "2560x1440@144",
                                        "3840x2160@60"};
    static const char *const policies[] = {"priority", "deadline", "round-robin"};
    Random random = {18};
    for (int i = 0; i < SETUPS; i++) {
        char setup[384];
        const char *scenario = PICK(&random, scenarios);
        const char *machine = PICK(&random, machines);
        const char *mode = PICK(&random, modes);
        const char *policy = PICK(&random, policies);
        const uint32_t draw = random_below(&random, 4 * 3000 * 130);
        snprintf(
            setup, sizeof setup,
            "run %s --machine %s --mode %s --timing-only --seconds 0.04 --set arbiter.policy=%s "
            "--set background.gb_s=%u --set memory.latency_ns=%u --set memory.stall_us=%u --set "
            "driver.hide_stalls=off",
            scenario, machine, mode, policy, draw % 4, draw / 4 % 3000, 1 + draw / 12000);
        json_t *calm = FLIPSIM_JSON(
            "%s --set memory.stall_every_ms=0 --set display.fifo_bytes=1048576", setup);
        const double bytes = number_at(calm, "heads.0.fifo.recommended_bytes");
        json_t *stalled = FLIPSIM_JSON(
            "%s --set memory.stall_every_ms=1.37 --set display.fifo_bytes=%.0f", setup, bytes);
        if (!CHECK_EQUAL(underruns_of(stalled, 0), 0)) {
            printf("%s: %.0f bytes\n", setup, bytes);
        }
        json_decref(calm);
        json_decref(stalled);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_stm32s_pixel_clock_limits_are_met_within_12_percent),
        TEST(two_layers_halve_the_limit),
        TEST(outstanding_requests_bound_the_rate),
        TEST(advice_allows_for_few_outstanding_requests),
        TEST(advice_covers_a_stall_that_the_run_did_not_meet),
        TEST(a_large_fifo_fills_early_enough_for_a_stall_at_the_top),
        TEST(a_1_kib_fifo_underruns_above_1024x768_while_others_write),
        TEST(a_clock_change_glitches_only_with_monitors_whose_blanks_differ),
        TEST(a_wider_line_at_the_same_pixel_clock_needs_a_faster_core),
        TEST(any_number_of_channels_share_a_stream_evenly),
        TEST(each_preset_has_its_peak_and_says_whether_it_is_calibrated),
        TEST(the_advised_fifo_never_underruns),
    };
    return RUN_TESTS(cases);
}
