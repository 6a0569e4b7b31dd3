/*
 * Replays a capture as recorded. Each row becomes GPU work and a Present: the Present comes at its
 * recorded time, the work starts up to one refresh before its recorded completion, and its fence
 * signals at that completion. The driver and the display decide the rest.
 *
 * The recorded times hold the application's waits already, so its swap chain grows instead of
 * blocking. Only when MAX_BUFFERS frames are outstanding does the application fall behind.
 */
#ifndef TRACES_CAPTURE_PLAYER_H
#define TRACES_CAPTURE_PLAYER_H

#include "traces/capture/capture.h"
#include "traces/presenter.h"
#include "traces/workload.h"

typedef enum VsyncOverride {
    VSYNC_AS_RECORDED,
    VSYNC_NEVER_TEAR,
    VSYNC_ALWAYS_TEAR, /* which also means sync interval 0 */
} VsyncOverride;

typedef struct ReplayConfig {
    PresentPath path; /* PATH_AUTO follows each row's recorded mode */
    VsyncOverride vsync;
    PictureDesc picture;
} ReplayConfig;

/* The capture outlives the workload. NULL on failure. */
Workload *capture_player_start(Machine *machine, const Capture *capture, ReplayConfig config,
                               Error *error);

#endif
