#include "dmaengine/copy_packets.h"

static Extent line_at(uint64_t address, uint32_t bytes)
{
    return (Extent){address, bytes, 1, 0};
}

static Fault start_job(CopyEngine *engine, CopyJob job, Callback done)
{
    return copy_engine_start(engine, &job, done) ? FAULT_NONE : FAULT_BAD_ADDRESS;
}

static Fault copy_rectangle(CopyEngine *engine, const DrawState *state, const Packet *packet,
                            Callback done)
{
    const Blit blit = blit_from_packet(state, packet);
    SurfaceView target;
    SurfaceView source;
    SurfaceError error = surface_view(engine->memory, &blit.target, blit.target_rect, &target);
    if (error == SURFACE_OK) {
        error = surface_view(engine->memory, &blit.source, blit.source_rect, &source);
    }
    if (error == SURFACE_OK &&
        (source.format != target.format || target.tiled || target.chroma_bytes)) {
        error = SURFACE_BAD_FORMAT;
    }
    if (error != SURFACE_OK) {
        return surface_fault(error);
    }
    return start_job(engine,
                     (CopyJob){view_rows_extent(&target, 0, target.height),
                               view_rows_extent(&source, 0, source.height), .client = CLIENT_COPY},
                     done);
}

static Fault finish_if(bool succeeded, Callback done)
{
    if (succeeded) {
        callback_invoke(done);
    }
    return succeeded ? FAULT_NONE : FAULT_BAD_ADDRESS;
}

Fault copy_packet_start(CopyEngine *engine, const DrawState *state, const Packet *packet,
                        Callback done)
{
    Memory *memory = engine->memory;
    switch (packet->opcode) {
    case OP_TRANSFER:
        return start_job(engine,
                         (CopyJob){line_at(packet->transfer.address, packet->transfer.bytes),
                                   line_at(packet->transfer.source, packet->transfer.bytes),
                                   .client = CLIENT_PAGING},
                         done);
    case OP_FILL_MEMORY:
        return start_job(engine,
                         (CopyJob){line_at(packet->fill_memory.address, packet->fill_memory.bytes),
                                   .pattern = packet->fill_memory.pattern, CLIENT_PAGING},
                         done);
    case OP_DISCARD:
        return finish_if(memory_map(memory, packet->discard.address, packet->discard.bytes), done);
    case OP_MAP:
        return finish_if(memory_map_pages(memory, packet->map.address, packet->map.pages,
                                          packet->map.system_address, PAGE_BYTES),
                         done);
    case OP_UNMAP:
        return finish_if(memory_map_pages(memory, packet->unmap.address, packet->unmap.pages,
                                          packet->unmap.dummy_address, 0),
                         done);
    case OP_COPY:
        return copy_rectangle(engine, state, packet, done);
    default:
        return FAULT_WRONG_NODE;
    }
}
