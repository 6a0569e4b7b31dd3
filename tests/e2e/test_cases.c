/* The worked examples of docs/guide/pacing.md. Every answer follows from arithmetic. */
#include <math.h>

#include "sim/settings/settings.h"
#include "tests/e2e/results.h"

#define REFRESH_MS (1000.0 / 60)
#define LATENCY "streams.0.latency_ms.p50"
#define FPS "streams.0.displayed_fps"

/* What the driver adds to a frame that finds the GPU idle and is shown as soon as it is ready. */
static double delays_ms(void)
{
    const Settings usual = settings_default();
    return (usual.driver_submit_latency_us + usual.driver_flip_latency_us) / 1000;
}

/* Pacing does not depend on the number of pixels, so most of these use few. */
static json_t *run(const char *arguments)
{
    return FLIPSIM_JSON("run app --timing-only --mode 640x360 --frames-csv %%f.csv %s", arguments);
}

static double figure(const char *arguments, const char *path)
{
    json_t *result = run(arguments);
    const double number = number_at(result, path);
    json_decref(result);
    return number;
}

static void composition_adds_a_refresh_and_an_overlay_does_not(void)
{
#define GAME "--seconds 20 --fps 47.3 --sync 0 --gpu-ms 2 --path "
    const double direct_ms = figure(GAME "direct", "streams.0.latency_ms.mean");
    CHECK_NEAR(direct_ms, 2 + REFRESH_MS / 2, 0.15);
    CHECK_NEAR(figure(GAME "composed", "streams.0.latency_ms.mean"), direct_ms + REFRESH_MS, 0.25);
    CHECK_NEAR(figure(GAME "overlay", "streams.0.latency_ms.mean"), direct_ms, 0.001);
}

static void each_step_of_frame_latency_adds_a_refresh(void)
{
    for (int frames = 1; frames <= 3; frames++) {
        json_t *result = FLIPSIM_JSON("run app --timing-only --seconds 2 --path direct --buffers 4 "
                                      "--cpu-ms 2 --gpu-ms 2 --frame-latency %d",
                                      frames);
        CHECK_NEAR(number_at(result, FPS), 60, 0.5);
        CHECK_NEAR(number_at(result, LATENCY), frames * REFRESH_MS - 2, 0.02);
        CHECK_NEAR(number_at(result, "streams.0.latency_parts_ms.flip_queue"),
                   (frames - 1) * REFRESH_MS, 0.5);
        CHECK_TEXT(text_at(result, "streams.0.limit.frame_rate"), "vsync");
        json_decref(result);
    }
}

static void frame_latency_one_stops_cpu_and_gpu_overlapping(void)
{
#define HEAVY "--path direct --sync 0 --tearing --cpu-ms 6 --gpu-ms 17 --frame-latency "
    json_t *three = run(HEAVY "3");
    json_t *one = run(HEAVY "1");
    CHECK_NEAR(number_at(three, FPS), 1000.0 / 17, 0.4);
    CHECK_NEAR(number_at(one, FPS), 1000.0 / (6 + 17), 0.4);
    CHECK_TEXT(text_at(three, "streams.0.limit.frame_rate"), "gpu");
    CHECK_TEXT(text_at(one, "streams.0.limit.frame_rate"), "frame_latency");
    json_decref(three);
    json_decref(one);
}

static void a_gpu_bound_game_waits_in_the_gpu_queue(void)
{
    json_t *result = run("--path direct --sync 0 --tearing --cpu-ms 1 --gpu-ms 8.7");
    CHECK_NEAR(number_at(result, "streams.0.start_to_display_ms"), 3 * 8.7, 0.15);
    CHECK_NEAR(number_at(result, "streams.0.latency_parts_ms.gpu_queue"), 2 * 8.7 - 1, 0.15);
    CHECK_TEXT(text_at(result, "streams.0.limit.latency"), "gpu_queue");
    CHECK_CONTAINS(text_at(result, "streams.0.limit.sentence"), "GPU queue");
    json_decref(result);
}

static void a_catch_up_frame_grows_the_queue_for_good(void)
{
    json_t *result =
        run("--mode 640x360@120 --path direct --fps 60 --sync 2 --hitch-ms 20 --catch-up");
    CHECK_EQUAL(number_at(result, "streams.0.late"), 1);
    CHECK_EQUAL(number_at(result, "streams.0.late_by_cause.cpu"), 1);
    json_decref(result);
    Table frames = table_read(scratch_path("f.csv"));
    const double before_ms = table_number(&frames, 50, "MsUntilDisplayed");
    CHECK(frames.rows > 290);
    for (size_t row = 70; row < frames.rows; row++) {
        CHECK_NEAR(table_number(&frames, row, "MsBetweenDisplayChange"), REFRESH_MS, 0.001);
        CHECK_NEAR(table_number(&frames, row, "MsUntilDisplayed"), before_ms + REFRESH_MS, 0.001);
    }
    table_free(&frames);
}

static void back_pressure_fills_the_queue_and_a_limiter_does_not(void)
{
    json_t *limited = run("--fps 30");
    json_t *synced = run("--sync 2");
    CHECK_NEAR(number_at(limited, FPS), 30, 0.3);
    CHECK_NEAR(number_at(synced, FPS), 30, 0.3);
    CHECK(number_at(limited, LATENCY) < 2 * REFRESH_MS);
    CHECK_NEAR(number_at(synced, LATENCY), 3 * 2 * REFRESH_MS - 1, 0.02);
    CHECK_TEXT(text_at(limited, "streams.0.limit.frame_rate"), "limiter");
    CHECK_TEXT(text_at(synced, "streams.0.limit.latency"), "flip_queue");
    json_decref(limited);
    json_decref(synced);
}

static void a_cap_below_the_range_s_top_keeps_the_queue_empty(void)
{
#define VRR "--mode 1920x1080@144 --vrr 48-144 --path direct --gpu-ms 2 --seconds 2 --fps "
    CHECK_NEAR(figure(VRR "138", LATENCY), 2 + delays_ms(), 0.02);
    CHECK_NEAR(figure(VRR "150", LATENCY), 3 * 1000.0 / 144 - 1, 0.02);
}

static void sixty_frames_on_a_television_lose_one_every_16_7_s(void)
{
    json_t *result = run("--seconds 52 --mode 128x64@59.94 --fps 60 --sync 0 --path direct");
    CHECK_EQUAL(number_at(result, "streams.0.dropped_by_cause.superseded"), 3);
    json_decref(result);
    Table frames = table_read(scratch_path("f.csv"));
    double last_s = 0;
    for (size_t row = 0; row < frames.rows; row++) {
        if (table_number(&frames, row, "Dropped") == 1) {
            const double time_s = table_number(&frames, row, "TimeInSeconds");
            CHECK(last_s == 0 || fabs(time_s - last_s - 1 / (60 - 59.94)) < 0.05);
            CHECK_TEXT(table_text(&frames, row, "Cause"), "superseded");
            last_s = time_s;
        }
    }
    table_free(&frames);
}

static void film_is_repeated_to_stay_inside_the_range(void)
{
    static const char *const settings[] = {"on", "off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        json_t *result = FLIPSIM_JSON(
            "run app --timing-only --vrr 48-144 --fps 24 --seconds 2 --set driver.pace_repeats=%s",
            settings[i]);
        CHECK_EQUAL(number_at(result, "streams.0.dropped"), 0);
        CHECK_EQUAL(number_at(result, "streams.0.displayed"), 48);
        CHECK(number_at(result, "heads.0.refresh_interval_ms.most") < 1000.0 / 48 + 0.001);
        CHECK(number_at(result, "heads.0.refresh_interval_ms.least") > 1000.0 / 144 - 0.001);
        /* Paced repeats leave each frame nothing to wait for but its GPU time and the driver. */
        CHECK(i == 1 || number_at(result, LATENCY) < 1.02 + delays_ms());
        json_decref(result);
    }
}

static void an_overlay_pays_only_when_much_changes(void)
{
    static const int damages_pct[] = {5, 50, 100};
    const double screen = 1920.0 * 1080 * 4;
    const double window = 1280.0 * 720 * 4;
    for (size_t i = 0; i < COUNT_OF(damages_pct); i++) {
#define WINDOW "run app --timing-only --seconds 6 --window 1280x720 --damage %d --path "
        json_t *composed = FLIPSIM_JSON(WINDOW "composed", damages_pct[i]);
        json_t *overlay = FLIPSIM_JSON(WINDOW "overlay", damages_pct[i]);
        const double damage = window * damages_pct[i] / 100;
        CHECK_NEAR(number_at(composed, "memory.total_bytes") / 360 / (screen + 3 * damage), 1,
                   0.03);
        CHECK_NEAR(number_at(overlay, "memory.total_bytes") / 360 / (screen + window + damage), 1,
                   0.03);
        CHECK(number_at(overlay, "streams.0.displayed_by_path.overlay") > 355);
        json_decref(composed);
        json_decref(overlay);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(composition_adds_a_refresh_and_an_overlay_does_not),
        TEST(each_step_of_frame_latency_adds_a_refresh),
        TEST(frame_latency_one_stops_cpu_and_gpu_overlapping),
        TEST(a_gpu_bound_game_waits_in_the_gpu_queue),
        TEST(a_catch_up_frame_grows_the_queue_for_good),
        TEST(back_pressure_fills_the_queue_and_a_limiter_does_not),
        TEST(a_cap_below_the_range_s_top_keeps_the_queue_empty),
        TEST(sixty_frames_on_a_television_lose_one_every_16_7_s),
        TEST(film_is_repeated_to_stay_inside_the_range),
        TEST(an_overlay_pays_only_when_much_changes),
    };
    return RUN_TESTS(cases);
}
