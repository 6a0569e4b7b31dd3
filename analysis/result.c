#include <string.h>

#include "analysis/live.h"
#include "analysis/run_state.h"

static void read_card(CardResult *result, const Fabric *fabric)
{
    const Memory *memory = &fabric->memory;
    result->counters = fabric->counters;
    memcpy(result->traffic, memory->traffic, sizeof result->traffic);
    result->total_bytes = memory_total_bytes(memory);
    result->link_bytes = memory->link_bytes;
    for (uint32_t i = 0; i < fabric->sim.settings.dram_channels; i++) {
        result->channels[i] = dram_report(&memory->dram, i, sim_now_ps(&fabric->sim));
    }
}

void result_read_machine(RunResult *result, const Run *run)
{
    const Machine *machine = run->machine;
    const Sim *sim = &machine->sim;
    result->settings = sim->settings;
    result->dram_peak_gb_s = dram_peak_gb_s(&sim->settings);
    result->has_pixels = sim->has_pixels;
    result->simulated_ps = sim_now_ps(sim);
    result->time_origin_s = run->setup.time_origin_s;
    result->streams = run->statistics.streams;
    result->stream_count = run->statistics.stream_count;
    const Energy energy = run_energy(run);
    result->power = power_between(&(Energy){0}, &energy, sim->settings.power_battery_wh);
    result->card_count = machine->card_count;
    for (uint32_t i = 0; i < machine->card_count; i++) {
        read_card(&result->cards[i], &machine->cards[i]->fabric);
    }
    result->monitor_count = machine->desktop.output_count;
    for (uint32_t i = 0; i < machine->desktop.output_count; i++) {
        result->monitors[i] = run_monitor(run, i);
    }
}
