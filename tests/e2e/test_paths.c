/* `run`, against arithmetic. */
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define SMALL "--mode 640x480@60 --headless"
#define SCREEN_BYTES (1920.0 * 1080 * 4)
#define REFRESH_MS (1000.0 / 60)

static double run_number(const char *arguments, const char *path)
{
    json_t *run = FLIPSIM_JSON("run app --timing-only %s", arguments);
    const double number = number_at(run, path);
    json_decref(run);
    return number;
}

static void paths_move_six_four_and_two_screens_a_frame(void)
{
    static const struct {
        const char *path;
        double screens, copied, composed;
    } cases[] = {{"copy", 6, 1, 1},
                 {"composed", 4, 0, 1},
                 {"direct", 2, 0, 0},
                 {"overlay", 2, 0, 0},
                 {"exclusive", 2, 0, 0}};
    for (size_t round = 0; round < 2 * COUNT_OF(cases); round++) {
        const size_t i = round / 2;
        const int scale = round % 2 ? 2 : 1;
        json_t *run =
            FLIPSIM_JSON("run app --timing-only --seconds 2 --fps 60 --mode %dx%d --path %s",
                         1920 * scale, 1080 * scale, cases[i].path);
        const double all_frames = 120 * SCREEN_BYTES * scale * scale;
        CHECK_NEAR(number_at(run, "memory.total_bytes") / all_frames, cases[i].screens,
                   0.03 * cases[i].screens);
        CHECK_EQUAL(number_at(run, "memory.clients.scanout.read_bytes"), all_frames);
        CHECK_EQUAL(number_at(run, "memory.clients.render.write_bytes"), all_frames);
        CHECK_NEAR(number_at(run, "memory.clients.blit.write_bytes") / all_frames, cases[i].copied,
                   0.01);
        CHECK_NEAR(number_at(run, "memory.clients.compositor.read_bytes") / all_frames,
                   cases[i].composed, 0.01);
        CHECK(json_object_get(member_at(run, "streams.0.displayed_by_path"), cases[i].path));
        CHECK(json_is_null(member_at(run, "heads.0.crc32")));
        json_decref(run);
    }
}

static void composition_costs_one_refresh(void)
{
    const double direct_ms =
        run_number("--seconds 1 --fps 60 --path direct", "streams.0.latency_ms.p50");
    CHECK_NEAR(direct_ms, REFRESH_MS - 1, 0.01);
    CHECK_NEAR(run_number("--seconds 1 --fps 60 --path composed", "streams.0.latency_ms.p50"),
               direct_ms + REFRESH_MS, 0.01);
}

static void the_compositor_keeps_its_vblank_beside_long_work(void)
{
    json_t *run = FLIPSIM_JSON(
        "run app --timing-only --seconds 2 --path composed --gpu-ms %d --frames-csv %%long.csv",
        40);
    Table frames = table_read(scratch_path("long.csv"));
    CHECK(frames.rows > 40 && number_at(run, "counters.preemptions") > 40);
    for (size_t row = 0; row < frames.rows; row++) {
        CHECK(table_number(&frames, row, "MsUntilDisplayed") -
                  table_number(&frames, row, "MsUntilRenderComplete") <
              2 * REFRESH_MS);
    }
    table_free(&frames);
    json_decref(run);
}

/* The strip at the left edge has a new colour in every frame. */
static size_t count_tear_lines(const char *arguments, double *torn_frames)
{
    json_t *run = FLIPSIM_JSON("run " SMALL
                               " --seconds 0.5 --fps 200 --path direct %s --screenshot %%tear.png",
                               arguments);
    *torn_frames = number_at(run, "heads.0.torn_frames");
    json_decref(run);
    Picture picture = picture_read(scratch_path("tear.png"));
    size_t tears = 0;
    for (uint32_t y = 1; y < picture.height; y++) {
        tears += picture_at(&picture, 0, y) != picture_at(&picture, 0, y - 1);
    }
    free(picture.pixels);
    return tears;
}

static void tearing_shows_only_when_allowed(void)
{
    double torn_frames = 0;
    CHECK_NEAR(count_tear_lines("--sync 0 --tearing", &torn_frames), 200.0 / 60, 1.4);
    CHECK_EQUAL(torn_frames, 30);
    const char *const whole[] = {"--sync 1", "--sync 1 --tearing", "--sync 0"};
    for (size_t i = 0; i < COUNT_OF(whole); i++) {
        CHECK_EQUAL(count_tear_lines(whole[i], &torn_frames), 0);
        CHECK_EQUAL(torn_frames, 0);
    }
}

static Table frames_of(const char *arguments)
{
    json_decref(
        FLIPSIM_JSON("run app " SMALL " --seconds 0.4 %s --frames-csv %%frames.csv", arguments));
    return table_read(scratch_path("frames.csv"));
}

static void every_path_scans_out_the_same_pictures(void)
{
    const char *const others[] = {"--path composed", "--path copy", "--path exclusive"};
    Table direct = frames_of("--path direct");
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Table other = frames_of(others[i]);
        for (size_t row = 0; row < 20; row++) {
            CHECK_EQUAL(strlen(table_text(&direct, row, "FrameCrc32")), 8);
            CHECK_TEXT(table_text(&other, row, "FrameCrc32"),
                       table_text(&direct, row, "FrameCrc32"));
            CHECK(strcmp(table_text(&other, row, "FrameCrc32"),
                         table_text(&other, row + 1, "FrameCrc32")) != 0);
        }
        table_free(&other);
    }
    table_free(&direct);
}

static json_t *demo_with(const char *arguments)
{
    json_t *run = FLIPSIM_JSON("run --mode 320x200 --seconds 4.5 --tearing --fps 97 %s", arguments);
    json_object_del(run, "host_s");
    return run;
}

static void runs_are_identical_with_or_without_simd_and_pixels(void)
{
    json_t *runs[] = {demo_with("--headless"), demo_with("--headless"),
                      demo_with("--headless --set host.simd=off"), demo_with("--timing-only")};
    CHECK(json_equal(runs[0], runs[1]));
    CHECK(json_equal(runs[0], runs[2]));
    CHECK(!json_equal(runs[0], runs[3]));
    json_object_set_new(member_at(runs[0], "heads.0"), "crc32", json_null());
    CHECK(json_equal(runs[0], runs[3]));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_decref(runs[i]);
    }
}

static void the_demo_loses_direct_flip_under_its_pop_up(void)
{
    json_t *run = FLIPSIM_JSON("run %s --timing-only --mode 320x200", "demo");
    CHECK_NEAR(number_at(run, "streams.0.displayed_by_path.composed"), 120, 3);
    CHECK_NEAR(number_at(run, "streams.0.displayed_by_path.direct"), 180, 3);
    CHECK_CONTAINS(text_at(run, "streams.0.direct_flip_refusal"), "on top");
    CHECK_EQUAL(number_at(run, "streams.0.dropped"), 0);
    json_decref(run);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(paths_move_six_four_and_two_screens_a_frame),

        TEST(composition_costs_one_refresh),

        TEST(the_compositor_keeps_its_vblank_beside_long_work),
        TEST(tearing_shows_only_when_allowed),
        TEST(every_path_scans_out_the_same_pictures),
        TEST(runs_are_identical_with_or_without_simd_and_pixels),
        TEST(the_demo_loses_direct_flip_under_its_pop_up),
    };
    return RUN_TESTS(cases);
}
