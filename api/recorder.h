/*
 * Records a run: its machine, the statements as they are read, and each refresh's CRC. Statements
 * say what an application does and waits for, and not when that happened, so they can run on
 * another machine.
 */
#ifndef API_RECORDER_H
#define API_RECORDER_H

#include "api/trace_header.h"
#include "board/machine.h"
#include "traces/trace/writer.h"

#define RECORDER_COMMIT_BYTES (256 * KIB)

typedef struct Recorder {
    Machine *machine;
    Probe probe;
    uint64_t committed_ps;
    /*
     * A call's statement is not written until it returns, so nothing is committed while this is
     * set.
     */
    bool is_in_call;
    TextBuffer scratch;
    TraceWriter writer;
} Recorder;

/* Creates a recorder at time 0, and writes the header at once. Returns NULL if out of memory. */
Recorder *recorder_create(FILE *out, Machine *machine, const TraceHeader *header);

/* Accepts NULL. The output stream stays open. */
void recorder_destroy(Recorder *recorder);

void recorder_add_text(Recorder *recorder, uint32_t track, const TextBuffer *text);
void recorder_add_line(Recorder *recorder, uint32_t track, const char *line);

/* Writes the last chunk. It then records nothing more. */
void recorder_finish(Recorder *recorder, bool ended_by_itself);

/* False if anything could not be written. */
bool recorder_check(const Recorder *recorder, const char *name, Error *error);

#endif
