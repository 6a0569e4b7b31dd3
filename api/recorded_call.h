/* Writes a call of the C API as a statement, by walking the table of its parameters. */
#ifndef API_RECORDED_CALL_H
#define API_RECORDED_CALL_H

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
struct RecordedCall {
    Host *host;
    ApiRecording *recording;
    TextBuffer *out;       /* where arguments are being written */
    const Object *subject; /* what the first argument names */
    bool is_omitted;       /* the call is bound to be refused with no effect, so it is left out */
    bool is_written;
    const FsHandle *made;
};

/*
 * Starts writing a call. Returns false unless the handle belongs to a machine that is being
 * recorded.
 */
bool recorded_call_begin(RecordedCall *recorded, const char *call, FsHandle first);

/* Writes a call's arguments, or a structure's members, each as ` name=value`. */
void recorded_call_write_members(RecordedCall *recorded, const ApiMember *members, void *structure);

/* Writes the name that the trace has for a handle. */
void recorded_call_write_handle(RecordedCall *recorded, FsHandle handle);

/* Adds the statement to the trace now, with no result. */
void recorded_call_flush(RecordedCall *recorded);

/* Adds the statement with its result, unless it has already been added. Returns the result. */
FsResult recorded_call_end(RecordedCall *recorded, FsResult result);

/* Ends a machine's recording, if it has one. */
bool recording_stop(Host *host, Error *error);

#endif
