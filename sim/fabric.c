#include "sim/fabric.h"

#include <math.h>
#include <string.h>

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

/* Scan-out gets no more than it may have under way in each round trip. */
static double scanout_gb_s(const Settings *settings)
{
    const double window_bytes =
        (double)settings->display_outstanding * settings->display_burst_bytes;
    return window_bytes > 0 && settings->memory_latency_ns > 0
               ? MIN(streaming_gb_s(settings), window_bytes / settings->memory_latency_ns)
               : streaming_gb_s(settings);
}

static void set_fuses(RegisterBank *bank, const Settings *settings)
{
    bank_set(bank, CONFIG_VIDEO_MIB, settings->memory_video_mib);
    bank_set(bank, CONFIG_APERTURE_MIB, settings->memory_aperture_mib);
    bank_set(bank, CONFIG_PLANES, settings->display_planes);
    bank_set(bank, CONFIG_FLIP_QUEUE_DEPTH, settings->display_flip_queue_depth);
    bank_set64(bank, CONFIG_STREAM_RATE_LO, (uint64_t)llround(scanout_gb_s(settings) * 1e9));
    bank_set(bank, CONFIG_SCANS_COMPRESSED, settings->display_scans_compressed);
    bank_set(bank, CONFIG_PIPE_KPIXELS,
             (uint32_t)ceil(1000 * settings->display_core_clock_mhz *
                            settings->display_pixels_per_clock));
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
    stalls_init(&fabric->stalls, &fabric->memory, &fabric->bus);
    set_fuses(&fabric->interrupts.registers, &host->settings);
    return true;
}

void fabric_fini(Fabric *fabric)
{
    memory_fini(&fabric->memory);
}

bool fabric_add_counter(const Fabric *fabric, const char *name, uint64_t *sum)
{
    const struct {
        const char *name;
        uint64_t value;
    } counters[] = {
#define X(name, meaning) {#name, fabric->counters.name},
        COUNTERS(X)
#undef X
            {"total_bytes", memory_total_bytes(&fabric->memory)},
    };
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        if (strcmp(name, counters[i].name) == 0) {
            *sum += counters[i].value;
            return true;
        }
    }
    return false;
}
