#include "sim/memory/dram.h"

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
        const DramRank *rank = &banks->ranks.each[i];
        const uint64_t open_ps =
            earlier_by(rank->open_ps, earlier_by(rank->open_until_ps, until_ps));
        report.background_pj += (double)open_ps * device->open_pj_per_ps +
                                (double)(until_ps - open_ps) * device->closed_pj_per_ps;
        report.refreshes += divide_round_up(earlier_by(until_ps, dram_first_refresh_ps(device, i)),
                                            device->refresh_interval_ps);
    }
    report.refresh_pj = (double)report.refreshes * device->refresh_pj;
    return report;
}

double dram_energy_pj(const DramReport *report)
{
    return report->activate_pj + report->burst_pj + report->refresh_pj + report->background_pj;
}
