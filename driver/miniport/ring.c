/* The ring: starting the command processor, feeding it, and hearing back from it. */
#include <inttypes.h>

#include "dmaengine/packets.h"
#include "dmaengine/registers.h"
#include "driver/miniport/miniport.h"
#include "sim/util/endian.h"

/* The deepest hardware queue, 16 submissions of 22 dwords, fits with room to spare. */
enum {
    RING_DWORDS = PAGE_BYTES / 4
};

static uint32_t cp_read(Miniport *miniport, uint32_t offset)
{
    return register_read(&miniport->fabric->bus, CP_BASE + offset);
}

static void cp_write(Miniport *miniport, uint32_t offset, uint32_t value)
{
    register_write(&miniport->fabric->bus, CP_BASE + offset, value);
}

void miniport_start(Miniport *miniport, Fabric *fabric, uint64_t private_address)
{
    *miniport = (Miniport){
        .fabric = fabric,
        .ring_address = private_address,
        .fence_address = private_address + PAGE_BYTES,
    };
    fragment_cache_init(&miniport->fragments, &fabric->memory,
                        miniport->fence_address + PAGE_BYTES);
    register_write64(&fabric->bus, CP_BASE + CP_RING_BASE_LO, miniport->ring_address);
    cp_write(miniport, CP_RING_DWORDS, RING_DWORDS);
    register_write(&fabric->bus, IRQ_BASE + IRQ_ENABLE, UINT32_MAX);
}

static void put(Miniport *miniport, Packet packet)
{
    uint8_t *ring = memory_map(&miniport->fabric->memory, miniport->ring_address, PAGE_BYTES);
    uint8_t bytes[PACKET_MAX_BYTES];
    packet_encode(&packet, bytes);
    for (uint32_t offset = 0; offset < packet_bytes(packet.opcode); offset += 4) {
        store_le32(ring + (size_t)4 * miniport->ring_write_index, load_le32(bytes + offset));
        miniport->ring_write_index = (miniport->ring_write_index + 1) % RING_DWORDS;
    }
}

void miniport_submit(Miniport *miniport, const Submission *submission)
{
    const ResumePoint *resume = &submission->resume;
    const FenceSignal *signal = &submission->signal;
    if (submission->length_bytes > 0) {
        const uint32_t client = submission->for_compositor ? CP_BLIT_CLIENT_COMPOSITOR : 0;
        put(miniport,
            (Packet){OP_SET_REGISTER, .set_register = {CP_BASE + CP_BLIT_CLIENT, client}});
        put(miniport, (Packet){OP_INDIRECT,
                               .indirect = {submission->address, submission->length_bytes / 4,
                                            resume->actions, resume->row, resume->elapsed_ns, 0}});
    }
    if (signal->address) {
        const uint64_t not_before_ns = divide_round_up(signal->not_before_ps, PS_PER_NS);
        put(miniport, (Packet){OP_FENCE_WRITE, .fence_write = {true, signal->address, signal->value,
                                                               not_before_ns}});
    }
    put(miniport, (Packet){OP_FENCE_WRITE, .fence_write = {.address = miniport->fence_address,
                                                           .value = submission->fence_id}});
    put(miniport, (Packet){.opcode = OP_INTERRUPT});
    cp_write(miniport, CP_RING_WRITE, miniport->ring_write_index);
}

void miniport_preempt(Miniport *miniport)
{
    cp_write(miniport, CP_PREEMPT, 1);
}

void miniport_reset_engine(Miniport *miniport)
{
    const FaultInfo *fault = fault_info(cp_read(miniport, CP_FAULT_CODE));
    const uint64_t buffer = register_read64(&miniport->fabric->bus, CP_BASE + CP_FAULT_BUFFER_LO);
    driver_message(&miniport->fabric->sim,
                   "GPU fault %s at byte %u of the buffer at %#" PRIx64 ": %s", fault->name,
                   cp_read(miniport, CP_FAULT_OFFSET), buffer, fault->meaning);
    cp_write(miniport, CP_RESET, 1);
}

void miniport_interrupt(Miniport *miniport, InterruptReport *report)
{
    Fabric *fabric = miniport->fabric;
    const uint32_t status = register_read(&fabric->bus, IRQ_BASE + IRQ_STATUS);
    register_write(&fabric->bus, IRQ_BASE + IRQ_STATUS, status);

    report->completed_fence_id =
        load_le32(memory_map(&fabric->memory, miniport->fence_address, FENCE_BYTES));
    if (status & IRQ_STATUS_PREEMPTED) {
        report->preempted = true;
        report->resume =
            (ResumePoint){cp_read(miniport, CP_RESUME_ACTIONS), cp_read(miniport, CP_RESUME_ROW),
                          cp_read(miniport, CP_RESUME_NS)};
    }
    report->faulted |= (status & IRQ_STATUS_FAULT) != 0;
    report->vsync_sources |= (status & IRQ_STATUS_VSYNC) >> IRQ_STATUS_VSYNC_SHIFT;
    report->flip_sources |= (status & IRQ_STATUS_FLIP) >> IRQ_STATUS_FLIP_SHIFT;
}
