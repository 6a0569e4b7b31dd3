#include "workloads/scenario/process.h"

#include <stdlib.h>
#include <string.h>

#include "workloads/scenario/script.h"
#include "workloads/scenario/variables.h"

#define MESSAGE_LOOP_PS (20 * PS_PER_MS)
#define REBUILD_PS (50 * PS_PER_MS)

enum {
    /* One that has failed so often may never reach its end, so the run does not wait for that. */
    ENDLESS_RESTARTS = 3,
};

const Output *process_output(const Process *process)
{
    return &process->script->machine->desktop.outputs[process->desc.stream.output];
}

Sim *process_sim(const Process *process)
{
    return &process->script->machine->sim;
}

Status process_sleep(Process *process, uint64_t until_ps, Step *step)
{
    process->state = PROCESS_SLEEPING;
    process->step = step;
    timer_arm(&process->timer, until_ps);
    return STATUS_SUCCESS;
}

Status process_await(Process *process, Status status, Step *retry)
{
    if (status != STATUS_PENDING) {
        operation_reset(&process->operation);
        return status;
    }
    process->state = PROCESS_BLOCKED;
    process->step = retry;
    return STATUS_SUCCESS;
}

/*
 * A call of the C API goes on before any other timer, just as it does when a C program blocks in
 * it, so that a recording replays exactly. Any other statement takes its turn.
 */
static void operation_completed(void *context)
{
    Process *process = context;
    if (verb_is_api_call(process->verb)) {
        timer_arm_first(&process->timer, process_now_ps(process));
    } else {
        timer_arm_after(&process->timer, 0);
    }
}

void process_note_retired_frame(void *context, const FrameRecord *record)
{
    Process *process = context;
    if (record->fate == FRAME_DISPLAYED) {
        process->last_mode = record->mode;
        process->has_displayed = true;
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
    ApplicationConfig config = process->config;
    if (process->desc.is_application) {
        config_apply(&config, &process->script->overrides);
    }
    if (process->straddles && config.path == PATH_EXCLUSIVE) {
        config.path = PATH_COMPOSED;
    }
    return config;
}

Status process_list(Process *process)
{
    if (!process->desc.is_application || process->stream) {
        return STATUS_SUCCESS;
    }
    process->stream = stream_table_add(&process->script->machine->streams, &process->desc.stream);
    if (process->stream && !process->desc.has_identity) {
        process->stream->swap_chain_address = process->stream->process_id =
            process->stream->index + 1;
    }
    process->spare_stream = process->stream;
    return process->stream ? STATUS_SUCCESS : STATUS_NO_MEMORY;
}

Status process_list_window(Process *process)
{
    const StreamInfo *taken =
        process->window_has_stream || process->spare_stream ? NULL : process->stream;
    process->stream = taken ? NULL : process->stream;
    const Status status = process_list(process);
    if (taken && process->stream) {
        process->stream->process_id = taken->process_id;
    }
    process->spare_stream = NULL;
    process->window_has_stream = true;
    return status;
}

Status process_device(Process *process, Device **device)
{
    Presenter *presenter = &process->presenter;
    Kernel *kernel = process_output(process)->kernel;
    const Status status =
        presenter->device
            ? STATUS_SUCCESS
            : device_create_in_process(kernel, process->desc.priority,
                                       process->stream ? process->stream->process_id : 0,
                                       &presenter->device);
    *device = presenter->device;
    return status;
}

void *process_prop(Process *process, PropKind kind, size_t state_bytes,
                   void (*release)(void *state))
{
    Prop *prop = &process->props[kind];
    if (!prop->state) {
        *prop = (Prop){calloc(1, state_bytes), release};
    }
    return prop->state;
}

void process_let_go(Process *process)
{
    Symbols *surfaces = &process->scope.surfaces;
    for (Prop *prop = process->props; prop < process->props + PROP_COUNT; prop++) {
        if (prop->state && prop->release) {
            prop->release(prop->state);
        }
        free(prop->state);
        prop->state = NULL;
    }
    for (size_t i = 0; i < surfaces->capacity; i++) {
        allocation_release(surfaces->slots[i].pointer);
    }
    symbols_free(surfaces);
    presenter_close(&process->presenter);
    process->frame = (FrameState){0};
    process->straddles = false;
}

static bool is_recoverable(Status reason)
{
    return reason == DXGI_ERROR_DEVICE_HUNG || reason == DXGI_ERROR_DEVICE_RESET ||
           reason == E_OUTOFMEMORY || reason == STATUS_ACCESS_DENIED;
}

static Status removed_reason(const Process *process)
{
    const Device *device = process->presenter.device;
    return device ? device_removed_reason(device) : STATUS_SUCCESS;
}

static void halt(Process *process, Status reason)
{
    operation_reset(&process->operation);
    timer_cancel(&process->timer);
    process->state = PROCESS_HALTED;
    process->step = NULL;
    process->failure = reason;
}

static const char *result_name(const Process *process, Status status)
{
    const char *name = choice_name(process->verb->results ? process->verb->results : status_choices,
                                   (uint32_t)status);
    return name ? name : "another status";
}

static void fail_run(Process *process, Mistake *mistake)
{
    Error error;
    listing_fail(process->listing, &process->line, mistake, &error);
    if (!process->listing->origin) {
        error_prefix(&error, "%s: ", process->name);
    }
    timebase_fail(process_sim(process)->time, &error);
}

Status process_misstep(Process *process, const char *why)
{
    Mistake mistake = {.offset_bytes = line_indent_bytes(&process->line)};
    error_set(&mistake.error, "%s", why);
    fail_run(process, &mistake);
    return DXGI_ERROR_INVALID_CALL;
}

static void judge_failure(Process *process, Status status)
{
    const Status reason = removed_reason(process) ? removed_reason(process) : status;
    Mistake mistake = {.offset_bytes = line_indent_bytes(&process->line)};
    if (process->body && is_recoverable(reason)) {
        if (process->presenter.device) {
            context_lose(process->presenter.device->context, reason);
        }
        halt(process, reason);
        return;
    }
    if (verb_is_api_call(process->verb)) {
        error_set(&mistake.error, "%s: it answered %s; if it should, add expect=%s",
                  process->verb->name, result_name(process, status), result_name(process, status));
    } else {
        status_check(reason, process->verb->name, &mistake.error);
        if (process->verb->results && strstr(mistake.error.text, status_name(status))) {
            text_append(mistake.error.text, sizeof mistake.error.text,
                        "; if it should, add expect=%s", status_name(status));
        }
    }
    fail_run(process, &mistake);
}

/* A recording of the C API has every result in it, so there a success is an expectation too. */
static void judge(Process *process, Status status)
{
    const bool was_recorded =
        process->script->setup->is_recording && verb_is_api_call(process->verb);
    if (process_sim(process)->time->ended || (status == STATUS_SUCCESS && process->step)) {
        return;
    }
    process->step = NULL;
    if (process->expects || (was_recorded && status < 0)) {
        script_expect(process->script, process->listing, &process->line,
                      status == process->expected, "%s answered %s, and not %s",
                      process->verb->name, result_name(process, status),
                      result_name(process, process->expected));
    } else if (status < 0) {
        judge_failure(process, status);
    }
}

void process_execute(Process *process, const Listing *listing, const Line *line, size_t start_bytes)
{
    const char *text = line->text + start_bytes;
    Statement statement;
    process->line = *line;
    process->listing = listing;
    process->verb = line->verb;
    if (start_bytes > 0 && !verb_find(text, &process->verb, &statement.mistake)) {
        statement.mistake.offset_bytes += start_bytes;
        fail_run(process, &statement.mistake);
        return;
    }
    Status status = STATUS_SUCCESS;
    if (statement_read(&statement, process->verb, text, process->place, &process->scope)) {
        process->expects = statement.expects;
        process->expected = statement.expected;
        status = process->verb->run(process, &statement);
    }
    if (statement.is_mistaken) {
        statement.mistake.offset_bytes += start_bytes;
        fail_run(process, &statement.mistake);
    } else {
        judge(process, status);
    }
    statement_free(&statement);
}

static void advance(Process *process)
{
    Cursor *cursor = &process->cursor;
    Step *step = process->step;
    const Line *line = NULL;
    Error error;
    if (step) {
        process->step = NULL;
        judge(process, step(process));
    } else if (!cursor_peek(cursor, &line, &error)) {
        timebase_fail(process_sim(process)->time, &error);
    } else if (line) {
        Listing *listing = listing_retain(cursor->listing);
        cursor->next++;
        process_execute(process, listing, line, 0);
        listing_release(listing);
    } else {
        process->state = PROCESS_ENDED;
        script_review_end(process->script);
    }
}

void process_run(Process *process)
{
    const Sim *sim = process_sim(process);
    while (process->state == PROCESS_RUNNING && !sim->time->failed && !sim->time->ended) {
        advance(process);
        callback_invoke(process->script->after_statement);
    }
}

static void timer_fired(void *context)
{
    Process *process = context;
    process->state = PROCESS_RUNNING;
    process_run(process);
}

static Status start_from_the_top(Process *process, Listing *listing)
{
    if (!symbols_copy(&process->scope.variables, &process->inherited)) {
        return STATUS_NO_MEMORY;
    }
    cursor_open_block(&process->cursor, listing, process->opener);
    process->config = process->desc.config;
    process->state = PROCESS_RUNNING;
    process->failure = STATUS_SUCCESS;
    process_run(process);
    return STATUS_SUCCESS;
}

static void start_over(Process *process, Status reason)
{
    const bool is_denied = reason == STATUS_ACCESS_DENIED;
    Error error;
    /* An animation goes on from where it was, but a finished picture comes back the same. */
    if (process->state == PROCESS_ENDED) {
        process->scene_ps = 0;
    }
    halt(process, STATUS_SUCCESS);
    process_let_go(process);
    api_client_fini(&process->api_client);
    if (!is_recoverable(reason)) {
        status_check(reason, process->name, &error);
        timebase_fail(process_sim(process)->time, &error);
        return;
    }
    driver_message(process_sim(process), "%s got %s, and %s", process->name, status_name(reason),
                   is_denied ? "quits" : "rebuilds its device");
    if (is_denied) {
        process->state = PROCESS_ENDED;
        script_review_end(process->script);
    } else {
        timer_arm_after(&process->message_loop, REBUILD_PS);
        process->is_endless |= ++process->restart_count >= ENDLESS_RESTARTS;
        script_review_end(process->script);
    }
}

/* One that is halted with no failure has let go, and waited. */
static void look_at_device(void *context)
{
    Process *process = context;
    if (process->state == PROCESS_HALTED && !process->failure &&
        start_from_the_top(process, process->body) != STATUS_SUCCESS) {
        process->failure = STATUS_NO_MEMORY;
    }
    const Status reason = removed_reason(process) ? removed_reason(process) : process->failure;
    if (reason != STATUS_SUCCESS) {
        start_over(process, reason);
    } else {
        timer_arm_after(&process->message_loop, MESSAGE_LOOP_PS);
    }
}

Status process_begin(Process *process, Listing *listing, uint32_t opener, const Symbols *variables)
{
    process->opener = opener;
    if (process->desc.restarts) {
        process->body = listing_retain(listing);
        timer_arm_after(&process->message_loop, MESSAGE_LOOP_PS);
    }
    const Status status =
        symbols_copy(&process->inherited, variables) ? process_list(process) : STATUS_NO_MEMORY;
    return status == STATUS_SUCCESS ? start_from_the_top(process, listing) : status;
}

void process_init(Process *process, Script *script, unsigned place, const ProcessDesc *desc)
{
    Sim *sim = &script->machine->sim;
    *process = (Process){.script = script,
                         place,
                         *desc,
                         desc->config,
                         .scope = {.builtins = builtin_variables, .context = process},
                         .operation.completed = {operation_completed, process},
                         .presenter = {.machine = script->machine}};
    text_append(process->name, sizeof process->name, "%s", desc->stream.application);
    timer_init(&process->timer, sim, timer_fired, process);
    timer_init(&process->message_loop, sim, look_at_device, process);
}

void process_fini(Process *process)
{
    halt(process, STATUS_SUCCESS);
    timer_cancel(&process->message_loop);
    process_let_go(process);
    api_client_fini(&process->api_client);
    cursor_close(&process->cursor);
    listing_release(process->body);
    symbols_free(&process->inherited);
    scope_free(&process->scope);
    list_remove(&process->link);
}
