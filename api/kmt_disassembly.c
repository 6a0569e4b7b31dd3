/* The public disassembler. It is here because the driver's upper layers know no packets. */
#include "dmaengine/packets.h"
#include "flipsim/render_km.h"

FsResult fs_kmt_disassemble_packet(const void *dma_buffer, uint32_t size_bytes,
                                   uint32_t *offset_bytes, FsMessage *text)
{
    if ((size_bytes > 0 && !dma_buffer) || !offset_bytes || !text) {
        return FS_ERR_INVALIDCALL;
    }
    text->text[0] = '\0';
    if (*offset_bytes >= size_bytes) {
        return FS_ERR_NOTFOUND;
    }
    Packet packet;
    if (packet_decode((const uint8_t *)dma_buffer + *offset_bytes, size_bytes - *offset_bytes,
                      &packet) != DECODE_OK) {
        return FS_STATUS_ILLEGAL_INSTRUCTION;
    }
    packet_disassemble(&packet, text->text, sizeof text->text);
    *offset_bytes += packet_bytes(packet.opcode);
    return FS_OK;
}
