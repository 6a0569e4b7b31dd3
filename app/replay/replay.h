/* A `flipsim replay` of a capture, between running it and reporting on it. */
#ifndef APP_REPLAY_REPLAY_H
#define APP_REPLAY_REPLAY_H

#include "app/replay/advice.h"
#include "app/replay/recording.h"
#include "app/report/report.h"

typedef struct Replay {
    OpenCapture open;
    Notes assumptions, cautions;
    Trial asked;
    FrameLog log;

    /* For a what-if. Recorded traffic is that of the replay as recorded. */
    Pacing *recorded;
    Trial unchanged;
    Advice advice;
} Replay;

/* Its context is the Replay. */
extern const ReportSection replay_section;
bool replay_write_html(const void *context, FILE *out);

#endif
