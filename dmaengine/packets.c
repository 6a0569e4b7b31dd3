#include "dmaengine/packets.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "sim/color_rules.h"
#include "sim/util/endian.h"
#include "sim/util/text_append.h"

enum {
    HEADER_OPCODE_MASK = 0xff,
    HEADER_LENGTH_SHIFT = 8,
    HEADER_MASK = 0xffff,
    SOURCE_X_FIELD = 4, /* in the packets that have one */
};

#define F(member, name, kind, dword, shift, bits, meaning) \
    {#name, meaning, offsetof(Packet, member.name), FIELD_##kind, dword, shift, bits},
#define P(name, type, member, ...) \
    static const FieldInfo member##_fields[] = {name##_FIELDS(F, member)};
PACKETS(P)
#undef P
#undef F

static const PacketInfo packets[] = {
#define P(name, type, member, opcode, dwords, role, sender, meaning)               \
    [opcode] = {#name,  meaning,       member##_fields, COUNT_OF(member##_fields), \
                dwords, PACKET_##role, SENDER_##sender},
    PACKETS(P)
#undef P
};

const PacketInfo *packet_info(uint32_t opcode)
{
    return opcode < COUNT_OF(packets) && packets[opcode].name ? &packets[opcode] : NULL;
}

uint32_t packet_address_offset(Opcode opcode)
{
    const PacketInfo *info = &packets[opcode];
    for (size_t i = 0; i < info->field_count; i++) {
        if (info->fields[i].kind == FIELD_ADDRESS) {
            return 4 * info->fields[i].dword;
        }
    }
    return 0;
}

static bool is_wide(const FieldInfo *field)
{
    return field->bits == 64;
}

/* The mask of a field of at most 32 bits, at its place in its dword. */
static uint32_t mask_of(const FieldInfo *field)
{
    return UINT32_MAX >> (32 - field->bits) << field->shift;
}

uint64_t packet_get(const Packet *packet, const FieldInfo *field)
{
    const void *member = (const char *)packet + field->member_offset;
    return is_wide(field) ? *(const uint64_t *)member : *(const uint32_t *)member;
}

void packet_set(Packet *packet, const FieldInfo *field, uint64_t value)
{
    void *member = (char *)packet + field->member_offset;
    if (is_wide(field)) {
        *(uint64_t *)member = value;
    } else {
        *(uint32_t *)member = low_dword(value);
    }
}

static uint32_t header_of(Opcode opcode)
{
    return (uint32_t)opcode | packets[opcode].dwords << HEADER_LENGTH_SHIFT;
}

void packet_encode(const Packet *packet, uint8_t *bytes)
{
    const PacketInfo *info = &packets[packet->opcode];
    uint32_t dwords[PACKET_MAX_DWORDS] = {header_of(packet->opcode)};
    for (size_t i = 0; i < info->field_count; i++) {
        const FieldInfo *field = &info->fields[i];
        const uint64_t value = packet_get(packet, field);
        if (is_wide(field)) {
            dwords[field->dword] = low_dword(value);
            dwords[field->dword + 1] = high_dword(value);
        } else {
            dwords[field->dword] |= low_dword(value) << field->shift & mask_of(field);
        }
    }
    for (size_t i = 0; i < info->dwords; i++) {
        store_le32(bytes + 4 * i, dwords[i]);
    }
}

DecodeResult packet_decode(const uint8_t *bytes, size_t byte_count, Packet *packet)
{
    if (byte_count < 4) {
        return DECODE_TRUNCATED;
    }
    const uint32_t header = load_le32(bytes);
    const PacketInfo *info = packet_info(header & HEADER_OPCODE_MASK);
    if (!info) {
        return DECODE_BAD_OPCODE;
    }
    *packet = (Packet){.opcode = (Opcode)(header & HEADER_OPCODE_MASK)};
    if ((header & HEADER_MASK) != header_of(packet->opcode)) {
        return DECODE_BAD_LENGTH;
    }
    if (byte_count < packet_bytes(packet->opcode)) {
        return DECODE_TRUNCATED;
    }
    for (size_t i = 0; i < info->field_count; i++) {
        const FieldInfo *field = &info->fields[i];
        const uint8_t *at = bytes + (size_t)4 * field->dword;
        packet_set(packet, field,
                   is_wide(field) ? load_le64(at)
                                  : (load_le32(at) & mask_of(field)) >> field->shift);
    }
    /* A set bit that does not survive re-encoding belongs to no field. */
    uint8_t canonical[PACKET_MAX_BYTES];
    packet_encode(packet, canonical);
    return memcmp(canonical, bytes, packet_bytes(packet->opcode)) == 0 ? DECODE_OK
                                                                       : DECODE_RESERVED_BITS;
}

void packet_disassemble(const Packet *packet, char *text, size_t text_bytes)
{
    const PacketInfo *info = &packets[packet->opcode];
    snprintf(text, text_bytes, "%s", info->name);
    for (size_t i = 0; i < info->field_count; i++) {
        const FieldInfo *field = &info->fields[i];
        const uint64_t value = packet_get(packet, field);
        const FormatInfo *format =
            field->kind == FIELD_FORMAT ? format_info(low_dword(value)) : NULL;
        if (format) {
            text_append(text, text_bytes, " %s=%s", field->name, format->name);
        } else if (field->kind == FIELD_SINT) {
            text_append(text, text_bytes, " %s=%" PRId32, field->name, (int32_t)low_dword(value));
        } else if (field->kind == FIELD_HEX || field->kind == FIELD_ADDRESS) {
            text_append(text, text_bytes, " %s=0x%" PRIx64, field->name, value);
        } else {
            text_append(text, text_bytes, " %s=%" PRIu64, field->name, value);
        }
    }
}

bool packets_equal(const Packet *a, const Packet *b)
{
    const PacketInfo *info = &packets[a->opcode];
    bool equal = a->opcode == b->opcode;
    for (size_t i = 0; equal && i < info->field_count; i++) {
        equal = packet_get(a, &info->fields[i]) == packet_get(b, &info->fields[i]);
    }
    return equal;
}

/* The blit packets' structs all begin as COPY's does. */
void packet_place(Packet *packet, Rect target, Point source)
{
    CopyPacket *place = &packet->copy;
    place->x = (uint32_t)target.left;
    place->y = (uint32_t)target.top;
    place->width = rect_width(target);
    place->height = rect_height(target);
    const PacketInfo *info = &packets[packet->opcode];
    if (info->field_count > SOURCE_X_FIELD &&
        strcmp(info->fields[SOURCE_X_FIELD].name, "source_x") == 0) {
        place->source_x = (uint32_t)source.x;
        place->source_y = (uint32_t)source.y;
    }
}

Packet packet_mapping(Rect source, Rect target)
{
    return (Packet){OP_SET_MAPPING,
                    .set_mapping = {(uint32_t)source.left, (uint32_t)source.top, rect_width(source),
                                    rect_height(source), target.left, target.top, target.right,
                                    target.bottom}};
}

Packet packet_conversion(PixelFormat from, PixelFormat to, uint32_t quarter_turns, bool raw_float)
{
    const ColorRules rules = color_rules_for((ColorRules){true, raw_float}, from, to);
    return (Packet){OP_CONVERT, .convert = {.quarter_turns = quarter_turns,
                                            .keeps_range = rules.keeps_range,
                                            .raw_float = rules.raw_float}};
}

Packet packet_binding(SurfaceSlot slot, const Surface *surface)
{
    return (Packet){OP_SET_SURFACE, .set_surface = {
                                        .slot = slot,
                                        .yuv_flags = surface->yuv_flags,
                                        .format = surface->format,
                                        .address = surface->address,
                                        .pitch_bytes = surface->pitch_bytes,
                                        .width = surface->width,
                                        .height = surface->height,
                                    }};
}

Surface packet_bound_surface(const SetSurfacePacket *packet)
{
    return (Surface){packet->address, packet->pitch_bytes, packet->width,
                     packet->height,  packet->format,      .yuv_flags = packet->yuv_flags};
}
