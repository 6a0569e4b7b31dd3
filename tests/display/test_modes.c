#include "display/modes.h"
#include "tests/support/harness.h"
#include "tests/support/modes.h"

static void check_axis(TimingAxis actual, TimingAxis expected)
{
    CHECK_EQUAL(actual.active, expected.active);
    CHECK_EQUAL(actual.front_porch, expected.front_porch);
    CHECK_EQUAL(actual.sync, expected.sync);
    CHECK_EQUAL(actual.back_porch, expected.back_porch);
}

static void cta_modes_have_their_standard_clocks(void)
{
    static const struct {
        const char *text;
        uint32_t clock_hz;
    } rows[] = {
        {"640x480@60", 25200000},      {"1280x720@50", 74250000},
        {"1280X720", 74250000},        {"1280x720@120", 148500000},
        {"1920x1080@24", 74250000},    {"1920x1080@25", 74250000},
        {"1920x1080@30", 74250000},    {"1920x1080@50Hz", 148500000},
        {"1920x1080", 148500000},      {"1920x1080@59,94", 148351500},
        {"1920x1080@100", 297000000},  {"1920x1080@120", 297000000},
        {"3840x2160@24", 297000000},   {"3840x2160@25", 297000000},
        {"3840x2160@30", 297000000},   {"3840x2160@50", 594000000},
        {"3840x2160@60", 594000000},   {"3840x2160@100", 1188000000},
        {"3840x2160@120", 1188000000},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VideoTiming timing;
        Error error;
        REQUIRE(timing_from_text(rows[i].text, &timing, &error));
        CHECK_EQUAL(timing.pixel_clock_hz, rows[i].clock_hz);
    }
}

static void check_porches(TimingAxis horizontal, TimingAxis vertical)
{
    VideoTiming timing;
    Error error;
    REQUIRE(mode_timing(horizontal.active, vertical.active, 60, &timing, &error));
    check_axis(timing.horizontal, horizontal);
    check_axis(timing.vertical, vertical);
    CHECK_NEAR(timing_refresh_hz(&timing), 60, 1e-6);
}

static void porches_are_cta_or_reduced_blanking(void)
{
    check_porches((TimingAxis){1920, 88, 44, 148}, (TimingAxis){1080, 4, 5, 36});
    check_porches((TimingAxis){1920, 48, 32, 80}, (TimingAxis){1200, 3, 6, 26});
    check_porches((TimingAxis){2560, 48, 32, 80}, (TimingAxis){1440, 3, 5, 33});
    check_porches((TimingAxis){1366, 48, 32, 80}, (TimingAxis){768, 3, 10, 9});
    check_porches((TimingAxis){1360, 48, 32, 80}, (TimingAxis){768, 3, 10, 9});
}

static void a_fractional_rate_can_name_a_dmt_mode(void)
{
    VideoTiming timing;
    Error error;
    REQUIRE(timing_from_text("800x600@60.32", &timing, &error));
    check_axis(timing.horizontal, (TimingAxis){800, 40, 128, 88});
    check_axis(timing.vertical, (TimingAxis){600, 1, 4, 23});
}

static void a_generic_monitor_has_the_usual_lesser_modes(void)
{
    static const Size sizes[] = {{640, 480},  {800, 600},  {1024, 768}, {1280, 720},
                                 {1280, 720}, {1366, 768}, {1366, 768}};
    VideoTiming timing;
    MonitorInfo monitor;
    Error error;
    REQUIRE(timing_from_text("1366x768@60", &timing, &error));
    monitor_info_generic(&timing, (RefreshRange){48, 60}, &monitor);
    REQUIRE(monitor.mode_count == COUNT_OF(sizes));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        CHECK(monitor_mode_has_size(&monitor.modes[i], sizes[i]));
        CHECK(monitor_mode_hz(&monitor.modes[i]) < 60.5);
        CHECK_EQUAL(monitor.modes[i].preferred, i == COUNT_OF(sizes) - 1);
    }
    CHECK_EQUAL(monitor.variable_refresh.least_hz, 48);
}

static void refusals_give_the_remedy(void)
{
    static const char *const rows[][2] = {
        {"", "WIDTHxHEIGHT@HZ"},           {"1920x", "WIDTHxHEIGHT@HZ"},
        {"1920x1080@", "WIDTHxHEIGHT@HZ"}, {"1920x1080@60i", "WIDTHxHEIGHT@HZ"},
        {"63x64", "from 64 to 8192"},      {"640x480@0", "from 1 to 1000 Hz"},
        {"8192x8192@240", "pixel clock"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VideoTiming timing;
        Error error = {""};
        CHECK(!timing_from_text(rows[i][0], &timing, &error));
        CHECK_CONTAINS(error.text, rows[i][1]);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(cta_modes_have_their_standard_clocks),
        TEST(porches_are_cta_or_reduced_blanking),
        TEST(a_fractional_rate_can_name_a_dmt_mode),
        TEST(a_generic_monitor_has_the_usual_lesser_modes),
        TEST(refusals_give_the_remedy),
    };
    return RUN_TESTS(cases);
}
