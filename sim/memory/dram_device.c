#include "sim/memory/dram_device.h"

static unsigned bits_of(uint32_t power_of_two)
{
    return (unsigned)__builtin_ctz(power_of_two);
}

static uint64_t cycles_ps(const Settings *s, double cycles)
{
    return to_ps(cycles * s->dram_tck_ns, PS_PER_NS);
}

/* A device without bank groups has no long timings. */
static uint32_t within_group(const Settings *s, uint32_t short_cycles, uint32_t long_cycles)
{
    return s->dram_bank_groups > 1 ? MAX(short_cycles, long_cycles) : short_cycles;
}

static void derive_geometry(DramDevice *device, const Settings *s)
{
    const unsigned group_bits = bits_of(s->dram_bank_groups);
    device->lane_bits = s->dram_mapping == DRAM_MAPPING_GROUPS_INTERLEAVED ? group_bits : 0;
    device->page_bits = bits_of(s->dram_row_bytes) + device->lane_bits;
    device->channel_bits = bits_of(s->dram_channels);
    device->rank_shift = group_bits + bits_of(s->dram_banks_per_group);
    device->bank_bits = device->rank_shift + bits_of(s->dram_ranks);
    device->page_bytes = UINT32_C(1) << device->page_bits;
    device->burst_bits = bits_of(s->dram_burst_bytes);
    device->channels = s->dram_channels;
    device->has_odd_channels = !is_power_of_two(s->dram_channels);
    device->lane_mask = (1U << device->lane_bits) - 1;
    device->bank_mask = (1U << device->bank_bits) - 1;
    device->group_mask = s->dram_bank_groups - 1;
    device->row_mask = s->dram_rows - 1;
}

static void derive_bursts(DramDevice *device, const Settings *s)
{
    const uint32_t burst = s->dram_burst_cycles;
    device->burst_ps = cycles_ps(s, burst);
    device->queues_ps = device->burst_ps * (s->dram_read_queue + s->dram_write_buffer +
                                            (s->dram_bank_queue << device->bank_bits));
    device->slot_ps = cycles_ps(s, MAX(burst, s->dram_tccd_s));
    device->group_slot_ps =
        cycles_ps(s, MAX(burst, within_group(s, s->dram_tccd_s, s->dram_tccd_l)));
    device->directions[false] = (DramDirection){
        .activate_ps = cycles_ps(s, s->dram_trcd_read),
        .data_ps = cycles_ps(s, s->dram_cl),
        .precharge_ps = cycles_ps(s, s->dram_trtp),
    };
    device->directions[true] = (DramDirection){
        .activate_ps = cycles_ps(s, s->dram_trcd_write),
        .data_ps = cycles_ps(s, s->dram_cwl),
        .precharge_ps = cycles_ps(s, s->dram_cwl + burst + s->dram_twr),
    };
    device->turnarounds = (DramTurnarounds){
        .switch_ps = cycles_ps(s, s->dram_trtrs),
        .write_to_group_ps =
            cycles_ps(s, within_group(s, s->dram_twtr_s, s->dram_twtr_l) + s->dram_cl),
        .write_to_rank_ps = cycles_ps(s, s->dram_twtr_s + s->dram_cl),
    };
}

/* The lead lets all of a window's activates issue back to back at the minimum spacing. */
static DramWindow window(const Settings *s, uint32_t cycles, uint32_t activates, uint32_t spacing)
{
    const double interval = (double)cycles / activates;
    return (DramWindow){cycles_ps(s, interval),
                        cycles_ps(s, (activates - 1) * MAX(interval - spacing, 0))};
}

static void derive_rows(DramDevice *device, const Settings *s)
{
    /* In a stream of row misses each activate follows a precharge, so tPPD limits activates too. */
    const uint32_t spacing = MAX(s->dram_trrd_s, s->dram_tppd);
    device->windows[DRAM_WINDOW_RRD] = window(s, spacing, 1, spacing);
    device->windows[DRAM_WINDOW_FAW] = window(s, s->dram_tfaw, 4, spacing);
    device->windows[DRAM_WINDOW_32AW] = window(s, s->dram_t32aw, 32, spacing);
    for (size_t i = 0; i < DRAM_WINDOW_COUNT; i++) {
        device->activate_pace_ps = MAX(device->activate_pace_ps, device->windows[i].interval_ps);
    }
    device->group_activate_ps = cycles_ps(s, within_group(s, s->dram_trrd_s, s->dram_trrd_l));
    device->precharge_ps = cycles_ps(s, s->dram_trp);
    device->row_active_ps = cycles_ps(s, s->dram_tras);
    device->longest_close_ps =
        MAX(device->row_active_ps,
            MAX(device->directions[false].precharge_ps, device->directions[true].precharge_ps));
    device->refresh_ps = cycles_ps(s, s->dram_trfc);
    device->refresh_interval_ps = cycles_ps(s, s->dram_trefi);
}

typedef struct Supply {
    double volts, i0, i2n, i3n, i4r, i4w, i5, i2p, i6; /* in mA, under JEDEC's numbers */
} Supply;

static void add_supply(DramDevice *device, const Settings *s, Supply supply)
{
    /* V x mA x ns is pJ. */
    const double pj_per_ma_ns = supply.volts * s->dram_chips;
    const double pj_per_ma_cycle = pj_per_ma_ns * s->dram_tck_ns;
    const double activate_ma_cycles =
        (supply.i0 - supply.i3n) * s->dram_tras + (supply.i0 - supply.i2n) * s->dram_trp;
    const double pj_per_burst_ma = pj_per_ma_cycle * s->dram_burst_cycles;
    device->activate_pj += pj_per_ma_cycle * MAX(activate_ma_cycles, 0);
    device->burst_pj[false] += pj_per_burst_ma * (supply.i4r - supply.i3n);
    device->burst_pj[true] += pj_per_burst_ma * (supply.i4w - supply.i3n);
    device->refresh_pj += pj_per_ma_cycle * (supply.i5 - supply.i3n) * s->dram_trfc;
    device->open_pj_per_ps += pj_per_ma_ns * supply.i3n / PS_PER_NS;
    device->closed_pj_per_ps[DRAM_AWAKE] += pj_per_ma_ns * supply.i2n / PS_PER_NS;
    device->closed_pj_per_ps[DRAM_POWER_DOWN] += pj_per_ma_ns * supply.i2p / PS_PER_NS;
    device->closed_pj_per_ps[DRAM_SELF_REFRESH] += pj_per_ma_ns * supply.i6 / PS_PER_NS;
}

static void derive_energy(DramDevice *device, const Settings *s)
{
    add_supply(device, s,
               (Supply){s->dram_vdd, s->dram_idd0_ma, s->dram_idd2n_ma, s->dram_idd3n_ma,
                        s->dram_idd4r_ma, s->dram_idd4w_ma, s->dram_idd5ab_ma, s->dram_idd2p_ma,
                        s->dram_idd6_ma});
    add_supply(device, s,
               (Supply){s->dram_vpp, s->dram_ipp0_ma, s->dram_ipp2n_ma, s->dram_ipp3n_ma,
                        s->dram_ipp4r_ma, s->dram_ipp4w_ma, s->dram_ipp5ab_ma, s->dram_ipp2p_ma,
                        s->dram_ipp6_ma});
}

static void derive_sleep(DramDevice *device, const Settings *s)
{
    const uint64_t after_ps = to_ps(s->sleep_self_refresh_after_ns, PS_PER_NS);
    device->sleep = (DramSleepPolicy){
        .power_down_after_ps = s->dram_sleep >= DRAM_POWER_DOWN
                                   ? to_ps(s->sleep_power_down_after_ns, PS_PER_NS)
                                   : NEVER_PS,
        .self_refresh_after_ps = after_ps,
        .self_refresh_gap_ps = s->dram_sleep == DRAM_SELF_REFRESH
                                   ? MAX(to_ps(s->sleep_self_refresh_gap_us, PS_PER_US), after_ps)
                                   : NEVER_PS,
    };
    device->sleep.exit_ps[DRAM_POWER_DOWN] = cycles_ps(s, s->dram_txp);
    device->sleep.exit_ps[DRAM_SELF_REFRESH] = cycles_ps(s, s->dram_txs);
    device->sleep.controller_exit_ps = to_ps(s->sleep_wake_us, PS_PER_US);
    for (size_t write = 0; write < 2; write++) {
        const DramDirection *direction = &device->directions[write];
        device->sleep.tail_ps[write] = MAX(direction->data_ps + device->burst_ps,
                                           direction->precharge_ps + device->precharge_ps);
    }
}

DramDevice dram_device(const Settings *settings)
{
    DramDevice device = {
        .ranks = settings->dram_ranks,
        .bank_queue = settings->dram_bank_queue,
        .row_hit_cap = settings->dram_row_hit_cap,
        .idle_writes = settings->dram_idle_writes,
        .closes_pages = settings->dram_closed_page,
        .cycle_ps = cycles_ps(settings, 1),
    };
    derive_geometry(&device, settings);
    derive_bursts(&device, settings);
    derive_rows(&device, settings);
    derive_energy(&device, settings);
    derive_sleep(&device, settings);
    return device;
}
