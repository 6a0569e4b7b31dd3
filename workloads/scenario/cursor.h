/* A place in a program: in a block of a listing, or in a track that is read as it is needed. */
#ifndef WORKLOADS_SCENARIO_CURSOR_H
#define WORKLOADS_SCENARIO_CURSOR_H

#include "workloads/scenario/program.h"

typedef struct Loop {
    uint32_t opener;
    uint64_t count, done; /* a count of UINT64_MAX never ends */
    Name counter;         /* may be empty */
} Loop;

/* A cursor that is all zeros has nothing left to read. */
typedef struct Cursor {
    Listing *listing;
    uint32_t next, end;
    Loop loops[MAX_NESTING];
    uint32_t loop_count;

    Program *program; /* NULL if nothing follows the listing */
    TrackPosition position;
    struct Recorder *recorder; /* records each listing that is read; may be NULL */
} Cursor;

/* Opening a cursor closes whatever it was reading. */
void cursor_open_track(Cursor *cursor, Program *program, uint32_t track, struct Recorder *recorder);
void cursor_open_block(Cursor *cursor, Listing *listing, uint32_t opener);
void cursor_close(Cursor *cursor);

/*
 * Gives the next line, or NULL at the end. A line is valid until the cursor has passed it and peeks
 * again.
 */
bool cursor_peek(Cursor *cursor, const Line **line, Error *error);

#endif
