#include "workloads/scenario/cursor.h"

#include "workloads/scenario/trace.h"

void cursor_close(Cursor *cursor)
{
    listing_release(cursor->listing);
    cursor->listing = NULL;
    cursor->program = NULL;
    cursor->next = cursor->end = cursor->loop_count = 0;
}

void cursor_open_track(Cursor *cursor, Program *program, uint32_t track, struct Recorder *recorder)
{
    cursor_close(cursor);
    cursor->program = program;
    cursor->position = (TrackPosition){.track = track};
    cursor->recorder = recorder;
}

void cursor_open_block(Cursor *cursor, Listing *listing, uint32_t opener)
{
    listing_retain(listing);
    cursor_close(cursor);
    cursor->listing = listing;
    cursor->next = opener + 1;
    cursor->end = listing->lines[opener].partner;
}

bool cursor_peek(Cursor *cursor, const Line **line, Error *error)
{
    *line = NULL;
    while (cursor->next >= cursor->end && cursor->program) {
        Program *program = cursor->program;
        cursor_close(cursor);
        if (!program->read(program, &cursor->position, &cursor->listing, error)) {
            return false;
        }
        if (!cursor->listing) {
            return true;
        }
        cursor->program = program;
        cursor->end = cursor->listing->count;
        if (cursor->recorder && !listing_record(cursor->recorder, cursor->position.track,
                                                cursor->listing, program->directory, error)) {
            return false;
        }
    }
    *line = cursor->next < cursor->end ? &cursor->listing->lines[cursor->next] : NULL;
    return true;
}
