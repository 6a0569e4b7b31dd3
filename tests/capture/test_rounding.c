/* Times that were written with too few digits, against the times that they were made from. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/capture/checks.h"

enum {
    FRAMES = 2000,
    MISSING_FRAMES = 100
};

typedef struct Recording {
    double first_s;
    int digits;
    bool keeps_decimals; /* and not significant digits */
    bool has_starts;     /* in seconds under CPUStartTime, as the capture application has them */
    bool is_reversed, has_generated;
    size_t first_missing; /* 0 for none */
} Recording;

typedef struct Frame {
    double start_ms, present_ms;
} Frame;

static void make_frames(const Recording *recording, Frame *frames)
{
    Random random = {7};
    double time_ms = 1000 * recording->first_s;
    for (size_t i = 0; i < FRAMES + 2; i++) {
        frames[i].start_ms = time_ms;
        frames[i].present_ms = time_ms + 2 + random_below(&random, 60000) / 1e4;
        time_ms = frames[i].present_ms + random_below(&random, 10000) / 1e4;
    }
}

static void write_row(FILE *file, const Recording *recording, const Frame *frame, bool is_generated)
{
    const double time_s = (recording->has_starts ? frame->start_ms : frame->present_ms) / 1000;
    fprintf(file, recording->keeps_decimals ? "%.*f," : "%.*g,", recording->digits, time_s);
    const double interval_ms = recording->has_starts ? frame[1].start_ms - frame->start_ms
                                                     : frame->present_ms - frame[-1].present_ms;
    fprintf(file, "%.4f,%.4f,%s\n", is_generated && recording->has_starts ? 0 : interval_ms,
            is_generated ? 0 : frame->present_ms - frame->start_ms,
            is_generated ? "AMD AFMF" : "Application");
}

/* Of frames 1 to FRAMES. */
static Capture record(const Recording *recording, const Frame *frames)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    REQUIRE(file);
    fprintf(file, "%s,CPUBusy,FrameType\n",
            recording->has_starts ? "CPUStartTime,FrameTime" : "TimeInSeconds,MsBetweenPresents");
    for (size_t row = 0; row < FRAMES; row++) {
        const size_t i = recording->is_reversed ? FRAMES - row : row + 1;
        if (recording->first_missing && i - recording->first_missing < MISSING_FRAMES) {
            continue;
        }
        if (recording->has_generated) {
            write_row(file, recording, &frames[i], true);
        }
        write_row(file, recording, &frames[i], false);
    }
    fclose(file);
    Capture capture = read_capture(text);
    free(text);
    return capture;
}

static void times_are_restored_from_frame_times(void)
{
    static const Recording recordings[] = {
        {0, .digits = 4},
        {95, .digits = 4},
        {2000, .digits = 4},
        {20, .digits = 6},
        {20, .digits = 2, .keeps_decimals = true},
        {20, .digits = 0, .keeps_decimals = true},
        {20, .digits = 4, .is_reversed = true},
        {20, .digits = 4, .has_generated = true},
        {0, .digits = 4, .has_starts = true},
        {300, .digits = 4, .has_starts = true},
        {20, .digits = 4, .has_starts = true, .has_generated = true},
    };
    for (size_t r = 0; r < COUNT_OF(recordings); r++) {
        Frame frames[FRAMES + 2];
        make_frames(&recordings[r], frames);
        Capture capture = record(&recordings[r], frames);
        const CaptureStream *stream = &capture.streams[0];
        const size_t rows_a_frame = 1 + recordings[r].has_generated;
        bool right = CHECK_EQUAL(stream->frame_count, FRAMES * rows_a_frame) &&
                     CHECK(!has_warning(&capture, "missing")) &&
                     CHECK_NEAR(1000 * capture.origin_s, frames[1].present_ms, 2);
        for (size_t i = 0; right && i < FRAMES; i++) {
            right = CHECK_NEAR(
                from_ps(stream->frames[(i + 1) * rows_a_frame - 1].present_ps, PS_PER_MS),
                frames[i + 1].present_ms - frames[1].present_ms, 0.001);
        }
        if (!right) {
            fprintf(stderr, "in recording %zu\n", r);
        }
        capture_free(&capture);
    }
}

static void missing_rows_leave_their_gap(void)
{
    const Recording recording = {20, .digits = 4, .first_missing = 1001};
    Frame frames[FRAMES + 2];
    make_frames(&recording, frames);
    Capture capture = record(&recording, frames);
    const CaptureStream *stream = &capture.streams[0];
    REQUIRE(stream->frame_count == FRAMES - MISSING_FRAMES);
    for (size_t i = 0; i < stream->frame_count; i++) {
        CHECK_NEAR(1000 * capture.origin_s + from_ps(stream->frames[i].present_ps, PS_PER_MS),
                   frames[i + 1 + (i >= 1000 ? MISSING_FRAMES : 0)].present_ms, 0.05);
    }
    CHECK(has_warning(&capture, "in.csv:1002: TimeInSeconds is rounded"));
    capture_free(&capture);
}

static void dates_cut_to_the_millisecond(void)
{
    Capture capture = read_capture("TimeInDateTime,MsBetweenPresents\n2024-1-1 9:00:01.000,5\n"
                                   "2024-1-1 9:00:01.007,6.9\n2024-1-1 9:00:01.014,7.3\n");
    CHECK_NEAR(capture.streams[0].frames[2].present_ps, 14200 * PS_PER_US, PS_PER_NS);
    capture_free(&capture);
}

int main(void)
{
    const TestCase cases[] = {TEST(times_are_restored_from_frame_times),
                              TEST(missing_rows_leave_their_gap),
                              TEST(dates_cut_to_the_millisecond)};
    return RUN_TESTS(cases);
}
