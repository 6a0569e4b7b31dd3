/*
 * Applications that block in Present, recorded with PresentMon's columns alone. Each what-if is
 * held against really running the application under that setting.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define MACHINE "--timing-only --mode 320x180@60"

enum {
    PRESENTMON_COLUMNS = 15,
    SECONDS = 4,
};

static const char *const settings[] = {
    "--path direct --sync 1",
    "--path direct --tearing",
    "--path direct --sync 1 --frame-latency 1",
    "--path composed --sync 0",
    "--path composed --sync 1",
};

typedef struct Truth {
    double fps, latency_ms;
} Truth;

static Truth record(size_t setting)
{
    char name[32];
    json_t *run =
        FLIPSIM_JSON("run %%game.scenario " MACHINE " --seconds %d %s --frames-csv %%all.csv",
                     SECONDS, settings[setting]);
    const Truth truth = {number_at(run, "streams.0.presented") / SECONDS,
                         number_at(run, "streams.0.latency_ms.mean")};
    Table all = table_read(scratch_path("all.csv"));
    snprintf(name, sizeof name, "%zu.csv", setting);
    FILE *out = fopen(scratch_path(name).text, "w");
    REQUIRE(out);
    for (size_t row = 0; row <= all.rows; row++) {
        for (size_t column = 0; column < PRESENTMON_COLUMNS; column++) {
            fprintf(out, "%s%c", all.cells[row * all.columns + column],
                    column + 1 < PRESENTMON_COLUMNS ? ',' : '\n');
        }
    }
    fclose(out);
    table_free(&all);
    json_decref(run);
    return truth;
}

/* Returns whether the truth lies in the range. A prediction that is trusted must also be near it.
 */
static bool predicts(size_t from, size_t to, Truth truth)
{
    const bool restores_latency = strstr(settings[from], "latency") != NULL;
    json_t *run = FLIPSIM_JSON("replay %%%zu.csv " MACHINE " %s%s", from, settings[to],
                               restores_latency ? " --frame-latency 3" : "");
    json_t *what_if = member_at(run, "streams.0.what_if");
    const bool holds = range_holds(what_if, "presented_fps", truth.fps) &&
                       range_holds(what_if, "latency_ms", truth.latency_ms);
    if (json_is_true(member_at(what_if, "trust.holds"))) {
        CHECK_NEAR(number_at(what_if, "predicted.presented_fps") / truth.fps, 1, 0.05);
        CHECK_NEAR(number_at(what_if, "predicted.latency_ms"), truth.latency_ms, 8);
    }
    if (!holds) {
        printf("outside its range: from %s to %s\n", settings[from], settings[to]);
    }
    json_decref(run);
    return holds;
}

static void the_truth_lies_in_the_range(void)
{
    static const int work_ms[][2] = {{12, 20}, {4, 6}, {14, 5}, {2, 12}};
    size_t outside = 0;
    for (size_t i = 0; i < COUNT_OF(work_ms); i++) {
        Truth truths[COUNT_OF(settings)];
        FILE *out = fopen(scratch_path("game.scenario").text, "w");
        REQUIRE(out);
        fprintf(out,
                "application game\nwindow\nrepeat\ncpu %dms\ntest-card %dms\npresent\nend\nend\n",
                work_ms[i][0], work_ms[i][1]);
        fclose(out);
        for (size_t k = 0; k < COUNT_OF(settings); k++) {
            truths[k] = record(k);
        }
        for (size_t k = 0; k < COUNT_OF(settings) * COUNT_OF(settings); k++) {
            const size_t from = k / COUNT_OF(settings);
            const size_t to = k % COUNT_OF(settings);
            outside += from != to && !predicts(from, to, truths[to]);
        }
    }
    CHECK(outside <= 5);
}

int main(void)
{
    static const TestCase cases[] = {TEST(the_truth_lies_in_the_range)};
    return RUN_TESTS(cases);
}
