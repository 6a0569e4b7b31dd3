/* Outcomes, generated frames and the compositor. */
#include "tests/capture/checks.h"

static void outcomes_follow_their_frames(void)
{
    Capture capture = read_capture("TimeInSeconds,Dropped,MsUntilDisplayed\n"
                                   "0.010,0,10.001\n"
                                   "0.000,0,20\n"
                                   "0.005,1,0\n"
                                   "0.020,0,0\n"
                                   "0.030,0,-4\n"
                                   "0.040,2,5\n");
    static const CaptureOutcome expected[] = {
        {FRAME_DROPPED, 20 * PS_PER_MS},      {FRAME_DROPPED, NEVER_PS},
        {FRAME_DISPLAYED, 20001 * PS_PER_US}, {FRAME_DISPLAYED, NEVER_PS},
        {FRAME_DISPLAYED, NEVER_PS},          {FRAME_PENDING, NEVER_PS},
    };
    REQUIRE(capture.streams[0].frame_count == COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        CHECK_EQUAL(capture.streams[0].outcomes[i].fate, expected[i].fate);
        CHECK_EQUAL(capture.streams[0].outcomes[i].displayed_ps, expected[i].displayed_ps);
    }
    CHECK(has_warning(&capture, "in.csv:6: MsUntilDisplayed makes no sense"));
    capture_free(&capture);
}

static void no_outcome_column_is_no_verdict(void)
{
    Capture capture = read_capture("TimeInMs,MsCPUBusy\n1,1\n");
    CHECK_EQUAL(capture.streams[0].outcomes[0].fate, FRAME_PENDING);
    capture_free(&capture);
}

/* The application presents at 0, 20 and 42 ms. */
static void generated_rows_come_before_their_rendered_frame(void)
{
    static const char *const texts[] = {
        /* They share the start of an application's frame, and have no durations. */
        "FrameType,CPUStartQPC,FrameTime,CPUBusy\nAMD AFMF,0,0,0\nApplication,0,16,15\n"
        "Application,160000,24,19\nAMD AFMF,160000,0,0\nApplication,400000,20,17\n",
        /* A frame that is shown again is labelled as the application's. */
        "FrameType,CPUStartQPC,FrameTime,CPUBusy\nApplication,0,0,0\nApplication,0,16,15\n"
        "Application,160000,24,19\nApplication,160000,0,0\nApplication,400000,20,17\n",
        /* They repeat an application's Present. */
        "FrameType,TimeInQPC,MsBetweenPresents\nApplication,0,9\nAMD AFMF,200000,20\n"
        "Application,200000,20\nAMD AFMF,420000,22\nApplication,420000,22\n",
        /* They are Presents of their own. */
        "FrameType,TimeInQPC,MsBetweenPresents\nApplication,0,9\nIntel XeSS-FG,100000,10\n"
        "Application,200000,10\nIntel XeSS-FG,310000,11\nApplication,420000,11\n",
        "FrameType,MsBetweenPresents\nApplication,9\nIntel XeSS-FG,10\nApplication,10\n"
        "Intel XeSS-FG,11\nApplication,11\n",
        "FrameType,MsBetweenPresents,MsBetweenAppStart,MsCPUBusy\nApplication,9,16,15\n"
        "AMD AFMF,20,0,0\nApplication,20,24,19\nAMD AFMF,22,NA,NA\nApplication,22,20,17\n",
        "FrameType,TimeInMs\nApplication,0\nX,NA\nApplication,20\nX,NA\nApplication,42\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Capture capture = read_capture(texts[i]);
        const CaptureStream *stream = &capture.streams[0];
        const bool has_times = i + 1 < COUNT_OF(texts);
        uint64_t rendered_ms[3] = {0};
        size_t rendered = 0;
        REQUIRE(stream->frame_count == (has_times ? 5 : 3));
        CHECK_EQUAL(stream->generated_count, stream->frame_count - 3);
        for (const CaptureFrame *frame = stream->frames;
             frame < stream->frames + stream->frame_count; frame++) {
            if (frame->is_generated) {
                CHECK(frame->group_frames == 2 && frame[1].group_frames == 2 &&
                      !frame[1].is_generated);
            } else {
                rendered_ms[rendered++] = frame->present_ps / PS_PER_MS;
            }
        }
        CHECK(rendered_ms[0] == 0 && rendered_ms[1] == 20 && rendered_ms[2] == 42);
        CHECK(!has_warning(&capture, "assumed") && !has_warning(&capture, "agrees"));
        CHECK_EQUAL(has_warning(&capture, "FrameType is not"), i == COUNT_OF(texts) - 1);
        capture_free(&capture);
    }
    check_refused("FrameType,TimeInMs\nAMD AFMF,1\n", 2, "generated");
}

#define HEADER "Application,ProcessID,SyncInterval,PresentMode,TimeInSeconds\n"
#define FLIPS(name) name ",1,1,Hardware: Legacy Flip,1\n" name ",1,1,Hardware: Legacy Flip,3\n"

static bool first_is_compositor(const char *text)
{
    Capture capture = read_capture(text);
    const bool is_compositor = capture.streams[0].is_compositor;
    capture_free(&capture);
    return is_compositor;
}

static void a_nameless_compositor_needs_clients(void)
{
    CHECK(first_is_compositor(HEADER FLIPS("") "a,2,0,Composed: Flip,2\n"));
    CHECK(first_is_compositor(HEADER FLIPS("<error>") "a,2,0,Hardware: Independent Flip,2\n"));
    CHECK(!first_is_compositor(HEADER FLIPS("")));
    CHECK(!first_is_compositor(HEADER FLIPS("") "a,2,0,Composed: Flip,4\n"));
    CHECK(!first_is_compositor(HEADER FLIPS("game") "a,2,0,Composed: Flip,2\n"));
    CHECK(!first_is_compositor(HEADER FLIPS("") ",1,1,Composed: Flip,2\na,2,0,Composed: Flip,2\n"));
    CHECK(!first_is_compositor(HEADER FLIPS("") "a,2,0,Composed: Flip,2\ndwm.exe,3,1,Other,2\n"));
    CHECK(first_is_compositor(HEADER FLIPS("<error>") "dwm.exe,1,1,Other,4\na,2,0,Other,5\n"));
}

int main(void)
{
    const TestCase cases[] = {
        TEST(outcomes_follow_their_frames),
        TEST(no_outcome_column_is_no_verdict),
        TEST(generated_rows_come_before_their_rendered_frame),
        TEST(a_nameless_compositor_needs_clients),
    };
    return RUN_TESTS(cases);
}
