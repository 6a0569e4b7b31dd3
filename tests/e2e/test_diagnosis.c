/* Telling work from waiting, on captures whose truth is known. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/e2e/made_capture.h"
#include "tests/e2e/results.h"

#define SMALL "--timing-only --mode 640x64"

static json_t *replay(MadeGame game, const char *options)
{
    make_capture("made.csv", game);
    return FLIPSIM_JSON("replay %%made.csv " SMALL " %s", options);
}

static void the_limit_is_named(void)
{
    static const struct {
        MadeGame game;
        const char *limit;
    } cases[] = {
        {{144, .cpu_ms = 9, .gpu_ms = 3}, "cpu"},
        {{144, .cpu_ms = 3, .gpu_ms = 9}, "gpu"},
        {{144, .sync_interval = 1, .cpu_ms = 2, .gpu_ms = 3}, "vsync"},
        {{144, .cpu_ms = 3, .gpu_ms = 9, .fps_limit = 50}, "limiter"},
        {{144, .cpu_ms = 3, .gpu_ms = 9, .fps_limit = 47.3, .limits_in_present = true}, "limiter"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *run = replay(cases[i].game, "--seconds 5");
        CHECK_TEXT(text_at(run, "streams.0.limit.frame_rate"), cases[i].limit);
        json_decref(run);
    }
}

/* The capture shows neither how deep the queue gets nor the CPU's work, so it must say so. */
static void removing_a_limiter_gives_the_gpus_rate_and_a_range(void)
{
    for (int in_present = 0; in_present <= 1; in_present++) {
        json_t *run =
            replay((MadeGame){144, .cpu_ms = 3, .gpu_ms = 8, .fps_limit = 50, in_present, true},
                   "--fps 0 --seconds 3");
        json_t *what_if = member_at(run, "streams.0.what_if");
        CHECK_NEAR(number_at(what_if, "predicted.presented_fps"), 1000.0 / 8, 6);
        CHECK(range_holds(what_if, "latency_ms", 3 * 8 - 3 + 1000.0 / 144 / 2));
        CHECK(json_is_false(member_at(what_if, "trust.holds")));
        CHECK_CONTAINS(text_at(what_if, "trust.to_narrow.0"), "queue");
        json_decref(run);
    }
}

static void the_report_opens_with_the_diagnosis(void)
{
    make_capture("made.csv", (MadeGame){120, .cpu_ms = 13, .gpu_ms = 3, .stall_every = 300});
    Result said = FLIPSIM("replay %%made.csv " SMALL " --seconds 5");
    static const char *const order[] = {"limit ",   "1% low",    "cadence", "hitch ",
                                        "CPU time", "latency  ", "assumed", "memory"};
    const char *rest = said.out;
    for (size_t i = 0; rest && i < COUNT_OF(order); i++) {
        rest = CHECK_CONTAINS(rest, order[i]) ? strstr(rest, order[i]) : NULL;
    }
    result_free(&said);
    json_t *run = FLIPSIM_JSON("replay %%made.csv " SMALL " %s", "--seconds 5");
    CHECK_NEAR(number_at(run, "streams.0.hitches.0.interval_ms"), 90 + 13, 1000.0 / 120 + 4);
    CHECK_NEAR(number_at(run, "streams.0.hitches.0.time_s"), 1 + 300 * 0.0131 + 0.09, 0.1);
    CHECK_EQUAL(number_at(run, "streams.0.hitches.0.frame"), 299);
    json_decref(run);
}

static void a_stall_under_vsync_is_a_hitch(void)
{
    json_t *run = replay((MadeGame){144, .sync_interval = 1, .frame_latency = 1, .cpu_ms = 1,
                                    .gpu_ms = 2, .stall_every = 100},
                         "--seconds 2");
    CHECK_NEAR(number_at(run, "streams.0.hitches.0.interval_ms"), 90, 2 * 1000.0 / 144);
    CHECK_TEXT(text_at(run, "streams.0.hitches.0.cause"), "cpu");
    json_decref(run);
}

/* The limiter keeps the display's pace, so the queue never fills again. */
static void a_standing_queue_drains_at_a_hitch(void)
{
    json_t *run = replay((MadeGame){60, .sync_interval = 1, .frame_latency = 8, .cpu_ms = 1,
                                    .gpu_ms = 0.01, .stall_every = 700, .fps_limit = 60,
                                    .standing_frames = 2, .hides_gpu_times = true},
                         "");
    CHECK(number_at(run, "streams.0.score.within_1_ms_pct") >= 97);
    json_decref(run);
}

static void a_rate_that_the_frames_do_not_show_is_not_stated(void)
{
    const MadeGame games[] = {{240, .cpu_ms = 0.1, .gpu_ms = 0.1, .fps_limit = 60},
                              {165, .variable = true, .cpu_ms = 12, .gpu_ms = 3}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        json_t *run = replay(games[i], "--seconds 1");
        json_t *rate = member_at(run, "capture.refresh_hz");
        CHECK(json_is_null(rate) || fabs(json_number_value(rate) - games[i].refresh_hz) < 1);
        json_decref(run);
    }
}

static void streams_on_two_monitors_are_both_predicted(void)
{
    make_capture("made.csv", (MadeGame){143.9, .composed = true, .cpu_ms = 5, .gpu_ms = 2});
    json_t *run = replay(
        (MadeGame){59.95, .composed = true, .cpu_ms = 7, .gpu_ms = 1, .process_id = 8, .seed = 1},
        "");
    CHECK_EQUAL(json_array_size(member_at(run, "heads")), 2);
    CHECK(number_at(run, "streams.0.score.within_1_ms_pct") >= 97);
    CHECK(number_at(run, "streams.1.score.within_1_ms_pct") >= 97);
    json_decref(run);
}

static void a_game_keeps_its_plane_beside_a_composed_window(void)
{
    make_capture("made.csv", (MadeGame){120, .cpu_ms = 9, .gpu_ms = 2});
    json_t *run = replay(
        (MadeGame){120, .composed = true, .cpu_ms = 9, .gpu_ms = 1, .process_id = 8, .seed = 1},
        "");
    for (size_t i = 0; i < 2; i++) {
        CHECK(number_at(json_array_get(member_at(run, "streams"), i), "score.within_1_ms_pct") >=
              97);
    }
    json_decref(run);
}

static void advice_has_no_duplicates_and_nothing_that_the_monitor_lacks(void)
{
    for (int has_range = 0; has_range <= 1; has_range++) {
        json_t *run =
            replay((MadeGame){120, .cpu_ms = 11, .gpu_ms = 4},
                   has_range ? "--advise --seconds 2 --vrr 48-120" : "--advise --seconds 2");
        json_t *choices = member_at(run, "advice.choices");
        bool offers_range = false;
        for (size_t i = 0; i < json_array_size(choices); i++) {
            json_t *choice = json_array_get(choices, i);
            offers_range |= strstr(text_at(choice, "setting"), "G-Sync") != NULL;
            CHECK(i == 0 || number_at(choice, "cost_ms") !=
                                number_at(json_array_get(choices, i - 1), "cost_ms"));
        }
        CHECK_EQUAL(offers_range, has_range);
        json_decref(run);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_limit_is_named),
        TEST(removing_a_limiter_gives_the_gpus_rate_and_a_range),
        TEST(the_report_opens_with_the_diagnosis),
        TEST(a_stall_under_vsync_is_a_hitch),
        TEST(a_standing_queue_drains_at_a_hitch),
        TEST(a_rate_that_the_frames_do_not_show_is_not_stated),
        TEST(streams_on_two_monitors_are_both_predicted),
        TEST(a_game_keeps_its_plane_beside_a_composed_window),
        TEST(advice_has_no_duplicates_and_nothing_that_the_monitor_lacks),
    };
    return RUN_TESTS(cases);
}
