#include "workloads/scenario/process.h"

#include "workloads/scenario/script.h"

const Output *process_output(const Process *process)
{
    return &process->script->machine->desktop.outputs[process->desc.stream.output];
}

Sim *process_sim(const Process *process)
{
    return &process->script->machine->sim;
}

void process_init(Process *process, Script *script, unsigned place, const ProcessDesc *desc)
{
    *process = (Process){
        .script = script, *desc, .app = {desc->config, .presenter = {.machine = script->machine}}};
    text_append(process->name, sizeof process->name, "%s", desc->stream.application);
    interpreter_init(process, place);
    device_loss_init(process);
}

void process_fini(Process *process)
{
    interpreter_halt(&process->interpreter);
    process_release_device(process);
    api_client_fini(&process->app.api_client);
    interpreter_fini(&process->interpreter);
    device_loss_fini(&process->device_loss);
    list_remove(&process->link);
}
