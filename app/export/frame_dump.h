/* --dump-frames: each refresh as a PNG. */
#ifndef APP_EXPORT_FRAME_DUMP_H
#define APP_EXPORT_FRAME_DUMP_H

#include "board/machine.h"

typedef struct FrameDump {
    Machine *machine;
    Probe probe;
    const char *directory;
} FrameDump;

/* Makes the directory if need be. The caller detaches the probe. */
bool frame_dump_attach(FrameDump *dump, Machine *machine, const char *directory, Error *error);

#endif
