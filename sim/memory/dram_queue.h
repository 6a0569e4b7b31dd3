/*
 * The read queue or the write buffer, as back-pressure. When each burst will leave is known as it
 * enters, so the queue holds only those times, a run's in one entry. They leave in any order.
 */
#ifndef SIM_MEMORY_DRAM_QUEUE_H
#define SIM_MEMORY_DRAM_QUEUE_H

#include "sim/memory/dram_device.h"

/* Bursts that leave at an even pace up to last_ps, but none before first_ps. */
typedef struct DramDepartures {
    uint64_t first_ps, last_ps, pace_ps;
    uint32_t bursts;
} DramDepartures;

typedef struct DramQueue {
    DramDepartures *entries;
    uint32_t entry_count;
    uint32_t bursts; /* the sum over the entries, including bursts that may have left by now */
    uint32_t capacity;
    uint64_t empty_ps;
} DramQueue;

bool dram_queue_init(DramQueue *queue, uint32_t capacity);
void dram_queue_fini(DramQueue *queue);

/* Forgets the earliest to leave until `bursts` remain, and returns when the last of them left. */
uint64_t dram_queue_shrink(DramQueue *queue, uint32_t bursts);

/* When, from now_ps on, the queue holds no more than `bursts`. */
static inline uint64_t dram_queue_wait(DramQueue *queue, uint32_t bursts, uint64_t now_ps)
{
    if (queue->empty_ps <= now_ps) {
        queue->entry_count = queue->bursts = 0;
        return now_ps;
    }
    if (queue->bursts <= bursts) {
        return now_ps;
    }
    const uint64_t left_ps = dram_queue_shrink(queue, bursts);
    return MAX(now_ps, left_ps);
}

/* Adds bursts even if they do not fit yet, and returns when the last of them found room. */
static ALWAYS_INLINE uint64_t dram_queue_add(DramQueue *queue, DramDepartures run, uint64_t now_ps)
{
    if (run.bursts > queue->capacity) {
        /*
         * A run longer than the queue waits for its own first bursts to leave. By then earlier runs
         * usually have.
         */
        const uint64_t head_left_ps = earlier_by(run.last_ps, queue->capacity * run.pace_ps);
        now_ps = MAX(now_ps, MAX(run.first_ps, head_left_ps));
        run.bursts = queue->capacity;
    }
    if (queue->empty_ps <= now_ps) {
        queue->entry_count = queue->bursts = 0;
    }
    DramDepartures *entry = &queue->entries[queue->entry_count++];
    entry->first_ps = run.first_ps;
    entry->last_ps = run.last_ps;
    entry->pace_ps = run.pace_ps;
    entry->bursts = run.bursts;
    queue->bursts += run.bursts;
    queue->empty_ps = MAX(queue->empty_ps, run.last_ps);
    return queue->bursts <= queue->capacity ? now_ps
                                            : dram_queue_wait(queue, queue->capacity, now_ps);
}

#endif
