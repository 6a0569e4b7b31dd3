/* What the values of a clean file become. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/capture/checks.h"

static void every_column_reaches_its_field(void)
{
    Capture capture = read_capture(
        "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,AllowsTearing,PresentMode,"
        "Dropped,TimeInSeconds,MsInPresentAPI,MsUntilRenderComplete\n"
        "a.exe,7,0xFFFF00000000ABCD,DXGI,2,1,Composed: Flip,0,80000.0000001,0.25,3.5\n"
        "a.exe,7,0xFFFF00000000ABCD,DXGI,-1,0,Other,1,80000.5,0,-2\n");
    REQUIRE(capture.stream_count == 1 && capture.streams[0].frame_count == 2);
    const CaptureStream *stream = &capture.streams[0];
    CHECK_NEAR(capture.origin_s, 80000.0000001, 1e-10);
    CHECK_EQUAL(capture.warning_count, 0);
    CHECK_TEXT(stream->application, "a.exe");
    CHECK_TEXT(stream->runtime, "DXGI");
    CHECK_EQUAL(stream->process_id, 7);
    CHECK_EQUAL(stream->swap_chain_address, UINT64_C(0xffff00000000abcd));
    const CaptureFrame *frames = stream->frames;
    CHECK_EQUAL(frames[0].present_ps, 0);
    CHECK_EQUAL(frames[0].gpu_done_ps, 3500 * PS_PER_US);
    CHECK_EQUAL(frames[0].in_present_ps, 250 * PS_PER_US);
    CHECK_EQUAL(frames[0].mode, PRESENT_MODE_COMPOSED_FLIP);
    CHECK_EQUAL(frames[0].sync_interval, 2);
    CHECK(frames[0].allows_tearing && !frames[1].allows_tearing);
    CHECK_EQUAL(frames[1].present_ps, 500 * PS_PER_MS - 100 * PS_PER_NS);
    CHECK_EQUAL(frames[1].gpu_done_ps, frames[1].present_ps);
    CHECK_EQUAL(frames[1].mode, PRESENT_MODE_OTHER);
    CHECK_EQUAL(frames[1].sync_interval, -1);
    capture_free(&capture);
}

static void rows_are_grouped_and_sorted(void)
{
    Capture capture = read_capture("Application,ProcessID,SwapChainAddress,TimeInSeconds\n"
                                   "a.exe,1,0x10,4\n"
                                   "a.exe,1,0x20,3\n"
                                   "DWM.exe,2,0x10,2\n"
                                   "a.exe,1,0x10,-1\n");
    REQUIRE(capture.stream_count == 3 && capture.streams[0].frame_count == 2);
    CHECK_NEAR(capture.origin_s, -1, 0);
    CHECK_EQUAL(capture.streams[0].frames[0].present_ps, 0);
    CHECK_EQUAL(capture.streams[0].frames[1].present_ps, 5 * PS_PER_S);
    CHECK(!capture.streams[0].is_compositor && capture.streams[1].is_compositor);
    CHECK_EQUAL(capture.streams[2].swap_chain_address, 0x20);
    capture_free(&capture);
}

static void names_stand_in_for_process_ids(void)
{
    Capture capture = read_capture("Application,TimeInSeconds\na,1\ndwm.exe,2\na,3\n");
    REQUIRE(capture.stream_count == 2);
    CHECK_EQUAL(capture.streams[0].frame_count, 2);
    capture_free(&capture);
}

static void outcomes_do_not_reach_frames(void)
{
    const char *bare = "PresentMode,TimeInSeconds,MsUntilRenderComplete\nOther,1.5,2\nOther,2,3\n";
    check_reads_like("PresentMode,Dropped,TimeInSeconds,MsBetweenDisplayChange,"
                     "MsUntilRenderComplete,MsUntilDisplayed\n"
                     "Other,maybe,1.5,NaN,2,\"1,5\"\n"
                     "Other,,2,1e999,3,",
                     bare, "in.csv:2: Dropped makes no sense");
    check_reads_like("PresentMode,TimeInSeconds,MsUntilDisplayed,MsUntilRenderComplete\n"
                     "Other,1.5,9,2\nOther,2,9,3\n",
                     bare, NULL);
}

static void absent_values_have_defaults(void)
{
    const char *defaults = "TimeInSeconds,SyncInterval,AllowsTearing,PresentMode,MsInPresentAPI,"
                           "MsUntilRenderComplete\n1,-1,0,Other,0,0\n";
    check_reads_like("TimeInSeconds\n1\n", defaults, "in.csv:1: there is no PresentMode");
    check_reads_like(
        "TimeInSeconds,SyncInterval,PresentMode,MsUntilRenderComplete\n1,,NA,n/a\n2,-1,Other,1\n",
        "TimeInSeconds,MsUntilRenderComplete\n1,0\n2,1\n", "(3 in all)");
    Capture capture = read_capture("CPUStartTime,CPUBusy\n1,2\n5,NA\n");
    CHECK(has_warning(&capture, "in.csv:3: CPUBusy has no value"));
    capture_free(&capture);
}

static void relatives_of_the_dialect_are_read(void)
{
    const char *plain = "TimeInSeconds,PresentMode,MsUntilRenderComplete\n"
                        "1,Hardware Composed: Independent Flip,2\n2,Other,3\n";
    check_reads_like("time_in_seconds,PresentMode,ms_until_render_complete\n1,4,2\n2,7,3\n", plain,
                     NULL);
    check_reads_like("Dropped,TimeInSeconds,PresentMode,MsRenderPresentLatency\n"
                     "0,1,Hardware Composed: Independent Flip,2\n0,2,Unknown,3\n",
                     plain, NULL);
    check_reads_like("TimeInSeconds,PresentMode,MsUntilRenderComplete,GPU,Comment\n"
                     "1.0,Hardware Composed: Independent Flip,2,\"A, B\",27\" panel, warm\n"
                     "2.0,Other,3\n",
                     plain, NULL);
}

/* The rows go round the streams, backwards in time. */
static char *many_streams(size_t stream_count, size_t row_count)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    REQUIRE(file);
    fputs("ProcessID,SwapChainAddress,TimeInSeconds\n", file);
    for (size_t row = 0; row < row_count; row++) {
        const size_t stream = row % stream_count;
        fprintf(file, "%zu,0x%zx0000,%zue-3\n", 4 + stream % 64 * 4, stream / 64, row_count - row);
    }
    REQUIRE(fclose(file) == 0);
    return text;
}

static void streams_are_read_up_to_the_limit(void)
{
    const size_t limit = CAPTURE_MAX_STREAMS;
    char *text = many_streams(limit, 20 * limit);
    Capture capture = read_capture(text);
    free(text);
    REQUIRE(capture.stream_count == limit);
    for (size_t i = 0; i < limit; i++) {
        REQUIRE(capture.streams[i].frame_count == 20);
        REQUIRE(capture.streams[i].frames[19].present_ps == (19 * limit + i) * PS_PER_MS);
    }
    capture_free(&capture);
    text = many_streams(limit + 1, limit + 1);
    check_refused(text, limit + 2, "more than 4096 swap chains");
    free(text);
}

static void a_whole_day_is_read(void)
{
    Capture capture = read_capture("TimeInSeconds,MsUntilRenderComplete\n86399,1000\n0,0\n");
    CHECK_EQUAL(capture.streams[0].frames[1].gpu_done_ps, CAPTURE_MAX_SPAN_PS);
    capture_free(&capture);
}

int main(void)
{
    const TestCase cases[] = {
        TEST(every_column_reaches_its_field),   TEST(rows_are_grouped_and_sorted),
        TEST(names_stand_in_for_process_ids),   TEST(outcomes_do_not_reach_frames),
        TEST(absent_values_have_defaults),      TEST(relatives_of_the_dialect_are_read),
        TEST(streams_are_read_up_to_the_limit), TEST(a_whole_day_is_read),
    };
    return RUN_TESTS(cases);
}
