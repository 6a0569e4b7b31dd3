/* The rings: starting the command processors, submitting to them, and handling their interrupts. */
#include <inttypes.h>

#include "dmaengine/packets.h"
#include "dmaengine/registers.h"
#include "driver/miniport/adapter.h"
#include "sim/control_registers.h"
#include "sim/settings/driver_choices.h"
#include "sim/util/endian.h"

/* The deepest hardware queue, 16 submissions of 22 dwords, fits with room to spare. */
enum {
    RING_DWORDS = PAGE_BYTES / 4,
    NODE_IRQ_BITS = (1 << IRQ_BITS_PER_NODE) - 1,
};

static uint32_t cp_read(Adapter *adapter, NodeId node, uint32_t offset)
{
    return adapter_read(adapter, cp_register(node, offset));
}

static void cp_write(Adapter *adapter, NodeId node, uint32_t offset, uint32_t value)
{
    adapter_write(adapter, cp_register(node, offset), value);
}

static uint8_t *fence_of(const Adapter *adapter, NodeId node)
{
    return adapter_map(adapter, adapter->rings[node].fence_address, FENCE_BYTES);
}

void ring_start(Adapter *adapter, NodeId node, Ring ring)
{
    static const uint32_t grains[] = {
        [PREEMPT_NONE] = CP_GRAIN_WHOLE_BUFFERS,
        [PREEMPT_BUFFER] = CP_GRAIN_WHOLE_BUFFERS,
        [PREEMPT_PACKET] = CP_GRAIN_WHOLE_WORK,
        [PREEMPT_WORK] = 0,
    };
    adapter->rings[node] = ring;
    store_le32(fence_of(adapter, node), adapter_setting(adapter, "first_fence_id", 1) - 1);
    cp_write(adapter, node, CP_RING_BASE_LO, low_dword(ring.address));
    cp_write(adapter, node, CP_RING_BASE_HI, high_dword(ring.address));
    cp_write(adapter, node, CP_RING_DWORDS, RING_DWORDS);
    cp_write(adapter, node, CP_GRAIN, grains[adapter_setting(adapter, "preemption", PREEMPT_WORK)]);
    cp_write(adapter, node, CP_SINGLE_STEP, adapter_setting(adapter, "preempt_always", false));
}

static void ring_emit(Adapter *adapter, Ring *ring, Packet packet)
{
    uint8_t *dwords = adapter_map(adapter, ring->address, PAGE_BYTES);
    uint8_t bytes[PACKET_MAX_BYTES];
    packet_encode(&packet, bytes);
    for (uint32_t offset = 0; offset < packet_bytes(packet.opcode); offset += 4) {
        store_le32(dwords + (size_t)4 * ring->write_index, load_le32(bytes + offset));
        ring->write_index = (ring->write_index + 1) % RING_DWORDS;
    }
}

void kmd_submit_command(Adapter *adapter, const Submission *submission)
{
    const NodeId node = submission->node;
    const ResumePoint *resume = &submission->resume;
    const FenceSignal *signal = &submission->signal;
    Ring *ring = &adapter->rings[node];
    if (submission->length_bytes > 0) {
        const uint32_t client = submission->for_system ? CP_BLIT_CLIENT_COMPOSITOR : 0;
        ring_emit(
            adapter, ring,
            (Packet){OP_SET_REGISTER, .set_register = {cp_register(node, CP_BLIT_CLIENT), client}});
        ring_emit(
            adapter, ring,
            (Packet){OP_INDIRECT, .indirect = {submission->address, submission->length_bytes / 4,
                                               resume->actions, resume->row, resume->elapsed_ns,
                                               submission->start_bytes / 4}});
    }
    if (signal->address && submission->is_last_part) {
        const uint64_t not_before_ns = divide_round_up(signal->not_before_ps, PS_PER_NS);
        ring_emit(adapter, ring,
                  (Packet){OP_FENCE_WRITE,
                           .fence_write = {true, signal->address, signal->value, not_before_ns}});
    }
    ring_emit(adapter, ring,
              (Packet){OP_FENCE_WRITE, .fence_write = {.address = ring->fence_address,
                                                       .value = submission->fence_id}});
    ring_emit(adapter, ring, (Packet){.opcode = OP_INTERRUPT});
    cp_write(adapter, node, CP_RING_WRITE, ring->write_index);
}

void kmd_preempt_command(Adapter *adapter, NodeId node)
{
    cp_write(adapter, node, CP_PREEMPT, 1);
}

CompletedFence kmd_query_current_fence(Adapter *adapter, NodeId node)
{
    const uint8_t *fence = fence_of(adapter, node);
    return (CompletedFence){load_le32(fence), load_le64(fence + FENCE_TIME_OFFSET) * PS_PER_NS};
}

void kmd_collect_dbg_info(Adapter *adapter, NodeId node)
{
    const FaultInfo *fault = fault_info(cp_read(adapter, node, CP_FAULT_CODE));
    const uint64_t buffer = adapter_read64(adapter, cp_register(node, CP_FAULT_BUFFER_LO));
    const uint32_t offset_bytes = cp_read(adapter, node, CP_FAULT_OFFSET);
    /* The registers do not give the buffer's length, so the record ends a packet past the fault. */
    uint32_t byte_count = offset_bytes + PACKET_MAX_BYTES;
    while (byte_count > offset_bytes && !adapter_map(adapter, buffer, byte_count)) {
        byte_count -= 4;
    }
    const BadBufferRecord record = {BUFFER_DMA,  adapter_map(adapter, buffer, byte_count),
                                    byte_count,  offset_bytes,
                                    fault->name, fault->meaning,
                                    buffer};
    adapter_log_bad_buffer(adapter, &record);
    adapter_message(adapter, STATUS_SUCCESS,
                    "GPU fault %s at byte %u of the buffer at %#" PRIx64 ": %s", fault->name,
                    offset_bytes, buffer, fault->meaning);
}

/* A preemption or a fault that is still pending is cleared, since the reset has overtaken it. */
static bool reset_node(Adapter *adapter, NodeId node, uint32_t reset_register)
{
    cp_write(adapter, node, reset_register, 1);
    adapter_write(adapter, IRQ_BASE + IRQ_STATUS,
                  (uint32_t)(IRQ_STATUS_PREEMPTED | IRQ_STATUS_FAULT) << IRQ_BITS_PER_NODE * node);
    return cp_read(adapter, node, CP_STATUS) == 0;
}

Status kmd_reset_engine(Adapter *adapter, NodeId node)
{
    return reset_node(adapter, node, CP_RESET) ? STATUS_SUCCESS
                                               : STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE;
}

void kmd_reset_from_timeout(Adapter *adapter)
{
    for (NodeId node = 0; node < NODE_COUNT; node++) {
        reset_node(adapter, node, CP_ADAPTER_RESET);
    }
}

static void notify(const Adapter *adapter, InterruptData data)
{
    adapter->kernel.DxgkCbNotifyInterrupt(adapter->kernel.device_handle, &data);
}

static void notify_node(Adapter *adapter, NodeId node, uint32_t bits)
{
    if (bits & (IRQ_STATUS_COMMAND | IRQ_STATUS_FENCE)) {
        notify(adapter, (InterruptData){INTERRUPT_DMA_COMPLETED, .unit = node});
    }
    if (bits & IRQ_STATUS_PREEMPTED) {
        const ResumePoint resume = {cp_read(adapter, node, CP_RESUME_ACTIONS),
                                    cp_read(adapter, node, CP_RESUME_ROW),
                                    cp_read(adapter, node, CP_RESUME_NS)};
        notify(adapter, (InterruptData){INTERRUPT_DMA_PREEMPTED, node, resume});
    }
    if (bits & IRQ_STATUS_FAULT) {
        notify(adapter, (InterruptData){INTERRUPT_DMA_FAULTED, .unit = node});
    }
}

void kmd_interrupt_routine(Adapter *adapter)
{
    const uint32_t status = adapter_read(adapter, IRQ_BASE + IRQ_STATUS);
    adapter_write(adapter, IRQ_BASE + IRQ_STATUS, status);
    for (NodeId node = 0; node < NODE_COUNT; node++) {
        notify_node(adapter, node, status >> IRQ_BITS_PER_NODE * node & NODE_IRQ_BITS);
    }
    for (uint32_t head = 0; head < MAX_HEADS; head++) {
        if (status & IRQ_OF_HEAD(VSYNC, head)) {
            notify(adapter, (InterruptData){INTERRUPT_CRTC_VSYNC, .unit = head});
        }
        if (status & IRQ_OF_HEAD(FLIP, head)) {
            notify(adapter, (InterruptData){INTERRUPT_IMMEDIATE_FLIP, .unit = head});
        }
        if (status & IRQ_OF_HEAD(UNDERRUN, head)) {
            notify(adapter, (InterruptData){INTERRUPT_UNDERRUN, .unit = head});
        }
    }
    adapter->kernel.DxgkCbQueueDpc(adapter->kernel.device_handle);
}
