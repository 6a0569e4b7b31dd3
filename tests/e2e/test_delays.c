/* The driver's delays, as --packets-csv and the timeline show them, and against a log of Windows.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/settings/settings.h"
#include "tests/e2e/results.h"

#define RUN "run %%test.scenario --timing-only --mode 320x180@60 "

/* Room for the doorbell, the fetches and the fence. */
#define HARDWARE_US 4

static Table packets_of(const char *scenario, const char *options)
{
    if (scenario) {
        scratch_text("test.scenario", scenario);
    }
    json_decref(FLIPSIM_JSON(RUN "%s --packets-csv %%packets.csv", options));
    return table_read(scratch_path("packets.csv"));
}

/* The first row, from a given one on, with that text in a column; the row count if none has it. */
static size_t find_row(const Table *table, size_t row, const char *column, const char *text)
{
    while (row < table->rows && strcmp(table_text(table, row, column), text) != 0) {
        row++;
    }
    return row;
}

static double first_of(const Table *packets, const char *process, const char *column)
{
    const size_t row = find_row(packets, 0, "process", process);
    REQUIRE(row < packets->rows);
    return table_number(packets, row, column);
}

static void a_buffer_waits_for_the_scheduler_and_for_room_in_the_ring(void)
{
    const Settings usual = settings_default();
    Table packets = packets_of("duration 10ms\nprocess a\nwait until=1ms\nrepeat 2\nwork 500us\n"
                               "flush\nend\nwait 1s\nend\n",
                               "--set driver.hardware_queue_depth=1");
    REQUIRE(packets.rows == 2);
    CHECK_TEXT(table_text(&packets, 0, "node"), "graphics");
    CHECK_NEAR(table_number(&packets, 1, "queued_us"), 1000, 0);
    const double started_us = table_number(&packets, 0, "started_us");
    const double completed_us = table_number(&packets, 0, "completed_us");
    CHECK_NEAR(started_us, 1000 + usual.driver_submit_latency_us, 0.001);
    CHECK_NEAR(completed_us, started_us + 500 + usual.driver_interrupt_latency_us, HARDWARE_US);
    CHECK_NEAR(table_number(&packets, 1, "started_us") - completed_us,
               usual.driver_dpc_latency_us + usual.driver_submit_latency_us, 0.002);
    table_free(&packets);
}

#define RIVALS(priority)                                                         \
    "duration 40ms\nprocess a\nwait until=1ms\nwork 20ms\nflush\nwait 1s\nend\n" \
    "process b priority=" priority "\nwait until=2ms\nwork 1ms\nflush\nwait 1s\nend\n"

static void preempted_work_drains_first_and_loses_nothing(void)
{
    const Settings usual = settings_default();
    const double switch_us = usual.driver_interrupt_latency_us + usual.driver_dpc_latency_us +
                             usual.driver_submit_latency_us;
    const double asked_us[] = {2000, 1000 + 1000 * usual.driver_time_slice_ms};
    const char *const scenarios[] = {RIVALS("high"), RIVALS("normal")};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        Table packets = packets_of(scenarios[i], "");
        CHECK_NEAR(first_of(&packets, "b", "started_us"),
                   asked_us[i] + usual.driver_submit_latency_us +
                       usual.driver_preemption_latency_us + switch_us,
                   HARDWARE_US);
        CHECK_NEAR(first_of(&packets, "a", "completed_us") - first_of(&packets, "a", "started_us"),
                   21000 + switch_us, 3 * HARDWARE_US);
        CHECK_EQUAL(first_of(&packets, "a", "preemptions"), 1);
        CHECK_EQUAL(first_of(&packets, "b", "preemptions"), 0);
        table_free(&packets);
    }
}

static void the_compositor_spends_cpu_time_after_its_cutoff(void)
{
    const char *scenario = "duration 50ms\napplication a path=composed\nwindow\npresent\n"
                           "wait 1s\nend\n";
    Table quick = packets_of(scenario, "--set compositor.cpu_us=0");
    Table usual = packets_of(scenario, "");
    CHECK_NEAR(
        first_of(&usual, "compositor", "started_us") - first_of(&quick, "compositor", "queued_us"),
        settings_default().compositor_cpu_us + settings_default().driver_submit_latency_us, 0.002);
    table_free(&quick);
    table_free(&usual);
}

/* A flip that tears shows at the next line, which is less than 15 us away at this size. */
static void a_flip_is_programmed_some_time_after_its_fence(void)
{
    json_decref(FLIPSIM_JSON("run app --timing-only --mode 1920x1080@60 --seconds %g --path direct "
                             "--tearing --gpu-ms 3 --set driver.flip_latency_us=400 "
                             "--frames-csv %%frames.csv",
                             0.1));
    Table frames = table_read(scratch_path("frames.csv"));
    double least_ms = INFINITY;
    for (size_t row = 0; row < frames.rows; row++) {
        if (table_number(&frames, row, "Dropped") == 0) {
            least_ms = fmin(least_ms, table_number(&frames, row, "MsUntilDisplayed") -
                                          table_number(&frames, row, "MsUntilRenderComplete"));
        }
    }
    CHECK(least_ms >= 0.4 && least_ms < 0.45);
    table_free(&frames);
}

static void names_reach_the_csv_as_text_and_the_timeline_s_slices(void)
{
    Table packets = packets_of("duration 10ms\nprocess \"=1+1\"\nwork 1ms\nflush\nwait 1s\nend\n"
                               "process b\nwork 2ms\nflush\nwait 1s\nend\n",
                               "--timeline %timeline.json");
    CHECK_TEXT(table_text(&packets, 0, "process"), "'=1+1");
    json_t *timeline = json_load_file(scratch_path("timeline.json").text, 0, NULL);
    json_t *events = member_at(timeline, "traceEvents");
    size_t slices = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (strcmp(text_at(event, "name"), "WORK") == 0) {
            CHECK_TEXT(text_at(event, "args.context"),
                       number_at(event, "dur") < 1500 ? "=1+1" : "b");
            slices++;
        }
    }
    CHECK_EQUAL(slices, 2);
    json_decref(timeline);
    table_free(&packets);
}

static void a_hung_buffer_has_no_completion(void)
{
    Table packets = packets_of("duration 0.3s\nprocess a restart=off\nwait 1ms\nwork 1ms\nflush\n"
                               "wait 1s\nend\n",
                               "--inject hang@0 --set driver.tdr_delay_ms=10");
    REQUIRE(packets.rows == 1);
    CHECK(table_number(&packets, 0, "started_us") > 1000);
    CHECK_TEXT(table_text(&packets, 0, "completed_us"), "");
    table_free(&packets);
}

static void a_replay_adds_only_the_delays_that_are_given(void)
{
    json_decref(FLIPSIM_JSON("run app --timing-only --mode 320x180@60 --seconds %g --path direct "
                             "--frames-csv %%capture.csv",
                             0.5));
    const char *const options[] = {"", "--set driver.submit_latency_us=50"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        json_decref(FLIPSIM_JSON("replay %%capture.csv --timing-only --mode 320x180 %s "
                                 "--packets-csv %%packets.csv",
                                 options[i]));
        Table packets = table_read(scratch_path("packets.csv"));
        REQUIRE(packets.rows > 0);
        CHECK_NEAR(table_number(&packets, 0, "submitted_us") -
                       table_number(&packets, 0, "queued_us"),
                   50 * i, 0.002);
        table_free(&packets);
    }
}

/* Each context of the log is a process, which is told nothing of its completions. */
static void write_scenario(const Table *log)
{
    FILE *out = fopen(scratch_path("test.scenario").text, "w");
    REQUIRE(out);
    fprintf(out, "duration %.0fus\n", table_number(log, log->rows - 1, "released_us") + 50000);
    for (size_t first = 0; first < log->rows; first++) {
        const char *context = table_text(log, first, "context");
        if (find_row(log, 0, "context", context) != first) {
            continue;
        }
        fprintf(out, "process %s priority=%s\n", context, table_text(log, first, "priority"));
        for (size_t row = first; row < log->rows;
             row = find_row(log, row + 1, "context", context)) {
            fprintf(out, "wait until=%sus\nwork %sus\nflush\n", table_text(log, row, "released_us"),
                    table_text(log, row, "cost_us"));
        }
        fputs("wait flushes=1\nend\n", out);
    }
    REQUIRE(fclose(out) == 0);
}

static void completions_match_a_log_of_windows(void)
{
    Table log = table_read(shared_data_path("silicon/windows-packets.csv"));
    write_scenario(&log);
    Table packets = packets_of(NULL, "");
    size_t near = 0;
    size_t contended = 0;
    size_t contended_near = 0;
    for (size_t first = 0; first < log.rows; first++) {
        const char *context = table_text(&log, first, "context");
        if (find_row(&log, 0, "context", context) != first) {
            continue;
        }
        size_t packet = 0;
        for (size_t row = first; row < log.rows;
             row = find_row(&log, row + 1, "context", context)) {
            packet = find_row(&packets, packet, "process", context);
            REQUIRE(packet < packets.rows);
            const double error_us = fabs(table_number(&packets, packet++, "completed_us") -
                                         table_number(&log, row, "completed_us"));
            const bool is_contended = table_number(&log, row, "contended") != 0;
            near += error_us <= 100;
            contended += is_contended;
            contended_near += is_contended && error_us <= 60;
        }
    }
    CHECK(100 * near >= 93 * log.rows);
    CHECK(2 * contended_near > contended);
    table_free(&packets);
    table_free(&log);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_buffer_waits_for_the_scheduler_and_for_room_in_the_ring),
        TEST(preempted_work_drains_first_and_loses_nothing),
        TEST(the_compositor_spends_cpu_time_after_its_cutoff),
        TEST(a_flip_is_programmed_some_time_after_its_fence),
        TEST(names_reach_the_csv_as_text_and_the_timeline_s_slices),
        TEST(a_hung_buffer_has_no_completion),
        TEST(a_replay_adds_only_the_delays_that_are_given),
        TEST(completions_match_a_log_of_windows),
    };
    return RUN_TESTS(cases);
}
