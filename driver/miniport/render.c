/* From user-mode command buffers and presents to DMA buffers. */
#include "driver/ddi/blt.h"
#include "driver/miniport/adapter.h"
#include "driver/miniport/encoder.h"
#include "sim/util/rop3.h"

typedef struct Reader {
    const Adapter *adapter;
    const uint8_t *commands;
    uint32_t command_bytes;
    const DmaContents *dma;
    uint32_t offset;
    EngineState state;
} Reader;

static Status refuse_command(const Reader *reader, Status status, const char *cause)
{
    const BadBufferRecord record = {BUFFER_USER_MODE, reader->commands,    reader->command_bytes,
                                    reader->offset,   status_name(status), .reason = cause};
    adapter_log_bad_buffer(reader->adapter, &record);
    return KMD_REFUSE(reader->adapter, status, "Render: at byte %u, %s", reader->offset, cause);
}

/* The layout is the allocation's. A binding that does not line up with its blocks is linear. */
static uint32_t block_bytes_of(const Surface *surface, const AllocationInfo *info)
{
    const bool lines_up = surface->pitch_bytes == info->pitch_bytes && surface->address == 0 &&
                          surface->height <= info->desc.height &&
                          format_takes_blocks(surface->format);
    return lines_up ? info->block_bytes : 0;
}

/* The hardware stays inside a bound surface, so it is enough that this lies in its allocation. */
static Status read_binding(Reader *reader, const SetSurfacePacket *packet)
{
    if (packet->slot >= SLOT_COUNT) {
        return refuse_command(reader, STATUS_INVALID_PARAMETER, "there is no such surface slot");
    }
    Binding binding = {high_dword(packet->address), packet_bound_surface(packet)};
    binding.surface.address = low_dword(packet->address);
    if (binding.allocation_index == 0 ||
        binding.allocation_index >= reader->dma->allocation_count) {
        return refuse_command(reader, STATUS_INVALID_HANDLE,
                              "the allocation list has no such entry");
    }
    const AllocationListEntry *entry = &reader->dma->allocations[binding.allocation_index];
    binding.surface.block_bytes = block_bytes_of(&binding.surface, entry->info);
    uint64_t span_bytes = 0;
    if (surface_measure(&binding.surface, &span_bytes) != SURFACE_OK) {
        return refuse_command(reader, STATUS_INVALID_PARAMETER,
                              "the surface's format, size or pitch is impossible");
    }
    if (binding.surface.address + span_bytes > entry->info->size_bytes) {
        return refuse_command(reader, STATUS_PRIVILEGED_INSTRUCTION,
                              "the surface reaches outside its allocation");
    }
    if (packet->slot == SLOT_TARGET && !entry->written) {
        return refuse_command(reader, STATUS_PRIVILEGED_INSTRUCTION,
                              "the target is not listed for writing");
    }
    reader->state.slots[packet->slot] = binding;
    return STATUS_SUCCESS;
}

static Status read_packet(Reader *reader, Packet *packet)
{
    const DecodeResult decoded = packet_decode(reader->commands + reader->offset,
                                               reader->command_bytes - reader->offset, packet);
    if (decoded == DECODE_TRUNCATED) {
        return refuse_command(reader, STATUS_INVALID_USER_BUFFER,
                              "the buffer ends inside a packet");
    }
    if (decoded != DECODE_OK) {
        return refuse_command(reader, STATUS_ILLEGAL_INSTRUCTION,
                              decoded == DECODE_BAD_OPCODE ? "the hardware has no such packet"
                              : decoded == DECODE_BAD_LENGTH
                                  ? "the hardware has no such packet: the header's length is wrong"
                                  : "the hardware has no such packet: a reserved bit is set");
    }
    if (packet_info(packet->opcode)->sender != SENDER_USER) {
        return refuse_command(reader, STATUS_PRIVILEGED_INSTRUCTION,
                              "only the kernel may send this packet");
    }
    if (packet->opcode == OP_SET_COLORS) {
        reader->state.colors = *packet;
    } else if (packet->opcode == OP_SET_MAPPING) {
        reader->state.mapping = *packet;
    }
    return packet->opcode == OP_SET_SURFACE ? read_binding(reader, &packet->set_surface)
                                            : STATUS_SUCCESS;
}

/* A source that is left over from an earlier packet need not be resident for this one. */
static EngineState needed_by(const Packet *packet, EngineState state)
{
    if (packet->opcode == OP_FILL ||
        (packet->opcode == OP_WORK && !packet->work.reference_eighths) ||
        packet->opcode == OP_DEPTH_CLEAR ||
        (packet->opcode == OP_ROP && !rop3_uses_source((uint8_t)packet->rop.rop3))) {
        state.slots[SLOT_SOURCE] = (Binding){0};
    }
    return state;
}

/*
 * Every pass reads from the start, to learn the state that a fresh DMA buffer must repeat. It
 * translates from `*multipass_offset` on.
 */
static Status translate(Reader reader, Encoder *encoder, uint32_t *multipass_offset)
{
    Packet packet;
    for (; reader.offset < reader.command_bytes; reader.offset += packet_bytes(packet.opcode)) {
        const Status status = read_packet(&reader, &packet);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        const bool sets_state =
            packet_info(packet.opcode)->role == PACKET_STATE && packet.opcode != OP_NOP;
        const bool wanted = reader.offset >= *multipass_offset && !sets_state;
        const EngineState needed = needed_by(&packet, reader.state);
        if (wanted && !encoder_emit(encoder, &needed, &packet)) {
            *multipass_offset = reader.offset;
            return STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER;
        }
    }
    return STATUS_SUCCESS;
}

Status kmd_render(Adapter *adapter, const uint8_t *commands, uint32_t command_bytes,
                  uint32_t *multipass_offset, DmaContents *dma)
{
    const Reader reader = {adapter, commands, command_bytes, .dma = dma};
    Encoder encoder = {.dma = dma};
    uint32_t past_the_end = command_bytes;
    const Status checked =
        *multipass_offset == 0 ? translate(reader, &encoder, &past_the_end) : STATUS_SUCCESS;
    return checked == STATUS_SUCCESS ? translate(reader, &encoder, multipass_offset) : checked;
}

static Status present_blt(Adapter *adapter, uint32_t quarter_turns, DmaContents *dma)
{
    EngineState state = {
        .slots = {
            [SLOT_SOURCE] = binding_of_whole(dma, 1), [SLOT_TARGET] = binding_of_whole(dma, 2)}};
    const PixelFormat from = dma->allocations[1].info->desc.format;
    const PixelFormat to = dma->allocations[2].info->desc.format;
    const Rect source = surface_rect(&state.slots[SLOT_SOURCE].surface);
    const Rect target = surface_rect(&state.slots[SLOT_TARGET].surface);
    if (!blt_can_convert(from, to)) {
        return KMD_REFUSE(adapter, STATUS_GRAPHICS_CANNOTCOLORCONVERT,
                          "Present: there is no conversion from %s to %s", format_info(from)->name,
                          format_info(to)->name);
    }
    Packet packet = {OP_COPY, .copy = {0}};
    if (!blt_is_plain_copy(from, source, to, target, quarter_turns)) {
        packet = packet_conversion(from, to, quarter_turns, false);
        state.mapping = packet_mapping(source, target);
    }
    packet_place(&packet, target, (Point){0});
    return encoder_emit(&(Encoder){.dma = dma}, &state, &packet)
               ? STATUS_SUCCESS
               : STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER;
}

/* Reads every compressed block, and writes it back whole. */
static Status present_resolve(DmaContents *dma)
{
    const Binding source = binding_of_whole(dma, 1);
    EngineState state = {.slots = {[SLOT_SOURCE] = source, [SLOT_TARGET] = source}};
    Packet packet = {OP_COPY, .copy = {0}};
    state.slots[SLOT_TARGET].surface.block_bytes = BLOCK_BYTES;
    packet_place(&packet, surface_rect(&source.surface), (Point){0});
    return encoder_emit(&(Encoder){.dma = dma}, &state, &packet)
               ? STATUS_SUCCESS
               : STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER;
}

Status kmd_present(Adapter *adapter, const DdiPresentArgs *args, DmaContents *dma)
{
    if (args->flags & PRESENT_FLAG_RESOLVE) {
        return present_resolve(dma);
    }
    return args->flags & PRESENT_FLAG_BLT ? present_blt(adapter, args->quarter_turns, dma)
                                          : present_flip(adapter, args->flip, dma);
}
