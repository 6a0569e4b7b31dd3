/* Writes a call of the C API as a statement, an argument at a time. */
#ifndef API_NOTE_H
#define API_NOTE_H

#include "api/codes.h"
#include "api/recorder.h"
#include "driver/d3d9/calls.h"
#include "driver/handles/refusal.h"

typedef struct ApiRecording {
    Recorder *recorder;
    FILE *file;
    char name[256];
    TextBuffer before, line;
} ApiRecording;

typedef struct Note {
    Host *host;
    ApiRecording *recording;
    const Object *subject; /* of the first argument */
    bool is_void;          /* the call is bound to be refused, with no effect */
    bool is_written;
    const FsHandle *made;
    uint32_t adapter, behavior, rect_count; /* earlier arguments that later ones depend on */
    const FsRect *rect;
} Note;

/* False unless the handle is of a machine that is being recorded. */
bool note_begin(Note *note, const char *call, FsHandle first);

/* Returns the result. */
FsResult note_end(Note *note, FsResult result);

/* Ends a machine's recording, if it has one. */
bool recording_stop(Host *host, Error *error);

void note_handle(Note *note, const char *name, FsHandle handle);
void note_count(Note *note, const char *name, uint32_t count);
void note_integer(Note *note, const char *name, int32_t number);
void note_color(Note *note, const char *name, uint32_t color);
void note_flag(Note *note, const char *name, bool flag);
void note_float(Note *note, const char *name, float number);
void note_format(Note *note, const char *name, FsFormat format);
void note_code(Note *note, const char *name, const Choice *choices, uint32_t code);
void note_rect(Note *note, const char *name, const FsRect *rect);
void note_rects(Note *note, const char *name, const FsRect *rects);
void note_point(Note *note, const char *name, const FsPoint *point);
void note_box(Note *note, const char *name, const FsBox *box);
void note_coverage(Note *note, const char *name, const uint32_t *coverage);

/* The statement is written at once, so that a trace that is cut short while time passes has it. */
void note_duration(Note *note, const char *name, uint64_t duration_ns);

/* For a handle that is about to be released, or unlocked. */
void note_release(Note *note, const char *name, FsHandle handle);
void note_unlock(Note *note, const char *name, FsHandle resource);

/* Those of each head of the device that is being made or reset, or else one set. */
void note_parameters(Note *note, const FsPresentParameters *parameters, bool for_each_head);

#endif
