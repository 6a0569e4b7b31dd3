#include "board/machine.h"

#include <stdlib.h>

static void destroy_from_kernel_down(Machine *machine)
{
    timer_cancel(&machine->injector.timer);
    kernel_fini(&machine->kernel);
    head_fini(&machine->head);
    fabric_fini(&machine->fabric);
    free(machine);
}

Machine *machine_create(const MachineConfig *config, Error *error)
{
    if (!settings_check(&config->settings, error) ||
        !miniport_check_mode(&config->settings, &config->mode, error)) {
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
    head_init(&machine->head, fabric, 0);
    injector_init(&machine->injector, fabric, &machine->kernel, &config->faults);

    if (!status_check(kernel_init(&machine->kernel, fabric, &config->mode, config->refresh_range),
                      "setting the mode", error)) {
        destroy_from_kernel_down(machine);
        return NULL;
    }
    if (!status_check(compositor_init(&machine->compositor, &machine->kernel),
                      "starting the compositor", error)) {
        machine_destroy(machine);
        return NULL;
    }
    return machine;
}

void machine_destroy(Machine *machine)
{
    if (machine) {
        compositor_fini(&machine->compositor);
        destroy_from_kernel_down(machine);
    }
}
