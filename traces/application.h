/*
 * A simulated application. Its loop: wait for the limiter, wait until fewer than `frame_latency`
 * frames are outstanding, spend CPU time, then submit the GPU work and Present.
 */
#ifndef TRACES_APPLICATION_H
#define TRACES_APPLICATION_H

#include "traces/limiter.h"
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
    uint32_t output;     /* the monitor that it is on */
    Size window;         /* in the middle of the screen; with 0, all of it */
    Point window_offset; /* from there */
    double damage_pct;   /* the share of its rows that a frame redraws */
    double hitch_ms;     /* more CPU time, for the first frame after HITCH_AT_PS */
    bool catches_up;     /* after a late frame, the limiter keeps to its old schedule */
} ApplicationConfig;

#define HITCH_AT_PS PS_PER_S

#define DEFAULT_APPLICATION                  \
    ((ApplicationConfig){.cpu_ms = 1,        \
                         .gpu_ms = 1,        \
                         .sync_interval = 1, \
                         .buffers = 3,       \
                         .frame_latency = 3, \
                         .damage_pct = 100})

/* Draws all of a frame, before its GPU time. */
typedef Status ApplicationDraw(void *context, Allocation *target, uint64_t scene_ps);

typedef struct Application {
    ApplicationConfig config;
    Machine *machine;
    StreamInfo *stream;
    Presenter presenter;
    Timer limiter, present;
    Wait room;
    Limiter schedule;
    uint64_t scene_ps;
    uint64_t wished_ps; /* when this frame would have started, but for its frame latency */
    FrameNotes notes;
    uint64_t hangs_at_ps;  /* from then on its work never ends */
    ApplicationDraw *draw; /* NULL for the test card; the owner may set it before the first frame */
    void *draw_context;
} Application;

/* It fills in what the stream says of its settings. */
void application_init(Application *application, Machine *machine, StreamInfo *stream,
                      const ApplicationConfig *config);

/* Its device and its window. It may be closed while it is not open, and then opened again. */
Status application_open(Application *application);
void application_close(Application *application);

/* Starts its loop. */
void application_run(Application *application);

/* From its next frame on. */
void application_toggle(ApplicationConfig *config, WorkloadSwitch which);

/* For whatever is set up by the same options. `name` is a static string. */
StreamInfo application_stream(const char *name, uint32_t index, uint64_t opens_ps);
PresenterDesc application_presenter_desc(const Machine *machine, const ApplicationConfig *config);

#endif
