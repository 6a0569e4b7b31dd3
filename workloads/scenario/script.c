#include "workloads/scenario/script.h"

#include <stdlib.h>

#include "driver/d3d9/calls.h"
#include "driver/handles/handle_table.h"

Status script_add_process(Script *script, const ProcessDesc *desc, Process **process)
{
    *process = malloc(sizeof **process);
    if (!*process) {
        return STATUS_NO_MEMORY;
    }
    process_init(*process, script, IN_APPLICATION, desc);
    list_append(&script->processes, &(*process)->link);
    script->process_count++;
    return STATUS_SUCCESS;
}

void script_remove_process(Script *script, Process *process)
{
    script->process_count--;
    process_fini(process);
    free(process);
}

ApplicationConfig script_config(const Script *script)
{
    LIST_FOR_EACH(Process, process, &script->processes, link) {
        if (process->desc.is_application && process_chain(process)) {
            return process_config(process);
        }
    }
    return process_config(&script->main);
}

void script_override_api(Script *script)
{
    Host *host = object_find(script->api, OBJECT_MACHINE);
    const ConfigChange *overrides = &script->overrides;
    const PresentPath path = overrides->config.path;
    ApplicationConfig config = DEFAULT_APPLICATION;
    config_apply(&config, overrides);
    if (host) {
        script->used |=
            CONFIG_MODE_BITS | CONFIG_BIT(path) | CONFIG_BIT(sync_interval) | CONFIG_BIT(tearing);
        host->what_if = (WhatIf){
            .sets_path = overrides->given & CONFIG_BIT(path) && path != PATH_AUTO,
            .path = window_path_of(path, SWAP_EFFECT_AUTO),
            .sync = {overrides->given & CONFIG_BIT(sync_interval), overrides->config.tearing,
                     overrides->config.sync_interval},
            .modes = driver_modes_of(&config),
        };
    }
}

Script *script_create(Machine *machine, const ScriptDesc *desc, Error *error)
{
    Script *script = calloc(1, sizeof *script);
    if (!script) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    const ProcessDesc main = {DEFAULT_APPLICATION,
                              {.application = "main", .runtime = "DXGI", .closes_ps = NEVER_PS},
                              .is_application = true};
    script->machine = machine;
    script->program = desc->program;
    script->setup = desc->setup;
    script->recorder = desc->recorder;
    script->after_statement = desc->after_statement;
    script->after_live_statement = desc->after_live_statement;
    script->overrides = desc->setup->overrides;
    script->max_iterations = desc->max_iterations ? desc->max_iterations : DEFAULT_MAX_ITERATIONS;
    list_init(&script->processes);
    process_init(&script->main, script, IN_MAIN, &main);
    cursor_open_track(&script->main.interpreter.cursor, desc->program, TRACK_MAIN, desc->recorder);
    expectations_init(&script->expectations, machine, desc->program, desc->setup);
    events_init(&script->events, script);
    script_plan_end(script, desc->duration_ps, desc->is_interactive);
    return script;
}

void script_destroy(Script *script)
{
    if (!script) {
        return;
    }
    script->machine->time.ended = true;
    expectations_fini(&script->expectations);
    events_fini(&script->events);
    timer_cancel(&script->end.review);
    while (!list_is_empty(&script->processes)) {
        script_remove_process(script, LIST_POP(&script->processes, Process, link));
    }
    process_fini(&script->main);
    if (script->api) {
        object_release(object_find_any(script->api));
    }
    free(script);
}

bool script_run(Script *script, Error *error)
{
    Sim *sim = &script->machine->sim;
    events_start(&script->events);
    process_run(&script->main);
    timebase_run(sim->time, NEVER_PS, error);
    if (!sim->time->failed) {
        script_settle_expectations(script);
    }
    if (sim->time->failed) {
        *error = sim->time->failure;
    }
    return !sim->time->failed;
}
