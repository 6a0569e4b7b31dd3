#include "board/machine.h"

#include <stdlib.h>
#include <string.h>

#include "board/monitor_layout.h"
#include "display/modes.h"

static bool attach_monitor(Machine *machine, const MachineConfig *config, Rect rect, Error *error)
{
    const uint32_t index = machine->desktop.output_count;
    const MonitorConfig *more = index > 0 ? &config->more_monitors[index - 1] : NULL;
    Kernel *kernel = &machine->cards[more ? more->card : 0]->kernel;
    const uint32_t head = kernel->source_count;
    const VideoTiming *mode = more ? &more->mode : &config->mode;
    const RefreshRange range = more ? more->refresh_range : config->refresh_range;
    if (!miniport_check_source_mode(&kernel->miniport, head, mode, error) ||
        !status_check(kernel_add_source(kernel, mode, range), "setting the mode", error)) {
        return false;
    }
    Output *output = &machine->desktop.outputs[machine->desktop.output_count++];
    output->kernel = kernel;
    output->card = kernel->sim->card;
    output->head = head;
    output->position = output->desktop_position = (Point){rect.left, rect.top};
    output->desktop_mode = *mode;
    output->monitor = more ? more->monitor : config->monitor;
    if (output->monitor.mode_count == 0) {
        monitor_info_generic(mode, range, &output->monitor);
    }
    return status_check(compositor_init(&output->compositor, kernel, head),
                        "starting the compositor", error);
}

/* Its fabric is ready. Whatever the result, the machine finishes it. */
static bool start_card(Machine *machine, Card *card, const MachineConfig *config, Error *error)
{
    Fabric *fabric = &card->fabric;
    machine->cards[machine->card_count++] = card;
    background_init(&card->background, &fabric->memory);
    gpu_init(&card->gpu, &fabric->memory);
    copy_engine_init(&card->copier, &fabric->memory);
    command_processor_init(&card->nodes[NODE_GRAPHICS], fabric, &card->gpu, NULL);
    command_processor_init(&card->nodes[NODE_COPY], fabric, NULL, &card->copier);
    for (uint32_t head = 0; head < monitors_on_card(config, fabric->sim.card); head++) {
        head_init(&card->heads[head], fabric, head);
    }
    return status_check(kernel_init(&card->kernel, fabric), "starting the driver", error);
}

static bool add_card(Machine *machine, const MachineConfig *config, Error *error)
{
    Card *card = calloc(1, sizeof *card);
    if (!card) {
        return FAIL_NO_MEMORY(error);
    }
    if (!fabric_init_beside(&card->fabric, &machine->fabric, error)) {
        free(card);
        return false;
    }
    return start_card(machine, card, config, error);
}

Machine *machine_create(const MachineConfig *config, Error *error)
{
    Rect rects[MAX_OUTPUTS];
    if (!settings_check(&config->settings, error) ||
        !miniport_check_mode(&config->settings, &config->mode, error) ||
        !monitor_layout(config, rects, error)) {
        return NULL;
    }
    Machine *machine = calloc(1, sizeof *machine);
    if (!machine) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    Fabric *fabric = &machine->fabric;
    if (!fabric_init(fabric, &config->settings, !config->timing_only, error)) {
        free(machine);
        return NULL;
    }
    injector_init(&machine->injector, fabric, &machine->kernel, &config->faults);
    bool booted = start_card(machine, &machine->first_card, config, error);
    while (booted && monitors_on_card(config, machine->card_count) > 0) {
        booted = add_card(machine, config, error);
    }
    for (uint32_t i = 0; booted && i <= config->more_monitor_count; i++) {
        booted = attach_monitor(machine, config, rects[i], error);
    }
    if (!booted) {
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
    timer_cancel(&machine->injector.timer);
    for (uint32_t i = 0; i < machine->card_count; i++) {
        Card *card = machine->cards[i];
        kernel_fini(&card->kernel);
        for (uint32_t head = 0; head < MAX_HEADS && card->heads[head].fabric; head++) {
            head_fini(&card->heads[head]);
        }
    }
    /* Every card's timers are in one queue, so none is freed before all have finished. */
    for (uint32_t i = machine->card_count; i > 0; i--) {
        fabric_fini(&machine->cards[i - 1]->fabric);
    }
    for (uint32_t i = 1; i < machine->card_count; i++) {
        free(machine->cards[i]);
    }
    free(machine);
}

void machine_emit_detail(Machine *machine)
{
    machine_sim(machine)->emits_detail = true;
    for (uint32_t i = 0; i < machine->desktop.output_count; i++) {
        head_announce(machine_head(machine, i));
    }
}

uint64_t machine_client_bytes(const Machine *machine, MemoryClient client)
{
    uint64_t sum_bytes = 0;
    for (uint32_t i = 0; i < machine->card_count; i++) {
        sum_bytes += traffic_bytes(&machine->cards[i]->fabric.memory.traffic[client]);
    }
    return sum_bytes;
}

double machine_dram_energy_mj(const Machine *machine)
{
    double sum_pj = 0;
    for (uint32_t i = 0; i < machine->card_count; i++) {
        const Fabric *fabric = &machine->cards[i]->fabric;
        for (uint32_t channel = 0; channel < fabric->sim.settings.dram_channels; channel++) {
            const DramReport report =
                dram_report(&fabric->memory.dram, channel, fabric->sim.now_ps);
            sum_pj += dram_energy_pj(&report);
        }
    }
    return sum_pj * 1e-9;
}

static bool ranges_are_equal(RefreshRange a, RefreshRange b)
{
    return a.least_hz == b.least_hz && a.most_hz == b.most_hz;
}

static bool timings_are_equal(const VideoTiming *a, const VideoTiming *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* Direct3D can set any mode that a monitor offers. */
static bool offers_are_equal(const MonitorInfo *a, const MonitorInfo *b)
{
    bool equal = a->mode_count == b->mode_count;
    for (uint32_t i = 0; equal && i < a->mode_count; i++) {
        equal = timings_are_equal(&a->modes[i].timing, &b->modes[i].timing) &&
                a->modes[i].interlaced == b->modes[i].interlaced;
    }
    return equal;
}

static bool monitors_are_equal(const MonitorConfig *a, const MonitorConfig *b)
{
    return timings_are_equal(&a->mode, &b->mode) &&
           ranges_are_equal(a->refresh_range, b->refresh_range) &&
           offers_are_equal(&a->monitor, &b->monitor) && a->card == b->card &&
           a->placed == b->placed &&
           (!a->placed || (a->position.x == b->position.x && a->position.y == b->position.y));
}

bool machine_configs_are_equivalent(const MachineConfig *a, const MachineConfig *b)
{
    bool equal = settings_are_equivalent(&a->settings, &b->settings) &&
                 timings_are_equal(&a->mode, &b->mode) &&
                 ranges_are_equal(a->refresh_range, b->refresh_range) &&
                 offers_are_equal(&a->monitor, &b->monitor) &&
                 a->more_monitor_count == b->more_monitor_count &&
                 a->faults.count == b->faults.count;
    for (uint32_t i = 0; equal && i < a->more_monitor_count; i++) {
        equal = monitors_are_equal(&a->more_monitors[i], &b->more_monitors[i]);
    }
    for (size_t i = 0; equal && i < a->faults.count; i++) {
        equal = a->faults.injections[i].kind == b->faults.injections[i].kind &&
                a->faults.injections[i].time_ps == b->faults.injections[i].time_ps;
    }
    return equal;
}
