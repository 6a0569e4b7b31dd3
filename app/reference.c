/* flipsim reference: the manual's reference pages, as Markdown, from the tables that define them.
 */
#include <string.h>

#include "app/commands.h"
#include "app/hardware_headers.h"
#include "app/man_page.h"
#include "app/statement_reference.h"
#include "board/machine_files.h"
#include "board/register_map.h"
#include "dmaengine/packets.h"
#include "dmaengine/registers.h"
#include "sim/counters.h"
#include "sim/settings/dram_presets.h"
#include "sim/traffic.h"

static void print_settings(const Options *options)
{
    puts("Set these in a [machine file](../guide/machines.md) or with `--set SECTION.KEY=VALUE`.\n"
         "The defaults are those of the `" DEFAULT_MACHINE "` machine.\n\n"
         "| Setting | Default | Values | Meaning |\n|---|---|---|---|");
    printf("| `" DRAM_PRESET_SETTING
           "` | | %s | Replaces every `dram` setting, leaving one channel |\n",
           dram_preset_names().text);
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    for (const SettingInfo *info = table; info < table + count; info++) {
        printf("| `%s` | %s | %s | %s |\n", info->name,
               setting_value_text(&options->config.settings, info).text,
               setting_range_text(info).text, info->meaning);
    }
}

static void print_packet(uint32_t opcode, const PacketInfo *info)
{
    printf("\n## %s\n\nOpcode 0x%02x, length %u; %s; %s. %s.\n\n| Field | Dword | Bits | Meaning "
           "|\n|---|---|---|---|\n",
           info->name, opcode, info->dwords, info->role == PACKET_STATE ? "state" : "action",
           info->sender == SENDER_KERNEL ? "privileged" : "unprivileged", info->meaning);
    for (const FieldInfo *field = info->fields; field < info->fields + info->field_count; field++) {
        printf("| `%s` | %u | %u-%u | %s |\n", field->name, field->dword, field->shift,
               field->shift + field->bits - 1, field->meaning);
    }
}

static void print_packets(const Options *options)
{
    (void)options;
    puts("A packet is little-endian dwords. The first holds the opcode in bits 0-7 and the length "
         "in\n"
         "dwords in bits 8-15. Bits that no field claims must be 0, and a 64-bit field has its low "
         "half\n"
         "first. When a preempted buffer resumes, its state packets run again and its finished "
         "actions\n"
         "are skipped. The miniport refuses privileged packets in a command buffer.");
    for (uint32_t opcode = 0; opcode <= UINT8_MAX; opcode++) {
        if (packet_info(opcode)) {
            print_packet(opcode, packet_info(opcode));
        }
    }
    puts("\n## Faults\n\nA fault halts the command processor, and leaves its code and the packet's "
         "place in the\n"
         "`CP_FAULT_` registers.\n\n| Code | Fault | Cause |\n|---|---|---|");
    for (uint32_t code = 1; code < FAULT_COUNT; code++) {
        printf("| %u | %s | %s |\n", code, fault_info(code)->name, fault_info(code)->meaning);
    }
}

static void print_channel(const char *letter, Channel channel)
{
    if (channel.bits > 0) {
        printf(" %s %u-%u", letter, channel.shift, channel.shift + channel.bits - 1U);
    }
}

static void print_formats(const Options *options)
{
    static const char *const encodings[] = {"integer", "XR bias", "float", "20e4", "YUV"};
    static const char *const letters[] = {"R", "G", "B", "A"};
    static const uint32_t uses[] = {SUPPORT_DISPLAY, SUPPORT_RENDER_TARGET, SUPPORT_DEPTH_STENCIL,
                                    SUPPORT_LOCKABLE, SUPPORT_VIDEO};
    (void)options;
    puts(
        "Present converts between any two render targets. A format that is not lockable is tiled.\n"
        "[Colour conversion](../model/engines.md#colour-conversion) has the rules.\n\n"
        "| Code | Format | Bytes | Encoding | Bits | Display | Render target | Depth/stencil | "
        "Lockable | Video plane |\n"
        "|---|---|---|---|---|---|---|---|---|---|");
    for (uint32_t code = 1; code < FORMAT_COUNT; code++) {
        const FormatInfo *format = format_info(code);
        printf("| %u | %s | %u | %s |", code, format->name, format->pixel_bytes,
               encodings[format->encoding]);
        for (size_t c = 0; c < COLOR_CHANNELS; c++) {
            print_channel(letters[c], format->color[c]);
        }
        print_channel("D", format->depth);
        print_channel("S", format->stencil);
        for (size_t i = 0; i < COUNT_OF(uses); i++) {
            fputs(format_supports(code, uses[i]) ? " | yes" : " |", stdout);
        }
        puts(" |");
    }
}

static void print_registers(const Options *options)
{
    const RegisterTable *const *tables = card_register_tables;
    (void)options;
    puts("Registers are 32 bits wide and reset to 0, unless they say otherwise. WO reads as 0; W1C "
         "clears the bits written as "
         "1.");
    for (size_t i = 0; tables[i]; i++) {
        printf("\n## %s\n\n| Address | Register or field | Access or mask | Meaning "
               "|\n|---|---|---|---|\n",
               tables[i]->block);
        for (const RegisterRow *row = tables[i]->rows; row < tables[i]->rows + tables[i]->row_count;
             row++) {
            if (row->field_mask) {
                printf("| | .%s | %#x | %s |\n", row->name, row->field_mask, row->meaning);
            } else {
                printf("| 0x%04x | `%s` | %s | %s |\n", tables[i]->base + row->offset, row->name,
                       register_access_name(row->access), row->meaning);
            }
        }
    }
}

static void print_counters(const Options *options)
{
    (void)options;
    puts("## Memory clients\n\nUnder `memory.clients` in `--json`. The bytes are those requested; "
         "time is charged for whole\n"
         "bursts.\n\n| Client | Meaning |\n|---|---|");
    for (size_t i = 0; i < CLIENT_COUNT; i++) {
        printf("| `%s` | %s |\n", memory_clients[i].name, memory_clients[i].meaning);
    }
    puts("\n## Engines\n\nUnder `engines` in `--json`.\n\n| Engine | Busy with |\n|---|---|");
#define X(id, name, meaning) puts("| `" name "` | " meaning " |");
    ENGINES(X)
#undef X
    puts("\n## Events\n\nUnder `counters` in `--json`.\n\n| Counter | Meaning |\n|---|---|");
#define X(name, meaning) puts("| `" #name "` | " meaning " |");
    COUNTERS(X)
#undef X
}

ExitStatus reference_command(const Options *options, Error *error)
{
    static const struct {
        const char *name, *title;
        void (*print)(const Options *options);
    } topics[] = {
        {"settings", "Settings", print_settings},
        {"packets", "Packets", print_packets},
        {"formats", "Pixel formats", print_formats},
        {"registers", "Registers", print_registers},
        {"counters", "Counters", print_counters},
        {"statements", "Statements", print_statement_reference},
    };
    static const struct {
        const char *name;
        void (*print)(void);
    } files[] = {{"man", print_man_page},
                 {"registers.h", print_registers_header},
                 {"packets.h", print_packets_header}};
    for (size_t i = 0; options->operand && i < COUNT_OF(files); i++) {
        if (strcmp(options->operand, files[i].name) == 0) {
            files[i].print();
            return EXIT_DONE;
        }
    }
    for (size_t i = 0; options->operand && i < COUNT_OF(topics); i++) {
        if (strcmp(options->operand, topics[i].name) == 0) {
            printf("# %s\n\nThis page is the output of `flipsim reference %s`.\n\n",
                   topics[i].title, topics[i].name);
            topics[i].print(options);
            return EXIT_DONE;
        }
    }
    return exit_status(FAIL(error, "reference needs a topic: statements, settings, packets, "
                                   "formats, registers, counters, man, registers.h or packets.h"));
}
