/* The model against the oracle, on a sample of the grid that scripts/accuracy prints whole. */
#include "tests/accuracy/errors.h"
#include "tests/accuracy/points.h"
#include "tests/support/harness.h"

enum {
    CYCLES = 25000,
    DEVICE_STEP = 6, /* each pattern meets every sixth device */
};

static void check_bounds(const Errors *errors)
{
    CHECK_NEAR(spread_mean(errors->saturating_pct), 0, 10);
    CHECK_NEAR(errors->saturating_pct.worst, 0, 25);
    CHECK_NEAR(spread_mean(errors->energy_pct), 0, 15);
}

static void other_patterns_and_devices_are_within_the_bounds(void)
{
    size_t pattern_count = 0;
    size_t device_count = 0;
    const Pattern *patterns = other_patterns(&pattern_count);
    const Device *devices = other_devices(&device_count);
    Errors burst_errors = {0};
    Errors run_errors = {0};
    for (size_t p = 0; p < pattern_count; p++) {
        for (size_t d = p % DEVICE_STEP; d < device_count; d += DEVICE_STEP) {
            const Settings settings = device_settings(devices[d].assignments);
            const Figures oracle = measure(MODEL_CYCLES, &settings, &patterns[p], CYCLES);
            const Figures bursts = measure(MODEL_BURSTS, &settings, &patterns[p], CYCLES);
            const Figures runs = measure(MODEL_RUNS, &settings, &patterns[p], CYCLES);
            errors_add(&burst_errors, &patterns[p], &bursts, &oracle);
            errors_add(&run_errors, &patterns[p], &runs, &oracle);
        }
    }
    check_bounds(&burst_errors);
    check_bounds(&run_errors);
    CHECK_NEAR(burst_errors.unsaturated_pct.worst, 0, 25);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(other_patterns_and_devices_are_within_the_bounds),
    };
    return RUN_TESTS(cases);
}
