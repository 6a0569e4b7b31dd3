/* `replay`, on small captures made here. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/e2e/results.h"

#define HEADER                                                                               \
    "Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,Dropped," \
    "TimeInSeconds,MsUntilRenderComplete\n"
#define COPY "Composed: Copy with GPU GDI"

typedef struct Stream {
    const char *name, *mode;
    int sync_interval, tearing;
    double fps, gpu_ms;
    int frames;
} Stream;

static void write_capture(const Stream *streams, size_t count)
{
    FILE *file = fopen(scratch_path("capture.csv").text, "w");
    REQUIRE(file);
    fputs(HEADER, file);
    for (size_t i = 0; i < count; i++) {
        const Stream *s = &streams[i];
        for (int frame = 0; frame < s->frames; frame++) {
            fprintf(file, "%s,%zu,0x%zx0,%d,%d,%s,0,%.6f,%.3f\n", s->name, 100 + i, i + 1,
                    s->sync_interval, s->tearing, s->mode, 10 + frame / s->fps, s->gpu_ms);
        }
    }
    fclose(file);
}

static json_t *replay(const char *arguments)
{
    return FLIPSIM_JSON("replay %%capture.csv --timing-only --frames-csv %%frames.csv %s",
                        arguments);
}

static void twice_the_refresh_rate_drops_every_other_frame(void)
{
    write_capture(&(Stream){"game.exe", COPY, -1, 0, 120, 2, 120}, 1);
    json_t *run = replay("");
    CHECK_EQUAL(number_at(run, "streams.0.presented"), 120);
    CHECK_NEAR(number_at(run, "streams.0.dropped"), 60, 1);
    CHECK_CONTAINS(text_at(run, "assumptions.0"), "1920x1080");
    CHECK_CONTAINS(text_at(run, "assumptions.1"), "60 Hz");
    json_decref(run);
    run = replay("--mode 1920x1080@120");
    CHECK_EQUAL(number_at(run, "streams.0.dropped"), 0);
    json_decref(run);
}

/* Three streams and the compositor share the GPU, and one has no GPU time at all. */
static void presents_and_completions_keep_their_recorded_times(void)
{
    const Stream streams[] = {{"a.exe", COPY, 0, 0, 97, 9.5, 97},
                              {"b.exe", "Composed: Flip", 1, 0, 43, 0, 43},
                              {"c.exe", "Composed: Flip", 0, 0, 61, 30, 61},
                              {"dwm.exe", "Hardware: Legacy Flip", 1, 0, 60, 1, 60}};
    write_capture(streams, COUNT_OF(streams));
    json_t *run = replay("");
    CHECK_EQUAL(json_array_size(member_at(run, "streams")), 3);
    json_decref(run);
    Table frames = table_read(scratch_path("frames.csv"));
    CHECK_EQUAL(frames.rows, 97 + 43 + 61);
    for (size_t row = 0; row < frames.rows; row++) {
        const size_t index = (size_t)table_number(&frames, row, "ProcessID") - 100;
        REQUIRE(index < 3);
        CHECK_EQUAL(table_number(&frames, row, "SwapChainAddress"), 16 * (index + 1));
        CHECK_NEAR(table_number(&frames, row, "TimeInSeconds"),
                   10 + table_number(&frames, row, "FrameNumber") / streams[index].fps, 1e-6);
        CHECK_NEAR(table_number(&frames, row, "MsUntilRenderComplete"), streams[index].gpu_ms,
                   1e-3);
    }
    table_free(&frames);
}

static void a_tearing_stream_shows_as_it_completes(void)
{
    write_capture(&(Stream){"game.exe", "Hardware: Independent Flip", 0, 1, 150, 4, 75}, 1);
    json_t *run = replay("");
    CHECK_EQUAL(number_at(run, "streams.0.displayed_by_path.direct"), 75);
    CHECK_NEAR(number_at(run, "streams.0.latency_ms.p99"), 4, 0.1);
    CHECK_EQUAL(number_at(run, "memory.clients.compositor.write_bytes"), 0);
    json_decref(run);
}

static void another_path_changes_the_traffic(void)
{
    write_capture(&(Stream){"game.exe", COPY, 0, 0, 60, 2, 120}, 1);
    json_t *recorded = replay("");
    json_t *direct = replay("--path direct");
    CHECK_NEAR(number_at(direct, "memory.total_bytes") / number_at(recorded, "memory.total_bytes"),
               2.0 / 6, 0.01);
    json_decref(recorded);
    json_decref(direct);
}

static void a_machine_that_cannot_keep_up_says_so(void)
{
    write_capture(&(Stream){"game.exe", COPY, 0, 0, 500, 1, 100}, 1);
    Result slow = FLIPSIM("replay %%capture.csv --timing-only --set dram.preset=lpddr4");
    Result fast = FLIPSIM("replay %%capture.csv --timing-only --json -");
    CHECK_EQUAL(slow.status, 0);
    CHECK_CONTAINS(slow.out, "could not keep up");
    CHECK_CONTAINS(fast.out, "\"behind_record\": 0");
    result_free(&slow);
    result_free(&fast);
}

static void our_own_frames_replay_to_the_same_fates(void)
{
    json_t *run = FLIPSIM_JSON("run app --timing-only --seconds 1 --fps %d --sync 0 --path "
                               "composed --frames-csv %%capture.csv",
                               180);
    json_t *again = replay("");
    CHECK_NEAR(number_at(again, "streams.0.dropped"), number_at(run, "streams.0.dropped"), 2);
    json_decref(run);
    json_decref(again);
}

static void a_queue_shows_no_faster_than_the_refresh(void)
{
    write_capture(&(Stream){"game.exe", "Hardware: Legacy Flip", 1, 0, 90, 1, 30}, 1);
    json_t *run = replay("");
    CHECK_NEAR(number_at(run, "streams.0.displayed_fps"), 60, 0.01);
    CHECK(json_is_null(member_at(run, "streams.0.direct_flip_refusal")));
    json_decref(run);
}

static void names_stay_text(void)
{
    write_capture(&(Stream){"\"=cmd(\"\"a,b\"\")\"", COPY, 0, 0, 60, 1, 2}, 1);
    json_t *run = replay("");
    CHECK_TEXT(text_at(run, "streams.0.application"), "=cmd(\"a,b\")");
    json_decref(run);
    char *frames = read_whole_file(scratch_path("frames.csv").text, NULL);
    CHECK_CONTAINS(frames, "\n\"'=cmd(\"\"a,b\"\")\",100,");
    free(frames);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(twice_the_refresh_rate_drops_every_other_frame),
        TEST(presents_and_completions_keep_their_recorded_times),
        TEST(a_tearing_stream_shows_as_it_completes),
        TEST(another_path_changes_the_traffic),
        TEST(a_machine_that_cannot_keep_up_says_so),
        TEST(our_own_frames_replay_to_the_same_fates),
        TEST(a_queue_shows_no_faster_than_the_refresh),
        TEST(names_stay_text),
    };
    return RUN_TESTS(cases);
}
