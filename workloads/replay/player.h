/*
 * Turns a capture's applications into statements, a frame at a time. The compositor's rows are left
 * out, since the simulated compositor does its job.
 *
 * As recorded, each Present and each GPU completion comes at its recorded time, and the driver and
 * the display decide the rest. Closed-loop, each frame does its recovered work and waits for what
 * the machine makes it wait for, so that other settings give another pace.
 */
#ifndef WORKLOADS_REPLAY_PLAYER_H
#define WORKLOADS_REPLAY_PLAYER_H

#include "workloads/replay/work.h"
#include "workloads/scenario/setup.h"

/* A capture, and what was learnt from it. */
typedef struct Recording {
    const Capture *capture;
    DisplayFit display;
    StreamFit *fits;      /* for each of the capture's streams */
    const size_t *played; /* the indices of those to play, in order; none is the compositor's */
    size_t played_count;
} Recording;

typedef enum TearingChoice {
    TEARING_AS_RECORDED,
    TEARING_ALLOWED,
    TEARING_FORBIDDEN, /* no ALLOW_TEARING flag; exclusive full screen tears without one */
} TearingChoice;

/* What is to differ from the recording. All zeros is nothing. */
typedef struct ReplayConfig {
    bool closed_loop;
    bool changes_settings; /* any of those below, or the monitor */
    PresentPath path;
    bool sets_sync;
    uint32_t sync_interval;
    TearingChoice tearing;
    PictureDesc picture;

    /* These apply closed-loop. */
    bool sets_fps, sets_cpu, sets_gpu;
    double fps, cpu_ms, gpu_ms;
    uint32_t buffers, frame_latency;
    uint64_t blit_ps; /* see StreamWork */
} ReplayConfig;

/* Its streams are the played ones, in order. The recording and the name outlive it. NULL on
 * failure. */
Program *player_create(const Recording *recording, const ReplayConfig *config,
                       const VideoTiming *mode, const char *name, Error *error);

/* For its run. */
void player_set_up(const Recording *recording, const MachineConfig *config,
                   const char *machine_name, Setup *setup);

/* Simulated time less the capture's, so that the machine's blanks fall on the recorded ones. */
int64_t player_offset_ps(const Recording *recording);

#endif
