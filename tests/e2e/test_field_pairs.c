/* What-ifs on real games, against the same game really recorded under the other setting. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/e2e/results.h"

typedef struct Tally {
    double right_rates, trusted, trusted_and_right, in_range, narrow;
} Tally;

static void judge(const Table *pairs, size_t row, Tally *tally)
{
    const char *options = table_text(pairs, row, "options");
    const double fps = table_number(pairs, row, "real_presented_fps");
    const double latency_ms = table_number(pairs, row, "real_latency_ms");
    char name[96];
    snprintf(name, sizeof name, "field/%s", table_text(pairs, row, "file"));
    json_t *run = FLIPSIM_JSON("replay %s --timing-only %s%s", shared_data_path(name).text, options,
                               strstr(options, "--mode") ? "" : " --mode 480x270");
    json_t *what_if = member_at(busiest_stream(run), "what_if");
    const bool has_rate = fabs(number_at(what_if, "predicted.presented_fps") / fps - 1) <= 0.05;
    const bool has_latency =
        fabs(number_at(what_if, "predicted.latency_ms") - latency_ms) <= MAX(2, latency_ms / 5);
    const bool is_trusted = json_is_true(member_at(what_if, "trust.holds"));
    tally->right_rates += has_rate;
    tally->trusted += is_trusted;
    tally->trusted_and_right += is_trusted && has_rate && has_latency;
    tally->in_range += range_holds(what_if, "presented_fps", fps) &&
                       range_holds(what_if, "latency_ms", latency_ms);
    tally->narrow +=
        number_at(what_if, "range.latency_ms.1") - number_at(what_if, "range.latency_ms.0") <
        latency_ms;
    json_decref(run);
}

static void what_ifs_come_true_or_say_that_they_may_not(void)
{
    Table pairs = table_read(shared_data_path("field/pairs.csv"));
    const double count = (double)pairs.rows;
    Tally tally = {0};
    for (size_t row = 0; row < pairs.rows; row++) {
        judge(&pairs, row, &tally);
    }
    printf("of %g: rate %g, trusted %g and right %g, in range %g, narrow %g\n", count,
           tally.right_rates, tally.trusted, tally.trusted_and_right, tally.in_range, tally.narrow);
    CHECK(tally.right_rates >= 29);
    CHECK(tally.trusted >= 0.4 * count);
    CHECK(tally.trusted_and_right >= 0.9 * tally.trusted);
    CHECK(tally.in_range >= 0.85 * count);
    CHECK(tally.narrow > count / 2);
    table_free(&pairs);
}

int main(void)
{
    static const TestCase cases[] = {TEST(what_ifs_come_true_or_say_that_they_may_not)};
    return RUN_TESTS(cases);
}
