#include "board/machine.h"

#include <stdlib.h>

#include "board/monitor_layout.h"

/* `given` may be NULL. */
static void describe_monitor(Output *output, const MonitorInfo *given, RefreshRange range)
{
    MonitorInfo *monitor = &output->monitor;
    if (given && given->mode_count > 0) {
        *monitor = *given;
        return;
    }
    monitor->variable_refresh = range;
    monitor->modes[monitor->mode_count++] = (MonitorMode){output->desktop_mode, .preferred = true};
}

static bool attach_monitor(Machine *machine, const MachineConfig *config, Rect rect, Error *error)
{
    Kernel *kernel = &machine->kernel;
    const uint32_t head = kernel->source_count;
    const MonitorConfig *more = head > 0 ? &config->more_monitors[head - 1] : NULL;
    const VideoTiming *mode = more ? &more->mode : &config->mode;
    const RefreshRange range = more ? more->refresh_range : config->refresh_range;
    if (!miniport_check_source_mode(&kernel->miniport, head, mode, error) ||
        !status_check(kernel_add_source(kernel, mode, range), "setting the mode", error)) {
        return false;
    }
    Output *output = &machine->desktop.outputs[machine->desktop.output_count++];
    output->kernel = kernel;
    output->head = head;
    output->position = output->desktop_position = (Point){rect.left, rect.top};
    output->desktop_mode = *mode;
    describe_monitor(output, more ? &more->monitor : NULL, range);
    return status_check(compositor_init(&output->compositor, kernel, head),
                        "starting the compositor", error);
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
    background_init(&machine->background, &fabric->memory);
    gpu_init(&machine->gpu, &fabric->memory);
    copy_engine_init(&machine->copier, &fabric->memory);
    command_processor_init(&machine->nodes[NODE_GRAPHICS], fabric, &machine->gpu, NULL);
    command_processor_init(&machine->nodes[NODE_COPY], fabric, NULL, &machine->copier);
    for (uint32_t head = 0; head <= config->more_monitor_count; head++) {
        head_init(&machine->heads[head], fabric, head);
    }
    injector_init(&machine->injector, fabric, &machine->kernel, &config->faults);

    bool booted = status_check(kernel_init(&machine->kernel, fabric), "starting the driver", error);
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
    kernel_fini(&machine->kernel);
    for (uint32_t head = 0; head < MAX_HEADS && machine->heads[head].fabric; head++) {
        head_fini(&machine->heads[head]);
    }
    fabric_fini(&machine->fabric);
    free(machine);
}
