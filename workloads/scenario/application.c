#include "workloads/scenario/application.h"

#include <stdlib.h>

#include "workloads/scenario/script.h"

void process_note_retired_frame(void *context, const FrameRecord *record)
{
    Process *process = context;
    Program *program = process->script->program;
    if (program->live) {
        program->live->note_retired(program, process, record);
    }
    if (record->fate == FRAME_DISPLAYED) {
        process->app.last_mode = record->mode;
        process->app.has_displayed = true;
    }
}

bool process_is_overridden(const Process *process, uint64_t config_bits)
{
    return process->desc.is_application && process->script->overrides.given & config_bits;
}

void process_use_settings(const Process *process, uint64_t config_bits)
{
    process->script->used |= process->desc.is_application ? config_bits : 0;
}

ApplicationConfig process_config(const Process *process)
{
    ApplicationConfig config = process->app.config;
    if (process->desc.is_application) {
        config_apply(&config, &process->script->overrides);
    }
    if (process->app.straddles && config.path == PATH_EXCLUSIVE) {
        config.path = PATH_COMPOSED;
    }
    return config;
}

Status process_add_stream(Process *process)
{
    if (!process->desc.is_application || process->app.stream) {
        return STATUS_SUCCESS;
    }
    process->app.stream =
        stream_table_add(&process->script->machine->streams, &process->desc.stream);
    if (process->app.stream && !process->desc.has_identity) {
        process->app.stream->swap_chain_address = process->app.stream->process_id =
            process->app.stream->index + 1;
    }
    process->app.spare_stream = process->app.stream;
    return process->app.stream ? STATUS_SUCCESS : STATUS_NO_MEMORY;
}

Status process_add_window_stream(Process *process)
{
    const StreamInfo *taken =
        process->app.window_has_stream || process->app.spare_stream ? NULL : process->app.stream;
    process->app.stream = taken ? NULL : process->app.stream;
    const Status status = process_add_stream(process);
    if (taken && process->app.stream) {
        process->app.stream->process_id = taken->process_id;
    }
    process->app.spare_stream = NULL;
    process->app.window_has_stream = true;
    return status;
}

Status process_device(Process *process, Device **device)
{
    Presenter *presenter = &process->app.presenter;
    Kernel *kernel = process_output(process)->kernel;
    const Status status =
        presenter->device
            ? STATUS_SUCCESS
            : device_create_in_process(kernel, process->desc.priority,
                                       process->app.stream ? process->app.stream->process_id : 0,
                                       process->name, &presenter->device);
    *device = presenter->device;
    return status;
}

void *process_verb_state(Process *process, VerbStateKind kind, size_t state_bytes,
                         void (*release)(void *state))
{
    VerbState *slot = &process->app.verb_states[kind];
    if (!slot->state) {
        *slot = (VerbState){calloc(1, state_bytes), release};
    }
    return slot->state;
}

void process_release_device(Process *process)
{
    Symbols *surfaces = &process->interpreter.scope.surfaces;
    for (VerbState *slot = process->app.verb_states;
         slot < process->app.verb_states + VERB_STATE_COUNT; slot++) {
        if (slot->state && slot->release) {
            slot->release(slot->state);
        }
        free(slot->state);
        slot->state = NULL;
    }
    for (size_t i = 0; i < surfaces->capacity; i++) {
        allocation_release(surfaces->slots[i].pointer);
    }
    symbols_free(surfaces);
    presenter_close(&process->app.presenter);
    process->app.frame = (FrameState){0};
    process->app.straddles = false;
}
