/* Whatever Render accepts changes no memory outside the allocations listed for writing. */
#include <stdlib.h>

#include "tests/fuzz/confinement.h"
#include "tests/fuzz/fuzz.h"

enum {
    /* In each segment: one only listed, one listed for writing, and one not listed. */
    ALLOCATIONS = 6,
    MAX_COMMAND_BYTES = 4096,
};

/* Ends before the first refresh does, to keep an input cheap. */
#define RUN_PS (10 * PS_PER_MS)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Rig *rig = rig_create(CONFINED_MACHINE "driver.dma_buffer_bytes=256");
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *allocations[ALLOCATIONS];
    AllocationList list = {0};
    Random random = {1};
    for (uint32_t i = 0; i < ALLOCATIONS; i++) {
        const AllocationDesc desc = {32, 32, FORMAT_B8G8R8A8, .cpu_visible = i >= ALLOCATIONS / 2};
        REQUIRE(allocation_create(&rig->kernel->memory, &desc, &allocations[i]) == STATUS_SUCCESS);
        rig_make_resident(rig, allocations[i]);
        random_fill(&random,
                    memory_map_for_processor(&rig->machine->cards[0]->fabric.memory,
                                             allocation_home(allocations[i])->address, PAGE_BYTES),
                    PAGE_BYTES);
        if (i % 3 != 2) {
            allocation_list_add(&list, allocations[i], i % 3 == 1);
        }
    }

    const uint32_t command_bytes = (uint32_t)MIN(size, MAX_COMMAND_BYTES);
    if (context_render(device->context, data, command_bytes, &list) == STATUS_SUCCESS) {
        Snapshot before = snapshot_take(rig);
        rig_run_to(rig, RUN_PS);
        require_confined(&before, device, &list);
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
