#include "analysis/raw_buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/disassembly.h"
#include "dmaengine/packets.h"
#include "dmaengine/registers.h"
#include "driver/ddi/gdi.h"
#include "sim/util/endian.h"
#include "sim/util/file_start.h"
#include "sim/util/text_reader.h"
#include "traces/trace/reader.h"

enum {
    HEAD_BYTES = 256,
    MAX_FILE_MIB = 16,
};

/*
 * Every raw buffer has a zero byte near its start. So does a gzip file, but that is left to the
 * text reader.
 */
static bool is_binary(const uint8_t *bytes, size_t byte_count)
{
    return byte_count >= 2 && !(bytes[0] == 0x1f && bytes[1] == 0x8b) &&
           memchr(bytes, 0, MIN(byte_count, HEAD_BYTES));
}

RawKind raw_buffer_kind(const uint8_t *bytes, size_t byte_count)
{
    if (!is_binary(bytes, byte_count)) {
        return RAW_NONE;
    }
    if (byte_count < 4) {
        return RAW_UNKNOWN;
    }
    const PacketInfo *packet = packet_info(bytes[0]);
    if (packet && packet->dwords == bytes[1]) {
        return RAW_DMA;
    }
    const GdiCommandInfo *command = gdi_command_info(load_le32(bytes));
    if (!command) {
        return RAW_UNKNOWN;
    }
    const uint32_t size_bytes = byte_count < GDI_HEADER_BYTES ? 0 : load_le32(bytes + 4);
    return size_bytes >= command->bytes && size_bytes <= GDI_MAX_BUFFER_BYTES ? RAW_GDI
                                                                              : RAW_AMBIGUOUS;
}

static bool is_text(const char *path)
{
    Error unused;
    TextReader *reader = text_reader_open(path, UINT64_MAX);
    const bool decodes =
        reader && (*text_reader_peek(reader) || text_reader_check(reader, &unused));
    text_reader_close(reader);
    return decodes;
}

RawKind raw_file_kind(const char *path)
{
    uint8_t head[HEAD_BYTES];
    size_t byte_count = 0;
    if (!file_read_start(path, head, sizeof head, &byte_count)) {
        return RAW_NONE;
    }
    const RawKind kind = raw_buffer_kind(head, byte_count);
    return kind == RAW_UNKNOWN && (trace_is_at(path) || is_text(path)) ? RAW_NONE : kind;
}

static bool mark_fault(FILE *out, const char *name, const BadBufferRecord *record, Error *error)
{
    disassemble_to_fault(out, record);
    return FAIL(error, "%.200s: at byte %u, %s", name, record->offset_bytes, record->reason);
}

/*
 * pSubRects is an address in the program that saved the buffer. It is believed if it reads as an
 * offset into the file that lies in its own command; otherwise the list is taken to end the
 * command.
 */
static uint32_t sub_rects_offset(const GdiCommand *command, uint32_t offset_bytes)
{
    const uint32_t first = offset_bytes + gdi_command_info(command->opcode)->bytes;
    const uint32_t last =
        offset_bytes + command->size_bytes - command->sub_rect_count * GDI_RECT_BYTES;
    return command->sub_rects >= first && command->sub_rects <= last ? (uint32_t)command->sub_rects
                                                                     : last;
}

static bool list_commands(FILE *out, const char *name, const uint8_t *bytes, uint32_t byte_count,
                          Error *error)
{
    GdiCommand command;
    fprintf(out, "RenderKm command buffer bytes=%u\n", byte_count);
    for (uint32_t offset = 0; offset < byte_count; offset += command.size_bytes) {
        Error cause;
        const Status status =
            gdi_command_parse(bytes + offset, byte_count - offset, &command, &cause);
        if (status != STATUS_SUCCESS) {
            const BadBufferRecord record = {
                BUFFER_GDI, bytes, byte_count, offset, status_name(status), .reason = cause.text};
            return mark_fault(out, name, &record, error);
        }
        disassemble_gdi_command(
            out, &(GdiRecord){&command, bytes + sub_rects_offset(&command, offset), offset});
    }
    return true;
}

static bool list_packets(FILE *out, const char *name, const uint8_t *bytes, uint32_t byte_count,
                         Error *error)
{
    static const Fault faults[] = {[DECODE_TRUNCATED] = FAULT_TRUNCATED,
                                   [DECODE_BAD_OPCODE] = FAULT_BAD_OPCODE,
                                   [DECODE_BAD_LENGTH] = FAULT_BAD_LENGTH,
                                   [DECODE_RESERVED_BITS] = FAULT_RESERVED_BITS};
    Packet packet;
    fprintf(out, "DMA buffer bytes=%u\n", byte_count);
    for (uint32_t offset = 0; offset < byte_count; offset += packet_bytes(packet.opcode)) {
        const DecodeResult decoded = packet_decode(bytes + offset, byte_count - offset, &packet);
        if (decoded != DECODE_OK) {
            const FaultInfo *fault = fault_info(faults[decoded]);
            const BadBufferRecord record = {BUFFER_DMA, bytes,       byte_count,
                                            offset,     fault->name, .reason = fault->meaning};
            return mark_fault(out, name, &record, error);
        }
    }
    disassemble_packets(out, bytes, byte_count);
    return true;
}

bool raw_buffer_disassemble(FILE *out, const char *name, const uint8_t *bytes, size_t byte_count,
                            Error *error)
{
    if (byte_count > MAX_FILE_MIB * MIB) {
        return FAIL(error, "%.200s: a raw buffer may have at most %d MiB; save one buffer a file",
                    name, MAX_FILE_MIB);
    }
    switch (raw_buffer_kind(bytes, byte_count)) {
    case RAW_GDI:
        return list_commands(out, name, bytes, (uint32_t)byte_count, error);
    case RAW_DMA:
        return list_packets(out, name, bytes, (uint32_t)byte_count, error);
    case RAW_AMBIGUOUS:
        return FAIL(error,
                    "%.200s: its first dword, 0x%08x, is either a RenderKm opcode with no possible "
                    "CommandSize after it, or a packet's header without its length; correct one "
                    "of the two",
                    name, load_le32(bytes));
    case RAW_NONE:
    case RAW_UNKNOWN:
        break;
    }
    return FAIL(
        error,
        "%.200s: it is binary, but no trace, and it starts with neither a RenderKm opcode "
        "(1 to 7) nor a packet's header; save the buffer from its first byte, little-endian",
        name);
}

bool raw_file_disassemble(FILE *out, const char *path, Error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return FAIL(error, "%.200s: %s", path, strerror(errno));
    }
    const size_t room_bytes = MAX_FILE_MIB * MIB + 1;
    uint8_t *bytes = malloc(room_bytes);
    const size_t byte_count = bytes ? fread(bytes, 1, room_bytes, file) : 0;
    const bool done = (bytes || FAIL_NO_MEMORY(error)) &&
                      (!ferror(file) || FAIL(error, "%.200s: it cannot be read", path)) &&
                      raw_buffer_disassemble(out, path, bytes, byte_count, error);
    free(bytes);
    fclose(file);
    return done;
}
