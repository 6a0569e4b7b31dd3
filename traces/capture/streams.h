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
    StampRange stamps, stamps_before_seam;
    size_t seam_count; /* Streams.seam_count when its latest entry was added */
} Stream;

/* All zero is empty. */
typedef struct Streams {
    Stream *items;
    size_t count, capacity;
    size_t entry_count;
    size_t seam_count;
    double latest_stamp;
    uint16_t slots[STREAM_SLOT_COUNT]; /* open addressing: an index into items plus 1, or 0 */
} Streams;

void streams_free(Streams *streams);
void stream_free(CaptureStream *stream);

bool streams_add(Streams *streams, const StreamKey *key, const Entry *entry, Error *error);

/*
 * Adds an entry that has no stamp. It gets one in nanoseconds, from its stream's previous entry or,
 * if it is the first, from the previous row.
 */
bool streams_add_next(Streams *streams, const StreamKey *key, Entry entry, Error *error);

/*
 * Marks a seam, where two files were concatenated. Each recording has its own time axis, so a later
 * frame that falls among the earlier frames of its stream is refused rather than shuffled in.
 */
void streams_mark_seam(Streams *streams);

/* Sorts each stream by stamp. Among rows with the same stamp, the application's own comes first. */
void streams_sort(Streams *streams);

/* Whether this is the placeholder that a tool writes when it cannot read a process's name. */
bool name_is_unknown(const char *application);

/* Names a stream that has no name yet. A tool may learn it only after the first frames. */
bool stream_learn_name(CaptureStream *stream, const char *application, Error *error);

#endif
