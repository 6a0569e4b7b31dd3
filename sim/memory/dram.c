#include "sim/memory/dram.h"

#include <stdlib.h>

static unsigned bits_of(uint32_t power_of_two)
{
    return (unsigned)__builtin_ctz(power_of_two);
}

static uint64_t cycles_ps(const Settings *settings, uint32_t cycles)
{
    return to_ps(cycles * settings->dram_tck_ns, PS_PER_NS);
}

static void derive_times(Dram *dram, const Settings *s, bool interleaved)
{
    const uint32_t burst = s->dram_burst_cycles;
    const uint32_t tccd = interleaved ? s->dram_tccd_s : s->dram_tccd_l;
    const uint32_t spacing = MAX(burst, tccd);
    /* Write data may not reach the bus before the read data has left it. */
    const uint32_t read_leaves_bus = s->dram_cl + burst + s->dram_trtrs;
    const uint32_t read_to_write = MAX(read_leaves_bus, s->dram_cwl + spacing) - s->dram_cwl;
    const uint32_t write_data = s->dram_cwl + burst;

    dram->burst_spacing_ps = cycles_ps(s, spacing);
    dram->read = (DramAccessTimes){
        .activate_to_burst_ps = cycles_ps(s, s->dram_trcd_read),
        .burst_to_data_ps = cycles_ps(s, s->dram_cl + burst),
        .burst_to_read_ps = dram->burst_spacing_ps,
        .burst_to_write_ps = cycles_ps(s, read_to_write),
        .burst_to_precharge_ps = cycles_ps(s, s->dram_trtp),
    };
    dram->write = (DramAccessTimes){
        .activate_to_burst_ps = cycles_ps(s, s->dram_trcd_write),
        .burst_to_data_ps = cycles_ps(s, write_data),
        .burst_to_read_ps = cycles_ps(s, MAX(write_data + s->dram_twtr, spacing)),
        .burst_to_write_ps = dram->burst_spacing_ps,
        .burst_to_precharge_ps = cycles_ps(s, write_data + s->dram_twr),
    };
    dram->precharge_ps = cycles_ps(s, s->dram_trp);
    dram->row_active_ps = cycles_ps(s, s->dram_tras);
    dram->refresh_ps = cycles_ps(s, s->dram_trfc);
    dram->refresh_interval_ps = cycles_ps(s, s->dram_trefi);
}

bool dram_init(Dram *dram, const Settings *settings, Error *error)
{
    const unsigned group_bits = bits_of(settings->dram_bank_groups);
    const bool interleaved =
        settings->dram_mapping == DRAM_MAPPING_GROUPS_INTERLEAVED && group_bits > 0;
    *dram = (Dram){
        .page_bits = bits_of(settings->dram_row_bytes) + (interleaved ? group_bits : 0),
        .channel_bits = bits_of(settings->dram_channels),
        .bank_bits = bits_of(settings->dram_banks_per_group) + (interleaved ? 0 : group_bits),
        .rank_bits = bits_of(settings->dram_ranks),
    };
    derive_times(dram, settings, interleaved);

    const size_t banks_per_channel = (size_t)1 << (dram->bank_bits + dram->rank_bits);
    dram->banks = calloc(banks_per_channel * settings->dram_channels, sizeof *dram->banks);
    if (!dram->banks) {
        return FAIL_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < settings->dram_channels; i++) {
        DramChannel *channel = &dram->channels[i];
        channel->banks = dram->banks + i * banks_per_channel;
        /* Ranks take turns to refresh. */
        for (uint32_t rank = 0; rank < settings->dram_ranks; rank++) {
            channel->ranks[rank].next_refresh_ps =
                dram->refresh_interval_ps * (rank + 1) / settings->dram_ranks;
        }
    }
    return true;
}

void dram_fini(Dram *dram)
{
    free(dram->banks);
}

/* Runs the refreshes that fell due by `time_ps`. Those of an idle rank are long over. */
static void catch_up_refresh(const Dram *dram, DramRank *rank, uint64_t time_ps)
{
    if (time_ps < rank->next_refresh_ps) {
        return;
    }
    uint64_t due_ps = rank->next_refresh_ps;
    if (time_ps - due_ps >= dram->refresh_interval_ps) {
        due_ps = time_ps - (time_ps - due_ps) % dram->refresh_interval_ps;
    }
    const uint64_t closed_ps = MAX(due_ps, rank->precharge_ok_ps) + dram->precharge_ps;
    rank->refreshed_ps = closed_ps + dram->refresh_ps;
    rank->next_refresh_ps = due_ps + dram->refresh_interval_ps;
}

static void open_row(const Dram *dram, const DramRank *rank, DramBank *bank, uint64_t row,
                     uint64_t grant_ps)
{
    const bool is_open = bank->activated_ps > rank->refreshed_ps;
    if (is_open && bank->open_row == row) {
        return;
    }
    const uint64_t closed_ps =
        is_open ? MAX(grant_ps, bank->precharge_ok_ps) + dram->precharge_ps : grant_ps;
    bank->open_row = row;
    bank->activated_ps = MAX(closed_ps, rank->refreshed_ps + 1);
    bank->precharge_ok_ps = bank->activated_ps + dram->row_active_ps;
}

RunTiming dram_serve(Dram *dram, uint64_t address, uint32_t bytes, bool write, uint64_t grant_ps)
{
    const DramAccessTimes *times = write ? &dram->write : &dram->read;
    const uint64_t page = address >> (dram->page_bits + dram->channel_bits);
    const uint64_t bank_index = page & ((1U << (dram->bank_bits + dram->rank_bits)) - 1);
    DramChannel *channel = dram_channel(dram, address);
    DramRank *rank = &channel->ranks[bank_index >> dram->bank_bits];
    DramBank *bank = &channel->banks[bank_index];

    const uint64_t bus_ok_ps = write ? channel->write_ok_ps : channel->read_ok_ps;
    const uint64_t earliest_ps = MAX(grant_ps, bus_ok_ps);
    catch_up_refresh(dram, rank, earliest_ps);
    open_row(dram, rank, bank, page >> (dram->bank_bits + dram->rank_bits), grant_ps);

    const uint64_t later_bursts = (address % DRAM_BURST_BYTES + bytes - 1) / DRAM_BURST_BYTES;
    const uint64_t first_ps = MAX(earliest_ps, bank->activated_ps + times->activate_to_burst_ps);
    const uint64_t last_ps = first_ps + later_bursts * dram->burst_spacing_ps;

    channel->accept_ps = first_ps;
    channel->read_ok_ps = last_ps + times->burst_to_read_ps;
    channel->write_ok_ps = last_ps + times->burst_to_write_ps;
    bank->precharge_ok_ps = MAX(bank->precharge_ok_ps, last_ps + times->burst_to_precharge_ps);
    rank->precharge_ok_ps = MAX(rank->precharge_ok_ps, bank->precharge_ok_ps);
    return (RunTiming){grant_ps, first_ps + times->burst_to_data_ps,
                       last_ps + times->burst_to_data_ps,
                       MAX(rank->refreshed_ps, earliest_ps) - earliest_ps};
}
