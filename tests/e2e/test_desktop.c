/* `run desktop`: the same pictures however they are made. */
#include <stdlib.h>
#include <string.h>

#include "api/blocking.h"
#include "driver/runtime/gdi_surface.h"
#include "tests/driver/rig.h"
#include "tests/e2e/results.h"
#include "workloads/desktop/desktop.h"

/* The animation keeps its pace at any frame rate, so a low one sees more of it for less. */
#define RUN "run desktop --mode 800x450@10 --seconds 4 --headless "

enum {
    COMPARED_FRAMES = 35
};

static json_t *results_with(const char *arguments)
{
    json_t *run = FLIPSIM_JSON(RUN "%s", arguments);
    json_object_del(run, "host_s");
    return run;
}

static void results_are_identical_with_or_without_simd_and_pixels(void)
{
    json_t *runs[] = {results_with(""), results_with("--set host.simd=off"),
                      results_with("--timing-only")};
    CHECK(number_at(runs[0], "counters.gdi_commands") > 0);
    CHECK(number_at(runs[0], "counters.dma_bytes_saved_fragments") > 0);
    CHECK(json_equal(runs[0], runs[1]));
    json_object_set_new(member_at(runs[0], "heads.0"), "crc32", json_null());
    CHECK(json_equal(runs[0], runs[2]));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_decref(runs[i]);
    }
}

static Table frames_with(const char *arguments)
{
    json_decref(FLIPSIM_JSON(RUN "%s --frames-csv %%frames.csv", arguments));
    return table_read(scratch_path("frames.csv"));
}

static void frames_do_not_depend_on_the_path_or_the_dma_buffers(void)
{
    const char *const others[] = {"--set driver.dma_buffer_bytes=128",
                                  "--set driver.reuse_fragments=off --set driver.reuse_state=off",
                                  "--path composed", "--path copy"};
    Table usual = frames_with("");
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Table other = frames_with(others[i]);
        for (size_t row = 0; row < COMPARED_FRAMES; row++) {
            const char *crc = table_text(&usual, row, "FrameCrc32");
            CHECK_TEXT(table_text(&other, row, "FrameCrc32"), crc);
            CHECK(strcmp(table_text(&usual, row + 1, "FrameCrc32"), crc) != 0);
        }
        table_free(&other);
    }
    table_free(&usual);
}

static void no_mode_draws_a_message_from_the_driver(void)
{
    const char *const modes[] = {"64x64",   "65x67",    "333x777",   "64x4096",
                                 "4096x64", "1366x768", "1920x1080", "3840x2160"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Result result = FLIPSIM("run desktop --timing-only --seconds 10 --mode %s@20", modes[i]);
        CHECK_EQUAL(result.status, 0);
        CHECK_TEXT(result.err, "");
        result_free(&result);
    }
}

static void a_lack_of_memory_is_reported(void)
{
    Result result = FLIPSIM("run desktop --timing-only --set memory.system_mib=%d", 4);
    CHECK(result.status > 0);
    CHECK_CONTAINS(result.err, "memory.system_mib");
    result_free(&result);
}

/* A new desktop has nothing to keep, so its first frame is a full repaint. */
static bool equals_a_full_repaint(Gdi *gdi, Allocation *target, uint64_t scene_ps)
{
    const Rect screen = gdi_whole(target).rect;
    const size_t screen_bytes = (size_t)rect_width(screen) * rect_height(screen) * 4;
    uint8_t *pixels = malloc(2 * screen_bytes);
    Desktop *fresh = NULL;
    REQUIRE(pixels && BLOCKING(gdi_read_back, gdi, target, pixels) == STATUS_SUCCESS);
    REQUIRE(desktop_create(gdi->device, screen, &fresh) == STATUS_SUCCESS);
    REQUIRE(desktop_draw(fresh, target, scene_ps) == STATUS_SUCCESS);
    REQUIRE(BLOCKING(gdi_read_back, gdi, target, pixels + screen_bytes) == STATUS_SUCCESS);
    const bool equal = memcmp(pixels, pixels + screen_bytes, screen_bytes) == 0;
    desktop_destroy(fresh);
    free(pixels);
    return equal;
}

static void check_repainting(uint32_t width, uint32_t height, uint32_t longest_step_ms)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *target = rig_canvas(rig, width, height);
    Gdi *gdi = NULL;
    Desktop *desktop = NULL;
    REQUIRE(gdi_create(device, &gdi) == STATUS_SUCCESS);
    REQUIRE(desktop_create(device, rect_at(0, 0, width, height), &desktop) == STATUS_SUCCESS);
    Random random = {width};
    uint64_t scene_ps = 0;
    for (uint32_t frame = 1; frame <= 200; frame++) {
        scene_ps += random_below(&random, longest_step_ms) * PS_PER_MS;
        REQUIRE(desktop_draw(desktop, target, scene_ps) == STATUS_SUCCESS);
        if (frame % 20 == 0 && !CHECK(equals_a_full_repaint(gdi, target, scene_ps))) {
            break;
        }
    }
    desktop_destroy(desktop);
    gdi_destroy(gdi);
    allocation_release(target);
    device_destroy(device);
    rig_destroy(rig);
}

static void repainting_what_changed_equals_repainting_everything(void)
{
    check_repainting(1280, 720, 110);
    check_repainting(333, 211, 110);
    check_repainting(801, 451, 5000);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(results_are_identical_with_or_without_simd_and_pixels),
        TEST(frames_do_not_depend_on_the_path_or_the_dma_buffers),
        TEST(no_mode_draws_a_message_from_the_driver),
        TEST(a_lack_of_memory_is_reported),
        TEST(repainting_what_changed_equals_repainting_everything),
    };
    return RUN_TESTS(cases);
}
