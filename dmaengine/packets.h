/* Packets as structs, and their encoding. */
#ifndef DMAENGINE_PACKETS_H
#define DMAENGINE_PACKETS_H

#include "dmaengine/packet_table.h"
#include "sim/node.h"
#include "sim/surface_layout.h"

enum {
    PACKET_MAX_DWORDS = 16,
    PACKET_MAX_BYTES = 4 * PACKET_MAX_DWORDS,
};

typedef enum SurfaceSlot {
    SLOT_TARGET,
    SLOT_SOURCE,
    SLOT_GAMMA,
    SLOT_COUNT
} SurfaceSlot;

typedef enum Opcode {
#define P(name, type, member, opcode, ...) OP_##name = (opcode),
    PACKETS(P)
#undef P
} Opcode;

typedef enum FieldKind {
    FIELD_UINT,
    FIELD_SINT,
    FIELD_HEX,
    FIELD_FORMAT,
    FIELD_UINT64,
    FIELD_ADDRESS,
} FieldKind;

#define FIELD_TYPE_UINT uint32_t
#define FIELD_TYPE_SINT int32_t
#define FIELD_TYPE_HEX uint32_t
#define FIELD_TYPE_FORMAT uint32_t
#define FIELD_TYPE_UINT64 uint64_t
#define FIELD_TYPE_ADDRESS uint64_t

#define F(packet, name, kind, ...) FIELD_TYPE_##kind name;
#define P(name, type, ...)        \
    typedef struct type##Packet { \
        name##_FIELDS(F, type)    \
    } type##Packet;
PACKETS(P)
#undef P
#undef F

typedef struct Packet {
    Opcode opcode;
    union {
#define P(name, type, member, ...) type##Packet member;
        PACKETS(P)
#undef P
    };
} Packet;

typedef struct FieldInfo {
    const char *name;
    const char *meaning;
    size_t member_offset;
    FieldKind kind;
    uint32_t dword, shift, bits;
} FieldInfo;

typedef enum PacketRole {
    PACKET_STATE,
    PACKET_ACTION,
} PacketRole;

typedef enum PacketSender {
    SENDER_USER,
    SENDER_KERNEL,
} PacketSender;

typedef struct PacketInfo {
    const char *name;
    const char *meaning;
    const FieldInfo *fields;
    size_t field_count;
    uint32_t dwords;
    PacketRole role;
    PacketSender sender;
} PacketInfo;

typedef enum DecodeResult {
    DECODE_OK,
    DECODE_TRUNCATED,
    DECODE_BAD_OPCODE,
    DECODE_BAD_LENGTH,
    DECODE_RESERVED_BITS,
} DecodeResult;

/* NULL for a number that is no opcode. */
const PacketInfo *packet_info(uint32_t opcode);

static inline uint32_t packet_bytes(Opcode opcode)
{
    return 4 * packet_info(opcode)->dwords;
}

/* The byte at which a packet's address field starts; 0 if it has none. */
uint32_t packet_address_offset(Opcode opcode);

uint64_t packet_get(const Packet *packet, const FieldInfo *field);
void packet_set(Packet *packet, const FieldInfo *field, uint64_t value);

/* Writes packet_bytes() bytes. Each field is cut to its width. */
void packet_encode(const Packet *packet, uint8_t *bytes);
DecodeResult packet_decode(const uint8_t *bytes, size_t byte_count, Packet *packet);

/* One line: the name, then each field as name=value. */
void packet_disassemble(const Packet *packet, char *text, size_t text_bytes);

bool packets_equal(const Packet *a, const Packet *b);

/* Sets a blit packet's target rectangle and, if it has one, its source point. */
void packet_place(Packet *packet, Rect target, Point source);

/* The source rectangle must lie within a surface. */
Packet packet_mapping(Rect source, Rect target);

/* A CONVERT that is yet to be placed. It keeps the extended range if both formats have one. */
Packet packet_conversion(PixelFormat from, PixelFormat to, uint32_t quarter_turns, bool raw_float);

Packet packet_binding(SurfaceSlot slot, const Surface *surface);
Surface packet_bound_surface(const SetSurfacePacket *packet);

#endif
