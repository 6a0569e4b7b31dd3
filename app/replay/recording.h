/* Opens a capture for replay: reads it, picks its streams, fits it, and says what that assumed. */
#ifndef APP_REPLAY_RECORDING_H
#define APP_REPLAY_RECORDING_H

#include "app/options.h"
#include "app/report/notes.h"
#include "traces/replay/player.h"

typedef struct OpenCapture {
    Capture capture;
    Recording recording;
    size_t *played;
} OpenCapture;

/* It starts as all zeros. Whatever the result, recording_close() follows. */
bool recording_open(OpenCapture *open, const Options *options, Error *error);
void recording_close(OpenCapture *open);

/* The played stream with the most frames. */
size_t recording_busiest(const Recording *recording);

/* What the fits found, and what the capture leaves in doubt. */
void recording_describe(const Recording *recording, Notes *assumptions, Notes *cautions);

/* What it lacks for running closed-loop. */
bool recording_closed_loop_cautions(const Recording *recording, const ReplayConfig *config,
                                    Notes *cautions, Error *error);

#endif
