#include "sim/memory/dram.h"

/* A rank leaves power-down for each refresh. */
static void add_rank(DramReport *report, const DramDevice *device, DramRank rank, uint32_t index,
                     uint64_t until_ps)
{
    dram_rank_wake(&rank, device, until_ps);
    const DramSleep *sleep = &rank.sleep;
    const double woken_share =
        MIN((double)(device->refresh_ps + device->sleep.exit_ps[DRAM_POWER_DOWN]) /
                (double)device->refresh_interval_ps,
            1);
    uint64_t state_ps[DRAM_STATE_COUNT] = {
        [DRAM_POWER_DOWN] = (uint64_t)((double)sleep->power_down_ps * (1 - woken_share)),
        [DRAM_SELF_REFRESH] = sleep->self_refresh_ps,
    };
    state_ps[DRAM_AWAKE] =
        earlier_by(until_ps, state_ps[DRAM_POWER_DOWN] + state_ps[DRAM_SELF_REFRESH]);
    for (DramState state = 0; state < DRAM_STATE_COUNT; state++) {
        report->state_ps[state] += state_ps[state] / device->ranks;
        report->background_pj += (double)state_ps[state] * device->closed_pj_per_ps[state];
    }
    const uint64_t open_ps = earlier_by(rank.open_ps, earlier_by(rank.open_until_ps, until_ps));
    report->background_pj +=
        (double)open_ps * (device->open_pj_per_ps - device->closed_pj_per_ps[DRAM_AWAKE]);
    report->refreshes +=
        sleep->self_refresh_entries +
        divide_round_up(
            earlier_by(until_ps, sleep->self_refresh_ps + dram_first_refresh_ps(device, index)),
            device->refresh_interval_ps);
}

DramReport dram_report(const Dram *dram, uint32_t channel, uint64_t until_ps)
{
    const DramDevice *device = &dram->device;
    const DramBanks *banks = &dram->channels[channel].banks;
    const uint64_t *bursts = dram->channels[channel].bursts;
    DramReport report = {
        .read_bursts = bursts[false],
        .write_bursts = bursts[true],
        .row_hit_bursts = banks->row_hit_bursts,
        .activates = banks->ranks.activates,
        .bytes = (bursts[false] + bursts[true]) << device->burst_bits,
        .bus_busy_ps = MIN((bursts[false] + bursts[true]) * device->burst_ps, until_ps),
        .activate_pj = (double)banks->ranks.activates * device->activate_pj,
        .burst_pj = (double)bursts[false] * device->burst_pj[false] +
                    (double)bursts[true] * device->burst_pj[true],
    };
    for (uint32_t i = 0; i < device->ranks; i++) {
        add_rank(&report, device, banks->ranks.each[i], i, until_ps);
    }
    report.refresh_pj = (double)report.refreshes * device->refresh_pj;
    return report;
}

double dram_energy_pj(const DramReport *report)
{
    return report->activate_pj + report->burst_pj + report->refresh_pj + report->background_pj;
}
