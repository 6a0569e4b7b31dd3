/* Fitting, predicting and what-if, on captures whose truth is known. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/made_capture.h"
#include "tests/e2e/results.h"

#define SMALL "--timing-only --mode 640x64"

static json_t *replay(const char *arguments)
{
    return FLIPSIM_JSON("replay %%made.csv " SMALL " %s", arguments);
}

static const MadeGame games[] = {
    {59.95, .composed = true, .cpu_ms = 7, .gpu_ms = 4},
    {143.98, .composed = true, .cpu_ms = 2, .gpu_ms = 5},
    {239.76, .cpu_ms = 3, .gpu_ms = 1},
    {239.76, .composed = true, .cpu_ms = 11, .gpu_ms = 6},
    {60, .sync_interval = 1, .cpu_ms = 4, .gpu_ms = 5, .stall_every = 170},
    {120, .sync_interval = 2, .cpu_ms = 4, .gpu_ms = 5},
    {164.9, .sync_interval = 1, .cpu_ms = 2, .gpu_ms = 7.5},
    {60, .composed = true, .sync_interval = 1, .frame_latency = 5, .cpu_ms = 1, .gpu_ms = 1},
    {144, .sync_interval = 1, .frame_latency = 4, .cpu_ms = 1, .gpu_ms = 2, .slow_gpu_every = 410,
     .hides_gpu_times = true},
    {144, .variable = true, .sync_interval = 1, .cpu_ms = 10, .gpu_ms = 3},
    {165, .variable = true, .sync_interval = 1, .cpu_ms = 6.5, .gpu_ms = 2},
    {120, .composed = true, .cpu_ms = 10, .gpu_ms = 3, .time_digits = 3},
    {143.9, .cpu_ms = 4, .gpu_ms = 2, .asks_to_tear = true},
    {165, .sync_interval = 1, .cpu_ms = 3, .gpu_ms = 2, .asks_to_tear = true},
};

static void the_unseen_three_quarters_are_predicted(void)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        MadeGame game = games[i];
        game.seed = i;
        make_capture("made.csv", game);
        json_t *run = replay("");
        bool right =
            CHECK_TEXT(text_at(run, "capture.refresh"), game.variable ? "variable" : "fixed");
        right &= CHECK(game.variable ||
                       fabs(number_at(run, "capture.refresh_hz") - game.refresh_hz) < 0.005);
        right &= CHECK_EQUAL(number_at(run, "streams.0.score.frames"), 900);
        right &= CHECK(number_at(run, "streams.0.score.right_verdict_pct") >= 98);
        right &= CHECK(number_at(run, "streams.0.score.within_1_ms_pct") >= 97);
        if (!right) {
            fprintf(stderr, "with game %zu\n", i);
        }
        json_decref(run);
    }
}

/* Its frames are held and dropped, but on no grid. To blame the driver would be a guess. */
static void no_override_is_fitted_to_a_guessed_refresh(void)
{
    make_capture("made.csv", (MadeGame){900, .cpu_ms = 0.3, .gpu_ms = 0.1, .asks_to_tear = true});
    Result said = FLIPSIM("replay %%made.csv " SMALL);
    CHECK_CONTAINS(said.out, "does not reveal");
    CHECK(!strstr(said.out, "vsync forced"));
    result_free(&said);
}

static void scrambling_later_outcomes_changes_no_prediction(void)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        char *frames[2];
        for (int scrambled = 0; scrambled <= 1; scrambled++) {
            MadeGame game = games[i];
            game.scrambled = scrambled;
            make_capture("made.csv", game);
            json_t *run = replay("--frames-csv %f.csv");
            CHECK_EQUAL(json_is_true(member_at(run, "streams.0.score.fits")), !scrambled);
            json_decref(run);
            frames[scrambled] = read_whole_file(scratch_path("f.csv").text, NULL);
        }
        CHECK_TEXT(frames[1], frames[0]);
        free(frames[0]);
        free(frames[1]);
    }
    Result said = FLIPSIM("replay %%made.csv " SMALL);
    CHECK_EQUAL(said.status, 0);
    CHECK_CONTAINS(said.out, "does not fit");
    result_free(&said);
}

static void the_unchanged_closed_loop_gives_the_recording_back(void)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        make_capture("made.csv", games[i]);
        json_t *run = replay("--closed-loop");
        json_t *trust = member_at(run, "streams.0.what_if.trust");
        if (!(CHECK_NEAR(number_at(trust, "frame_rate_error_pct"), 0, 3) &&
              CHECK_NEAR(number_at(trust, "latency_error_ms"), 0, 1000 / games[i].refresh_hz))) {
            fprintf(stderr, "with game %zu\n", i);
        }
        json_decref(run);
    }
}

/* The truth is the same imaginary game, recorded under the other setting. */
static void check_what_if(MadeGame before, const char *arguments, MadeGame after)
{
    make_capture("made.csv", after);
    json_t *truth = replay("--closed-loop");
    make_capture("made.csv", before);
    json_t *guess = replay(arguments);
    json_t *real = member_at(truth, "streams.0.what_if.recorded");
    json_t *predicted = member_at(guess, "streams.0.what_if.predicted");
    CHECK_NEAR(number_at(predicted, "displayed_fps") / number_at(real, "displayed_fps"), 1, 0.03);
    CHECK_NEAR(number_at(predicted, "latency_ms"), number_at(real, "latency_ms"), 1.5);
    json_decref(truth);
    json_decref(guess);
}

static void a_what_if_takes_the_recorded_waits_out(void)
{
    const MadeGame vsynced = {60, .sync_interval = 1, .cpu_ms = 4, .gpu_ms = 5};
    const MadeGame windowed = {60, .composed = true, .cpu_ms = 4, .gpu_ms = 5};
    check_what_if(vsynced, "--mode 640x64@144",
                  (MadeGame){144, .sync_interval = 1, .cpu_ms = 4, .gpu_ms = 5});
    /* DXGI's Present returns with its own frame queued, which the made game counts as well. */
    check_what_if(vsynced, "--frame-latency 1",
                  (MadeGame){60, .sync_interval = 1, .frame_latency = 2, .cpu_ms = 4, .gpu_ms = 5});
    check_what_if(vsynced, "--sync 0 --path composed", windowed);
    check_what_if(windowed, "--sync 1 --path direct", vsynced);
}

static void our_own_capture_under_another_setting_matches_a_run(void)
{
    static const char *const cases[][3] = {
        {"--cpu-ms 4 --gpu-ms 6", "--path composed", "--path direct"},
        {"--cpu-ms 6 --gpu-ms 17 --path direct", "--sync 1", "--tearing --frame-latency 1"},
        {"--gpu-ms 9 --buffers 4 --frame-latency 2", "--tearing", "--sync 2"},
        {"--gpu-ms 3 --path copy --sync 0", "--fps 30", "--fps 47.3"},
        {"--gpu-ms 2 --fps 100", "--path direct", "--vrr 48-144"},
        {"--gpu-ms 5", "--sync 1", "--mode 640x64@144 --buffers 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_decref(FLIPSIM_JSON("run app " SMALL " --seconds 20 %s %s --frames-csv %%made.csv",
                                 cases[i][0], cases[i][1]));
        json_t *guess = FLIPSIM_JSON("replay %%made.csv " SMALL " --seconds 5 %s", cases[i][2]);
        json_t *real = FLIPSIM_JSON("run app " SMALL " %s %s", cases[i][0], cases[i][2]);
        CHECK_NEAR(number_at(guess, "streams.0.displayed_fps") /
                       number_at(real, "streams.0.displayed_fps"),
                   1, 0.01);
        CHECK_NEAR(number_at(guess, "streams.0.latency_ms.mean"),
                   number_at(real, "streams.0.latency_ms.mean"), 0.3);
        json_decref(guess);
        json_decref(real);
    }
}

static void advice_is_ranked_and_can_be_typed_in(void)
{
    make_capture("made.csv",
                 (MadeGame){60, .composed = true, .sync_interval = 1, .cpu_ms = 4, .gpu_ms = 5});
    json_t *run = replay("--advise --seconds 4");
    json_t *choices = member_at(run, "advice.choices");
    CHECK(json_array_size(choices) >= 6);
    for (size_t i = 1; i < json_array_size(choices); i++) {
        CHECK(number_at(json_array_get(choices, i), "cost_ms") >=
              number_at(json_array_get(choices, i - 1), "cost_ms"));
    }
    /* No setting is quicker than the GPU, and a full composed queue is slower than most. */
    CHECK(number_at(choices, "0.predicted.latency_ms") > 4.5);
    CHECK(number_at(choices, "0.predicted.latency_ms") <
          number_at(run, "streams.0.latency_ms.mean") / 3);
    json_t *again =
        FLIPSIM_JSON("replay %%made.csv " SMALL " --seconds 4 %s", text_at(choices, "1.options"));
    CHECK_NEAR(number_at(again, "streams.0.what_if.predicted.latency_ms"),
               number_at(choices, "1.predicted.latency_ms"), 0.01);
    json_decref(run);
    json_decref(again);
}

static void trials_give_the_same_results_for_any_number_of_jobs(void)
{
    static const char *const requests[] = {"--advise", "--path direct --sync 0 --tearing"};
    make_capture("made.csv",
                 (MadeGame){60, .composed = true, .sync_interval = 1, .cpu_ms = 4, .gpu_ms = 5});
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        json_t *runs[2];
        for (size_t k = 0; k < COUNT_OF(runs); k++) {
            runs[k] = FLIPSIM_JSON("replay %%made.csv " SMALL " --seconds 0.5 %s --jobs %zu",
                                   requests[i], 1 + 4 * k);
            json_object_del(runs[k], "host_s");
        }
        CHECK(json_equal(runs[0], runs[1]));
        json_decref(runs[0]);
        json_decref(runs[1]);
    }
}

static void what_is_missing_or_contradictory_is_said(void)
{
    static const struct {
        const char *arguments;
        int status;
        const char *words;
    } cases[] = {
        {"--sync 0", 0, "give its work with --gpu-ms"},
        {"--vrr 48-144", 0, "add --path direct"},
        {"--process GAME", 0, "game.exe, process 7"},
        {"--process 7", 0, "game.exe, process 7"},
        {"--process gam", 2, "one of game.exe (7)"},
        {"--as-recorded --fps 30", 2, "cannot go with"},
        {"--advise --sync 0", 2, "leave out"},
    };
    make_capture("made.csv",
                 (MadeGame){60, .composed = true, .cpu_ms = 9, .hides_gpu_times = true});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("replay %%made.csv " SMALL " --seconds 1 %s", cases[i].arguments);
        CHECK_EQUAL(result.status, cases[i].status);
        CHECK_CONTAINS(cases[i].status ? result.err : result.out, cases[i].words);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_unseen_three_quarters_are_predicted),
        TEST(no_override_is_fitted_to_a_guessed_refresh),
        TEST(scrambling_later_outcomes_changes_no_prediction),
        TEST(the_unchanged_closed_loop_gives_the_recording_back),
        TEST(a_what_if_takes_the_recorded_waits_out),
        TEST(our_own_capture_under_another_setting_matches_a_run),
        TEST(advice_is_ranked_and_can_be_typed_in),
        TEST(trials_give_the_same_results_for_any_number_of_jobs),
        TEST(what_is_missing_or_contradictory_is_said),
    };
    return RUN_TESTS(cases);
}
