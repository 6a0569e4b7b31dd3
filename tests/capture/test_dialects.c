/* One recording of three frames, as each tool would write it and with each kind of time column. */
#include <stdio.h>

#include "tests/capture/checks.h"

#define WHO "a.exe,7,0x10,DXGI,0,1,Composed: Flip,"
#define WHO_NAMES(runtime) \
    "Application,ProcessID,SwapChainAddress," runtime ",SyncInterval,AllowsTearing,PresentMode,"

/* The frames start at 1.000, 1.010 and 1.030 s, and are presented at 1.008, 1.026 and 1.035 s. */
static void check_recording(const char *text, const char *dialect, const char *warning)
{
    static const uint64_t present_ms[] = {0, 18, 27};
    static const uint64_t gpu_done_ms[] = {3, 18, 33};
    static const uint64_t in_present_ms[] = {2, 4, 1};
    Capture capture = read_capture(text);
    REQUIRE(capture.stream_count == 1 && capture.streams[0].frame_count == 3);
    const CaptureStream *stream = &capture.streams[0];
    CHECK_TEXT(capture.dialect, dialect);
    CHECK_TEXT(stream->runtime, "DXGI");
    CHECK(capture.has_in_present && capture.has_modes && !capture.is_sampled);
    for (size_t i = 0; i < 3; i++) {
        CHECK_NEAR(stream->frames[i].present_ps, present_ms[i] * PS_PER_MS, PS_PER_NS);
        CHECK_NEAR(stream->frames[i].gpu_done_ps, gpu_done_ms[i] * PS_PER_MS, PS_PER_NS);
        CHECK_EQUAL(stream->frames[i].in_present_ps, in_present_ms[i] * PS_PER_MS);
        CHECK(stream->frames[i].has_gpu_done);
        CHECK_EQUAL(stream->outcomes[i].fate, i == 1 ? FRAME_DROPPED : FRAME_DISPLAYED);
    }
    CHECK_EQUAL(stream->outcomes[0].displayed_ps, 20 * PS_PER_MS);
    CHECK_EQUAL(stream->outcomes[1].displayed_ps, NEVER_PS);
    CHECK_NEAR(stream->outcomes[2].displayed_ps, 52 * PS_PER_MS, PS_PER_NS);
    CHECK_EQUAL(capture.warning_count, warning != NULL);
    CHECK(!warning || has_warning(&capture, warning));
    capture_free(&capture);
}

/* Each has the time column's name and its three values left open. */
#define V1(done, last)                                                                    \
    WHO_NAMES("Runtime")                                                                  \
    "%s,Dropped,MsBetweenPresents,MsInPresentAPI," done ",MsUntilDisplayed" last "\n" WHO \
    "%s,0,11,2,3,20\n" WHO "%s,1,18,4,-1,0\n" WHO "%s,0,9,1,6,25\n"
#define V200                                                                                     \
    WHO_NAMES("Runtime")                                                                         \
    "%s,CPUBusy,CPUWait,GPULatency,GPUBusy,GPUWait,DisplayLatency\n" WHO "%s,8,2,1,7,3,28\n" WHO \
    "%s,16,4,2,13,0,0\n" WHO "%s,5,1,4,5,2,30\n"
#define V2                                                                 \
    WHO_NAMES("PresentRuntime")                                            \
    "%s,FrameTime,CPUBusy,CPUWait,GPULatency,GPUTime,DisplayLatency\n" WHO \
    "%s,10,8,2,1,10,28\n" WHO "%s,20,16,4,2,13,NA\n" WHO "%s,6,5,1,4,7,30\n"
#define CURRENT                                                                    \
    WHO_NAMES("PresentRuntime")                                                    \
    "%s,MsBetweenPresents,MsInPresentAPI,MsRenderPresentLatency,"                  \
    "MsUntilDisplayed,MsBetweenAppStart,MsCPUBusy\n" WHO "%s,11,2,3,20,10,8\n" WHO \
    "%s,18,4,-1,NA,20,16\n" WHO "%s,9,1,6,25,6,5\n"

#define CHECK_TIMES(layout, dialect, times)                                                       \
    do {                                                                                          \
        char text[1024];                                                                          \
        snprintf(text, sizeof text, layout, (times).column, (times).values[0], (times).values[1], \
                 (times).values[2]);                                                              \
        check_recording(text, dialect, (times).warning);                                          \
    } while (0)

typedef struct Times {
    const char *column, *values[3], *warning;
} Times;

static const Times presents[] = {
    {"TimeInSeconds", {"1.008", "1.026", "1.035"}, NULL},
    {"TimeInMs", {"1008", "1026", "1035"}, NULL},
    {"TimeInMs", {"\"1,008.0\"", "\"1,026.0\"", "1'035.0"}, NULL},
    {"TimeInMs", {"\"1.008,000\"", "\"1 026,000\"", "\"1\u00a0035,000\""}, NULL},
    {"TimeInQPC", {"10.080.000", "\"10,260,000\"", "10 350 000"}, NULL},
    {"TimeInQPC", {"2466910080000", "2466910260000", "2466910350000"}, NULL},
    {"TimeInQPC", {"2.46691008E+12", "2.46691026E+12", "2.46691035E+12"}, NULL},
    {"TimeInQPC", {"24192000", "24624000", "24840000"}, NULL}, /* 24 MHz */
    {"QPCTime", {"1.008", "1.026", "1.035"}, NULL},
    {"TimeInDateTime",
     {"2024-2-29 23:59:59.990000000", "2024-3-1 0:00:00.008000000", "2024-03-01T00:00:00.017"},
     NULL},
    {"TimeInSeconds",
     {"2024-1-1 1:00:01.008", "2024-1-1 1:00:01.026", "2024-1-1 1:00:01.035"},
     NULL},
    {"TimeInSeconds", {"1008", "1026", "1035"}, "counts 1000 a second and not 1"},
    {"Note", {"a", "b", "c"}, "no time column"},
};

static const Times starts[] = {
    {"CPUStartTime", {"1000", "1010", "1030"}, NULL},
    {"CPUStartTime", {"1", "1.01", "1.03"}, "counts 1 a second and not 1000"},
    {"CPUStartTimeInMs", {"1000", "1010", "1030"}, NULL},
    {"CPUStartTimeInSeconds", {"1", "1.01", "1.03"}, NULL},
    {"CPUStartQPCTime", {"900001000", "900001010", "900001030"}, NULL},
    {"CPUStartQPCTimeInMs", {"900001000", "900001010", "900001030"}, NULL},
    {"CPUStartQPC", {"10000000", "10100000", "10300000"}, NULL},
    {"CPUStartQPC", {"3500000", "3535000", "3605000"}, NULL}, /* 3.5 MHz */
    {"CPUStartDateTime",
     {"2024-1-1 9:00:01.0", "2024-1-1 9:00:01.01", "2024-1-1 9:00:01.03"},
     NULL},
    {"Note", {"a", "b", "c"}, "no time column"},
};

static void times_of_presents(void)
{
    for (size_t i = 0; i < COUNT_OF(presents); i++) {
        CHECK_TIMES(V1("MsUntilRenderComplete", ""), "PresentMon 1.x", presents[i]);
        CHECK_TIMES(CURRENT, "PresentMon", presents[i]);
        CHECK_TIMES(V2, "PresentMon 2.x", presents[i]);
    }
}

static void times_of_starts(void)
{
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        CHECK_TIMES(V200, "PresentMon 2.x", starts[i]);
        CHECK_TIMES(V2, "PresentMon 2.x", starts[i]);
        CHECK_TIMES(CURRENT, "PresentMon", starts[i]);
    }
}

static void tools_built_on_presentmon(void)
{
    CHECK_TIMES(V1("MsRenderPresentLatency", ",GPU0Util(%%)"), "FrameView", presents[0]);
    CHECK_TIMES(V1("MsUntilRenderComplete", ",Motherboard"), "OCAT", presents[0]);
    CHECK_TIMES("//GameName=a\n" V1("MsUntilRenderComplete", ""), "CapFrameX CSV", presents[0]);
}

/* Most steps here span a row that is missing. */
static void ticks_among_filtered_rows(void)
{
    Capture capture = read_capture("TimeInQPC,MsBetweenPresents\n0,10\n100000,10\n330000,11\n"
                                   "450000,12\n700000,9\n990000,10\n1230000,13\n");
    CHECK_EQUAL(capture.streams[0].frames[6].present_ps, 123 * PS_PER_MS);
    CHECK(has_warning(&capture, "only 2 of 6 rows"));
    capture_free(&capture);
    capture = read_capture("TimeInQPC,SyncInterval\n0,1\n100000,1\n");
    CHECK_EQUAL(capture.streams[0].frames[1].present_ps, 10 * PS_PER_MS);
    CHECK(has_warning(&capture, "10 MHz is assumed"));
    capture_free(&capture);
}

static void times_that_a_spreadsheet_rounded(void)
{
    check_refused("TimeInQPC,MsBetweenPresents\n2.46696E+12,16\n2.46696E+12,16\n", 2, "scientific");
    check_refused("CPUStartDateTime,FrameTime\n41:07.1,16\n", 2, "spreadsheet");
    check_refused("CPUStartDateTime,FrameTime\n2024-01-01 09:41:07,16\n", 2, "spreadsheet");
}

static void gpu_times_may_be_missing(void)
{
    static const char *const texts[] = {
        "TimeInSeconds,PresentMode,MsUntilRenderComplete\n1,Other,0\n2,Other,0.000\n",
        "CPUStartTime,PresentMode,CPUBusy,GPULatency,GPUBusy\n1,Other,1,0,0\n2,Other,1,NA,5\n",
        "CPUStartTime,PresentMode,CPUBusy\n1,Other,1\n2,Other,1\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Capture capture = read_capture(texts[i]);
        const CaptureFrame *frame = &capture.streams[0].frames[1];
        CHECK(!frame->has_gpu_done && frame->gpu_done_ps == frame->present_ps);
        CHECK(has_warning(&capture, "no GPU times") && !capture.has_in_present);
        capture_free(&capture);
    }
    Capture capture = read_capture("TimeInSeconds,msGPUActive\n1,2.5\n");
    CHECK_EQUAL(capture.streams[0].frames[0].gpu_busy_ps, 2500 * PS_PER_US);
    capture_free(&capture);
}

static void the_screen_is_the_size_that_most_rows_state(void)
{
    static const struct {
        const char *text;
        Size screen;
    } cases[] = {
        {"Resolution,TimeInSeconds\n3840x2160,1\n", {3840, 2160}},
        {"Resolution,TimeInSeconds\n640x480,1\n2560 X 1440,2\nNA,3\n2560x1440,4\n", {2560, 1440}},
        {"TimeInSeconds,Width,Height,GPU\n1,3440,1440,a\n2\n3\n", {3440, 1440}},
        {"{\"Info\":{\"ResolutionInfo\":\"1280x800\"},"
         "\"Runs\":[{\"CaptureData\":{\"TimeInSeconds\":[1]}}]}",
         {1280, 800}},
        {"Resolution,TimeInSeconds\nWINDOWED,1\n0x0,2\n99999x1080,3\n", {0, 0}},
        {"TimeInSeconds;Width;Height\n1;1,920;1.080\n", {1920, 1080}},
        {"TimeInSeconds,Width\n1,1920\n", {0, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Capture capture = read_capture(cases[i].text);
        CHECK_EQUAL(capture.screen.width, cases[i].screen.width);
        CHECK_EQUAL(capture.screen.height, cases[i].screen.height);
        capture_free(&capture);
    }
}

static void modes_as_each_version_writes_them(void)
{
    static const struct {
        const char *text;
        PresentMode mode;
    } cases[] = {
        {"TimeInSeconds,PresentMode\n1,Hardware: Direct Flip\n", PRESENT_MODE_INDEPENDENT_FLIP},
        {"TimeInSeconds,Dropped,PresentMode\n1,0,4\n", PRESENT_MODE_OVERLAY_FLIP},
        {"CPUStartTime,CPUBusy,PresentMode\n1,1,4\n", PRESENT_MODE_COMPOSED_FLIP},
        {"CPUStartTime,CPUBusy,PresentMode\n1,1,8\n", PRESENT_MODE_OVERLAY_FLIP},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Capture capture = read_capture(cases[i].text);
        CHECK_EQUAL(capture.streams[0].frames[0].mode, cases[i].mode);
        capture_free(&capture);
    }
}

static void a_duration_that_wrapped_round_has_no_value(void)
{
    check_reads_like("TimeInSeconds,PresentMode,MsUntilRenderComplete\n"
                     "1,Other,2\n2,Other,1844674407370938.75\n",
                     "TimeInSeconds,PresentMode,MsUntilRenderComplete\n1,Other,2\n2,Other,0\n",
                     "has no value");
}

static void fraps_frame_times_are_a_clock(void)
{
    Capture capture = read_capture("Frame, Time (ms)\r\n    1,     0.000\r\n    2,    16.712\r\n"
                                   "    3,    50.100\r\n");
    REQUIRE(capture.stream_count == 1 && capture.streams[0].frame_count == 3);
    CHECK_TEXT(capture.dialect, "FRAPS");
    CHECK_EQUAL(capture.streams[0].frames[1].present_ps, 16712 * PS_PER_US);
    CHECK_EQUAL(capture.streams[0].frames[2].present_ps, 50100 * PS_PER_US);
    capture_free(&capture);
    check_refused("Frame, Time (ms)\n1,16.6\n2,16.9\n3,16.5\n", 4, "not a clock");
}

int main(void)
{
    const TestCase cases[] = {
        TEST(times_of_presents),
        TEST(times_of_starts),
        TEST(tools_built_on_presentmon),
        TEST(ticks_among_filtered_rows),
        TEST(times_that_a_spreadsheet_rounded),
        TEST(gpu_times_may_be_missing),
        TEST(the_screen_is_the_size_that_most_rows_state),
        TEST(modes_as_each_version_writes_them),
        TEST(a_duration_that_wrapped_round_has_no_value),
        TEST(fraps_frame_times_are_a_clock),
    };
    return RUN_TESTS(cases);
}
