/*
 * Whatever tells a run what to do: a scenario, a trace or a capture. It comes as tracks of
 * statements, each of which is read at its own pace, a listing at a time.
 */
#ifndef WORKLOADS_SCENARIO_PROGRAM_H
#define WORKLOADS_SCENARIO_PROGRAM_H

#include "traces/trace/format.h"
#include "workloads/scenario/listing.h"

/* The places, such as IN_HEADER, whose verbs a track may hold. */
static inline unsigned track_places(uint32_t track)
{
    static const unsigned places[] = {[TRACK_HEADER] = IN_HEADER,
                                      [TRACK_MAIN] = IN_PROCESS,
                                      [TRACK_EVENTS] = IN_EVENTS,
                                      [TRACK_REFRESHES] = IN_REFRESHES,
                                      [TRACK_FIRST_APPLICATION] = IN_APPLICATION};
    return places[MIN(track, TRACK_FIRST_APPLICATION)];
}

/* How far a track has been read. With only `track` set, it is at the start. */
typedef struct TrackPosition {
    uint32_t track;
    uint32_t line_count;
    uint64_t offset; /* in units that the program chooses */
} TrackPosition;

typedef struct Program Program;

struct FrameRecord;

/* What a program has besides, if its application's statements arrive while it runs. */
typedef struct LiveOps {
    /*
     * Whether the process's track can be read now. If not, it is to be asked again at `retry_ps`,
     * which may be at once. It blocks the host for a moment at most.
     */
    bool (*is_ready)(Program *program, Process *process, uint64_t *retry_ps);
    void (*note_retired)(Program *program, const Process *process,
                         const struct FrameRecord *record);
} LiveOps;

struct Program {
    /* The next listing, which the caller releases; NULL at the end of the track. */
    bool (*read)(Program *program, TrackPosition *position, Listing **listing, Error *error);
    void (*destroy)(Program *program);
    bool is_scenario;
    const char *name;
    const char *directory; /* of the files that it names; NULL if it may name none */
    uint64_t end_ps;       /* of a recording that the clock ended; else NEVER_PS */
    bool is_cut_short;     /* a recording that was never finished */
    const LiveOps *live;   /* may be NULL */
};

static inline void program_destroy(Program *program)
{
    if (program) {
        program->destroy(program);
    }
}

#endif
