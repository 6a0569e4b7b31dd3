/* The presentation scenarios, and the account that is given of each frame. */
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define SMALL "--mode 320x180"

static void a_notification_takes_direct_flip_away_but_not_a_plane(void)
{
    json_t *partial = FLIPSIM_JSON("run game --timing-only " SMALL " --seconds %d", 5);
    CHECK_NEAR(number_at(partial, "streams.0.displayed_by_path.composed"), 120, 2);
    CHECK_NEAR(number_at(partial, "streams.0.displayed_by_path.direct"), 180, 2);
    CHECK_CONTAINS(text_at(partial, "streams.0.direct_flip_refusal"), "on top of it");
    json_t *full =
        FLIPSIM_JSON("run game --timing-only " SMALL " --set driver.direct_flip=%s", "full");
    CHECK_NEAR(number_at(full, "streams.0.displayed_by_path.overlay"), 120, 3);
    CHECK_EQUAL(number_at(full, "counters.compositions"), 0);
    /* The queue is full, so even the step into composition costs no refresh. */
    CHECK_EQUAL(number_at(partial, "streams.0.late") + number_at(full, "streams.0.late"), 0);
    json_decref(partial);
    json_decref(full);
}

static void check_same_screenshot(const char *scenario)
{
    static const char *const paths[] = {"composed", "overlay"};
    Picture pictures[2];
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        json_t *run = FLIPSIM_JSON("run %s --headless " SMALL " --path %s --screenshot %%shot.png",
                                   scenario, paths[i]);
        CHECK(json_object_get(member_at(run, "streams.0.displayed_by_path"), paths[i]));
        json_decref(run);
        pictures[i] = picture_read(scratch_path("shot.png"));
    }
    CHECK(memcmp(pictures[0].pixels, pictures[1].pixels, (size_t)4 * 320 * 180) == 0);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
}

/* Each run ends well after its last new frame. */
static void planes_show_what_the_compositor_would(void)
{
    check_same_screenshot("game --fps 2 --seconds 2.4");
    check_same_screenshot("video --seconds 0.5 --render-size 202x114");
    check_same_screenshot(
        "app --fps 2 --seconds 0.9 --window 200x100 --render-size 90x120 --scale-late");
}

static void video_on_a_plane_moves_only_its_own_bytes(void)
{
    const double frame_bytes = 1920 * 1080 * 1.5;
    json_t *run = FLIPSIM_JSON("run video --timing-only --seconds %d --path overlay", 10);
    CHECK_NEAR(number_at(run, "memory.total_bytes") / (10 * ((2 + 1) * 24 + 60) * frame_bytes), 1,
               0.03);
    CHECK_EQUAL(number_at(run, "streams.0.late"), 0);
    json_decref(run);
}

static void the_decoder_reads_its_references_as_nv12_and_changes_no_pixel(void)
{
#define DECODED                                                            \
    "run video --headless --mode 320x192 --seconds 0.5 --format %s --set " \
    "decoder.reference_frames=%g"
    static const struct {
        const char *format;
        double pixel_bytes, references;
    } cases[] = {{"NV12", 1.5, 0.125}, {"NV12", 1.5, 7.5}, {"B8G8R8A8", 4, 1.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *plain = FLIPSIM_JSON(DECODED, cases[i].format, 0.0);
        json_t *run = FLIPSIM_JSON(DECODED, cases[i].format, cases[i].references);
        const double pixels =
            number_at(run, "memory.clients.render.write_bytes") / cases[i].pixel_bytes;
        CHECK(pixels >= 12 * 320 * 192);
        CHECK_NEAR(number_at(run, "memory.clients.decoder.read_bytes") / (1.5 * pixels),
                   cases[i].references, cases[i].references / 100);
        CHECK_EQUAL(number_at(run, "memory.clients.decoder.write_bytes"), 0);
        CHECK_EQUAL(number_at(plain, "memory.clients.decoder.read_bytes"), 0);
        CHECK_TEXT(text_at(run, "heads.0.crc32"), text_at(plain, "heads.0.crc32"));
        json_decref(plain);
        json_decref(run);
    }
}

static void a_deep_flip_queue_shows_the_same_film_with_few_interrupts(void)
{
#define FILM \
    "run video --headless " SMALL " --seconds 3 --path overlay --set display.flip_queue_depth="
    json_t *shallow = FLIPSIM_JSON(FILM "%d", 1);
    json_t *deep = FLIPSIM_JSON(FILM "%d", 8);
    CHECK_TEXT(text_at(deep, "heads.0.crc32"), text_at(shallow, "heads.0.crc32"));
    CHECK(number_at(shallow, "counters.vsync_interrupts") >= 3 * 24);
    CHECK(number_at(deep, "counters.vsync_interrupts") < 24);
    json_decref(shallow);
    json_decref(deep);
}

static void an_idle_desktop_costs_scan_out_alone_or_nothing(void)
{
    json_t *awake = FLIPSIM_JSON("run idle --headless " SMALL " --seconds %d", 2);
    json_t *asleep = FLIPSIM_JSON(
        "run idle --headless " SMALL " --seconds 2 --set display.self_refresh=%s", "on");
    CHECK(number_at(awake, "counters.compositions") <= 2);
    CHECK(number_at(awake, "counters.vsync_interrupts") < 15);
    CHECK_NEAR(number_at(awake, "memory.clients.scanout.read_bytes") / (320 * 180 * 4), 120, 3);
    CHECK(number_at(asleep, "heads.0.self_refreshes") > 115);
    CHECK_TEXT(text_at(asleep, "heads.0.crc32"), text_at(awake, "heads.0.crc32"));
    json_decref(awake);
    json_decref(asleep);
}

static void the_parts_of_every_frame_sum_to_its_latency(void)
{
    static const char *const runs[] = {
        "game",
        "game --gpu-ms 20 --cpu-ms 7",
        "app --path copy --sync 0 --gpu-ms 5",
        "app --tearing --gpu-ms 3",
        "app --vrr 48-144 --fps 31",
        "video-window",
        "app --sync 3 --buffers 2 --hitch-ms 70",
    };
    static const char *const parts[] = {"MsGpuQueue", "MsGpu", "MsFlipQueue", "MsCompositor",
                                        "MsVblankWait"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_decref(FLIPSIM_JSON("run %s --timing-only " SMALL " --frames-csv %%f.csv", runs[i]));
        Table frames = table_read(scratch_path("f.csv"));
        CHECK(frames.rows > 50);
        for (size_t row = 0; row < frames.rows; row++) {
            double sum_ms = 0;
            for (size_t part = 0; part < COUNT_OF(parts); part++) {
                sum_ms += table_number(&frames, row, parts[part]);
            }
            CHECK_NEAR(sum_ms, table_number(&frames, row, "MsUntilDisplayed"), 1e-5);
            CHECK(table_number(&frames, row, "Dropped") == 0 || *table_text(&frames, row, "Cause"));
        }
        table_free(&frames);
    }
}

static void a_late_frame_names_its_cause(void)
{
    static const struct {
        const char *arguments, *cause;
    } cases[] = {
        {"app --gpu-ms 20", "gpu"},
        {"app --cpu-ms 20", "cpu"},
        {"app --fps 30 --hitch-ms 40", "cpu"},
        {"game --fps 60 --seconds 3", "compositor"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *run = FLIPSIM_JSON("run %s --timing-only " SMALL, cases[i].arguments);
        json_t *causes = member_at(run, "streams.0.late_by_cause");
        CHECK(json_object_size(causes) == 1 && json_object_get(causes, cases[i].cause));
        json_decref(run);
    }
}

static void bad_ranges_are_refused(void)
{
    static const char *const cases[][2] = {
        {"--vrr 144", "LOW-HIGH"},
        {"--vrr 144-48", "the lower first"},
        {"--vrr 48-144 --mode 640x480@30", "below the range"},
        {"--damage 5 --format NV12", "--damage needs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("run app --timing-only %s", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_notification_takes_direct_flip_away_but_not_a_plane),
        TEST(planes_show_what_the_compositor_would),
        TEST(video_on_a_plane_moves_only_its_own_bytes),
        TEST(the_decoder_reads_its_references_as_nv12_and_changes_no_pixel),
        TEST(a_deep_flip_queue_shows_the_same_film_with_few_interrupts),
        TEST(an_idle_desktop_costs_scan_out_alone_or_nothing),
        TEST(the_parts_of_every_frame_sum_to_its_latency),
        TEST(a_late_frame_names_its_cause),
        TEST(bad_ranges_are_refused),
    };
    return RUN_TESTS(cases);
}
