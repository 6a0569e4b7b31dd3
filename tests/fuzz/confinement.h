/* Checks that running a command buffer changes no memory but what it may. */
#ifndef TESTS_FUZZ_CONFINEMENT_H
#define TESTS_FUZZ_CONFINEMENT_H

#include <stdlib.h>
#include <string.h>

#include "tests/driver/rig.h"

#define CONFINED_MACHINE "memory.video_mib=1 memory.system_mib=2 memory.aperture_mib=1 "

typedef struct Snapshot {
    const MemoryRegion *regions[2];
    uint8_t *bytes[2];
} Snapshot;

static inline Snapshot snapshot_take(const Rig *rig)
{
    const Memory *memory = &rig->machine->cards[0]->fabric.memory;
    Snapshot snapshot = {.regions = {&memory->video, &memory->system}};
    for (size_t i = 0; i < COUNT_OF(snapshot.regions); i++) {
        snapshot.bytes[i] = malloc(snapshot.regions[i]->size_bytes);
        REQUIRE(snapshot.bytes[i]);
        memcpy(snapshot.bytes[i], snapshot.regions[i]->host, snapshot.regions[i]->size_bytes);
    }
    return snapshot;
}

static inline void snapshot_exempt(Snapshot *snapshot, uint64_t address, uint64_t size_bytes)
{
    for (size_t i = 0; i < COUNT_OF(snapshot->regions); i++) {
        const MemoryRegion *region = snapshot->regions[i];
        const uint64_t offset = address - region->base;
        if (offset < region->size_bytes) {
            memcpy(snapshot->bytes[i] + offset, region->host + offset, size_bytes);
        }
    }
}

/* Frees the snapshot. */
static inline void require_confined(Snapshot *snapshot, const Device *device,
                                    const AllocationList *list)
{
    const Range *own[] = {&device->kernel->miniport_blocks[0], &device->context->fence_storage};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        snapshot_exempt(snapshot, own[i]->address, own[i]->size_bytes);
    }
    for (uint32_t i = 1; i <= list->last_index; i++) {
        const Allocation *allocation = list->uses[i].allocation;
        if (list->uses[i].written) {
            snapshot_exempt(snapshot,
                            allocation_home(allocation_root(allocation))->address +
                                allocation->offset_bytes,
                            allocation->info.size_bytes);
        }
    }
    for (size_t i = 0; i < COUNT_OF(snapshot->regions); i++) {
        const MemoryRegion *region = snapshot->regions[i];
        REQUIRE(memcmp(snapshot->bytes[i], region->host, region->size_bytes) == 0);
        free(snapshot->bytes[i]);
    }
}

#endif
