/* --dump-frames: each refresh as a PNG. */
#ifndef APP_EXPORT_FRAME_DUMP_H
#define APP_EXPORT_FRAME_DUMP_H

#include "analysis/live.h"

typedef struct FrameDump {
    Run *run;
    Probe probe;
    const char *directory;
} FrameDump;

/* Makes the directory if need be. The caller detaches the probe. */
bool frame_dump_attach(FrameDump *dump, Run *run, const char *directory, Error *error);

#endif
