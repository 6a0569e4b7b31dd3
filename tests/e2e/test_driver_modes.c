/* The low-latency mode, frame generation and a limiter in Present, against their closed forms. */
#include "tests/e2e/results.h"

#define GPU_BOUND "run app --timing-only --mode 640x64@240 --seconds 4 --cpu-ms 12 --gpu-ms 20 "

static json_t *run_with(const char *options)
{
    return FLIPSIM_JSON(GPU_BOUND "%s", options);
}

static void low_latency_empties_the_gpu_queue_and_keeps_the_frame_rate(void)
{
    json_t *off = run_with("--tearing --low-latency off");
    json_t *on = run_with("--tearing --low-latency on");
    CHECK_NEAR(number_at(off, "streams.0.start_to_display_ms"), 3 * 20, 1);
    CHECK_NEAR(number_at(on, "streams.0.start_to_display_ms"), 12 + 20, 1);
    CHECK_NEAR(number_at(on, "streams.0.displayed_fps") / number_at(off, "streams.0.displayed_fps"),
               1, 0.025);
    json_decref(off);
    json_decref(on);
}

static void low_latency_leaves_a_full_flip_queue_alone(void)
{
    json_t *off = run_with("--cpu-ms 1 --gpu-ms 0.2 --sync 1");
    json_t *on = run_with("--cpu-ms 1 --gpu-ms 0.2 --sync 1 --low-latency on");
    CHECK(number_at(off, "streams.0.latency_ms.mean") > 2 * 1000.0 / 240);
    CHECK_NEAR(number_at(on, "streams.0.latency_ms.mean"),
               number_at(off, "streams.0.latency_ms.mean"), 0.1);
    json_decref(off);
    json_decref(on);
}

static void generated_frames_cost_gpu_time_and_are_spread_evenly(void)
{
    for (int frames = 2; frames <= 4; frames++) {
        json_t *run =
            FLIPSIM_JSON(GPU_BOUND "--tearing --frame-generation %d --generation-ms 2", frames);
        const double group_ms = 20 + 2 * (frames - 1);
        CHECK_NEAR(number_at(run, "streams.0.displayed_fps") / (1000 * frames / group_ms), 1, 0.02);
        CHECK_NEAR(number_at(run, "streams.0.generated") / number_at(run, "streams.0.presented"),
                   1 - 1.0 / frames, 1e-9);
        CHECK(number_at(run, "streams.0.unevenness_ms") < 0.3);
        CHECK_EQUAL(number_at(run, "streams.0.dropped"), 0);
        json_decref(run);
    }
}

static void direct3d_programs_get_both_modes(void)
{
    json_t *run = FLIPSIM_JSON("run direct3d --headless --mode 320x180 --seconds 1 %s",
                               "--frame-generation 2 --low-latency on");
    CHECK_NEAR(2 * number_at(run, "streams.0.generated"), number_at(run, "streams.0.presented"), 0);
    CHECK_NEAR(number_at(run, "streams.0.displayed"), 60, 2);
    json_decref(run);
}

static void a_limiter_in_present_costs_its_whole_interval(void)
{
    json_t *before = run_with("--tearing --cpu-ms 2 --gpu-ms 5 --fps 30");
    json_t *inside = run_with("--tearing --cpu-ms 2 --gpu-ms 5 --fps 30 --limiter present");
    CHECK_NEAR(number_at(before, "streams.0.start_to_display_ms"), 2 + 5, 0.3);
    CHECK_NEAR(number_at(inside, "streams.0.start_to_display_ms"), 1000.0 / 30, 0.5);
    CHECK_NEAR(number_at(inside, "streams.0.displayed_fps"), 30, 0.3);
    CHECK_TEXT(text_at(inside, "streams.0.limit.frame_rate"), "limiter");
    json_decref(before);
    json_decref(inside);
}

static void each_mode_is_found_again_in_its_capture(void)
{
    static const char *const cases[][3] = {
        {"--tearing --frame-generation 3", "--frame-generation 1 --generation-ms 1.5", "--tearing"},
        {"--tearing --gpu-ms 5 --fps 30 --limiter present", "--fps 0", "--tearing --gpu-ms 5"},
        {"--tearing --low-latency on", "--low-latency off --frame-latency 2", "--tearing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_decref(FLIPSIM_JSON(GPU_BOUND "%s --frames-csv %%own.csv", cases[i][0]));
        json_t *guess =
            FLIPSIM_JSON("replay %%own.csv --timing-only --mode 640x64 %s", cases[i][1]);
        json_t *real = run_with(cases[i][2]);
        CHECK_NEAR(number_at(guess, "streams.0.displayed_fps") /
                       number_at(real, "streams.0.displayed_fps"),
                   1, 0.03);
        json_decref(guess);
        json_decref(real);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(low_latency_empties_the_gpu_queue_and_keeps_the_frame_rate),
        TEST(low_latency_leaves_a_full_flip_queue_alone),
        TEST(generated_frames_cost_gpu_time_and_are_spread_evenly),
        TEST(direct3d_programs_get_both_modes),
        TEST(a_limiter_in_present_costs_its_whole_interval),
        TEST(each_mode_is_found_again_in_its_capture),
    };
    return RUN_TESTS(cases);
}
