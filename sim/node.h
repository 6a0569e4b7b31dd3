/* What the hardware and every layer of the driver agree on: the GPU's nodes, and their fences. */
#ifndef SIM_NODE_H
#define SIM_NODE_H

#include "sim/util/base.h"

/* Each node has a command processor and a ring, and is scheduled by itself. */
typedef enum NodeId {
    NODE_GRAPHICS,
    NODE_COPY,
    NODE_COUNT
} NodeId;

/* A fence in memory holds a 32-bit value, and the time in nanoseconds at which it was written. */
enum {
    FENCE_BYTES = 16,
    FENCE_TIME_OFFSET = 8,
};

/* Fence values wrap, so half of them lie behind any value and half ahead. */
static inline bool fence_reached(uint32_t current, uint32_t wanted)
{
    return current - wanted <= INT32_MAX;
}

#endif
