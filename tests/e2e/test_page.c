/* What --html says about a run, and in which order. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/made_capture.h"
#include "tests/e2e/results.h"

#define OPTIONS "--timing-only --mode 64x64 --html %%page.html"

/* The parts must come in this order, outside the page's script. */
static void check_order(const char *const *parts)
{
    char *page = read_whole_file(scratch_path("page.html").text, NULL);
    REQUIRE(page);
    for (const char *rest = strstr(page, "</script>"); *parts && rest; parts++) {
        rest = strstr(rest, *parts);
        CHECK_TEXT(rest ? *parts : "", *parts);
    }
    free(page);
}

static void the_diagnosis_comes_first_and_memory_last(void)
{
    char hitch[64];
    make_capture("game.csv",
                 (MadeGame){60, .sync_interval = 1, .cpu_ms = 5, .gpu_ms = 4, .stall_every = 200});
    json_t *run = FLIPSIM_JSON("replay %%%s " OPTIONS, "game.csv");
    snprintf(hitch, sizeof hitch, "%.1f ms at %.3f s</a>",
             number_at(run, "streams.0.hitches.0.interval_ms"),
             number_at(run, "streams.0.hitches.0.time_s"));
    check_order((const char *[]){"game.exe", "the frame rate", "1% low", "unevenness", "Cadence",
                                 "right verdicts", "Assumed: ", hitch, "CPU time", "plotFrames(",
                                 "recorded: \"", "<h2>Memory", "DRAM", NULL});
    json_decref(run);
}

static void a_doubt_comes_before_the_figures(void)
{
    make_capture("odd.csv",
                 (MadeGame){60, .sync_interval = 1, .cpu_ms = 5, .gpu_ms = 4, .scrambled = true});
    json_decref(FLIPSIM_JSON("replay %%%s " OPTIONS, "odd.csv"));
    check_order((const char *[]){"does not fit the model", "1% low", "plotFrames(", NULL});

    make_capture("capped.csv", (MadeGame){144, .cpu_ms = 3, .gpu_ms = 4, .fps_limit = 60});
    json_decref(FLIPSIM_JSON("replay %%%s --fps 0 " OPTIONS, "capped.csv"));
    check_order((const char *[]){"cannot decide this what-if", "range of the presented rate",
                                 "1% low", "trust", "to narrow", "plotFrames(", NULL});
}

static void a_run_without_frames_has_a_page(void)
{
    scratch_text("idle.scenario", "wait 50ms\n");
    json_decref(FLIPSIM_JSON("run %%%s " OPTIONS, "idle.scenario"));
    check_order((const char *[]){"<h2>Memory", "</html>", NULL});
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_diagnosis_comes_first_and_memory_last),
        TEST(a_doubt_comes_before_the_figures),
        TEST(a_run_without_frames_has_a_page),
    };
    return RUN_TESTS(cases);
}
