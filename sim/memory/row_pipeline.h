/*
 * The memory side of an engine that works row by row: read a row's inputs, spend time on it, write
 * it. Reads run a few rows ahead of writes, which hides their latency.
 *
 * A row's pixels count as made when its write runs are granted, so an input is read slightly later
 * than its run was served.
 */
#ifndef SIM_MEMORY_ROW_PIPELINE_H
#define SIM_MEMORY_ROW_PIPELINE_H

#include "sim/memory/memory.h"

enum {
    ROW_MAX_READS = 3,
    ROW_MAX_DEPTH = 16
};

typedef struct RowAccess {
    Extent reads[ROW_MAX_READS];
    uint32_t read_count;
    Extent write;
    bool is_packed; /* the write is of blocks, so the row's pixels all come with its last run */
} RowAccess;

typedef struct RowEngine {
    /* Fills in a row's accesses. No extent is empty. */
    void (*describe)(void *context, uint32_t row, RowAccess *access);
    void (*done)(void *context);
    void *context;
} RowEngine;

typedef struct RowJob {
    uint32_t first_row, end_row; /* there must be at least one row */
    uint32_t depth;              /* rows in flight, from 1 to ROW_MAX_DEPTH */
    uint64_t start_ps;
    uint64_t row_ps; /* the engine's own time for a row */
    MemoryClient client;
    bool has_even_rows; /* every row reads and writes as many bytes as the first */
    bool decodes;       /* its reads are counted for CLIENT_DECODER */
} RowJob;

typedef struct ExtentCursor {
    uint32_t line, offset_bytes;
} ExtentCursor;

typedef struct RowSlot {
    RowAccess access;
    uint64_t inputs_ps;
} RowSlot;

/* What memory needs to know of a job to advance it. */
typedef struct RowOutline {
    uint64_t shape; /* 0 if it is always served run by run */
    uint64_t write_begin, write_end;
} RowOutline;

typedef struct RowPipeline {
    MemoryPort port;
    Timer completion;
    RowEngine engine;
    RowJob job;
    PixelJob *pixels; /* NULL between jobs, and in a timing-only run */
    uint32_t read_row, read_index, write_row;
    ExtentCursor cursor;
    uint64_t computed_ps, done_ps;
    uint64_t lost_ps; /* how long it has waited for memory */
    RowOutline outline;
    uint32_t advanced_rows; /* since its slots were filled */
    RowSlot slots[ROW_MAX_DEPTH];
} RowPipeline;

void row_pipeline_init(RowPipeline *pipeline, Memory *memory, RowEngine engine);
void row_pipeline_start(RowPipeline *pipeline, RowJob job, const PixelWork *work);

/*
 * Ends the job at the nearest row boundary. `done` follows, with `write_row` the first row left.
 * Each row must be one line of the work's target.
 */
void row_pipeline_cut_short(RowPipeline *pipeline);

/* When the rows that were written would have been done, had memory taken no time. */
static inline uint64_t row_pipeline_unstalled_ps(const RowPipeline *pipeline)
{
    const RowJob *job = &pipeline->job;
    return job->start_ps + (pipeline->write_row - job->first_row) * job->row_ps;
}

/* These are private to row_pipeline.c and row_job.c. */
void row_pipeline_report_pixels(RowPipeline *pipeline);
RowOutline row_outline(const RowPipeline *pipeline);
extern const JobHooks row_job_hooks;

/* Drops the job at once, with no callback. */
void row_pipeline_abort(RowPipeline *pipeline);

#endif
