/* The machine that a program asks for in its header, with the user's changes over it. */
#ifndef WORKLOADS_SCENARIO_SETUP_H
#define WORKLOADS_SCENARIO_SETUP_H

#include "board/monitor_request.h"
#include "workloads/scenario/config.h"
#include "workloads/scenario/program.h"

/* The duration of a run with no window whose program does not say how long it lasts. */
#define DEFAULT_DURATION_PS (5 * PS_PER_S)

/* A further generic monitor, and where it stands. */
typedef struct PlacedMode {
    ModeRequest mode;
    uint32_t card;
    MaybePoint position;
} PlacedMode;

/* What the user gave, in place of what the input says. All zeros changes nothing. */
typedef struct SetupChange {
    const char *machine_name; /* NULL if none was given */
    Settings machine;
    SettingsChange settings;
    const char *measured_picture; /* the file that gave driver.compression, or NULL */
    MonitorRequest monitor;       /* the first */
    PlacedMode more_monitors[MAX_OUTPUTS - 1];
    uint32_t more_monitor_count;
    InjectionPlan faults;
    const char *miniport_path; /* no statement sets it, since it names code to run */
    ConfigChange application;  /* as given, before config_change() has completed it */
} SetupChange;

struct Setup {
    MachineConfig config;
    char machine_name[256];
    uint64_t duration_ps; /* 0 if it does not say; NEVER_PS for no limit */
    bool ends_with_script;
    bool is_recording;
    bool is_as_recorded; /* the change made no difference to the machine or the applications */
    char recorded_version[32]; /* of the flipsim that made the recording; may be empty */
    double time_origin_s;      /* simulated time plus this is time as the input counts it */
    ConfigChange overrides;

    /* These are in use only while the header is read. */
    const SetupChange *change;
    SettingsChange settings; /* of its `set` lines */
    const char *directory;
    uint32_t monitor_count;
    MonitorInfo *last_monitor; /* NULL if the user's stands in for it */
};

/* Configures the machine from a change alone. Its first monitor has `usual_size` by default. */
bool setup_change_configure(const SetupChange *change, Size usual_size, MachineConfig *config,
                            Error *error);

bool setup_read(Setup *setup, Program *program, const SetupChange *change, Error *error);

#endif
