/* Prints the DRAM model's errors; scripts/accuracy runs it. */
#include <stdio.h>

#include "tests/accuracy/errors.h"
#include "tests/accuracy/points.h"

enum {
    ORACLE_CYCLES = 200000
};

static void print_spread(const char *name, Spread spread, const char *unit)
{
    if (spread.count > 0) {
        printf("  %-38s %4zu points   mean %5.2f%s  worst %6.2f%s\n", name, spread.count,
               spread_mean(spread), unit, spread.worst, unit);
    }
}

static void print_errors(const char *title, const Errors *errors)
{
    printf("\n%s\n", title);
    print_spread("bandwidth, saturating", errors->saturating_pct, "%");
    print_spread("bandwidth, paced or latency-bound", errors->unsaturated_pct, "%");
    print_spread("energy per byte", errors->energy_pct, "%");
    print_spread("row hits, in percentage points", errors->row_hit_points, " ");
    print_spread("mean read latency", errors->read_latency_pct, "%");
    print_spread("paced stream's worst wait, as a factor", errors->scan_factor, "x");
}

static void print_point(const ReferencePoint *point, const Figures *ours)
{
    const Figures *theirs = &point->figures;
    printf("%-8s %-18s %6.2f %6.2f %+6.1f%% %5.0f %4.0f %6.0f %6.0f %+6.1f%% %6.0f %5.0f",
           point->preset, point->pattern, theirs->gb_s, ours->gb_s,
           error_pct(ours->gb_s, theirs->gb_s), theirs->row_hit_pct, ours->row_hit_pct,
           theirs->pj_per_byte, ours->pj_per_byte,
           error_pct(ours->pj_per_byte, theirs->pj_per_byte), theirs->read_mean_ns,
           ours->read_mean_ns);
    if (theirs->scan_max_ns > 0) {
        printf(" %6.0f %5.0f", theirs->scan_max_ns, ours->scan_max_ns);
    }
    putchar('\n');
}

static void compare_with_reference(void)
{
    size_t count = 0;
    const ReferencePoint *points = reference_points(&count);
    Errors errors = {0};
    Errors oracle_errors = {0};
    puts("DRAMsim3's figure, then flipsim's\n");
    printf("%-27s %21s %10s %21s %12s %12s\n", "", "GB/s", "row hit %", "pJ/byte", "read ns",
           "scan max ns");
    for (const ReferencePoint *point = points; point < points + count; point++) {
        const Settings settings = reference_settings(point);
        const Pattern *pattern = pattern_named(point->pattern);
        const Figures ours = measure(MODEL_BURSTS, &settings, pattern, REFERENCE_CYCLES);
        const Figures oracle = measure(MODEL_CYCLES, &settings, pattern, REFERENCE_CYCLES);
        print_point(point, &ours);
        errors_add(&errors, pattern, &ours, &point->figures);
        errors_add(&oracle_errors, pattern, &oracle, &point->figures);
    }
    print_errors("flipsim against DRAMsim3", &errors);
    print_errors("The tests' cycle-by-cycle model against DRAMsim3", &oracle_errors);
}

static void compare_with_oracle(void)
{
    size_t pattern_count = 0;
    size_t device_count = 0;
    const Pattern *patterns = other_patterns(&pattern_count);
    const Device *devices = other_devices(&device_count);
    Errors errors = {0};
    Errors run_errors = {0};
    printf("\nflipsim's error in bandwidth against the cycle-by-cycle model, in %%\n\n");
    for (size_t d = 0; d < device_count; d++) {
        printf("%*s%s\n", (int)(24 + 5 * d), "", devices[d].name);
    }
    for (const Pattern *pattern = patterns; pattern < patterns + pattern_count; pattern++) {
        printf("%-22s", pattern->name);
        for (size_t d = 0; d < device_count; d++) {
            const Settings settings = device_settings(devices[d].assignments);
            const Figures oracle = measure(MODEL_CYCLES, &settings, pattern, ORACLE_CYCLES);
            const Figures ours = measure(MODEL_BURSTS, &settings, pattern, ORACLE_CYCLES);
            printf(" %+4.0f", error_pct(ours.gb_s, oracle.gb_s));
            errors_add(&errors, pattern, &ours, &oracle);
            if (pattern_saturates(pattern)) {
                const Figures runs = measure(MODEL_RUNS, &settings, pattern, ORACLE_CYCLES);
                errors_add(&run_errors, pattern, &runs, &oracle);
            }
        }
        putchar('\n');
    }
    run_errors.read_latency_pct.count = 0; /* a run has no latency to set beside a burst's */
    print_errors("flipsim, given 64 bytes at a time, against the cycle-by-cycle model", &errors);
    print_errors("flipsim, given whole runs, against the cycle-by-cycle model", &run_errors);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    compare_with_reference();
    compare_with_oracle();
    return 0;
}
