/* MangoHud logs, of every frame and of samples. */
#include "tests/capture/checks.h"

#define SYSTEM "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nLinux,A,B,16000000,6.8,Mesa,powersave\n"
#define HEADER "fps,frametime,cpu_load,elapsed\n"
#define FRAMES "100,10,5,500000000\n50,20,5,520000000\n200,5,5,525000000\n"

static void a_row_for_each_frame(void)
{
    static const char *const texts[] = {
        SYSTEM HEADER FRAMES,
        "v1\n0.8.1\n-----SYSTEM INFO-----\n" SYSTEM "-----FRAME METRICS-----\n" HEADER FRAMES,
        SYSTEM HEADER FRAMES "100,10,5,53",
        HEADER "100,10000,5,500000\n50,20000,5,520000\n200,5000,5,525000\n",
        "fps,frametime\n100,10\n50,20\n200,5\n",
        "fps,elapsed\n100,0\n50,20000000\n200,25000000\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Capture capture = read_capture(texts[i]);
        REQUIRE(capture.stream_count == 1 && capture.streams[0].frame_count == 3);
        CHECK_TEXT(capture.dialect, "MangoHud");
        CHECK(!capture.is_sampled && !capture.has_modes && !capture.has_in_present);
        CHECK_EQUAL(capture.streams[0].frames[1].present_ps, 20 * PS_PER_MS);
        CHECK_EQUAL(capture.streams[0].frames[2].present_ps, 25 * PS_PER_MS);
        CHECK_EQUAL(capture.streams[0].outcomes[2].fate, FRAME_PENDING);
        capture_free(&capture);
    }
}

/* 100 ms hold two and a half frames of 40 ms, and then ten of 10 ms. */
static void frames_are_filled_in_between_samples(void)
{
    Capture capture =
        read_capture(SYSTEM HEADER "25,40,5,0\n25,40,5,100000000\n100,10,5,200000000\n");
    REQUIRE(capture.is_sampled && capture.streams[0].frame_count == 13);
    const CaptureFrame *frames = capture.streams[0].frames;
    CHECK_EQUAL(frames[2].present_ps, 80 * PS_PER_MS);
    CHECK_EQUAL(frames[3].present_ps, 105 * PS_PER_MS);
    CHECK_EQUAL(frames[12].present_ps, 195 * PS_PER_MS);
    CHECK(has_warning(&capture, "log_interval=0"));
    capture_free(&capture);
}

static void refusals(void)
{
    check_refused(SYSTEM HEADER, 3, "no complete frame");
    check_refused(HEADER "1,1,5,0\n1,0.001,5,1000000000000\n", 3, "stand for more than");
    check_refused(HEADER "1,-1,5,0\n", 2, "negative");
    check_refused(HEADER "60,16,5,1.00001E+13\n60,16,5,1.00001E+13\n", 2, "scientific");
}

int main(void)
{
    const TestCase cases[] = {TEST(a_row_for_each_frame),
                              TEST(frames_are_filled_in_between_samples), TEST(refusals)};
    return RUN_TESTS(cases);
}
