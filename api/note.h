/* Writes a call of the C API as a statement, by walking the table of its parameters. */
#ifndef API_NOTE_H
#define API_NOTE_H

#include "api/call.h"
#include "api/recorder.h"
#include "driver/handles/refusal.h"

typedef struct ApiRecording {
    Recorder *recorder;
    FILE *file;
    char name[256];
    TextBuffer before, line; /* the statements that must precede the call's, and the call's own */
} ApiRecording;

/* One call as it is being recorded. */
struct Note {
    Host *host;
    ApiRecording *recording;
    TextBuffer *out;       /* where arguments are being written */
    const Object *subject; /* what the first argument names */
    bool is_void;          /* the call is bound to be refused with no effect, so it is left out */
    bool is_written;
    const FsHandle *made;
};

/* False unless the handle is of a machine that is being recorded. */
bool note_begin(Note *note, const char *call, FsHandle first);

/* Writes a call's arguments, or a structure's members, each as ` name=value`. */
void note_members(Note *note, const ApiMember *members, void *structure);

/* Writes the name that the trace has for a handle. */
void note_handle(Note *note, FsHandle handle);

/* Adds the statement to the trace now, with no result. */
void note_write(Note *note);

/* Adds it with its result, unless it has been written. Returns the result. */
FsResult note_end(Note *note, FsResult result);

/* Ends a machine's recording, if it has one. */
bool recording_stop(Host *host, Error *error);

#endif
