/*
 * How a recorded application behaves in a closed loop: its limiter, its queue and the size of its
 * work, from what the capture shows, what the user changes and the case that is being tried.
 */
#ifndef WORKLOADS_REPLAY_BEHAVIOR_H
#define WORKLOADS_REPLAY_BEHAVIOR_H

#include "workloads/replay/player.h"

typedef struct Behavior {
    double fps; /* 0 for no limiter */
    LimiterPlace limiter;
    uint32_t synced_frames; /* with vsync, a frame starts while fewer are outstanding */
    uint32_t unsynced_frames,
        gpu_depth; /* without it: while fewer are outstanding, and unrendered */
    bool blocks_in_present;
    uint32_t buffers;  /* 0 for as many as it needs */
    double gpu_factor; /* on each frame's recorded GPU work */
    double generation_ms;
} Behavior;

Behavior behavior_of(const StreamPace *pace, const ReplayConfig *config);

/* Which members of a WorkCase can matter to a what-if. */
typedef struct Doubts {
    bool gpu, clock, cpu, queue, lead, limiter, generation, scene;
} Doubts;

Doubts doubts_of(const StreamPace *pace, const ReplayConfig *config);

#endif
