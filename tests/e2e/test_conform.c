/* A miniport as a plug-in, the verifier, and `flipsim conform` against planted bugs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

/* Each gives the case that must fail, words of its report, and a case that must still pass. */
static const char *const bugs[][4] = {
    {"unlisted-source", "gdi/bitblt/plain", "missing from the patch list", "gdi/colorfill/plain"},
    {"overrun", "gdi/colorfill/multipass", "past the end of the DMA buffer", "gdi/colorfill/plain"},
    {"stuck-offset", "gdi/bitblt/multipass", "MultipassOffset does not advance",
     "gdi/bitblt/plain"},
    {"skipped-rect", "gdi/stretchblt/multipass", "pixels differ", "gdi/stretchblt/plain"},
    {"patches-once", "gdi/bitblt/paging", "allocation 2 is now at", "flip/vsync"},
    {"own-pitch", "gdi/staging/plain", "pixels differ", "gdi/bitblt/plain"},
    {"fade-inverted", "gdi/alphablend/plain", "SourceConstantAlpha", "gdi/bitblt/plain"},
    {"no-mirror", "gdi/stretchblt/plain", "MirrorY=1", "gdi/alphablend/plain"},
    {"crash", "gdi/cleartype/plain", "crashed with Segmentation fault in", "gdi/bitblt/plain"},
    {"trusting", "render/refusal/privileged", "accepted the SET_REGISTER", "render/multipass"},
    {"no-chroma", "allocation/layout", "NV12, its size", "allocation/refusal"},
    {"short-transfer", "paging/large", "pixels differ", "paging/transfer"},
    {"no-fill", "paging/fill", "got       deadbeef", "paging/transfer"},
    {"depth-origin", "depth/D24S8/S8_LOCKABLE", "DEPTH_COPY", "gdi/bitblt/plain"},
    {"swapped-channels", "scanout/R8G8B8A8", "pixels differ", "scanout/B8G8R8A8"},
    {"tight-pitch", "scanout/B8G8R8X8", "pixels differ", "flip/vsync"},
    {"no-srgb", "present/R16G16B16A16_FLOAT", "pixels differ", "present/B5G6R5"},
    {"vsync-stays-on", "direct-flip/sleep", "30 interrupts", "direct-flip/entry"},
    {"overlay-stays", "direct-flip/overlay", "pixels differ", "direct-flip/exit"},
    {"any-overlay", "direct-flip/refusal/bandwidth", "CheckMultiPlaneOverlaySupport", "flip/vsync"},
    {"always-immediate", "flip/vsync", "FAIL", "gdi/bitblt/plain"},
    {"lost-flip", "flip/vsync", "flip 20 of source 0 was never reported", "direct-flip/entry"},
    {"late-refresh", "flip/vsync", "the refresh that first shows it", "direct-flip/entry"},
    {"no-acknowledge", "preemption/work", "acknowledged none of IRQ_STATUS", "flip/vsync"},
    {"narrow-fence", "flip/fence-wrap", "is out of order", "flip/vsync"},
    {"one-head", "flip/two-monitors", "FAIL", "flip/vsync"},
    {"first-mode", "flip/mode-change", "a picture of 800x600", "flip/vsync"},
    {"no-resume", "preemption/resume", "to resume 120 fills", "flip/vsync"},
    {"no-reset", "recovery/hang", "FAIL", "recovery/lost-interrupt"},
    {"endless-poll", "recovery/wedge", "it hung for 1 s on the host in", "recovery/hang"},
    {"mask-as-alpha", "pointer/masked-color", "pixels differ", "pointer/color"},
    {"mask-pitch", "pointer/monochrome", "pixels differ", "pointer/masked-color"},
    {"clamped-pointer", "pointer/position", "to -11,-9", "pointer/monochrome"},
    {"leaked-shape", "pointer/animation", "earlier shapes", "pointer/color"},
    {"one-pointer", "pointer/two-monitors", "pixels differ", "pointer/position"},
    {"one-vsync", "flip/second-monitor", "of source 1 was never reported", "flip/vsync"},
    {"no-offset", "render/offset", "AllocationOffset", "render/multipass"},
    {"no-rotation", "present/rotation", "by 90 degrees", "present/B5G6R5"},
    {"one-sample", "allocation/samples", "rows and samples", "allocation/layout"},
    {"no-unmap", "paging/aperture", "no packet for an unmap", "flip/vsync"},
    {"fence-units", "flip/vsync", "the fence at", "allocation/refusal"},
    {"log-units", "flip/vsync", "a flip at", "allocation/refusal"},
    {"blank-units", "flip/two-monitors", "the last vertical blank of source 1", "flip/vsync"},
    {"early-release", "gdi/backlog", "before the first has run", "gdi/colorfill/plain"},
};

static void each_planted_bug_fails_its_case_and_not_another(void)
{
    for (size_t i = 0; i < COUNT_OF(bugs); i++) {
        setenv("BUG", bugs[i][0], 1);
        Result caught =
            FLIPSIM("conform --miniport " BUGGY " --pictures %%pictures --timeout %d %s",
                    strcmp(bugs[i][0], "endless-poll") == 0 ? 1 : 60, bugs[i][1]);
        Result spared =
            FLIPSIM("conform --miniport " BUGGY " --pictures %%pictures %s", bugs[i][3]);
        if (!(CHECK_EQUAL(caught.status, 1) && CHECK_CONTAINS(caught.out, bugs[i][2]) &&
              CHECK_CONTAINS(spared.out, "1 passed, 0 failed"))) {
            printf("with the bug %s\n", bugs[i][0]);
        }
        result_free(&caught);
        result_free(&spared);
    }
    unsetenv("BUG");
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

static void the_built_in_miniport_passes_every_listed_case(void)
{
    Result listed = FLIPSIM("conform --list");
    Result run = FLIPSIM("conform --timeout 60 --junit %%all.xml");
    char *junit = read_whole_file(scratch_path("all.xml").text, NULL);
    REQUIRE(junit);
    CHECK_EQUAL(run.status, 0);
    CHECK_CONTAINS(run.out, " 0 failed, 0 skipped");
    CHECK_EQUAL(count_of(junit, "<testcase "), count_of(listed.out, "\n"));
    /* Fifteen opaque formats go with three of depth, and nine of them with the one of stencil. */
    CHECK_EQUAL(count_of(listed.out, "depth/"), 15 * 3 + 9);
    free(junit);
    result_free(&listed);
    result_free(&run);
}

static void a_failure_gives_pictures_and_a_command_that_repeats_it(void)
{
    setenv("BUG", "mask-as-alpha", 1);
    Result result =
        FLIPSIM("conform --miniport " BUGGY " --set gpu.clock_mhz=900 --pictures %%seen "
                "--junit %%some.xml POINTER/*color");
    unsetenv("BUG");
    char *junit = read_whole_file(scratch_path("some.xml").text, NULL);
    REQUIRE(junit);
    CHECK_CONTAINS(result.out, "1 passed, 1 failed");
    CHECK_CONTAINS(result.out, "repeat    flipsim conform --set gpu.clock_mhz=900 --miniport " BUGGY
                               " pointer/masked-color\n");
    CHECK_CONTAINS(junit, "tests=\"2\" failures=\"1\"");
    CHECK_CONTAINS(junit, "call      DxgkDdiSetPointerShape");
    const Picture difference =
        picture_read(scratch_path("seen/pointer-masked-color-difference.png"));
    CHECK_EQUAL(picture_at(&difference, 110, 70) & 0xffffff, 0xff0000);
    CHECK((picture_at(&difference, 99, 59) & 0xffffff) != 0xff0000);
    free(difference.pixels);
    free(junit);
    result_free(&result);
}

static void a_feature_that_is_not_claimed_is_skipped(void)
{
    Result result = FLIPSIM("conform --set driver.direct_flip=none direct-flip/entry");
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "skip  direct-flip/entry: it does not claim DirectFlip");
    result_free(&result);
}

static void a_plug_in_under_the_verifier_gives_the_same_run(void)
{
    static const char *const runs[] = {
        "desktop",
        "thrash",
        "monitors",
        "video",
        "direct3d",
        "app --set driver.flips=dma --inject wedge@0.05 --set driver.tdr_delay_ms=20",
        "app --compression 2 --inject lost-interrupt@0.05"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_t *own = FLIPSIM_JSON("run %s --headless --seconds 0.2 --mode 640x480", runs[i]);
        json_t *loaded = FLIPSIM_JSON(
            "run %s --headless --seconds 0.2 --mode 640x480 --miniport " PLUG_IN, runs[i]);
        CHECK(json_equal(member_at(own, "heads"), member_at(loaded, "heads")));
        CHECK(json_equal(member_at(own, "counters"), member_at(loaded, "counters")));
        json_decref(own);
        json_decref(loaded);
    }
}

static void a_bad_library_and_a_broken_contract_each_get_one_line(void)
{
    static const char *const cases[][3] = {
        {"", "run --headless --miniport %nothing.so", "No such file"},
        {"", "conform --miniport %text.so", "cc -shared"},
        {"", "run --headless --miniport " NO_MINIPORT, "exports no DriverEntry"},
        {"next-version", "run --headless --miniport " BUGGY,
         "has version 2, and this flipsim takes version 1"},
        {"missing-entry", "conform --miniport " BUGGY, "has no DxgkDdiCancelFlips"},
        {"lost-flip", "run app --timing-only --miniport " BUGGY, "was never reported"},
        {"unlisted-source", "run desktop --timing-only --miniport " BUGGY,
         "contract of DxgkDdiRenderKm"},
        {"", "run %names.scenario --headless", "names.scenario:1"},
        {"", "conform nothing/like/it", "no case matches"},
    };
    scratch_text("text.so", "no library");
    scratch_text("names.scenario", "options miniport=" PLUG_IN "\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        setenv("BUG", cases[i][0], 1);
        Result result = FLIPSIM("%s", cases[i][1]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][2]);
        result_free(&result);
    }
    unsetenv("BUG");
}

static void a_trace_does_not_name_the_miniport(void)
{
    Result recorded =
        FLIPSIM("run app --timing-only --seconds 0.1 --record %%own.trace --miniport " BUGGY);
    Result dumped = FLIPSIM("dump %%own.trace");
    CHECK_EQUAL(recorded.status | dumped.status, 0);
    CHECK(!strstr(dumped.out, "buggy"));
    result_free(&recorded);
    result_free(&dumped);
}

static void scenarios_read_and_write_registers(void)
{
    scratch_text("registers.scenario",
                 "monitor 320x200@50\nmonitor 640x480@60\n"
                 "read-register HEAD_H_ACTIVE head=1 as=across\nexpect across==640\n"
                 "write-register cp_scratch 0xfedcba98 node=1\n"
                 "read-register 0x1144 as=scratch\nexpect scratch==0xfedcba98\n"
                 "write-register HEAD_GAMMA_DATA 0x123456\nwrite-register HEAD_COLOR 0x2ff\n"
                 "wait 110ms\nread-register HEAD_REFRESH as=count\nexpect count==5\n"
                 "expect pixel=5,5 color=0x123456\n");
    scratch_text("read-only.scenario", "write-register HEAD_STATUS 1\n");
    scratch_text("no-head.scenario", "wait 1ms\nwrite-register HEAD_QUIET 1 head=2\n");
    scratch_text("typo.scenario", "read-register HEAD_STATSU as=x\n");
    Result results[] = {FLIPSIM("run %%registers.scenario --headless --record %%registers.trace"),
                        FLIPSIM("replay %%registers.trace --headless"),
                        FLIPSIM("run %%read-only.scenario --headless"),
                        FLIPSIM("run %%no-head.scenario --headless"),
                        FLIPSIM("run %%typo.scenario --headless")};
    CHECK_CONTAINS(results[0].out, "4 held");
    CHECK_EQUAL(results[0].status | results[1].status, 0);
    CHECK_CONTAINS(results[2].err, "can only be read");
    CHECK_CONTAINS(results[3].err, "no register at 0x4234");
    CHECK_CONTAINS(results[4].err, "HEAD_STATUS");
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        result_free(&results[i]);
    }
}

/* The masks are 00 c0 40 40, which give black and white above the screen and its inverse. */
static void the_pointer_is_recorded_and_replayed(void)
{
    scratch_text("pointer.scenario",
                 "monitor 320x200@50\n"
                 "fs_kmt_set_pointer_shape adapter=0 flags=monochrome width=2 height=2 pitch=1 "
                 "pixels=\"base64:eJxjOODgAAADBAFB\" pixels_size=4\n"
                 "fs_kmt_set_pointer_position adapter=0 x=-1 y=7 visible=on\n"
                 "wait 60ms\nexpect pixel=0,7 color=0xffffff\n");
    Result run =
        FLIPSIM("run %%pointer.scenario --headless --seconds 0.11 --record %%pointer.trace");
    Result replay = FLIPSIM("replay %%pointer.trace --headless");
    CHECK_CONTAINS(run.out, "1 held");
    CHECK_CONTAINS(replay.out, "5 of 5 refreshes have their recorded CRC");
    CHECK_EQUAL(run.status | replay.status, 0);
    result_free(&run);
    result_free(&replay);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_planted_bug_fails_its_case_and_not_another),
        TEST(the_built_in_miniport_passes_every_listed_case),
        TEST(a_failure_gives_pictures_and_a_command_that_repeats_it),
        TEST(a_feature_that_is_not_claimed_is_skipped),
        TEST(a_plug_in_under_the_verifier_gives_the_same_run),
        TEST(a_bad_library_and_a_broken_contract_each_get_one_line),
        TEST(a_trace_does_not_name_the_miniport),
        TEST(scenarios_read_and_write_registers),
        TEST(the_pointer_is_recorded_and_replayed),
    };
    return RUN_TESTS(cases);
}
