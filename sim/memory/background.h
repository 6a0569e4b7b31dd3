/*
 * The traffic of something that is not simulated, such as the processor or a video decoder: a
 * stream of reads and a stream of writes, each sequential, at a set rate.
 *
 * It uses addresses that nothing else does, and moves no data. When memory cannot keep up, it falls
 * at most a few runs behind and gives up the rest.
 */
#ifndef SIM_MEMORY_BACKGROUND_H
#define SIM_MEMORY_BACKGROUND_H

#include "sim/memory/memory.h"

typedef struct Background {
    MemoryPort port;
    uint64_t interval_ps, due_ps;
    uint64_t read_offset_bytes, write_offset_bytes;
    uint32_t write_credit_pct;
} Background;

/* It starts at the rate of the settings. */
void background_init(Background *background, Memory *memory);
void background_set_rate(Background *background, double gb_s);

#endif
