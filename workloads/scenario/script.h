/* A program as it runs on a machine: its processes, its timed events and its expectations. */
#ifndef WORKLOADS_SCENARIO_SCRIPT_H
#define WORKLOADS_SCENARIO_SCRIPT_H

#include "api/invocation.h"
#include "workloads/depth/results.h"
#include "workloads/scenario/events.h"
#include "workloads/scenario/expectations.h"
#include "workloads/scenario/run_end.h"
#include "workloads/scenario/setup.h"

enum {
    /* A script whose loops iterate more often in a simulated millisecond is taken never to wait. */
    DEFAULT_MAX_ITERATIONS = 1000000,
};

typedef struct ScriptDesc {
    Program *program;
    const Setup *setup;
    uint64_t duration_ps;      /* the user's; 0 leaves it to the program */
    bool is_interactive;       /* the user will end the run */
    struct Recorder *recorder; /* may be NULL */
    uint32_t max_iterations;   /* 0 for the default */
    Callback after_statement;  /* statements take no simulated time, so no pacer sees them run */
    Callback after_live_statement; /* in its place for a live track, which may not be cut short */
} ScriptDesc;

struct Script {
    Machine *machine;
    Program *program;
    const Setup *setup;
    struct Recorder *recorder;
    Callback after_statement, after_live_statement;

    Process main;
    List processes;
    uint32_t process_count;
    Process *popup;
    Events events;
    Expectations expectations;
    ConfigChange overrides;
    uint64_t declared, used; /* the CONFIG_BITs that applications have, and statements have used */

    RunEnd end;
    bool ended_by_itself; /* the program ended the run, and not the clock */
    uint64_t iterations_ms, iterations, max_iterations;

    FsMachine api;      /* 0 until the first Direct3D call */
    DepthResults depth; /* with no planned formats if there was no survey */
};

/* The program and the setup must outlive the script. Returns NULL on failure. */
Script *script_create(Machine *machine, const ScriptDesc *desc, Error *error);
void script_destroy(Script *script); /* before its machine; takes NULL */

/* Runs the script to its end. `expectations.verdict` then says whether its expectations held. */
bool script_run(Script *script, Error *error);

/* The settings of the first application, as they are now. */
ApplicationConfig script_config(const Script *script);

/* The verbs start and end processes with these. */
Status script_add_process(Script *script, const ProcessDesc *desc, Process **process);
void script_remove_process(Script *script, Process *process);

/* Passes the overrides on to Direct3D's swap chains. */
void script_override_api(Script *script);

#endif
