/* The real window, on a virtual X server, driven by real key presses. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/util/endian.h"
#include "tests/e2e/made_capture.h"
#include "tests/e2e/results.h"

#define BEAM_COLOR 0xfffff27a

enum {
    SCREEN_WIDTH = 1280,
    SCREEN_HEIGHT = 800,
    TRIES = 600,
    RETRY_US = 50000,

    /* Lines of the timeline panel, from the bottom of the window. */
    CPU_ROW_TOP_PX = 186,
    CPU_ROW_MIDDLE_PX = 180,
    GPU_ROW_TOP_PX = 165,
};

typedef struct Title {
    char text[256];
} Title;

static Process start_x_server(void)
{
    /* It would otherwise restart as each xdotool leaves, and turn away a viewer that came then. */
    const Process server = process_start(
        "Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 %dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    char display[32] = "";
    for (int tries = 0; tries < TRIES && !*display; tries++, usleep(RETRY_US)) {
        char *number = read_whole_file(server.out.text, NULL);
        if (number && strchr(number, '\n')) {
            snprintf(display, sizeof display, ":%ld", strtol(number, NULL, 10));
        }
        free(number);
    }
    REQUIRE(*display);
    setenv("DISPLAY", display, 1);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    /* An OpenGL driver is not ours to test, and the libraries behind SDL leak. */
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    return server;
}

static void stop_x_server(Process server)
{
    kill(server.id, SIGTERM);
    Result result = process_wait(server);
    result_free(&result);
}

static Title wait_for_title(const char *part)
{
    Title title = {""};
    for (int tries = 0; tries < TRIES && !strstr(title.text, part); tries++) {
        usleep(RETRY_US);
        Result result =
            process_wait(process_start("xdotool search --name ^flipsim: getwindowname"));
        snprintf(title.text, sizeof title.text, "%s", result.out);
        result_free(&result);
    }
    CHECK_CONTAINS(title.text, part);
    return title;
}

/* With no window manager, the keyboard follows the pointer. */
static void press(const char *key)
{
    Result result = process_wait(
        process_start("xdotool mousemove %d %d key %s", SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2, key));
    CHECK_EQUAL(result.status, 0);
    result_free(&result);
}

static void xdotool(const char *arguments)
{
    Result result = process_wait(process_start("xdotool search --name ^flipsim: %s", arguments));
    CHECK_EQUAL(result.status, 0);
    result_free(&result);
}

static long number_in(Title title, const char *label)
{
    const char *found = strstr(title.text, label);
    REQUIRE(found);
    return strtol(found + strlen(label), NULL, 10);
}

static Title wait_for_number(const char *before, long number, const char *after)
{
    char part[64];
    snprintf(part, sizeof part, "%s%ld%s", before, number, after);
    return wait_for_title(part);
}

/* Presses a key that saves a picture in the working directory, and reads that. */
static Picture saved_picture(const char *key, int number)
{
    char name[32];
    snprintf(name, sizeof name, "flipsim-%03d.png", number);
    press(key);
    for (int tries = 0; tries < TRIES && access(scratch_path(name).text, F_OK) != 0; tries++) {
        usleep(RETRY_US);
    }
    return picture_read(scratch_path(name));
}

static size_t count_color(const Picture *picture, uint32_t color)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        count += load_le32(picture->pixels + 4 * i) == color;
    }
    return count;
}

static bool pictures_match(const Picture *a, const Picture *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, (size_t)4 * a->width * a->height) == 0;
}

static Process start_viewer(const char *arguments)
{
    REQUIRE(chdir(scratch_path("").text) == 0);
    for (int number = 1; number < 10; number++) {
        char name[32];
        snprintf(name, sizeof name, "flipsim-%03d.png", number);
        remove(name);
    }
    return process_start("flipsim %s --json -", arguments);
}

static void keys_change_the_machine_and_are_recorded(void)
{
    const Process server = start_x_server();
    const Process viewer = start_viewer("run app --mode 320x200 --fps 200 --record keys.trace");
    static const char *const steps[][2] = {{"d", "composed, sync 1"},
                                           {"d", "direct, sync 1"},
                                           {"n", "composed, sync 1"},
                                           {"n", "direct, sync 1"},
                                           {"v", "direct, sync 0, tearing allowed"},
                                           {"t", "direct, sync 0 |"},
                                           {"v", "direct, sync 1"},
                                           {"p p", "exclusive"},
                                           {"p", "copy"},
                                           {"d", "direct"}};
    wait_for_title("direct, sync 1");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        press(steps[i][0]);
        wait_for_title(steps[i][1]);
    }
    press("space m period m m m q");
    json_t *run = result_json(process_wait(viewer));
    CHECK(number_at(run, "heads.0.torn_frames") > 0);
    CHECK(number_at(run, "streams.0.dropped") > 0);
    CHECK(number_at(run, "memory.clients.background.read_bytes") > 0);

    json_t *replay = FLIPSIM_JSON("replay %s --headless", "keys.trace");
    CHECK_EQUAL(number_at(replay, "checks.refreshes_same"), number_at(run, "heads.0.refreshes"));
    json_object_del(replay, "checks");
    json_object_del(replay, "host_s");
    json_object_del(run, "host_s");
    CHECK(json_equal(replay, run));
    json_decref(replay);
    json_decref(run);
    stop_x_server(server);
}

static void variable_refresh_follows_the_frames(void)
{
    const Process server = start_x_server();
    const Process viewer = start_viewer("run app --mode 128x64 --fps 40");
    wait_for_title("direct");
    press("r");
    wait_for_title("latency 1.1 ms"); /* submission, GPU time and flip, and no wait for a blank */
    press("Escape");
    json_t *run = result_json(process_wait(viewer));
    CHECK(number_at(run, "heads.0.refresh_interval_ms.most") > 24.9);
    json_decref(run);
    stop_x_server(server);
}

static void it_steps_by_refresh_line_and_packet(void)
{
    const Process server = start_x_server();
    const Process viewer = start_viewer("run app --mode 320x200 --screenshot last.png");
    wait_for_title("direct");
    press("minus minus minus");
    wait_for_title("speed 1/64");
    press("plus space");
    const long refresh = number_in(wait_for_title("paused"), "refresh ");
    press("period");
    CHECK_CONTAINS(wait_for_number("speed 1/16 | refresh ", refresh + 1, " |").text, "line 0,");
    Picture in_blank = saved_picture("w", 1);
    press("l l l");
    const long packet = number_in(wait_for_title("line 3,"), "packet ");
    Picture with_beam = saved_picture("w", 2);
    CHECK(count_color(&with_beam, BEAM_COLOR) > count_color(&in_blank, BEAM_COLOR) + 1000);
    press("k");
    wait_for_number("packet ", packet + 1, " ");

    /* What the viewer draws stays out of the simulated frame. */
    Picture screen = saved_picture("s", 3);
    press("q");
    json_t *run = result_json(process_wait(viewer));
    Picture last = picture_read(scratch_path("last.png"));
    CHECK(pictures_match(&screen, &last));
    CHECK_EQUAL(count_color(&last, BEAM_COLOR), 0);
    free(in_blank.pixels);
    free(with_beam.pixels);
    free(screen.pixels);
    free(last.pixels);
    json_decref(run);
    stop_x_server(server);
}

static void it_resizes_and_ctrl_c_still_writes(void)
{
    const Process server = start_x_server();
    const Process viewer = start_viewer("run app --mode 320x200 --screenshot last.png");
    wait_for_title("direct");
    press("period");
    wait_for_title("paused at line 0");
    Picture plain = saved_picture("w", 1);
    press("h");
    Picture help = saved_picture("w", 2);
    CHECK(!pictures_match(&plain, &help));
    press("Escape");
    xdotool("windowsize --sync 320 200 windowmove --sync 480 300");
    Picture small = saved_picture("w", 3);

    kill(viewer.id, SIGINT);
    json_t *run = result_json(process_wait(viewer));
    Picture last = picture_read(scratch_path("last.png"));
    CHECK(pictures_match(&small, &last)); /* with no room for the panels, it is all picture */
    free(plain.pixels);
    free(help.pixels);
    free(small.pixels);
    free(last.pixels);
    json_decref(run);
    stop_x_server(server);
}

static void it_shows_a_mode_change_inside_a_blocking_call(void)
{
    const Process server = start_x_server();
    scratch_text("modes.scenario",
                 "monitor 800x600\nwait 50ms\nfs_window_create rect=0,0,640,480 "
                 "as=w\nfs_direct3d_create as=d3d\n"
                 "present-parameters width=640 height=480 format=X8R8G8B8 effect=discard\n"
                 "fs_create_device d3d 0 hal w hardware_vertexprocessing as=device\n"
                 "repeat\nfs_clear device flags=target color=blue\nfs_present device\nend\n");
    const Process viewer = start_viewer("run modes.scenario");
    wait_for_title("exclusive");
    press("d");
    wait_for_title("composed");
    press("period i");
    wait_for_title("paused at line 0");
    Picture window = saved_picture("w", 1);
    CHECK_NEAR(count_color(&window, 0xff0000ff), SCREEN_HEIGHT * SCREEN_HEIGHT * 4 / 3.0,
               4 * SCREEN_HEIGHT);
    press("q");
    json_decref(result_json(process_wait(viewer)));
    free(window.pixels);
    stop_x_server(server);
}

/* The share of a row of the timeline panel that has the bright colours of frames. */
static double share_of_frames(const Picture *window, uint32_t above_bottom_px)
{
    const uint32_t left = 98;
    const uint32_t right = window->width - 20;
    uint32_t count = 0;
    for (uint32_t x = left; x < right; x++) {
        const uint32_t color = picture_at(window, x, window->height - above_bottom_px);
        count += MAX(MAX(color & 0xff, color >> 8 & 0xff), color >> 16 & 0xff) >= 0xd0;
    }
    return (double)count / (right - left);
}

/* Of each refresh, the game spends half on the GPU, and all but 3 ms blocked in Present. */
static void a_replayed_frame_has_its_recorded_lengths(void)
{
    const Process server = start_x_server();
    make_capture("game.csv", (MadeGame){60, .sync_interval = 1, .cpu_ms = 3, .gpu_ms = 8.3});
    const Process viewer = start_viewer("replay game.csv --mode 128x64");
    wait_for_title("direct");
    press("period");
    long refresh = number_in(wait_for_title("paused at line 0"), "refresh ");
    while (refresh < 20) {
        press("period");
        wait_for_number("refresh ", ++refresh, " |");
    }
    Picture window = saved_picture("w", 1);
    CHECK_NEAR(share_of_frames(&window, GPU_ROW_TOP_PX), 0.45, 0.12);
    CHECK_NEAR(share_of_frames(&window, CPU_ROW_TOP_PX), 0.18, 0.08);
    CHECK(share_of_frames(&window, CPU_ROW_MIDDLE_PX) > 0.8);
    press("q");
    json_decref(result_json(process_wait(viewer)));
    free(window.pixels);
    stop_x_server(server);
}

static void the_window_paces_the_run_and_changes_nothing(void)
{
    const Process server = start_x_server();
    json_t *watched = FLIPSIM_JSON("run tutorial --mode 128x64 --seconds %g", 0.5);
    json_t *headless = FLIPSIM_JSON("run tutorial --mode 128x64 --seconds %g --headless", 0.5);
    CHECK(number_at(watched, "host_s") > 0.45);
    json_object_del(watched, "host_s");
    json_object_del(headless, "host_s");
    CHECK(json_equal(watched, headless));
    json_decref(watched);
    json_decref(headless);
    stop_x_server(server);
}

/* Paced from 0, the start would take minutes. The only late frame comes 100 s after it. */
static void it_seeks_a_start_and_a_late_frame(void)
{
    const Process server = start_x_server();
    scratch_text("late", "monitor 64x64@10\nduration 9000s\napplication a\nwindow\n"
                         "repeat 3000\nbegin-frame\ntest-card\npresent\nend\nwait 2s\n"
                         "repeat\nbegin-frame\ntest-card\npresent\nend\nend\n");
    const Process viewer = start_viewer("run late --start 200");
    CHECK(number_in(wait_for_title("| refresh "), "| refresh ") >= 2000);
    press("j");
    CHECK_NEAR(number_in(wait_for_title("paused at line"), "| refresh "), 3020, 5);
    press("q");
    json_t *run = result_json(process_wait(viewer));
    CHECK_EQUAL(number_at(run, "streams.0.late"), 1);
    json_decref(run);
    stop_x_server(server);
}

/* A key that was pressed before is part of the past too. */
static void going_back_shows_what_was_there_and_changes_nothing(void)
{
    const Process server = start_x_server();
    const Process viewer = start_viewer("run app --mode 320x240@60 --record %run.trace");
    wait_for_title("| refresh ");
    press("n");
    press("space");
    press("period");
    const long first = number_in(wait_for_title("paused at line"), "| refresh ");
    press("period period period period");
    const long seen = number_in(wait_for_number("| refresh ", first + 4, " |"), "| refresh ");
    Picture before = saved_picture("s", 1);
    press("period period");
    wait_for_number("| refresh ", seen + 2, " |");
    press("b b");
    wait_for_number("| refresh ", seen, " | 0.033 s ago");
    Picture again = saved_picture("s", 2);
    CHECK(pictures_match(&before, &again));
    press("v e");
    wait_for_number("| refresh ", seen + 2, " | paused");
    press("b period period");
    wait_for_number("| refresh ", seen + 3, " | paused");
    press("u");
    wait_for_title(" s ago");
    press("q");
    json_t *run = result_json(process_wait(viewer));
    json_t *replayed = FLIPSIM_JSON("replay %s --headless", "%run.trace");
    CHECK_EQUAL(number_at(run, "heads.0.refreshes"), seen + 3);
    CHECK_EQUAL(number_at(run, "heads.0.torn_frames"), 0);
    CHECK_TEXT(text_at(run, "heads.0.crc32"), text_at(replayed, "heads.0.crc32"));
    json_decref(run);
    json_decref(replayed);
    free(before.pixels);
    free(again.pixels);
    stop_x_server(server);
}

/* Steps to a blank of a 360 Hz monitor that is late in a refresh of a 24 Hz one. */
static long pause_late_in_slow_refresh(void)
{
    wait_for_title("| refresh ");
    press("space");
    long refresh = number_in(wait_for_title("paused at line"), "| refresh ");
    do {
        press("period");
        wait_for_number("| refresh ", ++refresh, " | paused");
    } while (refresh < 30 || refresh % 15 < 11);
    return refresh;
}

static void going_back_shows_a_slower_monitor_too(void)
{
    const Process server = start_x_server();
    const Process viewer = start_viewer("run monitors --mode 320x240@360 --monitor 320x240@24");
    const long seen = pause_late_in_slow_refresh();
    Picture before = saved_picture("s", 1);
    press("period");
    wait_for_number("| refresh ", seen + 1, " | paused");
    press("b");
    wait_for_number("| refresh ", seen, " | 0.003 s ago");
    Picture again = saved_picture("s", 2);
    CHECK(pictures_match(&before, &again));
    press("q");
    json_decref(result_json(process_wait(viewer)));
    free(before.pixels);
    free(again.pixels);
    stop_x_server(server);
}

/* The presses come while the run is being repeated, when its refreshes were of another length. */
static void quick_presses_go_back_a_refresh_each(void)
{
    scratch_text("slowing", "application a\nwindow\nrepeat\nbegin-frame\ntest-card\npresent\nend\n"
                            "end\nat 19s override fps=45\n");
    const Process server = start_x_server();
    const Process viewer = start_viewer("run %slowing --mode 320x240 --vrr 40-360 --start 20");
    wait_for_title("| refresh ");
    press("space");
    const long first = number_in(wait_for_title("paused at line"), "| refresh ");
    press("period");
    wait_for_number("| refresh ", first + 1, " | paused");
    press("b b b b b b");
    wait_for_title("| 0.133 s ago | paused");
    press("q");
    json_decref(result_json(process_wait(viewer)));
    stop_x_server(server);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(keys_change_the_machine_and_are_recorded),
        TEST(variable_refresh_follows_the_frames),
        TEST(it_steps_by_refresh_line_and_packet),
        TEST(it_seeks_a_start_and_a_late_frame),
        TEST(going_back_shows_what_was_there_and_changes_nothing),
        TEST(going_back_shows_a_slower_monitor_too),
        TEST(quick_presses_go_back_a_refresh_each),
        TEST(it_resizes_and_ctrl_c_still_writes),
        TEST(it_shows_a_mode_change_inside_a_blocking_call),
        TEST(a_replayed_frame_has_its_recorded_lengths),
        TEST(the_window_paces_the_run_and_changes_nothing),
    };
    return RUN_TESTS(cases);
}
