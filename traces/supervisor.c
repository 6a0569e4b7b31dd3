#include "traces/supervisor.h"

#include "traces/presenter.h"

#define MESSAGE_LOOP_PS (20 * PS_PER_MS)
#define REBUILD_PS (50 * PS_PER_MS)

static bool is_recoverable(Status reason)
{
    return reason == DXGI_ERROR_DEVICE_HUNG || reason == DXGI_ERROR_DEVICE_RESET ||
           reason == E_OUTOFMEMORY || reason == STATUS_ACCESS_DENIED;
}

static Status removed_reason(const Device *device)
{
    return device ? device_removed_reason(device) : STATUS_SUCCESS;
}

bool supervisor_check(Machine *machine, Device *device, Status status, const char *who)
{
    const Status reason = removed_reason(device) ? removed_reason(device) : status;
    if (status == STATUS_SUCCESS || !is_recoverable(reason)) {
        return workload_check(machine, status ? reason : status, who);
    }
    if (device) {
        context_lose(device->context, reason);
    }
    return false;
}

static void start_over(Supervisor *supervisor, Status reason)
{
    const Supervised *charge = &supervisor->charge;
    const bool denied = reason == STATUS_ACCESS_DENIED;
    charge->close(charge->context);
    supervisor->is_open = false;
    if (is_recoverable(reason)) {
        driver_message(machine_sim(supervisor->machine), "%s got %s, and %s", charge->name,
                       status_name(reason), denied ? "quits" : "rebuilds its device");
    } else {
        workload_check(supervisor->machine, reason, charge->name);
    }
    if (!denied) {
        timer_arm_after(&supervisor->timer, REBUILD_PS);
    }
}

static void look(void *context)
{
    Supervisor *supervisor = context;
    const Supervised *charge = &supervisor->charge;
    const Status status = supervisor->is_open ? STATUS_SUCCESS : charge->open(charge->context);
    const Status removal = removed_reason(*charge->device);
    if (status != STATUS_SUCCESS || removal != STATUS_SUCCESS) {
        start_over(supervisor, removal ? removal : status);
    } else {
        supervisor->is_open = true;
        timer_arm_after(&supervisor->timer, MESSAGE_LOOP_PS);
    }
}

Status supervisor_start(Supervisor *supervisor, Machine *machine, Supervised charge)
{
    *supervisor = (Supervisor){machine, charge, .is_open = true};
    timer_init(&supervisor->timer, machine_sim(machine), look, supervisor);
    timer_arm_after(&supervisor->timer, MESSAGE_LOOP_PS);
    return charge.open(charge.context);
}

void supervisor_stop(Supervisor *supervisor)
{
    timer_cancel(&supervisor->timer);
    if (supervisor->charge.close) {
        supervisor->charge.close(supervisor->charge.context);
    }
}
