#include "board/energy.h"

#define MJ_PER_PJ 1e-9

static void add_memory(Energy *energy, const Fabric *fabric, uint32_t card_count)
{
    const Settings *settings = &fabric->sim.settings;
    const double channels = settings->dram_channels;
    for (uint32_t channel = 0; channel < settings->dram_channels; channel++) {
        const DramReport report =
            dram_report(&fabric->memory.dram, channel, sim_now_ps(&fabric->sim));
        const double running_s =
            energy->time_s - from_ps(report.state_ps[DRAM_SELF_REFRESH], PS_PER_S);
        energy->mj[POWER_DRAM] += dram_energy_pj(&report) * MJ_PER_PJ;
        energy->mj[POWER_DRAM_IO] +=
            (double)report.bytes * settings->power_io_pj_per_byte * MJ_PER_PJ;
        energy->mj[POWER_CONTROLLER] += settings->power_controller_mw * running_s / channels;
        for (DramState state = 0; state < DRAM_STATE_COUNT; state++) {
            energy->dram_state_s[state] +=
                from_ps(report.state_ps[state], PS_PER_S) / channels / card_count;
        }
    }
}

static void add_engines(Energy *energy, const Fabric *fabric)
{
    const Settings *settings = &fabric->sim.settings;
    const Counters *counters = &fabric->counters;
    const uint64_t to_come_ps = earlier_by(counters->awake_until_ps, sim_now_ps(&fabric->sim));
    const double awake_s = from_ps(counters->awake_ps - to_come_ps, PS_PER_S);
    double *mj = &energy->mj[POWER_ENGINES];
    *mj += settings->power_gpu_awake_mw * awake_s +
           settings->power_gpu_asleep_mw * (energy->time_s - awake_s);
    for (Engine engine = 0; engine < ENGINE_COUNT; engine++) {
        const double mw = engine == ENGINE_RENDER    ? settings->power_render_mw
                          : engine == ENGINE_COMMAND ? 0
                                                     : settings->power_engine_mw;
        *mj += mw * from_ps(counters->engines[engine].busy_ps, PS_PER_S);
    }
}

static void add_output(Energy *energy, const Machine *machine, uint32_t output)
{
    const Settings *settings = &machine->sim.settings;
    const double sending_s =
        energy->time_s - from_ps(head_self_refresh_ps(machine_head(machine, output)), PS_PER_S);
    const double gbit_s = output_link(&machine->desktop.outputs[output]).needed_gbit_s;
    energy->mj[POWER_DISPLAY] += settings->power_display_mw * sending_s;
    energy->mj[POWER_LINK] += settings->power_link_mw_per_gbit * gbit_s * sending_s;
    energy->mj[POWER_PANEL] += settings->power_panel_mw * energy->time_s;
}

Energy machine_energy(const Machine *machine)
{
    Energy energy = {.time_s = from_ps(machine->time.now_ps, PS_PER_S)};
    machine_catch_up(machine);
    energy.mj[POWER_PLATFORM] = machine->sim.settings.power_platform_mw * energy.time_s;
    for (uint32_t i = 0; i < machine->card_count; i++) {
        add_memory(&energy, &machine->cards[i]->fabric, machine->card_count);
        add_engines(&energy, &machine->cards[i]->fabric);
    }
    for (uint32_t i = 0; i < machine->desktop.output_count; i++) {
        add_output(&energy, machine, i);
    }
    return energy;
}
