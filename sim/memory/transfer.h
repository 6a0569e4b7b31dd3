/* A small read or write between a block's own buffer and memory, with a callback at its end. */
#ifndef SIM_MEMORY_TRANSFER_H
#define SIM_MEMORY_TRANSFER_H

#include "sim/memory/memory.h"

typedef struct Transfer {
    MemoryPort port;
    Timer completion;
    uint8_t *buffer;
    uint32_t left_bytes;
    uint64_t done_ps;
} Transfer;

void transfer_init(Transfer *transfer, Memory *memory, MemoryClient client, Callback done);

/*
 * The range must not be empty, and memory_map() must accept it. The buffer must live until the
 * callback.
 */
void transfer_start(Transfer *transfer, MemoryRun range, uint8_t *buffer);
void transfer_cancel(Transfer *transfer);

#endif
