/* The real window, on a virtual X server, driven by real key presses. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/util/endian.h"
#include "tests/e2e/results.h"

enum {
    SCREEN_WIDTH = 640,
    SCREEN_HEIGHT = 480,
    TRIES = 600,
    RETRY_US = 50000,
};

typedef struct Title {
    char text[256];
} Title;

static Process start_x_server(void)
{
    const Process server =
        process_start("Xvfb -displayfd 1 -nolisten tcp -screen 0 %dx%dx24 -fbdir %%", SCREEN_WIDTH,
                      SCREEN_HEIGHT);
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

static long refresh_in(Title title)
{
    const char *label = strstr(title.text, "refresh ");
    REQUIRE(label);
    return strtol(label + strlen("refresh "), NULL, 10);
}

/* The server's frame buffer is an XWD file, which ends with the pixels. The window is centred. */
static size_t count_differences(const char *dump, size_t dump_bytes, const Picture *picture)
{
    const uint8_t *screen =
        (const uint8_t *)dump + dump_bytes - (size_t)SCREEN_WIDTH * SCREEN_HEIGHT * 4;
    const size_t left = (SCREEN_WIDTH - picture->width) / 2;
    const size_t top = (SCREEN_HEIGHT - picture->height) / 2;
    size_t differences = 0;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            const uint32_t shown = load_le32(screen + ((top + y) * SCREEN_WIDTH + left + x) * 4);
            differences += ((shown ^ picture_at(picture, x, y)) & 0xffffff) != 0;
        }
    }
    return differences;
}

static void keys_pause_step_and_switch(void)
{
    const Process server = start_x_server();
    const Process viewer =
        process_start("flipsim run app --mode 320x200 --fps 200 --json - --screenshot %%last.png");
    wait_for_title("direct, sync 1");
    press("d");
    wait_for_title("composed, sync 1");
    press("d");
    press("v");
    wait_for_title("direct, sync 0, tearing allowed");

    press("space");
    const long paused_at = refresh_in(wait_for_title("paused"));
    press("period");
    char stepped[64];
    snprintf(stepped, sizeof stepped, "refresh %ld | paused", paused_at + 1);
    wait_for_title(stepped);
    usleep(4 * RETRY_US);
    size_t dump_bytes = 0;
    char *dump = read_whole_file(scratch_path("Xvfb_screen0").text, &dump_bytes);
    REQUIRE(dump && dump_bytes > (size_t)SCREEN_WIDTH * SCREEN_HEIGHT * 4);

    press("q");
    json_t *run = result_json(process_wait(viewer));
    Picture last = picture_read(scratch_path("last.png"));
    CHECK_EQUAL(number_at(run, "heads.0.refreshes"), paused_at + 1);
    CHECK(number_at(run, "heads.0.torn_frames") > 0);
    CHECK_EQUAL(count_differences(dump, dump_bytes, &last), 0);
    free(last.pixels);
    free(dump);
    json_decref(run);
    stop_x_server(server);
}

static void the_window_paces_the_run_and_changes_nothing(void)
{
    const Process server = start_x_server();
    json_t *watched = FLIPSIM_JSON("run --mode 128x64 --seconds %d", 1);
    json_t *headless = FLIPSIM_JSON("run --mode 128x64 --seconds %d --headless", 1);
    CHECK(number_at(watched, "host_s") > 0.9);
    json_object_del(watched, "host_s");
    json_object_del(headless, "host_s");
    CHECK(json_equal(watched, headless));
    json_decref(watched);
    json_decref(headless);
    stop_x_server(server);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(keys_pause_step_and_switch),
        TEST(the_window_paces_the_run_and_changes_nothing),
    };
    return RUN_TESTS(cases);
}
