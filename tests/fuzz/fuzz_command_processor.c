/*
 * Any DMA buffer stays inside simulated memory and leaves a processor that a reset brings back.
 * The first byte picks the moment of a preemption, and the buffer follows.
 */
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || size > 4 * KIB) {
        return 0;
    }
    Rig *rig = rig_create("memory.video_mib=1 memory.system_mib=1", true);
    rig_set_mode(rig, &(VideoTiming){1000000, {16, 8, 8, 8}, {16, 3, 3, 3}});
    memcpy(rig_bytes(rig, RIG_BUFFER, size), data + 1, size - 1);
    rig_submit(rig, PACKET_LIST(PACKET(INDIRECT, indirect, .address = RIG_BUFFER,
                                       .dwords = (uint32_t)(size - 1) / 4)));
    rig_run_for(rig, data[0] * PS_PER_US);
    rig_write(rig, CP_BASE + CP_PREEMPT, 1);
    rig_run_to(rig, PS_PER_MS);
    const bool halted = rig_read(rig, CP_BASE + CP_STATUS) & CP_STATUS_HALTED;
    REQUIRE(halted == (rig_read(rig, CP_BASE + CP_FAULT_CODE) != FAULT_NONE));

    /* Posted fences outlive a reset and may land on the ring, so the probe needs no memory. */
    const uint64_t answered = rig->fabric.counters.preemptions;
    rig_write(rig, CP_BASE + CP_RESET, 1);
    rig_write(rig, CP_BASE + CP_PREEMPT, 1);
    rig_drain(rig);
    REQUIRE(rig->fabric.counters.preemptions == answered + 1);
    rig_destroy(rig);
    return 0;
}
