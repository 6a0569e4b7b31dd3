/* DxgkDdiBuildPagingBuffer: turns the memory manager's operations into packets for the copy node.
 */
#include "driver/miniport/adapter.h"
#include "driver/miniport/encoder.h"

/* A paging packet cannot be preempted, so a long operation is split into pieces. */
enum {
    PIECE_PAGES = 1024
};

static Packet packet_for(const Adapter *adapter, const PagingOperation *operation,
                         uint64_t offset_bytes, uint32_t pages)
{
    const uint64_t in_segment = operation->segment_address + offset_bytes;
    const uint64_t in_system = operation->system_address + offset_bytes;
    const uint32_t bytes = pages * PAGE_BYTES;
    switch (operation->kind) {
    case PAGING_TRANSFER_IN:
        return (Packet){OP_TRANSFER, .transfer = {in_segment, in_system, bytes}};
    case PAGING_TRANSFER_OUT:
        return (Packet){OP_TRANSFER, .transfer = {in_system, in_segment, bytes}};
    case PAGING_FILL:
        return (Packet){OP_FILL_MEMORY, .fill_memory = {in_segment, bytes, 0}};
    case PAGING_DISCARD:
        return (Packet){OP_DISCARD, .discard = {in_segment, bytes}};
    case PAGING_MAP:
        return (Packet){OP_MAP, .map = {in_segment, in_system, pages}};
    case PAGING_UNMAP:
        break;
    }
    return (Packet){OP_UNMAP, .unmap = {in_segment, adapter->dummy_address, pages}};
}

Status kmd_build_paging_buffer(Adapter *adapter, const PagingOperation *operation,
                               uint32_t *multipass_offset, DmaContents *dma)
{
    const uint32_t page_count = low_dword(operation->size_bytes / PAGE_BYTES);
    while (*multipass_offset < page_count) {
        const uint32_t pages = MIN(page_count - *multipass_offset, PIECE_PAGES);
        const Packet packet =
            packet_for(adapter, operation, (uint64_t)*multipass_offset * PAGE_BYTES, pages);
        if (!encoder_emit(&(Encoder){.dma = dma}, &(EngineState){0}, &packet)) {
            return STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER;
        }
        *multipass_offset += pages;
    }
    return STATUS_SUCCESS;
}
