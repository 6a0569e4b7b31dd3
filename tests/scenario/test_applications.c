/* Direct3D 9 statements inside applications, where no call may hold up the others. */
#include <string.h>

#include "tests/scenario/runs.h"

#define DEVICE                                             \
    "fs_create_device d3d device_type=hal focus_window=w " \
    "behavior_flags=hardware_vertexprocessing as=device;"
#define WINDOWED(rect, more)                                         \
    "fs_window_create rect=" rect " as=w;fs_direct3d_create as=d3d;" \
    "present-parameters windowed effect=discard " more ";" DEVICE
#define FULL_SCREEN(size)                                             \
    "fs_window_create rect=0,0,64,64 as=w;fs_direct3d_create as=d3d;" \
    "present-parameters " size " format=X8R8G8B8 effect=discard interval=one;" DEVICE
#define FRAMES(count, color) \
    "repeat " count ";fs_clear device flags=target color=" color ";fs_present device;end;"
#define LARGE "monitor 1024x768@60;duration script;"

static double presented_by(json_t *report, const char *application)
{
    double frames = 0;
    size_t i = 0;
    json_t *stream = NULL;
    json_array_foreach(json_object_get(report, "streams"), i, stream)
    {
        if (strcmp(text_at(stream, "application"), application) == 0) {
            CHECK_EQUAL(frames, 0);
            frames = number_at(stream, "presented");
        }
    }
    return frames;
}

/* clang-format off */
static const char three_applications[] =
    SMALL "duration 1s;"
    "application left;" WINDOWED("0,0,32,32", "interval=one") FRAMES("", "red") "end;"
    "application right;" WINDOWED("32,0,32,32", "interval=one")
        "repeat;" FRAMES("1", "blue") "wait 20ms;end;end;"
    "application dxgi;window 64,32 at=0,32;repeat;begin-frame;fill 0xff00ff00;present;end;end;"
    "process scenery;" WINDOWED("60,60,4,4", "interval=one") FRAMES("", "white") "end;"
    "wait 0.5s;expect pixel=1,1 color=red;expect pixel=33,1 color=blue;expect pixel=1,33 color=0xff00ff00;"
    "expect pixel=62,62 color=white;expect path=copy application=left";
/* clang-format on */

/* There are 100 refreshes, and each application may be up to three frames ahead. */
static void each_application_keeps_its_own_pace(void)
{
    json_t *report = scenario_json(three_applications, "");
    CHECK_EQUAL(number_at(report, "checks.held"), 5);
    CHECK_EQUAL(json_array_size(json_object_get(report, "streams")), 3);
    CHECK_NEAR(presented_by(report, "left"), 101, 2);
    CHECK_NEAR(presented_by(report, "right"), 51, 2);
    CHECK_NEAR(presented_by(report, "dxgi"), 101, 2);
    json_decref(report);
}

static void applications_replay_as_they_were_recorded(void)
{
    json_decref(scenario_json(three_applications, "--record %three.trace"));
    json_t *report = result_json(FLIPSIM("replay %%three.trace --headless --json -"));
    CHECK_EQUAL(number_at(report, "checks.failed"), 0);
    CHECK_NEAR(number_at(report, "checks.refreshes_same"), 100, 1);
    json_decref(report);
}

static void an_application_with_both_kinds_of_window_has_a_stream_for_each(void)
{
    /* clang-format off */
    json_t *report = scenario_json(
        SMALL "duration 0.1s;application both;" WINDOWED("0,0,8,8", "") FRAMES("2", "red")
        "window 8,8;repeat 3;present;end;end", "");
    /* clang-format on */
    CHECK_EQUAL(number_at(report, "streams.0.presented"), 2);
    CHECK_EQUAL(number_at(report, "streams.1.presented"), 3);
    CHECK_EQUAL(number_at(report, "streams.0.process_id"),
                number_at(report, "streams.1.process_id"));
    json_decref(report);
}

static void a_waiting_call_holds_up_only_its_caller(void)
{
    /* clang-format off */
    check_holds(
        "application slow;" WINDOWED("0,0,8,8", "") "fs_draw_work device duration_ns=30000000;"
            "fs_finish device;expect abs(time - 0.03) < 0.001;end;"
        "application quick;fs_machine_advance duration_ns=2000000;expect time == 0.002;end;"
        "fs_machine_advance duration_ns=5000000;expect time == 0.005");
    /* clang-format on */
}

/* The second window comes while the first application is changing the mode, or close to that. */
static void a_change_of_mode_is_one_step_to_other_applications(void)
{
    /* clang-format off */
    json_t *report = scenario_json(
        LARGE "application desk;window 64,64;repeat 30;begin-frame;test-card;present;end;end;"
        "application first;wait 20ms;" FULL_SCREEN("width=800 height=600")
            "expect time > 0.021 && width == 800;wait 100ms;"
            "fs_test_cooperative_level device expect=FS_ERR_DEVICELOST;end;"
        "application second;wait 20.5ms;fs_window_create rect=0,0,8,8 as=w;"
            "expect time > 0.021 && width == 1024;end",
        "--timing-only");
    /* clang-format on */
    CHECK_EQUAL(number_at(report, "checks.held"), 3);
    json_decref(report);
}

/* Its old device would otherwise still own the display, and its old mode would stay. */
static void an_application_that_starts_again_releases_its_handles(void)
{
    /* clang-format off */
    json_t *report = scenario_json(
        LARGE "application game;expect width == 1024;surface s 8,8;"
            FULL_SCREEN("width=800 height=600") FRAMES("2", "red") "end;"
        "wait 100ms;inject wedge;work 1ms;flush;wait 3s;expect width == 800",
        "--timing-only");
    /* clang-format on */
    CHECK_EQUAL(number_at(report, "checks.held"), 3);
    json_decref(report);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_application_keeps_its_own_pace),
        TEST(applications_replay_as_they_were_recorded),
        TEST(an_application_with_both_kinds_of_window_has_a_stream_for_each),
        TEST(a_waiting_call_holds_up_only_its_caller),
        TEST(a_change_of_mode_is_one_step_to_other_applications),
        TEST(an_application_that_starts_again_releases_its_handles),
    };
    return RUN_TESTS(cases);
}
