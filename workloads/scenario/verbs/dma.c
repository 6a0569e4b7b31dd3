/* A command buffer that is written by packets or dwords. The miniport checks it like any other. */
#include <string.h>

#include "dmaengine/packets.h"
#include "sim/util/endian.h"
#include "workloads/scenario/verbs/frames.h"
#include "workloads/scenario/verbs/verbs.h"

typedef struct RawBuffer {
    AllocationList allocations;
    uint32_t byte_count;
    uint8_t bytes[4 * COMMAND_BUFFER_BYTES];
} RawBuffer;

typedef struct BindArgs {
    uint32_t slot;
    Allocation *surface;
} BindArgs;

static void release(void *buffer)
{
    allocation_list_clear(&((RawBuffer *)buffer)->allocations);
}

static RawBuffer *buffer_of(Process *process)
{
    return process_verb_state(process, VERB_STATE_DMA, sizeof(RawBuffer), release);
}

static Status append(Process *process, const uint8_t *bytes, uint32_t byte_count)
{
    RawBuffer *buffer = buffer_of(process);
    if (!buffer) {
        return STATUS_NO_MEMORY;
    }
    if (byte_count > sizeof buffer->bytes - buffer->byte_count) {
        return process_fail(process, "a raw buffer holds 64 KiB; send it with `submit-dma` first");
    }
    memcpy(buffer->bytes + buffer->byte_count, bytes, byte_count);
    buffer->byte_count += byte_count;
    return STATUS_SUCCESS;
}

static Status append_packet(Process *process, const Packet *packet)
{
    uint8_t bytes[PACKET_MAX_BYTES];
    packet_encode(packet, bytes);
    return append(process, bytes, packet_bytes(packet->opcode));
}

static bool find_packet(const char *name, Packet *packet, Error *error)
{
    Suggestion suggestion = {.typed = name};
    for (uint32_t opcode = 0; opcode <= UINT8_MAX; opcode++) {
        const PacketInfo *info = packet_info(opcode);
        if (info && spells(name, strlen(name), info->name)) {
            memset(packet, 0, sizeof *packet);
            packet->opcode = (Opcode)opcode;
            return true;
        }
        if (info) {
            suggestion_offer(&suggestion, info->name);
        }
    }
    return fail_unknown(error, "packet", &suggestion, "`flipsim reference packets` lists them");
}

static bool read_field(const FieldInfo *field, const char *text, Scope *scope, uint64_t *value,
                       Error *error)
{
    PixelFormat format = FORMAT_NONE;
    uint32_t dword = 0;
    int32_t number = 0;
    if (field->bits == 64) {
        return type_wide.parse(&(Parameter){0}, text, scope, value, error);
    }
    if (field->kind == FIELD_SINT) {
        const bool valid = type_integer.parse(&(Parameter){0}, text, scope, &number, error);
        *value = (uint32_t)number;
        return valid;
    }
    if (field->kind == FIELD_FORMAT && format_parse(text, 0, &format, error)) {
        *value = format;
        return true;
    }
    const ValueType *type =
        field->kind == FIELD_HEX && field->bits == 32 ? &type_color : &type_count;
    const bool valid = type->parse(&(Parameter){.most = (double)((UINT64_C(1) << field->bits) - 1)},
                                   text, scope, &dword, error);
    *value = dword;
    return valid;
}

static bool set_field(Packet *packet, const Word *word, Scope *scope, Error *error)
{
    const PacketInfo *info = packet_info(packet->opcode);
    Suggestion suggestion = {.typed = word->name ? word->name : word->value};
    for (const FieldInfo *field = info->fields; field < info->fields + info->field_count; field++) {
        uint64_t value = 0;
        if (word_is_named(word, field->name)) {
            const bool valid = read_field(field, word->value, scope, &value, error);
            packet_set(packet, field, value);
            return valid;
        }
        suggestion_offer(&suggestion, field->name);
    }
    return word->name
               ? fail_unknown(error, "field", &suggestion, "`flipsim reference packets` lists them")
               : FAIL(error, "give FIELD=VALUE");
}

static Status assemble(Statement *statement, Scope *scope, Packet *packet)
{
    Error error;
    if (!find_packet(*(const char **)statement_arguments(statement), packet, &error)) {
        return statement_fail(statement, statement_word(statement, "name"), "%s", error.text);
    }
    for (size_t i = 0; i < statement->rest_count; i++) {
        if (!set_field(packet, statement->rest[i], scope, &error)) {
            return statement_fail(statement, statement->rest[i], "%s", error.text);
        }
    }
    return STATUS_SUCCESS;
}

static Status check_packet(Statement *statement, Scope *scope, const char *directory)
{
    (void)directory;
    return assemble(statement, scope, &(Packet){0});
}

static Status add_packet(Process *process, Statement *statement)
{
    Packet packet = {0};
    const Status status = assemble(statement, &process->interpreter.scope, &packet);
    return status == STATUS_SUCCESS ? append_packet(process, &packet) : status;
}

static Status read_dwords(Statement *statement, Scope *scope, uint8_t *bytes)
{
    for (size_t i = 0; i < statement->rest_count; i++) {
        const Word *word = statement->rest[i];
        uint32_t dword = 0;
        Error error = {"give only numbers"};
        if (word->name || !type_count.parse(&(Parameter){0}, word->value, scope, &dword, &error)) {
            return statement_fail(statement, word, "%s", error.text);
        }
        store_le32(bytes + 4 * i, dword);
    }
    return STATUS_SUCCESS;
}

static Status check_dwords(Statement *statement, Scope *scope, const char *directory)
{
    (void)directory;
    return read_dwords(statement, scope, (uint8_t[4 * MAX_WORDS]){0});
}

static Status add_dwords(Process *process, Statement *statement)
{
    uint8_t bytes[4 * MAX_WORDS];
    const Status status = read_dwords(statement, &process->interpreter.scope, bytes);
    return status == STATUS_SUCCESS ? append(process, bytes, 4 * (uint32_t)statement->rest_count)
                                    : status;
}

static Status bind(Process *process, Statement *statement)
{
    const BindArgs *args = statement_arguments(statement);
    RawBuffer *buffer = buffer_of(process);
    Allocation *allocation = NULL;
    const Status status =
        buffer ? frames_target(process, args->surface, &allocation) : STATUS_NO_MEMORY;
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const uint32_t index =
        allocation_list_add(&buffer->allocations, allocation, args->slot == SLOT_TARGET);
    const Surface surface = allocation_surface(&allocation->info, command_reference(index, 0));
    const Packet binding = packet_binding((SurfaceSlot)args->slot, &surface);
    return index > 0 ? append_packet(process, &binding)
                     : process_fail(
                           process,
                           "the buffer's allocation list is full; send it with `submit-dma` first");
}

/*
 * The offset of the first SET_SURFACE that makes an entry of the allocation list the target, or
 * else of the end of the buffer.
 */
static uint32_t offset_of_target(const RawBuffer *buffer, uint32_t index)
{
    uint32_t offset = 0;
    Packet packet;
    while (packet_decode(buffer->bytes + offset, buffer->byte_count - offset, &packet) ==
               DECODE_OK &&
           !(packet.opcode == OP_SET_SURFACE && packet.set_surface.slot == SLOT_TARGET &&
             high_dword(packet.set_surface.address) == index)) {
        offset += packet_bytes(packet.opcode);
    }
    return offset;
}

static Status check_writes(Sim *sim, const RawBuffer *buffer)
{
    const AllocationList *list = &buffer->allocations;
    for (uint32_t index = 1; index <= list->last_index; index++) {
        if (list->uses[index].written && list->uses[index].allocation->read_only) {
            const BadBufferRecord record = {
                BUFFER_USER_MODE,
                buffer->bytes,
                buffer->byte_count,
                offset_of_target(buffer, index),
                status_name(E_INVALIDARG),
                .reason = "the buffer draws on a back buffer that has been presented since"};
            sim_emit(sim, (ProbeEvent){PROBE_BAD_BUFFER, .bad_buffer = &record});
            return REFUSE(sim, E_INVALIDARG, "%s", record.reason);
        }
    }
    return STATUS_SUCCESS;
}

static Status submit(Process *process, Statement *statement)
{
    RawBuffer *buffer = buffer_of(process);
    Device *device = NULL;
    (void)statement;
    if (!buffer) {
        return STATUS_NO_MEMORY;
    }
    Status status = frames_device(process, &device);
    status = status ? status : device_flush(device);
    status = status ? status : check_writes(process_sim(process), buffer);
    if (status == STATUS_SUCCESS && buffer->byte_count > 0) {
        status = context_render(device->context, buffer->bytes, buffer->byte_count,
                                &buffer->allocations);
    }
    buffer->byte_count = 0;
    allocation_list_clear(&buffer->allocations);
    return status;
}

static const Choice slots[] = {
    {"target", SLOT_TARGET}, {"source", SLOT_SOURCE}, {"gamma", SLOT_GAMMA}, {0}};

/* clang-format off */
const Verb dma_verbs[] = {
    {"bind", "Adds a SET_SURFACE packet to the buffer, and the surface to its allocation list. The nth surface in "
     "that list has the address n * 2^32", IN_PROCESS,
     bind, .parameters = PARAMETERS(
         {"slot", &type_choice, offsetof(BindArgs, slot), "The slot to bind the surface to", SUBJECT, .choices = slots},
         {"surface", &type_surface, offsetof(BindArgs, surface), "The surface to bind; by default the back buffer",
          .flags = POSITIONAL})},
    {"packet", "Adds a [packet](packets.md) to the buffer, in the form that `dump --dma` prints. A field that is "
     "left out is 0", IN_PROCESS,
     add_packet, PARAMETERS({"name", &type_verbatim, 0, "The packet's name, such as FILL", .flags = SUBJECT}),
     .rest = "FIELD=VALUE...", .check = check_packet},
    {"dwords", "Adds raw 32-bit words to the buffer", IN_PROCESS, add_dwords, .rest = "N...", .check = check_dwords},
    {"submit-dma", "Submits the buffer that `bind`, `packet` and `dwords` have built, after the drawing so far",
     IN_PROCESS, submit, .results = status_choices},
    {0},
};
/* clang-format on */
