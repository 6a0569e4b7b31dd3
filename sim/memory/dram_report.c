/* What DRAM has done, and its energy. */
#include <math.h>

#include "sim/memory/dram.h"

static void add_bursts(DramTally *tally, const DramChannel *channel)
{
    tally->counts[DRAM_READ_BURSTS] += (double)channel->bursts[false];
    tally->counts[DRAM_WRITE_BURSTS] += (double)channel->bursts[true];
    tally->counts[DRAM_ACTIVATES] += (double)channel->banks.ranks.activates;
    tally->counts[DRAM_ROW_HITS] += (double)channel->banks.row_hit_bursts;
}

/* The gap that the rank is in counts as if it ended now. */
static void add_states(DramTally *tally, const DramDevice *device, DramRank rank, uint64_t until_ps)
{
    dram_rank_wake(&rank, device, until_ps);
    tally->counts[DRAM_OPEN_PS] +=
        (double)earlier_by(rank.open_ps, earlier_by(rank.open_until_ps, until_ps));
    tally->counts[DRAM_POWER_DOWN_PS] += (double)rank.sleep.power_down_ps;
    tally->counts[DRAM_SELF_REFRESH_PS] += (double)rank.sleep.self_refresh_ps;
    tally->counts[DRAM_SELF_REFRESH_ENTRIES] += (double)rank.sleep.self_refresh_entries;
}

DramTally dram_tally(const Dram *dram, uint64_t until_ps)
{
    DramTally tally = {0};
    for (const DramChannel *channel = dram->channels;
         channel < dram->channels + dram->device.channels; channel++) {
        add_bursts(&tally, channel);
        for (uint32_t i = 0; i < dram->device.ranks; i++) {
            add_states(&tally, &dram->device, channel->banks.ranks.each[i], until_ps);
        }
    }
    return tally;
}

void dram_cut_out_time(Dram *dram, uint64_t span_ps)
{
    dram->sleep.idle_from_ps += span_ps;
    for (DramChannel *channel = dram->channels; channel < dram->channels + dram->device.channels;
         channel++) {
        for (uint32_t i = 0; i < dram->device.ranks; i++) {
            channel->banks.ranks.each[i].sleep.idle_from_ps += span_ps;
        }
    }
}

static uint64_t whole(const DramTally *tally, DramCount count)
{
    return (uint64_t)ceil(tally->counts[count]);
}

static DramTally share_of_skipped(const Dram *dram, uint32_t parts)
{
    DramTally share = dram->skipped;
    for (size_t i = 0; i < DRAM_TALLY_COUNT; i++) {
        share.counts[i] /= parts;
    }
    return share;
}

/* A rank leaves power-down for each refresh. */
static void add_rank(DramReport *report, const DramDevice *device, const DramTally *rank,
                     uint32_t index, uint64_t until_ps)
{
    const double woken_share =
        MIN((double)(device->refresh_ps + device->sleep.exit_ps[DRAM_POWER_DOWN]) /
                (double)device->refresh_interval_ps,
            1);
    uint64_t state_ps[DRAM_STATE_COUNT] = {
        [DRAM_POWER_DOWN] = (uint64_t)(rank->counts[DRAM_POWER_DOWN_PS] * (1 - woken_share)),
        [DRAM_SELF_REFRESH] = whole(rank, DRAM_SELF_REFRESH_PS),
    };
    state_ps[DRAM_AWAKE] =
        earlier_by(until_ps, state_ps[DRAM_POWER_DOWN] + state_ps[DRAM_SELF_REFRESH]);
    for (DramState state = 0; state < DRAM_STATE_COUNT; state++) {
        report->state_ps[state] += state_ps[state] / device->ranks;
        report->background_pj += (double)state_ps[state] * device->closed_pj_per_ps[state];
    }
    report->background_pj += rank->counts[DRAM_OPEN_PS] *
                             (device->open_pj_per_ps - device->closed_pj_per_ps[DRAM_AWAKE]);
    report->refreshes +=
        whole(rank, DRAM_SELF_REFRESH_ENTRIES) +
        divide_round_up(earlier_by(until_ps, state_ps[DRAM_SELF_REFRESH] +
                                                 dram_first_refresh_ps(device, index)),
                        device->refresh_interval_ps);
}

DramReport dram_report(const Dram *dram, uint32_t channel, uint64_t until_ps)
{
    const DramDevice *device = &dram->device;
    DramTally tally = share_of_skipped(dram, device->channels);
    add_bursts(&tally, &dram->channels[channel]);
    const uint64_t bursts[] = {whole(&tally, DRAM_READ_BURSTS), whole(&tally, DRAM_WRITE_BURSTS)};
    DramReport report = {
        .read_bursts = bursts[false],
        .write_bursts = bursts[true],
        .row_hit_bursts = whole(&tally, DRAM_ROW_HITS),
        .activates = whole(&tally, DRAM_ACTIVATES),
        .bytes = (bursts[false] + bursts[true]) << device->burst_bits,
        .bus_busy_ps = MIN((bursts[false] + bursts[true]) * device->burst_ps, until_ps),
        .activate_pj = tally.counts[DRAM_ACTIVATES] * device->activate_pj,
        .burst_pj = (double)bursts[false] * device->burst_pj[false] +
                    (double)bursts[true] * device->burst_pj[true],
    };
    for (uint32_t i = 0; i < device->ranks; i++) {
        DramTally rank = share_of_skipped(dram, device->channels * device->ranks);
        add_states(&rank, device, dram->channels[channel].banks.ranks.each[i], until_ps);
        add_rank(&report, device, &rank, i, until_ps);
    }
    report.refresh_pj = (double)report.refreshes * device->refresh_pj;
    return report;
}

double dram_energy_pj(const DramReport *report)
{
    return report->activate_pj + report->burst_pj + report->refresh_pj + report->background_pj;
}
