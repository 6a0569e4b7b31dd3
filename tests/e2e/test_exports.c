/* --vcd, --timeline and --dump-frames, against the timing of CTA-861's 720p60 and the run's report.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "tests/e2e/made_capture.h"
#include "tests/e2e/results.h"

#define LINE_PS (1e12 / 60 / 750)
#define RUN_720P "run app --timing-only --mode 1280x720@60 --seconds 0.1 --gpu-ms 3 --path composed"

typedef struct Signal {
    size_t rises;
    double first_rise_ps, high_ps;
    unsigned long most;
} Signal;

static Signal follow(const char *vcd, const char *name)
{
    char declared[64];
    char code[16] = "";
    snprintf(declared, sizeof declared, " %s ", name);
    const char *end = strstr(vcd, declared);
    REQUIRE(end);
    const char *start = end;
    while (start[-1] != ' ') {
        start--;
    }
    const size_t length = (size_t)snprintf(code, sizeof code, "%.*s\n", (int)(end - start), start);
    Signal signal = {0};
    double now_ps = 0;
    unsigned long value = 0;
    for (const char *line = strstr(vcd, "$enddefinitions");
         (line = strchr(line, '\n')) && *++line;) {
        const char *own = *line == 'b' ? strchr(line, ' ') + 1 : line + 1;
        if (*line == '#') {
            REQUIRE(strtod(line + 1, NULL) >= now_ps);
            signal.high_ps += value ? strtod(line + 1, NULL) - now_ps : 0;
            now_ps = strtod(line + 1, NULL);
        } else if (*line != '$' && strncmp(own, code, length) == 0) {
            const unsigned long next = *line == 'b' ? strtoul(line + 1, NULL, 2) : *line == '1';
            signal.first_rise_ps =
                next && !value && signal.rises++ == 0 ? now_ps : signal.first_rise_ps;
            value = next;
            signal.most = MAX(signal.most, next);
        }
    }
    return signal;
}

/* The signals are read from what GTKWave's tools make of the file. */
static void gtkwave_reads_the_waveforms(void)
{
    json_t *run = FLIPSIM_JSON("%s --vcd %%run.vcd", RUN_720P);
    Result packed = process_wait(process_start("vcd2fst %%run.vcd %%run.fst"));
    Result unpacked = process_wait(process_start("fst2vcd %%run.fst"));
    REQUIRE(packed.status == 0 && unpacked.status == 0);
    const Signal vsync = follow(unpacked.out, "vsync");
    CHECK_EQUAL(vsync.rises, 6);
    CHECK_NEAR(vsync.first_rise_ps, 5 * LINE_PS, 2);
    CHECK_NEAR(vsync.high_ps, 6 * 5 * LINE_PS, 20);
    CHECK_NEAR(follow(unpacked.out, "vblank").high_ps, 6 * 30 * LINE_PS, 20);
    const Signal render = follow(unpacked.out, "render_busy");
    CHECK_NEAR(render.high_ps, (double)render.rises * 3e9, (double)render.rises * 1e7);
    CHECK_NEAR(render.high_ps / 1e9, number_at(run, "engines.render.busy_pct"), 0.01);
    CHECK_NEAR(follow(unpacked.out, "composing").high_ps / 1e9,
               number_at(run, "engines.blit.busy_pct"), 0.01);
    CHECK_NEAR(follow(unpacked.out, "interrupt").rises, number_at(run, "counters.interrupts"), 1);
    CHECK_NEAR(follow(unpacked.out, "fifo_bytes").most, 65536 - 1024, 1024);
    CHECK_EQUAL(follow(unpacked.out, "fifo_empty").rises, 0);
    result_free(&packed);
    result_free(&unpacked);
    json_decref(run);
}

static bool has_text(json_t *event, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(event, key));
    return value && strcmp(value, text) == 0;
}

static size_t count_events(json_t *events, const char *phase, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        count += has_text(event, "ph", phase) &&
                 has_text(*phase == 'M' ? member_at(event, "args") : event, "name", name);
    }
    return count;
}

/* An arrow is drawn only if a slice on its thread holds its end. */
static void check_bound(json_t *events, json_t *flow)
{
    bool is_bound = false;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *slice = json_array_get(events, i);
        is_bound |= has_text(slice, "ph", "X") &&
                    number_at(slice, "tid") == number_at(flow, "tid") &&
                    number_at(slice, "ts") == number_at(flow, "ts") && number_at(slice, "dur") > 0;
    }
    CHECK(is_bound);
}

static void the_timeline_follows_each_frame(void)
{
    json_t *run = FLIPSIM_JSON("%s --timeline %%run.json", RUN_720P);
    json_t *document = json_load_file(scratch_path("run.json").text, 0, NULL);
    REQUIRE(document);
    json_t *events = member_at(document, "traceEvents");
    static const char *const tracks[] = {"app",         "compositor", "render engine",
                                         "blit engine", "monitor 0",  "scan-out"};
    for (size_t i = 0; i < COUNT_OF(tracks); i++) {
        CHECK_EQUAL(count_events(events, "M", tracks[i]), 1);
    }
    double starts_us[64] = {0};
    double latency_sum_us = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (has_text(event, "ph", "s") || has_text(event, "ph", "f")) {
            double *start_us = &starts_us[(size_t)number_at(event, "id") % COUNT_OF(starts_us)];
            latency_sum_us += has_text(event, "ph", "f") ? number_at(event, "ts") - *start_us : 0;
            *start_us = number_at(event, "ts");
            check_bound(events, event);
        }
    }
    const double displayed = number_at(run, "streams.0.displayed");
    CHECK_EQUAL(count_events(events, "s", "frame"), number_at(run, "streams.0.presented"));
    CHECK_EQUAL(count_events(events, "f", "frame"), displayed);
    CHECK_NEAR(latency_sum_us / displayed / 1e3, number_at(run, "streams.0.latency_ms.mean"), 1e-4);
    CHECK_EQUAL(count_events(events, "X", "vblank"), 6);
    CHECK_EQUAL(count_events(events, "C", "GB/s"), 6);
    CHECK(count_events(events, "X", "compose") >= (size_t)displayed);
    json_decref(document);
    json_decref(run);
}

static void a_name_stays_text_in_the_timeline(void)
{
    scratch_text("name.scenario", "application \"a\\\"},\\\\ \\x09<b>\"\nend\n");
    json_decref(FLIPSIM_JSON("run %%name.scenario --timing-only --seconds 0.01 --timeline %%%s",
                             "name.json"));
    json_t *document = json_load_file(scratch_path("name.json").text, 0, NULL);
    REQUIRE(document);
    CHECK_EQUAL(count_events(member_at(document, "traceEvents"), "M", "a\"},\\ \t<b>"), 1);
    json_decref(document);
}

static void the_timeline_shows_a_hang_and_no_false_composing(void)
{
    json_t *run = FLIPSIM_JSON("run app --timing-only --mode 64x64 --path direct --seconds 4 "
                               "--inject hang@1 --timeline %%%s",
                               "hang.json");
    json_t *document = json_load_file(scratch_path("hang.json").text, 0, NULL);
    REQUIRE(document);
    json_t *events = member_at(document, "traceEvents");
    double longest_us = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        longest_us =
            has_text(event, "name", "busy") ? MAX(longest_us, number_at(event, "dur")) : longest_us;
    }
    CHECK_NEAR(longest_us, 2e6, 2e5); /* Windows' TdrDelay */
    CHECK_EQUAL(
        count_events(events, "i", "timeout: a preemption request went unanswered for 2000 ms"), 1);
    CHECK_TEXT(text_at(run, "streams.0.limit.frame_rate"), "stall");
    json_decref(document);
    json_decref(run);

    run = FLIPSIM_JSON("run thrash --timing-only --mode 640x480 --seconds 0.2 --timeline %%%s",
                       "paging.json");
    document = json_load_file(scratch_path("paging.json").text, 0, NULL);
    REQUIRE(document);
    CHECK(number_at(run, "counters.evictions") > 0);
    CHECK_EQUAL(number_at(run, "memory.clients.compositor.write_bytes"), 0);
    CHECK_EQUAL(count_events(member_at(document, "traceEvents"), "X", "compose"), 0);
    json_decref(document);
    json_decref(run);
}

static json_t *timeline_at(const char *name)
{
    json_t *document = json_load_file(scratch_path(name).text, 0, NULL);
    REQUIRE(document);
    json_t *events = json_incref(member_at(document, "traceEvents"));
    json_decref(document);
    return events;
}

static void the_timeline_shows_each_cards_miniport_calls(void)
{
    json_t *run =
        FLIPSIM_JSON("run app --timing-only --mode 64x64 --path direct --tearing --fps 100 "
                     "--monitor 64x64/card1 --seconds %g --timeline %%calls.json",
                     0.1);
    json_t *events = timeline_at("calls.json");
    double first_track = 0;
    size_t immediate_flips = 0;
    double interrupts = 0;
    for (size_t i = json_array_size(events); i-- > 0;) {
        json_t *event = json_array_get(events, i);
        json_t *args = json_object_get(event, "args");
        if (has_text(args, "name", "miniport calls")) {
            first_track = number_at(event, "tid"); /* the names come last, and card 0's first */
        } else if (json_object_get(event, "tid") && number_at(event, "tid") == first_track) {
            const char *flags = json_string_value(json_object_get(args, "flags"));
            immediate_flips += has_text(event, "name", "DxgkDdiSetVidPnSourceAddress") &&
                               strstr(flags, "FlipImmediate");
            interrupts += json_number_value(json_object_get(args, "DxgkDdiInterruptRoutine"));
        }
    }
    CHECK_EQUAL(count_events(events, "M", "miniport calls"), 2);
    CHECK(immediate_flips >= 8);
    CHECK_NEAR(immediate_flips, number_at(run, "streams.0.displayed"), 1);
    CHECK_EQUAL(interrupts, number_at(run, "counters.interrupts"));
    json_decref(events);
    json_decref(run);
}

static void the_timeline_shows_multipass_resumes(void)
{
    json_decref(FLIPSIM_JSON("run desktop --timing-only --mode 128x128 --seconds 0.02 --set "
                             "driver.dma_buffer_bytes=%d --timeline %%passes.json",
                             1024));
    json_t *events = timeline_at("passes.json");
    json_t *last = NULL;
    size_t resumes = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        const bool resumed = has_text(event, "name", "DxgkDdiRenderKm, resumed");
        if (!resumed && !has_text(event, "name", "DxgkDdiRenderKm")) {
            continue;
        }
        json_t *args = member_at(event, "args");
        CHECK_EQUAL(resumed, has_text(last, "status", "STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER"));
        CHECK_EQUAL(number_at(args, "offset_in"), resumed ? number_at(last, "offset_out") : 0);
        resumes += resumed;
        last = args;
    }
    CHECK(resumes > 0);
    json_decref(events);
}

typedef struct Slices {
    size_t count;
    double mean_ms;
} Slices;

/* The first stream's slices of a track, by the start of their name. None may overlap another. */
static Slices slices_on(json_t *events, const char *track, const char *name)
{
    double thread = -1;
    double free_us = 0;
    Slices slices = {0};
    for (size_t i = 0; thread < 0 && i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        thread =
            has_text(json_object_get(event, "args"), "name", track) ? number_at(event, "tid") : -1;
    }
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (has_text(event, "ph", "X") && number_at(event, "tid") == thread) {
            const bool is_wanted = strncmp(text_at(event, "name"), name, strlen(name)) == 0;
            REQUIRE(number_at(event, "ts") > free_us - 1e-4);
            free_us = number_at(event, "ts") + number_at(event, "dur");
            slices.count += is_wanted;
            slices.mean_ms += is_wanted ? number_at(event, "dur") / 1e3 : 0;
        }
    }
    slices.mean_ms /= (double)MAX(slices.count, 1);
    return slices;
}

static json_t *timeline_of(const char *command)
{
    json_decref(FLIPSIM_JSON("%s --timing-only --mode 64x64 --timeline %%lengths.json", command));
    return timeline_at("lengths.json");
}

/* Each frame's 12 ms of GPU time begin 4 ms before its Present, which takes 3 ms. */
static void a_replays_timeline_has_the_recorded_lengths(void)
{
    FILE *file = fopen(scratch_path("early.csv").text, "w");
    REQUIRE(file);
    fputs("Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,Dropped,"
          "TimeInSeconds,MsInPresentAPI,MsUntilRenderComplete,MsUntilDisplayed,msGPUActive\n",
          file);
    for (int i = 0; i < 50; i++) {
        fprintf(file, "game.exe,7,0x10,0,1,Hardware: Independent Flip,0,%g,3,8,8.1,12\n",
                1 + i * 0.02);
    }
    fclose(file);
    json_t *events = timeline_of("replay %early.csv");
    CHECK_EQUAL(slices_on(events, "GPU", "frame").count, 50);
    CHECK_NEAR(slices_on(events, "GPU", "frame").mean_ms, 12, 0.01);
    CHECK_EQUAL(slices_on(events, "CPU", "Present").count, 50);
    CHECK_NEAR(slices_on(events, "CPU", "Present").mean_ms, 3, 0.01);
    json_decref(events);
}

static void a_capture_without_gpu_times_is_given_none(void)
{
    make_capture("bare.csv",
                 (MadeGame){60, .composed = true, .cpu_ms = 20, .hides_gpu_times = true});
    json_t *events = timeline_of("replay %bare.csv --seconds 1");
    CHECK(slices_on(events, "CPU", "Present").count > 40);
    CHECK(slices_on(events, "GPU", "frame").mean_ms < 1);
    json_decref(events);
}

static void generated_frames_share_their_cpu_time_and_present(void)
{
    json_t *events = timeline_of("run app --seconds 0.5 --frame-generation 2 --cpu-ms 5 "
                                 "--gpu-ms 40 --low-latency on");
    const size_t groups = slices_on(events, "CPU", "Present, generated").count;
    CHECK(groups >= 8);
    CHECK_EQUAL(slices_on(events, "CPU", "Present").count, 2 * groups);
    CHECK(slices_on(events, "CPU", "Present").mean_ms > 5);
    CHECK_EQUAL(slices_on(events, "CPU", "frame").count, groups);
    CHECK_NEAR(slices_on(events, "CPU", "frame").mean_ms, 5, 0.01);
    json_decref(events);
}

static void an_output_spares_the_scenarios_picture(void)
{
    scratch_text("logo.scenario", "surface logo png=logo/a/refresh000000.png\n");
    json_decref(
        FLIPSIM_JSON("run app --headless --mode 64x64 --seconds %g --dump-frames %%logo/a", 0.02));
    Result refused =
        FLIPSIM("run %%logo.scenario --headless --screenshot %%logo/a/refresh000000.png");
    CHECK_EQUAL(refused.status, 2);
    CHECK_CONTAINS(refused.err, "already an input");
    result_free(&refused);
}

static void listening_changes_nothing(void)
{
    const char *run = "run desktop --headless --mode 128x128 --seconds 0.2 --tearing --monitor "
                      "64x64/card1 --inject corrupt@0.05";
    json_t *plain = FLIPSIM_JSON("%s", run);
    json_t *watched = FLIPSIM_JSON("%s --vcd %%a.vcd --timeline %%a.json --record %%a.trace", run);
    json_object_del(plain, "host_s");
    json_object_del(watched, "host_s");
    CHECK(json_equal(plain, watched));
    json_decref(plain);
    json_decref(watched);
}

static void the_frames_are_those_of_the_crc(void)
{
    json_t *run =
        FLIPSIM_JSON("run app --headless --mode 96x64 --seconds %g --dump-frames %%", 0.1);
    uLong crc = 0;
    char text[32];
    for (int refresh = 0; refresh < 6; refresh++) {
        snprintf(text, sizeof text, "refresh%06d.png", refresh);
        Picture picture = picture_read(scratch_path(text));
        crc = crc32(crc, picture.pixels, 4 * picture.width * picture.height);
        free(picture.pixels);
    }
    snprintf(text, sizeof text, "%08lx", crc);
    CHECK_TEXT(text_at(run, "heads.0.crc32"), text);
    Result refused = FLIPSIM("run app --headless --dump-frames %%refresh000000.png");
    CHECK_EQUAL(refused.status, 2);
    CHECK_CONTAINS(refused.err, "cannot write in it");
    result_free(&refused);
    json_decref(run);
}

/* The second monitor is faster, so it reaches each refresh number first. */
static void a_frames_crc_is_that_of_its_own_monitor(void)
{
    json_decref(
        FLIPSIM_JSON("run monitors --mode 160x96 --headless --seconds %g --dump-frames %%two "
                     "--frames-csv %%two.csv",
                     0.15));
    Table frames = table_read(scratch_path("two.csv"));
    size_t checked[2] = {0};
    for (size_t row = 0; row < frames.rows; row++) {
        const bool is_fast = strcmp(table_text(&frames, row, "Application"), "window-2") == 0;
        char text[64];
        if (!*table_text(&frames, row, "FrameCrc32")) {
            continue;
        }
        snprintf(text, sizeof text, "two/%srefresh%06.0f.png", is_fast ? "monitor1-" : "",
                 table_number(&frames, row, "Refresh"));
        Picture picture = picture_read(scratch_path(text));
        snprintf(text, sizeof text, "%08lx",
                 crc32(0, picture.pixels, 4 * picture.width * picture.height));
        CHECK_TEXT(table_text(&frames, row, "FrameCrc32"), text);
        checked[is_fast]++;
        free(picture.pixels);
    }
    CHECK(checked[0] >= 5 && checked[1] >= 5);
    table_free(&frames);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(gtkwave_reads_the_waveforms),
        TEST(the_timeline_follows_each_frame),
        TEST(a_name_stays_text_in_the_timeline),
        TEST(listening_changes_nothing),
        TEST(the_timeline_shows_a_hang_and_no_false_composing),
        TEST(the_timeline_shows_each_cards_miniport_calls),
        TEST(the_timeline_shows_multipass_resumes),
        TEST(a_replays_timeline_has_the_recorded_lengths),
        TEST(a_capture_without_gpu_times_is_given_none),
        TEST(generated_frames_share_their_cpu_time_and_present),
        TEST(an_output_spares_the_scenarios_picture),
        TEST(the_frames_are_those_of_the_crc),
        TEST(a_frames_crc_is_that_of_its_own_monitor),
    };
    return RUN_TESTS(cases);
}
