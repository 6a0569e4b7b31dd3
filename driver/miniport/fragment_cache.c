#include "driver/miniport/fragment_cache.h"

#include <string.h>

void fragment_cache_init(FragmentCache *cache, uint64_t address, uint8_t *store)
{
    *cache = (FragmentCache){.address = address};
    cache->store = store;
}

/* FNV-1a. */
static uint32_t hash_of(const uint8_t *bytes, uint32_t count)
{
    uint32_t hash = 2166136261;
    for (uint32_t i = 0; i < count; i++) {
        hash = (hash ^ bytes[i]) * 16777619;
    }
    return hash;
}

static bool make_room(FragmentCache *cache, uint32_t bytes)
{
    if (cache->used_bytes + bytes <= FRAGMENT_HALF_BYTES) {
        return true;
    }
    if (cache->callers[!cache->half] > 0) {
        return false;
    }
    cache->half = !cache->half;
    cache->used_bytes = 0;
    for (size_t i = 0; i < FRAGMENT_SLOTS; i++) {
        cache->slots[i].bytes = 0;
    }
    return true;
}

uint64_t fragment_cache_find(FragmentCache *cache, const uint8_t *packets, uint32_t bytes,
                             uint32_t *held)
{
    const uint32_t hash = hash_of(packets, bytes);
    FragmentSlot *slot = &cache->slots[(hash ^ hash >> 16) % FRAGMENT_SLOTS];
    if (slot->hash != hash) {
        *slot = (FragmentSlot){.hash = hash};
        return 0;
    }
    if (slot->bytes != bytes || memcmp(cache->store + slot->offset_bytes, packets, bytes) != 0) {
        if (!make_room(cache, bytes)) {
            return 0;
        }
        *slot = (FragmentSlot){hash, cache->half * FRAGMENT_HALF_BYTES + cache->used_bytes, bytes};
        memcpy(cache->store + slot->offset_bytes, packets, bytes);
        cache->used_bytes += bytes;
    }
    cache->callers[cache->half] += !(*held >> cache->half & 1);
    *held |= 1U << cache->half;
    return cache->address + slot->offset_bytes;
}

void fragment_cache_release(FragmentCache *cache, uint32_t *held)
{
    cache->callers[0] -= *held & 1;
    cache->callers[1] -= *held >> 1 & 1;
    *held = 0;
}
