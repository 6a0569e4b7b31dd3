/*
 * The statements that play one row of a capture. as_recorded.c and closed_loop.c are the two ways
 * to play it, and emit.c has the statements that they share.
 */
#ifndef WORKLOADS_REPLAY_EMIT_H
#define WORKLOADS_REPLAY_EMIT_H

#include "workloads/replay/behavior.h"
#include "workloads/replay/groups.h"
#include "workloads/replay/layout.h"
#include "workloads/scenario/verbs/arguments.h"

/* One swap chain of the capture, which is played as one application. */
typedef struct PlayerStream {
    StreamPlace place;
    Groups groups;
    StreamPace pace;
    Behavior behavior;
    uint64_t period_ps; /* of the simulated monitor that shows it */
    int64_t offset_ps;  /* see player_offset_ps() */
} PlayerStream;

typedef struct Player {
    Program program;
    const FittedCapture *fitted;
    ReplayConfig config;
    PlayerStream *streams;
} Player;

/* The row that is being played. In a closed loop it is a rendered frame; see groups.h. */
typedef struct PlayerRow {
    const Player *player;
    const PlayerStream *stream;
    size_t index;
    const CaptureFrame *frame;
} PlayerRow;

static inline uint64_t simulated_ps(const PlayerRow *row, uint64_t recorded_ps)
{
    return recorded_ps + (uint64_t)row->stream->offset_ps;
}

/* The sync interval and tearing that a row is presented with. */
SyncMode row_sync_mode(const PlayerRow *row);

/* The fitted delay from a row's recorded completion until its frame is ready. */
uint64_t row_delay_ps(const PlayerRow *row);

void emit_wait_for(ListingBuilder *out, uint64_t duration_ps);
void emit_wait_until(ListingBuilder *out, uint64_t time_ps);

void emit_wait_for_frames(ListingBuilder *out, uint32_t frames);

/* Sets the row's path, and opens the window for the first row. With 0 buffers, the chain grows. */
void emit_window(ListingBuilder *out, const PlayerRow *row, uint32_t buffers);

void emit_test_card(ListingBuilder *out, const PlayerRow *row, uint64_t gpu_ps);

/* Returns the arguments, so that the caller can add what reports should say of the frame. */
PresentStatementArgs *emit_present(ListingBuilder *out, const PlayerRow *row);

/* Each of these emits all the statements of a row. */
void emit_as_recorded(ListingBuilder *out, const PlayerRow *row);
void emit_closed_loop(ListingBuilder *out, const PlayerRow *row);

#endif
