#include "display/fifo_advice.h"

#include "sim/traffic.h"

/*
 * A smaller FIFO makes more requests and so meets longer worst-case waits. The margins for that are
 * fitted (docs/model/memory.md).
 */
#define LAG_MARGIN 1.08
#define WAIT_MARGIN 1.22

/* A run may take a quarter of the FIFO, which leaves three quarters to cover a wait. */
static double room_for_run(double covered_bytes, const Drain *drain, const Settings *settings)
{
    const uint32_t longest_bytes = MIN(settings->display_burst_bytes, drain->line_bytes);
    return MIN(MAX(covered_bytes / 3, DRAM_BURST_BYTES), longest_bytes);
}

static uint32_t whole_bytes(double bytes)
{
    return (uint32_t)MIN(bytes, INT32_MAX - DRAM_BURST_BYTES);
}

/* The share of the FIFO that is sure to be full when a wait begins. */
static double least_level_share(const Settings *settings)
{
    const uint32_t rested_pct = 100 - settings->display_refill_pct;
    return (settings->arbiter_policy == ARBITER_DEADLINE
                ? MIN(settings->display_watermark_pct, rested_pct)
                : rested_pct) /
           100.0;
}

/*
 * The runs that may be under way must last a round trip, although pages and lines cut about half of
 * them short. Only a larger FIFO makes them longer.
 */
static double for_long_enough_runs(double round_trip_bytes, const Settings *settings)
{
    return settings->display_outstanding == 0
               ? 0
               : 4 * MIN(2 * round_trip_bytes / settings->display_outstanding,
                         settings->display_burst_bytes);
}

static uint32_t take(uint32_t *rest_bytes, double wanted_bytes)
{
    const uint32_t bytes = MIN(whole_bytes(wanted_bytes), *rest_bytes);
    *rest_bytes -= bytes;
    return bytes;
}

/* What drains from the FIFO during each kind of delay. */
typedef struct Exposure {
    double latency_bytes, stall_bytes, wake_bytes, wait_bytes, lag_bytes;
} Exposure;

/*
 * A large FIFO makes few requests and may never meet the worst wait, so the longest that another
 * client kept a channel busy counts as a wait too.
 */
static Exposure exposure_of(const FetchLag *lag, uint64_t busy_ps, const Drain *drain,
                            const Settings *settings)
{
    const uint64_t latency_ps = to_ps(settings->memory_latency_ns, PS_PER_NS);
    const uint64_t stall_ps = MAX(to_ps(settings->memory_stall_us, PS_PER_US), lag->worst_stall_ps);
    const uint64_t wait_ps = MAX(earlier_by(lag->worst_service_ps, latency_ps), busy_ps);
    return (Exposure){(double)drained_bytes(drain, latency_ps),
                      (double)drained_bytes(drain, stall_ps),
                      (double)drained_bytes(drain, dram_worst_wake_ps(settings)),
                      (double)drained_bytes(drain, wait_ps),
                      (double)drained_bytes(drain, earlier_by(lag->worst_ps, latency_ps))};
}

/*
 * The FIFO must cover the interconnect's latency, waking memory and the worst stall, on top of the
 * worst lag or the worst single wait.
 */
static double needed_bytes(const Exposure *exposure, const Drain *drain, const Settings *settings)
{
    const bool has_watermark = settings->arbiter_policy == ARBITER_DEADLINE;
    const double fixed_bytes =
        exposure->latency_bytes + exposure->stall_bytes + exposure->wake_bytes;
    const double for_lag = fixed_bytes + LAG_MARGIN * exposure->lag_bytes;
    const double for_wait = fixed_bytes + WAIT_MARGIN * exposure->wait_bytes;
    double bytes = for_lag + room_for_run(for_lag, drain, settings);
    if (has_watermark) {
        /* A lag stops growing at the watermark, if what lies below that covers one wait. */
        bytes = MIN(bytes,
                    (fixed_bytes + exposure->wait_bytes) * 100 / settings->display_watermark_pct);
    }
    bytes = MAX(bytes, for_wait + room_for_run(for_wait, drain, settings));
    bytes = MAX(bytes, (has_watermark ? for_wait : MAX(for_lag, for_wait)) * 100 /
                           (100 - settings->display_refill_pct));
    return MAX(bytes,
               for_long_enough_runs(exposure->latency_bytes + exposure->wait_bytes, settings));
}

/* The FIFO that was used has sufficed for all that the run met. */
static uint64_t sufficient_bytes(const Exposure *exposure, const Settings *settings)
{
    const uint32_t used_bytes = settings->display_fifo_bytes;
    const double most_bytes =
        used_bytes + (exposure->stall_bytes + exposure->wake_bytes) / least_level_share(settings);
    return used_bytes + align_up(whole_bytes(most_bytes) - used_bytes, DRAM_BURST_BYTES);
}

static FifoAdvice split_by_cause(uint32_t total_bytes, const Exposure *exposure, const Drain *drain,
                                 const Settings *settings)
{
    const double run_bytes = room_for_run(0.75 * total_bytes, drain, settings);
    const uint64_t rested_bytes =
        earlier_by(fifo_refill_bytes(settings, total_bytes), (uint64_t)run_bytes);
    uint32_t rest_bytes = total_bytes;
    FifoAdvice advice = {.bytes = total_bytes};
    advice.latency_bytes = take(&rest_bytes, exposure->latency_bytes);
    advice.stall_bytes = take(&rest_bytes, exposure->stall_bytes);
    advice.sleep_bytes = take(&rest_bytes, exposure->wake_bytes + (double)rested_bytes);
    advice.wait_bytes = take(&rest_bytes, WAIT_MARGIN * exposure->wait_bytes);
    advice.burst_bytes = take(&rest_bytes, run_bytes);
    advice.wait_bytes += rest_bytes;
    return advice;
}

FifoAdvice fifo_advice(const FetchLag *lag, uint64_t busy_ps, const Drain *drain,
                       const Settings *settings)
{
    const Exposure exposure = exposure_of(lag, busy_ps, drain, settings);
    const uint64_t bytes =
        align_up(whole_bytes(needed_bytes(&exposure, drain, settings)) + 1, DRAM_BURST_BYTES);
    return split_by_cause(low_dword(MIN(bytes, sufficient_bytes(&exposure, settings))), &exposure,
                          drain, settings);
}
