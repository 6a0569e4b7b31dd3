/*
 * Whatever RenderKm accepts runs without a fault, and changes no memory outside the allocations
 * listed for writing. In the input, pSubRects is an offset from the start of its command.
 */
#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"
#include "tests/driver/gdi_bench.h"
#include "tests/fuzz/confinement.h"
#include "tests/fuzz/fuzz.h"

enum {
    MAX_COMMAND_BYTES = 4096
};

static void fix_pointers(uint8_t *commands, size_t size)
{
    static const uint32_t pointer_at[] = {0, 56, 32, 56, 56, 0, 56, 64};
    for (size_t at = 0; at + GDI_HEADER_BYTES <= size;) {
        uint8_t *command = commands + at;
        const uint32_t opcode = load_le32(command);
        const uint32_t field = opcode < COUNT_OF(pointer_at) ? pointer_at[opcode] : 0;
        if (field && at + field + 8 <= size) {
            store_le64(command + field, load_le64(command + field) + (uintptr_t)command);
        }
        at += MAX(load_le32(command + 4), GDI_HEADER_BYTES);
    }
}

static void run_and_compare(Bench *bench)
{
    Snapshot before = snapshot_take(bench->rig);
    REQUIRE(BLOCKING(gdi_finish, bench->gdi) == STATUS_SUCCESS &&
            bench->rig->sim->counters->faults == 0);
    require_confined(&before, bench->device, &bench->list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || size > MAX_COMMAND_BYTES) {
        return 0;
    }
    Bench *bench = bench_create(CONFINED_MACHINE "driver.dma_buffer_bytes=128");
    /* Entry 7 is EXISTINGSYSMEM, in the middle of memory that is not listed. */
    Allocation *owner = rig_canvas(bench->rig, SIDE, SIDE);
    Allocation *wrapped = NULL;
    REQUIRE(gdi_wrap_memory(bench->gdi, owner,
                            (Surface){100, 72, 16, 16, .format = FORMAT_B8G8R8X8},
                            &wrapped) == STATUS_SUCCESS);
    allocation_list_add(&bench->list, wrapped, true);
    rig_make_resident(bench->rig, owner);
    uint8_t *commands = malloc(size);
    REQUIRE(commands);
    memcpy(commands, data, size);
    fix_pointers(commands, size);
    Context *context = bench->device->context;
    const Status status = context_render_km(context, commands, (uint32_t)size, &bench->list);
    free(commands);
    if (status == STATUS_SUCCESS) {
        run_and_compare(bench);
    } else {
        REQUIRE(list_is_empty(&context->queued) && bench->rig->message[0]);
    }
    allocation_release(wrapped);
    allocation_release(owner);
    bench_destroy(bench);
    return 0;
}
