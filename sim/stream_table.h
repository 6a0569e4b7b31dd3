/* The swap chains of a machine that are reported on, in the order in which they were made. */
#ifndef SIM_STREAM_TABLE_H
#define SIM_STREAM_TABLE_H

#include "sim/frame_record.h"

typedef struct StreamTable {
    List streams;
    uint32_t count;
    uint64_t present_count; /* the Presents of all streams together */
} StreamTable;

void stream_table_init(StreamTable *table);
void stream_table_fini(StreamTable *table);

/*
 * Adds a copy of the stream and its names, with the next index. The copy lasts as long as the
 * table. Without memory it returns NULL.
 */
StreamInfo *stream_table_add(StreamTable *table, const StreamInfo *stream);

#endif
