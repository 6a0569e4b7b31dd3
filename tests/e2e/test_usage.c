/* Bad input, output files, and the generated manual. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define QUICK "--mode 64x64 --seconds 0.1 --headless"

static void bad_input_gets_one_line_and_status_2(void)
{
    static const char *const cases[][2] = {
        {"", "no command"},
        {"rnu", "did you mean run?"},
        {"run --sceonds 1", "did you mean --seconds?"},
        {"run --seconds", "needs a value"},
        {"run --seconds nan", "give a number"},
        {"run --sync 5", "from 0 to 4"},
        {"run --buffers 1", "at least 2 buffers"},
        {"run --path sideways", "give auto, copy"},
        {"run --mode 1920", "WIDTHxHEIGHT@HZ"},
        {"run --mode 8192x8192@240", "pixel clock"},
        {"run nothing", "no scenario"},
        {"run app demo", "unexpected"},
        {"run --set display.fifo_byte=64", "did you mean display.fifo_bytes?"},
        {"run --set dram.ranks=3", "power of two"},
        {"run --set memory.video_mib=16", "raise memory.video_mib"},
        {"run --machine abacus", "discrete"},
        {"run --machine %missing.ini", "missing.ini"},
        {"run --machine %bad.ini", "bad.ini:3: unknown setting"},
        {"run --timing-only --screenshot %a.png", "needs pixels"},
        {"run --json - --frames-csv -", "stdout"},
        {"run --json %same --frames-csv %same", "another output"},
        {"run --json %no/such.json", "cannot write"},
        {"run " QUICK " --json /dev/full", "No space left"},
        {"replay", "needs a capture"},
        {"replay %missing.csv", "missing.csv"},
        {"replay %bad.csv", "bad.csv:3:"},
        {"replay %good.csv --json %good.csv", "already an input"},
        {"replay %good.csv --hitch-ms 2", "does not apply to replay"},
        {"reference everything", "needs a topic"},
    };
    scratch_text("bad.ini", "[dram]\nchannels = 2\ncolour = red\n");
    scratch_text("bad.csv", "Application,Dropped,TimeInSeconds\na,0,1\na,0,soon\na,0,3\n");
    scratch_text(
        "good.csv",
        "Application,Dropped,TimeInSeconds,PresentMode,MsUntilRenderComplete\na,0,1,Other,1\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM("%s", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
        CHECK_TEXT(strchr(result.err, '\n'), "\n");
        CHECK_TEXT(result.out, "");
        result_free(&result);
    }
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    const size_t count =
        glob(scratch_path(pattern).text, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void a_failed_run_leaves_old_outputs_alone(void)
{
    const Path old = scratch_text("kept.json", "old");
    Result result =
        FLIPSIM("run --headless --seconds 0.001 --json %%kept.json --screenshot %%kept.png");
    char *text = read_whole_file(old.text, NULL);
    CHECK_EQUAL(result.status, 2);
    CHECK_TEXT(text, "old");
    CHECK_EQUAL(count_files("kept*"), 1);
    free(text);
    result_free(&result);
}

static void without_a_display_it_says_so_and_stops(void)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    Result result = FLIPSIM("run --mode 64x64");
    CHECK_EQUAL(result.status, 0);
    CHECK_TEXT(result.err,
               "flipsim: there is no display; running headless for 5 simulated seconds\n");
    CHECK_CONTAINS(result.out, "300 refreshes");
    result_free(&result);
}

static void settings_apply_over_the_machine_file(void)
{
    scratch_text("plain.ini", "[driver]\ndirect_flip =\u00a0none\u00a0\n");
    json_t *plain = FLIPSIM_JSON("run app " QUICK " --machine %s", "%plain.ini");
    json_t *changed =
        FLIPSIM_JSON("run app " QUICK " --set driver.direct_flip=partial --machine=%s",
                     scratch_path("plain.ini").text);
    CHECK_CONTAINS(text_at(plain, "streams.0.direct_flip_refusal"), "does not support");
    CHECK(json_is_null(member_at(changed, "streams.0.direct_flip_refusal")));
    json_decref(plain);
    json_decref(changed);
}

static void the_reference_pages_are_current(void)
{
    const char *const topics[] = {"settings", "packets",    "formats", "registers",
                                  "counters", "statements", "man"};
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        Path path;
        snprintf(path.text, sizeof path.text,
                 strcmp(topics[i], "man") != 0 ? SOURCE_DIR "/docs/reference/%s.md"
                                               : SOURCE_DIR "/docs/flipsim.1",
                 topics[i]);
        Result result = FLIPSIM("reference %s", topics[i]);
        char *page = read_whole_file(path.text, NULL);
        CHECK_TEXT(page, result.out);
        free(page);
        result_free(&result);
    }
}

static void the_hardware_headers_are_current(void)
{
    const char *const names[] = {"registers.h", "packets.h"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Path path;
        snprintf(path.text, sizeof path.text, SOURCE_DIR "/include/flipsim/%s", names[i]);
        Result result = FLIPSIM("reference %s", names[i]);
        char *header = read_whole_file(path.text, NULL);
        CHECK_TEXT(header, result.out);
        free(header);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(bad_input_gets_one_line_and_status_2),   TEST(a_failed_run_leaves_old_outputs_alone),
        TEST(without_a_display_it_says_so_and_stops), TEST(settings_apply_over_the_machine_file),
        TEST(the_reference_pages_are_current),        TEST(the_hardware_headers_are_current),
    };
    return RUN_TESTS(cases);
}
