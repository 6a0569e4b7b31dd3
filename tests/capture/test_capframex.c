/* One recording of four frames, as each version of CapFrameX would save it. */
#include <stdio.h>

#include "tests/capture/checks.h"

/*
 * The frames start at 0, 10, 30 and 36 ms. Their Presents are at 8, 26, 35 and 47 ms and take 2, 4,
 * 1 and 3 ms. The second is dropped, and the others are displayed at 28, 60 and 77 ms.
 */
#define PRESENTS "\"TimeInSeconds\":[0,0.018000,0.027,0.039],"
#define STARTS "\"TimeInSeconds\":[0,0.010000,0.030,0.036],"
#define BETWEEN_PRESENTS "\"MsBetweenPresents\":[11,18,9,12],"
#define BETWEEN_SUMMED "\"TimeInSeconds\":[0,0.011000,0.029,0.038],"
#define FRAME_TIMES "\"MsBetweenPresents\":[10,20,6,14],"
#define FRAME_TIMES_SUMMED "\"TimeInSeconds\":[0,0.020000,0.026,0.040],"
#define CPU "\"CpuActive\":[8,16,5,11],"
#define IN_PRESENT "\"MsInPresentAPI\":[2,4,1,3],"
#define NO_IN_PRESENT "\"MsInPresentAPI\":[0.0,0.0,0.0,0.0],"
#define FROM_PRESENT "\"MsUntilDisplayed\":[20,0,25,30],"
#define FROM_START "\"MsUntilDisplayed\":[28,0,30,41],"
#define DROPPED "\"Dropped\":[false,true,false,false]"
#define NONE_DROPPED "\"Dropped\":[false,false,false,false]"

static Capture read_session(const char *version, const char *arrays)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{\"Info\":{\"AppVersion\":%s},\"Runs\":[{\"CaptureData\":{\"PresentMode\":[9,4,4,8],"
             "\"MsUntilRenderComplete\":[0,0,0,0],%s}}]}",
             version, arrays);
    return read_capture(text);
}

static void every_version_tells_one_story(void)
{
    static const char *const sessions[][2] = {
        {"\"1.6.9.2\"", PRESENTS BETWEEN_PRESENTS IN_PRESENT FROM_PRESENT DROPPED},
        {"\"1.6.9.2\"", BETWEEN_SUMMED BETWEEN_PRESENTS IN_PRESENT FROM_PRESENT DROPPED},
        {"\"1.7.4.0\"", STARTS FRAME_TIMES CPU NO_IN_PRESENT FROM_START NONE_DROPPED},
        {"\"1.7.5.3\"", FRAME_TIMES_SUMMED FRAME_TIMES CPU NO_IN_PRESENT FROM_START NONE_DROPPED},
        {"null", STARTS FRAME_TIMES CPU NO_IN_PRESENT FROM_START NONE_DROPPED},
        {"\"1.7.6.0\"", STARTS BETWEEN_PRESENTS CPU IN_PRESENT FROM_PRESENT NONE_DROPPED},
        {"\"1.8.0.0\"", BETWEEN_SUMMED BETWEEN_PRESENTS CPU IN_PRESENT FROM_PRESENT NONE_DROPPED},
        {"\"1.8.0.0\"", PRESENTS BETWEEN_PRESENTS CPU IN_PRESENT FROM_PRESENT NONE_DROPPED},
        {"{\"Major\":1}", STARTS BETWEEN_PRESENTS CPU IN_PRESENT FROM_PRESENT NONE_DROPPED},
        {"null", STARTS FRAME_TIMES CPU IN_PRESENT FROM_PRESENT NONE_DROPPED},
    };
    Capture table =
        read_capture("TimeInMs,MsInPresentAPI,MsUntilDisplayed,PresentMode\n8,2,20,Other\n"
                     "26,4,NA,Composed: Flip\n35,1,25,Composed: Flip\n"
                     "47,3,30,Hardware Composed: Independent Flip\n");
    for (size_t i = 0; i < COUNT_OF(sessions); i++) {
        Capture session = read_session(sessions[i][0], sessions[i][1]);
        check_same_frames(&session, &table);
        check_same_outcomes(&session, &table);
        CHECK(session.warning_count == 1 && has_warning(&session, "no GPU times"));
        capture_free(&session);
    }
    capture_free(&table);
}

static void without_cpu_times_the_display_times_still_hold(void)
{
    Capture capture =
        read_session("\"1.7.3.0\"", STARTS FRAME_TIMES NO_IN_PRESENT FROM_START NONE_DROPPED);
    CHECK_EQUAL(capture.streams[0].outcomes[1].fate, FRAME_DROPPED);
    CHECK_EQUAL(capture.streams[0].outcomes[2].displayed_ps, 60 * PS_PER_MS);
    CHECK(has_warning(&capture, "presented when they start"));
    capture_free(&capture);
}

static void without_display_times_no_frame_is_known_to_be_shown(void)
{
    Capture capture = read_session("\"1.7.6.0\"", STARTS BETWEEN_PRESENTS CPU IN_PRESENT
                                   "\"MsUntilDisplayed\":[0,0,0,0]," NONE_DROPPED);
    CHECK_EQUAL(capture.streams[0].outcomes[0].fate, FRAME_PENDING);
    capture_free(&capture);
}

int main(void)
{
    const TestCase cases[] = {
        TEST(every_version_tells_one_story),
        TEST(without_cpu_times_the_display_times_still_hold),
        TEST(without_display_times_no_frame_is_known_to_be_shown),
    };
    return RUN_TESTS(cases);
}
