/* Real captures, against what really happened. */
#include <stdio.h>

#include "tests/e2e/results.h"

/* The rates are those of the captures' README; 0 where it has none. */
static const struct {
    const char *name;
    double refresh_hz;
    size_t long_streams;
} files[] = {
    {"bench_composed_flip", 59.999, 1}, {"csgo_d3d9_copy", 60.002, 1},
    {"desktop120_multi", 119.844, 2},   {"farcry_60on120", 119.837, 1},
    {"flip60_v171", 59.950, 0},         {"metro_ocat", 0, 1},
    {"modes60_current", 59.953, 0},     {"modes60_v1", 59.953, 0},
    {"modes60_v2", 59.953, 0},          {"overlay60_v200", 59.950, 0},
    {"re2_capframex", 119.838, 1},      {"siege_snakecase", 0, 1},
    {"trivflip_vsync", 59.951, 1},
};

static json_t *replay(const char *name, const char *arguments)
{
    char path[64];
    snprintf(path, sizeof path, "captures/%s.csv", name);
    return FLIPSIM_JSON("replay %s --timing-only --mode 1024x64 %s", shared_data_path(path).text,
                        arguments);
}

static bool is_long(json_t *stream)
{
    return number_at(stream, "presented") >= 200;
}

static void every_file_replays_and_its_long_streams_are_predicted(void)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        json_t *run = replay(files[i].name, "");
        json_t *streams = member_at(run, "streams");
        size_t long_streams = 0;
        bool right =
            files[i].refresh_hz > 0
                ? CHECK_NEAR(number_at(run, "capture.refresh_hz"), files[i].refresh_hz, 0.02)
                : CHECK_TEXT(text_at(run, "capture.refresh"), "unknown");
        for (size_t k = 0; k < json_array_size(streams); k++) {
            json_t *stream = json_array_get(streams, k);
            right &= CHECK_EQUAL(number_at(stream, "displayed") + number_at(stream, "dropped"),
                                 number_at(stream, "presented"));
            if (is_long(stream)) {
                long_streams++;
                right &= CHECK(number_at(stream, "score.right_verdict_pct") >= 98);
                right &= CHECK(number_at(stream, "score.within_1_ms_pct") >= 97);
            }
        }
        if (!(CHECK_EQUAL(long_streams, files[i].long_streams) && right)) {
            fprintf(stderr, "in %s\n", files[i].name);
        }
        json_decref(run);
    }
}

static void the_closed_loop_keeps_their_frame_rate_and_latency(void)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        json_t *run = files[i].long_streams > 0 ? replay(files[i].name, "--closed-loop") : NULL;
        json_t *streams = run ? member_at(run, "streams") : NULL;
        for (size_t k = 0; k < json_array_size(streams); k++) {
            json_t *stream = json_array_get(streams, k);
            if (is_long(stream)) {
                CHECK_NEAR(number_at(stream, "what_if.predicted.displayed_fps") /
                               number_at(stream, "what_if.recorded.displayed_fps"),
                           1, 0.03);
                CHECK_NEAR(number_at(stream, "what_if.trust.frame_rate_error_pct"), 0, 3);
                CHECK_NEAR(number_at(stream, "what_if.trust.latency_error_ms"), 0,
                           1000 / MAX(files[i].refresh_hz, 60));
            }
        }
        json_decref(run);
    }
}

/* The 1.x form has about one more row for each swap chain. */
static void one_recording_in_three_dialects_tells_one_story(void)
{
    json_t *runs[] = {replay("modes60_current", ""), replay("modes60_v2", ""),
                      replay("modes60_v1", "")};
    json_t *first = member_at(runs[0], "streams");
    for (size_t i = 1; i < COUNT_OF(runs); i++) {
        json_t *other = member_at(runs[i], "streams");
        REQUIRE(json_array_size(other) == json_array_size(first));
        for (size_t k = 0; k < json_array_size(first); k++) {
            json_t *ours = json_array_get(first, k);
            json_t *theirs = json_array_get(other, k);
            CHECK_EQUAL(number_at(theirs, "process_id"), number_at(ours, "process_id"));
            CHECK_NEAR(number_at(theirs, "displayed"), number_at(ours, "displayed"), i - 1);
            CHECK_NEAR(number_at(theirs, "latency_ms.mean"), number_at(ours, "latency_ms.mean"),
                       i == 1 ? 0.05 : 2);
        }
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_decref(runs[i]);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_file_replays_and_its_long_streams_are_predicted),
        TEST(the_closed_loop_keeps_their_frame_rate_and_latency),
        TEST(one_recording_in_three_dialects_tells_one_story),
    };
    return RUN_TESTS(cases);
}
