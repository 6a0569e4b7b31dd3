/* A simulated program: a state machine with a place in a scenario, and what it draws with. */
#ifndef WORKLOADS_SCENARIO_PROCESS_H
#define WORKLOADS_SCENARIO_PROCESS_H

#include "workloads/scenario/application.h"
#include "workloads/scenario/device_loss.h"
#include "workloads/scenario/interpreter.h"

typedef struct Script Script;

typedef struct ProcessDesc {
    ApplicationConfig config;
    StreamInfo stream;
    Priority priority;
    bool restarts;
    bool is_vital;       /* the run ends if its device is removed */
    bool is_application; /* it is reported, and the overrides apply to it */
    bool has_identity;   /* else it gets the next process id and swap chain address */
} ProcessDesc;

struct Process {
    ListNode link;
    Script *script;
    ProcessDesc desc;
    char name[64];
    Interpreter interpreter;
    Application app;
    DeviceLoss device_loss;
};

/* Every process_init() must be followed by process_fini(), even if the process fails. */
void process_init(Process *process, Script *script, unsigned place, const ProcessDesc *desc);
void process_fini(Process *process);

Sim *process_sim(const Process *process);

/* The monitor whose refreshes pace the process. */
const Output *process_output(const Process *process);

static inline uint64_t process_now_ps(const Process *process)
{
    return sim_now_ps(process_sim(process));
}

static inline SwapChain *process_chain(const Process *process)
{
    return presenter_chain(&process->app.presenter);
}

#endif
