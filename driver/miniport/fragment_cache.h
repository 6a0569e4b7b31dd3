/*
 * Keeps the drawing packets of commands that repeat, so that a DMA buffer can call them. They hold
 * no addresses, and so serve any context and need no patching.
 *
 * The store has two halves. Fragments are added to one until it is full; the other takes over, from
 * empty, once no DMA buffer that calls into it is left.
 */
#ifndef DRIVER_MINIPORT_FRAGMENT_CACHE_H
#define DRIVER_MINIPORT_FRAGMENT_CACHE_H

#include "sim/util/base.h"

enum {
    FRAGMENT_MAX_BYTES = 1024,
    FRAGMENT_HALF_BYTES = 32768,
    FRAGMENT_CACHE_BYTES = 2 * FRAGMENT_HALF_BYTES,
    FRAGMENT_SLOTS = 2048,
};

typedef struct FragmentSlot {
    uint32_t hash;
    uint32_t offset_bytes;
    uint32_t bytes; /* 0 if it has been seen but is not stored */
} FragmentSlot;

typedef struct FragmentCache {
    uint64_t address;
    uint8_t *store;
    uint32_t half, used_bytes;
    uint32_t callers[2]; /* how many DMA buffers call into each half */
    FragmentSlot slots[FRAGMENT_SLOTS];
} FragmentCache;

void fragment_cache_init(FragmentCache *cache, uint64_t address, uint8_t *store);

/*
 * The address of a stored copy of the packets, or 0. They are stored the second time that they are
 * seen. `held` is the calling DMA buffer's record of the halves that it keeps alive.
 */
uint64_t fragment_cache_find(FragmentCache *cache, const uint8_t *packets, uint32_t bytes,
                             uint32_t *held);
void fragment_cache_release(FragmentCache *cache, uint32_t *held);

#endif
