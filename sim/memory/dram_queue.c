#include "sim/memory/dram_queue.h"

#include <stdlib.h>

bool dram_queue_init(DramQueue *queue, uint32_t capacity)
{
    *queue = (DramQueue){.capacity = capacity};
    queue->entries = calloc(capacity + 1, sizeof *queue->entries);
    return queue->entries != NULL;
}

void dram_queue_fini(DramQueue *queue)
{
    free(queue->entries);
}

/* When an entry's `count`th remaining burst leaves. */
static uint64_t leaves_ps(const DramDepartures *entry, uint32_t count)
{
    const uint64_t paced_ps = earlier_by(entry->last_ps, (entry->bursts - count) * entry->pace_ps);
    return MAX(entry->first_ps, paced_ps);
}

NEVER_INLINE uint64_t dram_queue_shrink(DramQueue *queue, uint32_t bursts)
{
    uint64_t left_ps = 0;
    while (queue->bursts > bursts) {
        DramDepartures *first = queue->entries;
        uint64_t first_ps = leaves_ps(first, 1);
        uint64_t second_ps = NEVER_PS;
        for (uint32_t i = 1; i < queue->entry_count; i++) {
            const uint64_t next_ps = leaves_ps(&queue->entries[i], 1);
            second_ps = MIN(second_ps, MAX(first_ps, next_ps));
            if (next_ps < first_ps) {
                first = &queue->entries[i];
                first_ps = next_ps;
            }
        }
        /* Remove in one step all of this entry's bursts that leave before any other entry's. */
        uint32_t count = MIN(first->bursts, queue->bursts - bursts);
        if (leaves_ps(first, count) > second_ps) {
            count = first->bursts -
                    (uint32_t)divide_round_up(first->last_ps - second_ps, first->pace_ps);
        }
        left_ps = leaves_ps(first, count);
        queue->bursts -= count;
        first->bursts -= count;
        if (first->bursts == 0) {
            *first = queue->entries[--queue->entry_count];
        }
    }
    return left_ps;
}
