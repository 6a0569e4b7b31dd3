/*
 * The engines' pixel work, as jobs in order, apart from the timing of their runs.
 *
 * Timing says how far a job has come. Its pixels are made only when something reads them, in
 * rectangles that are as large as can be, and never if they are overwritten first. Whoever reads
 * sees exactly what would be there had each run's bytes moved at its grant.
 *
 * A job is painted run by run instead where the order could matter: if it races with another job,
 * overlaps its own source, or touches memory that the processor can reach.
 */
#ifndef SIM_MEMORY_PIXEL_QUEUE_H
#define SIM_MEMORY_PIXEL_QUEUE_H

#include <stdalign.h>

#include "sim/memory/run.h"
#include "sim/sim.h"

enum {
    MOST_PIXEL_JOBS = 256
};

/* Some rows of a job, and the same bytes of each. `bytes.end` may lie past a row's end. */
typedef struct PixelSpan {
    Interval rows, bytes;
} PixelSpan;

/* An engine's data path. The spans of a job come in order, with no gaps. */
typedef struct PixelPainter {
    void (*prepare)(void *context, const void *plan); /* before it paints another job; or NULL */
    void (*paint)(void *context, const void *plan, PixelSpan span);
    void *context;
    uint64_t prepared_serial;
} PixelPainter;

typedef struct PixelWork {
    PixelPainter *painter;
    const void *plan; /* all that the painter needs to know; the queue keeps a copy */
    size_t plan_bytes;
    Extent target;
    AddressRange sources[2]; /* a target pixel that is read only to make itself is no source */
    bool replaces_target;    /* it sets every byte of the target, whatever was there */
} PixelWork;

/* The first byte that is still to come. */
typedef struct PixelPlace {
    uint32_t row, offset_bytes;
} PixelPlace;

typedef struct PixelJob {
    PixelWork work;
    uint64_t serial;
    PixelPlace painted, reached;
    bool is_open;
    bool is_eager;           /* it is painted run by run */
    bool is_dead, is_needed; /* the marks of a pass over the queue */
    alignas(max_align_t) uint8_t plan[];
} PixelJob;

/* A reader's interest in a range, like a dirty log. */
typedef struct PixelWatch {
    ListNode link;
    AddressRange range;
    AddressRange changed;    /* holds all that has been written since the reader emptied it */
    bool is_blind;           /* the processor can write there unseen */
    uint64_t settled_serial; /* no job up to this one has pixels left to make there */
} PixelWatch;

typedef struct PixelQueue {
    Sim *sim;
    List watches;
    PixelJob *jobs[MOST_PIXEL_JOBS]; /* the oldest first */
    uint32_t job_count;
    uint64_t serial;      /* of the newest job */
    AddressRange exposed; /* holds all video memory that the processor has mapped */
} PixelQueue;

void pixel_queue_init(PixelQueue *queue, Sim *sim);
void pixel_queue_fini(PixelQueue *queue);

/* Returns NULL in a timing-only run, and if the host has no memory, which fails the simulation. */
PixelJob *pixel_job_open(PixelQueue *queue, const PixelWork *work, uint32_t first_row);

/* Says how far the job's write runs have been granted. */
void pixel_job_reach(PixelQueue *queue, PixelJob *job, PixelPlace place);

/* The job will come no further. Unless it is whole, it no longer counts as replacing its target. */
void pixel_job_close(PixelQueue *queue, PixelJob *job, bool is_whole);

/* Call it before reading or writing simulated memory in any other way than as a job. */
void pixel_queue_admit(PixelQueue *queue, AddressRange range, bool writes);

/* From now on the processor may read or write the range at any time. */
void pixel_queue_expose(PixelQueue *queue, AddressRange range);

/* Starts or moves a watch. The whole of a new range counts as changed. */
void pixel_watch_set(PixelQueue *queue, PixelWatch *watch, AddressRange range);

/* pixel_queue_admit() for a read of the watched range, at no cost while nothing writes to it. */
void pixel_watch_settle(PixelQueue *queue, PixelWatch *watch);

#endif
