#include "tests/capture/checks.h"

#include <stdio.h>
#include <string.h>

Capture read_capture(const char *text)
{
    Capture capture;
    Error error;
    if (!capture_read_bytes(&capture, "in.csv", text, strlen(text), &error)) {
        fail_fatally(error.text, __FILE__, __LINE__);
    }
    return capture;
}

static void check_same_frame(const CaptureFrame *actual, const CaptureFrame *expected)
{
    CHECK_EQUAL(actual->present_ps, expected->present_ps);
    CHECK_EQUAL(actual->gpu_done_ps, expected->gpu_done_ps);
    CHECK_EQUAL(actual->in_present_ps, expected->in_present_ps);
    CHECK_EQUAL(actual->gpu_busy_ps, expected->gpu_busy_ps);
    CHECK_EQUAL(actual->has_gpu_done, expected->has_gpu_done);
    CHECK_EQUAL(actual->mode, expected->mode);
    CHECK_EQUAL(actual->sync_interval, expected->sync_interval);
    CHECK_EQUAL(actual->allows_tearing, expected->allows_tearing);
}

static void check_same_stream(const CaptureStream *actual, const CaptureStream *expected)
{
    CHECK_TEXT(actual->application, expected->application);
    CHECK_TEXT(actual->runtime, expected->runtime);
    CHECK_EQUAL(actual->process_id, expected->process_id);
    CHECK_EQUAL(actual->swap_chain_address, expected->swap_chain_address);
    CHECK_EQUAL(actual->is_compositor, expected->is_compositor);
    if (CHECK_EQUAL(actual->frame_count, expected->frame_count)) {
        for (size_t i = 0; i < actual->frame_count; i++) {
            check_same_frame(&actual->frames[i], &expected->frames[i]);
        }
    }
}

void check_same_frames(const Capture *actual, const Capture *expected)
{
    if (CHECK_EQUAL(actual->stream_count, expected->stream_count)) {
        for (size_t i = 0; i < actual->stream_count; i++) {
            check_same_stream(&actual->streams[i], &expected->streams[i]);
        }
    }
}

void check_same_outcomes(const Capture *actual, const Capture *expected)
{
    REQUIRE(actual->stream_count == expected->stream_count);
    for (size_t i = 0; i < actual->stream_count; i++) {
        const CaptureStream *a = &actual->streams[i];
        const CaptureStream *b = &expected->streams[i];
        REQUIRE(a->frame_count == b->frame_count);
        for (size_t j = 0; j < a->frame_count; j++) {
            CHECK_EQUAL(a->outcomes[j].fate, b->outcomes[j].fate);
            CHECK_EQUAL(a->outcomes[j].displayed_ps, b->outcomes[j].displayed_ps);
        }
    }
}

bool has_warning(const Capture *capture, const char *part)
{
    for (size_t i = 0; i < capture->warning_count; i++) {
        if (strstr(capture->warnings[i].text, part)) {
            return true;
        }
    }
    return false;
}

void check_reads_like(const char *text, const char *reference, const char *warning)
{
    Capture actual = read_capture(text);
    Capture expected = read_capture(reference);
    CHECK_NEAR(actual.origin_s, expected.origin_s, 0);
    check_same_frames(&actual, &expected);
    if (CHECK_EQUAL(actual.warning_count, warning != NULL) && warning) {
        CHECK_CONTAINS(actual.warnings[0].text, warning);
    }
    capture_free(&actual);
    capture_free(&expected);
}

void check_refused(const char *text, size_t line, const char *cause)
{
    Capture capture;
    Error error = {""};
    CHECK(!capture_read_bytes(&capture, "in.csv", text, strlen(text), &error));
    char place[64];
    snprintf(place, sizeof place, "in.csv:%zu: ", line);
    CHECK_CONTAINS(error.text, place);
    CHECK_CONTAINS(error.text, cause);
    CHECK_CONTAINS(error.text, "; ");
    capture_free(&capture);
}
