/* `sweep`: its grid, its failures, and its shares under GNU parallel. */
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define SCREEN_GB (4e-9 * 640 * 480)
#define GRID                                                                                     \
    "sweep app --mode 640x480 --seconds 1.25 --warm-up 0.25 --vary path=composed,direct --vary " \
    "fps=10..50+20 --vary display.fifo_bytes=1024..4096x4"

static void each_point_is_its_own_run(void)
{
    json_t *sweep = FLIPSIM_JSON("%s --jobs 3", GRID);
    json_t *rows = member_at(sweep, "rows");
    REQUIRE(json_array_size(rows) == 12);
    for (size_t i = 0; i < 12; i++) {
        json_t *row = json_array_get(rows, i);
        const size_t fps = 10 + 20 * (i / 2 % 3);
        CHECK_EQUAL(number_at(row, "point"), i + 1);
        CHECK_TEXT(text_at(row, "path_taken"), i < 6 ? "composed" : "direct");
        CHECK_EQUAL(number_at(row, "fps"), fps);
        CHECK_EQUAL(json_integer_value(json_object_get(row, "display.fifo_bytes")),
                    i % 2 ? 4096 : 1024);
        CHECK_NEAR(number_at(row, "gb_s"), (double)((i < 6 ? 3 : 1) * fps + 60) * SCREEN_GB,
                   SCREEN_GB);
    }
    /* The FIFO's margin is how long its bytes last, less memory's latency. */
    CHECK(number_at(rows, "1.fifo_margin_ns") > 3 * number_at(rows, "0.fifo_margin_ns"));
    json_decref(sweep);
}

static void gnu_parallel_gives_the_same_rows(void)
{
    Result whole = FLIPSIM(GRID " --jobs 1 --csv -");
    REQUIRE(whole.status == 0);
    setenv("PARALLEL_HOME", scratch_path("").text, 1);
    Result shared = process_wait(process_start("parallel --keep-order " FLIPSIM_COMMAND " " GRID
                                               " --shard {}/5 ::: 1 2 3 4 5"));
    CHECK_EQUAL(shared.status, 0);
    CHECK_TEXT(shared.out, whole.out);
    Result spare = FLIPSIM(GRID " --shard 13/13");
    CHECK_EQUAL(spare.status, 0);
    CHECK_TEXT(spare.out, "");
    result_free(&whole);
    result_free(&shared);
    result_free(&spare);
}

static void a_failed_point_does_not_stop_the_rest(void)
{
    json_t *sweep = FLIPSIM_JSON("sweep app --mode 640x480 --seconds %g --fps 200 --vary "
                                 "buffers=1,3 --vary tearing=off,on --pixels",
                                 0.2);
    CHECK_TEXT(text_at(sweep, "rows.0.status"), "failed");
    CHECK_CONTAINS(text_at(sweep, "rows.1.message"), "at least 2 buffers");
    CHECK(json_is_null(member_at(sweep, "rows.0.gb_s")));
    CHECK_EQUAL(number_at(sweep, "rows.2.torn_frames"), 0);
    CHECK(number_at(sweep, "rows.3.torn_frames") > 0);
    CHECK_EQUAL(strlen(text_at(sweep, "rows.3.crc32")), 8);
    json_decref(sweep);

    scratch_text("direct.scenario",
                 "duration 0.1s\nwindow\npresent\nwait frames=1\nexpect path=direct\n");
    Result mismatch = FLIPSIM("sweep %%direct.scenario --mode 64x64 --vary path=composed,direct");
    CHECK_EQUAL(mismatch.status, 1);
    CHECK_CONTAINS(mismatch.out, "mismatch");
    CHECK_CONTAINS(mismatch.err, "1 of 2 points");
    result_free(&mismatch);
}

static void a_captures_cautions_are_told_once(void)
{
    json_decref(FLIPSIM_JSON(
        "run app --timing-only --mode %s --path composed --seconds 1 --frames-csv %%game.csv",
        "64x64"));
    Result result = FLIPSIM("sweep %%game.csv --mode 64x64@60 --vary vrr=off,48-60,40-60 --chart "
                            "underruns --html %%page.html");
    const char *caution = strstr(result.out, "caution: a composed window does not use variable");
    char *page = read_whole_file(scratch_path("page.html").text, NULL);
    CHECK_EQUAL(result.status, 0);
    CHECK_TEXT(result.err, "");
    REQUIRE(caution && page);
    CHECK(!strstr(caution + 1, "caution: a composed window"));
    CHECK_CONTAINS(page, "a composed window does not use variable");
    CHECK_CONTAINS(page, "--vary vrr=off,48-60,40-60");
    CHECK(strstr(page, "<figcaption>") == strstr(page, "<figcaption>underruns"));
    free(page);
    result_free(&result);
}

static void a_bad_grid_is_refused_at_once(void)
{
    static const char *const cases[][2] = {
        {"app", "give an input and an axis"},
        {"app --vary pth=direct", "did you mean path?"},
        {"app --vary display.fifo_byte=64", "did you mean display.fifo_bytes?"},
        {"app --vary fps", "NAME=VALUES"},
        {"app --vary fps=60..30", "upwards"},
        {"app --vary fps=30,,60", "empty"},
        {"app --vary fps=1..2+0.00001", "at most 10000"},
        {"app --vary fps=1..999 --vary gpu-ms=1..999", "--shard"},
        {"app --vary fps=30 --vary FPS=60", "an axis already"},
        {"app --vary fps=30 --shard 0/4", "I from 1 to N"},
        {"app --vary fps=30 --chart latency", "latency_ms"},
        {"app --vary fps=30 --chart status", "a numeric column"},
        {"app --vrr 40-60 --vary vrr=off,48-60", "given too"},
        {"app --vary fps=30 --closed-loop", "does not apply"},
        {"app --vary sync=7,8", "no point could run"},
        {"ap --vary fps=30", "did you mean app?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("sweep %s", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_point_is_its_own_run),
        TEST(gnu_parallel_gives_the_same_rows),
        TEST(a_failed_point_does_not_stop_the_rest),
        TEST(a_captures_cautions_are_told_once),
        TEST(a_bad_grid_is_refused_at_once),
    };
    return RUN_TESTS(cases);
}
