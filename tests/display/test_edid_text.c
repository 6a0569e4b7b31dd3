/* An EDID as tools print it gives the monitor that its bytes give. */
#include "display/edid/edid.h"
#include "sim/util/text.h"
#include "tests/display/made_edid.h"
#include "tests/support/harness.h"

typedef struct Form {
    const char *before, *line_start, *separator, *line_end, *after;
    size_t line_bytes;
    bool has_offsets;
} Form;

typedef struct Text {
    char characters[8192];
} Text;

static const Form xrandr = {"DP-1 connected 1920x1080+0+0 (0x4a)\n\tEDID: \n",
                            "\t\t",
                            "",
                            "\n",
                            "\tmax bpc: 12\n\t\trange: (6, 12)\n",
                            16,
                            false};
static const Form registry = {"Windows Registry Editor Version 5.00\r\n\r\n\"EDID\"=hex:",
                              "  ",
                              ",",
                              "\\\r\n",
                              "\r\n\"Other\"=dword:00000001\r\n",
                              25,
                              false};

static MadeEdid sample(void)
{
    MadeEdid edid = made_edid();
    made_cta(&edid, BYTES(0x42, 4, 97));
    return edid;
}

static Text print_edid(const Form *form, MadeEdid edid)
{
    Text text = {""};
    char *out = text.characters;
    text_append(out, sizeof text, "%s", form->before);
    for (size_t i = 0; i < edid.byte_count; i += form->line_bytes) {
        if (form->has_offsets) {
            text_append(out, sizeof text, "%08zx", i);
        }
        text_append(out, sizeof text, "%s", form->line_start);
        for (size_t k = i; k < MIN(i + form->line_bytes, edid.byte_count); k++) {
            text_append(out, sizeof text, "%02x%s", edid.bytes[k], form->separator);
        }
        text_append(out, sizeof text, "%s", form->line_end);
    }
    text_append(out, sizeof text, "%s", form->after);
    return text;
}

static Text print(const Form *form)
{
    return print_edid(form, sample());
}

/* With no warning, both checksums held. */
static void check_reads(const void *bytes, size_t byte_count, const char *warnings)
{
    MonitorInfo monitor;
    Error error = {""};
    edid_parse("dump", bytes, byte_count, &monitor, &error);
    CHECK_TEXT(error.text, "");
    CHECK_TEXT(monitor.warnings, warnings);
    CHECK_EQUAL(monitor.mode_count, 3);
}

static void the_forms_of_tools(void)
{
    const Form forms[] = {
        xrandr,
        registry,
        {"edid-decode (hex):\n\n", "", " ", "\n", "\n----------------\n\nBlock 0, Base EDID:\n", 16,
         false},
        {"\xef\xbb\xbf", "", " ", "\r\n", "", 8, false},
        {"", "    EDID    REG_BINARY    ", "", "", "", 256, false},
        {"", "[    5.120] (II) modeset(0): \t", "", "\n", "", 16, false},
        {"", "  ", " ", " |..ab.12.|\n", "00000100\n", 16, true},
        {"", ": ", "", "  ....\n", "", 16, true},
        {"", "\x1b[32m", "\xc2\xa0", "\x1b[0m\n", "", 16, false},
        {"", "0x", ",", "\n", "", 1, false},
        {"", "", "-", "\n\n", "", 128, false},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const Text text = print(&forms[i]);
        check_reads(text.characters, strlen(text.characters), "");
    }
}

static void the_registry_editor_saves_utf16(void)
{
    const Text text = print(&registry);
    uint8_t wide[2 * sizeof text] = {0xff, 0xfe};
    const size_t length = strlen(text.characters);
    for (size_t i = 0; i < length; i++) {
        wide[2 + 2 * i] = (uint8_t)text.characters[i];
    }
    check_reads(wide, 2 + 2 * length, "");
}

static Text join(Text first, Text second)
{
    text_append(first.characters, sizeof first, "%s", second.characters);
    return first;
}

static void copies_of_one_edid_are_one(void)
{
    const Form decoded = {"edid-decode (hex):\n\n", "", " ",  "\n",
                          "\n----------------\n",   16, false};
    MadeEdid base = sample();
    base.byte_count = MADE_BLOCK_BYTES;
    MadeEdid twin = sample();
    made_put(&twin, 0x0c, BYTES(9, 9)); /* its serial number */
    Text damaged = print(&xrandr);
    strstr(damaged.characters, "023a80")[1] = 'z';
    const Text others[] = {
        print(&xrandr),
        print(&(Form){"EDID (hex):\n", "", "", "\n", "\n", 256, false}),
        print_edid(&(Form){"Block 2:\n", "  ", " ", "'..ab'\n", "Checksum: 0x6a\n", 16, false},
                   base),
        print_edid(&xrandr, twin),
        damaged,
        {"Extracted contents:\nheader:          00 ff ff ff ff ff ff 00\n"
         "serial number:   04 43 34 12 00 00 00 00 00 00\nversion:         01 04\n"
         "basic params:    80 00 00 00 00\n"},
        {"Extracted contents:\nheader:          00 ff ff ff ff ff ff 00\nserial number:   ...\n"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Text text = join(others[i], print(&decoded));
        check_reads(text.characters, strlen(text.characters), "");
        text = join(print(&decoded), others[i]);
        check_reads(text.characters, strlen(text.characters), "");
    }
}

static void different_monitors_are_named(void)
{
    MadeEdid panel = made_edid();
    made_put(&panel, 0x0a, BYTES(0x78, 0x56));
    const Text text = join(print_edid(&xrandr, panel), print(&xrandr));
    MonitorInfo monitor;
    Error error = {""};
    CHECK(!edid_parse("dump", text.characters, strlen(text.characters), &monitor, &error));
    CHECK_CONTAINS(error.text, "several monitors, ABC5678 at line 3 and ABC1234 at line 15");
}

static void a_damaged_line_is_named(void)
{
    Text text = print(&xrandr);
    MonitorInfo monitor;
    Error error = {""};
    strstr(text.characters, "023a80")[1] = 'z';
    CHECK(!edid_parse("dump", text.characters, strlen(text.characters), &monitor, &error));
    CHECK_CONTAINS(error.text, "dump:6: ");
    text = print(&(Form){"", "", "", "00\n", "", 16, false});
    CHECK(!edid_parse("dump", text.characters, strlen(text.characters), &monitor, &error));
    CHECK_CONTAINS(error.text, "lost or added");
    CHECK(!edid_parse("dump", "hello\n", 6, &monitor, &error));
    CHECK_CONTAINS(error.text, "no EDID here");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_forms_of_tools),         TEST(the_registry_editor_saves_utf16),
        TEST(copies_of_one_edid_are_one), TEST(different_monitors_are_named),
        TEST(a_damaged_line_is_named),
    };
    return RUN_TESTS(cases);
}
