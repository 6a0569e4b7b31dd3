/*
 * Turns a capture's rows into typed statements, which the interpreter runs through the same verbs
 * as a scenario's. emit.h has the statements of a row, and scenario/verbs/frame.c takes its
 * `present` to the runtime. The compositor's rows are left out, since the simulated compositor does
 * its job.
 *
 * As recorded, each Present and each GPU completion comes at its recorded time, and the driver and
 * the display decide the rest. Closed-loop, each frame does its recovered work and waits for what
 * the machine makes it wait for, so that other settings give another pace.
 */
#ifndef WORKLOADS_REPLAY_PLAYER_H
#define WORKLOADS_REPLAY_PLAYER_H

#include "workloads/replay/work.h"
#include "workloads/scenario/setup.h"

/* A capture, and the fits of what it does not state. */
typedef struct FittedCapture {
    const Capture *capture;
    DisplayFit display;
    StreamFit *fits;      /* for each of the capture's streams */
    const size_t *played; /* the indices of those to play, in order; none is the compositor's */
    size_t played_count;
} FittedCapture;

/* How a replay differs from the recording. All zeros plays it as recorded. */
typedef struct ReplayConfig {
    /* The user's settings, as config_change() completes them. Those of pace apply closed-loop. */
    ConfigChange change;
    bool closed_loop;
    bool changes_settings; /* the user changed the pace, the path, the sync interval or the monitor
                            */
    uint64_t blit_ps;      /* the time that the machine takes to copy a screen */
} ReplayConfig;

/* PATH_AUTO stands for the path that each row recorded. */
static inline PresentPath replay_config_path(const ReplayConfig *config)
{
    return CONFIG_GIVES(&config->change, path) ? config->change.config.path : PATH_AUTO;
}

/* The fitted capture and the name must outlive the player. Returns NULL on failure. */
Program *player_create(const FittedCapture *fitted, const ReplayConfig *config,
                       const VideoTiming *mode, const char *name, Error *error);

/* Fills in the setup that a scenario or a trace would have in its header. */
void player_set_up(const FittedCapture *fitted, const MachineConfig *config,
                   const char *machine_name, Setup *setup);

/*
 * Simulated time minus the capture's time. It puts the machine's vertical blanks on the recorded
 * ones.
 */
int64_t player_offset_ps(const FittedCapture *fitted);

#endif
