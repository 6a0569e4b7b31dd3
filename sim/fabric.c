#include "sim/fabric.h"

#include <math.h>

/* The rate of one long stream of reads, which bank groups and refresh keep below the peak. */
static double streaming_gb_s(const Settings *settings)
{
    const bool stays_in_group =
        settings->dram_mapping != DRAM_MAPPING_GROUPS_INTERLEAVED && settings->dram_bank_groups > 1;
    const uint32_t spacing = stays_in_group ? settings->dram_tccd_l : settings->dram_tccd_s;
    return dram_peak_gb_s(settings) * settings->dram_burst_cycles /
           MAX(settings->dram_burst_cycles, spacing) *
           (1 - (double)settings->dram_trfc / settings->dram_trefi);
}

static void set_fuses(RegisterBank *bank, const Settings *settings)
{
    bank_set(bank, CONFIG_VIDEO_MIB, settings->memory_video_mib);
    bank_set(bank, CONFIG_APERTURE_MIB, settings->memory_aperture_mib);
    bank_set(bank, CONFIG_PLANES, settings->display_planes);
    bank_set(bank, CONFIG_FLIP_QUEUE_DEPTH, settings->display_flip_queue_depth);
    bank_set64(bank, CONFIG_STREAM_RATE_LO, (uint64_t)llround(streaming_gb_s(settings) * 1e9));
}

bool fabric_init(Fabric *fabric, const Sim *host, uint32_t card, Error *error)
{
    fabric->counters = (Counters){0};
    fabric->sim = *host;
    fabric->sim.card = card;
    fabric->sim.counters = &fabric->counters;
    if (!settings_check(&host->settings, error) ||
        !memory_init(&fabric->memory, &fabric->sim, error)) {
        return false;
    }
    register_bus_init(&fabric->bus);
    interrupts_init(&fabric->interrupts, &fabric->sim, &fabric->bus);
    set_fuses(&fabric->interrupts.registers, &host->settings);
    return true;
}

void fabric_fini(Fabric *fabric)
{
    memory_fini(&fabric->memory);
}
