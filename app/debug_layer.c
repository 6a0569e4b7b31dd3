#include "app/debug_layer.h"

#include <inttypes.h>

#include "sim/util/endian.h"
#include "sim/util/text.h"

enum {
    LINE_BYTES = 512
};

static void disassemble_command(const GdiRecord *record)
{
    char line[LINE_BYTES];
    gdi_command_disassemble(record->command, line, sizeof line);
    printf("command +0x%04x %s\n", record->offset_bytes, line);
    for (size_t i = 0; i < record->command->sub_rect_count; i++) {
        const Rect rect = gdi_rect_read(record->sub_rects + i * GDI_RECT_BYTES);
        printf("  sub-rectangle %zu " RECT_FORMAT "\n", i, RECT_VALUES(rect));
    }
}

/* Prints the packet at `*offset` and steps over it. False at the end. */
static bool print_packet(const uint8_t *bytes, uint32_t count, uint32_t *offset, int indent,
                         Packet *packet)
{
    char line[LINE_BYTES];
    if (!bytes || packet_decode(bytes + *offset, count - *offset, packet) != DECODE_OK) {
        return false;
    }
    packet_disassemble(packet, line, sizeof line);
    printf("%*spacket +0x%04x %s\n", indent, "", *offset, line);
    *offset += packet_bytes(packet->opcode);
    return true;
}

static void disassemble_fragment(const DebugLayer *layer, IndirectPacket call)
{
    const uint8_t *bytes = memory_map(layer->memory, call.address, UINT64_C(4) * call.dwords);
    Packet packet;
    for (uint32_t offset = 0; print_packet(bytes, 4 * call.dwords, &offset, 4, &packet);) {
    }
}

static void disassemble_buffer(const DebugLayer *layer, const DmaRecord *record, uint64_t time_ps)
{
    const Submission *submission = record->submission;
    const DmaContents *dma = record->contents;
    printf("DMA buffer time_ms=%.6f fence=%u address=0x%" PRIx64 " bytes=%u sender=%s\n",
           from_ps(time_ps, PS_PER_MS), submission->fence_id, submission->address,
           submission->length_bytes, submission->for_system ? "system" : "application");
    Packet packet;
    for (uint32_t offset = 0;
         print_packet(dma->bytes, submission->length_bytes, &offset, 2, &packet);) {
        if (packet.opcode == OP_INDIRECT) {
            disassemble_fragment(layer, packet.indirect);
        }
    }
    for (const PatchLocation *patch = dma->patches; patch < dma->patches + dma->patch_count;
         patch++) {
        const AllocationListEntry *entry = &dma->allocations[patch->allocation_index];
        printf("  patch AllocationIndex=%u SlotId=%u DriverId=%u AllocationOffset=%u "
               "PatchOffset=0x%04x SplitOffset=0x%04x"
               " -> SegmentId=%u PhysicalAddress=0x%" PRIx64 " WriteOperation=%d\n",
               patch->allocation_index, patch->slot_id, patch->driver_id, patch->allocation_offset,
               patch->patch_offset, patch->split_offset, entry->segment, entry->address,
               entry->written);
    }
}

/* What the bad packet or command holds: its fields if it can be decoded, or else its first dwords.
 */
static void print_culprit(const BadBufferRecord *record)
{
    const uint8_t *bytes = record->bytes + record->offset_bytes;
    const uint32_t left_bytes = record->byte_count - record->offset_bytes;
    Packet packet;
    if (record->kind != BUFFER_GDI && packet_decode(bytes, left_bytes, &packet) == DECODE_OK) {
        char line[LINE_BYTES];
        packet_disassemble(&packet, line, sizeof line);
        printf(" %s", line);
        return;
    }
    const PacketInfo *info = left_bytes > 0 ? packet_info(*bytes) : NULL;
    const uint32_t dwords = record->kind == BUFFER_GDI ? GDI_HEADER_BYTES / 4
                            : info                     ? info->dwords
                                                       : 1;
    fputs(" dwords", stdout);
    for (size_t i = 0; i < MIN(dwords, left_bytes / 4); i++) {
        printf(" 0x%08x", load_le32(bytes + 4 * i));
    }
}

/* RenderKm's commands up to the bad one have been printed already, as it read them. */
static void disassemble_bad_buffer(const BadBufferRecord *record, double time_ms)
{
    if (record->kind == BUFFER_USER_MODE) {
        printf("refused command buffer time_ms=%.6f bytes=%u\n", time_ms, record->byte_count);
    } else if (record->kind == BUFFER_DMA) {
        printf("faulted DMA buffer time_ms=%.6f address=0x%" PRIx64 "\n", time_ms, record->address);
    }
    Packet packet;
    for (uint32_t offset = 0;
         record->kind != BUFFER_GDI &&
         print_packet(record->bytes, record->offset_bytes, &offset, 2, &packet);) {
    }
    printf("%s +0x%04x", record->kind == BUFFER_GDI ? "bad command" : "  bad packet",
           record->offset_bytes);
    if (record->bytes) {
        print_culprit(record);
    }
    printf(" <-- %s: %s\n", record->code, record->reason);
}

static void receive(void *context, const ProbeEvent *event)
{
    const DebugLayer *layer = context;
    const double time_ms = from_ps(event->time_ps, PS_PER_MS);
    if (event->type == PROBE_DRIVER_MESSAGE && layer->prints_messages) {
        fprintf(stderr, "flipsim: driver, at %.3f ms: ", time_ms);
        text_print(stderr, event->message);
        fputc('\n', stderr);
    }
    if (event->type == PROBE_BAD_BUFFER && layer->disassembles) {
        disassemble_bad_buffer(event->bad_buffer, time_ms);
    }
    if (event->type == PROBE_GDI_COMMAND && layer->logs_commands) {
        const GdiCommand *command = event->gdi->command;
        fprintf(stderr, "flipsim: driver, at %.3f ms: RenderKm: %s (opcode %u), %u bytes\n",
                time_ms, gdi_command_info(command->opcode)->name, command->opcode,
                command->size_bytes);
    }
    if (event->type == PROBE_GDI_COMMAND && layer->disassembles) {
        disassemble_command(event->gdi);
    }
    if (event->type == PROBE_DMA_SUBMITTED && layer->disassembles &&
        event->dma->submission->length_bytes > 0) {
        disassemble_buffer(layer, event->dma, event->time_ps);
    }
}

void debug_layer_init(DebugLayer *layer, const Options *options, const Machine *machine)
{
    *layer = (DebugLayer){
        .probe = {.receive = receive, .context = layer},
        .memory = &machine->cards[0]->fabric.memory,
        .prints_messages = true,
        .logs_commands = options->debug_layer,
        .disassembles = options->dma,
    };
}
