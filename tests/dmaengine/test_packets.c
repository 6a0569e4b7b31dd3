#include <string.h>

#include "dmaengine/packets.h"
#include "tests/support/harness.h"

static void check_layout(const PacketInfo *info)
{
    bool claimed[32 * PACKET_MAX_DWORDS] = {0};
    REQUIRE(info->dwords <= PACKET_MAX_DWORDS);
    for (size_t i = 0; i < info->field_count; i++) {
        const FieldInfo *field = &info->fields[i];
        const uint32_t first = 32 * field->dword + field->shift;
        REQUIRE(first >= 16 && first + field->bits <= 32 * info->dwords);
        CHECK(field->bits == 64 ? field->shift == 0 : field->shift + field->bits <= 32);
        for (uint32_t bit = first; bit < first + field->bits; bit++) {
            CHECK(!claimed[bit]);
            claimed[bit] = true;
        }
    }
}

static void check_round_trip(Opcode opcode, Random *random)
{
    const PacketInfo *info = packet_info(opcode);
    Packet packet = {.opcode = opcode};
    for (size_t i = 0; i < info->field_count; i++) {
        packet_set(&packet, &info->fields[i], random_next(random) >> (64 - info->fields[i].bits));
    }
    uint8_t bytes[PACKET_MAX_BYTES];
    packet_encode(&packet, bytes);
    Packet decoded;
    CHECK_EQUAL(packet_decode(bytes, packet_bytes(opcode) - 1, &decoded), DECODE_TRUNCATED);
    REQUIRE(packet_decode(bytes, packet_bytes(opcode), &decoded) == DECODE_OK);
    CHECK_EQUAL(decoded.opcode, opcode);
    for (size_t i = 0; i < info->field_count; i++) {
        CHECK_EQUAL(packet_get(&decoded, &info->fields[i]), packet_get(&packet, &info->fields[i]));
    }
}

static void every_packet_has_disjoint_fields_that_round_trip(void)
{
    static const Opcode opcodes[] = {
#define P(name, ...) OP_##name,
        PACKETS(P)
#undef P
    };
    Random random = {6};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        check_layout(packet_info(opcodes[i]));
        for (int round = 0; round < 50; round++) {
            check_round_trip(opcodes[i], &random);
        }
    }
}

static void a_packet_has_its_documented_bytes(void)
{
    static const uint8_t expected[] = {0x10, 5, 1, 2,    0x40, 0x30, 0x20, 0x10, 1,    0,
                                       0,    0, 0, 0x1e, 0,    0,    0x80, 7,    0x38, 4};
    const Packet packet = packet_binding(
        SLOT_SOURCE, &(Surface){0x110203040, 7680, 1920, 1080, .format = FORMAT_B8G8R8X8});
    uint8_t bytes[PACKET_MAX_BYTES];
    packet_encode(&packet, bytes);
    CHECK(memcmp(bytes, expected, sizeof expected) == 0);
    CHECK_EQUAL(packet_address_offset(OP_SET_SURFACE), 4);
    char text[200];
    packet_disassemble(&packet, text, sizeof text);
    CHECK_TEXT(
        text, "SET_SURFACE slot=1 yuv_flags=0 format=B8G8R8X8 address=0x110203040 pitch_bytes=7680 "
              "width=1920 height=1080");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_packet_has_disjoint_fields_that_round_trip),
        TEST(a_packet_has_its_documented_bytes),
    };
    return RUN_TESTS(cases);
}
