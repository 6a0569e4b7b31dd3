/* Whatever is recorded replays, and runs from its dump, to the same report. */
#include <stdio.h>
#include <string.h>

#include "tests/display/made_edid.h"
#include "tests/e2e/made_capture.h"
#include "tests/trace/replays.h"
#include "workloads/scenario/file.h"

#define RECORD " --headless --record %%trace"

static void check_run(const char *arguments)
{
    if (!check_replays_as("trace", FLIPSIM_JSON("%s" RECORD, arguments))) {
        fprintf(stderr, "of flipsim %s\n", arguments);
    }
}

/* These have a pop-up or a hang that comes late. */
static double seconds_for(const char *name)
{
    if (strstr("demo game hang", name)) {
        return strcmp(name, "hang") == 0 ? 3.3 : 2.2;
    }
    return strcmp(name, "contention") == 0 ? 0.05 : 0.3;
}

static void every_sample(void)
{
    size_t count = 0;
    const Sample *samples = sample_table(&count);
    for (size_t i = 0; i < count; i++) {
        char arguments[128];
        snprintf(arguments, sizeof arguments, "run %s --mode 128x96@30 --seconds %g",
                 samples[i].name, seconds_for(samples[i].name));
        check_run(arguments);
    }
}

static void options_are_part_of_the_recording(void)
{
    static const char *const options[] = {
        "--inject corrupt@0.05 --inject hang@0.1 --set driver.tdr_delay_ms=20",
        "--monitor 64x64@75 --monitor 96x64@50+0+64",
        "--vrr 48-144 --fps 71.3 --machine laptop --set display.fifo_bytes=8192",
        "--path overlay --window 64x32 --cpu-ms 0.7 --buffers 2",
        "--path exclusive --sync 0 --tearing --format R10G10B10A2 --rotate 180",
    };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        char arguments[256];
        snprintf(arguments, sizeof arguments, "run app --mode 128x64 --seconds 0.3 %s", options[i]);
        check_run(arguments);
    }
}

static void files_are_not_needed_again(void)
{
    MadeEdid edid = made_edid();
    made_cta(&edid, BYTES(0x42, 1, 4, 0x68, 0x1a, 0, 0, 1, 1, 48, 120, 0));
    const Path files[] = {
        scratch_file("tv.bin", edid.bytes, edid.byte_count),
        scratch_text("slow.ini", "[display]\nfifo_bytes = 16384\n"),
        scratch_path("picture.png"),
        scratch_text("picture.scenario", "machine slow.ini\n"
                                         "surface picture png=picture.png # with a comment\n"
                                         "window\n"
                                         "blt picture rect=5,7,64,64\n"
                                         "present\n"),
    };
    check_result(
        FLIPSIM("run app --headless --mode 64x64 --seconds 0.1 --screenshot %%picture.png"), 0, "");
    json_t *recorded = FLIPSIM_JSON("run %s --edid %%tv.bin --mode 640x480 --seconds 0.1" RECORD,
                                    "%picture.scenario");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        REQUIRE(remove(files[i].text) == 0);
    }
    check_replays_as("trace", recorded);
}

static void each_way_to_end_is_kept(void)
{
    static const char *const endings[] = {
        "duration script\nrepeat 7\npresent\nend\n",
        "repeat 7\npresent\nend\n",
        "repeat 7\npresent\nend\nstop\n",
        "at 90ms stop\nat 1s popup on\n",
        "duration 0.1s\nat 0.1s expect presented == 0\n",
        "at 6s load 1\n",
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char text[256];
        snprintf(text, sizeof text, "monitor 64x64@60\nwindow\n%s", endings[i]);
        scratch_text("ending.scenario", text);
        check_run("run %ending.scenario");
    }
}

/* At sync interval 4 it shows 15 frames a second, and so never stops. */
static void a_slower_design_meets_the_later_events_and_the_time_limit(void)
{
    scratch_text("early.scenario", "monitor 64x64@60\nduration 1s\nwindow\nrepeat\npresent\n"
                                   "if time > 0.2 && displayed > 30 * time\nstop\nend\nend\n"
                                   "at 0.9s inject lost-interrupt\nat 2s popup on\n");
    check_run("run %early.scenario");
    Result result = FLIPSIM("replay %%trace --headless --sync 4 --seconds 3");
    CHECK_CONTAINS(result.out, "1.000 s simulated");
    check_result(result, 0, "at 900.000 ms: injected");
}

static void a_run_that_fails_replays_to_its_failure(void)
{
    static const char *const texts[] = {"monitor 64x64\nwait 30ms\npresent\n",
                                        "monitor 64x64\npresent\n",
                                        "monitor 64x64\nat 30ms vrr off monitor=1\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        scratch_text("failing.scenario", texts[i]);
        remove(scratch_path("trace").text);
        Result run = FLIPSIM("run %%failing.scenario" RECORD);
        CHECK_EQUAL(run.status, 2);
        check_result(FLIPSIM("replay %%trace --headless"), 2, strrchr(run.err, ':'));
        result_free(&run);
    }
}

/* Several times the size at which a recording is committed, with blocks all along it. */
static void a_long_scenario_is_cut_between_its_blocks(void)
{
    FILE *file = fopen(scratch_path("long.scenario").text, "w");
    REQUIRE(file);
    fputs("monitor 64x64\nduration script\nlet n = 0\nwindow\n", file);
    for (int i = 0; i < 1000; i++) {
        fprintf(file, "if n %% 2 #%*s\nlet n = n + 3 #%*s\nelse\nrepeat 1 #%*s\n", i % 400, "",
                i % 300, "", i % 500, "");
        fputs("let n = n + 1\nend\nend\n", file);
    }
    fputs("expect n == 2000\nwait 50ms\n", file);
    fclose(file);
    check_run("run %long.scenario");
}

/* What the report says of the capture itself is not in the trace. */
static void check_capture(const char *options)
{
    json_t *recorded = FLIPSIM_JSON("replay %%made.csv %s" RECORD, options);
    json_array_clear(member_at(recorded, "assumptions"));
    json_object_del(member_at(recorded, "streams.0"), "score");
    json_object_del(member_at(recorded, "streams.0"), "what_if");
    check_replays_as("trace", recorded);
}

static void captures(void)
{
    make_capture("made.csv", (MadeGame){239.76, .composed = true, .cpu_ms = 1, .gpu_ms = 0.5});
    check_capture("--mode 64x64@240");
    make_capture("made.csv", (MadeGame){59.95, .sync_interval = 1, .cpu_ms = 7, .gpu_ms = 4});
    check_capture("--mode 64x64@60 --closed-loop --seconds 1");
}

static void another_design_is_simulated_and_not_verified(void)
{
    check_result(FLIPSIM("run app --mode 128x64 --seconds 0.5" RECORD), 0, "");
    static const char *const changes[] = {"--path composed", "--machine handheld", "--sync 2",
                                          "--set dram.preset=lpddr4", "--mode 64x64@100"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        json_t *direct = FLIPSIM_JSON("run app --headless --seconds 0.5 %s %s",
                                      i == 4 ? "" : "--mode 128x64", changes[i]);
        json_t *replayed = FLIPSIM_JSON("replay %%trace --headless %s", changes[i]);
        CHECK(json_equal(member_at(direct, "streams"), member_at(replayed, "streams")));
        CHECK(json_equal(member_at(direct, "memory"), member_at(replayed, "memory")));
        CHECK(json_equal(member_at(direct, "heads"), member_at(replayed, "heads")));
        json_decref(direct);
        json_decref(replayed);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_sample),
        TEST(options_are_part_of_the_recording),
        TEST(files_are_not_needed_again),
        TEST(each_way_to_end_is_kept),
        TEST(a_slower_design_meets_the_later_events_and_the_time_limit),
        TEST(a_run_that_fails_replays_to_its_failure),
        TEST(a_long_scenario_is_cut_between_its_blocks),
        TEST(captures),
        TEST(another_design_is_simulated_and_not_verified),
    };
    return RUN_TESTS(cases);
}
