/* DXGI's calls as recordings, as what-ifs and as statements. */
#include <stdlib.h>
#include <string.h>

#include "tests/api/dxgi_fixture.h"
#include "tests/trace/replays.h"

/* It thinks for 5 ms a frame, so it makes 200 a second unless Present holds it back. */
static void record(FsDxgiSwapChainDesc1 desc, uint32_t interval, uint32_t flags, bool fullscreen)
{
    const FsMachine machine = small_machine("128x96@60", NULL, NULL);
    OK(fs_machine_record(machine, scratch_path("trace").text, NULL));
    const App app = app_beside(machine, WHOLE_SCREEN, desc);
    CHECK_EQUAL(fs_dxgi_create_swap_chain(app.device, app.window, &CHAIN(2, 2), 0, &(FsHandle){0}) <
                    0,
                true);
    OK(fs_dxgi_set_fullscreen_state(app.chain, fullscreen));
    OK(fs_dxgi_resize_buffers(app.chain, 0, 0, 0, 0, desc.flags));
    CHECK_EQUAL(fs_dxgi_present(app.chain, 5, 0), INVALID);
    const FsAllocation back = app_buffer(&app, 0);
    for (uint32_t frame = 0; frame < 60; frame++) {
        OK(fs_machine_advance(machine, 5000000));
        OK(fs_kmt_color_fill(app.device, back, NULL, frame));
        OK(fs_dxgi_present(app.chain, interval, flags));
    }
    OK(fs_release(machine));
}

/* No call may change its result, since the program is held to the rules of its own chain. */
static void check_what_if(const char *options, const char *mode, double frame_s)
{
    Result result = FLIPSIM("replay %%trace --headless --frames-csv %%f.csv %s", options);
    CHECK(!strstr(result.err, "unlike the recording"));
    check_result(result, 0, "");
    Table table = table_read(scratch_path("f.csv"));
    REQUIRE(table.rows > 50);
    CHECK_TEXT(table_text(&table, 50, "Runtime"), "DXGI");
    CHECK_TEXT(table_text(&table, 50, "PresentMode"), mode);
    CHECK_NEAR(table_number(&table, 50, "TimeInSeconds") -
                   table_number(&table, 20, "TimeInSeconds"),
               30 * frame_s, 0.002);
    table_free(&table);
}

static void a_what_if_reaches_a_copy_chain(void)
{
    record(CHAIN(DISCARD, 1), 1, 0, false);
    json_t *report = check_replays("trace");
    CHECK_EQUAL(json_array_size(member_at(report, "streams")), 1);
    json_decref(report);
    check_what_if("", "Composed: Copy with GPU GDI", 1.0 / 60);
    check_what_if("--path composed", "Composed: Flip", 1.0 / 60);
    check_what_if("--path direct --sync 2", "Hardware: Independent Flip", 2.0 / 60);
    check_what_if("--path direct --sync 0 --tearing", "Hardware: Independent Flip", 0.005);
    check_what_if("--path overlay", "Hardware Composed: Independent Flip", 1.0 / 60);
    record(CHAIN(SEQUENTIAL, 1), 1, 0, false);
    check_what_if("--path direct", "Composed: Copy with GPU GDI", 1.0 / 60);
}

static void a_what_if_drops_the_flags_that_it_bars(void)
{
    record(CHAIN(FLIP_DISCARD, 2, .flags = TEARING), 0, FS_DXGI_PRESENT_ALLOW_TEARING, false);
    check_what_if("", "Hardware: Independent Flip", 0.005);
    check_what_if("--path exclusive", "Hardware: Legacy Flip", 0.005);
    check_what_if("--sync 1", "Hardware: Independent Flip", 1.0 / 60);
    check_what_if("--path copy --sync 1", "Composed: Copy with GPU GDI", 1.0 / 60);
}

static void a_what_if_takes_a_chain_out_of_full_screen(void)
{
    record(CHAIN(DISCARD, 2), 1, 0, true);
    check_what_if("", "Hardware: Legacy Flip", 1.0 / 60);
    check_what_if("--path direct", "Hardware: Independent Flip", 1.0 / 60);
    check_what_if("--path copy", "Composed: Copy with GPU GDI", 1.0 / 60);
}

#define APPLICATION(name, left, effect, interval)                                 \
    "application " name "\n"                                                      \
    "  fs_kmt_create_device 0 0 as=gpu\n"                                         \
    "  fs_window_create " left ",0,32,32 as=window\n"                             \
    "  fs_dxgi_create_swap_chain gpu window format=B8G8R8A8_UNORM buffer_count=2" \
    " swap_effect=" effect " as=chain\n"                                          \
    "  fs_dxgi_get_buffer chain 0 as=back\n"                                      \
    "  fs_dxgi_present chain 5 expect=FS_DXGI_ERROR_INVALID_CALL\n"               \
    "  repeat\n"                                                                  \
    "    fs_kmt_color_fill gpu back color=0xff336699\n"                           \
    "    fs_dxgi_present1 chain " interval " dirty_rects=0,0,32,16,0,16,32,16\n"  \
    "  end\n"                                                                     \
    "end\n"

static void applications_wait_in_present_side_by_side(void)
{
    scratch_text("two.scenario", APPLICATION("fast", "0", "flip_sequential", "1")
                                     APPLICATION("slow", "40", "sequential", "3"));
    json_t *report =
        FLIPSIM_JSON("run %s --headless --mode 128x96@60 --seconds 2", "%two.scenario");
    CHECK_EQUAL(json_array_size(member_at(report, "streams")), 2);
    CHECK_TEXT(json_string_value(member_at(report, "streams.1.application")), "slow");
    CHECK_NEAR(number_at(report, "streams.0.displayed_fps"), 60, 1.5);
    CHECK_NEAR(number_at(report, "streams.1.displayed_fps"), 20, 1.5);
    json_decref(report);
}

static void a_present_duration_sets_the_refresh_rate(void)
{
    scratch_text("film.scenario",
                 "fs_kmt_create_device 0 0 as=gpu\n"
                 "fs_window_create 0,0,128,96 as=window\n"
                 "fs_dxgi_create_swap_chain gpu window format=B8G8R8A8_UNORM buffer_count=3"
                 " swap_effect=flip_discard as=chain\n"
                 "fs_dxgi_set_present_duration chain 208333\n"
                 "repeat\n"
                 "  fs_dxgi_present chain 1 use_duration\n"
                 "end\n");
    json_t *report = FLIPSIM_JSON("run %s --headless --mode 128x96@60 --vrr 40-60 --seconds 2",
                                  "%film.scenario");
    CHECK_NEAR(number_at(report, "streams.0.displayed_fps"), 48, 1);
    json_decref(report);
}

/* The chain is released in full screen, with a frame still on the way. */
static void an_application_waits_and_then_releases_its_chain(void)
{
    scratch_text("ends.scenario",
                 "application brief\n"
                 "  fs_kmt_create_device 0 0 as=gpu\n"
                 "  fs_window_create 0,0,64,64 as=window\n"
                 "  fs_dxgi_create_swap_chain gpu window format=B8G8R8A8_UNORM buffer_count=2"
                 " swap_effect=flip_discard flags=frame_latency_waitable_object as=chain\n"
                 "  fs_dxgi_set_fullscreen_state chain on\n"
                 "  fs_dxgi_resize_buffers chain flags=frame_latency_waitable_object\n"
                 "  fs_dxgi_get_frame_latency_waitable_object chain as=ready\n"
                 "  fs_dxgi_get_buffer chain 0 as=back\n"
                 "  repeat 10\n"
                 "    fs_event_wait ready 1000000000\n"
                 "    fs_kmt_color_fill gpu back color=0xffff0000\n"
                 "    fs_dxgi_present chain 1\n"
                 "  end\n"
                 "  fs_release chain\n"
                 "  fs_release back\n"
                 "  fs_release ready\n"
                 "end\n");
    json_t *report =
        FLIPSIM_JSON("run %s --headless --mode 128x96@60 --seconds 0.5 --screenshot %%last.png",
                     "%ends.scenario");
    Picture picture = picture_read(scratch_path("last.png"));
    CHECK_EQUAL(number_at(report, "streams.0.presented"), 10);
    CHECK(picture.pixels[2] < 0x80); /* the red byte of the desktop, and not of the frames */
    free(picture.pixels);
    json_decref(report);
}

/* The frame misses the compositor, which starts early, so a frame latency of 1 halves the rate. */
static void waiting_for_the_frame_latency_is_not_the_applications_pace(void)
{
    static const char *const waits[][3] = {
        {"flags=frame_latency_waitable_object",
         "fs_dxgi_get_frame_latency_waitable_object chain as=ready",
         "fs_event_wait ready 1000000000"},
        {"", "fs_dxgi_device_set_maximum_frame_latency gpu 1", ""}};
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "fs_kmt_create_device 0 0 as=gpu\n"
                 "fs_window_create 0,0,64,64 as=window\n"
                 "fs_dxgi_create_swap_chain gpu window format=B8G8R8A8_UNORM buffer_count=2"
                 " swap_effect=flip_discard %s as=chain\n"
                 "%s\nrepeat\n%s\nfs_kmt_draw_work gpu duration_ns=8000000\n"
                 "fs_dxgi_present chain 1\nend\n",
                 waits[i][0], waits[i][1], waits[i][2]);
        scratch_text("held.scenario", text);
        json_t *report = FLIPSIM_JSON(
            "run %s --headless --mode 128x96@60 --seconds 2 --path composed", "%held.scenario");
        CHECK_NEAR(number_at(report, "streams.0.displayed_fps"), 30, 1.5);
        CHECK_TEXT(json_string_value(member_at(report, "streams.0.limit.frame_rate")), "queue");
        json_decref(report);
    }
}

static void a_what_if_leaves_video_in_the_flip_model(void)
{
    scratch_text("video.scenario", "fs_kmt_create_device 0 0 as=gpu\n"
                                   "fs_window_create 0,0,64,64 as=window\n"
                                   "fs_dxgi_create_swap_chain gpu window format=NV12 buffer_count=3"
                                   " swap_effect=flip_discard as=chain\n"
                                   "repeat 10\n"
                                   "  fs_dxgi_present chain 1\n"
                                   "end\n");
    json_t *report = FLIPSIM_JSON("run %s --headless --mode 128x96@60 --seconds 1 --path copy",
                                  "%video.scenario");
    CHECK_EQUAL(number_at(report, "streams.0.presented"), 10);
    json_decref(report);
}

static void a_call_that_failed_in_a_loop_fails_the_replay(void)
{
    const char *failure = "fs_present: it answered FS_ERR_DEVICELOST";
    check_result(
        FLIPSIM("run direct3d --headless --mode 128x96@60 --inject corrupt@0.1 --record %s",
                "%failed.trace"),
        2, failure);
    check_result(FLIPSIM("replay %s --headless", "%failed.trace"), 2, failure);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_what_if_reaches_a_copy_chain),
        TEST(a_what_if_drops_the_flags_that_it_bars),
        TEST(a_what_if_takes_a_chain_out_of_full_screen),
        TEST(applications_wait_in_present_side_by_side),
        TEST(a_present_duration_sets_the_refresh_rate),
        TEST(an_application_waits_and_then_releases_its_chain),
        TEST(waiting_for_the_frame_latency_is_not_the_applications_pace),
        TEST(a_what_if_leaves_video_in_the_flip_model),
        TEST(a_call_that_failed_in_a_loop_fails_the_replay),
    };
    return RUN_TESTS(cases);
}
