/* Captures from the field, against what happened in them and how their authors had set them up. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

/* The model's own level, which a change must not lower. The manual says what the others lack. */
enum {
    PLAIN_STREAMS_PREDICTED = 24,
    GENERATED_STREAMS_PREDICTED = 7,
    LIMITS_NAMED = 29,
    REFRESHES_FOUND = 6,
    FRAMEVIEW_HZ = 120,
};

typedef struct Tally {
    size_t predicted[2]; /* without generated frames, and with */
    size_t limits, refreshes;
} Tally;

/* The label is a rate, after "fixed" or "variable" if that is known. */
static bool has_refresh(json_t *run, const char *label)
{
    const char *rate = label + strcspn(label, "0123456789");
    return *label && json_is_number(member_at(run, "capture.refresh_hz")) &&
           fabs(number_at(run, "capture.refresh_hz") / strtod(rate, NULL) - 1) < 0.005 &&
           (rate == label || *label == *text_at(run, "capture.refresh"));
}

static void judge(const Table *files, size_t row, Tally *tally)
{
    char name[96];
    snprintf(name, sizeof name, "field/%s", table_text(files, row, "file"));
    /* The lines are real, since they set the length of the blank. */
    json_t *run =
        FLIPSIM_JSON("replay %s --timing-only --mode 64x1080", shared_data_path(name).text);
    json_t *stream = busiest_stream(run);
    const double verdicts_pct = number_at(stream, "score.right_verdict_pct");
    const double within_pct = number_at(stream, "score.within_1_ms_pct");
    printf("%-40s %5.1f%% %5.1f%% %s\n", name, verdicts_pct, within_pct,
           text_at(stream, "limit.frame_rate"));
    tally->predicted[*table_text(files, row, "generated") == 'y'] +=
        verdicts_pct >= 98 && within_pct >= 97;
    tally->limits +=
        strcmp(text_at(stream, "limit.frame_rate"), table_text(files, row, "limit")) == 0;
    tally->refreshes += has_refresh(run, table_text(files, row, "refresh"));
    /* These come from one PC, so a rate that is stated must be that PC's. */
    if (strcmp(text_at(run, "capture.dialect"), "FrameView") == 0 &&
        !json_is_null(member_at(run, "capture.refresh_hz"))) {
        CHECK_NEAR(number_at(run, "capture.refresh_hz"), FRAMEVIEW_HZ, 0.1);
    }
    json_decref(run);
}

static void they_are_predicted_and_diagnosed(void)
{
    Table files = table_read(shared_data_path("field/files.csv"));
    Tally tally = {0};
    for (size_t row = 0; row < files.rows; row++) {
        judge(&files, row, &tally);
    }
    printf("predicted %zu and %zu, limits %zu, refreshes %zu\n", tally.predicted[0],
           tally.predicted[1], tally.limits, tally.refreshes);
    CHECK(tally.predicted[0] >= PLAIN_STREAMS_PREDICTED);
    CHECK(tally.predicted[1] >= GENERATED_STREAMS_PREDICTED);
    CHECK(tally.limits >= LIMITS_NAMED);
    CHECK(tally.refreshes >= REFRESHES_FOUND);
    table_free(&files);
}

/* Its author found an 80 ms frame with 14 ms of GPU work and 52 ms inside Present. */
static void a_stall_in_present_is_not_blamed_on_the_gpu(void)
{
    json_t *run = FLIPSIM_JSON("replay %s --timing-only --mode 64x1080 --seconds 20",
                               shared_data_path("field/gw2_hitches.csv.gz").text);
    json_t *hitch = member_at(run, "streams.0.hitches.0");
    CHECK_NEAR(number_at(hitch, "interval_ms"), 80, 3);
    CHECK_NEAR(number_at(hitch, "gpu_ms"), 14, 0.5);
    CHECK_NEAR(number_at(hitch, "in_present_ms"), 52, 0.5);
    CHECK_TEXT(text_at(hitch, "cause"), "present");
    json_decref(run);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(they_are_predicted_and_diagnosed),
        TEST(a_stall_in_present_is_not_blamed_on_the_gpu),
    };
    return RUN_TESTS(cases);
}
