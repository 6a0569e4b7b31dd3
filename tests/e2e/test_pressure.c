/* The scenarios `thrash` and `hang`, --inject, and a host that runs out of memory. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/e2e/results.h"

#define SMALL "--headless --mode 640x480 "

static uint32_t screen_hash(const char *name)
{
    Picture picture = picture_read(scratch_path(name));
    uint32_t hash = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        hash = hash * 31 + picture_at(&picture, i % picture.width, i / picture.width);
    }
    free(picture.pixels);
    return hash;
}

/* Evicting the oldest while going round and round misses every time. */
static void thrash_pages_each_texture_once_a_frame(void)
{
    json_t *tight = FLIPSIM_JSON("run thrash " SMALL "--seconds 0.5 --screenshot %s", "%tight.png");
    json_t *ample =
        FLIPSIM_JSON("run thrash " SMALL "--seconds 0.5 --screenshot %s --set memory.video_mib=64",
                     "%ample.png");
    const double frames = number_at(tight, "streams.0.presented");
    const double texture_bytes = 320 * 240 * 4;
    CHECK_NEAR(number_at(tight, "counters.paged_in_bytes") / (frames * 36 * texture_bytes), 0.95,
               0.05);
    CHECK_NEAR(number_at(tight, "counters.paged_out_bytes") / ((frames * 6 + 30) * texture_bytes),
               0.95, 0.05);
    CHECK_EQUAL(number_at(ample, "counters.evictions"), 0);
    CHECK_EQUAL(screen_hash("tight.png"), screen_hash("ample.png"));
    json_decref(tight);
    json_decref(ample);
}

/* Each round is a second of work, two until the timeout, and a little to start again. */
static void hang_costs_the_bystander_no_frame(void)
{
    json_t *run = FLIPSIM_JSON("run hang " SMALL "--timing-only --seconds %d", 20);
    CHECK_EQUAL(number_at(run, "counters.timeouts"), 5);
    CHECK_EQUAL(number_at(run, "counters.engine_resets"), 5);
    CHECK_EQUAL(number_at(run, "counters.devices_removed"), 5);
    CHECK_EQUAL(number_at(run, "streams.0.dropped"), 0);
    CHECK_NEAR(number_at(run, "streams.0.displayed"), (20 - 5 * 2) * 60, 15);
    CHECK(number_at(run, "streams.1.dropped") >= 5);
    CHECK_TEXT(text_at(run, "streams.0.limit.frame_rate"), "stall");
    json_decref(run);
}

/* The desktop stands still, so it must come back exactly as it was. */
static void a_rebuilt_device_draws_the_same_picture(void)
{
    json_t *calm = FLIPSIM_JSON("run idle " SMALL "--seconds 0.4 --screenshot %s", "%calm.png");
    json_t *reset =
        FLIPSIM_JSON("run idle " SMALL
                     "--seconds 0.4 --screenshot %s --inject wedge@0 --set driver.tdr_delay_ms=10",
                     "%reset.png");
    CHECK_EQUAL(number_at(reset, "counters.adapter_resets"), 1);
    CHECK_EQUAL(screen_hash("reset.png"), screen_hash("calm.png"));
    json_decref(calm);
    json_decref(reset);
}

static void every_scenario_outlives_every_fault(void)
{
    const char *const scenarios[] = {"game", "video-window", "desktop", "depth", "thrash"};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        json_t *run =
            FLIPSIM_JSON("run %s " SMALL "--timing-only --seconds 2.5 --set driver.tdr_delay_ms=10 "
                         "--inject wedge@1.2 --inject corrupt@0.0002 --inject hang@0.3 --inject "
                         "allocation@0.8 --inject lost-interrupt@1.6",
                         scenarios[i]);
        CHECK_EQUAL(number_at(run, "counters.engine_resets"), 2);
        CHECK_EQUAL(number_at(run, "counters.adapter_resets"), 1);
        CHECK(number_at(run, "counters.devices_removed") >= 4);
        /* More than 1.2 s hold, so frames went on after the last removal. */
        CHECK(number_at(run, "streams.0.displayed") > 1.2 * (i == 1 ? 24 : 60));
        json_decref(run);
    }
}

static void a_bad_injection_says_what_to_give(void)
{
    static const char *const cases[][2] = {
        {"han@1", "give hang, wedge"}, {"@1", "give hang, wedge"},  {"hang@", "in seconds"},
        {"hang@-1", "in seconds"},     {"hang@1e99", "in seconds"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("run app " SMALL "--inject %s", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
        result_free(&result);
    }
}

static bool take_output(const char *name)
{
    return unlink(scratch_path(name).text) == 0;
}

/* Returns how many allocations the run makes. */
static unsigned fail_each_allocation(const char *command)
{
    for (unsigned failing = 1;; failing++) {
        Result result = process_wait(
            process_start("env FLIPSIM_FAILING_ALLOCATION=%u " FAILING_COMMAND " %s --headless "
                          "--json %%out.json --frames-csv %%out.csv",
                          failing, command));
        const bool failed = strstr(result.err, "(an allocation fails)");
        const bool clean = result.status == 2 && strstr(result.err, "memory");
        const int outputs = take_output("out.json") + take_output("out.csv");
        const bool held =
            CHECK(result.status == 0 ? outputs == 2 : failed && clean && outputs == 0);
        if (!held) {
            fprintf(stderr, "%s, allocation %u: status %d: %s", command, failing, result.status,
                    result.err);
        }
        result_free(&result);
        if (!failed || !held) {
            return failing - 1;
        }
    }
}

static void each_failure_of_a_host_allocation_is_clean(void)
{
    scratch_text("capture.csv", "Application,TimeInSeconds,MsBetweenPresents\n"
                                "a,0.01,10\na,0.02,10\na,0.03,10\n");
    CHECK(fail_each_allocation("run hang --mode 128x96 --seconds 0.03") > 20);
    CHECK(fail_each_allocation("run thrash --mode 256x256 --seconds 0.02 --screenshot %out.png") >
          20);
    CHECK(fail_each_allocation("replay %capture.csv --mode 128x96") > 20);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(thrash_pages_each_texture_once_a_frame),
        TEST(hang_costs_the_bystander_no_frame),
        TEST(a_rebuilt_device_draws_the_same_picture),
        TEST(every_scenario_outlives_every_fault),
        TEST(a_bad_injection_says_what_to_give),
        TEST(each_failure_of_a_host_allocation_is_clean),
    };
    return RUN_TESTS(cases);
}
