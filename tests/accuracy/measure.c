#include "tests/accuracy/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/memory/dram.h"
#include "tests/accuracy/cycle_model.h"
#include "tests/support/harness.h"
#include "tests/support/settings.h"

enum {
    MAX_READS = 1 << 14,  /* in flight */
    RECENT_BURSTS = 1024, /* that a write may wait for */
};

typedef struct Read {
    uint64_t from_cycle, done_cycle; /* the latter is UINT64_MAX until it is known */
    bool paced;
} Read;

typedef struct Driver {
    Model model;
    const Pattern *pattern;
    double tck_ns;
    CycleModel *oracle;
    Dram dram;
    uint64_t cycle;

    Generator generator;
    PatternRun run; /* what is left of it */
    uint64_t scan_bursts, scan_due_cycle;

    Read reads[MAX_READS];
    uint64_t oldest_read, read_count;
    uint64_t recent_reads[RECENT_BURSTS]; /* by address */
    uint64_t latency_cycles, latency_count, scan_max_cycles;
} Driver;

Settings device_settings(const char *assignments)
{
    Settings settings = settings_default();
    Error error;
    assign_settings(&settings, "dram.", assignments);
    REQUIRE(settings_check(&settings, &error));
    return settings;
}

static uint64_t time_ps(const Driver *driver)
{
    return driver->cycle * driver->dram.device.cycle_ps;
}

static bool offer(Driver *driver, uint64_t address, uint32_t bytes, bool write, bool paced)
{
    Read *read = &driver->reads[driver->read_count % MAX_READS];
    *read = (Read){driver->cycle, UINT64_MAX, paced};
    if (driver->model == MODEL_CYCLES) {
        if (!cycle_model_offer(driver->oracle, address, write, &read->done_cycle)) {
            return false;
        }
    } else {
        const DramChannel *channel = dram_channel(&driver->dram, address);
        const uint64_t cycle_ps = driver->dram.device.cycle_ps;
        if (channel->accept_ps >= time_ps(driver) + cycle_ps) {
            return false;
        }
        const uint64_t grant_ps = MAX(channel->accept_ps, time_ps(driver));
        read->done_cycle =
            dram_serve(&driver->dram, address, bytes, write, grant_ps).done_ps / cycle_ps;
        read->from_cycle = channel->accept_ps / cycle_ps - 1;
    }
    read->from_cycle = paced ? driver->scan_due_cycle : read->from_cycle;
    for (uint64_t at = address; !write && !paced && at < address + bytes; at += DRAM_BURST_BYTES) {
        driver->recent_reads[at / DRAM_BURST_BYTES % RECENT_BURSTS] = driver->read_count;
    }
    driver->read_count += !write;
    return true;
}

static bool has_returned(const Driver *driver, uint64_t read)
{
    return read < driver->oldest_read || driver->reads[read % MAX_READS].done_cycle < driver->cycle;
}

static bool must_wait(const Driver *driver)
{
    const PatternRun *run = &driver->run;
    if (run->write) {
        const uint64_t read = driver->recent_reads[run->address / DRAM_BURST_BYTES % RECENT_BURSTS];
        return run->after_read && !has_returned(driver, read);
    }
    const uint32_t limit = driver->pattern->reads_in_flight;
    uint32_t in_flight = 0;
    for (uint64_t read = driver->oldest_read; limit && read < driver->read_count; read++) {
        in_flight += !has_returned(driver, read);
    }
    return limit && in_flight >= limit;
}

static void offer_next(Driver *driver)
{
    const double scan_bytes_per_ns = driver->pattern->scan_bytes_per_s / 1e9;
    if (scan_bytes_per_ns > 0 && driver->scan_due_cycle <= driver->cycle) {
        const uint64_t address = SCAN_BASE + driver->scan_bursts * DRAM_BURST_BYTES;
        driver->scan_bursts += offer(driver, address, DRAM_BURST_BYTES, false, true);
        driver->scan_due_cycle = (uint64_t)ceil((double)driver->scan_bursts * DRAM_BURST_BYTES /
                                                (scan_bytes_per_ns * driver->tck_ns));
        return;
    }
    PatternRun *run = &driver->run;
    if (run->bytes == 0) {
        *run = generator_next(&driver->generator);
    }
    const uint32_t piece_bytes =
        driver->model == MODEL_RUNS ? dram_page_bytes(&driver->dram) : DRAM_BURST_BYTES;
    const uint32_t bytes =
        MIN(run->bytes, piece_bytes - ((uint32_t)run->address & (piece_bytes - 1)));
    if (bytes > 0 && !must_wait(driver) && offer(driver, run->address, bytes, run->write, false)) {
        run->address += bytes;
        run->bytes -= bytes;
    }
}

static void retire_reads(Driver *driver)
{
    while (driver->oldest_read < driver->read_count && has_returned(driver, driver->oldest_read)) {
        const Read *read = &driver->reads[driver->oldest_read++ % MAX_READS];
        const uint64_t cycles = read->done_cycle - read->from_cycle;
        if (read->paced) {
            driver->scan_max_cycles = MAX(driver->scan_max_cycles, cycles);
        } else {
            driver->latency_cycles += cycles;
            driver->latency_count++;
        }
    }
    REQUIRE(driver->read_count - driver->oldest_read < MAX_READS);
}

static Totals run_for(Driver *driver, uint64_t cycles)
{
    driver->latency_cycles = driver->latency_count = driver->scan_max_cycles = 0;
    for (const uint64_t end = driver->cycle + cycles; driver->cycle < end; driver->cycle++) {
        offer_next(driver);
        if (driver->oracle) {
            cycle_model_step(driver->oracle);
        }
        retire_reads(driver);
    }
    if (driver->oracle) {
        return cycle_model_totals(driver->oracle);
    }
    const DramReport report = dram_report(&driver->dram, 0, time_ps(driver));
    return (Totals){(double)(report.read_bursts + report.write_bursts),
                    (double)report.row_hit_bursts, dram_energy_pj(&report)};
}

Figures measure(Model model, const Settings *settings, const Pattern *pattern, uint64_t cycles)
{
    Driver *driver = calloc(1, sizeof *driver);
    Error error;
    REQUIRE(driver && dram_init(&driver->dram, settings, &error));
    driver->model = model;
    driver->pattern = pattern;
    driver->tck_ns = settings->dram_tck_ns;
    driver->oracle = model == MODEL_CYCLES ? cycle_model_create(settings) : NULL;
    driver->generator = generator_start(pattern);

    const Totals warm = run_for(driver, cycles / 10);
    const Totals end = run_for(driver, cycles);
    const double bursts = end.bursts - warm.bursts;
    const Figures figures = {
        .gb_s = bursts * DRAM_BURST_BYTES / ((double)cycles * driver->tck_ns),
        .row_hit_pct = 100 * (end.row_hits - warm.row_hits) / bursts,
        .pj_per_byte = (end.energy_pj - warm.energy_pj) / (bursts * DRAM_BURST_BYTES),
        .read_mean_ns =
            (double)driver->latency_cycles * driver->tck_ns / (double)MAX(driver->latency_count, 1),
        .scan_max_ns = (double)driver->scan_max_cycles * driver->tck_ns,
    };
    cycle_model_destroy(driver->oracle);
    dram_fini(&driver->dram);
    free(driver);
    return figures;
}
