/* The rings: starting the command processors, feeding them, and hearing back from them. */
#include <inttypes.h>

#include "dmaengine/packets.h"
#include "driver/miniport/miniport.h"
#include "sim/util/endian.h"

/* The deepest hardware queue, 16 submissions of 22 dwords, fits with room to spare. */
enum {
    RING_DWORDS = PAGE_BYTES / 4,
    NODE_IRQ_BITS = (1 << IRQ_BITS_A_NODE) - 1,
};

static uint32_t cp_read(Miniport *miniport, NodeId node, uint32_t offset)
{
    return register_read(&miniport->fabric->bus, cp_register(node, offset));
}

static void cp_write(Miniport *miniport, NodeId node, uint32_t offset, uint32_t value)
{
    register_write(&miniport->fabric->bus, cp_register(node, offset), value);
}

static uint8_t *fence_of(const Miniport *miniport, NodeId node)
{
    return memory_map(&miniport->fabric->memory, miniport->rings[node].fence_address, FENCE_BYTES);
}

static void start_node(Miniport *miniport, NodeId node, Ring ring)
{
    static const uint32_t grains[] = {
        [PREEMPT_NONE] = CP_GRAIN_WHOLE_BUFFERS,
        [PREEMPT_BUFFER] = CP_GRAIN_WHOLE_BUFFERS,
        [PREEMPT_PACKET] = CP_GRAIN_WHOLE_WORK,
        [PREEMPT_WORK] = 0,
    };
    const Settings *settings = &miniport->fabric->sim.settings;
    miniport->rings[node] = ring;
    store_le32(fence_of(miniport, node), settings->driver_first_fence_id - 1);
    register_write64(&miniport->fabric->bus, cp_register(node, CP_RING_BASE_LO), ring.address);
    cp_write(miniport, node, CP_RING_DWORDS, RING_DWORDS);
    cp_write(miniport, node, CP_GRAIN, grains[settings->driver_preemption]);
    cp_write(miniport, node, CP_SINGLE_STEP, settings->driver_preempt_always);
}

void miniport_start(Miniport *miniport, Fabric *fabric, uint64_t private_address)
{
    const uint64_t fences_address = private_address + (uint64_t)NODE_COUNT * PAGE_BYTES;
    *miniport = (Miniport){.fabric = fabric, .dummy_address = fences_address + PAGE_BYTES};
    for (NodeId node = 0; node < NODE_COUNT; node++) {
        start_node(miniport, node,
                   (Ring){private_address + (uint64_t)node * PAGE_BYTES,
                          .fence_address = fences_address + (uint64_t)node * FENCE_BYTES});
    }
    fragment_cache_init(&miniport->fragments, &fabric->memory,
                        miniport->dummy_address + PAGE_BYTES);
    register_write(&fabric->bus, IRQ_BASE + IRQ_ENABLE, UINT32_MAX);
}

static void put(Miniport *miniport, Ring *ring, Packet packet)
{
    uint8_t *dwords = memory_map(&miniport->fabric->memory, ring->address, PAGE_BYTES);
    uint8_t bytes[PACKET_MAX_BYTES];
    packet_encode(&packet, bytes);
    for (uint32_t offset = 0; offset < packet_bytes(packet.opcode); offset += 4) {
        store_le32(dwords + (size_t)4 * ring->write_index, load_le32(bytes + offset));
        ring->write_index = (ring->write_index + 1) % RING_DWORDS;
    }
}

void miniport_submit(Miniport *miniport, const Submission *submission)
{
    const NodeId node = submission->node;
    const ResumePoint *resume = &submission->resume;
    const FenceSignal *signal = &submission->signal;
    Ring *ring = &miniport->rings[node];
    if (submission->length_bytes > 0) {
        const uint32_t client = submission->for_system ? CP_BLIT_CLIENT_COMPOSITOR : 0;
        put(miniport, ring,
            (Packet){OP_SET_REGISTER, .set_register = {cp_register(node, CP_BLIT_CLIENT), client}});
        put(miniport, ring,
            (Packet){OP_INDIRECT, .indirect = {submission->address, submission->length_bytes / 4,
                                               resume->actions, resume->row, resume->elapsed_ns,
                                               submission->start_bytes / 4}});
    }
    if (signal->address && submission->is_last_part) {
        const uint64_t not_before_ns = divide_round_up(signal->not_before_ps, PS_PER_NS);
        put(miniport, ring,
            (Packet){OP_FENCE_WRITE,
                     .fence_write = {true, signal->address, signal->value, not_before_ns}});
    }
    put(miniport, ring,
        (Packet){OP_FENCE_WRITE,
                 .fence_write = {.address = ring->fence_address, .value = submission->fence_id}});
    put(miniport, ring, (Packet){.opcode = OP_INTERRUPT});
    cp_write(miniport, node, CP_RING_WRITE, ring->write_index);
}

void miniport_preempt(Miniport *miniport, NodeId node)
{
    cp_write(miniport, node, CP_PREEMPT, 1);
}

CompletedFence miniport_query_fence(const Miniport *miniport, NodeId node)
{
    const uint8_t *fence = fence_of(miniport, node);
    return (CompletedFence){load_le32(fence), load_le64(fence + FENCE_TIME_OFFSET) * PS_PER_NS};
}

void miniport_explain_fault(Miniport *miniport, NodeId node)
{
    const FaultInfo *fault = fault_info(cp_read(miniport, node, CP_FAULT_CODE));
    const uint64_t buffer =
        register_read64(&miniport->fabric->bus, cp_register(node, CP_FAULT_BUFFER_LO));
    const uint32_t offset_bytes = cp_read(miniport, node, CP_FAULT_OFFSET);
    /* The registers do not give the buffer's length, so the record ends a packet past the fault. */
    const Memory *memory = &miniport->fabric->memory;
    uint32_t byte_count = offset_bytes + PACKET_MAX_BYTES;
    while (byte_count > offset_bytes && !memory_map(memory, buffer, byte_count)) {
        byte_count -= 4;
    }
    const BadBufferRecord record = {BUFFER_DMA,  memory_map(memory, buffer, byte_count),
                                    byte_count,  offset_bytes,
                                    fault->name, fault->meaning,
                                    buffer};
    sim_emit(&miniport->fabric->sim, (ProbeEvent){PROBE_BAD_BUFFER, .bad_buffer = &record});
    driver_message(&miniport->fabric->sim,
                   "GPU fault %s at byte %u of the buffer at %#" PRIx64 ": %s", fault->name,
                   offset_bytes, buffer, fault->meaning);
}

/* What the node had to say before a reset no longer holds. */
static bool reset_node(Miniport *miniport, NodeId node, uint32_t reset_register)
{
    cp_write(miniport, node, reset_register, 1);
    register_write(&miniport->fabric->bus, IRQ_BASE + IRQ_STATUS,
                   (uint32_t)(IRQ_STATUS_PREEMPTED | IRQ_STATUS_FAULT) << IRQ_BITS_A_NODE * node);
    miniport->report.nodes[node] = (NodeReport){0};
    return cp_read(miniport, node, CP_STATUS) == 0;
}

bool miniport_reset_engine(Miniport *miniport, NodeId node)
{
    return reset_node(miniport, node, CP_RESET);
}

void miniport_reset_adapter(Miniport *miniport)
{
    for (NodeId node = 0; node < NODE_COUNT; node++) {
        reset_node(miniport, node, CP_ADAPTER_RESET);
    }
}

void miniport_interrupt(Miniport *miniport)
{
    InterruptReport *report = &miniport->report;
    RegisterBus *bus = &miniport->fabric->bus;
    const uint32_t status = register_read(bus, IRQ_BASE + IRQ_STATUS);
    register_write(bus, IRQ_BASE + IRQ_STATUS, status);
    for (NodeId node = 0; node < NODE_COUNT; node++) {
        const uint32_t bits = status >> IRQ_BITS_A_NODE * node & NODE_IRQ_BITS;
        if (bits & IRQ_STATUS_PREEMPTED) {
            report->nodes[node].preempted = true;
            report->nodes[node].resume = (ResumePoint){cp_read(miniport, node, CP_RESUME_ACTIONS),
                                                       cp_read(miniport, node, CP_RESUME_ROW),
                                                       cp_read(miniport, node, CP_RESUME_NS)};
        }
        report->nodes[node].faulted |= (bits & IRQ_STATUS_FAULT) != 0;
    }
    report->vsync_sources |= (status & IRQ_STATUS_VSYNC) >> IRQ_STATUS_VSYNC_SHIFT;
    report->flip_sources |= (status & IRQ_STATUS_FLIP) >> IRQ_STATUS_FLIP_SHIFT;
    report->underrun_sources |= (status & IRQ_STATUS_UNDERRUN) >> IRQ_STATUS_UNDERRUN_SHIFT;
}
