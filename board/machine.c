#include "board/machine.h"

#include <stdlib.h>

#include "board/monitor_layout.h"
#include "display/modes.h"
#include "driver/miniport/miniport.h"
#include "driver/umd/umd.h"
#include "sim/output_link.h"

static bool attach_monitor(Machine *machine, const MonitorConfig *config, Rect rect, Error *error)
{
    Kernel *kernel = machine->kernels[config->card];
    const uint32_t head = kernel->source_count;
    const VideoTiming *mode = &config->mode;
    const RefreshRange range = config->refresh_range;
    Output *output = &machine->desktop.outputs[machine->desktop.output_count];
    output->monitor = config->info;
    if (output->monitor.mode_count == 0) {
        monitor_info_generic(mode, range, &output->monitor);
    }
    if (!link_check(&kernel->sim->settings, &output->monitor, mode, error) ||
        !miniport_check_source_mode(&kernel->miniport, head, mode, error) ||
        !status_check(kernel_add_source(kernel, mode, range), "setting the mode", error)) {
        return false;
    }
    machine->probes.monitors[config->card][head] = machine->desktop.output_count;
    machine->desktop.output_count++;
    output->kernel = kernel;
    output->card = kernel->sim->card;
    output->head = head;
    output->position = output->desktop_position = (Point){rect.left, rect.top};
    output->desktop_mode = *mode;
    return status_check(compositor_init(&output->compositor, kernel, head),
                        "starting the compositor", error);
}

static bool bind_miniport(Machine *machine, uint32_t card, MiniportBinding *binding, Error *error)
{
    const MiniportDriver *loaded = machine->library.driver;
    *binding = (MiniportBinding){.driver = loaded ? loaded : &builtin_miniport};
    if (!loaded && !machine->sim.settings.host_verifier) {
        return true;
    }
    machine->verifiers[card] = verifier_create(&machine->cards[card]->fabric.sim, binding->driver);
    if (!machine->verifiers[card]) {
        return FAIL_NO_MEMORY(error);
    }
    *binding = verifier_binding(machine->verifiers[card]);
    return true;
}

/* Whatever the result, machine_destroy() frees as much of the card as was made. */
static bool add_card(Machine *machine, const MachineConfig *config, Error *error)
{
    const uint32_t index = machine->card_count++;
    Kernel *kernel = calloc(1, sizeof *kernel);
    Card *card = kernel || FAIL_NO_MEMORY(error)
                     ? card_create(&machine->sim, index, monitors_on_card(config, index), error)
                     : NULL;
    MiniportBinding miniport;
    machine->cards[index] = card;
    if (!card || !bind_miniport(machine, index, &miniport, error)) {
        free(kernel);
        return false;
    }
    machine->kernels[index] = kernel;
    if (index == 0) {
        injector_init(&machine->injector, &card->fabric, kernel, &config->faults);
    }
    return status_check(kernel_init(kernel, &card->fabric, miniport, &builtin_user_mode_driver),
                        "starting the driver", error);
}

static bool boot(Machine *machine, const MachineConfig *config, const Rect *rects, Error *error)
{
    bool booted = !config->miniport_path ||
                  miniport_library_open(&machine->library, config->miniport_path, error);
    while (booted && monitors_on_card(config, machine->card_count) > 0) {
        booted = add_card(machine, config, error);
    }
    for (uint32_t i = 0; booted && i < config->monitor_count; i++) {
        booted = attach_monitor(machine, &config->monitors[i], rects[i], error);
    }
    if (machine->time.failed) {
        *error = machine->time.failure;
    }
    return booted && !machine->time.failed;
}

Machine *machine_create(const MachineConfig *config, Error *error)
{
    Rect rects[MAX_OUTPUTS];
    if (!settings_check(&config->settings, error) || !monitor_layout(config, rects, error)) {
        return NULL;
    }
    Machine *machine = calloc(1, sizeof *machine);
    if (!(machine || FAIL_NO_MEMORY(error)) || !timebase_init(&machine->time, error)) {
        free(machine);
        return NULL;
    }
    probe_bus_init(&machine->probes);
    stream_table_init(&machine->streams);
    machine->sim = (Sim){&machine->time, &machine->probes, config->settings,
                         .has_pixels = !config->timing_only};
    if (!boot(machine, config, rects, error)) {
        machine_destroy(machine);
        return NULL;
    }
    return machine;
}

void machine_destroy(Machine *machine)
{
    if (!machine) {
        return;
    }
    for (uint32_t i = 0; i < machine->desktop.output_count; i++) {
        compositor_fini(&machine->desktop.outputs[i].compositor);
    }
    for (uint32_t i = 0; i < machine->card_count; i++) {
        if (machine->kernels[i]) {
            kernel_fini(machine->kernels[i]);
        }
    }
    for (uint32_t i = 0; i < machine->card_count; i++) {
        verifier_destroy(machine->verifiers[i]);
        card_destroy(machine->cards[i]);
        free(machine->kernels[i]);
    }
    miniport_library_close(&machine->library);
    stream_table_fini(&machine->streams);
    timebase_fini(&machine->time);
    free(machine);
}

void machine_emit_detail(Machine *machine)
{
    machine_catch_up(machine);
    machine->probes.wants_detail = true;
    for (uint32_t i = 0; i < machine->desktop.output_count; i++) {
        head_emit_blank(machine_head(machine, i));
    }
}

void machine_catch_up(const Machine *machine)
{
    for (uint32_t i = 0; i < machine->card_count; i++) {
        memory_catch_up(&machine->cards[i]->fabric.memory);
    }
}

uint64_t machine_client_bytes(const Machine *machine, MemoryClient client)
{
    machine_catch_up(machine);
    uint64_t sum_bytes = 0;
    for (uint32_t i = 0; i < machine->card_count; i++) {
        sum_bytes += traffic_bytes(&machine->cards[i]->fabric.memory.traffic[client]);
    }
    return sum_bytes;
}
