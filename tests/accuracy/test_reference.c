/* Both models against DRAMsim3, with less work than scripts/accuracy does. */
#include "tests/accuracy/errors.h"
#include "tests/accuracy/points.h"
#include "tests/support/harness.h"

enum {
    SHORT_CYCLES = 100000,
    ORACLE_STEP = 14, /* between the points that the slow model is checked on */
};

static Errors errors_of(Model model, size_t step)
{
    size_t count = 0;
    const ReferencePoint *points = reference_points(&count);
    Errors errors = {0};
    for (size_t i = count % step; i < count; i += step) {
        const Settings settings = reference_settings(&points[i]);
        const Pattern *pattern = pattern_named(points[i].pattern);
        /* A worst wait grows with the window, so it needs the reference's own. */
        const bool contended = pattern->scan_bytes_per_s > 0 && pattern_saturates(pattern);
        const uint64_t cycles = contended || model != MODEL_RUNS ? REFERENCE_CYCLES : SHORT_CYCLES;
        const Figures figures = measure(model, &settings, pattern, cycles);
        errors_add(&errors, pattern, &figures, &points[i].figures);
    }
    return errors;
}

/* `flipsim mem` offers single bursts. These are the manual's figures, before their rounding. */
static void single_bursts_are_as_close_as_the_manual_says(void)
{
    const Errors errors = errors_of(MODEL_BURSTS, 1);
    CHECK_EQUAL(errors.energy_pct.count, 75);
    CHECK_NEAR(spread_mean(errors.saturating_pct), 0, 2.75);
    CHECK_NEAR(errors.saturating_pct.worst, 0, 8.55);
    CHECK_NEAR(errors.unsaturated_pct.worst, 0, 9.95);
    CHECK_NEAR(spread_mean(errors.energy_pct), 0, 1.25);
    CHECK_NEAR(errors.energy_pct.worst, 0, 7.85);
    CHECK_NEAR(errors.row_hit_points.worst, 0, 3.55);
    CHECK_NEAR(errors.scan_factor.worst, 1, 0.515);
}

static void whole_runs_are_within_the_bounds(void)
{
    const Errors errors = errors_of(MODEL_RUNS, 1);
    CHECK_EQUAL(errors.energy_pct.count, 75);
    CHECK_NEAR(spread_mean(errors.saturating_pct), 0, 10);
    CHECK_NEAR(errors.saturating_pct.worst, 0, 25);
    CHECK_NEAR(errors.unsaturated_pct.worst, 0, 25);
    CHECK_NEAR(spread_mean(errors.energy_pct), 0, 15);
    CHECK_NEAR(errors.row_hit_points.worst, 0, 10);
    CHECK_NEAR(errors.scan_factor.worst, 1.5, 0.5);
}

static void the_oracle_agrees_with_dramsim3(void)
{
    const Errors errors = errors_of(MODEL_CYCLES, ORACLE_STEP);
    CHECK_NEAR(errors.saturating_pct.worst, 0, 0.5);
    CHECK_NEAR(errors.energy_pct.worst, 0, 0.5);
    CHECK_NEAR(errors.read_latency_pct.worst, 0, 1);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(single_bursts_are_as_close_as_the_manual_says),
        TEST(whole_runs_are_within_the_bounds),
        TEST(the_oracle_agrees_with_dramsim3),
    };
    return RUN_TESTS(cases);
}
