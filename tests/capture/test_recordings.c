/* Real captures. The expected totals were taken with Python's csv and decimal modules. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/capture/checks.h"
#include "traces/capture/columns.h"

typedef struct Totals {
    size_t streams, frames, compositor_frames, tearing_frames, vsync_frames, frames_in_mode;
    double origin_s, span_s, until_gpu_done_ms, in_present_ms;
} Totals;

static const struct {
    const char *name;
    PresentMode commonest_mode;
    Totals totals;
} recordings[] = {
    {"captures/modes60_v1.csv",
     PRESENT_MODE_LEGACY_FLIP,
     {10, 368, 199, 16, 235, 234, 0.349003, 5.1452931, 1519.6973, 957.8582}},
    {"captures/flip60_v171.csv",
     PRESENT_MODE_LEGACY_FLIP,
     {6, 193, 116, 18, 116, 114, 0.551587, 3.370193, 770.5089, 394.6586}},
    {"captures/trivflip_vsync.csv",
     PRESENT_MODE_LEGACY_FLIP,
     {5, 804, 459, 0, 736, 419, 0.976148, 10.993221, 107474.326, 4536.158}},
    /* Its times have six digits. The span is that of its QPCTime, which the reader does not use. */
    {"captures/siege_snakecase.csv",
     PRESENT_MODE_OVERLAY_FLIP,
     {1, 3000, 0, 3000, 0, 3000, 0.477923, 29.2783714, 50971.2109, 21996.7738}},
    {"captures/metro_ocat.csv",
     PRESENT_MODE_OVERLAY_FLIP,
     {1, 2502, 0, 2502, 0, 2502, 0.012027, 25.376758, 27684.009, 525.386}},
    {"captures/re2_capframex.csv",
     PRESENT_MODE_COMPOSED_COPY_GPU,
     {1, 7285, 0, 0, 0, 7285, 0, 25.43982, 39119.74, 13756.248}},
    {"captures/farcry_60on120.csv",
     PRESENT_MODE_COMPOSED_COPY_GPU,
     {1, 1171, 0, 0, 0, 1171, 10.907744, 15.239176, 5433.378, 348.878}},
    {"captures/desktop120_multi.csv",
     PRESENT_MODE_LEGACY_FLIP,
     {5, 10341, 4229, 0, 4229, 4229, 0.008981, 35.451121, 52226.014, 10698.895}},
    {"captures/csgo_d3d9_copy.csv",
     PRESENT_MODE_COMPOSED_COPY_GPU,
     {1, 4265, 0, 0, 0, 4265, 14.329886, 36.157854, 4461.025, 1831.684}},
};

static Totals add_up(const Capture *capture, PresentMode mode)
{
    Totals totals = {.streams = capture->stream_count, .origin_s = capture->origin_s};
    for (size_t i = 0; i < capture->stream_count; i++) {
        const CaptureStream *stream = &capture->streams[i];
        for (size_t j = 0; j < stream->frame_count; j++) {
            const CaptureFrame *frame = &stream->frames[j];
            totals.frames++;
            totals.compositor_frames += stream->is_compositor;
            totals.tearing_frames += frame->allows_tearing;
            totals.vsync_frames += frame->sync_interval == 1;
            totals.frames_in_mode += frame->mode == mode;
            totals.span_s = MAX(totals.span_s, from_ps(frame->present_ps, PS_PER_S));
            totals.until_gpu_done_ms += from_ps(frame->gpu_done_ps - frame->present_ps, PS_PER_MS);
            totals.in_present_ms += from_ps(frame->in_present_ps, PS_PER_MS);
        }
    }
    return totals;
}

static void v1_recordings_add_up(void)
{
    for (size_t i = 0; i < COUNT_OF(recordings); i++) {
        Capture capture;
        Error error;
        REQUIRE(capture_read_file(&capture, shared_data_path(recordings[i].name).text, &error));
        const Totals actual = add_up(&capture, recordings[i].commonest_mode);
        const Totals *expected = &recordings[i].totals;
        CHECK_EQUAL(capture.warning_count, 0);
        CHECK_EQUAL(actual.streams, expected->streams);
        CHECK_EQUAL(actual.frames, expected->frames);
        CHECK_EQUAL(actual.compositor_frames, expected->compositor_frames);
        CHECK_EQUAL(actual.tearing_frames, expected->tearing_frames);
        CHECK_EQUAL(actual.vsync_frames, expected->vsync_frames);
        CHECK_EQUAL(actual.frames_in_mode, expected->frames_in_mode);
        CHECK_NEAR(actual.origin_s, expected->origin_s, 5e-7);
        CHECK_NEAR(actual.span_s, expected->span_s, 1e-10);
        CHECK_NEAR(actual.until_gpu_done_ms, expected->until_gpu_done_ms, 1e-6);
        CHECK_NEAR(actual.in_present_ms, expected->in_present_ms, 1e-6);
        capture_free(&capture);
    }
}

static void frameview_and_ocat_state_their_screens(void)
{
    static const struct {
        const char *name;
        Size screen;
    } files[] = {{"field/control_cap30.csv.gz", {3840, 2160}},
                 {"field/sam_vega.csv.gz", {1920, 1080}}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Capture capture;
        Error error;
        REQUIRE(capture_read_file(&capture, shared_data_path(files[i].name).text, &error));
        CHECK_EQUAL(capture.screen.width, files[i].screen.width);
        CHECK_EQUAL(capture.screen.height, files[i].screen.height);
        capture_free(&capture);
    }
}

/* Its rows 4,000 and 4,001 both say 18.72 s, and the second has a frame time of 6.1530 ms. */
static void the_capture_applications_clock_is_restored(void)
{
    Capture capture;
    Error error;
    REQUIRE(capture_read_file(&capture, shared_data_path("field/capture_app.csv.gz").text, &error));
    const CaptureFrame *frames = capture.streams[0].frames;
    CHECK_EQUAL(capture.warning_count, 0);
    CHECK_NEAR(frames[4000].present_ps - frames[3999].present_ps, 6153 * PS_PER_US, PS_PER_US);
    capture_free(&capture);
}

static void later_dialects_are_read(void)
{
    static const struct {
        const char *name, *dialect;
        size_t rows;
    } cases[] = {
        {"captures/modes60_current.csv", "PresentMon", 357},
        {"captures/bench_composed_flip.csv", "PresentMon", 647},
        {"captures/modes60_v2.csv", "PresentMon 2.x", 357},
        {"captures/overlay60_v200.csv", "PresentMon 2.x", 115},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Capture capture;
        Error error = {""};
        REQUIRE(capture_read_file(&capture, shared_data_path(cases[i].name).text, &error));
        CHECK_TEXT(capture.dialect, cases[i].dialect);
        CHECK_EQUAL(capture.warning_count, 0);
        CHECK_EQUAL(add_up(&capture, PRESENT_MODE_OTHER).frames, cases[i].rows);
        capture_free(&capture);
    }
}

static Capture read_recording(const char *name)
{
    Capture capture;
    Error error;
    REQUIRE(capture_read_file(&capture, shared_data_path(name).text, &error));
    return capture;
}

static void current_and_v2_agree(void)
{
    Capture current = read_recording("captures/modes60_current.csv");
    Capture v2 = read_recording("captures/modes60_v2.csv");
    check_same_outcomes(&v2, &current);
    size_t differing_count = 0;
    for (size_t i = 0; i < current.stream_count; i++) {
        for (size_t j = 0; j < current.streams[i].frame_count; j++) {
            const CaptureFrame *a = &current.streams[i].frames[j];
            const CaptureFrame *b = &v2.streams[i].frames[j];
            CHECK_EQUAL(a->present_ps, b->present_ps);
            CHECK_EQUAL(a->in_present_ps, b->in_present_ps);
            CHECK_EQUAL(a->gpu_busy_ps, b->gpu_busy_ps);
            differing_count += llabs((int64_t)(a->gpu_done_ps - b->gpu_done_ps)) > 100 * 1000000LL;
        }
    }
    CHECK(differing_count <= 3); /* as the captures' README has it */
    capture_free(&current);
    capture_free(&v2);
}

/* Both begin with the same Present, and the v1 file goes on a little longer. */
static void current_and_v1_agree(void)
{
    Capture current = read_recording("captures/modes60_current.csv");
    Capture v1 = read_recording("captures/modes60_v1.csv");
    REQUIRE(current.stream_count == v1.stream_count);
    for (size_t i = 0; i < v1.stream_count; i++) {
        REQUIRE(v1.streams[i].frame_count >= current.streams[i].frame_count);
        v1.streams[i].frame_count = current.streams[i].frame_count;
    }
    check_same_frames(&current, &v1);
    check_same_outcomes(&current, &v1);
    capture_free(&current);
    capture_free(&v1);
}

/* The recording with each cell of the named columns replaced by one of the values. */
static Capture read_altered(const char *name, const char *const *columns, size_t column_count,
                            const char *const *values, size_t value_count)
{
    size_t length = 0;
    char *original = read_whole_file(shared_data_path(name).text, &length);
    char *text = NULL;
    FILE *out = open_memstream(&text, &length);
    REQUIRE(original && out);
    bool is_altered[CAPTURE_MAX_COLUMNS] = {false};
    Random random = {7};
    char *lines = original;
    for (char *line; (line = strsep(&lines, "\n")) && *line; fputc('\n', out)) {
        const bool is_header = line == original;
        line[strcspn(line, "\r")] = '\0';
        for (size_t i = 0; line; i++) {
            const char *cell = strsep(&line, ",");
            fputs(is_altered[i] ? values[random_below(&random, (uint32_t)value_count)] : cell, out);
            fputs(line ? "," : "", out);
            for (size_t j = 0; is_header && j < column_count; j++) {
                is_altered[i] |= names_match(cell, columns[j]);
            }
        }
    }
    REQUIRE(fclose(out) == 0);
    Capture capture = read_capture(text);
    free(text);
    free(original);
    return capture;
}

static const char *const with_compositor[] = {
    "captures/modes60_current.csv",     "captures/modes60_v1.csv",  "captures/modes60_v2.csv",
    "captures/overlay60_v200.csv",      "captures/flip60_v171.csv", "captures/trivflip_vsync.csv",
    "captures/bench_composed_flip.csv",
};

static void scrambled_outcomes_leave_the_frames(void)
{
    static const char *const columns[] = {"Dropped", "MsUntilDisplayed", "DisplayLatency",
                                          "DisplayedTime", "MsBetweenDisplayChange"};
    static const char *const values[] = {"0", "1", "-5", "1e300", "NA", "", "x", "\"1,5\"", "16.7"};
    for (size_t i = 0; i < COUNT_OF(with_compositor); i++) {
        Capture original = read_recording(with_compositor[i]);
        Capture scrambled =
            read_altered(with_compositor[i], columns, COUNT_OF(columns), values, COUNT_OF(values));
        check_same_frames(&scrambled, &original);
        CHECK(has_warning(&scrambled, "makes no sense"));
        capture_free(&original);
        capture_free(&scrambled);
    }
}

/* In modes60 two of the applications flip the whole screen at vblank too. */
static void the_compositor_is_found_without_names(void)
{
    static const char *const columns[] = {"Application"};
    static const char *const values[] = {"", "<error>", "<unknown>"};
    for (size_t i = 0; i < COUNT_OF(with_compositor); i++) {
        Capture named = read_recording(with_compositor[i]);
        Capture nameless = read_altered(with_compositor[i], columns, 1, values, COUNT_OF(values));
        REQUIRE(named.stream_count == nameless.stream_count);
        for (size_t j = 0; j < named.stream_count; j++) {
            CHECK_EQUAL(nameless.streams[j].is_compositor,
                        strcmp(named.streams[j].application, "dwm.exe") == 0);
        }
        capture_free(&named);
        capture_free(&nameless);
    }
}

int main(void)
{
    const TestCase cases[] = {
        TEST(v1_recordings_add_up),
        TEST(frameview_and_ocat_state_their_screens),
        TEST(the_capture_applications_clock_is_restored),
        TEST(later_dialects_are_read),
        TEST(current_and_v2_agree),
        TEST(current_and_v1_agree),
        TEST(scrambled_outcomes_leave_the_frames),
        TEST(the_compositor_is_found_without_names),
    };
    return RUN_TESTS(cases);
}
