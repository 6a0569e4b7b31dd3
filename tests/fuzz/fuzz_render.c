/* Whatever Render accepts changes no memory outside the allocations listed for writing. */
#include <stdlib.h>
#include <string.h>

#include "tests/driver/rig.h"
#include "tests/fuzz/fuzz.h"

enum {
    /* In each segment: one only listed, one listed for writing, and one not listed. */
    ALLOCATIONS = 6,
    MAX_COMMAND_BYTES = 4096,
};

/* Ends before the first refresh does, to keep an input cheap. */
#define RUN_PS (10 * PS_PER_MS)

static uint8_t *bytes_of(const Machine *machine, const Range *range)
{
    return memory_map(&machine->fabric.memory, range->address, range->size_bytes);
}

static void require_unchanged(const MemoryRegion *region, uint8_t *before, const Range **exempt)
{
    for (; *exempt; exempt++) {
        const uint64_t offset = (*exempt)->address - region->base;
        if (offset < region->size_bytes) {
            memcpy(before + offset, region->host + offset, (*exempt)->size_bytes);
        }
    }
    REQUIRE(memcmp(before, region->host, region->size_bytes) == 0);
}

static void run_and_compare(Machine *machine, const Range **exempt)
{
    const Memory *memory = &machine->fabric.memory;
    uint8_t *before = malloc(2 * MIB);
    REQUIRE(before);
    memcpy(before, memory->video.host, MIB);
    memcpy(before + MIB, memory->system.host, MIB);
    Error error;
    REQUIRE(sim_run(machine_sim(machine), RUN_PS, &error));
    require_unchanged(&memory->video, before, exempt);
    require_unchanged(&memory->system, before + MIB, exempt);
    free(before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Rig *rig = rig_create("memory.video_mib=1 memory.system_mib=1 driver.dma_buffer_bytes=256");
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *allocations[ALLOCATIONS];
    AllocationList list = {0};
    Random random = {1};
    for (uint32_t i = 0; i < ALLOCATIONS; i++) {
        const AllocationDesc desc = {32, 32, FORMAT_B8G8R8A8, .cpu_visible = i >= ALLOCATIONS / 2};
        REQUIRE(allocation_create(&rig->kernel->memory, &desc, &allocations[i]) == STATUS_SUCCESS);
        random_fill(&random, bytes_of(rig->machine, &allocations[i]->storage), PAGE_BYTES);
        if (i % 3 != 2) {
            allocation_list_add(&list, allocations[i], i % 3 == 1);
        }
    }
    const uint32_t command_bytes = (uint32_t)MIN(size, MAX_COMMAND_BYTES);
    if (context_render(device->context, data, command_bytes, &list) == STATUS_SUCCESS) {
        const Range *exempt[] = {&allocations[1]->storage, &allocations[4]->storage,
                                 &rig->kernel->miniport_storage, NULL};
        run_and_compare(rig->machine, exempt);
    } else {
        REQUIRE(list_is_empty(&device->context->queued));
    }
    allocation_list_clear(&list);
    for (uint32_t i = 0; i < ALLOCATIONS; i++) {
        allocation_release(allocations[i]);
    }
    device_destroy(device);
    machine_destroy(rig->machine);
    free(rig);
    return 0;
}
