#include "dmaengine/fence_unit.h"

#include <string.h>

#include "sim/util/endian.h"

static void schedule_next(FenceUnit *unit)
{
    if (!unit->writing && unit->count > 0) {
        timer_arm(&unit->due, unit->queue[0].due_ps);
    }
}

static void start_write(void *context)
{
    FenceUnit *unit = context;
    const PostedFence *fence = &unit->queue[0];
    store_le64(unit->bytes, fence->value);
    store_le64(unit->bytes + FENCE_TIME_OFFSET, fence->due_ps / PS_PER_NS);
    unit->writing = true;
    transfer_start(&unit->transfer,
                   (MemoryRun){.address = fence->address, .bytes = FENCE_BYTES, .write = true},
                   unit->bytes);
}

static void write_landed(void *context)
{
    FenceUnit *unit = context;
    const PostedFence fence = unit->queue[0];
    memmove(unit->queue, unit->queue + 1, --unit->count * sizeof *unit->queue);
    unit->writing = false;
    schedule_next(unit);
    if (fence.interrupt) {
        interrupts_raise(&unit->fabric->interrupts, unit->interrupt_bit);
    }
    if (fence.awaited) {
        callback_invoke(unit->awaited_landed);
    }
}

void fence_unit_init(FenceUnit *unit, Fabric *fabric, uint32_t interrupt_bit,
                     Callback awaited_landed)
{
    *unit = (FenceUnit){
        .fabric = fabric, .interrupt_bit = interrupt_bit, .awaited_landed = awaited_landed};
    timer_init(&unit->due, &fabric->sim, start_write, unit);
    transfer_init(&unit->transfer, &fabric->memory, CLIENT_COMMAND, (Callback){write_landed, unit});
}

bool fence_unit_post(FenceUnit *unit, PostedFence fence)
{
    if (unit->count == FENCE_UNIT_DEPTH) {
        return false;
    }
    /* Nothing is due before now, so a write in progress stays first. */
    fence.due_ps = MAX(fence.due_ps, sim_now_ps(&unit->fabric->sim));
    size_t place = unit->count++;
    for (; place > 0 && unit->queue[place - 1].due_ps > fence.due_ps; place--) {
        unit->queue[place] = unit->queue[place - 1];
    }
    unit->queue[place] = fence;
    schedule_next(unit);
    return true;
}

void fence_unit_stop_awaiting(FenceUnit *unit)
{
    for (size_t i = 0; i < unit->count; i++) {
        unit->queue[i].awaited = false;
    }
}
