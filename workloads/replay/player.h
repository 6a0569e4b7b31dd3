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
    Displays displays;
    StreamFit *fits;      /* for each of the capture's streams */
    const size_t *played; /* the indices of those to play, in order; none is the compositor's */
    size_t played_count;
} FittedCapture;

static inline const CaptureStream *played_stream(const FittedCapture *fitted, size_t index)
{
    return &fitted->capture->streams[fitted->played[index]];
}

static inline const StreamFit *played_fit(const FittedCapture *fitted, size_t index)
{
    return &fitted->fits[fitted->played[index]];
}

static inline const DisplayFit *played_display(const FittedCapture *fitted, size_t index)
{
    return &fitted->displays.fits[played_fit(fitted, index)->display];
}

/* How a replay differs from the recording. All zeros plays it as recorded. */
typedef struct ReplayConfig {
    /* The user's settings, as config_change() completes them. Those of pace apply closed-loop. */
    ConfigChange change;
    bool closed_loop;
    bool changes_settings; /* the user changed the pace, the path, the sync interval or the monitor
                            */
    uint64_t blit_ps;      /* the time that the machine takes to copy a screen */
    double screen_share;   /* the screen's pixels over those of 1920x1080 */
    double variable_hz;    /* the top of the simulated monitor's variable range, or 0 */
    WorkCase bounds;
} ReplayConfig;

/* PATH_AUTO stands for the path that each row recorded. */
static inline PresentPath replay_config_path(const ReplayConfig *config)
{
    return CONFIG_GIVES(&config->change, path) ? config->change.config.path : PATH_AUTO;
}

/* The fitted capture and the name must outlive the player. Returns NULL on failure. */
Program *player_create(const FittedCapture *fitted, const ReplayConfig *config,
                       const MachineConfig *machine, const char *name, Error *error);

/* Fills in the setup that a scenario or a trace would have in its header. */
void player_set_up(const FittedCapture *fitted, const MachineConfig *config,
                   const char *machine_name, Setup *setup);

/*
 * Simulated time minus the capture's time, for the streams of a display. It puts the monitor's
 * vertical blanks on the recorded ones.
 */
int64_t player_offset_ps(const FittedCapture *fitted, uint32_t display);

/* The pace of a played stream, which lasts as long as the player. */
const StreamPace *player_pace(const Program *player, size_t stream);

#endif
