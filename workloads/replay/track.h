/* One stream of a player. as_recorded.c and closed_loop.c are the two ways to write its frames. */
#ifndef WORKLOADS_REPLAY_TRACK_H
#define WORKLOADS_REPLAY_TRACK_H

#include "traces/language/writing.h"
#include "workloads/replay/layout.h"
#include "workloads/replay/player.h"

typedef struct Track Track;

typedef struct Player {
    Program program;
    const Recording *recording;
    ReplayConfig config;
    uint64_t period_ps;
    int64_t offset_ps;
    Track *tracks;
} Player;

struct Track {
    const Player *player;
    StreamPlace place;
    const StreamFit *fit;
    StreamWork survey; /* closed-loop */
};

/* The frame that is being written, and where to. */
typedef struct Take {
    const Track *track;
    size_t index;
    const CaptureFrame *frame;
    TextBuffer *out;
} Take;

static inline uint64_t simulated_ps(const Player *player, uint64_t recorded_ps)
{
    return recorded_ps + (uint64_t)player->offset_ps;
}

SyncMode take_sync_mode(const Take *take);
uint64_t take_delay_ps(const Take *take);

/* " name=TIME", unless the time is 0. */
void take_write_time(const Take *take, const char *name, uint64_t time_ps);

/* Sets the frame's path, and opens the window if it is the first. With 0 buffers, they grow. */
void take_write_window(const Take *take, uint32_t buffers);

void take_write_card(const Take *take, uint64_t gpu_ps);

/* Without the end of its line. */
void take_write_present(const Take *take);

void as_recorded_write(const Take *take);
void closed_loop_write(const Take *take);

#endif
