/*
 * A simulated full-screen application. Its loop: wait for the limiter, wait until fewer than
 * `frame_latency` frames are outstanding, spend CPU time, then submit the GPU work and Present.
 */
#ifndef TRACES_APPLICATION_H
#define TRACES_APPLICATION_H

#include "traces/presenter.h"
#include "traces/workload.h"

typedef struct ApplicationConfig {
    PresentPath path;
    double fps; /* 0 for no limiter */
    double cpu_ms, gpu_ms;
    uint32_t sync_interval;
    bool tearing; /* applies at sync interval 0 */
    uint32_t buffers;
    uint32_t frame_latency;
    PictureDesc picture;
} ApplicationConfig;

#define DEFAULT_APPLICATION \
    ((ApplicationConfig){   \
        .cpu_ms = 1, .gpu_ms = 1, .sync_interval = 1, .buffers = 3, .frame_latency = 3})

/* Records a frame's GPU work, as presenter_render() does. */
typedef Status ApplicationDraw(void *context, Presenter *presenter, uint64_t gpu_ps,
                               uint64_t scene_ps);

typedef struct Application {
    ApplicationConfig config;
    Machine *machine;
    StreamInfo stream;
    Presenter presenter;
    Timer start, present;
    bool blocked;                        /* by its frame latency */
    uint64_t cadence_ps, cadence_frames; /* when the limiter last restarted, and frames since */
    uint64_t scene_ps;
    ApplicationDraw *draw; /* the test card, unless the owner replaces it after the start */
    void *draw_context;
} Application;

/* `name` is a static string. After a failure there is nothing to stop. */
bool application_start(Application *application, Machine *machine, const char *name,
                       const ApplicationConfig *config, Error *error);
void application_stop(Application *application);
void application_toggle(Application *application, WorkloadSwitch which);

#endif
