#include "workloads/scenario/device_loss.h"

#include "workloads/scenario/script.h"

#define MESSAGE_LOOP_PS (20 * PS_PER_MS)
#define REBUILD_PS (50 * PS_PER_MS)

enum {
    /* One that has failed so often may never reach its end, so the run does not wait for that. */
    ENDLESS_RESTARTS = 3,
};

static bool is_recoverable(Status reason)
{
    return reason == DXGI_ERROR_DEVICE_HUNG || reason == DXGI_ERROR_DEVICE_RESET ||
           reason == E_OUTOFMEMORY || reason == STATUS_ACCESS_DENIED;
}

Status process_removed_reason(const Process *process)
{
    const Device *device = process->app.presenter.device;
    return device ? device_removed_reason(device) : STATUS_SUCCESS;
}

bool process_try_recovery(Process *process, Status reason)
{
    if (!process->device_loss.body || !is_recoverable(reason)) {
        return false;
    }
    if (process->app.presenter.device) {
        context_remove_device(process->app.presenter.device->context, reason);
    }
    interpreter_halt(&process->interpreter);
    process->device_loss.failure = reason;
    return true;
}

static Status run_from_first_line(Process *process, Listing *listing)
{
    if (!symbols_copy(&process->interpreter.scope.variables, &process->device_loss.inherited)) {
        return STATUS_NO_MEMORY;
    }
    cursor_open_block(&process->interpreter.cursor, listing, process->device_loss.opener);
    process->app.config = process->desc.config;
    process->interpreter.state = PROCESS_RUNNING;
    process->device_loss.failure = STATUS_SUCCESS;
    process_run(process);
    return STATUS_SUCCESS;
}

static void begin_recovery(Process *process, Status reason)
{
    const bool is_denied = reason == STATUS_ACCESS_DENIED;
    Error error;
    /* An animation goes on from where it was, but a finished picture comes back the same. */
    if (process->interpreter.state == PROCESS_ENDED) {
        process->app.scene_ps = 0;
    }
    interpreter_halt(&process->interpreter);
    process->device_loss.failure = STATUS_SUCCESS;
    process_release_device(process);
    api_client_fini(&process->app.api_client);
    if (!is_recoverable(reason)) {
        status_check(reason, process->name, &error);
        timebase_fail(process_sim(process)->time, &error);
        return;
    }
    driver_message(process_sim(process), "%s got %s, and %s", process->name, status_name(reason),
                   is_denied ? "quits" : "rebuilds its device");
    if (is_denied) {
        process->interpreter.state = PROCESS_ENDED;
        script_review_end(process->script);
    } else {
        timer_arm_after(&process->device_loss.message_loop, REBUILD_PS);
        process->interpreter.is_endless |= ++process->device_loss.restart_count >= ENDLESS_RESTARTS;
        script_review_end(process->script);
    }
}

/* A process that is halted with no failure has released its device, and has waited long enough. */
static void poll_device(void *context)
{
    Process *process = context;
    if (process->interpreter.state == PROCESS_HALTED && !process->device_loss.failure &&
        run_from_first_line(process, process->device_loss.body) != STATUS_SUCCESS) {
        process->device_loss.failure = STATUS_NO_MEMORY;
    }
    const Status reason = process_removed_reason(process) ? process_removed_reason(process)
                                                          : process->device_loss.failure;
    if (reason != STATUS_SUCCESS) {
        begin_recovery(process, reason);
    } else {
        timer_arm_after(&process->device_loss.message_loop, MESSAGE_LOOP_PS);
    }
}

Status process_begin(Process *process, Listing *listing, uint32_t opener, const Symbols *variables)
{
    process->device_loss.opener = opener;
    if (process->desc.restarts) {
        process->device_loss.body = listing_retain(listing);
        timer_arm_after(&process->device_loss.message_loop, MESSAGE_LOOP_PS);
    }
    const Status status = symbols_copy(&process->device_loss.inherited, variables)
                              ? process_add_stream(process)
                              : STATUS_NO_MEMORY;
    return status == STATUS_SUCCESS ? run_from_first_line(process, listing) : status;
}

void device_loss_init(Process *process)
{
    timer_init(&process->device_loss.message_loop, process_sim(process), poll_device, process);
}

void device_loss_fini(DeviceLoss *loss)
{
    timer_cancel(&loss->message_loop);
    listing_release(loss->body);
    symbols_free(&loss->inherited);
}
