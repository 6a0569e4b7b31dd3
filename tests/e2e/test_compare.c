/* flipsim compare, on made captures and on scenarios whose figures have closed forms. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/e2e/made_capture.h"
#include "tests/e2e/results.h"

#define SMALL "--mode 64x1080"
#define QUICK SMALL " --seconds 2"
#define FRAME_LOOP "window\nrepeat\nbegin-frame\ntest-card\npresent\nend\nend\n"

/* The GPU allows 100 fps, and the display shows each frame as soon as it is done. */
static void make_game(const char *name, double fps_limit)
{
    make_capture(name, (MadeGame){240, .variable = true, .cpu_ms = 2, .gpu_ms = 10,
                                  .fps_limit = fps_limit, .asks_to_tear = true, .seed = 1});
}

static double mean_of_column(const char *name, const char *column)
{
    Table table = table_read(scratch_path(name));
    double mean = 0;
    for (size_t row = 0; row < table.rows; row++) {
        mean += table_number(&table, row, column) / (double)table.rows;
    }
    table_free(&table);
    return mean;
}

static void captures_show_what_they_recorded(void)
{
    make_capture("60.csv", (MadeGame){60, .sync_interval = 1, .cpu_ms = 2, .gpu_ms = 3});
    make_capture("144.csv",
                 (MadeGame){144, .composed = true, .sync_interval = 1, .cpu_ms = 1, .gpu_ms = 2});
    const double a_ms = mean_of_column("60.csv", "MsUntilDisplayed");
    const double b_ms = mean_of_column("144.csv", "MsUntilDisplayed");
    json_t *both = FLIPSIM_JSON("compare %%60.csv %%144.csv %s", SMALL);
    CHECK_TEXT(text_at(both, "a.source"), "recorded");
    CHECK_EQUAL(number_at(both, "a.frames"), 1200);
    CHECK_NEAR(number_at(both, "a.pacing.latency_ms"), a_ms, 1e-4);
    CHECK_NEAR(number_at(both, "b.pacing.latency_ms"), b_ms, 1e-4);
    CHECK_NEAR(number_at(both, "difference.pacing.latency_ms"), b_ms - a_ms, 1e-4);
    CHECK_NEAR(number_at(both, "difference.pacing.displayed_fps"), 144 - 60, 0.1);
    CHECK_NEAR(number_at(both, "a.refresh_hz"), 60, 0.01);
    CHECK_NEAR(number_at(both, "b.refresh_hz"), 144, 0.01);
    CHECK_TEXT(text_at(both, "a.limit"), "vsync");
    CHECK_TEXT(text_at(both, "a.path"), "direct");
    CHECK_TEXT(text_at(both, "b.path"), "composed");
    CHECK(!json_object_get(both, "what_if"));
    json_decref(both);
}

/* Each hundredth frame takes 90 ms longer, so that 3.5 s hold three of them. */
static void stalls_are_late_frames(void)
{
    MadeGame game = {144, .cpu_ms = 1, .gpu_ms = 2, .fps_limit = 100};
    make_capture("even.csv", game);
    game.stall_every = 100;
    make_capture("stalls.csv", game);
    json_t *both = FLIPSIM_JSON("compare %%even.csv %%stalls.csv %s", SMALL " --seconds 3.5");
    CHECK_EQUAL(number_at(both, "a.late"), 0);
    CHECK_EQUAL(number_at(both, "difference.late"), 3);
    CHECK_NEAR(number_at(both, "b.worst_hitch_ms"), 10 + 90, 1000.0 / 144);
    CHECK_NEAR(number_at(both, "b.longest_frame_ms"), 10 + 90, 1000.0 / 144);
    json_decref(both);
}

/* With vsync, the 93 ms of a stalled frame take 14 refreshes. */
static void a_stall_is_never_passed_over_in_silence(void)
{
    make_capture("stalls.csv", (MadeGame){144, .sync_interval = 1, .frame_latency = 1, .cpu_ms = 1,
                                          .gpu_ms = 2, .stall_every = 100});
    json_t *both = FLIPSIM_JSON("compare %%stalls.csv app %s", QUICK);
    CHECK_NEAR(number_at(both, "a.longest_frame_ms"), 14 * 1000.0 / 144, 0.1);
    CHECK_NEAR(number_at(both, "b.longest_frame_ms"), 1000.0 / 60, 0.01);
    CHECK(number_at(both, "a.late") > 0 || json_array_size(member_at(both, "a.cautions")) > 0);
    json_decref(both);
}

static void a_what_if_changes_only_the_prediction(void)
{
    make_game("free.csv", 0);
    make_game("capped.csv", 50);
    json_t *plain = FLIPSIM_JSON("compare %%free.csv %%capped.csv %s", QUICK);
    json_t *asked = FLIPSIM_JSON("compare %%free.csv %%capped.csv %s --fps 50", QUICK);
    json_t *replay = FLIPSIM_JSON("replay %%free.csv %s --timing-only --fps 50", QUICK);
    CHECK(json_equal(member_at(plain, "a"), member_at(asked, "a")));
    CHECK(json_equal(member_at(plain, "b"), member_at(asked, "b")));
    CHECK(json_equal(member_at(asked, "what_if"), member_at(replay, "streams.0.what_if")));
    CHECK_NEAR(number_at(asked, "a.pacing.presented_fps"), 100, 2);
    CHECK_NEAR(number_at(asked, "what_if.predicted.presented_fps"), 50, 0.5);
    CHECK_TEXT(text_at(asked, "a.limit"), "gpu");
    CHECK_TEXT(text_at(asked, "prediction.limit"), "limiter");
    CHECK_TEXT(text_at(asked, "prediction.options"), "--fps 50");
    CHECK(json_is_true(member_at(asked, "b_in_range.presented_fps")));
    CHECK(json_is_true(member_at(asked, "b_in_range.latency_ms")));
    json_decref(plain);
    json_decref(asked);
    json_decref(replay);
}

static void b_may_lie_outside_the_range(void)
{
    make_game("free.csv", 0);
    Result result = FLIPSIM("compare %%free.csv %%free.csv " QUICK " --fps 50 --json %%out.json");
    json_t *both = json_load_file(scratch_path("out.json").text, 0, NULL);
    REQUIRE(both);
    CHECK_EQUAL(result.status, 0);
    CHECK(strncmp(result.out, "B presents ", strlen("B presents ")) == 0);
    CHECK_CONTAINS(result.out, "With --fps 50, A is predicted to present 50.0 fps");
    CHECK_CONTAINS(result.out, "B's frame rate is above the range");
    CHECK_CONTAINS(result.out, "  trust  ");
    CHECK(json_is_false(member_at(both, "b_in_range.presented_fps")));
    json_decref(both);
    result_free(&result);
}

static void scenarios_and_traces_keep_their_own_refresh(void)
{
    scratch_text("fast", "monitor 128x1080@120\napplication a\n" FRAME_LOOP);
    json_decref(FLIPSIM_JSON("run %%fast --timing-only --seconds 1 --record %s", "%fast.trace"));
    json_t *both = FLIPSIM_JSON("compare app %%fast.trace %s@144 --seconds 1", SMALL);
    CHECK_TEXT(text_at(both, "a.source"), "simulated");
    CHECK_TEXT(text_at(both, "b.kind"), "trace");
    CHECK_NEAR(number_at(both, "a.pacing.displayed_fps"), 60, 0.01);
    CHECK_NEAR(number_at(both, "b.pacing.displayed_fps"), 120, 0.01);
    CHECK_NEAR(number_at(both, "what_if.predicted.displayed_fps"), 144, 0.01);
    CHECK_NEAR(number_at(both, "prediction.refresh_hz"), 144, 0.01);
    CHECK(json_is_null(member_at(both, "what_if.range.presented_fps")));
    CHECK(json_is_null(member_at(both, "b_in_range.presented_fps")));
    json_decref(both);

    both = FLIPSIM_JSON("compare %%fast idle %s --sync 2", QUICK);
    CHECK_NEAR(number_at(both, "what_if.predicted.displayed_fps"), 120 / 2.0, 0.01);
    CHECK(json_is_null(member_at(both, "b.pacing.presented_fps")));
    json_decref(both);
}

static void write_presents_alone(const char *name)
{
    FILE *file = fopen(scratch_path(name).text, "w");
    REQUIRE(file);
    fputs("Application,TimeInSeconds,MsBetweenPresents\n", file);
    for (int i = 1; i <= 100; i++) {
        fprintf(file, "game.exe,%.2f,10\n", i / 100.0);
    }
    fclose(file);
}

static void a_guessed_rate_is_not_shown(void)
{
    write_presents_alone("bare.csv");
    json_t *guessed = FLIPSIM_JSON("compare %%bare.csv app %s", QUICK);
    json_t *given = FLIPSIM_JSON("compare %%bare.csv app %s@200 --seconds 1", SMALL);
    CHECK_TEXT(text_at(guessed, "a.source"), "simulated");
    CHECK_NEAR(number_at(guessed, "a.pacing.presented_fps"), 100, 0.01);
    CHECK(json_is_null(member_at(guessed, "a.refresh_hz")));
    CHECK(json_is_null(member_at(guessed, "a.path")));
    CHECK_NEAR(number_at(given, "a.refresh_hz"), 200, 0.01);
    CHECK(json_is_true(member_at(given, "a.refresh_is_given")));
    CHECK_EQUAL(number_at(given, "a.pacing.dropped_pct"), 0);
    CHECK(!json_object_get(given, "what_if"));
    json_decref(guessed);
    json_decref(given);
}

static void a_process_is_chosen_on_both_sides(void)
{
    make_capture("two.csv", (MadeGame){60, .composed = true, .sync_interval = 1, .cpu_ms = 1});
    make_capture("two.csv", (MadeGame){60, .composed = true, .cpu_ms = 1, .gpu_ms = 1,
                                       .fps_limit = 20, .process_id = 9});
    json_t *both = FLIPSIM_JSON("compare %%two.csv app %s --process 9", QUICK);
    CHECK_EQUAL(number_at(both, "a.process_id"), 9);
    CHECK_NEAR(number_at(both, "a.pacing.presented_fps"), 20, 0.1);
    CHECK_CONTAINS(text_at(both, "warnings.0"), "B: no application is called");
    json_decref(both);
}

static void a_pipe_is_read_as_a_capture(void)
{
    make_game("free.csv", 0);
    REQUIRE(mkfifo(scratch_path("once").text, 0600) == 0);
    const Process writer = process_start("cp %%free.csv %%once");
    json_t *both = FLIPSIM_JSON("compare %%free.csv %%once %s", QUICK);
    Result written = process_wait(writer);
    CHECK_EQUAL(number_at(both, "difference.pacing.latency_ms"), 0);
    json_decref(both);
    result_free(&written);
}

static void a_failed_expectation_gives_status_1(void)
{
    scratch_text("wrong", "application a\n" FRAME_LOOP "at 0.5s expect dropped == 12345\n");
    Result result = FLIPSIM("compare app %%wrong " QUICK);
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, "flipsim: B: ");
    CHECK_CONTAINS(result.out, "B simulated");
    result_free(&result);
}

static void bad_input_gets_one_line_and_status_2(void)
{
    static const char *const cases[][2] = {
        {"", "needs two"},
        {"app", "needs two"},
        {"app game demo", "give only two"},
        {"- -", "same pipe"},
        {"%twice %twice", "same pipe"},
        {"app %missing.csv", "missing.csv"},
        {"%bad.csv app", "bad.csv:3:"},
        {"app %bare.csv --json %bare.csv", "already an input"},
        {"%bare.csv app --json %bare.csv", "already an input"},
        {"app app --html %page.html", "does not apply to compare"},
        {"app %bare.csv --closed-loop", "A is not one"},
        {"app %bare.csv --process other", "give --process one of game.exe"},
        {"app app " QUICK " --process other", "neither A nor B"},
    };
    write_presents_alone("bare.csv");
    scratch_text("bad.csv", "Application,Dropped,TimeInSeconds\na,0,1\na,0,soon\na,0,3\n");
    REQUIRE(mkfifo(scratch_path("twice").text, 0600) == 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("compare %s", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
        CHECK_TEXT(strchr(result.err, '\n'), "\n");
        CHECK_TEXT(result.out, "");
        result_free(&result);
    }
}

static bool has_temporary_file(void)
{
    glob_t found = {0};
    const bool exists = glob(scratch_path("kept.json.*").text, 0, NULL, &found) == 0;
    globfree(&found);
    return exists;
}

/* Signals are held from when the output's temporary file appears. */
static void an_early_interruption_writes_nothing(void)
{
    const Path kept = scratch_text("kept.json", "old");
    const Process process =
        process_start("flipsim compare app app " SMALL " --seconds 80000 --json %%kept.json");
    for (int tries = 0; tries < 6000 && !has_temporary_file(); tries++) {
        usleep(10000);
    }
    kill(process.id, SIGINT);
    Result result = process_wait(process);
    char *text = read_whole_file(kept.text, NULL);
    CHECK_EQUAL(result.status, 128 + SIGINT);
    CHECK_CONTAINS(result.err, "interrupted");
    CHECK_TEXT(text, "old");
    CHECK(!has_temporary_file());
    free(text);
    result_free(&result);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(captures_show_what_they_recorded),
        TEST(stalls_are_late_frames),
        TEST(a_stall_is_never_passed_over_in_silence),
        TEST(a_what_if_changes_only_the_prediction),
        TEST(b_may_lie_outside_the_range),
        TEST(scenarios_and_traces_keep_their_own_refresh),
        TEST(a_guessed_rate_is_not_shown),
        TEST(a_process_is_chosen_on_both_sides),
        TEST(a_pipe_is_read_as_a_capture),
        TEST(a_failed_expectation_gives_status_1),
        TEST(bad_input_gets_one_line_and_status_2),
        TEST(an_early_interruption_writes_nothing),
    };
    return RUN_TESTS(cases);
}
