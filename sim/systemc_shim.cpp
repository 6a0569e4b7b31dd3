#include "sim/systemc_shim.h"

#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <systemc>

#include <memory>

using namespace sc_core;

namespace
{

/* A module's `dont_initialize()` applies to this process, which must therefore not become ours. */
struct LastProcess : sc_process_b {
    using sc_process_b::m_last_created_process_p;
};

/*
 * IEEE 1666 has one simulation a process, which the Accellera kernel keeps in globals. The program
 * that hosts flipsim may have a simulation of its own there, so each machine has its own context,
 * and points the globals at it only while SystemC's code runs on its behalf.
 */
struct Globals {
    sc_simcontext *current = sc_curr_simcontext;
    sc_simcontext *fallback = sc_default_global_context;
    sc_process_b *last_process = LastProcess::m_last_created_process_p;

    void install() const
    {
        sc_curr_simcontext = current;
        sc_default_global_context = fallback;
        LastProcess::m_last_created_process_p = last_process;
    }
};

class ContextSwitch
{
  public:
    explicit ContextSwitch(const Globals &to)
    {
        to.install();
    }
    explicit ContextSwitch(sc_simcontext *to) : ContextSwitch(Globals{to, to, nullptr})
    {
    }
    ContextSwitch(const ContextSwitch &) = delete;
    ContextSwitch &operator=(const ContextSwitch &) = delete;
    ~ContextSwitch()
    {
        previous.install();
    }

  private:
    const Globals previous;
};

/* The kernel's default resolution is one picosecond. */
sc_time picoseconds(uint64_t count)
{
    return sc_time::from_value(count);
}

} // namespace

struct SystemcKernel {
    std::unique_ptr<sc_simcontext> context;
    std::unique_ptr<sc_event> alarm; /* declared second, since it must die first */
    Globals caller;                  /* the globals of whoever called systemc_run() */
    bool paused = false;

    void set_alarm(uint64_t time_ps) const
    {
        if (time_ps != UINT64_MAX) {
            alarm->notify(picoseconds(time_ps - systemc_now_ps(this)));
        }
    }

    /* A wake-up may call the host program back, which must find its own simulation current. */
    uint64_t wake_in_caller(SystemcWake *wake, void *wake_context) const
    {
        const ContextSwitch back(caller);
        return wake(wake_context, systemc_now_ps(this));
    }
};

SystemcKernel *systemc_create(SystemcWake *wake, void *context)
{
    const ContextSwitch fresh(nullptr);
    try {
        auto kernel = std::make_unique<SystemcKernel>();
        kernel->context.reset(sc_get_curr_simcontext());
        kernel->alarm = std::make_unique<sc_event>();

        sc_spawn_options options;
        options.spawn_method();
        options.dont_initialize();
        options.set_sensitivity(kernel->alarm.get());
        const SystemcKernel *self = kernel.get();
        sc_spawn([=] { self->set_alarm(self->wake_in_caller(wake, context)); }, "timers", &options);
        return kernel.release();
    } catch (...) {
        return nullptr;
    }
}

void systemc_destroy(SystemcKernel *kernel)
{
    if (kernel) {
        const ContextSwitch own(kernel->context.get());
        /* A dying context leaks its timed events, but looking for the next frees cancelled ones. */
        kernel->alarm->cancel();
        sc_pending_activity_at_future_time();
        delete kernel;
    }
}

bool systemc_run(SystemcKernel *kernel, uint64_t first_wake_ps, uint64_t until_ps)
{
    kernel->caller = Globals();
    const ContextSwitch own(kernel->context.get());
    try {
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
    const ContextSwitch own(kernel->context.get());
    kernel->paused = true;
    sc_pause();
}

uint64_t systemc_now_ps(const SystemcKernel *kernel)
{
    return kernel->context->time_stamp().value();
}
