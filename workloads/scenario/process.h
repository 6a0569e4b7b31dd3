/*
 * A simulated program: a state machine that runs statements until one has to wait. It has at most
 * one device and one window. If the device is removed it does what a well-written application does:
 * it notices within a turn of its message loop, lets go of everything, and starts again.
 */
#ifndef WORKLOADS_SCENARIO_PROCESS_H
#define WORKLOADS_SCENARIO_PROCESS_H

#include "api/invocation.h"
#include "workloads/scenario/config.h"
#include "workloads/scenario/cursor.h"
#include "workloads/scenario/limiter.h"

typedef struct Script Script;

/* The rest of a statement that had to wait. */
typedef Status Step(Process *process);

typedef enum ProcessState {
    PROCESS_RUNNING,
    PROCESS_SLEEPING,
    PROCESS_BLOCKED, /* until its operation completes */
    PROCESS_HALTED,  /* by a failure, until it starts again */
    PROCESS_ENDED,
} ProcessState;

/* What a group of verbs keeps for as long as the device lasts. */
typedef enum PropKind {
    PROP_GDI,
    PROP_DMA,
    PROP_DESKTOP,
    PROP_DEPTH,
    PROP_VIDEO,
    PROP_FLUSHES,
    PROP_COUNT
} PropKind;

typedef struct Prop {
    void *state;
    void (*release)(void *state); /* may be NULL */
} Prop;

/* The frame that it is working on. */
typedef struct FrameState {
    Limiter limiter;
    FrameNotes notes;
    bool is_begun; /* something is drawn, so its path can no longer change */
    PresentArgs present;
    Rect dirty;
    bool has_dirty;
    uint64_t waiting_since_ps;
    struct {
        uint32_t frames, rendering, flushes; /* a `wait` lasts until there are fewer; 0 for any */
    } limits;
    uint64_t gpu_free_ps;
} FrameState;

typedef struct ProcessDesc {
    ApplicationConfig config;
    StreamInfo stream;
    Priority priority;
    bool restarts;
    bool is_application; /* it is reported, and the overrides apply to it */
    bool has_identity;   /* else it gets the next process id and swap chain address */
} ProcessDesc;

struct Process {
    ListNode link;
    Script *script;
    unsigned place; /* IN_MAIN, IN_APPLICATION or IN_EVENT */
    ProcessDesc desc;
    ApplicationConfig config; /* as `use` has left it */
    StreamInfo *stream;       /* NULL until it is reported */
    StreamInfo *spare_stream; /* the same, until a swap chain of either kind takes it */
    bool window_has_stream;
    char name[64];

    Cursor cursor;
    Scope scope;
    ProcessState state;
    Timer timer;
    Step *step;
    Operation operation; /* of the call that it is making */
    const Verb *verb;    /* of the statement in progress */
    const Listing *listing;
    Line line;
    bool expects;
    Status expected;
    bool is_endless;

    Listing *body; /* NULL unless it can start again */
    uint32_t opener;
    Symbols inherited;
    Timer message_loop;
    Status failure;
    uint32_t restart_count;

    ApiClient api_client;
    Presenter presenter;
    Prop props[PROP_COUNT];
    FrameState frame;
    bool straddles;  /* its window lies across two monitors, so it cannot own one */
    bool draws_more; /* than the GPU time that its frames state */
    bool has_hitched;
    uint64_t scene_ps;
    PresentMode last_mode;
    bool has_displayed;
};

/* Whatever follows, process_fini() does. */
void process_init(Process *process, Script *script, unsigned place, const ProcessDesc *desc);
void process_fini(Process *process);

/* Gives it a block to run, and runs that until it waits. */
Status process_begin(Process *process, Listing *listing, uint32_t opener, const Symbols *variables);

/* Runs statements until one waits. */
void process_run(Process *process);

/* One statement that does not wait, from `start_bytes` into a line. */
void process_execute(Process *process, const Listing *listing, const Line *line,
                     size_t start_bytes);

/* For a verb or a step to return. `step` follows, and may be NULL. */
Status process_sleep(Process *process, uint64_t until_ps, Step *step);

/* The same for a call's result. If that is STATUS_PENDING, `retry` makes the call again later. */
Status process_await(Process *process, Status status, Step *retry);

/* For a verb to return when the scenario is at fault, and none of its words is. It ends the run. */
Status process_misstep(Process *process, const char *why);

/* Its own settings, with the overrides. */
ApplicationConfig process_config(const Process *process);
bool process_is_overridden(const Process *process, uint64_t config_bits);

/* Notes that a statement depends on these settings, so that one which none uses can be reported. */
void process_use_settings(const Process *process, uint64_t config_bits);

/* The callback for its swap chains, whose context is the Process. */
void process_note_retired_frame(void *context, const FrameRecord *record);

/* Reports it from now on, if it is an application. */
Status process_list(Process *process);

/* The same for a `window`, which needs another stream if Direct3D 9 has taken the first. */
Status process_list_window(Process *process);

/* It is made if there is none. */
Status process_device(Process *process, Device **device);

/* It starts as all zeros. NULL without memory. */
void *process_prop(Process *process, PropKind kind, size_t state_bytes,
                   void (*release)(void *state));

/* Its window, its surfaces and its device. */
void process_let_go(Process *process);

Sim *process_sim(const Process *process);

/* The monitor that paces it. */
const Output *process_output(const Process *process);

static inline uint64_t process_now_ps(const Process *process)
{
    return sim_now_ps(process_sim(process));
}

static inline SwapChain *process_chain(const Process *process)
{
    return presenter_chain(&process->presenter);
}

#endif
