/* A signal ends any command. What it has is written and says so, and it never passes for done. */
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/e2e/results.h"

#define ENDLESS                                   \
    "monitor 64x64\nduration 9000s\napplication " \
    "a\nwindow\nrepeat\nbegin-frame\ntest-card\npresent\nend\nend\n"

/* Signals are held from when an output's temporary file appears. */
static void await_file(const char *temporary)
{
    glob_t found = {0};
    for (int tries = 0; tries < 6000 && glob(scratch_path(temporary).text, 0, NULL, &found) != 0;
         tries++) {
        usleep(10000);
    }
    globfree(&found);
}

static Result interrupt(Process process, const char *temporary, int number, unsigned delay_us)
{
    await_file(temporary);
    usleep(delay_us);
    kill(process.id, number);
    const Result result = process_wait(process);
    CHECK_EQUAL(result.status, 128 + number);
    CHECK_CONTAINS(result.err, "interrupted");
    return result;
}

static json_t *read_interrupted(const char *name)
{
    json_t *document = json_load_file(scratch_path(name).text, 0, NULL);
    REQUIRE(document);
    CHECK(json_is_true(member_at(document, "interrupted")));
    return document;
}

static void a_run_writes_whole_outputs(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    scratch_text("late", ENDLESS "at 9000s expect dropped == 12345\n");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        Result result = interrupt(
            process_start("flipsim run %%late --timing-only --warm-up 8000 --json %%run.json "
                          "--html %%run.html --frames-csv %%cut.csv"),
            "run.html.*", numbers[i], 100000);
        json_t *run = read_interrupted("run.json");
        Table frames = table_read(scratch_path("cut.csv"));
        char *page = read_whole_file(scratch_path("run.html").text, NULL);
        CHECK_EQUAL(number_at(run, "checks.unchecked"), 1);
        CHECK_EQUAL(frames.rows, number_at(run, "streams.0.displayed"));
        CHECK_CONTAINS(result.out, "interrupted");
        CHECK_CONTAINS(page, "interrupted");
        free(page);
        table_free(&frames);
        json_decref(run);
        result_free(&result);
    }
}

static void ctrl_c_may_end_a_run_that_checks_nothing(void)
{
    const Process process =
        process_start("flipsim run --timing-only --seconds 86400 --json %%plain.json");
    await_file("plain.json.*");
    kill(process.id, SIGINT);
    Result result = process_wait(process);
    CHECK_EQUAL(result.status, 0);
    json_decref(read_interrupted("plain.json"));
    result_free(&result);
}

static void a_stalled_reader_holds_nothing_up(void)
{
    const Path path = scratch_path("fifo");
    REQUIRE(mkfifo(path.text, 0600) == 0);
    const int reader = open(path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    Result result = interrupt(process_start("flipsim run app --timing-only --seconds 86400 "
                                            "--mem-trace %%fifo --json %%stalled.json"),
                              "stalled.json.*", SIGTERM, 200000);
    json_decref(read_interrupted("stalled.json"));
    result_free(&result);
    close(reader);
}

static void an_ignored_signal_stays_ignored(void)
{
    const Process process = process_start("nohup " FLIPSIM_COMMAND " run app --timing-only --mode "
                                          "64x64 --seconds 100 --json %%kept.json");
    await_file("kept.json*");
    kill(process.id, SIGHUP);
    Result result = process_wait(process);
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "100.000 s simulated");
    result_free(&result);
}

/* Left alone, this would take hours, with simulated time standing still. */
static void statements_that_take_no_time_are_interrupted(void)
{
    scratch_text("busy", "fs_window_create rect=0,0,1920,1080 as=w\nfs_direct3d_create as=d3d\n"
                         "present-parameters windowed effect=discard\n"
                         "fs_create_device d3d device_type=ref focus_window=w "
                         "behavior_flags=software_vertexprocessing as=device\n"
                         "repeat 900000\nfs_clear device flags=target color=red\nend\n");
    const Path old = scratch_text("old.png", "old");
    Result result = interrupt(
        process_start("flipsim run %%busy --headless --json %%busy.json --screenshot %%old.png"),
        "old.png.*", SIGTERM, 200000);
    char *text = read_whole_file(old.text, NULL);
    json_decref(read_interrupted("busy.json"));
    CHECK_TEXT(text, "old");
    free(text);
    result_free(&result);
}

static void a_sweep_without_a_row_leaves_its_outputs_alone(void)
{
    const Path old = scratch_text("old.csv", "old");
    Result result = interrupt(
        process_start(
            "flipsim sweep app --mode 64x64 --seconds 86400 --vary fps=30 --csv %%old.csv"),
        "old.csv.*", SIGINT, 0);
    char *text = read_whole_file(old.text, NULL);
    CHECK_TEXT(text, "old");
    free(text);
    result_free(&result);
}

/* How soon a busy host has a result cannot be known, so it is given longer until it has. */
static json_t *interrupt_when_it_has(const char *command, const char *member)
{
    for (unsigned delay_us = 50000;; delay_us += delay_us / 2) {
        Result result = interrupt(process_start("flipsim %s --json %%part.json", command),
                                  "part.json.*", SIGTERM, delay_us);
        json_t *document = json_load_file(scratch_path("part.json").text, 0, NULL);
        REQUIRE(result.status == 128 + SIGTERM);
        result_free(&result);
        remove(scratch_path("part.json").text);
        if (json_object_get(document, member)) {
            CHECK(json_is_true(member_at(document, "interrupted")));
            return document;
        }
        json_decref(document);
    }
}

static void studies_write_the_rows_that_they_have(void)
{
    json_t *sweep =
        interrupt_when_it_has("sweep app --mode 64x64 --vary seconds=0.01,86400", "rows");
    json_t *bench = interrupt_when_it_has("bench --jobs 1 --html %part.html", "rows");
    CHECK_EQUAL(json_array_size(member_at(sweep, "rows")), 1);
    CHECK_TEXT(text_at(bench, "rows.0.status"), "ok");
    json_decref(sweep);
    json_decref(bench);
}

static void advice_ranks_the_settings_that_it_has_tried(void)
{
    json_decref(
        FLIPSIM_JSON("run app --mode 64x64 --timing-only --seconds %d --frames-csv %%game.csv", 3));
    json_t *replay = interrupt_when_it_has("replay %game.csv --advise", "advice");
    CHECK_EQUAL(number_at(replay, "streams.0.score.right_verdict_pct"), 100);
    CHECK(number_at(replay, "advice.choices.0.predicted.presented_fps") > 0);
    json_decref(replay);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_run_writes_whole_outputs),
        TEST(ctrl_c_may_end_a_run_that_checks_nothing),
        TEST(a_stalled_reader_holds_nothing_up),
        TEST(an_ignored_signal_stays_ignored),
        TEST(statements_that_take_no_time_are_interrupted),
        TEST(a_sweep_without_a_row_leaves_its_outputs_alone),
        TEST(studies_write_the_rows_that_they_have),
        TEST(advice_ranks_the_settings_that_it_has_tried),
    };
    return RUN_TESTS(cases);
}
