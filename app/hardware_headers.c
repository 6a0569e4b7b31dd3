#include "app/hardware_headers.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "board/register_map.h"
#include "display/registers.h"
#include "dmaengine/packets.h"
#include "dmaengine/registers.h"
#include "sim/address_map.h"

static void print_opening(const char *name, const char *guard, const char *purpose)
{
    printf("/*\n * %s\n *\n * This file is the output of `flipsim reference %s`.\n */\n"
           "#ifndef %s\n#define %s\n\n#include <stdint.h>\n\n/* clang-format off */\n",
           purpose, name, guard, guard);
}

static void print_closing(void)
{
    puts("/* clang-format on */\n\n#endif");
}

static void print_table(const RegisterTable *table)
{
    const char *owner = "";
    printf("\n/* %s */\n", table->block);
    for (const RegisterRow *row = table->rows; row < table->rows + table->row_count; row++) {
        if (row->field_mask) {
            printf("#define   FS_%s_%s %#xU /* %s */\n#define   FS_%s_%s_SHIFT %d\n", owner,
                   row->name, row->field_mask, row->meaning, owner, row->name,
                   __builtin_ctz(row->field_mask));
        } else {
            owner = row->name;
            printf("#define FS_%s 0x%04xU /* %s. %s */\n", owner, table->base + row->offset,
                   register_access_name(row->access), row->meaning);
        }
    }
}

void print_registers_header(void)
{
    print_opening("registers.h", "FLIPSIM_REGISTERS_H",
                  "The card's registers. Each is followed by the masks of its fields.");
    printf("/* GPU addresses */\n#define FS_VIDEO_MEMORY_BASE UINT64_C(%#" PRIx64 ")\n"
           "#define FS_SYSTEM_MEMORY_BASE UINT64_C(%#" PRIx64 ")\n"
           "#define FS_APERTURE_BASE UINT64_C(%#" PRIx64 ")\n",
           VIDEO_MEMORY_BASE, SYSTEM_MEMORY_BASE, APERTURE_BASE);
    printf("\n/* The addresses below are of node 0, head 0 and its plane 0. Add these for another. "
           "*/\n"
           "#define FS_NODE_OFFSET(node) (%#xU * (node))\n"
           "#define FS_HEAD_OFFSET(head) (%#xU * (head))\n"
           "#define FS_PLANE_OFFSET(head, plane) (%#xU * (%dU * (head) + (plane)))\n",
           REGISTER_BANK_BYTES, REGISTER_BANK_BYTES, REGISTER_BANK_BYTES, PLANE_BANKS_PER_HEAD);
    for (const RegisterTable *const *table = card_register_tables; *table; table++) {
        print_table(*table);
    }
    puts("\n/* The values of CP_FAULT_CODE */");
    for (uint32_t code = 0; code < FAULT_COUNT; code++) {
        printf("#define FS_FAULT_%s %uU /* %s */\n", fault_info(code)->name, code,
               fault_info(code)->meaning);
    }
    puts("\n/* The values of PLANE_FORMAT, and of a packet's format */");
    for (uint32_t code = 1; code < FORMAT_COUNT; code++) {
        printf("#define FS_PIXEL_%s %uU\n", format_info(code)->name, code);
    }
    print_closing();
}

typedef struct PacketNames {
    char type[32], function[32];
} PacketNames;

/* SET_SURFACE gives SetSurface and set_surface. */
static PacketNames names_of(const char *name)
{
    PacketNames names = {0};
    char *type = names.type;
    for (size_t i = 0; name[i]; i++) {
        names.function[i] = (char)tolower(name[i]);
        if (name[i] != '_') {
            *type++ = (i == 0 || name[i - 1] == '_' ? name : names.function)[i];
        }
    }
    return names;
}

static void print_dword(const PacketInfo *info, uint32_t opcode, uint32_t dword)
{
    const char *joint = dword == 0 ? " | " : "";
    printf("    dwords[%u] = ", dword);
    if (dword == 0) {
        printf("0x%04xU", info->dwords << 8 | opcode);
    }
    for (const FieldInfo *field = info->fields; field < info->fields + info->field_count; field++) {
        if (field->bits == 64 && field->dword + 1 == dword) {
            printf("(uint32_t)(packet.%s >> 32)", field->name);
        } else if (field->dword == dword && field->bits >= 32) {
            printf("%spacket.%s",
                   field->bits == 64 || field->kind == FIELD_SINT ? "(uint32_t)" : "", field->name);
        } else if (field->dword == dword) {
            printf("%s(packet.%s & %#xU) << %u", joint, field->name, (1U << field->bits) - 1,
                   field->shift);
            joint = " | ";
        }
    }
    puts(";");
}

static void print_packet(uint32_t opcode, const PacketInfo *info)
{
    const PacketNames names = names_of(info->name);
    printf("\n/* %s. */\n#define FS_OP_%s 0x%02xU\n#define FS_OP_%s_DWORDS %uU\n"
           "typedef struct Fs%sPacket {\n",
           info->meaning, info->name, opcode, info->name, info->dwords, names.type);
    for (const FieldInfo *field = info->fields; field < info->fields + info->field_count; field++) {
        const char *narrow = field->kind == FIELD_SINT ? "int32_t" : "uint32_t";
        printf("    %s %s; /* %s */\n", field->bits == 64 ? "uint64_t" : narrow, field->name,
               field->meaning);
    }
    printf("} Fs%sPacket;\n\nstatic inline uint32_t *fs_pack_%s(uint32_t *dwords, Fs%sPacket "
           "packet)\n{\n",
           names.type, names.function, names.type);
    for (uint32_t dword = 0; dword < info->dwords; dword++) {
        print_dword(info, opcode, dword);
    }
    printf("    return dwords + %u;\n}\n", info->dwords);
}

void print_packets_header(void)
{
    print_opening(
        "packets.h", "FLIPSIM_PACKETS_H",
        "The packets that a command processor runs. Each fs_pack_ function writes one, on "
        "a\n * little-endian host, and returns the dword after it. A field is cut to its width.");
    for (uint32_t opcode = 0; opcode <= UINT8_MAX; opcode++) {
        if (packet_info(opcode)) {
            print_packet(opcode, packet_info(opcode));
        }
    }
    print_closing();
}
