/*
 * A video player. It decodes ahead, presents each frame with the time at which it is to be shown,
 * and sleeps. The deeper the hardware flip queue, the more frames it presents at once.
 */
#ifndef TRACES_VIDEO_H
#define TRACES_VIDEO_H

#include "traces/application.h"

typedef struct Video {
    ApplicationConfig config;
    Machine *machine;
    const StreamInfo *stream;
    Presenter presenter;
    Timer decode;
    uint32_t batch_frames;
    uint64_t next_frame;
    uint64_t first_ps; /* when frame 0 is to be shown */
} Video;

void video_init(Video *video, Machine *machine, const StreamInfo *stream,
                const ApplicationConfig *config);

/* It plays from where the film is by now. It may be closed while it is not open. */
Status video_open(Video *video);
void video_close(Video *video);

#endif
