/*
 * The hardware flip queue of a head, and its log.
 *
 * A flip carries the registers of some planes and a target time. On each plane, flips keep their
 * order, and of those that are due at once only the newest is shown. With a depth of 1 this is the
 * classic pending register, which a second flip overwrites.
 */
#ifndef DISPLAY_FLIP_FIFO_H
#define DISPLAY_FLIP_FIFO_H

#include "display/registers.h"

enum {
    FLIP_FIFO_MAX_DEPTH = 16,
    FLIP_FIFO_ENTRIES = FLIP_FIFO_MAX_DEPTH * PLANE_COUNT,
    FLIP_LOG_ENTRIES = 128, /* beyond that, the oldest is lost */
};

typedef struct QueuedFlip {
    HeadFlip request;
    PlaneSetup setups[PLANE_COUNT];
} QueuedFlip;

typedef struct FlipLogEntry {
    uint32_t id;
    uint32_t shown_planes;
    uint64_t refresh, time_ps;
} FlipLogEntry;

typedef struct FlipFifo {
    uint32_t depth; /* how many flips it holds for each plane */
    uint32_t count;
    QueuedFlip flips[FLIP_FIFO_ENTRIES]; /* oldest first */
    uint64_t logged, log_read;
    FlipLogEntry log[FLIP_LOG_ENTRIES];
} FlipFifo;

/* The flips that latch together at one instant. */
typedef struct FlipLatch {
    uint32_t planes;
    PlaneSetup setups[PLANE_COUNT];
    FlipLogEntry newest;
    uint32_t flip_count;
    bool interrupts;
} FlipLatch;

void flip_fifo_push(FlipFifo *fifo, const QueuedFlip *flip, uint64_t now_ps);
void flip_fifo_cancel(FlipFifo *fifo, uint32_t id, uint64_t now_ps);

/* Returns the flip that would be shown on `plane` if `planes` latched now, or NULL. */
const QueuedFlip *flip_fifo_winner(const FlipFifo *fifo, uint32_t planes, uint32_t plane,
                                   uint64_t now_ps);

/* When a flip on one of some planes first falls due; NEVER_PS if there is none. */
uint64_t flip_fifo_due_ps(const FlipFifo *fifo, uint32_t planes);

/* The earliest future target time of an immediate flip, or NEVER_PS if there is none. */
uint64_t flip_fifo_next_immediate_ps(const FlipFifo *fifo, uint64_t now_ps);

/* Takes and logs the flips that are due and lie within some planes. */
FlipLatch flip_fifo_latch(FlipFifo *fifo, uint32_t planes, uint64_t now_ps, uint64_t refresh);

/* NULL if the log is empty. */
const FlipLogEntry *flip_log_oldest(const FlipFifo *fifo);

#endif
