/* What a scenario says of its machine, and the options that go over it. */
#include "tests/scenario/runs.h"

#define BRIEF SMALL "duration 0.1s;"
#define APPLICATION(settings) \
    "application a " settings ";window;repeat;begin-frame;test-card;present;end;end;"
#define FIFO "heads.0.fifo.bytes"

static void check_number(const char *text, const char *options, const char *path, double expected)
{
    json_t *report = scenario_json(text, options);
    CHECK_NEAR(number_at(report, path), expected, 0.01);
    json_decref(report);
}

static void monitors_are_attached_unless_options_replace_them(void)
{
    static const char text[] = BRIEF "monitor 96x64 hz=50 at=-96,8 card=1";
    check_number(text, "", "heads.0.mode.refresh_hz", 100);
    check_number(text, "", "heads.1.mode.refresh_hz", 50);
    check_number(text, "", "heads.1.position.x", -96);
    check_number(text, "", "heads.1.card", 1);
    check_number(text, "--mode 128x64", "heads.0.mode.width", 128);
    check_number(text, "--monitor 80x64", "heads.1.mode.width", 80);
    check_number(BRIEF "monitor at=128,0;monitor at=64,0", "", "heads.2.position.x", 64);
    check_number("duration 1ms;monitor timing=400000,64,8,8,20,64,3,4,9", "",
                 "heads.0.mode.refresh_hz", 400000.0 / (100 * 80));
}

static void settings_go_from_machine_to_scenario_to_option(void)
{
    scratch_text("own.ini", "[display]\nfifo_bytes = 1024\n");
    check_number(BRIEF "machine laptop", "", FIFO, 32768);
    check_number(BRIEF "machine own.ini", "", FIFO, 1024);
    check_number(BRIEF "machine own.ini", "--machine laptop", FIFO, 32768);
    check_number(BRIEF "set display.fifo_bytes=2048;machine own.ini", "", FIFO, 2048);
    check_number(BRIEF "set display.fifo_bytes=2048", "--machine laptop", FIFO, 2048);
    check_number(BRIEF "machine-set display.fifo_bytes=2048", "", FIFO, 2048);
    check_number(BRIEF "machine-set display.fifo_bytes=2048", "--machine laptop", FIFO, 32768);
    check_number(BRIEF "set display.fifo_bytes=2048", "--set display.fifo_bytes=4096", FIFO, 4096);
}

static void seconds_replaces_the_duration(void)
{
    check_number(BRIEF, "--seconds 0.3", "simulated_s", 0.3);
}

/* A limiter starts frames at 0, 1/fps and so on, and each is presented a millisecond later. */
static void options_override_applications_but_not_scenery(void)
{
    check_number(BRIEF APPLICATION("fps=20"), "", "streams.0.presented", 2);
    check_number(BRIEF "options fps=40;" APPLICATION("fps=20"), "", "streams.0.presented", 4);
    check_number(BRIEF "options fps=40;" APPLICATION("fps=20"), "--fps 30", "streams.0.presented",
                 3);
    check_holds("options fps=1000;process a fps=10;pace;pace;expect time == 0.1;end");
}

static void a_planned_fault_comes_at_its_time(void)
{
    check_holds("fault corrupt 50ms;at 49ms expect faults == 0;at 80ms expect faults == 1;at 80ms "
                "stop;" APPLICATION(""));
}

static void video_memory_holds_so_many_screens(void)
{
    /* The surface is as large as 128 screens of 64x64. */
    Result result =
        scenario_run(BRIEF "video-memory 64;surface s 1024x512;fill red to=s;flush", "");
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(result.err, "video memory is full");
    result_free(&result);
    check_holds("video-memory 192;surface s 1024x512;fill red to=s;flush expect=S_OK");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(monitors_are_attached_unless_options_replace_them),
        TEST(settings_go_from_machine_to_scenario_to_option),
        TEST(seconds_replaces_the_duration),
        TEST(options_override_applications_but_not_scenery),
        TEST(a_planned_fault_comes_at_its_time),
        TEST(video_memory_holds_so_many_screens),
    };
    return RUN_TESTS(cases);
}
