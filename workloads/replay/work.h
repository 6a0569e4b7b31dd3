/* Each recorded frame's own CPU and GPU work, with the waits that the display caused taken out. */
#ifndef WORKLOADS_REPLAY_WORK_H
#define WORKLOADS_REPLAY_WORK_H

#include "workloads/replay/fit.h"

typedef struct FrameWork {
    uint64_t cpu_ps;  /* from its start to Present */
    uint64_t lead_ps; /* the GPU got its work this long before Present; at most cpu_ps */
    uint64_t gpu_ps;
    uint64_t after_ps; /* spent in Present, and not in waiting */
} FrameWork;

/* What holds a stream back, as far as the capture shows. */
typedef struct StreamWork {
    const CaptureStream *stream;
    const StreamFit *fit;
    Grid grid;
    uint64_t blit_ps;     /* what this machine takes to copy a screen */
    uint64_t overhead_ps; /* of a Present that does not wait */
    uint32_t gpu_depth;   /* Present waits until fewer frames than this are unrendered */
    bool waits_unseen;    /* it kept the display's pace without blocking in Present */
    bool looks_capped;
    double usual_fps;
} StreamWork;

/* False if the host is out of memory. */
bool work_analyze(StreamWork *work, const CaptureStream *stream, const StreamFit *fit,
                  const DisplayFit *display, uint64_t blit_ps);

FrameWork work_of_frame(const StreamWork *work, size_t index);

#endif
