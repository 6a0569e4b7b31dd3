/* The machine that a program asks for in its header, with the user's choices over it. */
#ifndef TRACES_SCENARIO_SETUP_H
#define TRACES_SCENARIO_SETUP_H

#include "traces/scenario/config.h"
#include "traces/scenario/program.h"

/* From the command line. A text is NULL if it was not given. */
typedef struct Choices {
    const MachineConfig *config; /* its monitors and faults, with defaults for what was not given */
    bool gives_mode, gives_vrr;
    const char *machine;
    const char *const *settings; /* as for --set, and then NULL */
    const char *options;         /* the arguments of an `options` statement */
} Choices;

struct Setup {
    MachineConfig config;
    char machine_name[256];
    uint64_t duration_ps; /* 0 if it does not say; NEVER_PS for no limit */
    bool ends_with_script;
    bool is_recording;
    bool is_as_recorded;  /* the choices changed nothing */
    double time_origin_s; /* simulated time plus this is time as the input counts it */
    ConfigChange overrides;
    TextBuffer kept; /* the `options` lines, for a recording to repeat */

    /* While the header is read. */
    const Choices *choices;
    const char *directory;
    const char *line;
    uint32_t monitor_count;
    MonitorInfo *last_monitor; /* NULL if the user's stands in for it */
};

/* Whatever the result, setup_free() follows. */
bool setup_read(Setup *setup, Program *program, const Choices *choices, Error *error);
void setup_free(Setup *setup);

/* A header that gives the same setup, and needs no file. */
void setup_write(const Setup *setup, TextBuffer *out);

#endif
