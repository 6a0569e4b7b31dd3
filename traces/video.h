/*
 * A video player. It decodes ahead, presents each frame with the time at which it is to be shown,
 * and sleeps. The deeper the hardware flip queue, the more frames it presents at once.
 */
#ifndef TRACES_VIDEO_H
#define TRACES_VIDEO_H

#include "traces/application.h"

typedef struct Video {
    ApplicationConfig config;
    StreamInfo stream;
    Presenter presenter;
    Timer decode;
    uint32_t batch_frames;
    uint64_t next_frame;
    uint64_t first_ps; /* when frame 0 is to be shown */
} Video;

/* It may be stopped while it is all zeros, or after it failed to start. */
Status video_start(Video *video, Machine *machine, const ApplicationConfig *config);
void video_stop(Video *video);

#endif
