/* What --frames-csv writes reads back as what was simulated. */
#include "tests/capture/checks.h"
#include "tests/e2e/results.h"

static Capture read_written(void)
{
    Capture capture;
    Error error;
    REQUIRE(capture_read_file(&capture, scratch_path("frames.csv").text, &error));
    CHECK_TEXT(capture.dialect, "flipsim");
    CHECK_EQUAL(capture.warning_count, 0);
    return capture;
}

static void outcomes_match_the_report(void)
{
    json_t *run = FLIPSIM_JSON("run app --timing-only --seconds 0.3 --frames-csv %%frames.csv %s",
                               "--sync 0 --fps 150");
    Capture capture = read_written();
    const CaptureStream *stream = &capture.streams[0];
    size_t displayed_count = 0;
    double latency_ms = 0;
    for (size_t i = 0; i < stream->frame_count; i++) {
        if (stream->outcomes[i].fate == FRAME_DISPLAYED) {
            displayed_count++;
            latency_ms +=
                from_ps(stream->outcomes[i].displayed_ps - stream->frames[i].present_ps, PS_PER_MS);
        }
    }
    CHECK_TEXT(stream->application, text_at(run, "streams.0.application"));
    CHECK_EQUAL(displayed_count, number_at(run, "streams.0.displayed"));
    CHECK_EQUAL(stream->frame_count - displayed_count, number_at(run, "streams.0.dropped"));
    CHECK(displayed_count > 0 && displayed_count < stream->frame_count);
    CHECK_NEAR(latency_ms / (double)displayed_count, number_at(run, "streams.0.latency_ms.mean"),
               1e-3);
    capture_free(&capture);
    json_decref(run);
}

static void awkward_names_and_times_survive_a_replay(void)
{
    const char *text = "Application,ProcessID,SwapChainAddress,Runtime,TimeInSeconds\n"
                       "\"=a, \"\"b\"\".exe\",4,0x10,-x,100.0000001\n"
                       "\"=a, \"\"b\"\".exe\",4,0x10,-x,100.0212345\n";
    scratch_text("in.csv", text);
    json_decref(FLIPSIM_JSON("replay %%in.csv --timing-only %s", "--frames-csv %frames.csv"));
    Capture capture = read_written();
    REQUIRE(capture.stream_count == 1 && capture.streams[0].frame_count == 2);
    CHECK_TEXT(capture.streams[0].application, "=a, \"b\".exe");
    CHECK_TEXT(capture.streams[0].runtime, "-x");
    CHECK_EQUAL(capture.streams[0].swap_chain_address, 0x10);
    CHECK_NEAR(capture.origin_s, 100.0000001, 2e-9);
    CHECK_NEAR(capture.streams[0].frames[1].present_ps, 21234400 * PS_PER_NS, PS_PER_NS);
    capture_free(&capture);
}

int main(void)
{
    const TestCase cases[] = {TEST(outcomes_match_the_report),
                              TEST(awkward_names_and_times_survive_a_replay)};
    return RUN_TESTS(cases);
}
