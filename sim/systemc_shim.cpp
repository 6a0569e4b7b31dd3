#include "sim/systemc_shim.h"

#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <systemc>

#include <map>
#include <memory>

using namespace sc_core;

namespace
{

/*
 * IEEE 1666 has one simulation a process. The Accellera kernel keeps it in two globals, so each
 * flipsim machine owns a context and points them at it on entry.
 */
void make_current(sc_simcontext *context)
{
    sc_curr_simcontext = context;
    sc_default_global_context = context;
}

struct Living {
    uint64_t last_serial = 0;
    std::map<uint64_t, void *> contexts;
};

Living &living()
{
    static Living instance;
    return instance;
}

/* The kernel's default resolution is one picosecond. */
sc_time picoseconds(uint64_t count)
{
    return sc_time::from_value(count);
}

} // namespace

struct SystemcKernel {
    std::unique_ptr<sc_simcontext> context;
    std::unique_ptr<sc_event> alarm; /* declared second, since it must die first */
    bool paused = false;
    uint64_t serial = ++living().last_serial;

    void set_alarm(uint64_t time_ps) const
    {
        if (time_ps != UINT64_MAX) {
            alarm->notify(picoseconds(time_ps - systemc_now_ps(this)));
        }
    }
};

SystemcKernel *systemc_create(SystemcWake *wake, void *context)
{
    try {
        auto kernel = std::make_unique<SystemcKernel>();
        make_current(nullptr);
        kernel->context.reset(sc_get_curr_simcontext());
        kernel->alarm = std::make_unique<sc_event>();

        sc_spawn_options options;
        options.spawn_method();
        options.dont_initialize();
        options.set_sensitivity(kernel->alarm.get());
        const SystemcKernel *self = kernel.get();
        sc_spawn([=] { self->set_alarm(wake(context, systemc_now_ps(self))); }, "timers", &options);
        living().contexts[kernel->serial] = context;
        return kernel.release();
    } catch (...) {
        make_current(nullptr);
        return nullptr;
    }
}

void systemc_destroy(SystemcKernel *kernel)
{
    if (kernel) {
        make_current(kernel->context.get());
        /* A dying context leaks its timed events, but looking for the next frees cancelled ones. */
        kernel->alarm->cancel();
        sc_pending_activity_at_future_time();
        living().contexts.erase(kernel->serial);
        delete kernel;
        make_current(nullptr);
    }
}

uint64_t systemc_serial(const SystemcKernel *kernel)
{
    return kernel->serial;
}

void *systemc_find(uint64_t serial)
{
    const auto found = living().contexts.find(serial);
    return found == living().contexts.end() ? nullptr : found->second;
}

bool systemc_run(SystemcKernel *kernel, uint64_t first_wake_ps, uint64_t until_ps)
{
    try {
        make_current(kernel->context.get());
        kernel->paused = false;
        kernel->alarm->cancel();
        kernel->set_alarm(first_wake_ps);
        if (until_ps > systemc_now_ps(kernel)) {
            sc_start(picoseconds(until_ps - systemc_now_ps(kernel)));
        }
        /* sc_start() returns before the events at its end time have run. */
        while (!kernel->paused && sc_pending_activity_at_current_time()) {
            sc_start(SC_ZERO_TIME);
        }
        return true;
    } catch (...) {
        return false;
    }
}

void systemc_pause(SystemcKernel *kernel)
{
    kernel->paused = true;
    sc_pause();
}

uint64_t systemc_now_ps(const SystemcKernel *kernel)
{
    return kernel->context->time_stamp().value();
}
