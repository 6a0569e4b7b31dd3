/* Gathers entries, given in any order, by process and swap chain. */
#ifndef TRACES_CAPTURE_STREAMS_H
#define TRACES_CAPTURE_STREAMS_H

#include "traces/capture/entry.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

enum {
    STREAM_SLOT_BITS = 13,
    STREAM_SLOT_COUNT = 1 << STREAM_SLOT_BITS
};

typedef struct StampRange {
    double first, last;
} StampRange;

typedef struct Stream {
    CaptureStream result; /* without frames until it is assembled */
    Entry *entries;
    size_t entry_count, entry_capacity;
    StampRange stamps, stamps_before_joint;
    size_t joint_count; /* as of its latest entry */
} Stream;

/* All zero is empty. */
typedef struct Streams {
    Stream *items;
    size_t count, capacity;
    size_t entry_count;
    size_t joint_count;
    double latest_stamp;
    uint16_t slots[STREAM_SLOT_COUNT]; /* open addressing: an index into items plus 1, or 0 */
} Streams;

void streams_free(Streams *streams);
void stream_free(CaptureStream *stream);

bool streams_add(Streams *streams, const StreamKey *key, const Entry *entry, Error *error);

/*
 * The same for an entry without a stamp. It gets one in nanoseconds, from its stream's entry
 * before it or, if it is the first, from the row before it.
 */
bool streams_add_next(Streams *streams, const StreamKey *key, Entry entry, Error *error);

/*
 * Marks where two files were joined. Each recording has its own time axis, so a later frame that
 * falls among the earlier frames of its stream is refused rather than shuffled in.
 */
void streams_mark_joint(Streams *streams);

/* By stamp. Of rows that share one, the application's own comes first. */
void streams_sort(Streams *streams);

/* Whether this is what a tool writes when it may not ask for a process's name. */
bool name_is_unknown(const char *application);

/* Names a stream that has no name yet. A tool may learn it only after the first frames. */
bool stream_learn_name(CaptureStream *stream, const char *application, Error *error);

#endif
