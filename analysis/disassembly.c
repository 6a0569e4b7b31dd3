#include "analysis/disassembly.h"

#include <inttypes.h>

#include "board/machine.h"
#include "dmaengine/packets.h"
#include "sim/util/endian.h"
#include "sim/util/text.h"

enum {
    LINE_BYTES = 512
};

void disassemble_gdi_command(FILE *out, const GdiRecord *record)
{
    char line[LINE_BYTES];
    gdi_command_disassemble(record->command, line, sizeof line);
    fprintf(out, "command +0x%04x %s\n", record->offset_bytes, line);
    for (size_t i = 0; i < record->command->sub_rect_count; i++) {
        const Rect rect = gdi_rect_read(record->sub_rects + i * GDI_RECT_BYTES);
        fprintf(out, "  sub-rectangle %zu " RECT_FORMAT "\n", i, RECT_VALUES(rect));
    }
}

/* Prints the packet at `*offset` and steps over it. False at the end. */
static bool print_packet(FILE *out, const uint8_t *bytes, uint32_t count, uint32_t *offset,
                         int indent, Packet *packet)
{
    char line[LINE_BYTES];
    if (!bytes || packet_decode(bytes + *offset, count - *offset, packet) != DECODE_OK) {
        return false;
    }
    packet_disassemble(packet, line, sizeof line);
    fprintf(out, "%*spacket +0x%04x %s\n", indent, "", *offset, line);
    *offset += packet_bytes(packet->opcode);
    return true;
}

static void disassemble_fragment(FILE *out, const Memory *memory, IndirectPacket call)
{
    const uint8_t *bytes = memory_map(memory, call.address, UINT64_C(4) * call.dwords);
    Packet packet;
    for (uint32_t offset = 0; print_packet(out, bytes, 4 * call.dwords, &offset, 4, &packet);) {
    }
}

static void disassemble_buffer(FILE *out, const Memory *memory, const DmaRecord *record,
                               double time_ms)
{
    const Submission *submission = record->submission;
    const DmaContents *dma = record->contents;
    fprintf(out, "DMA buffer time_ms=%.6f fence=%u address=0x%" PRIx64 " bytes=%u sender=%s\n",
            time_ms, submission->fence_id, submission->address, submission->length_bytes,
            submission->for_system ? "system" : "application");
    Packet packet;
    for (uint32_t offset = 0;
         print_packet(out, dma->bytes, submission->length_bytes, &offset, 2, &packet);) {
        if (packet.opcode == OP_INDIRECT) {
            disassemble_fragment(out, memory, packet.indirect);
        }
    }
    for (const PatchLocation *patch = dma->patches; patch < dma->patches + dma->patch_count;
         patch++) {
        const AllocationListEntry *entry = &dma->allocations[patch->allocation_index];
        fprintf(out,
                "  patch AllocationIndex=%u SlotId=%u DriverId=%u AllocationOffset=%u "
                "PatchOffset=0x%04x SplitOffset=0x%04x"
                " -> SegmentId=%u PhysicalAddress=0x%" PRIx64 " WriteOperation=%d\n",
                patch->allocation_index, patch->slot_id, patch->driver_id, patch->allocation_offset,
                patch->patch_offset, patch->split_offset, entry->segment, entry->address,
                entry->written);
    }
}

/* Prints the fields of a bad packet if it can be decoded, and otherwise its first dwords. */
static void print_contents(FILE *out, const BadBufferRecord *record)
{
    const uint8_t *bytes = record->bytes + record->offset_bytes;
    const uint32_t left_bytes = record->byte_count - record->offset_bytes;
    Packet packet;
    if (record->kind != BUFFER_GDI && packet_decode(bytes, left_bytes, &packet) == DECODE_OK) {
        char line[LINE_BYTES];
        packet_disassemble(&packet, line, sizeof line);
        fprintf(out, " %s", line);
        return;
    }
    const PacketInfo *info = left_bytes > 0 ? packet_info(*bytes) : NULL;
    const uint32_t dwords = record->kind == BUFFER_GDI ? GDI_HEADER_BYTES / 4
                            : info                     ? info->dwords
                                                       : 1;
    fputs(" dwords", out);
    for (size_t i = 0; i < MIN(dwords, left_bytes / 4); i++) {
        fprintf(out, " 0x%08x", load_le32(bytes + 4 * i));
    }
}

void disassemble_to_fault(FILE *out, const BadBufferRecord *record)
{
    if (record->kind != BUFFER_GDI) {
        disassemble_packets(out, record->bytes, record->offset_bytes);
    }
    fprintf(out, "%s +0x%04x", record->kind == BUFFER_GDI ? "bad command" : "  bad packet",
            record->offset_bytes);
    if (record->bytes) {
        print_contents(out, record);
    }
    fprintf(out, " <-- %s: %s\n", record->code, record->reason);
}

static void disassemble_bad_buffer(FILE *out, const BadBufferRecord *record, double time_ms)
{
    if (record->kind == BUFFER_USER_MODE) {
        fprintf(out, "refused command buffer time_ms=%.6f bytes=%u\n", time_ms, record->byte_count);
    } else if (record->kind == BUFFER_DMA) {
        fprintf(out, "faulted DMA buffer time_ms=%.6f address=0x%" PRIx64 "\n", time_ms,
                record->address);
    }
    disassemble_to_fault(out, record);
}

void disassemble_packets(FILE *out, const uint8_t *bytes, uint32_t byte_count)
{
    Packet packet;
    for (uint32_t offset = 0; print_packet(out, bytes, byte_count, &offset, 2, &packet);) {
    }
}

void disassemble_event(FILE *out, const Machine *machine, const ProbeEvent *event)
{
    const double time_ms = from_ps(event->time_ps, PS_PER_MS);
    if (event->type == PROBE_BAD_BUFFER) {
        disassemble_bad_buffer(out, event->bad_buffer, time_ms);
    } else if (event->type == PROBE_GDI_COMMAND) {
        disassemble_gdi_command(out, event->gdi);
    } else if (event->type == PROBE_DMA_SUBMITTED && event->dma->submission->length_bytes > 0) {
        disassemble_buffer(out, &machine->cards[event->card]->fabric.memory, event->dma, time_ms);
    }
}

void describe_gdi_command(FILE *out, const GdiRecord *record)
{
    const GdiCommand *command = record->command;
    fprintf(out, "%s (opcode %u), %u bytes", gdi_command_info(command->opcode)->name,
            command->opcode, command->size_bytes);
}

void describe_miniport_call(FILE *out, const MiniportCallRecord *call)
{
    const DdiInfo *info = ddi_info(call->ddi);
    char flags[DDI_FLAGS_TEXT_BYTES];
    ddi_name_flags(call->ddi, call->flags, flags);
    fputs(info->name, out);
    if (info->scope != DDI_SCOPE_ADAPTER) {
        fprintf(out, " %s=%u", info->scope == DDI_SCOPE_NODE ? "NodeOrdinal" : "VidPnSourceId",
                call->unit);
    }
    if (flags[0]) {
        fprintf(out, " %s=%s", call->ddi == DDI_BUILD_PAGING_BUFFER ? "Operation" : "Flags", flags);
    }
    if (call->is_multipass && call->offset_in != 0) {
        fprintf(out, " resumes at MultipassOffset=0x%x", call->offset_in);
    }
    if (call->status != STATUS_SUCCESS) {
        fprintf(out, " -> %s", call->status_name);
    }
    if (call->is_multipass && call->status == STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER) {
        fprintf(out, " MultipassOffset=0x%x", call->offset_out);
    }
}

void request_miniport_calls(Machine *machine)
{
    machine->probes.wants_detail = true;
}
