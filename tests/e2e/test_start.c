/* --start changes when pictures begin, and nothing about those pictures or about the timing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/e2e/results.h"

#define SMALL "--mode 160x120@60 --headless"

static bool dumped_frames_match(unsigned refresh)
{
    char names[2][48];
    snprintf(names[0], sizeof names[0], "whole/refresh%06u.png", refresh);
    snprintf(names[1], sizeof names[1], "part/refresh%06u.png", refresh);
    Picture whole = picture_read(scratch_path(names[0]));
    Picture part = picture_read(scratch_path(names[1]));
    const bool match =
        memcmp(whole.pixels, part.pixels, (size_t)4 * whole.width * whole.height) == 0;
    free(whole.pixels);
    free(part.pixels);
    return match;
}

/* At 60 Hz, refresh 12 is the first to end after 0.21 s. */
static void pictures_and_figures_are_those_of_a_whole_run(void)
{
    static const char *const inputs[] = {"app --path composed --damage 10",
                                         "app --sync 0 --tearing", "video-window",
                                         "idle --set display.self_refresh=on"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        json_t *runs[] = {
            FLIPSIM_JSON("run %s " SMALL " --seconds 0.24 --warm-up 0.21 --dump-frames %%whole",
                         inputs[i]),
            FLIPSIM_JSON("run %s " SMALL " --seconds 0.24 --start 0.21 --dump-frames %%part",
                         inputs[i])};
        CHECK(access(scratch_path("part/refresh000000.png").text, F_OK) != 0);
        CHECK(access(scratch_path("part/refresh000011.png").text, F_OK) != 0);
        CHECK(dumped_frames_match(12) && dumped_frames_match(13));
        for (size_t k = 0; k < COUNT_OF(runs); k++) {
            json_object_del(runs[k], "host_s");
            json_object_del(member_at(runs[k], "heads.0"), "crc32");
        }
        CHECK(json_equal(runs[0], runs[1]));
        json_decref(runs[0]);
        json_decref(runs[1]);
    }
}

static void a_trace_is_checked_from_the_start_on(void)
{
    json_decref(FLIPSIM_JSON("run app " SMALL " --seconds 0.31 --start %g --record %%trace", 0.11));
    json_t *earlier = FLIPSIM_JSON("replay %%trace --headless --start %g", 0.0);
    json_t *later =
        FLIPSIM_JSON("replay %%trace --headless --start %g --frames-csv %%frames.csv", 0.21);
    Table frames = table_read(scratch_path("frames.csv"));
    CHECK_EQUAL(number_at(earlier, "checks.refreshes_same"), 18 - 6);
    CHECK_EQUAL(number_at(later, "checks.refreshes_same"), 18 - 12);
    for (size_t row = 0; row + 1 < frames.rows; row++) {
        CHECK_EQUAL(strlen(table_text(&frames, row, "FrameCrc32")),
                    table_number(&frames, row, "Refresh") < 12 ? 0 : 8);
    }
    table_free(&frames);
    json_decref(earlier);
    json_decref(later);
}

static void earlier_pixels_are_not_checked_and_the_run_lasts_beyond_the_start(void)
{
    scratch_text("wrong", "monitor 64x64@10\napplication "
                          "a\nwindow\nrepeat\nbegin-frame\ntest-card\npresent\nend\nend\n"
                          "at 1s expect crc=12345678\n");
    json_t *run = FLIPSIM_JSON("run %%wrong --headless --start %d --warm-up 2", 6);
    CHECK_EQUAL(number_at(run, "checks.unchecked"), 1);
    CHECK_NEAR(number_at(run, "simulated_s"), 6 + 5, 1e-9);
    CHECK_NEAR(number_at(run, "steady.measured_s"), 6 + 5 - 2, 1e-9);
    json_decref(run);
}

static void a_start_that_is_never_reached_is_refused(void)
{
    static const char *const cases[][2] = {{"app --seconds 1", "raise it above 1"},
                                           {"%short", "ended after 0.1 s"}};
    scratch_text("short", "duration 0.1s\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("run %s " SMALL " --start 1", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(pictures_and_figures_are_those_of_a_whole_run),
        TEST(a_trace_is_checked_from_the_start_on),
        TEST(earlier_pixels_are_not_checked_and_the_run_lasts_beyond_the_start),
        TEST(a_start_that_is_never_reached_is_refused),
    };
    return RUN_TESTS(cases);
}
