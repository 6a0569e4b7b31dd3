/* Any bytes give either a capture that keeps the promises of capture.h, or a one-line error. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/text_file.h"
#include "tests/fuzz/fuzz.h"
#include "traces/capture/capture.h"

/* Decoding leaves only valid UTF-8 alone. The prefix keeps a leading mark from being dropped. */
static void require_utf8_line(const char *line)
{
    const size_t byte_count = strlen(line) + 1;
    char *bytes = malloc(byte_count);
    REQUIRE(bytes && !strchr(line, '\n'));
    bytes[0] = ' ';
    memcpy(bytes + 1, line, byte_count - 1);
    char *text = NULL;
    size_t length = 0;
    Error error;
    REQUIRE(text_decode("line", bytes, byte_count, &text, &length, &error));
    REQUIRE(strcmp(text + 1, line) == 0);
    free(text);
    free(bytes);
}

static void require_sound_outcome(const CaptureOutcome *outcome, const CaptureFrame *frame)
{
    REQUIRE(outcome->fate <= FRAME_DROPPED);
    if (outcome->displayed_ps != NEVER_PS) {
        REQUIRE(outcome->fate != FRAME_PENDING && outcome->displayed_ps >= frame->present_ps);
        REQUIRE(outcome->displayed_ps - frame->present_ps <= CAPTURE_MAX_SPAN_PS);
    }
}

static void require_sound_stream(const CaptureStream *stream)
{
    require_utf8_line(stream->application);
    require_utf8_line(stream->runtime);
    REQUIRE(stream->frame_count > 0);
    for (size_t i = 0; i < stream->frame_count; i++) {
        const CaptureFrame *frame = &stream->frames[i];
        REQUIRE(i == 0 || frame[-1].present_ps <= frame->present_ps);
        REQUIRE(frame->present_ps <= frame->gpu_done_ps);
        REQUIRE(frame->gpu_done_ps <= CAPTURE_MAX_SPAN_PS);
        REQUIRE(frame->in_present_ps <= CAPTURE_MAX_SPAN_PS - frame->present_ps);
        REQUIRE(frame->mode < PRESENT_MODE_COUNT);
        REQUIRE(frame->sync_interval >= -1 && frame->sync_interval <= 4);
        REQUIRE(frame->gpu_busy_ps <= CAPTURE_MAX_SPAN_PS);
        REQUIRE(frame->has_gpu_done || frame->gpu_done_ps == frame->present_ps);
        require_sound_outcome(&stream->outcomes[i], frame);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Capture capture;
    Error error;
    if (!capture_read_bytes(&capture, "in.csv", data, size, &error)) {
        REQUIRE(strncmp(error.text, "in.csv:", strlen("in.csv:")) == 0);
        require_utf8_line(error.text);
        return 0;
    }
    bool has_application = false;
    for (size_t i = 0; i < capture.stream_count; i++) {
        const CaptureStream *stream = &capture.streams[i];
        require_sound_stream(stream);
        REQUIRE(i == 0 || stream[-1].frames[0].present_ps <= stream->frames[0].present_ps);
        has_application |= !stream->is_compositor;
    }
    REQUIRE(has_application && capture.streams[0].frames[0].present_ps == 0);
    REQUIRE(isfinite(capture.origin_s) && capture.dialect);
    for (size_t i = 0; i < capture.warning_count; i++) {
        require_utf8_line(capture.warnings[i].text);
    }
    capture_free(&capture);
    return 0;
}
