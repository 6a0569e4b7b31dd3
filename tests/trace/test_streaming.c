/* A trace that is ten times longer takes no more memory to replay. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "tests/e2e/made_capture.h"
#include "tests/trace/recorded_program.h"
#include "tests/trace/replays.h"

/* Where the loader puts things moves the peak by up to 600 KiB. The long traces hold 4 and 8 MB. */
#define SLACK_KIB 1536

static long peak_kib(const char *name)
{
    struct rusage usage;
    int status = 0;
    const Process process = process_start("flipsim replay %%%s --timing-only", name);
    REQUIRE(wait4(process.id, &status, 0, &usage) == process.id && status == 0);
    return usage.ru_maxrss;
}

static void check_peaks(void)
{
    const long short_kib = peak_kib("short");
    const long long_kib = peak_kib("long");
    printf("%ld KiB, and then %ld KiB ", short_kib, long_kib);
    CHECK(long_kib <= short_kib + SLACK_KIB);
}

static void check_runs(const char *arguments, double seconds)
{
    check_result(FLIPSIM("%s --headless --seconds %g --record %%short", arguments, seconds), 0, "");
    check_result(FLIPSIM("%s --headless --seconds %g --record %%long", arguments, 10 * seconds), 0,
                 "");
    check_peaks();
}

static void of_a_sample(void)
{
    check_runs("run app --mode 64x64@240 --sync 0", 1);
}

static void record_lines(const char *name, uint32_t count)
{
    FILE *file = fopen(scratch_path("flat.scenario").text, "w");
    REQUIRE(file);
    fputs("monitor 64x64\nduration script\n", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "wait %uns # as a program might write it, with no loops\n", i % 1000);
    }
    fclose(file);
    check_result(FLIPSIM("run %%flat.scenario --headless --record %%%s", name), 0, "");
}

static void of_a_long_scenario(void)
{
    record_lines("short", 15000);
    record_lines("long", 150000);
    check_peaks();
}

static void of_a_capture(void)
{
    make_capture("made.csv", (MadeGame){60, .cpu_ms = 9, .gpu_ms = 4});
    check_runs("replay %made.csv --mode 64x64@60", 1);
}

static void record_calls(const char *name, uint32_t frames)
{
    const Fixture f = recorded_program_open(name, WINDOWED);
    Random random = {1};
    for (uint32_t frame = 0; frame < frames; frame++) {
        const FsSurface surface = fixture_plain(&f, 32, XRGB, FS_POOL_SYSTEMMEM);
        FsLocked locked;
        OK(fs_lock_rect(surface, NULL, 0, &locked));
        random_fill(&random, locked.bits, (size_t)32 * locked.pitch_bytes);
        OK(fs_unlock(surface));
        OK(fs_release(surface));
        fixture_show(&f, frame);
    }
    fixture_close(&f);
}

static void of_the_c_api(void)
{
    record_calls("short", 100);
    record_calls("long", 1000);
    check_peaks();
}

int main(void)
{
    static const TestCase cases[] = {TEST(of_a_sample), TEST(of_a_long_scenario),
                                     TEST(of_a_capture), TEST(of_the_c_api)};
    return RUN_TESTS(cases);
}
