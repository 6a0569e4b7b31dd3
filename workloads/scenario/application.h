/* What a process has as a graphics application: its settings, device, window, frame and handles. */
#ifndef WORKLOADS_SCENARIO_APPLICATION_H
#define WORKLOADS_SCENARIO_APPLICATION_H

#include "api/invocation.h"
#include "workloads/scenario/limiter.h"
#include "workloads/scenario/presenter.h"
#include "workloads/scenario/statement.h"

/* What a group of verbs keeps for as long as the device lasts. */
typedef enum VerbStateKind {
    VERB_STATE_GDI,
    VERB_STATE_DMA,
    VERB_STATE_DESKTOP,
    VERB_STATE_DEPTH,
    VERB_STATE_VIDEO,
    VERB_STATE_FLUSHES,
    VERB_STATE_PICTURE,
    VERB_STATE_COUNT
} VerbStateKind;

typedef struct VerbState {
    void *state;
    void (*release)(void *state); /* may be NULL */
} VerbState;

/* A `wait` lasts until there are fewer than these; 0 for any number. */
typedef struct WaitLimits {
    uint32_t frames, rendering, flushes;
} WaitLimits;

/* The frame that it is working on. */
typedef struct FrameState {
    Limiter limiter;
    FrameNotes notes;
    bool is_begun; /* something is drawn, so its path can no longer change */
    PresentArgs present;
    Rect dirty;
    bool has_dirty;
    WaitLimits limits;
    uint64_t gpu_free_ps;
    uint64_t spent_ps; /* how much of a live program's next `cpu` passed before it was known */
} FrameState;

typedef struct Application {
    ApplicationConfig config; /* as `use` has left it */
    StreamInfo *stream;       /* NULL until it is reported */
    StreamInfo *spare_stream; /* that stream, until a swap chain of either kind takes it */
    bool window_has_stream;

    ApiClient api_client;
    Presenter presenter;
    VerbState verb_states[VERB_STATE_COUNT];
    FrameState frame;
    bool straddles;  /* its window lies across two monitors, so it cannot own one */
    bool draws_more; /* its frames take more GPU time than they state */
    bool has_hitched;
    uint64_t scene_ps;
    PresentMode last_mode; /* of the last frame that it displayed, if `has_displayed` */
    bool has_displayed;
} Application;

/* Gives its own settings, with the overrides. */
ApplicationConfig process_config(const Process *process);
bool process_is_overridden(const Process *process, uint64_t config_bits);

/* Notes that a statement depends on these settings, so that one which none uses can be reported. */
void process_use_settings(const Process *process, uint64_t config_bits);

/* The callback for its swap chains, whose context is the Process. */
void process_note_retired_frame(void *context, const FrameRecord *record);

/* Reports it from now on, if it is an application. */
Status process_add_stream(Process *process);

/* Reports its `window`, which needs another stream if Direct3D 9 has taken the first. */
Status process_add_window_stream(Process *process);

/* Gives its device, which is made if it has none. */
Status process_device(Process *process, Device **device);

/* Gives the state of a group of verbs, which starts as all zeros. NULL without memory. */
void *process_verb_state(Process *process, VerbStateKind kind, size_t state_bytes,
                         void (*release)(void *state));

/* Releases its window, its surfaces and its device. */
void process_release_device(Process *process);

#endif
