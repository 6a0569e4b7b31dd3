/* One stream of a player. as_recorded.c and closed_loop.c are the two ways to drive it. */
#ifndef TRACES_REPLAY_TRACK_H
#define TRACES_REPLAY_TRACK_H

#include "traces/limiter.h"
#include "traces/replay/layout.h"
#include "traces/replay/player.h"

typedef struct Track Track;
typedef Status TrackStep(Track *track);

typedef struct Player {
    Workload workload;
    Machine *machine;
    const Recording *recording;
    ReplayConfig config;
    int64_t offset_ps;
    size_t tracks_playing;
    PresentPath last_path; /* of the latest frame, for the viewer's switches */
    bool last_tore;
    StreamInfo *streams;
    Track *tracks;
} Player;

struct Track {
    Player *player;
    StreamPlace place;
    const StreamFit *fit;
    StreamInfo *info;
    Presenter presenter;
    Timer timer;
    TrackStep *step;
    bool blocked; /* the step runs again when a frame is rendered or retires */
    size_t next;
    size_t rendered;

    StreamWork survey; /* closed-loop */
    FrameWork work;
    Limiter limiter;
    FrameNotes notes;
    uint64_t waiting_since_ps, gpu_free_ps;
};

static inline const CaptureFrame *track_frame(const Track *track)
{
    return &track->place.stream->frames[track->next];
}

static inline uint64_t track_now_ps(const Track *track)
{
    return machine_sim(track->player->machine)->now_ps;
}

static inline uint64_t simulated_ps(const Player *player, uint64_t recorded_ps)
{
    return recorded_ps + (uint64_t)player->offset_ps;
}

/* Always STATUS_SUCCESS, for a step to return. */
Status track_go_to(Track *track, TrackStep *step, uint64_t due_ps);

/* Opens its window if need be, and sets up the next frame's path. With 0 buffers, they grow. */
Status track_prepare_frame(Track *track, uint32_t buffers);

/* Of the next frame. */
SyncMode track_sync_mode(const Track *track);
uint64_t track_delay_ps(const Track *track);
Status track_present(Track *track, PresentArgs args);

/* The step after the last Present. */
TrackStep track_drain;

Status as_recorded_start(Track *track);
Status closed_loop_start(Track *track);

#endif
