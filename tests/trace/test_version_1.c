/*
 * Files that version 1 wrote or took. They are never made again: each must go on opening whole and
 * running. A better model may move a frame, so their CRCs need not hold.
 */
#include <stdio.h>
#include <string.h>

#include "tests/trace/chunks.h"
#include "tests/trace/replays.h"

#define FIXTURES SOURCE_DIR "/tests/fixtures/v1/"

static void check_runs(const char *arguments, const char *application, double presented)
{
    Result result = FLIPSIM("%s --headless --json -", arguments);
    json_t *report = json_loads(result.out, 0, NULL);
    CHECK(result.status == 0 || (result.status == 1 && strstr(result.err, "first to differ")));
    CHECK(!strstr(result.err, "warning"));
    REQUIRE(report);
    CHECK_TEXT(text_at(report, "streams.0.application"), application);
    CHECK_EQUAL(number_at(report, "streams.0.presented"), presented);
    CHECK_EQUAL(number_at(report, "checks.failed"), 0);
    CHECK_EQUAL(number_at(report, "heads.0.mode.width"), 64);
    json_decref(report);
    result_free(&result);
}

static void the_files_still_run(void)
{
    check_runs("run " FIXTURES "events.scenario", "ball", 30);
    check_runs("replay " FIXTURES "events.trace", "ball", 30);
    check_runs("replay " FIXTURES "calls.trace", "direct3d", 20);
    check_runs("replay " FIXTURES "capture.trace", "game.exe", 40);
}

static void check_layout(Path path)
{
    Pieces pieces = pieces_read(path);
    CHECK_EQUAL(pieces.version, 1);
    CHECK(pieces_find(&pieces, 0, "recorded ") == pieces.items[0].text);
    CHECK(pieces_find(&pieces, 3, "refresh 1 crc="));
    CHECK(pieces.items[pieces.count - 1].flags & COMMITS);
    for (const Piece *piece = pieces.items + 1; piece < pieces.items + pieces.count; piece++) {
        CHECK(piece->time_ps >= piece[-1].time_ps);
        CHECK(piece->flags & CONTINUES || !*piece->text || strchr(piece->text, '\0')[-1] == '\n');
    }
    pieces_free(&pieces);
}

static void old_and_new_traces_are_laid_out_as_the_manual_says(void)
{
    check_layout((Path){FIXTURES "events.trace"});
    check_layout((Path){FIXTURES "calls.trace"});
    check_layout((Path){FIXTURES "capture.trace"});
    check_result(FLIPSIM("run " FIXTURES "events.scenario --headless --record %%new"), 0, "");
    check_layout(scratch_path("new"));
}

int main(void)
{
    static const TestCase cases[] = {TEST(the_files_still_run),
                                     TEST(old_and_new_traces_are_laid_out_as_the_manual_says)};
    return RUN_TESTS(cases);
}
